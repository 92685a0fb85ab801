#include "runtime/assets/sheet.h"
#include "runtime/sprites/quads.h"
#include "runtime/sprites/sheet.h"

static inline const kiln_texture *page_of(const kiln_sheet *sheet, uint32_t index) {
    return sheet->moved ? sheet->moved[index].page : sheet->source.texture;
}

/* Makes the pass ready for an instance of cell `index`. */
static inline bool use_cell(const kiln_quads *quads, const kiln_sheet *sheet, uint32_t index,
                            const kiln_placement *placement, kiln_error *error) {
    if (index >= kiln_cell_count(sheet->info)) {
        return kiln_sheet_cell(sheet->info, index, &(kiln_cell){0}, error);
    }
    const kiln_quad_source *source = &sheet->source;
    kiln_quad_source page;
    if (sheet->moved && sheet->moved[index].page != source->texture) {
        page = *source;
        page.texture = sheet->moved[index].page;
        source = &page;
    }
    return kiln_quads_use(quads, source, error) && kiln_quads_check_z(quads, placement, error);
}

/* Finishes the pass's new instance, unless that is NULL. */
static inline bool cut_cell(const kiln_pass *pass, kiln_instance *instance, const kiln_sheet *sheet,
                            uint32_t index, const kiln_placement *placement) {
    if (!instance) {
        return false;
    }
    kiln_cutout cutout = sheet->first;
    if (sheet->moved) {
        cutout = sheet->moved[index].cutout;
        if (sheet->source.cells == KILN_CELL_MOVED) {
            memcpy((char *)instance + pass->instance_size - sizeof(kiln_move),
                   &sheet->moved[index].move, sizeof(kiln_move));
        }
    } else {
        uint32_t row = kiln_row_of(sheet, index);
        cutout.texels[0] += (index - row * sheet->info->grid.columns) * sheet->steps[0];
        cutout.texels[1] -= row * sheet->steps[1];
    }
    kiln_instance_cut(instance, cutout, placement);
    return true;
}

/* A setup that is left with no instance draws nothing, so one sprite has nothing to take back. */
bool kiln_pass_add_sprite(kiln_pass *pass, const kiln_sheet *sheet, uint32_t cell,
                          const kiln_placement *placement, const kiln_paint *paint,
                          kiln_error *error) {
    kiln_quads quads;
    placement = placement ? placement : &kiln_plain_placement;
    return kiln_quads_begin(&quads, pass, sheet, "the sheet", paint, error) &&
           use_cell(&quads, sheet, cell, placement, error) &&
           cut_cell(pass, kiln_pass_place(pass, placement, quads.paint, error), sheet, cell,
                    placement);
}

bool kiln_pass_add_animation(kiln_pass *pass, const kiln_sheet *sheet,
                             const kiln_animation *animation, const kiln_placement *placement,
                             const kiln_paint *paint, kiln_error *error) {
    if (!kiln_have(sheet, "the sheet", error) || !kiln_given(animation, "the animation", error)) {
        return false;
    }
    const kiln_clip *clip =
        kiln_sheet_find_clip(sheet->info, animation->clip, animation->facing, error);
    uint32_t cell = 0;
    return clip && kiln_clip_cell_at(clip, animation->time_ms, &cell, error) &&
           kiln_pass_add_sprite(pass, sheet, cell, placement, paint, error);
}

/* As use_cell, within one call, whose paint is resolved again only when `*page` changes. */
static inline bool use_next_cell(const kiln_quads *quads, const kiln_sheet *sheet, uint32_t index,
                                 const kiln_placement *placement, const kiln_texture **page,
                                 kiln_error *error) {
    if (index < kiln_cell_count(sheet->info) && *page == page_of(sheet, index)) {
        return kiln_quads_check_z(quads, placement, error);
    }
    if (!use_cell(quads, sheet, index, placement, error)) {
        return false;
    }
    *page = page_of(sheet, index);
    return true;
}

