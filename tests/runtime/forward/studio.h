/* A forward pipeline under test, with the materials of fixtures/forward, on a device whose GL
 * objects and memory are counted. */
#ifndef TESTS_RUNTIME_FORWARD_STUDIO_H
#define TESTS_RUNTIME_FORWARD_STUDIO_H

#include "tests/support/allocator.h"
#include "tests/support/bake.h"
#include "tests/support/gl_spy.h"
#include "tests/support/gpu.h"

#include <kiln/forward.h>

enum {
    STUDIO_SIDE = 32,
    STUDIO_MIDDLE = STUDIO_SIDE / 2,
};

typedef struct forward_studio {
    allocations memory;
    gpu *gpu;
    gl_counts bare; /* of the device alone */
    kiln_library *library;
    kiln_forward *forward;
    kiln_geometry *quad; /* from -1 to 1 in X and Y, facing +Z, with UVs from 0 to 1 */
    kiln_camera camera;  /* at (0, 0, 2), with 90 degrees: it sees from -2 to 2 at the origin */
    kiln_forward_scene scene; /* that camera, and white ambient light */
    kiln_surface surface;     /* the screen, cleared to opaque black */
    uint32_t skipped_count, skipped[16];
    kiln_error faults[16];
} forward_studio;

extern forward_studio studio;

/* It fails if it leaves memory behind. */
#define STUDIO_TEST(name) cmocka_unit_test_setup_teardown(name, studio_set_up, studio_tear_down)
int studio_set_up(void **state);
int studio_tear_down(void **state);

/* A copy of the fixture, and an edit that replaces the first `old` in a file of its graphics/. JSON
 * is written with ' for ". */
scratch studio_copy_tree(void);
void studio_edit(scratch tree, const char *file, const char *old, const char *new);

/* The quad, with that material of the library's. */
kiln_forward_object studio_object(const char *material);

/* A matrix that lasts as long as the program. */
const float *studio_model(float x, float y, float z, float scale);

/* Draws the objects in a fresh frame, and reads the screen. */
void studio_draw(const kiln_forward_object *objects, uint32_t count);

#define assert_middle(expected) assert_pixel(studio.gpu, STUDIO_MIDDLE, STUDIO_MIDDLE, expected)

/* As 0xRRGGBBFF. */
uint32_t studio_color(double red, double green, double blue);

#endif
