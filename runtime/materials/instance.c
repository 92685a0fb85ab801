#include "runtime/materials/instance.h"

#include <cglm/mat4.h>
#include <math.h>
#include <string.h>

static void put(void *values, const kiln_slot *slot, const void *value) {
    if (slot) {
        kiln_slot_write(slot, value, values);
    }
}

void kiln_matrix_product(const void *left, const void *right, void *product) {
    mat4 a;
    mat4 b;
    mat4 result;
    memcpy(a, left, sizeof a);
    memcpy(b, right, sizeof b);
    glm_mat4_mul(a, b, result);
    memcpy(product, result, sizeof result);
}

void kiln_instance_model(const kiln_instance *instance, void *model) {
    const float *linear = instance->linear;
    const float *origin = instance->origin;
    const float columns[4][4] = {{linear[0], linear[1], 0, 0},
                                 {linear[2], linear[3], 0, 0},
                                 {0, 0, instance->depth_scale, 0},
                                 {origin[0], origin[1], origin[2], 1}};
    memcpy(model, columns, sizeof columns);
}

void kiln_instance_apply(const kiln_instance *instance, const void *model,
                         const kiln_pipeline *pipeline, const void *shared, void *values) {
    float flat[16];
    float product[16];
    kiln_instance_model(instance, flat);
    model = model ? model : flat;
    put(values, pipeline->semantics[KILN_SEMANTIC_MODEL], model);
    for (int i = KILN_SEMANTIC_MODEL_VIEW; i <= KILN_SEMANTIC_MODEL_VIEW_PROJECTION; i++) {
        const kiln_slot *slot = pipeline->semantics[i];
        if (slot) {
            kiln_slot_read_matrix(slot, shared, product);
            kiln_matrix_product(product, model, product);
            put(values, slot, product);
        }
    }
    put(values, pipeline->semantics[KILN_SEMANTIC_ALPHA], &instance->alpha);
    put(values, pipeline->semantics[KILN_SEMANTIC_SCALE], &instance->scale);
    put(values, pipeline->semantics[KILN_SEMANTIC_TINT], instance + 1);
}

/* Gives its position, and then its texture coordinate. */
static void find_corner(const kiln_instance *instance, const kiln_quad_image *image, int corner,
                        float packed[4]) {
    const kiln_cutout *cutout = &instance->cutout;
    const float far_edges[] = {instance->right, kiln_edge_of(cutout->last_level)};
    for (int axis = 0; axis < 2; axis++) {
        float first = (float)(cutout->texels[axis] & 0xFFFF);
        float texel = corner >> axis & 1 ? (float)(cutout->texels[axis] >> 16) : first;
        bool stretched = cutout->last_level & KILN_STRETCHED && corner >> axis & 1;
        packed[axis] = stretched ? far_edges[axis] : cutout->corner[axis] + fabsf(texel - first);
        packed[2 + axis] = texel / (float)(axis ? image->height : image->width);
    }
}

void kiln_instance_vertices(const kiln_instance *instance, const kiln_quad_image *image,
                            const kiln_pipeline *pipeline, float *vertices) {
    for (int corner = 0; corner < 4; corner++) {
        float at[4];
        find_corner(instance, image, corner, at);
        float values[][4] = {
            [KILN_VERTEX_NONE] = {0, 0, 0, 1},
            [KILN_VERTEX_POSITION] = {at[0], at[1], 0, 1},
            [KILN_VERTEX_TEXCOORD] = {at[2], at[3], 0, 1},
            [KILN_VERTEX_PACKED] = {at[0], at[1], at[2], at[3]},
            [KILN_VERTEX_COLOR] = {1, 1, 1, 1},
            [KILN_VERTEX_NORMAL] = {0, 0, 1, 0},
            [KILN_VERTEX_TANGENT] = {1, 0, 0, 1},
            [KILN_VERTEX_BITANGENT] = {0, 1, 0, 1},
        };
        if (pipeline->tinted && !pipeline->semantics[KILN_SEMANTIC_TINT]) {
            memcpy(values[KILN_VERTEX_COLOR], instance + 1, KILN_TINT_SIZE);
        }
        for (uint32_t i = 0; i < pipeline->contract->layout.attribute_count; i++, vertices += 4) {
            memcpy(vertices, values[pipeline->roles.of[i]], sizeof values[0]);
        }
    }
}
