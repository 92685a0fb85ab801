/* Adding quads to a pass: what sprites, tiles, images and glyphs have in common. */
#ifndef KILN_SPRITES_QUADS_H
#define KILN_SPRITES_QUADS_H

#include "runtime/draw/pass.h"
#include "runtime/gpu/texture.h"

/* Lasts for one public call. */
typedef struct kiln_quads {
    kiln_pass *pass;
    const kiln_paint *paint; /* never NULL */
    kiln_mark mark;
    /* Set by kiln_quads_use. */
    const kiln_material *material;
    const kiln_texture *texture;
} kiln_quads;

extern const kiln_paint kiln_plain_paint;
extern const kiln_placement kiln_plain_placement;

/* `source` is the sheet, font or texture to draw from, and `what` says which. */
static inline bool kiln_quads_begin(kiln_quads *quads, kiln_pass *pass, const void *source,
                                    const char *what, const kiln_paint *paint, kiln_error *error) {
    if (!kiln_pass_check(pass, error)) {
        return false;
    }
    *quads = (kiln_quads){pass, paint ? paint : &kiln_plain_paint, .mark = kiln_pass_mark(pass)};
    return kiln_have(source, what, error);
}

/* Ends the call: keeps what was added if `added`, else takes it all back. */
static inline bool kiln_quads_end(const kiln_quads *quads, bool added) {
    return added || kiln_pass_undo(quads->pass, quads->mark);
}

bool kiln_quads_set_up(const kiln_quads *quads, bool plain, kiln_error *error);

/* Makes the pass's last setup draw quads of `texture`. `own` is the sheet's material, or NULL. */
static inline bool kiln_quads_use(kiln_quads *quads, const kiln_texture *texture,
                                  const kiln_material *own, kiln_error *error) {
    const kiln_paint *paint = quads->paint;
    const kiln_device *device = quads->pass->device;
    const kiln_material *built_in = texture->info.alpha == KILN_ALPHA_PREMULTIPLIED
                                        ? device->premultiplied_sprite_material
                                        : device->sprite_material;
    quads->material = paint->material ? paint->material : own ? own : built_in;
    quads->texture = texture;

    const kiln_setup_key *last = &quads->pass->last_key;
    bool plain = !paint->state && !paint->argument_count && !paint->clip &&
                 kiln_rect_is_zeroed(&paint->viewport);
    return (plain && last->material == quads->material && last->texture == texture &&
            last->sampler == paint->sampler && last->image_key == paint->image_key.hash &&
            last->unit == paint->unit) ||
           kiln_quads_set_up(quads, plain, error);
}

static inline void kiln_instance_set_axis(kiln_instance *instance, int axis, float offset,
                                          uint32_t texel, uint32_t size, bool flip) {
    float end = offset + (float)size;
    instance->edges[axis] = flip ? -end : offset;
    instance->edges[axis + 2] = flip ? -offset : end;
    instance->texels[axis] = flip ? (texel + size) | texel << 16 : texel | (texel + size) << 16;
}

/* Adds one cell of the texture in use. `placement` gives the flips. */
static inline bool kiln_quads_add(const kiln_quads *quads, const kiln_pose *pose,
                                  const kiln_placement *placement, const kiln_cell *cell,
                                  kiln_error *error) {
    kiln_instance *instance =
        kiln_pass_push(quads->pass, quads->material->pipeline, pose, quads->paint, error);
    if (!instance) {
        return false;
    }
    uint32_t bottom = quads->texture->info.height - cell->y - cell->height;
    kiln_instance_set_axis(instance, 0, cell->offset_x, cell->x, cell->width, placement->flip_x);
    kiln_instance_set_axis(instance, 1, cell->offset_y, bottom, cell->height, placement->flip_y);
    return true;
}

#endif
