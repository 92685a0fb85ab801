/* Offscreen targets, which are shared objects. Wherever one is asked for, NULL is the screen. */
#ifndef KILN_TARGET_H
#define KILN_TARGET_H

#include <kiln/clipping.h>
#include <kiln/texture.h>

typedef struct kiln_target kiln_target;

typedef struct kiln_target_options {
    const char *name; /* for errors */
    uint32_t width;
    uint32_t height;
    kiln_pixel_format format;
    bool depth;                    /* has 24 bits of depth and 8 of stencil */
    const kiln_target *depth_from; /* or shares those of this target, which has the same size */
} kiln_target_options;

/* GL thread. It starts transparent black, at the far plane, with a stencil of 0. */
KILN_API kiln_target *kiln_target_create(kiln_device *device, const kiln_target_options *options,
                                         kiln_error *error);

/* GL thread. Unless `*target` has that size, releases it and puts a new, blank one like it in its
 * place, with depth of its own if it had any. Frames that hold the old one still draw to it. */
KILN_API bool kiln_target_resize(kiln_target **target, uint32_t width, uint32_t height,
                                 kiln_error *error);

typedef struct kiln_target_info {
    uint32_t width;
    uint32_t height;
    kiln_pixel_format format;
    const kiln_texture *color; /* linear, clamped, premultiplied; NULL for a host's framebuffer */
    const kiln_texture *depth; /* nearest, with depth in red; or NULL */
} kiln_target_info;

KILN_API const kiln_target_info *kiln_target_get_info(const kiln_target *target);

/* GL thread. Copies the `width` by `height` pixels of `target` to `pixels`, which holds `size`
 * bytes: top row first, as four bytes each, or four floats from an RGBA16F target. */
KILN_API bool kiln_device_read_pixels(kiln_device *device, const kiln_target *target,
                                      uint32_t width, uint32_t height, void *pixels, size_t size,
                                      kiln_error *error);

#endif
