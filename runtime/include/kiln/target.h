/* Offscreen targets, which are shared objects. Wherever one is asked for, NULL is the screen. */
#ifndef KILN_TARGET_H
#define KILN_TARGET_H

#include <kiln/clipping.h>
#include <kiln/texture.h>

typedef struct kiln_target kiln_target;

#define KILN_MAX_COLORS 8

/* One of a target's colours, or its depth if it has such a format. */
typedef struct kiln_attachment {
    kiln_pixel_format format;    /* for a new texture; */
    const kiln_texture *texture; /* or a blank one or another target's, of the same size */
    uint32_t layer;              /* or face, of that texture */
} kiln_attachment;

typedef struct kiln_target_options {
    const char *name; /* for errors */
    uint32_t width;
    uint32_t height;
    kiln_pixel_format format;
    bool depth;                    /* has 24 bits of depth and 8 of stencil */
    const kiln_target *depth_from; /* or shares those of this target, which has the same size */
    /* In place of `format`. Colour n takes the fragment output at location n, and outputs that
     * state none take the free ones in the order declared. Channels that no output has stay as they
     * are, and an output with no colour is dropped. Dropping every one, or mixing floats, integers
     * and unsigned integers, is KILN_ERROR_INTERFACE. With depth alone it is a shadow map. */
    const kiln_attachment *attachments;
    uint32_t attachment_count;
    uint32_t samples; /* above 1, its new textures are multisample */
} kiln_target_options;

/* GL thread. Its new textures start transparent black, at the far plane, with a stencil of 0. */
KILN_API kiln_target *kiln_target_create(kiln_device *device, const kiln_target_options *options,
                                         kiln_error *error);

/* GL thread. Unless `*target` has that size, releases it and puts a new, blank one like it in its
 * place, with depth of its own if it had any. Frames that hold the old one still draw to it.
 * A target that was given textures to draw to cannot be resized. */
KILN_API bool kiln_target_resize(kiln_target **target, uint32_t width, uint32_t height,
                                 kiln_error *error);

typedef struct kiln_target_info {
    uint32_t width;
    uint32_t height;
    kiln_pixel_format format;  /* of the first colour */
    const kiln_texture *color; /* that one: linear, clamped, premultiplied; or NULL */
    const kiln_texture *depth; /* nearest, with depth in red; or NULL */
    const kiln_texture *colors[KILN_MAX_COLORS];
    uint32_t color_count; /* 0 for a host's framebuffer */
} kiln_target_info;

KILN_API const kiln_target_info *kiln_target_get_info(const kiln_target *target);

/* GL thread. Copies the `width` by `height` pixels of `target` to `pixels`, which holds `size`
 * bytes: top row first, in the format of its first colour. To read any other colour or layer, make
 * a target of that. */
KILN_API bool kiln_device_read_pixels(kiln_device *device, const kiln_target *target,
                                      uint32_t width, uint32_t height, void *pixels, size_t size,
                                      kiln_error *error);

#endif
