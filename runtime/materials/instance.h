/* What differs between the draws of a run. */
#ifndef KILN_MATERIALS_INSTANCE_H
#define KILN_MATERIALS_INSTANCE_H

#include "runtime/materials/cells.h"
#include "runtime/materials/pipeline.h"

#include <string.h>

/* After it come a tint, if the pipeline asks for one; a kiln_move, if the cell has moved; and in a
 * run of full matrices the whole model matrix, which stands in for the parts of it here. */
typedef struct kiln_instance {
    float linear[4]; /* the model's top left two by two, by columns */
    float origin[3];
    float scale;
    kiln_cutout cutout; /* of a quad */
    float alpha;
    float depth_scale; /* the model's along Z */
    float right;       /* of a stretched quad */
} kiln_instance;

/* All that differs between bare instances whose cutouts are alike, and whose cells have not moved.
 * A swarm is recorded and uploaded so, since its time goes to memory. */
typedef struct kiln_spot {
    float origin[2];
    uint32_t texels[2];
} kiln_spot;

/* A quad is as large as its texels, unless this is set in its cutout's last_level. Then the bits
 * above are those of a float, its top edge. The pieces of a panel give their edges so, under one
 * model, and therefore meet exactly. */
#define KILN_STRETCHED 16u
#define KILN_EDGE_BITS (~31u)

static inline float kiln_edge_of(uint32_t bits) {
    float edge;
    bits &= KILN_EDGE_BITS;
    memcpy(&edge, &bits, sizeof edge);
    return edge;
}

enum {
    KILN_TINT_SIZE = 4 * sizeof(float),
    KILN_MATRIX_SIZE = 16 * sizeof(float),
};

/* Room for any instance. */
typedef struct kiln_whole_instance {
    kiln_instance instance;
    char rest[KILN_TINT_SIZE + sizeof(kiln_move) + KILN_MATRIX_SIZE];
} kiln_whole_instance;

static inline size_t kiln_instance_size(bool tinted, kiln_cell_kind cells, bool full_matrix) {
    return sizeof(kiln_instance) + (tinted ? KILN_TINT_SIZE : 0u) +
           (cells == KILN_CELL_MOVED ? sizeof(kiln_move) : 0u) +
           (full_matrix ? KILN_MATRIX_SIZE : 0u);
}

static inline bool kiln_is_tinted(const kiln_pipeline *pipeline) {
    return pipeline->tinted;
}

/* For comparing floats by their bits, two at a time. */
static inline uint64_t kiln_two_words(const void *from) {
    uint64_t words;
    memcpy(&words, from, sizeof words);
    return words;
}

/* Whether it is only moved along X and Y. By its bits, which is much quicker than comparing a dozen
 * floats. A zero may have either sign. */
static inline bool kiln_instance_is_bare(const kiln_instance *instance, bool tinted) {
    static const float one_zero[] = {1, 0, 1, 1};
    static const uint32_t masks[] = {UINT32_MAX, INT32_MAX, UINT32_MAX};
    const float *tint = (const void *)(instance + 1);
    uint64_t ones = kiln_two_words(one_zero + 2);
    uint64_t odd =
        (kiln_two_words(instance->linear) ^ kiln_two_words(one_zero)) & kiln_two_words(masks);
    odd |= (kiln_two_words(instance->linear + 2) ^ kiln_two_words(one_zero + 1)) &
           kiln_two_words(masks + 1);
    odd |= (kiln_two_words(instance->origin + 2) ^ kiln_two_words(one_zero + 1)) &
           kiln_two_words(masks + 1);
    odd |= kiln_two_words(&instance->alpha) ^ ones;
    odd |= instance->cutout.last_level & KILN_STRETCHED;
    odd |= tinted ? (kiln_two_words(tint) ^ ones) | (kiln_two_words(tint + 2) ^ ones) : 0;
    return !odd;
}

_Static_assert(offsetof(kiln_instance, scale) == offsetof(kiln_instance, origin) + 12 &&
                   offsetof(kiln_instance, depth_scale) == offsetof(kiln_instance, alpha) + 4,
               "kiln_instance_is_bare reads these in pairs");

/* Whether a spot can stand for a bare instance with the one cutout, in a run that has the other. */
static inline bool kiln_cutouts_are_alike(const kiln_cutout *a, const kiln_cutout *b) {
    return kiln_two_words(a->corner) == kiln_two_words(b->corner) && a->last_level == b->last_level;
}

/* For matrices that need not be aligned. */
void kiln_matrix_product(const void *left, const void *right, void *product);

/* Writes the 16 floats that the instance's own parts of a model stand for. */
void kiln_instance_model(const kiln_instance *instance, void *model);

/* Writes the instance's model, alpha, scale and tint into `values`, a copy of its draw's `shared`
 * ones. `model` is its whole matrix, or NULL. */
void kiln_instance_apply(const kiln_instance *instance, const void *model,
                         const kiln_pipeline *pipeline, const void *shared, void *values);

/* Its quad as a strip of four vertices, with a vec4 for each of the pipeline's inputs. */
void kiln_instance_vertices(const kiln_instance *instance, const kiln_quad_image *image,
                            const kiln_pipeline *pipeline, float *vertices);

#endif
