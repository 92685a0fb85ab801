/* A potter's wares on a terrace at dusk: a scene for the forward pipeline, with the materials of
 * examples/forward. They write linear light, and have the passes "forward", "normals" and "shadow".
 */
#ifndef EXAMPLES_SUPPORT_POTTERY_H
#define EXAMPLES_SUPPORT_POTTERY_H

#include <kiln/forward.h>
#include <kiln/generation.h>

enum {
    POTTERY_SHAPES = 16,
    POTTERY_OBJECTS = 48,
};

typedef struct pottery {
    kiln_forward *forward; /* it prints the first object that it skips in each generation */
    kiln_forward_scene scene;
    /* The scene's. The pots and their stands come first, and the sky last. */
    kiln_forward_object objects[POTTERY_OBJECTS];
    uint32_t pot_count;

    /* What those point to. */
    kiln_geometry *shapes[POTTERY_SHAPES];
    float models[POTTERY_OBJECTS][16];
    kiln_argument colors[POTTERY_OBJECTS][2];
    kiln_light lights[KILN_MAX_LIGHTS];
    kiln_argument shadow_arguments[2];
    kiln_target *shadow_map;
    uint64_t generation, reported_generation;
} pottery;

/* It must not move afterwards. Call pottery_close even if this fails. */
bool pottery_open(pottery *self, kiln_device *device, kiln_error *error);
void pottery_close(pottery *self);

/* Fills the scene and aims `camera` for that moment, and adds the sun's shadow map to `frame`. */
bool pottery_arrange(pottery *self, const kiln_generation *assets, kiln_camera *camera,
                     float seconds, kiln_frame *frame, kiln_error *error);

#endif
