/* A scheduler's offscreen targets, all RGBA16F. Each is made when a scene first asks for it, and
 * let go after the first scene that does not. */
#ifndef KILN_EFFECTS_TARGETS_H
#define KILN_EFFECTS_TARGETS_H

#include "runtime/base/memory.h"

#include <kiln/effect.h>

typedef struct kiln_extent {
    uint32_t width, height;
} kiln_extent;

typedef enum kiln_role {
    KILN_ROLE_TRANSIENT, /* colour alone, for one user after another within a scene */
    KILN_ROLE_DEPTH,     /* colour and depth */
    KILN_ROLE_NORMALS,   /* colour, and another target's depth */
} kiln_role;

/* What a pass drew in the scene before, and where it draws in this one. */
typedef struct kiln_history {
    uint64_t key;
    kiln_target *previous; /* may have another size, after a resize */
    kiln_target *next;
    bool claimed;
} kiln_history;

/* Set `device`, and zero the rest. */
typedef struct kiln_targets {
    kiln_device *device;
    kiln_buffer pool;
    kiln_buffer histories;
} kiln_targets;

/* Lends a target that nobody else has, until it is put back or the scene ends. It holds whatever
 * its last user left. `depth_from` may be NULL. */
const kiln_target *kiln_targets_take(kiln_targets *targets, kiln_role role, kiln_extent size,
                                     const kiln_target *depth_from, kiln_error *error);

/* Ignores NULL, and any other target that is not a transient one. */
void kiln_targets_put_back(kiln_targets *targets, const kiln_target *target);

/* Copies out the history for `key`. Several users of one key are told apart by their order. */
bool kiln_targets_claim_history(kiln_targets *targets, uint64_t key, kiln_extent size,
                                kiln_history *history, kiln_error *error);

/* Takes everything back. After a scene that was recorded whole, history moves on. */
void kiln_targets_end_scene(kiln_targets *targets, bool recorded);

void kiln_targets_forget_history(kiln_targets *targets);
kiln_scheduler_statistics kiln_targets_count(const kiln_targets *targets);
void kiln_targets_free(kiln_targets *targets);

static inline bool kiln_target_has_extent(const kiln_target *target, kiln_extent size) {
    const kiln_target_info *info = kiln_target_get_info(target);
    return info->width == size.width && info->height == size.height;
}

#endif
