/* Textures, samplers and targets from the inside. */
#ifndef KILN_GPU_TEXTURE_H
#define KILN_GPU_TEXTURE_H

#include "runtime/gpu/device.h"
#include "runtime/gpu/shapes.h"

#include <kiln/target.h>

struct kiln_texture {
    kiln_resource resource;
    kiln_texture_info info;
    uint32_t buffer; /* the backend's name for what holds a buffer texture's texels */
    bool drawable;   /* a target may change it */
    bool white;      /* its one channel is read as the alpha of white */
    uint64_t bytes;  /* counted in the device's statistics */
};

struct kiln_sampler {
    kiln_resource resource;
    kiln_sampling sampling;
    float anisotropy;
};

struct kiln_target {
    kiln_resource resource;
    kiln_target_info info;
    /* As in its options, with the textures filled in: the colours by location, then the depth. */
    kiln_attachment attachments[KILN_MAX_COLORS + 1];
    bool resizable; /* it was given no textures, but for depth_from's */

    /* What the backend finds, in a host's framebuffer too. */
    uint32_t attached[KILN_MAX_COLORS + 1]; /* the handles of those textures; or 0 */
    kiln_type bases[KILN_MAX_COLORS];       /* what each colour holds; KILN_TYPE_NONE for none */
    uint8_t channels[KILN_MAX_COLORS];      /* a bit for each that it has, from red up */
    bool unblended;                         /* the device cannot blend into one of them */
};

/* Float, int, uint, or KILN_TYPE_NONE where the target, or the screen, has no such colour. */
static inline kiln_type kiln_target_base(const kiln_target *target, uint32_t location) {
    return target ? target->bases[location] : location == 0 ? KILN_TYPE_FLOAT : KILN_TYPE_NONE;
}

static inline bool kiln_target_draws_to(const kiln_target *target, const kiln_texture *texture) {
    bool found = false;
    for (uint32_t i = 0; i <= KILN_MAX_COLORS; i++) {
        found |= target->attached[i] == texture->resource.handle;
    }
    return found;
}

/* Checks `info`, and gives a texture that the backend has yet to see. */
kiln_texture *kiln_texture_new(kiln_device *device, const kiln_texture_info *info,
                               kiln_error *error);

/* From a catalogue's image whose source is `white`, in a quarter of the memory. */
kiln_texture *kiln_texture_create_white(kiln_device *device, const kiln_image_info *image,
                                        const uint8_t *pixels, kiln_error *error);

/* Has the backend make its storage; see kiln_backend.create_texture. */
bool kiln_texture_store(kiln_texture *texture, const void *pixels, uint32_t levels,
                        kiln_error *error);

/* Whether a sampler may use mips on it. One pixel is a whole chain, and a shape that can have
 * none ignores them. */
static inline bool kiln_texture_has_mips(const kiln_texture *texture) {
    const kiln_texture_info *info = &texture->info;
    return info->level_count > 1 || (info->width == 1 && info->height == 1) ||
           !kiln_shape_traits_of(info->shape)->mipmapped;
}

/* Fails with KILN_ERROR_WRONG_TYPE unless the sampler `parameter` can read the texture. */
bool kiln_texture_fits(const kiln_texture *texture, const kiln_parameter *parameter,
                       kiln_error *error);

/* Gives each layer of a new, drawable texture what a new target has. */
bool kiln_texture_clear(const kiln_texture *texture, kiln_error *error);

/* Below KILN_SAMPLING_COUNT, and its own for each sampling. */
uint32_t kiln_sampling_index(const kiln_sampling *sampling);

/* 1 with a nearest filter, which anisotropy could only blur. */
float kiln_sampling_anisotropy(const kiln_device *device, const kiln_sampling *sampling);

/* For the device, as the object's storage is deleted. */
void kiln_texture_uncount(kiln_texture *texture);
void kiln_sampler_forget(kiln_sampler *sampler);

#endif
