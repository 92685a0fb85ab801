#include "runtime/gpu/shapes.h"

#include "runtime/assets/contract.h"
#include "runtime/assets/pixels.h"
#include "runtime/base/names.h"
#include "runtime/gpu/device.h"

#define refuse(error, ...) kiln_fail(error, KILN_ERROR_ARGUMENT, __VA_ARGS__)
#define MIPMAPPED .filtered = true, .mipmapped = true

enum {
    USUAL_SAMPLES = 4
};

const kiln_shape_traits *kiln_shape_traits_of(kiln_texture_shape shape) {
    static const kiln_shape_traits traits[KILN_SHAPE_COUNT] = {
        [KILN_TEXTURE_2D] = {"2D", .tall = true, MIPMAPPED},
        [KILN_TEXTURE_1D] = {"1D", MIPMAPPED},
        [KILN_TEXTURE_3D] = {"3D", .tall = true, .layered = true, MIPMAPPED},
        [KILN_TEXTURE_CUBE] = {"cube", .tall = true, MIPMAPPED},
        [KILN_TEXTURE_RECTANGLE] = {"rectangle", .tall = true, .filtered = true},
        [KILN_TEXTURE_1D_ARRAY] = {"1D array", .layered = true, MIPMAPPED},
        [KILN_TEXTURE_2D_ARRAY] = {"2D array", .tall = true, .layered = true, MIPMAPPED},
        [KILN_TEXTURE_BUFFER] = {.noun = "buffer"},
        [KILN_TEXTURE_2D_MULTISAMPLE] = {"multisample", .tall = true, .multisample = true},
        [KILN_TEXTURE_2D_MULTISAMPLE_ARRAY] = {"multisample array", .tall = true, .layered = true,
                                               .multisample = true},
    };
    return &traits[shape];
}

kiln_image_info kiln_texture_as_image(const kiln_texture_info *info) {
    return (kiln_image_info){.id.text = info->name,
                             .width = info->width,
                             .height = info->height,
                             .level_count = info->level_count,
                             .cube = info->cube,
                             .format = info->format,
                             .layer_count = info->layer_count,
                             .volume = info->shape == KILN_TEXTURE_3D};
}

kiln_level kiln_texture_level(const kiln_texture_info *info, uint32_t level) {
    const kiln_pixel_traits *traits = kiln_pixel_traits_of(info->format);
    const kiln_image_info image = kiln_texture_as_image(info);
    kiln_level place = kiln_image_level(&image, level);
    place.offset = place.offset / traits->block_bytes * traits->given_bytes;
    place.size = place.size / traits->block_bytes * traits->given_bytes;
    return place;
}

kiln_sampling kiln_sampling_unfiltered(kiln_sampling sampling) {
    sampling.minification = sampling.magnification = KILN_FILTER_NEAREST;
    if (sampling.mipmaps == KILN_MIPMAPS_LINEAR) {
        sampling.mipmaps = KILN_MIPMAPS_NEAREST;
    }
    return sampling;
}

kiln_sampling kiln_sampling_fit(const kiln_texture_info *info, kiln_sampling sampling) {
    if (kiln_pixel_traits_of(info->format)->base != KILN_TYPE_FLOAT) {
        sampling = kiln_sampling_unfiltered(sampling);
    }
    if (!kiln_shape_traits_of(info->shape)->mipmapped) {
        sampling.mipmaps = KILN_MIPMAPS_NONE;
        sampling.wrap_u = sampling.wrap_v = KILN_WRAP_CLAMP_TO_EDGE;
    }
    return sampling;
}

/* ---- Checking ---- */

static bool check_sides(uint32_t width, uint32_t height, uint32_t limit, kiln_error *error) {
    if (width == 0 || height == 0) {
        return refuse(error, "%u by %u pixels is empty", width, height);
    }
    return (width <= limit && height <= limit) ||
           kiln_fail(error, KILN_ERROR_LIMIT, "%u by %u pixels is past the limit of %u a side",
                     width, height, limit);
}

bool kiln_size_check(const kiln_device *device, uint32_t width, uint32_t height,
                     kiln_error *error) {
    return check_sides(width, height, device->info.max_texture_side, error);
}

static bool within(uint32_t count, uint32_t limit, const char *what, kiln_error *error) {
    return count <= limit ||
           kiln_fail(error, KILN_ERROR_LIMIT, "%u %s are past the limit of %u", count, what, limit);
}

static bool check_available(const kiln_device_info *device, const kiln_texture_info *info,
                            kiln_error *error) {
    return device->pixel_formats >> info->format & device->texture_shapes >> info->shape & 1 ||
           kiln_fail(error, KILN_ERROR_LIMIT, "the device has no %s textures of %s",
                     kiln_shape_traits_of(info->shape)->noun,
                     kiln_name(&kiln_pixel_format_names, info->format));
}

