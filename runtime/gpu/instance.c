#include "runtime/gpu/instance.h"

#include "runtime/assets/contract.h"

bool kiln_quads_check(const kiln_contract *contract, kiln_error *error) {
    return (contract->topology == KILN_TOPOLOGY_TRIANGLE_STRIP &&
            kiln_layout_equal(contract->layout, kiln_layout_of(KILN_LAYOUT_POSITION3_UV2))) ||
           kiln_fail(error, KILN_ERROR_GEOMETRY,
                     "sprites need the layout position3_uv2 and the topology triangle_strip");
}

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

void kiln_instance_apply(const kiln_instance *instance, const kiln_pipeline *pipeline,
                         bool full_matrix, void *values) {
    float flat[16];
    kiln_instance_model(instance, flat);
    const void *whole = (const char *)instance + kiln_instance_size(pipeline, false);
    put(values, pipeline->semantics[KILN_SEMANTIC_MODEL], full_matrix ? whole : flat);
    put(values, pipeline->semantics[KILN_SEMANTIC_ALPHA], &instance->alpha);
    put(values, pipeline->semantics[KILN_SEMANTIC_SCALE], &instance->scale);
    put(values, pipeline->semantics[KILN_SEMANTIC_TINT], instance + 1);
}

void kiln_instance_vertices(const kiln_instance *instance, const float texel[2],
                            float vertices[20]) {
    for (int corner = 0; corner < 4; corner++, vertices += 5) {
        for (int axis = 0; axis < 2; axis++) {
            int side = corner >> axis & 1;
            vertices[axis] = instance->edges[axis + 2 * side];
            vertices[3 + axis] =
                (float)(instance->texels[axis] >> 16 * side & 0xFFFF) * texel[axis];
        }
        vertices[2] = 0;
    }
}
