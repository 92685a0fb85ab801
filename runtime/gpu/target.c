#include "runtime/assets/pixels.h"
#include "runtime/base/names.h"
#include "runtime/gpu/backend.h"

#define refuse(error, ...) kiln_fail(error, KILN_ERROR_ARGUMENT, __VA_ARGS__)

enum {
    DEPTH = KILN_MAX_COLORS /* its place among the attachments */
};

static kiln_texture *create_texture(const kiln_target *target, kiln_pixel_format format,
                                    uint32_t samples, kiln_error *error) {
    kiln_filter filter =
        kiln_pixel_traits_of(format)->depth ? KILN_FILTER_NEAREST : KILN_FILTER_LINEAR;
    const kiln_texture_info info = {
        .name = target->resource.name,
        .width = target->info.width,
        .height = target->info.height,
        /* Whatever is blended over transparent black leaves it so. */
        .alpha = KILN_ALPHA_PREMULTIPLIED,
        .sampling = {filter, filter, .anisotropy = KILN_ANISOTROPY_DISABLED},
        .shape = samples > 1 ? KILN_TEXTURE_2D_MULTISAMPLE : KILN_TEXTURE_2D,
        .format = format,
        .samples = samples > 1 ? samples : 0,
    };
    kiln_texture *texture = kiln_texture_new(target->resource.device, &info, error);
    if (texture && !kiln_texture_store(texture, NULL, 1, error)) {
        kiln_release(texture);
        return NULL;
    }
    return texture;
}

static bool check_texture(const kiln_target *target, kiln_attachment given, kiln_error *error) {
    if (!kiln_resource_check(given.texture, target->resource.device, error)) {
        return false;
    }
    const kiln_texture_info *info = &given.texture->info;
    if (!given.texture->drawable) {
        return refuse(error, "texture \"%s\" was not made blank, so nothing may draw to it",
                      info->name);
    }
    if (info->width != target->info.width || info->height != target->info.height) {
        return refuse(error, "texture \"%s\" is %u by %u pixels, not %u by %u", info->name,
                      info->width, info->height, target->info.width, target->info.height);
    }
    if (given.layer >= kiln_texture_level(info, 0).layer_count) {
        return refuse(error, "texture \"%s\" has no layer %u", info->name, given.layer);
    }
    for (uint32_t i = 0; i <= DEPTH; i++) {
        const kiln_attachment *other = &target->attachments[i];
        if (other->texture == given.texture && other->layer == given.layer) {
            return refuse(error, "texture \"%s\" is attached twice", info->name);
        }
        if (other->texture && other->texture->info.samples != info->samples) {
            return refuse(error, "its attachments have %u and %u samples",
                          other->texture->info.samples, info->samples);
        }
    }
    return true;
}

/* Makes it the next colour, or the depth. */
static bool attach(kiln_target *target, kiln_attachment given, kiln_error *error) {
    if (!check_texture(target, given, error)) {
        return false;
    }
    kiln_target_info *info = &target->info;
    given.format = given.texture->info.format;
    bool depth = kiln_pixel_traits_of(given.format)->depth;
    if (depth && info->depth) {
        return refuse(error, "it is given depth twice");
    }
    if (!depth && info->color_count == KILN_MAX_COLORS) {
        return kiln_fail(error, KILN_ERROR_LIMIT, "it has more than %d colours", KILN_MAX_COLORS);
    }
    target->attachments[depth ? DEPTH : info->color_count] = given;
    *(depth ? &info->depth : &info->colors[info->color_count++]) = given.texture;
    info->color = info->colors[0];
    info->format = target->attachments[0].format;
    return kiln_resource_hold(&target->resource, given.texture, error);
}

/* New storage holds whatever was there before, so `clear` is made to cover it. */
static bool attach_new(kiln_target *target, kiln_pixel_format format, uint32_t samples,
                       kiln_clear *clear, kiln_error *error) {
    kiln_texture *texture = create_texture(target, format, samples, error);
    bool attached = texture && attach(target, (kiln_attachment){.texture = texture}, error);
    if (attached && texture == target->info.depth) {
        clear->buffers |= KILN_CLEAR_DEPTH | KILN_CLEAR_STENCIL;
    } else if (attached) {
        clear->buffers |= KILN_CLEAR_COLOR;
        clear->kept_colors &= (uint8_t) ~(1u << (target->info.color_count - 1));
    }
    kiln_release(texture);
    return attached;
}

