#include "runtime/draw/frame.h"

#include "runtime/assets/contract.h"

kiln_frame *kiln_frame_create(kiln_device *device, kiln_error *error) {
    if (!kiln_device_check(device, error)) {
        return NULL;
    }
    kiln_frame *frame = kiln_allocate(&device->allocator, 1, sizeof *frame, error);
    if (frame) {
        frame->device = kiln_object_retain(device);
    }
    return frame;
}

void kiln_frame_cut(kiln_frame *frame, uint32_t pass_count) {
    for (uint32_t i = pass_count; i < frame->pass_count; i++) {
        kiln_pass *pass = kiln_frame_passes(frame)[i];
        const kiln_argument *arguments = pass->arguments.data;
        for (uint32_t j = 0; j < pass->argument_count; j++) {
            if (kiln_is_sampler(arguments[j].value.type)) {
                kiln_release(arguments[j].value.as.binding.texture);
                kiln_release(arguments[j].value.as.binding.sampler);
            }
        }
        kiln_pass_undo(pass, (kiln_mark){0});
        kiln_release(pass->target);
        pass->open = false;
    }
    frame->pass_count = pass_count;
}

void kiln_frame_recycle(kiln_frame *frame) {
    if (frame) {
        kiln_frame_cut(frame, 0);
    }
}

void kiln_frame_destroy(kiln_frame *frame) {
    if (!frame) {
        return;
    }
    kiln_frame_recycle(frame);
    kiln_device *device = frame->device;
    const kiln_allocator *allocator = &device->allocator;
    for (size_t i = 0; i < frame->pool.size / sizeof(kiln_pass *); i++) {
        kiln_pass *pass = kiln_frame_passes(frame)[i];
        kiln_buffer_free(&pass->arguments, allocator);
        kiln_buffer_free(&pass->setups, allocator);
        kiln_buffer_free(&pass->runs, allocator);
        kiln_buffer_free(&pass->instances, allocator);
        kiln_buffer_free(&pass->bytes, allocator);
        kiln_buffer_free(&pass->scratch, allocator);
        kiln_buffer_free(&pass->in_sight, allocator);
        kiln_free(allocator, pass);
    }
    kiln_buffer_free(&frame->pool, allocator);
    kiln_free(allocator, frame);
    kiln_object_release(device);
}

static kiln_pass *spare_pass(kiln_frame *frame, kiln_error *error) {
    const kiln_allocator *allocator = &frame->device->allocator;
    if (frame->pass_count < frame->pool.size / sizeof(kiln_pass *)) {
        return kiln_frame_passes(frame)[frame->pass_count];
    }
    kiln_pass *pass = kiln_allocate(allocator, 1, sizeof *pass, error);
    if (pass && !kiln_buffer_append(&frame->pool, allocator, &pass, sizeof(kiln_pass *), error)) {
        kiln_free(allocator, pass);
        return NULL;
    }
    return pass;
}

static bool keep_arguments(kiln_pass *pass, kiln_arguments layer, kiln_error *error) {
    pass->arguments.size = 0;
    if (!kiln_buffer_extend(&pass->arguments, &pass->device->allocator, kiln_arguments_size(layer),
                            error)) {
        return false;
    }
    kiln_arguments_copy(layer, pass->arguments.data);
    pass->argument_count = layer.count;
    for (uint32_t i = 0; i < layer.count; i++) {
        if (kiln_is_sampler(layer.items[i].value.type)) {
            kiln_retain(layer.items[i].value.as.binding.texture);
            kiln_retain(layer.items[i].value.as.binding.sampler);
        }
    }
    return true;
}

static bool check_options(const kiln_device *device, const kiln_pass_options *options,
                          kiln_error *error) {
    if (options->argument_count > 0 && !options->arguments) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT, "the pass's arguments are null");
    }
    if ((uint32_t)options->order > KILN_ORDER_BY_Y) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT, "%u is no kiln_order", options->order);
    }
    return kiln_resource_check(options->target, device, error) &&
           kiln_viewport_check(device, &options->viewport, error) &&
           kiln_clear_check(&options->clear, error);
}

kiln_pass *kiln_frame_begin_pass(kiln_frame *frame, const kiln_pass_options *options,
                                 kiln_error *error) {
    static const kiln_pass_options plain = {0};
    options = options ? options : &plain;
    if (!kiln_have(frame, "the frame", error) || !kiln_device_check(frame->device, error) ||
        !check_options(frame->device, options, error)) {
        return NULL;
    }
    kiln_pass *pass = spare_pass(frame, error);
    if (!pass) {
        return NULL;
    }
    pass->device = frame->device;
    if (!keep_arguments(pass, (kiln_arguments){options->arguments, options->argument_count},
                        error)) {
        return NULL;
    }
    pass->open = true;
    pass->target = kiln_retain(options->target);
    pass->viewport = options->viewport;
    pass->clear = options->clear;
    pass->constraints = options->constraints;
    pass->order = options->order;
    pass->skip_unknown_keys = options->skip_unknown_keys;
    kiln_pass_set_camera(pass, options->camera);
    pass->number = frame->pass_count++;
    return pass;
}
