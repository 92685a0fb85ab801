#include "runtime/gpu/texture.h"

#include "runtime/assets/contract.h"
#include "runtime/assets/pixels.h"
#include "runtime/base/names.h"
#include "runtime/gpu/backend.h"

static uint32_t whole_chain(uint32_t width, uint32_t height) {
    uint32_t levels = 1;
    for (uint32_t side = width | height; side > 1; side /= 2) {
        levels++;
    }
    return levels;
}

/* The texture's first `levels`, as a catalogue would describe them. */
static kiln_image_info as_image(const kiln_texture *texture, uint32_t levels) {
    return (kiln_image_info){.width = texture->info.width,
                             .height = texture->info.height,
                             .level_count = levels,
                             .cube = texture->info.cube,
                             .format = texture->format};
}

bool kiln_size_check(const kiln_device *device, uint32_t width, uint32_t height,
                     kiln_error *error) {
    uint32_t limit = device->info.max_texture_side;
    if (width == 0 || height == 0) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT, "%u by %u pixels is empty", width, height);
    }
    return (width <= limit && height <= limit) ||
           kiln_fail(error, KILN_ERROR_LIMIT, "%u by %u pixels is past the limit of %u a side",
                     width, height, limit);
}

static bool check_info(const kiln_device *device, const kiln_texture_info *info,
                       kiln_error *error) {
    if (!kiln_size_check(device, info->width, info->height, error)) {
        return false;
    }
    if (info->cube && info->width != info->height) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT, "a cube's faces are square, not %u by %u",
                         info->width, info->height);
    }
    uint32_t most = whole_chain(info->width, info->height);
    if (info->level_count > most) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT, "%u by %u pixels have %u levels, not %u",
                         info->width, info->height, most, info->level_count);
    }
    return kiln_sampling_check(&info->sampling, error);
}

kiln_texture *kiln_texture_new(kiln_device *device, const kiln_texture_info *info,
                               kiln_error *error) {
    kiln_texture *texture =
        kiln_resource_new(device, KILN_RESOURCE_TEXTURE, sizeof *texture, info->name, error);
    if (!texture) {
        return NULL;
    }
    texture->info = *info;
    texture->info.name = texture->resource.name;
    if (info->level_count <= 1) {
        texture->info.level_count = 1;
        texture->info.sampling.mipmaps = KILN_MIPMAPS_NONE;
        texture->info.sampling.anisotropy = KILN_ANISOTROPY_DISABLED;
    }
    return kiln_resource_finish(&texture->resource, check_info(device, info, error), error);
}

bool kiln_texture_store(kiln_texture *texture, const void *pixels, uint32_t levels,
                        kiln_error *error) {
    kiln_device *device = texture->resource.device;
    if (!(device->info.pixel_formats >> texture->format & 1)) {
        return kiln_fail(error, KILN_ERROR_LIMIT, "the device has no %s textures",
                         kiln_name(&kiln_pixel_format_names, texture->format));
    }
    if (!device->backend->create_texture(texture, pixels, levels, error)) {
        return false;
    }
    kiln_image_info whole = as_image(texture, texture->info.level_count);
    texture->bytes = kiln_image_size(&whole);
    device->statistics.textures++;
    device->statistics.texture_bytes += texture->bytes;
    return true;
}

void kiln_texture_uncount(kiln_texture *texture) {
    kiln_statistics *statistics = &texture->resource.device->statistics;
    statistics->textures -= texture->bytes > 0;
    statistics->texture_bytes -= texture->bytes;
}

static bool upload(kiln_texture *texture, const kiln_texture_options *options, kiln_error *error) {
    kiln_image_info given = as_image(texture, options->level_count ? options->level_count : 1);
    size_t size = kiln_image_size(&given);
    if (!options->pixels.data || options->pixels.size != size) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT, "it needs %zu bytes of pixels, and has %zu",
                         size, options->pixels.data ? options->pixels.size : 0);
    }
    if (options->bottom_up || options->cube) {
        return kiln_texture_store(texture, options->pixels.data, given.level_count, error);
    }
    const kiln_allocator *allocator = &texture->resource.device->allocator;
    uint8_t *flipped = kiln_allocate_raw(allocator, size, error);
    if (!flipped) {
        return false;
    }
    memcpy(flipped, options->pixels.data, size);
    for (uint32_t i = 0; i < given.level_count; i++) {
        kiln_level level = kiln_image_level(&given, i);
        kiln_flip_rows(flipped + level.offset, level.size / level.height, level.height);
    }
    bool stored = kiln_texture_store(texture, flipped, given.level_count, error);
    kiln_free(allocator, flipped);
    return stored;
}

kiln_texture *kiln_texture_create(kiln_device *device, const kiln_texture_options *options,
                                  kiln_error *error) {
    if (!kiln_given(options, "the texture's description", error) ||
        !kiln_device_enter(device, error)) {
        return NULL;
    }
    bool generate = options->level_count == 0 && options->sampling.mipmaps != KILN_MIPMAPS_NONE;
    kiln_texture_info info = {
        .name = options->name,
        .width = options->width,
        .height = options->height,
        .level_count =
            generate ? whole_chain(options->width, options->height) : options->level_count,
        .cube = options->cube,
        .alpha = options->alpha,
        .sampling = options->sampling,
    };
    kiln_texture *texture = kiln_texture_new(device, &info, error);
    return texture
               ? kiln_resource_finish(&texture->resource, upload(texture, options, error), error)
               : NULL;
}

const kiln_texture_info *kiln_texture_get_info(const kiln_texture *texture) {
    return texture ? &texture->info : NULL;
}

kiln_value kiln_image(const kiln_texture *texture, const kiln_sampler *sampler) {
    return (kiln_value){
        .type = texture && texture->info.cube ? KILN_TYPE_SAMPLER_CUBE : KILN_TYPE_SAMPLER2D,
        .as.binding = {.texture = texture, .sampler = sampler},
    };
}
