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
