/* Textures, samplers and targets from the inside. */
#ifndef KILN_GPU_TEXTURE_H
#define KILN_GPU_TEXTURE_H

#include "runtime/gpu/device.h"

#include <kiln/target.h>

struct kiln_texture {
    kiln_resource resource;
    kiln_texture_info info;
    kiln_pixel_format format;
    uint64_t bytes; /* counted in the device's statistics */
};

struct kiln_sampler {
    kiln_resource resource;
    kiln_sampling sampling;
    float anisotropy;
};

struct kiln_target {
    kiln_resource resource;
    kiln_target_info info;
    uint32_t attached[2]; /* the handles of its colour and depth textures, the host's too; or 0 */
};

static inline bool kiln_target_draws_to(const kiln_target *target, const kiln_texture *texture) {
    uint32_t handle = texture->resource.handle;
    return handle == target->attached[0] || handle == target->attached[1];
}

/* Checks `info`, and gives a texture that the backend has yet to see. */
kiln_texture *kiln_texture_new(kiln_device *device, const kiln_texture_info *info,
                               kiln_error *error);

/* Has the backend make its storage; see kiln_backend.create_texture. */
bool kiln_texture_store(kiln_texture *texture, const void *pixels, uint32_t levels,
                        kiln_error *error);

/* Whether a sampler may use mips on it. One pixel is a whole chain. */
static inline bool kiln_texture_has_mips(const kiln_texture *texture) {
    return texture->info.level_count > 1 || (texture->info.width == 1 && texture->info.height == 1);
}

/* Below KILN_SAMPLING_COUNT, and its own for each sampling. */
uint32_t kiln_sampling_index(const kiln_sampling *sampling);

/* 1 with a nearest filter, which anisotropy could only blur. */
float kiln_sampling_anisotropy(const kiln_device *device, const kiln_sampling *sampling);

/* For the device, as the object's storage is deleted. */
void kiln_texture_uncount(kiln_texture *texture);
void kiln_sampler_forget(kiln_sampler *sampler);

bool kiln_size_check(const kiln_device *device, uint32_t width, uint32_t height, kiln_error *error);

#endif
