#include "runtime/sprites/cell.h"

/* A setup that is left with no instance draws nothing, so one sprite has nothing to take back. */
bool kiln_pass_add_sprite(kiln_pass *pass, const kiln_sheet *sheet, uint32_t cell,
                          const kiln_placement *placement, const kiln_paint *paint,
                          kiln_error *error) {
    kiln_quads quads;
    placement = placement ? placement : &kiln_plain_placement;
    return kiln_quads_begin(&quads, pass, sheet, "the sheet", paint, error) &&
           kiln_use_cell(&quads, sheet, cell, placement, error) &&
           kiln_cut_cell(pass, kiln_pass_place(pass, placement, quads.paint, error), sheet, cell,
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
