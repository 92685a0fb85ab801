#include "runtime/sprites/cell.h"

#include "runtime/draw/swarm.h"

/* False, with nothing added, unless the sprite is like the last. */
static inline bool add_bare(kiln_pass *pass, const kiln_sheet *sheet, uint32_t cell,
                            const kiln_placement *placement) {
    static const struct {
        kiln_instance instance;
        float tint[4];
    } bare = {{{1, 0, 0, 1}, .scale = 1, .alpha = 1, .depth_scale = 1}, {1, 1, 1, 1}};
    kiln_run *run = pass->plain_run;
    if (!run || run->spots || !kiln_is_like_the_last(pass, sheet, cell, placement)) {
        return false;
    }
    kiln_instance *instance = (void *)((char *)pass->instances.data + pass->instances.size);
    pass->instances.size += pass->instance_size;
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

bool kiln_add_whole_sprite(kiln_pass *pass, const kiln_sheet *sheet, uint32_t cell,
                           const kiln_placement *placement, const kiln_paint *paint,
                           kiln_error *error) {
    bool added = !paint && sheet && placement && kiln_pass_is_open(pass) &&
                 add_bare(pass, sheet, cell, placement);
    if (!added && !add_any(pass, sheet, cell, placement, paint, error)) {
        return false;
    }
    if (pass->plain_run && pass->plain_run->count == KILN_SWARM && !sheet->moved) {
        kiln_swarm_begin(pass);
    }
    return true;
}
