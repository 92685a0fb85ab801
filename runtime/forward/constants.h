/* The per-object and per-frame constants, laid out as std140 lays out forward.glsl's blocks. */
#ifndef KILN_FORWARD_CONSTANTS_H
#define KILN_FORWARD_CONSTANTS_H

#include <kiln/forward.h>

typedef struct kiln_object_constants {
    float model_view_projection[16];
    float model[16];
    float normal_matrix[3][4];
    float tint[4];
} kiln_object_constants;

typedef struct kiln_frame_constants {
    float view[16];
    float projection[16];
    float camera_position[3];
    float time;
    float ambient[3];
    int32_t light_count;
    struct {
        kiln_light light;
        float padding;
    } lights[KILN_MAX_LIGHTS];
} kiln_frame_constants;

_Static_assert(sizeof(kiln_object_constants) == 192 && sizeof(kiln_frame_constants) == 416,
               "the constants have the sizes of the blocks in forward.glsl");

/* What is worked out once for a whole scene. */
typedef struct kiln_viewpoint {
    kiln_frame_constants constants;
    float view_projection[16];
} kiln_viewpoint;

bool kiln_viewpoint_set(kiln_viewpoint *view, const kiln_forward_scene *scene, kiln_error *error);

typedef struct kiln_placed_object {
    kiln_object_constants constants;
    float distance; /* of its origin from the camera */
    bool mirrored;  /* its model matrix reverses the winding */
} kiln_placed_object;

kiln_placed_object kiln_viewpoint_place(const kiln_viewpoint *view,
                                        const kiln_forward_object *object);

#endif
