/* A scheduler with a scene of plain boxes, and styles to put on it. Its allocations and GL objects
 * are counted, and closing it checks that none is left. Y counts from the bottom, as in shaders. */
#ifndef TESTS_RUNTIME_STYLIZE_STUDIO_H
#define TESTS_RUNTIME_STYLIZE_STUDIO_H

#include "tests/support/allocator.h"
#include "tests/support/bake.h"
#include "tests/support/gl_spy.h"
#include "tests/support/gpu.h"

#include <kiln/stylize.h>

#define STOCK_STYLES BUILD_DIR "/styles.kcat"

typedef struct box {
    float x, y, width, height; /* with no width, it ends its list */
    float color[4];
    float distance;              /* from 0 to 1 */
    const kiln_texture *texture; /* drawn at its own size, times `color`; or NULL */
} box;

enum {
    MOST_BOXES = 5,
    MOST_INSTANCES = 10
};

typedef struct studio {
    gpu *gpu;
    allocations counts;
    kiln_allocator allocator;
    int objects_before;
    kiln_scheduler *scheduler;
    kiln_scene scene; /* 2D, with an opaque part alone, until a test changes it */
    box opaque[MOST_BOXES], sky[MOST_BOXES], transparent[MOST_BOXES], normals[MOST_BOXES];
    uint32_t normal_draws;

    kiln_library *library;
    const kiln_generation *assets;
    kiln_recipe *recipe;
    kiln_style_instance *instances[MOST_INSTANCES];
    uint32_t instance_count;
    kiln_effect_chain chain;
} studio;

/* With no `catalogue`, there is no library. */
studio *studio_open(uint32_t width, uint32_t height, const char *catalogue);
void studio_close(studio *self);

/* These draw the studio's lists of boxes; transparent ones blend. */
kiln_scene_draw studio_draw_sky, studio_draw_transparent, studio_draw_normals;

/* Adds an instance to the recipe. */
kiln_style_instance *studio_add(studio *self, const char *style);
void studio_set(studio *self, kiln_style_instance *instance, const char *key, kiln_value value);

/* Recycles the frame, compiles the recipe if it has instances, and records the scene. */
bool studio_record(studio *self, kiln_error *error);
/* The same, which must work; and then plays and reads the screen. */
void studio_show(studio *self);

/* Each channel, clamped to 1, is within 1.5 of 255 parts. */
void studio_expect(const studio *self, uint32_t x, uint32_t y, double red, double green,
                   double blue);
#define studio_expect_grey(self, x, y, level) studio_expect(self, x, y, level, level, level)

#endif
