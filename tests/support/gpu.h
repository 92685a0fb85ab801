/* A headless GL context with a device and a frame on it, and assertions about its pixels. A test
 * fails if there is no context, and if GL reports an error through KHR_debug. Before each upload,
 * playback and read, these helpers leave GL's state as a careless host might. */
#ifndef TESTS_SUPPORT_GPU_H
#define TESTS_SUPPORT_GPU_H

#include "host/host.h"
#include "runtime/opengl/context.h"
#include "tests/support/test.h"

#include <kiln/gl.h>
#include <kiln/kiln.h>

typedef struct gpu {
    host *host;
    GladGLContext gl; /* for a test that plays the host */
    kiln_device *device;
    kiln_frame *frame;
    kiln_camera camera; /* 2D, of the screen */
    uint32_t width, height;
    uint8_t *pixels; /* as last read, top row first */
    uint32_t read_width;
    GLuint stray_buffer, stray_sampler;
    char debug_error[512]; /* the first */
} gpu;

/* `options` may be NULL, and its get_proc_address zeroed. */
gpu *gpu_open(uint32_t width, uint32_t height, const kiln_gl_options *options);
/* The test may have destroyed the device and set it to NULL. */
void gpu_close(gpu *self);

/* Recycles the frame, and begins a pass on the screen that clears all and allows any state. */
kiln_pass *gpu_begin(gpu *self, float red, float green, float blue, float alpha);

/* Plays the frame, and reads the screen. */
void gpu_play(gpu *self);

/* Reads an RGBA8 target, or with NULL the screen. */
void gpu_read(gpu *self, const kiln_target *target);

/* As 0xRRGGBBAA, with (x, y) from the top left. */
uint32_t gpu_pixel(const gpu *self, uint32_t x, uint32_t y);

/* The most that any channel of the two differs by. */
uint32_t color_distance(uint32_t a, uint32_t b);

#define assert_pixel_near(self, x, y, expected, tolerance)                                         \
    require(color_distance(gpu_pixel(self, x, y), expected) <= (tolerance),                        \
            "pixel (%u, %u) is %08X, not %08X", (unsigned)(x), (unsigned)(y),                      \
            gpu_pixel(self, x, y), (unsigned)(expected))

/* GL leaves the last bit of a blend or a filter to the driver. */
#define assert_pixel(self, x, y, expected) assert_pixel_near(self, x, y, expected, 1)

/* From 0xRRGGBBAA colours, top row first. It is sampled nearest, with no mips or anisotropy. */
kiln_texture *gpu_texture(gpu *self, uint32_t width, uint32_t height, const uint32_t *colors);

/* On ES it has its stages translated, as baking would. */
kiln_program *gpu_try_program(gpu *self, kiln_program_info source, kiln_error *error);

/* A program, a pipeline and a material with no values of its own; NULL if any is refused. */
kiln_material *gpu_try_material(gpu *self, const char *vertex, const char *fragment,
                                const kiln_contract *contract, kiln_error *error);
kiln_material *gpu_material(gpu *self, const char *vertex, const char *fragment,
                            const kiln_contract *contract);

/* Starts a test of something that ES lacks, and skips it there. */
#define needs_desktop(feature)                                                                     \
    do {                                                                                           \
        if (host_is_es()) {                                                                        \
            print_message("OpenGL ES has no " feature "\n");                                       \
            skip();                                                                                \
        }                                                                                          \
    } while (0)

/* Runs a program's tests twice: with Mesa held to GL 3.3 or ES 3.0 and no anisotropy, and as the
 * driver is. */
#define gpu_run_tests(tests) gpu_run_twice(tests, sizeof(tests) / sizeof((tests)[0]))
int gpu_run_twice(const struct CMUnitTest *tests, size_t count);

#endif
