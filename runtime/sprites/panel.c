#include <kiln/panel.h>

#include "runtime/assets/sheet.h"
#include "runtime/draw/sight.h"
#include "runtime/sprites/quads.h"
#include "runtime/sprites/sheet.h"
#include "runtime/sprites/slices.h"

enum {
    LONGEST_SIDE = 1 << 24,
    MOST_QUADS = 1 << 20,
    WRAPPED_TEXELS = 2048, /* about how many one quad shows of an image that its sampler repeats */
};

/* A cell's frame, or a texture. */
typedef struct picture {
    kiln_quad_source source;
    kiln_cutout cutout;
    const kiln_move *move; /* or NULL */
    uint32_t width, height;
} picture;

static uint32_t low(uint32_t pair) {
    return pair & 0xFFFF;
}

static uint32_t high(uint32_t pair) {
    return pair >> 16;
}

static picture picture_of_texture(const kiln_texture *texture) {
    const kiln_texture_info *info = &texture->info;
    kiln_rect whole = {0, 0, info->width, info->height};
    return (picture){{.texture = texture},
                     kiln_cutout_of(whole, info->height, 0, 0, info->level_count - 1),
                     NULL,
                     info->width,
                     info->height};
}

static bool find_picture(const kiln_sheet *sheet, uint32_t cell, picture *found,
                         kiln_error *error) {
    kiln_place place;
    if (!kiln_sheet_place(sheet->info, cell, &place, error)) {
        return false;
    }
    *found = (picture){sheet->source, kiln_sheet_cutout(sheet, cell), NULL, place.frame_width,
                       place.frame_height};
    if (sheet->moved) {
        found->source.texture = sheet->moved[cell].page;
        found->move = sheet->source.cells == KILN_CELL_MOVED ? &sheet->moved[cell].move : NULL;
    }
    return true;
}

static bool check_part(const picture *art, kiln_rect part, kiln_error *error) {
    bool inside = part.x >= 0 && part.y >= 0 && (uint64_t)part.x + part.width <= art->width &&
                  (uint64_t)part.y + part.height <= art->height;
    return inside || kiln_fail(error, KILN_ERROR_ARGUMENT,
                               "%u by %u pixels at (%d, %d) are not within the picture's %u by %u",
                               part.width, part.height, part.x, part.y, art->width, art->height);
}

/* What the page has of these texels of the source. */
static kiln_move narrow_move(kiln_move move, const uint32_t texels[2]) {
    for (int axis = 0; axis < 2; axis++) {
        uint32_t start = low(move.kept[axis]);
        uint32_t end = high(move.kept[axis]);
        uint32_t from = low(texels[axis]) > start ? low(texels[axis]) : start;
        uint32_t to = high(texels[axis]) < end ? high(texels[axis]) : end;
        move.kept[axis] = from < to ? kiln_pair(from, to) : kiln_pair(start, start);
        move.place += from < to ? (from - start) << 16 * axis : 0;
    }
    return move;
}

static uint32_t last_level_of(const uint32_t texels[2], uint32_t x, uint32_t y,
                              const kiln_texture *texture) {
    uint32_t height = high(texels[1]) - low(texels[1]);
    return kiln_last_level_of((kiln_rect){(int32_t)x, (int32_t)(texture->info.height - y - height),
                                          high(texels[0]) - low(texels[0]), height},
                              texture);
}

/* Makes the pass's new instance a cell of its own, which reads nothing of the rest of the picture,
 * and gives its cutout. The slices' texels are from the picture's bottom left. */
static kiln_cutout cut_piece(const kiln_pass *pass, kiln_instance *instance, const picture *art,
                             kiln_slice across, kiln_slice up) {
    kiln_cutout piece = art->cutout;
    uint32_t left = low(piece.texels[0]);
    uint32_t bottom = low(piece.texels[1]);
    piece.corner[0] += (float)across.first;
    piece.corner[1] += (float)up.first;
    piece.texels[0] = kiln_pair(left + across.first, left + across.end);
    piece.texels[1] = kiln_pair(bottom + up.first, bottom + up.end);
    if (art->move) {
        kiln_move move = narrow_move(*art->move, piece.texels);
        memcpy((char *)instance + pass->instance_size - sizeof move, &move, sizeof move);
        piece.last_level =
            last_level_of(move.kept, low(move.place), high(move.place), art->source.texture);
    } else if (!art->source.wrapped) {
        piece.last_level = last_level_of(piece.texels, left + across.first, bottom + up.first,
                                         art->source.texture);
    }
    return piece;
}

static uint32_t bottom_of(const picture *art, kiln_rect part) {
    return art->height - (uint32_t)part.y - part.height;
}

