/* Adding quads to a pass: what sprites, tiles, images and glyphs have in common. */
#ifndef KILN_SPRITES_QUADS_H
#define KILN_SPRITES_QUADS_H

#include "runtime/draw/pass.h"
#include "runtime/gpu/texture.h"

/* Lasts for one public call. */
typedef struct kiln_quads {
    kiln_pass *pass;
    const kiln_paint *paint; /* never NULL */
} kiln_quads;

extern const kiln_paint kiln_plain_paint;
extern const kiln_placement kiln_plain_placement;

/* `source` is the sheet, font or texture to draw from, and `what` says which. */
static inline bool kiln_quads_begin(kiln_quads *quads, kiln_pass *pass, const void *source,
                                    const char *what, const kiln_paint *paint, kiln_error *error) {
    *quads = (kiln_quads){pass, paint ? paint : &kiln_plain_paint};
    return kiln_pass_check(pass, error) && kiln_have(source, what, error);
}

static inline bool kiln_paint_is_plain(const kiln_paint *paint) {
    return !paint->state && !paint->argument_count && !paint->clip &&
           kiln_rect_is_zeroed(&paint->viewport);
}

bool kiln_quads_set_up(kiln_pass *pass, const kiln_paint *paint, const kiln_quad_source *source,
                       kiln_error *error);

static inline bool kiln_cuts_alike(const kiln_quad_source *a, const kiln_quad_source *b) {
    return a->cells == b->cells && a->nearest == b->nearest && a->hinted == b->hinted;
}

/* Whether the pass's last setup is known to draw quads of `source`, with `page` for its texture. */
static inline bool kiln_quads_in_use(const kiln_pass *pass, const kiln_paint *paint,
                                     const kiln_quad_source *source, const kiln_texture *page) {
    const kiln_setup_key *last = &pass->last_key;
    return last->source.texture == page &&
           last->source.material == (paint->material ? paint->material : source->material) &&
           kiln_cuts_alike(&last->source, source) && last->sampler == paint->sampler &&
           last->image_key == paint->image_key.hash && last->unit == paint->unit &&
           kiln_paint_is_plain(paint);
}

/* Makes it so, or adds nothing. */
static inline bool kiln_quads_use(const kiln_quads *quads, const kiln_quad_source *source,
                                  kiln_error *error) {
    return kiln_quads_in_use(quads->pass, quads->paint, source, source->texture) ||
           kiln_quads_set_up(quads->pass, quads->paint, source, error);
}

/* Always false: the depth test of a 2D pass has no room for `z`. */
bool kiln_quads_refuse_z(float z, kiln_error *error);

/* Call it before each quad of the setup in use is added. */
static inline bool kiln_quads_check_z(const kiln_quads *quads, const kiln_placement *placement,
                                      kiln_error *error) {
    return !quads->pass->bounds_z || placement->matrix ||
           (placement->z <= 0 && placement->z >= -1) || kiln_quads_refuse_z(placement->z, error);
}

/* The cutout of a rectangle that is measured from the top left of an image `height` high. */
static inline kiln_cutout kiln_cutout_of(kiln_rect area, uint32_t height, float left, float bottom,
                                         uint32_t last_level) {
    uint32_t x = (uint32_t)area.x;
    uint32_t top = height - (uint32_t)area.y;
    return (kiln_cutout){{left, bottom},
                         {kiln_pair(x, x + area.width), kiln_pair(top - area.height, top)},
                         last_level};
}

/* The last level of such a rectangle of a texture. */
uint32_t kiln_last_level_of(kiln_rect area, const kiln_texture *texture);

static inline void kiln_cutout_flip(kiln_cutout *cutout, int axis) {
    uint32_t texels = cutout->texels[axis];
    cutout->corner[axis] = -(cutout->corner[axis] + (float)((texels >> 16) - (texels & 0xFFFF)));
    cutout->texels[axis] = kiln_pair(texels >> 16, texels);
}

static inline kiln_cutout kiln_cutout_flipped(kiln_cutout cutout, const kiln_placement *placement) {
    if (placement->flip_x) {
        kiln_cutout_flip(&cutout, 0);
    }
    if (placement->flip_y) {
        kiln_cutout_flip(&cutout, 1);
    }
    return cutout;
}

/* Gives a new instance its quad. `placement` gives the flips. */
static inline void kiln_instance_cut(kiln_instance *instance, kiln_cutout cutout,
                                     const kiln_placement *placement) {
    instance->cutout = kiln_cutout_flipped(cutout, placement);
}

/* The same for a quad between these edges, whatever its texels. */
void kiln_instance_stretch(kiln_instance *instance, kiln_cutout cutout, const float across[2],
                           const float up[2], const kiln_placement *placement);

#endif