bool kiln_pass_add_sprites(kiln_pass *pass, const kiln_sheet *sheet, const kiln_sprite *sprites,
                           uint32_t count, const kiln_paint *paint, kiln_error *error) {
    kiln_quads quads;
    if (!kiln_quads_begin(&quads, pass, sheet, "the sheet", paint, error)) {
        return false;
    }
    if (count > 0 && !sprites) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT, "the sprites are null");
    }
    kiln_mark mark = kiln_pass_mark(pass);
    const kiln_texture *page = NULL;
    for (const kiln_sprite *sprite = sprites; count-- > 0; sprite++) {
        if (!use_next_cell(&quads, sheet, sprite->cell, &sprite->placement, &page, error) ||
            !cut_cell(pass, kiln_pass_place(pass, &sprite->placement, quads.paint, error), sheet,
                      sprite->cell, &sprite->placement)) {
            return kiln_pass_undo(pass, mark);
        }
    }
    return true;
}

typedef struct tile_writer {
    kiln_quads quads;
    const kiln_sheet *sheet;
    const kiln_tile_layer *layer;
    const kiln_placement *placement;
    const kiln_texture *page; /* in use */
    kiln_pose corner;         /* of the bottom left tile, once a page is in use */
} tile_writer;

static bool add_tile(tile_writer *self, uint32_t base, uint32_t column, uint32_t row,
                     kiln_error *error) {
    const kiln_sheet *sheet = self->sheet;
    const kiln_placement *placement = self->placement;
    kiln_pass *pass = self->quads.pass;
    bool first = !self->page;
    uint32_t shown = 0;
    if (!kiln_sheet_tile_at(sheet->info, base, self->layer->time_ms, &shown, error) ||
        !use_next_cell(&self->quads, sheet, shown, placement, &self->page, error)) {
        return false;
    }
    if (first) {
        kiln_pose_set(&self->corner, pass->pipeline, placement);
    }
    float across = (float)sheet->info->grid.frame_width * (placement->flip_x ? -1.0f : 1.0f);
    float up = (float)sheet->info->grid.frame_height * (placement->flip_y ? -1.0f : 1.0f);
    kiln_pose pose = self->corner;
    kiln_pose_move(&pose, (float)column * across, (float)row * up);
    return cut_cell(pass, kiln_pass_push(pass, &pose, self->quads.paint, error), sheet, shown,
                    placement);
}

static bool add_layer(tile_writer *self, kiln_error *error) {
    const uint32_t *base = self->layer->cells;
    for (uint32_t row = self->layer->rows; row-- > 0;) {
        for (uint32_t column = 0; column < self->layer->columns; column++, base++) {
            if (*base != KILN_NO_CELL && !add_tile(self, *base, column, row, error)) {
                return false;
            }
        }
    }
    return true;
}

bool kiln_pass_add_tiles(kiln_pass *pass, const kiln_sheet *sheet, const kiln_tile_layer *layer,
                         const kiln_placement *placement, const kiln_paint *paint,
                         kiln_error *error) {
    kiln_quads quads;
    if (!kiln_quads_begin(&quads, pass, sheet, "the sheet", paint, error)) {
        return false;
    }
    if (!layer || (!layer->cells && layer->rows > 0 && layer->columns > 0)) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT, "the layer's cells are null");
    }
    tile_writer self = {quads, sheet, layer,
                        .placement = placement ? placement : &kiln_plain_placement};
    kiln_mark mark = kiln_pass_mark(pass);
    return add_layer(&self, error) || kiln_pass_undo(pass, mark);
}

bool kiln_pass_add_tile(kiln_pass *pass, const kiln_sheet *sheet, uint32_t base, double time_ms,
                        const kiln_placement *placement, const kiln_paint *paint,
                        kiln_error *error) {
    kiln_tile_layer layer = {&base, 1, 1, time_ms};
    return kiln_pass_add_tiles(pass, sheet, &layer, placement, paint, error);
}

bool kiln_pass_add_image(kiln_pass *pass, const kiln_texture *texture,
                         const kiln_placement *placement, const kiln_paint *paint,
                         kiln_error *error) {
    kiln_quads quads;
    placement = placement ? placement : &kiln_plain_placement;
    if (!kiln_quads_begin(&quads, pass, texture, "the texture", paint, error) ||
        !kiln_quads_use(&quads, &(kiln_quad_source){.texture = texture}, error) ||
        !kiln_quads_check_z(&quads, placement, error)) {
        return false;
    }
    kiln_instance *instance = kiln_pass_place(pass, placement, quads.paint, error);
    if (instance) {
        const kiln_texture_info *info = &texture->info;
        kiln_rect whole = {0, 0, info->width, info->height};
        kiln_instance_cut(
            instance, kiln_cutout_of(whole, info->height, 0, 0, info->level_count - 1), placement);
    }
    return instance != NULL;
}
