#include "runtime/gpu/texture.h"

#include "runtime/assets/pixels.h"
#include "runtime/base/names.h"
#include "runtime/base/type.h"
#include "runtime/gpu/backend.h"

#include <string.h>

kiln_texture *kiln_texture_new(kiln_device *device, const kiln_texture_info *info,
                               kiln_error *error) {
    kiln_texture *texture =
        kiln_resource_new(device, KILN_RESOURCE_TEXTURE, sizeof *texture, info->name, error);
    if (!texture) {
        return NULL;
    }
    texture->info = *info;
    texture->info.name = texture->resource.name;
    return kiln_resource_finish(&texture->resource,
                                kiln_texture_info_settle(device, &texture->info, error), error);
}

bool kiln_texture_store(kiln_texture *texture, const void *pixels, uint32_t levels,
                        kiln_error *error) {
    kiln_device *device = texture->resource.device;
    if (!device->backend->create_texture(texture, pixels, levels, error)) {
        return false;
    }
    const kiln_image_info whole = kiln_texture_as_image(&texture->info);
    texture->drawable = pixels == NULL;
    texture->bytes = kiln_image_size(&whole);
    texture->bytes *= texture->info.samples ? texture->info.samples : 1;
    device->statistics.textures++;
    device->statistics.texture_bytes += texture->bytes;
    return true;
}

void kiln_texture_uncount(kiln_texture *texture) {
    kiln_statistics *statistics = &texture->resource.device->statistics;
    statistics->textures -= texture->bytes > 0;
    statistics->texture_bytes -= texture->bytes;
}

static void flip_layers(const kiln_texture_info *info, uint8_t *pixels, uint32_t levels) {
    for (uint32_t i = 0; i < levels; i++) {
        kiln_level level = kiln_texture_level(info, i);
        size_t layer_size = level.size / level.layer_count;
        for (size_t start = 0; start < level.size; start += layer_size) {
            kiln_flip_rows(pixels + level.offset + start, layer_size / level.height, level.height);
        }
    }
}

static bool upload(kiln_texture *texture, const kiln_texture_options *options, kiln_error *error) {
    const kiln_texture_info *info = &texture->info;
    uint32_t levels = options->level_count ? options->level_count : 1;
    size_t size = kiln_texture_level(info, levels).offset;
    if (!options->pixels.data || options->pixels.size != size) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT, "it needs %zu bytes of pixels, and has %zu",
                         size, options->pixels.data ? options->pixels.size : 0);
    }
    if (options->bottom_up || info->height == 1 || info->cube || info->shape == KILN_TEXTURE_3D) {
        return kiln_texture_store(texture, options->pixels.data, levels, error);
    }
    const kiln_allocator *allocator = &texture->resource.device->allocator;
    uint8_t *flipped = kiln_allocate_raw(allocator, size, error);
    if (!flipped) {
        return false;
    }
    memcpy(flipped, options->pixels.data, size);
    flip_layers(info, flipped, levels);
    bool stored = kiln_texture_store(texture, flipped, levels, error);
    kiln_free(allocator, flipped);
    return stored;
}

static bool fill(kiln_texture *texture, const kiln_texture_options *options, kiln_error *error) {
    kiln_texture_info *info = &texture->info;
    const kiln_shape_traits *shape = kiln_shape_traits_of(info->shape);
    const kiln_pixel_traits *format = kiln_pixel_traits_of(info->format);
    if (options->blank || shape->multisample) {
        if (!shape->tall) {
            return kiln_fail(error, KILN_ERROR_ARGUMENT,
                             "no target can draw to a %s texture, so it cannot be blank",
                             shape->noun);
        }
        if (options->pixels.data || info->level_count > 1) {
            return kiln_fail(error, KILN_ERROR_ARGUMENT,
                             "a blank or multisample texture takes no pixels, and has one level");
        }
        return kiln_texture_store(texture, NULL, 1, error) && kiln_texture_clear(texture, error);
    }
    const kiln_image_info image = kiln_texture_as_image(info);
    if (options->level_count == 0 && options->sampling.mipmaps != KILN_MIPMAPS_NONE &&
        shape->mipmapped && format->base == KILN_TYPE_FLOAT && !format->depth &&
        kiln_image_whole_chain(&image) > 1) {
        info->level_count = kiln_image_whole_chain(&image);
        info->sampling = options->sampling;
    }
    return upload(texture, options, error);
}

