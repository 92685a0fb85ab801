/* Textures and samplers. Both are shared objects. */
#ifndef KILN_TEXTURE_H
#define KILN_TEXTURE_H

#include <kiln/device.h>
#include <kiln/image.h>
#include <kiln/state.h>

typedef struct kiln_texture_options {
    const char *name; /* for errors */
    uint32_t width;
    uint32_t height; /* a shape of one dimension may leave it out */
    /* With no padding: each level from the largest down, and in it each face or layer. */
    kiln_bytes pixels;
    /* The levels in `pixels`. With 0 it holds one, and GL makes the rest if `sampling` uses mips
     * and the format is neither integer nor depth. */
    uint32_t level_count;
    bool bottom_up; /* rows start at the bottom, as a catalogue's do; a cube or 3D ignores it */
    bool cube; /* the same as that `shape`: six square faces, ordered as kiln_image_info says */
    kiln_alpha_kind alpha;
    kiln_sampling sampling; /* the default; one level gets no mipmaps or anisotropy */
    kiln_texture_shape shape;
    kiln_pixel_format format;
    uint32_t layer_count; /* of an array, or the depth of a 3D texture */
    uint32_t samples;     /* of a multisample one, which is blank; 0 is 4 */
    /* For targets to draw to. It takes no pixels, has one level, and starts as a target does. */
    bool blank;
} kiln_texture_options;

/* GL thread. Shaders see v = 1 at the top row, but for a 3D texture, whose rows stay as they are.
 *
 * It fits the samplers of its shape that return what its format holds. A depth texture also fits
 * the shadow sampler, which gives 1 where the reference is at most the texel. Whatever the
 * sampling, integers are read nearest, a rectangle is clamped, and a third axis wraps as v does. */
KILN_API kiln_texture *kiln_texture_create(kiln_device *device, const kiln_texture_options *options,
                                           kiln_error *error);

typedef struct kiln_texture_info {
    const char *name;
    uint32_t width;
    uint32_t height;
    uint32_t level_count;
    bool cube;
    kiln_alpha_kind alpha;
    kiln_sampling sampling;
    kiln_texture_shape shape;
    kiln_pixel_format format;
    uint32_t layer_count; /* 0 unless it is an array or 3D */
    uint32_t samples;     /* 0 unless it is multisample */
} kiln_texture_info;

KILN_API const kiln_texture_info *kiln_texture_get_info(const kiln_texture *texture);

/* GL thread. Equal sampling gives the same sampler for as long as one is alive. `sampling`
 * may be NULL. */
KILN_API kiln_sampler *kiln_sampler_create(kiln_device *device, const kiln_sampling *sampling,
                                           kiln_error *error);

/* The anisotropy in effect: 1 where it is disabled, a filter is nearest, or the driver has none. */
KILN_API float kiln_sampler_get_anisotropy(const kiln_sampler *sampler);

#endif
