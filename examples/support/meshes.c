#include "examples/support/meshes.h"

#include <math.h>

enum {
    SEGMENTS = 64,    /* around the axis */
    CORNER_STEPS = 6, /* rings for each point of a profile */
    MOST_RINGS = PROFILE_POINTS * CORNER_STEPS,
};

typedef struct vertex {
    float position[3];
    float normal[3];
    float uv[2];
} vertex;

static kiln_geometry *create(kiln_device *device, const vertex *vertices, uint32_t vertex_count,
                             const uint32_t *indices, uint32_t index_count, kiln_error *error) {
    const kiln_mesh mesh = {.layout = kiln_layout_of(KILN_LAYOUT_POSITION3_NORMAL3_UV2),
                            .vertices = {vertices, vertex_count * sizeof *vertices},
                            .indices = indices,
                            .index_count = index_count};
    return kiln_geometry_create(device, &mesh, error);
}

/* The profile's quadratic B-spline, in the plane of X and Y, at `t` of the way round `corner`. */
static vertex follow(const profile *outline, uint32_t corner, float t) {
    const float(*points)[2] = &outline->points[corner - 1];
    float place[2];
    float tangent[2];
    for (int axis = 0; axis < 2; axis++) {
        float middle = points[1][axis];
        float from = corner == 1 ? points[0][axis] : (points[0][axis] + middle) / 2;
        float to = corner + 2 == outline->count ? points[2][axis] : (points[2][axis] + middle) / 2;
        place[axis] = (1 - t) * (1 - t) * from + 2 * t * (1 - t) * middle + t * t * to;
        tangent[axis] = (1 - t) * (middle - from) + t * (to - middle);
    }
    float length = hypotf(tangent[0], tangent[1]);
    return (vertex){.position = {place[0], place[1]},
                    .normal = {tangent[1] / length, -tangent[0] / length}};
}

static void turn_ring(vertex start, vertex ring[SEGMENTS + 1]) {
    for (int i = 0; i <= SEGMENTS; i++) {
        float u = (float)i / SEGMENTS;
        float x = cosf(2 * (float)M_PI * u);
        float z = -sinf(2 * (float)M_PI * u);
        ring[i] = (vertex){{start.position[0] * x, start.position[1], start.position[0] * z},
                           {start.normal[0] * x, start.normal[1], start.normal[0] * z},
                           {u, start.position[1]}};
    }
}

kiln_geometry *mesh_turn(kiln_device *device, const profile *outline, kiln_error *error) {
    static vertex rings[MOST_RINGS][SEGMENTS + 1];
    static uint32_t indices[MOST_RINGS * SEGMENTS * 6];
    uint32_t ring_count = 0;
    turn_ring(follow(outline, 1, 0), rings[ring_count++]);
    for (uint32_t corner = 1; corner + 1 < outline->count; corner++) {
        for (int step = 1; step <= CORNER_STEPS; step++) {
            turn_ring(follow(outline, corner, (float)step / CORNER_STEPS), rings[ring_count++]);
        }
    }
    const uint32_t quad[] = {0, 1, SEGMENTS + 2, 0, SEGMENTS + 2, SEGMENTS + 1};
    uint32_t index_count = (ring_count - 1) * SEGMENTS * 6;
    for (uint32_t i = 0; i < index_count; i++) {
        indices[i] = i / 6 / SEGMENTS * (SEGMENTS + 1) + i / 6 % SEGMENTS + quad[i % 6];
    }
    return create(device, rings[0], ring_count * (SEGMENTS + 1), indices, index_count, error);
}

kiln_geometry *mesh_floor(kiln_device *device, float reach, kiln_error *error) {
    vertex corners[4];
    for (int i = 0; i < 4; i++) {
        float x = i & 1 ? reach : -reach;
        float z = i & 2 ? reach : -reach;
        corners[i] = (vertex){{x, 0, z}, {0, 1, 0}, {x, z}};
    }
    return create(device, corners, 4, (const uint32_t[]){0, 2, 1, 1, 2, 3}, 6, error);
}
