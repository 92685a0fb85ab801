#include "runtime/assets/rules.h"

#include "runtime/assets/pixels.h"
#include "runtime/assets/sheet.h"
#include "runtime/assets/wang.h"
#include "runtime/base/names.h"

#include <math.h>

/* Where `count` frames end, of at least one. Both factors are small enough not to overflow. */
/* Whether the grid is where the cells lie, or lay before they moved to an atlas. */
static bool has_image(const kiln_sheet_info *sheet) {
    return sheet->place_count == 0 || sheet->image.hash;
}

static bool check_grid(const kiln_sheet_info *sheet, kiln_error *error) {
    const kiln_grid *grid = &sheet->grid;
    uint64_t cells = (uint64_t)grid->rows * grid->columns;
    return kiln_rule(cells > 0 && grid->frame_width > 0 && grid->frame_height > 0, error,
                     "its grid is empty") &&
           kiln_rule(cells <= KILN_MAX_CELLS, error, "its grid has over %d cells",
                     KILN_MAX_CELLS) &&
           kiln_rule(!has_image(sheet) ||
                         kiln_grid_fits(grid, KILN_MAX_IMAGE_SIDE, KILN_MAX_IMAGE_SIDE),
                     error, "its grid is larger than any image");
}

static bool check_place(const kiln_sheet_info *sheet, const kiln_place *place, kiln_error *error) {
    const kiln_grid *grid = &sheet->grid;
    bool sized =
        has_image(sheet)
            ? place->frame_width == grid->frame_width && place->frame_height == grid->frame_height
            : place->frame_width > 0 && place->frame_width <= grid->frame_width &&
                  place->frame_height > 0 && place->frame_height <= grid->frame_height;
    return kiln_rule(place->page < sheet->page_count, error, "a cell is on no page") &&
           kiln_rule(sized, error, "a cell's frame does not suit the grid") &&
           kiln_rule(kiln_range_fits(place->trim_x, place->width, place->frame_width) &&
                         kiln_range_fits(place->trim_y, place->height, place->frame_height),
                     error, "a cell's pixels lie outside its frame") &&
           kiln_rule(kiln_range_fits(place->x, place->width, KILN_MAX_IMAGE_SIDE) &&
                         kiln_range_fits(place->y, place->height, KILN_MAX_IMAGE_SIDE),
                     error, "a cell lies outside any page") &&
           kiln_rule(kiln_is_near(place->pivot_x) && kiln_is_near(place->pivot_y), error,
                     "a cell's pivot is too far from its frame");
}

static bool check_places(const kiln_sheet_info *sheet, kiln_error *error) {
    if (!kiln_rule(sheet->digest_count == 0 || sheet->digest_count == sheet->place_count, error,
                   "its digests are not one for each place")) {
        return false;
    }
    if (sheet->place_count == 0) {
        return kiln_rule(sheet->page_count == 0, error, "it has pages, and no cell on them");
    }
    const kiln_grid *grid = &sheet->grid;
    bool sound = kiln_rule(sheet->place_count == kiln_cell_count(sheet), error,
                           "it has %u places for %u cells", (unsigned)sheet->place_count,
                           (unsigned)kiln_cell_count(sheet)) &&
                 kiln_rule(grid->frame_width <= KILN_MAX_IMAGE_SIDE &&
                               grid->frame_height <= KILN_MAX_IMAGE_SIDE &&
                               sheet->image_width <= KILN_MAX_IMAGE_SIDE &&
                               sheet->image_height <= KILN_MAX_IMAGE_SIDE,
                           error, "its frames or its image are too large") &&
                 kiln_rule(!has_image(sheet) ||
                               kiln_grid_fits(grid, sheet->image_width, sheet->image_height),
                           error, "its grid does not fit in the image that it came from");
    for (uint32_t i = 0; sound && i < sheet->place_count; i++) {
        sound = check_place(sheet, &sheet->places[i], error);
    }
    return sound;
}

bool kiln_place_check_page(const kiln_place *place, const kiln_image_info *page,
                           kiln_error *error) {
    return kiln_rule(kiln_image_is_flat(page) &&
                         kiln_range_fits(place->x, place->width, page->width) &&
                         kiln_range_fits(place->y, place->height, page->height),
                     error, "a cell does not fit on its page \"%s\"", kiln_id_text(page->id));
}

