#include "runtime/effects/targets.h"

#include "runtime/gpu/device.h"

typedef struct pooled {
    kiln_target *target;
    kiln_role role;
    bool lent;
    bool needed; /* by the present scene */
} pooled;

static size_t pool_count(const kiln_targets *targets) {
    return targets->pool.size / sizeof(pooled);
}

static size_t history_count(const kiln_targets *targets) {
    return targets->histories.size / sizeof(kiln_history);
}

static kiln_target_options describe(const char *name, kiln_extent size) {
    return (kiln_target_options){name, size.width, size.height, .format = KILN_PIXELS_RGBA16F};
}

/* ---- The pool ---- */

static pooled *find_free(const kiln_targets *targets, kiln_role role, kiln_extent size,
                         const kiln_target *depth_from) {
    const kiln_texture *depth = depth_from ? kiln_target_get_info(depth_from)->depth : NULL;
    pooled *pool = targets->pool.data;
    for (size_t i = 0; i < pool_count(targets); i++) {
        const kiln_target *target = pool[i].target;
        if (!pool[i].lent && pool[i].role == role && kiln_target_has_extent(target, size) &&
            (role != KILN_ROLE_NORMALS || kiln_target_get_info(target)->depth == depth)) {
            return &pool[i];
        }
    }
    return NULL;
}

const kiln_target *kiln_targets_take(kiln_targets *targets, kiln_role role, kiln_extent size,
                                     const kiln_target *depth_from, kiln_error *error) {
    static const char *const names[] = {"effect", "scene", "normals"};
    pooled *found = find_free(targets, role, size, depth_from);
    if (found) {
        found->lent = found->needed = true;
        return found->target;
    }
    kiln_target_options options = describe(names[role], size);
    options.depth = role == KILN_ROLE_DEPTH;
    options.depth_from = depth_from;
    pooled added = {kiln_target_create(targets->device, &options, error), role, true, true};
    if (added.target && !kiln_buffer_append(&targets->pool, &targets->device->allocator, &added,
                                            sizeof added, error)) {
        kiln_release(added.target);
        return NULL;
    }
    return added.target;
}

void kiln_targets_put_back(kiln_targets *targets, const kiln_target *target) {
    pooled *pool = targets->pool.data;
    for (size_t i = 0; i < pool_count(targets); i++) {
        if (pool[i].target == target && pool[i].role == KILN_ROLE_TRANSIENT) {
            pool[i].lent = false;
        }
    }
}

static void trim_pool(kiln_targets *targets) {
    pooled *pool = targets->pool.data;
    size_t kept = 0;
    for (size_t i = 0; i < pool_count(targets); i++) {
        if (pool[i].needed) {
            pool[kept++] = (pooled){.target = pool[i].target, .role = pool[i].role};
        } else {
            kiln_release(pool[i].target);
        }
    }
    targets->pool.size = kept * sizeof *pool;
}

/* ---- History ---- */

static void release_history(const kiln_history *history) {
    kiln_release(history->previous);
    kiln_release(history->next);
}

static kiln_history *add_history(kiln_targets *targets, uint64_t key, kiln_extent size,
                                 kiln_error *error) {
    const kiln_target_options options = describe("history", size);
    kiln_history added = {.key = key};
    added.previous = kiln_target_create(targets->device, &options, error);
    added.next = added.previous ? kiln_target_create(targets->device, &options, error) : NULL;
    if (!added.next || !kiln_buffer_append(&targets->histories, &targets->device->allocator, &added,
                                           sizeof added, error)) {
        release_history(&added);
        return NULL;
    }
    return (kiln_history *)targets->histories.data + history_count(targets) - 1;
}

bool kiln_targets_claim_history(kiln_targets *targets, uint64_t key, kiln_extent size,
                                kiln_history *history, kiln_error *error) {
    kiln_history *histories = targets->histories.data;
    kiln_history *found = NULL;
    for (size_t i = 0; !found && i < history_count(targets); i++) {
        found = histories[i].key == key && !histories[i].claimed ? &histories[i] : NULL;
    }
    found = found ? found : add_history(targets, key, size, error);
    if (!found || !kiln_target_resize(&found->next, size.width, size.height, error)) {
        return false;
    }
    found->claimed = true;
    *history = *found;
    return true;
}

static void advance_history(kiln_targets *targets) {
    kiln_history *histories = targets->histories.data;
    size_t kept = 0;
    for (size_t i = 0; i < history_count(targets); i++) {
        const kiln_history old = histories[i];
        if (old.claimed) {
            histories[kept++] = (kiln_history){old.key, .previous = old.next, .next = old.previous};
        } else {
            release_history(&old);
        }
    }
    targets->histories.size = kept * sizeof *histories;
}

/* Between scenes none is claimed. */
void kiln_targets_forget_history(kiln_targets *targets) {
    advance_history(targets);
}

/* ---- Both ---- */

void kiln_targets_end_scene(kiln_targets *targets, bool recorded) {
    trim_pool(targets);
    if (recorded) {
        advance_history(targets);
    }
    kiln_history *histories = targets->histories.data;
    for (size_t i = 0; i < history_count(targets); i++) {
        histories[i].claimed = false;
    }
}

kiln_scheduler_statistics kiln_targets_count(const kiln_targets *targets) {
    kiln_scheduler_statistics counts = {.history_targets = 2 * (uint32_t)history_count(targets)};
    const pooled *pool = targets->pool.data;
    for (size_t i = 0; i < pool_count(targets); i++) {
        counts.transient_targets += pool[i].role == KILN_ROLE_TRANSIENT;
        counts.depth_targets += pool[i].role == KILN_ROLE_DEPTH;
        counts.normal_targets += pool[i].role == KILN_ROLE_NORMALS;
    }
    return counts;
}

void kiln_targets_free(kiln_targets *targets) {
    kiln_targets_end_scene(targets, true);
    kiln_buffer_free(&targets->pool, &targets->device->allocator);
    kiln_buffer_free(&targets->histories, &targets->device->allocator);
}