static bool check_format(const kiln_device_info *device, const kiln_texture_info *info,
                         kiln_error *error) {
    const kiln_pixel_traits *traits = kiln_pixel_traits_of(info->format);
    const char *format = kiln_name(&kiln_pixel_format_names, info->format);
    const char *shape = kiln_shape_traits_of(info->shape)->noun;
    /* Nothing converts the bytes of a buffer. */
    bool allowed = info->shape == KILN_TEXTURE_BUFFER
                       ? !traits->depth && traits->given_bytes == traits->block_bytes
                       : !traits->depth || info->shape != KILN_TEXTURE_3D;
    if (!allowed) {
        return refuse(error, "a %s texture cannot be %s", shape, format);
    }
    bool whole = traits->base != KILN_TYPE_FLOAT;
    return within(info->samples, whole ? device->max_integer_samples : device->max_samples,
                  "samples", error);
}

static bool check_extent(const kiln_device_info *device, const kiln_texture_info *info,
                         kiln_error *error) {
    const kiln_shape_traits *shape = kiln_shape_traits_of(info->shape);
    if (!shape->tall && info->height != 1) {
        return refuse(error, "a %s texture has no height of %u", shape->noun, info->height);
    }
    if (shape->layered != (info->layer_count > 0)) {
        return refuse(error, "a %s texture %s layer_count", shape->noun,
                      shape->layered ? "needs a" : "has no");
    }
    if (!shape->multisample && info->samples > 0) {
        return refuse(error, "a %s texture has no samples", shape->noun);
    }
    if (info->cube && info->width != info->height) {
        return refuse(error, "a cube's faces are square, not %u by %u", info->width, info->height);
    }
    bool volume = info->shape == KILN_TEXTURE_3D;
    uint32_t side = info->shape == KILN_TEXTURE_BUFFER ? device->max_buffer_texels
                    : volume                           ? device->max_volume_side
                                                       : device->max_texture_side;
    return check_sides(info->width, info->height, side, error) &&
           within(info->layer_count, volume ? side : device->max_layers, "layers", error);
}

static bool check_levels(const kiln_texture_info *info, kiln_error *error) {
    const kiln_shape_traits *shape = kiln_shape_traits_of(info->shape);
    const kiln_image_info image = kiln_texture_as_image(info);
    uint32_t most = shape->mipmapped ? kiln_image_whole_chain(&image) : 1;
    if (info->level_count > most) {
        return refuse(error, "a %s texture of %u by %u pixels has %u levels, not %u", shape->noun,
                      info->width, info->height, most, info->level_count);
    }
    /* Mips at most double a layer. */
    uint64_t bytes = UINT64_C(2) * info->width * info->height *
                     kiln_image_level(&image, 0).layer_count *
                     kiln_pixel_traits_of(info->format)->given_bytes;
    return bytes <= SIZE_MAX ||
           kiln_fail(error, KILN_ERROR_LIMIT, "it is too large for this machine");
}

bool kiln_texture_info_settle(const kiln_device *device, kiln_texture_info *info,
                              kiln_error *error) {
    if (info->cube && info->shape == KILN_TEXTURE_2D) {
        info->shape = KILN_TEXTURE_CUBE;
    }
    if ((uint32_t)info->shape >= KILN_SHAPE_COUNT) {
        return refuse(error, "%u is not a valid shape", (unsigned)info->shape);
    }
    const kiln_shape_traits *shape = kiln_shape_traits_of(info->shape);
    if (info->cube && info->shape != KILN_TEXTURE_CUBE) {
        return refuse(error, "a %s texture cannot be a cube", shape->noun);
    }
    if (!kiln_name_check(&kiln_pixel_format_names, info->format, KILN_ERROR_ARGUMENT, error) ||
        !kiln_sampling_check(&info->sampling, error)) {
        return false;
    }
    info->cube = info->shape == KILN_TEXTURE_CUBE;
    info->height = info->height || shape->tall ? info->height : 1;
    info->samples = info->samples || !shape->multisample ? info->samples : USUAL_SAMPLES;
    if (info->level_count <= 1) {
        info->level_count = 1;
        info->sampling.mipmaps = KILN_MIPMAPS_NONE;
        info->sampling.anisotropy = KILN_ANISOTROPY_DISABLED;
    }
    info->sampling = kiln_sampling_fit(info, info->sampling);
    return check_available(&device->info, info, error) &&
           check_extent(&device->info, info, error) && check_format(&device->info, info, error) &&
           check_levels(info, error);
}