kiln_texture *kiln_texture_create(kiln_device *device, const kiln_texture_options *options,
                                  kiln_error *error) {
    if (!kiln_given(options, "the texture's description", error) ||
        !kiln_device_enter(device, error)) {
        return NULL;
    }
    const kiln_texture_info info = {
        .name = options->name,
        .width = options->width,
        .height = options->height,
        .level_count = options->level_count,
        .cube = options->cube,
        .alpha = options->alpha,
        .sampling = options->sampling,
        .shape = options->shape,
        .format = options->format,
        .layer_count = options->layer_count,
        .samples = options->samples,
    };
    kiln_texture *texture = kiln_texture_new(device, &info, error);
    return texture ? kiln_resource_finish(&texture->resource, fill(texture, options, error), error)
                   : NULL;
}

static bool store_alpha(kiln_texture *texture, const uint8_t *pixels, kiln_error *error) {
    const kiln_allocator *allocator = &texture->resource.device->allocator;
    size_t count = (size_t)texture->info.width * texture->info.height;
    uint8_t *alpha = kiln_allocate_raw(allocator, count, error);
    for (size_t i = 0; alpha && i < count; i++) {
        alpha[i] = pixels[4 * i + 3];
    }
    texture->white = true;
    bool stored = alpha && kiln_texture_store(texture, alpha, 1, error);
    kiln_free(allocator, alpha);
    return stored;
}

kiln_texture *kiln_texture_create_white(kiln_device *device, const kiln_image_info *image,
                                        const uint8_t *pixels, kiln_error *error) {
    const kiln_texture_info info = {image->id.text, image->width, image->height,
                                    .alpha = image->alpha, .format = KILN_PIXELS_R8};
    kiln_texture *texture =
        kiln_device_enter(device, error) ? kiln_texture_new(device, &info, error) : NULL;
    return texture ? kiln_resource_finish(&texture->resource, store_alpha(texture, pixels, error),
                                          error)
                   : NULL;
}

const kiln_texture_info *kiln_texture_get_info(const kiln_texture *texture) {
    return texture ? &texture->info : NULL;
}

static kiln_type sampler_type(const kiln_texture *texture) {
    return KILN_TYPE_SAMPLER(kiln_pixel_traits_of(texture->info.format)->base, texture->info.shape);
}

kiln_value kiln_image(const kiln_texture *texture, const kiln_sampler *sampler) {
    return (kiln_value){
        .type = texture ? sampler_type(texture) : KILN_TYPE_SAMPLER2D,
        .as.binding = {.texture = texture, .sampler = sampler},
    };
}

bool kiln_texture_fits(const kiln_texture *texture, const kiln_parameter *parameter,
                       kiln_error *error) {
    const kiln_texture_info *info = &texture->info;
    bool shadow = kiln_is_shadow(parameter->type);
    return (sampler_type(texture) == kiln_without_shadow(parameter->type) &&
            (!shadow || kiln_pixel_traits_of(info->format)->depth)) ||
           kiln_fail_key(error, KILN_ERROR_WRONG_TYPE, parameter->key,
                         "it is a %s%s, and \"%s\" is a %s texture of %s",
                         kiln_type_glsl(parameter->type).text,
                         shadow ? ", which compares depth" : "", info->name,
                         kiln_shape_traits_of(info->shape)->noun,
                         kiln_name(&kiln_pixel_format_names, info->format));
}