static bool check_cell(const kiln_sheet_info *sheet, uint32_t cell, kiln_error *error) {
    return kiln_rule(cell < kiln_cell_count(sheet), error, "cell %u is outside the grid",
                     (unsigned)cell);
}

static bool check_views(const kiln_sheet_info *sheet, kiln_error *error) {
    for (uint32_t i = 0; i < sheet->view_count; i++) {
        const kiln_view *view = &sheet->views[i];
        if (!kiln_rule(view->rows > 0 && view->columns > 0 &&
                           kiln_range_fits(view->row, view->rows, sheet->grid.rows) &&
                           kiln_range_fits(view->column, view->columns, sheet->grid.columns),
                       error, "it is empty or outside the grid")) {
            return kiln_blame(error, "view", view->name.text);
        }
    }
    return kiln_rising(sheet, views, view_count, kiln_order_by_name, error);
}

static bool check_orientations(const kiln_sheet_info *sheet, kiln_error *error) {
    for (uint32_t i = 0; i < sheet->orientation_count; i++) {
        if (!check_cell(sheet, sheet->orientations[i].cell, error)) {
            return kiln_blame(error, "orientation", sheet->orientations[i].name.text);
        }
    }
    return kiln_rising(sheet, orientations, orientation_count, kiln_order_by_name, error);
}

static bool check_clip(const kiln_sheet_info *sheet, const kiln_clip *clip, kiln_error *error) {
    for (uint32_t i = 0; i < clip->frame_count; i++) {
        if (!check_cell(sheet, clip->frames[i].cell, error) ||
            !kiln_rule(clip->frames[i].duration_ms > 0, error, "a frame has no duration")) {
            return false;
        }
    }
    return kiln_rule(clip->frame_count > 0, error, "it has no frames") &&
           check_cell(sheet, clip->target, error) &&
           kiln_properties_check(clip->properties, error) &&
           (sheet->tileset ? kiln_rule(!clip->facing.text, error, "a tile's clip has no facing")
                           : kiln_rule(clip->target == 0, error, "a sprite's clip has no target"));
}

/* Sprites of one profile share their clips, which suit any grid with at least as many cells. */
static bool has_clips_of(const kiln_sheet_info *sheet, const kiln_sheet_info *other) {
    return other && sheet->clips == other->clips &&
           kiln_cell_count(sheet) >= kiln_cell_count(other);
}

static bool check_clips(const kiln_sheet_info *sheet, const kiln_sheet_info **animated,
                        kiln_error *error) {
    if (sheet->clip_count == 0 || has_clips_of(sheet, *animated)) {
        return true;
    }
    *animated = sheet;
    for (uint32_t i = 0; i < sheet->clip_count; i++) {
        if (!check_clip(sheet, &sheet->clips[i], error)) {
            return kiln_blame(error, "clip", sheet->clips[i].name.text);
        }
    }
    kiln_comparison *order = sheet->tileset ? kiln_order_tile_clips : kiln_order_sprite_clips;
    return kiln_rising(sheet, clips, clip_count, order, error);
}

static bool check_terrain(const kiln_sheet_info *sheet, const kiln_terrain *terrain,
                          kiln_error *error) {
    return kiln_rule(terrain->id > 0, error, "a terrain has the id 0") &&
           kiln_rule(isfinite(terrain->probability) && terrain->probability >= 0, error,
                     "a terrain has the probability %g", terrain->probability) &&
           (terrain->representative == KILN_NO_CELL ||
            check_cell(sheet, terrain->representative, error));
}

static bool check_wang_tile(const kiln_autotile *autotile, const kiln_wang_tile *tile,
                            kiln_error *error) {
    uint32_t used_parity = autotile->type == KILN_AUTOTILE_WANG_CORNER;
    for (uint32_t slot = 0; slot < KILN_COUNT(tile->terrains); slot++) {
        uint32_t terrain = tile->terrains[slot];
        if (!kiln_rule(slot % 2 == used_parity ? kiln_has_terrain(autotile, terrain) : terrain == 0,
                       error, "a tile cannot have terrain %u in slot %u", (unsigned)terrain,
                       (unsigned)slot)) {
            return false;
        }
    }
    return kiln_rule(isfinite(tile->weight) && tile->weight > 0, error, "a tile has the weight %g",
                     tile->weight) &&
           kiln_rule(tile == autotile->tiles || kiln_order_wang_tiles(tile - 1, tile) <= 0, error,
                     "its tiles are out of order");
}

