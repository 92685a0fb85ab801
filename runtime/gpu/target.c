#include "runtime/assets/pixels.h"
#include "runtime/base/names.h"
#include "runtime/gpu/backend.h"

/* The target holds it. */
static const kiln_texture *add_attachment(kiln_target *target, kiln_pixel_format format,
                                          kiln_error *error) {
    kiln_filter filter =
        format == KILN_PIXELS_DEPTH_STENCIL ? KILN_FILTER_NEAREST : KILN_FILTER_LINEAR;
    kiln_texture_info info = {
        .name = target->resource.name,
        .width = target->info.width,
        .height = target->info.height,
        /* Whatever is blended over transparent black leaves it so. */
        .alpha = KILN_ALPHA_PREMULTIPLIED,
        .sampling = {filter, filter, .anisotropy = KILN_ANISOTROPY_DISABLED},
    };
    kiln_texture *texture = kiln_texture_new(target->resource.device, &info, error);
    if (!texture) {
        return NULL;
    }
    texture->format = format;
    bool held = kiln_texture_store(texture, NULL, 1, error) &&
                kiln_resource_hold(&target->resource, texture, error);
    kiln_release(texture);
    return held ? texture : NULL;
}

static bool share_depth(kiln_target *target, const kiln_target *from, kiln_error *error) {
    if (!kiln_resource_check(from, target->resource.device, error)) {
        return false;
    }
    if (!from->info.depth || from->info.width != target->info.width ||
        from->info.height != target->info.height) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT,
                         "target \"%s\" has no depth of %u by %u pixels", from->resource.name,
                         target->info.width, target->info.height);
    }
    target->info.depth = from->info.depth;
    return kiln_resource_hold(&target->resource, from->info.depth, error);
}

/* New storage holds whatever was there before. Shared depth is left as it is. */
static bool blank(const kiln_target *target, bool own_depth, kiln_error *error) {
    kiln_device *device = target->resource.device;
    kiln_clear clear = {.buffers = own_depth ? KILN_CLEAR_ALL : KILN_CLEAR_COLOR};
    kiln_statistics statistics = device->statistics;
    device->backend->begin_frame(device);
    device->backend->begin_pass(device, target, target->info.height);
    device->backend->clear(device, &clear, NULL);
    device->statistics = statistics;
    return device->backend->end_frame(device, error);
}

static bool build(kiln_target *target, const kiln_target_options *options, kiln_error *error) {
    kiln_device *device = target->resource.device;
    if (!kiln_size_check(device, options->width, options->height, error) ||
        !kiln_name_check(&kiln_pixel_format_names, options->format, KILN_ERROR_ARGUMENT, error)) {
        return false;
    }
    if (kiln_pixel_traits_of(options->format)->depth) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT, "a target's colour cannot be %s",
                         kiln_name(&kiln_pixel_format_names, options->format));
    }
    target->info = (kiln_target_info){options->width, options->height, .format = options->format};
    bool own_depth = options->depth && !options->depth_from;
    if (options->depth_from && !share_depth(target, options->depth_from, error)) {
        return false;
    }
    if (own_depth) {
        target->info.depth = add_attachment(target, KILN_PIXELS_DEPTH_STENCIL, error);
        if (!target->info.depth) {
            return false;
        }
    }
    target->info.color = add_attachment(target, options->format, error);
    return target->info.color && device->backend->create_target(target, error) &&
           blank(target, own_depth, error);
}

kiln_target *kiln_target_create(kiln_device *device, const kiln_target_options *options,
                                kiln_error *error) {
    if (!kiln_given(options, "the target's description", error) ||
        !kiln_device_enter(device, error)) {
        return NULL;
    }
    kiln_target *target =
        kiln_resource_new(device, KILN_RESOURCE_TARGET, sizeof *target, options->name, error);
    return target ? kiln_resource_finish(&target->resource, build(target, options, error), error)
                  : NULL;
}

bool kiln_target_resize(kiln_target **target, uint32_t width, uint32_t height, kiln_error *error) {
    if (!kiln_given(target, "the target's address", error)) {
        return false;
    }
    kiln_target *old = *target;
    if (!old || old->resource.borrowed) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT,
                         "only the host can resize the screen or a framebuffer of its own");
    }
    if (old->info.width == width && old->info.height == height) {
        return kiln_device_check(old->resource.device, error);
    }
    kiln_target_options options = {old->resource.name, width, height, old->info.format,
                                   .depth = old->info.depth != NULL};
    kiln_target *resized = kiln_target_create(old->resource.device, &options, error);
    if (resized) {
        kiln_release(old);
        *target = resized;
    }
    return resized != NULL;
}

const kiln_target_info *kiln_target_get_info(const kiln_target *target) {
    return target ? &target->info : NULL;
}

bool kiln_device_read_pixels(kiln_device *device, const kiln_target *target, uint32_t width,
                             uint32_t height, void *pixels, size_t size, kiln_error *error) {
    if (!kiln_device_enter(device, error) || !kiln_resource_check(target, device, error) ||
        !kiln_size_check(device, width, height, error)) {
        return false;
    }
    if (target && (width != target->info.width || height != target->info.height)) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT, "target \"%s\" is %u by %u, not %u by %u",
                         target->resource.name, target->info.width, target->info.height, width,
                         height);
    }
    kiln_pixel_format format = target ? target->info.format : KILN_PIXELS_RGBA8;
    size_t row_size = (size_t)width * kiln_pixel_traits_of(format)->given_bytes;
    if (!pixels || size / row_size < height) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT, "%zu bytes cannot hold %u rows of %zu bytes",
                         pixels ? size : 0, height, row_size);
    }
    if (!device->backend->read_pixels(device, target, width, height, pixels, error)) {
        return false;
    }
    kiln_flip_rows(pixels, row_size, height);
    return true;
}
