#include "runtime/gpu/instance.h"

#include <math.h>
#include <string.h>

static void put(void *values, const kiln_slot *slot, const void *value) {
    if (slot) {
        memcpy((char *)values + slot->offset, value, slot->size);
    }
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
                         const kiln_pipeline *pipeline, void *values) {
    float flat[16];
    kiln_instance_model(instance, flat);
    put(values, pipeline->semantics[KILN_SEMANTIC_MODEL], model ? model : flat);
    put(values, pipeline->semantics[KILN_SEMANTIC_ALPHA], &instance->alpha);
    put(values, pipeline->semantics[KILN_SEMANTIC_SCALE], &instance->scale);
    put(values, pipeline->semantics[KILN_SEMANTIC_TINT], instance + 1);
}

void kiln_instance_vertices(const kiln_instance *instance, const kiln_quad_image *image,
                            float vertices[20]) {
    const kiln_cutout *cutout = &instance->cutout;
    const float far_edges[] = {instance->right, kiln_edge_of(cutout->last_level)};
    for (int corner = 0; corner < 4; corner++, vertices += 5) {
        for (int axis = 0; axis < 2; axis++) {
            float first = (float)(cutout->texels[axis] & 0xFFFF);
            float texel = corner >> axis & 1 ? (float)(cutout->texels[axis] >> 16) : first;
            bool stretched = cutout->last_level & KILN_STRETCHED && corner >> axis & 1;
            vertices[axis] =
                stretched ? far_edges[axis] : cutout->corner[axis] + fabsf(texel - first);
            vertices[3 + axis] = texel / (float)(axis ? image->height : image->width);
        }
        vertices[2] = 0;
    }
}
