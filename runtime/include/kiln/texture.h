/* Textures and samplers. Both are shared objects. */
#ifndef KILN_TEXTURE_H
#define KILN_TEXTURE_H

#include <kiln/device.h>
#include <kiln/image.h>
#include <kiln/state.h>

typedef struct kiln_texture_options {
    const char *name; /* for errors */
    uint32_t width;
    uint32_t height;
    /* RGBA8 with no padding: each level from the largest down, and in it each face. */
    kiln_bytes pixels;
    /* The levels in `pixels`. With 0 it holds one, and GL makes the rest if `sampling` uses mips.
     */
    uint32_t level_count;
    bool bottom_up; /* rows start at the bottom, as a catalogue's do; a cube ignores it */
    bool cube;      /* six square faces, ordered as kiln_image_info says */
    kiln_alpha_kind alpha;
    kiln_sampling sampling; /* the default; one level gets no mipmaps or anisotropy */
} kiln_texture_options;

/* GL thread. Shaders see v = 1 at the top row. */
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
} kiln_texture_info;

KILN_API const kiln_texture_info *kiln_texture_get_info(const kiln_texture *texture);

/* GL thread. Equal sampling gives the same sampler for as long as one is alive. `sampling`
 * may be NULL. */
KILN_API kiln_sampler *kiln_sampler_create(kiln_device *device, const kiln_sampling *sampling,
                                           kiln_error *error);

/* The anisotropy in effect: 1 where it is disabled, a filter is nearest, or the driver has none. */
KILN_API float kiln_sampler_get_anisotropy(const kiln_sampler *sampler);

#endif
