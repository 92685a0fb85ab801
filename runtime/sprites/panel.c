#include <kiln/panel.h>

#include "runtime/assets/sheet.h"
#include "runtime/draw/sight.h"
#include "runtime/sprites/picture.h"

enum {
    LONGEST_SIDE = 1 << 24,
    MOST_QUADS = 1 << 20,
    WRAPPED_TEXELS = 2048, /* about how many one quad shows of an image that its sampler repeats */
};

static bool has_borders(kiln_borders borders) {
    return (borders.left | borders.top | borders.right | borders.bottom) != 0;
}

static bool check_panel(const kiln_picture *art, const kiln_panel *panel, kiln_error *error) {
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
    return kiln_picture_check_part(art, panel->part, error);
}

/* A whole texture is repeated by its sampler, so that a small one takes few quads. The count is
 * even, for a sampler that mirrors. */
static void wrap_if_whole(kiln_picture *art, kiln_panel *panel) {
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

static bool add_slices(const kiln_quads *quads, const kiln_picture *art, const kiln_slicing axes[2],
                       const kiln_placement *placement, kiln_error *error) {
    kiln_pose pose;
    kiln_pose_set(&pose, quads->pass->pipeline, placement);
    for (kiln_slice up = {0}; kiln_slice_next(&axes[1], &up);) {
        for (kiln_slice across = {0}; kiln_slice_next(&axes[0], &across);) {
            kiln_instance *instance = kiln_pass_push(quads->pass, &pose, quads->paint, error);
            if (!instance) {
                return false;
            }
            kiln_instance_stretch(instance,
                                  kiln_picture_cut(quads->pass, instance, art, across, up),
                                  (float[]){(float)across.from, (float)across.to},
                                  (float[]){(float)up.from, (float)up.to}, placement);
        }
    }
    return true;
}

static bool add_panel(const kiln_quads *quads, kiln_picture art, kiln_panel panel,
                      const kiln_placement *placement, kiln_error *error) {
    placement = placement ? placement : &kiln_plain_placement;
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
        kiln_slicing_of(kiln_picture_bottom_of(&art, panel.part), panel.part.height,
                        panel.borders.bottom, panel.borders.top, (double)panel.height),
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

/* An artist's box may overhang the frame. Along one axis, this gives the size of what is within,
 * and takes the rest off the borders. */
static uint32_t crop(float start, float size, uint32_t frame, int32_t *from, uint32_t *first_border,
                     uint32_t *last_border) {
    float end = start + size;
    float first = fminf(fmaxf(roundf(start), 0), (float)frame);
    float last = fminf(fmaxf(roundf(end), first), (float)frame);
    float middle_start = fminf(fmaxf(roundf(start) + (float)*first_border, first), last);
    float middle_end = fminf(fmaxf(roundf(end) - (float)*last_border, middle_start), last);
    *from = (int32_t)first;
    *first_border = (uint32_t)(middle_start - first);
    *last_border = (uint32_t)(last - middle_end);
    return (uint32_t)(last - first);
}

/* Gives the panel its box's part and borders, where it has none of its own. */
static bool apply_box(const kiln_sheet_info *sheet, uint32_t cell, bool has_part, kiln_panel *panel,
                      kiln_error *error) {
    if (!panel->box.hash && (has_part || has_borders(panel->borders))) {
        return true;
    }
    const kiln_box_key *key = find_box(sheet, cell, panel->box);
    if (!key) {
        return !panel->box.hash ||
               kiln_sheet_find_box(sheet, cell, panel->box, NULL, &(kiln_box){0}, error);
    }
    kiln_borders borders = key->borders;
    if (!has_part) {
        kiln_place frame = kiln_place_of(sheet, cell);
        kiln_rect *part = &panel->part;
        part->width =
            crop(key->x, key->width, frame.frame_width, &part->x, &borders.left, &borders.right);
        part->height =
            crop(key->y, key->height, frame.frame_height, &part->y, &borders.top, &borders.bottom);
    }
    panel->borders = has_borders(panel->borders) ? panel->borders : borders;
    return true;
}

static kiln_panel with_a_part(kiln_panel panel, const kiln_picture *art) {
    if (kiln_rect_is_zeroed(&panel.part)) {
        panel.part = (kiln_rect){0, 0, art->width, art->height};
    }
    return panel;
}

bool kiln_pass_add_panel(kiln_pass *pass, const kiln_sheet *sheet, uint32_t cell,
                         const kiln_panel *panel, const kiln_placement *placement,
                         const kiln_paint *paint, kiln_error *error) {
    kiln_quads quads;
    kiln_picture art;
    if (!kiln_quads_begin(&quads, pass, sheet, "the sheet", paint, error) ||
        !kiln_given(panel, "the panel", error) || !kiln_picture_of_cell(sheet, cell, &art, error)) {
        return false;
    }
    kiln_panel settled = with_a_part(*panel, &art);
    return apply_box(sheet->info, cell, !kiln_rect_is_zeroed(&panel->part), &settled, error) &&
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
    kiln_picture art = kiln_picture_of_texture(texture);
    return panel->box.hash
               ? kiln_fail(error, KILN_ERROR_NOT_FOUND, "a texture has no boxes; give a part")
               : add_panel(&quads, art, with_a_part(*panel, &art), placement, error);
}
