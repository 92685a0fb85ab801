/* Adding quads to a pass: what sprites, tiles, images and glyphs have in common. */
#ifndef KILN_SPRITES_BRUSH_H
#define KILN_SPRITES_BRUSH_H

#include "runtime/draw/pass.h"
#include "runtime/gpu/texture.h"

/* Lasts for one public call. */
typedef struct kiln_brush {
    kiln_pass *pass;
    const kiln_paint *paint; /* never NULL */
    kiln_mark mark;
    /* Once it has been dipped. */
    const kiln_material *material;
    const kiln_texture *texture;
} kiln_brush;

extern const kiln_paint kiln_plain_paint;
extern const kiln_placement kiln_plain_placement;

/* `source` is the sheet, font or texture to draw from, and `what` says which. */
static inline bool kiln_brush_begin(kiln_brush *brush, kiln_pass *pass, const void *source,
                                    const char *what, const kiln_paint *paint, kiln_error *error) {
    if (!kiln_pass_check(pass, error)) {
        return false;
    }
    *brush = (kiln_brush){pass, paint ? paint : &kiln_plain_paint, .mark = kiln_pass_mark(pass)};
    return source || kiln_fail(error, KILN_ERROR_ARGUMENT, "the %s is null", what);
}

/* Ends the call: keeps what was added if `added`, else takes it all back. */
static inline bool kiln_brush_end(const kiln_brush *brush, bool added) {
    return added || kiln_pass_undo(brush->pass, brush->mark);
}

bool kiln_brush_set_up(const kiln_brush *brush, bool plain, kiln_error *error);

/* Makes the pass's last setup draw quads of `texture`. `own` is the sheet's material, or NULL. */
static inline bool kiln_brush_dip(kiln_brush *brush, const kiln_texture *texture,
                                  const kiln_material *own, kiln_error *error) {
    const kiln_paint *paint = brush->paint;
    const kiln_device *device = brush->pass->device;
    const kiln_material *built_in = texture->info.alpha == KILN_ALPHA_PREMULTIPLIED
                                        ? device->premultiplied_sprite_material
                                        : device->sprite_material;
    brush->material = paint->material ? paint->material : own ? own : built_in;
    brush->texture = texture;

    const kiln_shortcut *last = &brush->pass->shortcut;
    bool plain = !paint->state && !paint->argument_count && !paint->clip &&
                 kiln_rect_is_zeroed(&paint->viewport);
    return (plain && last->material == brush->material && last->texture == texture &&
            last->sampler == paint->sampler && last->image_key == paint->image_key.hash &&
            last->unit == paint->unit) ||
           kiln_brush_set_up(brush, plain, error);
}

static inline void kiln_instance_set_axis(kiln_instance *instance, int axis, float offset,
                                          uint32_t texel, uint32_t size, bool flip) {
    float end = offset + (float)size;
    instance->edges[axis] = flip ? -end : offset;
    instance->edges[axis + 2] = flip ? -offset : end;
    instance->texels[axis] = flip ? (texel + size) | texel << 16 : texel | (texel + size) << 16;
}

/* Adds one cell of the brush's texture. `placement` gives the flips. */
static inline bool kiln_brush_stamp(const kiln_brush *brush, const kiln_pose *pose,
                                    const kiln_placement *placement, const kiln_cell *cell,
                                    kiln_error *error) {
    kiln_instance *instance =
        kiln_pass_push(brush->pass, brush->material->pipeline, pose, brush->paint, error);
    if (!instance) {
        return false;
    }
    uint32_t bottom = brush->texture->info.height - cell->y - cell->height;
    kiln_instance_set_axis(instance, 0, cell->offset_x, cell->x, cell->width, placement->flip_x);
    kiln_instance_set_axis(instance, 1, cell->offset_y, bottom, cell->height, placement->flip_y);
    return true;
}

#endif
