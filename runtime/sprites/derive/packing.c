#include "runtime/sprites/derive/packing.h"

#include <math.h>

enum {
    AT_ONCE = 128, /* quads, which stay in the cache from one step to the next */
    LEVEL_BITS = 15,
};

static uint32_t take(uint32_t *count, bool wanted, uint32_t texels) {
    *count += wanted ? texels : 0;
    return wanted ? *count - texels : 0;
}

kiln_texels kiln_texels_of(kiln_derivation derivation, bool tinted) {
    kiln_texels texels = {.count = derivation.form == KILN_FORM_SPOTS ? 1 : 2};
    bool posed = derivation.form < KILN_FORM_BARE;
    texels.move = take(&texels.count, derivation.cells == KILN_CELL_MOVED, 1);
    texels.pose = take(&texels.count, posed, 2);
    texels.tint = take(&texels.count, posed && tinted, 1);
    texels.edges = take(&texels.count, derivation.form == KILN_FORM_ANY, 1);
    texels.matrix = take(&texels.count, derivation.full_matrix, 4);
    return texels;
}

typedef uint32_t texel[4];

static inline void pack_cutout(const kiln_instance *instance, kiln_reading reading, texel *to) {
    uint32_t own =
        (reading.how & ~(uint32_t)LEVEL_BITS) | (instance->cutout.last_level & LEVEL_BITS);
    memcpy(to[0], instance->origin, 2 * sizeof(float));
    memcpy(to[0] + 2, instance->cutout.corner, sizeof instance->cutout.corner);
    memcpy(to[1], instance->cutout.texels, sizeof instance->cutout.texels);
    to[1][2] = reading.size;
    to[1][3] = own > reading.how ? own : reading.how;
}

void kiln_pack_shared(const kiln_draw *draw, kiln_reading reading, uint32_t shared[4]) {
    texel both[2];
    pack_cutout(draw->instances, reading, both);
    memcpy(shared, both[0] + 2, 2 * sizeof *shared);
    memcpy(shared + 2, both[1] + 2, 2 * sizeof *shared);
}

static void pack_edges(const kiln_instance *instance, void *to) {
    const kiln_cutout *cutout = &instance->cutout;
    float edges[4] = {instance->right, kiln_edge_of(cutout->last_level)};
    for (int axis = 0; axis < 2 && !(cutout->last_level & KILN_STRETCHED); axis++) {
        float step = (float)(cutout->texels[axis] >> 16) - (float)(cutout->texels[axis] & 0xFFFF);
        edges[axis] = cutout->corner[axis] + fabsf(step);
    }
    memcpy(to, edges, sizeof edges);
}

static inline void pack_pose(const kiln_instance *instance, const kiln_texels *texels,
                             const char *end, texel *to) {
    const float rest[] = {instance->origin[2], instance->scale, instance->alpha,
                          instance->depth_scale};
    memcpy(to[texels->pose], instance->linear, sizeof instance->linear);
    memcpy(to[texels->pose + 1], rest, sizeof rest);
    if (texels->tint) {
        memcpy(to[texels->tint], instance + 1, KILN_TINT_SIZE);
    }
    if (texels->edges) {
        pack_edges(instance, to[texels->edges]);
    }
    if (texels->matrix) {
        memcpy(to + texels->matrix, end - KILN_MATRIX_SIZE, KILN_MATRIX_SIZE);
    }
}

static kiln_quad_form pack(const kiln_draw *draw, kiln_derivation derivation,
                           const kiln_reading *readings, uint32_t first, uint32_t end, texel *to) {
    const bool tinted = kiln_is_tinted(draw->pipeline);
    const kiln_texels texels = kiln_texels_of(derivation, tinted);
    const size_t size = draw->instance_size;
    const size_t move = sizeof(kiln_instance) + (tinted ? KILN_TINT_SIZE : 0u);
    const uint8_t *page_of = draw->page_of;
    const char *from = (const void *)kiln_draw_instance(draw, first);
    for (uint32_t i = first; i < end; i++, from += size, to += texels.count) {
        const kiln_instance *instance = (const void *)from;
        if (!texels.pose && !kiln_instance_is_bare(instance, tinted)) {
            return KILN_FORM_UNSTRETCHED;
        }
        if (texels.pose && !texels.edges && instance->cutout.last_level & KILN_STRETCHED) {
            return KILN_FORM_ANY;
        }
        pack_cutout(instance, readings[page_of ? page_of[i] : 0], to);
        if (texels.move) {
            memcpy(to[texels.move], from + move, sizeof(kiln_move));
        }
        if (texels.pose) {
            pack_pose(instance, &texels, from + size, to);
        }
    }
    return derivation.form;
}

/* A program of another form gets the instances that they stand for. */
static kiln_quad_form pack_spots(const kiln_draw *draw, kiln_derivation derivation,
                                 const kiln_reading *readings, uint32_t first, uint32_t end,
                                 texel *to) {
    if (derivation.form == KILN_FORM_SPOTS) {
        memcpy(to, draw->spots + first, (end - first) * sizeof(kiln_spot));
        return derivation.form;
    }
    kiln_whole_instance copy;
    const kiln_draw one = {draw->pipeline, .instances = &copy,
                           .instance_size = draw->instance_size};
    uint32_t stride = kiln_texels_of(derivation, kiln_is_tinted(draw->pipeline)).count;
    for (uint32_t i = first; i < end; i++, to += stride) {
        kiln_draw_copy_instance(draw, i, &copy);
        pack(&one, derivation, readings, 0, 1, to);
    }
    return derivation.form;
}

kiln_quad_form kiln_pack_quads(const kiln_draw *draw, kiln_derivation derivation,
                               const kiln_reading *readings, void *packed, bool *exact) {
    *exact = true;
    size_t stride =
        kiln_texels_of(derivation, kiln_is_tinted(draw->pipeline)).count * sizeof(texel);
    for (uint32_t done = 0, count = 0; done < draw->instance_count; done += count) {
        count = draw->instance_count - done < AT_ONCE ? draw->instance_count - done : AT_ONCE;
        void *to = (char *)packed + done * stride;
        kiln_quad_form form =
            (draw->spots ? pack_spots : pack)(draw, derivation, readings, done, done + count, to);
        if (form != derivation.form) {
            return form;
        }
        const kiln_snapped quads = {kiln_draw_instance(draw, done),
                                    draw->spots ? 0 : draw->instance_size,
                                    to,
                                    stride,
                                    count,
                                    form >= KILN_FORM_BARE};
        *exact &= kiln_snap(&draw->grid, &quads);
    }
    return derivation.form;
}