static bool add_part(const kiln_quads *quads, const picture *art, kiln_rect part,
                     const kiln_placement *placement, kiln_error *error) {
    placement = placement ? placement : &kiln_plain_placement;
    if (!check_part(art, part, error) || !kiln_quads_use(quads, &art->source, error) ||
        !kiln_quads_check_z(quads, placement, error)) {
        return false;
    }
    if (part.width == 0 || part.height == 0) {
        return true;
    }
    kiln_instance *instance = kiln_pass_place(quads->pass, placement, quads->paint, error);
    if (instance) {
        kiln_slice across = {.first = (uint32_t)part.x, .end = (uint32_t)part.x + part.width};
        kiln_slice up = {.first = bottom_of(art, part), .end = art->height - (uint32_t)part.y};
        kiln_instance_cut(instance, cut_piece(quads->pass, instance, art, across, up), placement);
    }
    return instance != NULL;
}

bool kiln_pass_add_sprite_part(kiln_pass *pass, const kiln_sheet *sheet, uint32_t cell,
                               kiln_rect part, const kiln_placement *placement,
                               const kiln_paint *paint, kiln_error *error) {
    kiln_quads quads;
    picture art;
    return kiln_quads_begin(&quads, pass, sheet, "the sheet", paint, error) &&
           find_picture(sheet, cell, &art, error) && add_part(&quads, &art, part, placement, error);
}

bool kiln_pass_add_image_part(kiln_pass *pass, const kiln_texture *texture, kiln_rect part,
                              const kiln_placement *placement, const kiln_paint *paint,
                              kiln_error *error) {
    kiln_quads quads;
    if (!kiln_quads_begin(&quads, pass, texture, "the texture", paint, error)) {
        return false;
    }
    picture art = picture_of_texture(texture);
    art.cutout.corner[0] = -(float)part.x;
    art.cutout.corner[1] = -(float)bottom_of(&art, part);
    return add_part(&quads, &art, part, placement, error);
}

static bool has_borders(kiln_borders borders) {
    return (borders.left | borders.top | borders.right | borders.bottom) != 0;
}

static bool check_panel(const picture *art, const kiln_panel *panel, kiln_error *error) {
    kiln_borders borders = panel->borders;
    if (isnan(panel->width + panel->height) || !isfinite(panel->scroll_x + panel->scroll_y)) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT, "a panel's size and scroll must be finite");
    }
    if (panel->width > LONGEST_SIDE || panel->height > LONGEST_SIDE) {
        return kiln_fail(error, KILN_ERROR_LIMIT, "the panel is past the limit of %d units a side",
                         LONGEST_SIDE);
    }
    if ((uint64_t)borders.left + borders.right > panel->part.width ||
        (uint64_t)borders.top + borders.bottom > panel->part.height) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT,
                         "borders of left %u, top %u, right %u and bottom %u do not fit art of %u "
                         "by %u pixels",
                         borders.left, borders.top, borders.right, borders.bottom,
                         panel->part.width, panel->part.height);
    }
    return check_part(art, panel->part, error);
}

/* A whole texture is repeated by its sampler, so that a small one takes few quads. The count is
 * even, for a sampler that mirrors. */
static void wrap_if_whole(picture *art, kiln_panel *panel) {
    const kiln_texture_info *info = &art->source.texture->info;
    kiln_rect *part = &panel->part;
    art->source.wrapped = panel->repeat && !art->move && !has_borders(panel->borders) &&
                          part->width == info->width && part->height == info->height &&
                          info->width <= KILN_MAX_IMAGE_SIDE && info->height <= KILN_MAX_IMAGE_SIDE;
    if (art->source.wrapped) {
        art->width = part->width *= 2 * (WRAPPED_TEXELS / 2 / part->width + 1);
        art->height = part->height *= 2 * (WRAPPED_TEXELS / 2 / part->height + 1);
    }
}

static bool add_slices(const kiln_quads *quads, const picture *art, const kiln_slicing axes[2],
                       const kiln_placement *placement, kiln_error *error) {
    kiln_pose pose;
    kiln_pose_set(&pose, quads->pass->pipeline, placement);
    for (kiln_slice up = {0}; kiln_slice_next(&axes[1], &up);) {
        for (kiln_slice across = {0}; kiln_slice_next(&axes[0], &across);) {
            kiln_instance *instance = kiln_pass_push(quads->pass, &pose, quads->paint, error);
            if (!instance) {
                return false;
            }
            kiln_instance_stretch(instance, cut_piece(quads->pass, instance, art, across, up),
                                  (float[]){(float)across.from, (float)across.to},
                                  (float[]){(float)up.from, (float)up.to}, placement);
        }
    }
    return true;
}

