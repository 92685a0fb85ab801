#include "runtime/draw/swarm.h"
#include "runtime/sprites/cell.h"

/* False, with nothing added, unless the sprite can join a swarm. */
static inline bool add_spot(kiln_pass *pass, const kiln_sheet *sheet, uint32_t cell,
                            const kiln_placement *placement) {
    kiln_run *run = pass->plain_run;
    if (!run || !run->spots || sheet->moved || placement->flip_x || placement->flip_y ||
        !kiln_is_like_the_last(pass, sheet, cell, placement)) {
        return false;
    }
    char *bytes = pass->instances.data;
    const kiln_instance *first = (const void *)(bytes + run->instances);
    if (!kiln_cutouts_are_alike(&sheet->first, &first->cutout)) {
        return false;
    }
    const kiln_cutout cutout = kiln_sheet_cutout(sheet, cell);
    kiln_spot *spot = (void *)(bytes + pass->instances.size);
    pass->instances.size += sizeof *spot;
    run->count++;
    *spot = (kiln_spot){{placement->x, placement->y}, {cutout.texels[0], cutout.texels[1]}};
    return true;
}

bool kiln_pass_add_sprite(kiln_pass *pass, const kiln_sheet *sheet, uint32_t cell,
                          const kiln_placement *placement, const kiln_paint *paint,
                          kiln_error *error) {
    if (paint || !sheet || !placement || !kiln_pass_is_open(pass) ||
        !add_spot(pass, sheet, cell, placement)) {
        return kiln_add_whole_sprite(pass, sheet, cell, placement, paint, error);
    }
    if (!kiln_pass_has_room(pass, sizeof(kiln_whole_instance))) {
        kiln_swarm_grow(pass);
    }
    return true;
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
        const kiln_placement *at = &sprite->placement;
        bool added;
        if (!paint && kiln_only_moves(at)) {
            page = NULL;
            added = kiln_pass_add_sprite(pass, sheet, sprite->cell, at, NULL, error);
        } else {
            added = kiln_use_next_cell(&quads, sheet, sprite->cell, at, &page, error) &&
                    kiln_cut_cell(pass, kiln_pass_place(pass, at, quads.paint, error), sheet,
                                  sprite->cell, at);
        }
        if (!added) {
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
