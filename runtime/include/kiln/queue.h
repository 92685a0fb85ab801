/* A render queue: draw to any target in any order, and let it arrange the passes.
 *
 * Draws form groups, which barriers divide. Within a group, targets are drawn in order of first use
 * with the screen last, and each target's draws are sorted as KILN_ORDER_SORTED says. */
#ifndef KILN_QUEUE_H
#define KILN_QUEUE_H

#include <kiln/frame.h>

typedef struct kiln_queue kiln_queue;

typedef struct kiln_queue_options {
    bool group_by_material; /* KILN_ORDER_GROUPED */
} kiln_queue_options;

/* `options` may be NULL. */
KILN_API kiln_queue *kiln_queue_create(kiln_device *device, const kiln_queue_options *options,
                                       kiln_error *error);
KILN_API void kiln_queue_destroy(kiln_queue *queue);

/* Copies the camera for the draws that follow, in later flushes too. It may be NULL. */
KILN_API void kiln_queue_set_camera(kiln_queue *queue, const kiln_camera *camera);

/* Checks and copies the packet. Nothing is drawn until the flush. */
KILN_API bool kiln_queue_draw(kiln_queue *queue, const kiln_target *target,
                              const kiln_packet *packet, kiln_error *error);

/* The pass that takes this group's draws to `target`, for sprites and text. It is the queue's, and
 * lasts until the next barrier or flush. */
KILN_API kiln_pass *kiln_queue_get_pass(kiln_queue *queue, const kiln_target *target,
                                        kiln_error *error);

/* Everything queued so far is drawn before anything queued later. */
KILN_API void kiln_queue_barrier(kiln_queue *queue);

/* GL thread. Plays on a screen of that size, and empties the queue even if that fails. */
KILN_API bool kiln_queue_flush(kiln_queue *queue, uint32_t width, uint32_t height,
                               kiln_error *error);

#endif
