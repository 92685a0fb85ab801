/* What differs between the draws of a run. Merged programs read these very bytes; see merge.c. */
#ifndef KILN_GPU_INSTANCE_H
#define KILN_GPU_INSTANCE_H

#include "runtime/gpu/pipeline.h"

/* After it come a tint, if the pipeline asks for one, and then in a run of full matrices the whole
 * model matrix, which stands in for the parts of it here. Most sprites need neither. */
typedef struct kiln_instance {
    float linear[4]; /* the model's top left two by two, by columns */
    float origin[3];
    float scale;
    float edges[4]; /* of a quad: left, bottom, right, top */
    /* What those edges show, across and up, in pixels from the image's bottom left. The left or
     * bottom one is the low half. GLSL reads words, so halves of their own would depend on byte
     * order. */
    uint32_t texels[2];
    float alpha;
    float depth_scale; /* the model's along Z */
} kiln_instance;

enum {
    KILN_TINT_SIZE = 4 * sizeof(float),
    KILN_MATRIX_SIZE = 16 * sizeof(float),
};

static inline size_t kiln_instance_size(const kiln_pipeline *pipeline, bool full_matrix) {
    return sizeof(kiln_instance) + (pipeline->semantics[KILN_SEMANTIC_TINT] ? KILN_TINT_SIZE : 0u) +
           (full_matrix ? KILN_MATRIX_SIZE : 0u);
}

/* Fails unless the contract takes a sprite's vertices. */
bool kiln_quads_check(const kiln_contract *contract, kiln_error *error);

/* Writes the 16 floats that the instance's own parts of a model stand for. */
void kiln_instance_model(const kiln_instance *instance, void *model);

/* Writes the instance's model, alpha, scale and tint into a draw's values. */
void kiln_instance_apply(const kiln_instance *instance, const kiln_pipeline *pipeline,
                         bool full_matrix, void *values);

/* Its quad as a strip of four position3_uv2 vertices. `texel` is the size of one pixel in UVs. */
void kiln_instance_vertices(const kiln_instance *instance, const float texel[2],
                            float vertices[20]);

#endif
