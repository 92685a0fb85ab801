#include <kiln/queue.h>

#include "runtime/draw/frame.h"

struct kiln_queue {
    kiln_frame *frame;
    kiln_order order;
    uint32_t group; /* the first pass after the last barrier */
    bool has_camera;
    kiln_camera camera;
};

kiln_queue *kiln_queue_create(kiln_device *device, const kiln_queue_options *options,
                              kiln_error *error) {
    kiln_frame *frame = kiln_frame_create(device, error);
    kiln_queue *queue = frame ? kiln_allocate(&device->allocator, 1, sizeof *queue, error) : NULL;
    if (!queue) {
        kiln_frame_destroy(frame);
        return NULL;
    }
    queue->frame = frame;
    queue->order = options && options->group_by_material ? KILN_ORDER_GROUPED : KILN_ORDER_SORTED;
    return queue;
}

void kiln_queue_destroy(kiln_queue *queue) {
    if (queue) {
        kiln_frame *frame = queue->frame;
        kiln_free(&frame->device->allocator, queue);
        kiln_frame_destroy(frame);
    }
}

void kiln_queue_set_camera(kiln_queue *queue, const kiln_camera *camera) {
    if (!queue) {
        return;
    }
    queue->has_camera = camera != NULL;
    if (camera) {
        queue->camera = *camera;
    }
    for (uint32_t i = queue->group; i < queue->frame->pass_count; i++) {
        kiln_pass_set_camera(kiln_frame_passes(queue->frame)[i], camera);
    }
}

static void swap(kiln_pass **a, kiln_pass **b) {
    kiln_pass *first = *a;
    *a = *b;
    *b = first;
}

static kiln_pass *find_pass(const kiln_queue *queue, const kiln_target *target) {
    for (uint32_t i = queue->group; i < queue->frame->pass_count; i++) {
        if (kiln_frame_passes(queue->frame)[i]->target == target) {
            return kiln_frame_passes(queue->frame)[i];
        }
    }
    return NULL;
}

static kiln_pass *begin_pass(kiln_queue *queue, const kiln_target *target, kiln_error *error) {
    kiln_pass_options options = {
        .target = target,
        .camera = queue->has_camera ? &queue->camera : NULL,
        .constraints.depth = KILN_ALLOW_ANY,
        .order = queue->order,
    };
    return kiln_frame_begin_pass(queue->frame, &options, error);
}

kiln_pass *kiln_queue_get_pass(kiln_queue *queue, const kiln_target *target, kiln_error *error) {
    if (!kiln_have(queue, "the queue", error)) {
        return NULL;
    }
    kiln_pass *pass = find_pass(queue, target);
    return pass ? pass : begin_pass(queue, target, error);
}

bool kiln_queue_draw(kiln_queue *queue, const kiln_target *target, const kiln_packet *packet,
                     kiln_error *error) {
    if (!kiln_have(queue, "the queue", error)) {
        return false;
    }
    uint32_t passes = queue->frame->pass_count;
    kiln_pass *pass = kiln_queue_get_pass(queue, target, error);
    if (pass && kiln_pass_add(pass, packet, 1, error)) {
        return true;
    }
    /* A refused draw is no use of its target. */
    kiln_frame_cut(queue->frame, passes);
    return false;
}

void kiln_queue_barrier(kiln_queue *queue) {
    if (!queue) {
        return;
    }
    kiln_pass **passes = kiln_frame_passes(queue->frame);
    for (uint32_t i = queue->group; i + 1 < queue->frame->pass_count; i++) {
        if (!passes[i]->target) {
            swap(&passes[i], &passes[i + 1]);
        }
    }
    queue->group = queue->frame->pass_count;
}

/* Undoes the barriers' swaps, so that a like flush finds each pass's memory where it needs it. */
static void restore_order(const kiln_frame *frame) {
    kiln_pass **passes = kiln_frame_passes(frame);
    for (uint32_t i = 0; i < frame->pass_count; i++) {
        while (passes[i]->number != i) {
            swap(&passes[i], &passes[passes[i]->number]);
        }
    }
}

bool kiln_queue_flush(kiln_queue *queue, uint32_t width, uint32_t height, kiln_error *error) {
    if (!kiln_have(queue, "the queue", error)) {
        return false;
    }
    kiln_queue_barrier(queue);
    bool played = kiln_frame_play(queue->frame, width, height, error);
    restore_order(queue->frame);
    kiln_frame_recycle(queue->frame);
    queue->group = 0;
    return played;
}
