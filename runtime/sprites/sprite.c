#include "runtime/sprites/cell.h"

/* By its bits, so that the zero of kiln_scale is not taken for a field that is left out. */
static bool only_moves(const kiln_placement *placement) {
    _Static_assert(offsetof(kiln_placement, matrix) - offsetof(kiln_placement, z) == 24,
                   "these are all its floats after X and Y");
    const char *floats = (const char *)placement + offsetof(kiln_placement, z);
    return !(kiln_two_words(floats) | kiln_two_words(floats + 8) | kiln_two_words(floats + 16) |
             (uintptr_t)placement->matrix | (uintptr_t)placement->tint);
}

/* Most sprites have no paint, are only moved, and go where the one before did. This adds one
 * with no call. False, with nothing done, for any other. */
static inline bool add_like_the_last(kiln_pass *pass, const kiln_sheet *sheet, uint32_t cell,
                                     const kiln_placement *placement) {
    static const struct {
        kiln_instance instance;
        float tint[4];
    } bare = {{{1, 0, 0, 1}, .scale = 1, .alpha = 1, .depth_scale = 1}, {1, 1, 1, 1}};
    const kiln_quad_source *last = &pass->last_key.source;
    kiln_buffer *instances = &pass->instances;
    kiln_run *run = pass->plain_run;
    if (!run || run->count == UINT32_MAX || !only_moves(placement) ||
        cell >= kiln_cell_count(sheet->info) || last->texture != kiln_page_of(sheet, cell) ||
        last->material != sheet->source.material || !kiln_cuts_alike(last, &sheet->source) ||
        instances->capacity - instances->size < sizeof bare + sizeof(kiln_move)) {
        return false;
    }
    kiln_instance *instance = (void *)((char *)instances->data + instances->size);
    instances->size += pass->instance_size;
    run->count++;
    memcpy(instance, &bare, sizeof bare);
    instance->origin[0] = placement->x;
    instance->origin[1] = placement->y;
    return kiln_cut_cell(pass, instance, sheet, cell, placement);
}

/* A setup that is left with no instance draws nothing, so one sprite has nothing to take back. */
static bool add_any(kiln_pass *pass, const kiln_sheet *sheet, uint32_t cell,
                    const kiln_placement *placement, const kiln_paint *paint, kiln_error *error) {
    kiln_quads quads;
    placement = placement ? placement : &kiln_plain_placement;
    if (!kiln_quads_begin(&quads, pass, sheet, "the sheet", paint, error) ||
        !kiln_use_cell(&quads, sheet, cell, placement, error) ||
        !kiln_cut_cell(pass, kiln_pass_place(pass, placement, quads.paint, error), sheet, cell,
                       placement)) {
        return false;
    }
    if (!paint && pass->order == KILN_ORDER_AUTHORED && !kiln_pass_last_run(pass)->full_matrix) {
        pass->plain_run = kiln_pass_last_run(pass);
    }
    return true;
}

bool kiln_pass_add_sprite(kiln_pass *pass, const kiln_sheet *sheet, uint32_t cell,
                          const kiln_placement *placement, const kiln_paint *paint,
                          kiln_error *error) {
    if (!paint && sheet && placement && kiln_pass_is_open(pass) &&
        add_like_the_last(pass, sheet, cell, placement)) {
        return true;
    }
    return add_any(pass, sheet, cell, placement, paint, error);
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
           add_any(pass, sheet, cell, placement, paint, error);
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
        if (!kiln_use_next_cell(&quads, sheet, sprite->cell, &sprite->placement, &page, error) ||
            !kiln_cut_cell(pass, kiln_pass_place(pass, &sprite->placement, quads.paint, error),
                           sheet, sprite->cell, &sprite->placement)) {
            return kiln_pass_undo(pass, mark);
        }
    }
    return true;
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
