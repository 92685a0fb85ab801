#include "runtime/forward/forward.h"

#include "runtime/base/checked.h"
#include "runtime/base/error.h"
#include "runtime/forward/plan.h"

#include <string.h>

/* One texel of ones. A buffer and a 3D texture cannot hold depth. */
static bool create_white(kiln_device *device, kiln_texture_shape shape, kiln_white_kind kind,
                         kiln_texture **white, kiln_error *error) {
    static const struct {
        kiln_pixel_format format;
        uint8_t byte;
    } kinds[] = {[KILN_WHITE_FLOAT] = {KILN_PIXELS_RGBA8, UINT8_MAX},
                 [KILN_WHITE_INT] = {KILN_PIXELS_RGBA8I, 1},
                 [KILN_WHITE_UINT] = {KILN_PIXELS_RGBA8UI, 1},
                 [KILN_WHITE_DEPTH] = {KILN_PIXELS_DEPTH_STENCIL, UINT8_MAX}};
    if (!(kiln_device_get_info(device)->texture_shapes >> shape & 1) ||
        (kind == KILN_WHITE_DEPTH && (shape == KILN_TEXTURE_3D || shape == KILN_TEXTURE_BUFFER))) {
        return true;
    }
    uint32_t pixels[6];
    memset(pixels, kinds[kind].byte, sizeof pixels);
    const kiln_texture_options options = {
        .name = "white",
        .width = 1,
        .height = 1,
        .pixels = {pixels, shape == KILN_TEXTURE_CUBE ? sizeof pixels : sizeof pixels[0]},
        .level_count = 1,
        .alpha = KILN_ALPHA_OPAQUE,
        .shape = shape,
        .format = kinds[kind].format,
        .layer_count = shape == KILN_TEXTURE_3D || shape == KILN_TEXTURE_1D_ARRAY ||
                       shape == KILN_TEXTURE_2D_ARRAY,
    };
    *white = kiln_texture_create(device, &options, error);
    return *white != NULL;
}

kiln_forward *kiln_forward_create(kiln_device *device, const kiln_forward_options *options,
                                  kiln_error *error) {
    static const kiln_forward_options plain = {0};
    options = options ? options : &plain;
    kiln_forward *forward = kiln_have(device, "the device", error)
                                ? kiln_allocate(&options->allocator, 1, sizeof *forward, error)
                                : NULL;
    if (!forward) {
        return NULL;
    }
    *forward = (kiln_forward){
        .options = *options,
        .forward_pass = kiln_id_of(KILN_FORWARD_PASS),
        .object_key = kiln_resource_key(KILN_BIND_PER_OBJECT),
        .frame_key = kiln_resource_key(KILN_BIND_PER_FRAME),
    };
    for (uint32_t i = 0; i < KILN_COUNT(forward->whites); i++) {
        if (!create_white(device, i / KILN_WHITE_KINDS, i % KILN_WHITE_KINDS, &forward->whites[i],
                          error)) {
            kiln_forward_destroy(forward);
            return NULL;
        }
    }
    return forward;
}

void kiln_forward_destroy(kiln_forward *forward) {
    if (!forward) {
        return;
    }
    kiln_allocator allocator = forward->options.allocator;
    for (size_t i = 0; i < KILN_COUNT(forward->whites); i++) {
        kiln_release(forward->whites[i]);
    }
    kiln_buffer_free(&forward->arguments, &allocator);
    kiln_free(&allocator, forward);
}

kiln_value kiln_forward_white(const kiln_forward *forward, kiln_type type) {
    const kiln_type_info sampler = kiln_type_describe(type);
    kiln_white_kind kind = sampler.shadow                   ? KILN_WHITE_DEPTH
                           : sampler.base == KILN_TYPE_INT  ? KILN_WHITE_INT
                           : sampler.base == KILN_TYPE_UINT ? KILN_WHITE_UINT
                                                            : KILN_WHITE_FLOAT;
    size_t index = (size_t)sampler.shape * KILN_WHITE_KINDS + kind;
    const kiln_texture *white = index < KILN_COUNT(forward->whites) ? forward->whites[index] : NULL;
    return white ? kiln_image(white, NULL) : (kiln_value){0};
}
