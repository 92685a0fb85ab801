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
    kiln_texels texels = {.count = 2};
    bool posed = derivation.form != KILN_FORM_BARE;
    texels.move = take(&texels.count, derivation.cells == KILN_CELL_MOVED, 1);
    texels.pose = take(&texels.count, posed, 2);
    texels.tint = take(&texels.count, posed && tinted, 1);
    texels.edges = take(&texels.count, derivation.form == KILN_FORM_ANY, 1);
    texels.matrix = take(&texels.count, derivation.full_matrix, 4);
    return texels;
}

/* By its bits, which is much quicker than comparing a dozen floats. A zero may have either sign. */
static inline bool is_bare(const kiln_instance *instance, bool tinted) {
    static const float one_zero[] = {1, 0, 1, 1};
    static const uint32_t masks[] = {UINT32_MAX, INT32_MAX, UINT32_MAX};
    const float *tint = (const void *)(instance + 1);
    uint64_t ones = kiln_two_words(one_zero + 2);
    uint64_t odd = (kiln_two_words(instance->linear) ^ kiln_two_words(one_zero)) & kiln_two_words(masks);
    odd |= (kiln_two_words(instance->linear + 2) ^ kiln_two_words(one_zero + 1)) & kiln_two_words(masks + 1);
    odd |= (kiln_two_words(instance->origin + 2) ^ kiln_two_words(one_zero + 1)) & kiln_two_words(masks + 1);
    odd |= kiln_two_words(&instance->alpha) ^ ones;
    odd |= instance->cutout.last_level & KILN_STRETCHED;
    odd |= tinted ? (kiln_two_words(tint) ^ ones) | (kiln_two_words(tint + 2) ^ ones) : 0;
    return !odd;
}

_Static_assert(offsetof(kiln_instance, scale) == offsetof(kiln_instance, origin) + 12 &&
                   offsetof(kiln_instance, depth_scale) == offsetof(kiln_instance, alpha) + 4,
               "is_bare reads these in pairs");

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
    const char *from = (const char *)draw->instances + first * size;
    for (uint32_t i = first; i < end; i++, from += size, to += texels.count) {
        const kiln_instance *instance = (const void *)from;
        if (!texels.pose && !is_bare(instance, tinted)) {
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

kiln_quad_form kiln_pack_quads(const kiln_draw *draw, kiln_derivation derivation,
                               const kiln_reading *readings, void *packed, bool *exact) {
    *exact = true;
    size_t stride =
        kiln_texels_of(derivation, kiln_is_tinted(draw->pipeline)).count * sizeof(texel);
    for (uint32_t done = 0, count = 0; done < draw->instance_count; done += count) {
        count = draw->instance_count - done < AT_ONCE ? draw->instance_count - done : AT_ONCE;
        void *to = (char *)packed + done * stride;
        kiln_quad_form form = pack(draw, derivation, readings, done, done + count, to);
        if (form != derivation.form) {
            return form;
        }
        const kiln_snapped quads = {
            kiln_draw_instance(draw, done), draw->instance_size, to, stride, count,
            form == KILN_FORM_BARE};
        *exact &= kiln_snap(&draw->grid, &quads);
    }
    return derivation.form;
}