static bool add_panel(const kiln_quads *quads, picture art, kiln_panel panel,
                      const kiln_placement *placement, kiln_error *error) {
    placement = placement ? placement : &kiln_plain_placement;
    if (kiln_rect_is_zeroed(&panel.part)) {
        panel.part = (kiln_rect){0, 0, art.width, art.height};
    }
    if (!check_panel(&art, &panel, error)) {
        return false;
    }
    wrap_if_whole(&art, &panel);
    if (!(art.source.wrapped ? kiln_quads_set_up(quads->pass, quads->paint, &art.source, error)
                             : kiln_quads_use(quads, &art.source, error)) ||
        !kiln_quads_check_z(quads, placement, error)) {
        return false;
    }
    if (panel.width <= 0 || panel.height <= 0 || panel.part.width == 0 || panel.part.height == 0) {
        return true;
    }
    kiln_slicing axes[] = {
        kiln_slicing_of((uint32_t)panel.part.x, panel.part.width, panel.borders.left,
                        panel.borders.right, (double)panel.width),
        kiln_slicing_of(bottom_of(&art, panel.part), panel.part.height, panel.borders.bottom,
                        panel.borders.top, (double)panel.height),
    };
    if (panel.repeat) {
        kiln_sight sight = kiln_sight_of(quads->pass, placement,
                                         kiln_follows_camera(quads->paint, art.source.material));
        kiln_area seen = {0, 0, (double)panel.width, (double)panel.height};
        if (!kiln_sight_narrow(&sight, &seen)) {
            return true;
        }
        /* Snapping may bring in a little more. */
        kiln_slicing_repeat(&axes[0], (double)panel.scroll_x, seen.left - 1, seen.right + 1);
        kiln_slicing_repeat(&axes[1], (double)panel.scroll_y, seen.bottom - 1, seen.top + 1);
    }
    if (kiln_slice_count(&axes[0]) * kiln_slice_count(&axes[1]) > MOST_QUADS) {
        return kiln_fail(error, KILN_ERROR_LIMIT, "the repeats in sight are past the limit of %d",
                         MOST_QUADS);
    }
    kiln_mark mark = kiln_pass_mark(quads->pass);
    return add_slices(quads, &art, axes, placement, error) || kiln_pass_undo(quads->pass, mark);
}

/* The box of that name, or with none the first that has borders; or NULL. */
static const kiln_box_key *find_box(const kiln_sheet_info *sheet, uint32_t cell, kiln_id name) {
    for (uint32_t i = 0; i < sheet->box_count; i++) {
        const kiln_box_track *track = &sheet->boxes[i];
        const kiln_box_key *key =
            !name.hash || track->name.hash == name.hash ? kiln_box_key_at(track, cell) : NULL;
        if (key && (name.hash || has_borders(key->borders))) {
            return key;
        }
    }
    return NULL;
}

/* Gives the panel its box's part and borders, where it has none of its own. */
static bool apply_box(const kiln_sheet_info *sheet, uint32_t cell, kiln_panel *panel,
                      kiln_error *error) {
    bool has_part = !kiln_rect_is_zeroed(&panel->part);
    if (!panel->box.hash && (has_part || has_borders(panel->borders))) {
        return true;
    }
    const kiln_box_key *key = find_box(sheet, cell, panel->box);
    if (!key) {
        return !panel->box.hash ||
               kiln_sheet_find_box(sheet, cell, panel->box, NULL, &(kiln_box){0}, error);
    }
    if (!has_part) {
        panel->part = (kiln_rect){(int32_t)lroundf(key->x), (int32_t)lroundf(key->y),
                                  (uint32_t)lroundf(key->width), (uint32_t)lroundf(key->height)};
    }
    panel->borders = has_borders(panel->borders) ? panel->borders : key->borders;
    return true;
}

bool kiln_pass_add_panel(kiln_pass *pass, const kiln_sheet *sheet, uint32_t cell,
                         const kiln_panel *panel, const kiln_placement *placement,
                         const kiln_paint *paint, kiln_error *error) {
    kiln_quads quads;
    picture art;
    if (!kiln_quads_begin(&quads, pass, sheet, "the sheet", paint, error) ||
        !kiln_given(panel, "the panel", error) || !find_picture(sheet, cell, &art, error)) {
        return false;
    }
    kiln_panel settled = *panel;
    return apply_box(sheet->info, cell, &settled, error) &&
           (add_panel(&quads, art, settled, placement, error) ||
            kiln_sheet_blame(sheet->info, error));
}

bool kiln_pass_add_image_panel(kiln_pass *pass, const kiln_texture *texture,
                               const kiln_panel *panel, const kiln_placement *placement,
                               const kiln_paint *paint, kiln_error *error) {
    kiln_quads quads;
    if (!kiln_quads_begin(&quads, pass, texture, "the texture", paint, error) ||
        !kiln_given(panel, "the panel", error)) {
        return false;
    }
    return panel->box.hash
               ? kiln_fail(error, KILN_ERROR_NOT_FOUND, "a texture has no boxes; give a part")
               : add_panel(&quads, picture_of_texture(texture), *panel, placement, error);
}
