#include "runtime/forward/forward.h"

#include "runtime/base/error.h"
#include "runtime/forward/plan.h"

#include <string.h>

static kiln_texture *create_white_cube(kiln_device *device, kiln_error *error) {
    uint8_t pixels[6][4];
    memset(pixels, UINT8_MAX, sizeof pixels);
    const kiln_texture_options options = {.name = "white cube",
                                          .width = 1,
                                          .height = 1,
                                          .pixels = {pixels, sizeof pixels},
                                          .level_count = 1,
                                          .cube = true,
                                          .alpha = KILN_ALPHA_OPAQUE};
    return kiln_texture_create(device, &options, error);
}

kiln_forward *kiln_forward_create(kiln_device *device, const kiln_forward_options *options,
                                  kiln_error *error) {
    static const kiln_forward_options plain = {0};
    options = options ? options : &plain;
    kiln_texture *white_cube = create_white_cube(device, error);
    kiln_forward *forward =
        white_cube ? kiln_allocate(&options->allocator, 1, sizeof *forward, error) : NULL;
    if (!forward) {
        kiln_release(white_cube);
        return NULL;
    }
    *forward = (kiln_forward){
        .options = *options,
        .forward_pass = kiln_id_of(KILN_FORWARD_PASS),
        .object_key = kiln_resource_key(KILN_BIND_PER_OBJECT),
        .frame_key = kiln_resource_key(KILN_BIND_PER_FRAME),
        .white = kiln_retain(kiln_device_get_white(device)),
        .white_cube = white_cube,
    };
    return forward;
}

void kiln_forward_destroy(kiln_forward *forward) {
    if (!forward) {
        return;
    }
    kiln_allocator allocator = forward->options.allocator;
    kiln_release(forward->white);
    kiln_release(forward->white_cube);
    kiln_buffer_free(&forward->arguments, &allocator);
    kiln_free(&allocator, forward);
}

kiln_value kiln_forward_white(const kiln_forward *forward, kiln_type type) {
    return kiln_image(type == KILN_TYPE_SAMPLER_CUBE ? forward->white_cube : forward->white, NULL);
}