static bool share_depth(kiln_target *target, const kiln_target *from, kiln_error *error) {
    if (!kiln_resource_check(from, target->resource.device, error)) {
        return false;
    }
    if (!from->info.depth || from->info.width != target->info.width ||
        from->info.height != target->info.height) {
        return refuse(error, "target \"%s\" has no depth of %u by %u pixels", from->resource.name,
                      target->info.width, target->info.height);
    }
    return attach(target, from->attachments[DEPTH], error);
}

static bool attach_all(kiln_target *target, const kiln_target_options *options, kiln_clear *clear,
                       kiln_error *error) {
    if (options->attachment_count == 0 && kiln_pixel_traits_of(options->format)->depth) {
        return refuse(error, "a target's colour cannot be %s",
                      kiln_name(&kiln_pixel_format_names, options->format));
    }
    bool made = options->attachment_count == 0
                    ? attach_new(target, options->format, options->samples, clear, error)
                    : kiln_given(options->attachments, "the list of attachments", error);
    target->resizable = true;
    for (uint32_t i = 0; made && i < options->attachment_count; i++) {
        kiln_attachment given = options->attachments[i];
        target->resizable &= given.texture == NULL;
        made = given.texture ? attach(target, given, error)
                             : attach_new(target, given.format, options->samples, clear, error);
    }
    if (made && options->depth_from) {
        return share_depth(target, options->depth_from, error);
    }
    return made && (!options->depth ||
                    attach_new(target, KILN_PIXELS_DEPTH_STENCIL, options->samples, clear, error));
}

static bool play_clear(const kiln_target *target, const kiln_clear *clear, kiln_error *error) {
    kiln_device *device = target->resource.device;
    kiln_statistics statistics = device->statistics;
    device->backend->begin_frame(device);
    device->backend->begin_pass(device, target, target->info.height);
    device->backend->clear(device, clear, NULL);
    device->statistics = statistics;
    return device->backend->end_frame(device, error);
}

static bool build(kiln_target *target, const kiln_target_options *options, kiln_error *error) {
    kiln_device *device = target->resource.device;
    kiln_clear clear = {.kept_colors = UINT8_MAX};
    target->info = (kiln_target_info){.width = options->width, .height = options->height};
    return kiln_size_check(device, options->width, options->height, error) &&
           attach_all(target, options, &clear, error) &&
           device->backend->create_target(target, error) &&
           (!clear.buffers || play_clear(target, &clear, error));
}

bool kiln_texture_clear(const kiln_texture *texture, kiln_error *error) {
    const kiln_texture_info *info = &texture->info;
    kiln_attachment attachment = {.texture = texture};
    const kiln_target_options options = {info->name, info->width, info->height,
                                         .attachments = &attachment, .attachment_count = 1};
    bool cleared = true;
    for (; cleared && attachment.layer < kiln_texture_level(info, 0).layer_count;
         attachment.layer++) {
        kiln_target *target = kiln_target_create(texture->resource.device, &options, error);
        cleared = target && play_clear(target, &(kiln_clear){.buffers = KILN_CLEAR_ALL}, error);
        kiln_release(target);
    }
    return cleared;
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
    if (!old->resizable) {
        return refuse(error,
                      "target \"%s\" draws to textures that it was given, which keep their size",
                      old->resource.name);
    }
    kiln_attachment attachments[DEPTH + 1];
    kiln_target_options options = {old->resource.name, width, height, .attachments = attachments};
    for (const kiln_attachment *own = old->attachments; own <= old->attachments + DEPTH; own++) {
        if (own->texture) {
            attachments[options.attachment_count++] = (kiln_attachment){.format = own->format};
            options.samples = own->texture->info.samples;
        }
    }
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
    const kiln_texture *color = target ? target->info.color : NULL;
    if (target && !target->resource.borrowed && (!color || color->info.samples)) {
        return refuse(error, "target \"%s\" %s, so only a shader can read it",
                      target->resource.name, color ? "is multisample" : "has no colour");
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