static bool check_wang(const kiln_sheet_info *sheet, const kiln_autotile *autotile,
                       kiln_error *error) {
    bool sound = kiln_rule(autotile->bit_count == 0 && autotile->case_count == 0, error,
                           "a Wang rule has no bits or cases") &&
                 kiln_rising(autotile, terrains, terrain_count, kiln_order_by_number, error);
    for (uint32_t i = 0; sound && i < autotile->terrain_count; i++) {
        sound = check_terrain(sheet, &autotile->terrains[i], error);
    }
    for (uint32_t i = 0; sound && i < autotile->tile_count; i++) {
        sound = check_wang_tile(autotile, &autotile->tiles[i], error) &&
                check_cell(sheet, autotile->tiles[i].cell, error);
    }
    return sound;
}

static bool check_bitmask(const kiln_sheet_info *sheet, const kiln_autotile *autotile,
                          kiln_error *error) {
    bool sound = kiln_rule(autotile->terrain_count == 0 && autotile->tile_count == 0, error,
                           "a bitmask rule has no terrains or tiles") &&
                 kiln_rising(autotile, cases, case_count, kiln_order_by_number, error);
    uint32_t taken = 0;
    for (uint32_t i = 0; sound && i < autotile->bit_count; i++) {
        uint32_t direction = autotile->bits[i];
        bool allowed = direction <= KILN_NORTH_WEST &&
                       (autotile->type == KILN_AUTOTILE_EIGHT_NEIGHBOR || direction % 2 == 0);
        sound = kiln_rule(allowed && !(taken >> direction & 1), error, "bit %u cannot be %s",
                          (unsigned)i, kiln_name(&kiln_direction_names, direction));
        taken |= sound ? 1u << direction : 0;
    }
    for (uint32_t i = 0; sound && i < autotile->case_count; i++) {
        const kiln_mask_case *mask_case = &autotile->cases[i];
        sound = kiln_rule(mask_case->mask >> autotile->bit_count == 0, error,
                          "mask %u has too many bits", (unsigned)mask_case->mask) &&
                check_cell(sheet, mask_case->cell, error);
    }
    return sound;
}

static bool check_autotiles(const kiln_sheet_info *sheet, kiln_error *error) {
    for (uint32_t i = 0; i < sheet->autotile_count; i++) {
        const kiln_autotile *autotile = &sheet->autotiles[i];
        if (!(kiln_is_wang(autotile) ? check_wang : check_bitmask)(sheet, autotile, error)) {
            return kiln_blame(error, "autotile", autotile->name.text);
        }
    }
    return kiln_rising(sheet, autotiles, autotile_count, kiln_order_by_name, error);
}

static bool check_image(const kiln_sheet_info *sheet, const kiln_image_info *image,
                        kiln_error *error) {
    return kiln_rule(kiln_image_is_flat(image), error, "its image \"%s\" is %s", image->id.text,
                     kiln_image_noun(image)) &&
           kiln_rule(kiln_grid_fits(&sheet->grid, image->width, image->height), error,
                     "its grid does not fit in \"%s\", which is %u x %u pixels", image->id.text,
                     (unsigned)image->width, (unsigned)image->height);
}

bool kiln_sheet_check_among(const kiln_sheet_info *sheet, const kiln_image_info *image,
                            const kiln_sheet_info **animated, kiln_error *error) {
    return check_grid(sheet, error) &&
           (!image || !has_image(sheet) || check_image(sheet, image, error)) &&
           kiln_rule(kiln_is_near(sheet->pivot_x) && kiln_is_near(sheet->pivot_y), error,
                     "its pivot is too far from the frame") &&
           kiln_name_check(&kiln_filter_names, sheet->filter, KILN_ERROR_DAMAGED, error) &&
           check_places(sheet, error) && kiln_sheet_check_notes(sheet, error) &&
           check_views(sheet, error) && check_orientations(sheet, error) &&
           check_clips(sheet, animated, error) && check_autotiles(sheet, error);
}

bool kiln_sheet_check(const kiln_sheet_info *sheet, const kiln_image_info *image,
                      kiln_error *error) {
    const kiln_sheet_info *animated = NULL;
    return kiln_sheet_check_among(sheet, image, &animated, error) ||
           kiln_blame(error, "sheet", sheet->id.text);
}

bool kiln_sheet_check_image(const kiln_sheet_info *sheet, const kiln_image_info *image,
                            kiln_error *error) {
    return check_image(sheet, image, error) || kiln_blame(error, "sheet", sheet->id.text);
}
