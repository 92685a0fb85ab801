/* What differs between two generations. */
#include "runtime/library/generation.h"

/* False if nothing changed. */
static bool classify(const kiln_asset *before, const kiln_asset *after, kiln_change_type *type) {
    if (!before || !after) {
        *type = after ? KILN_CHANGE_ADDED : KILN_CHANGE_REMOVED;
        return true;
    }
    if (before->hash != after->hash) {
        *type = KILN_CHANGE_CHANGED;
        return true;
    }
    *type = after->resident ? KILN_CHANGE_ACQUIRED : KILN_CHANGE_RELEASED;
    return before->resident != after->resident;
}

static bool list_changes(kiln_generation *generation, const kiln_generation *previous,
                         kiln_kind kind, kiln_buffer *changes, kiln_error *error) {
    kiln_pairs both = {
        .before = {previous->assets[kind], kiln_generation_count(previous, kind)},
        .after = {generation->assets[kind], kiln_generation_count(generation, kind)},
    };
    const kiln_asset *before, *after;
    while (kiln_pairs_next(&both, &before, &after)) {
        kiln_change change = {.kind = kind, .id = both.id};
        if (!classify(before, after, &change.type)) {
            continue;
        }
        if (!after) {
            /* The catalogue that holds this text is about to go. */
            change.id.text = kiln_arena_copy_text(&generation->arena, change.id.text, error);
        }
        if (!change.id.text || !kiln_buffer_append(changes, &generation->arena.allocator, &change,
                                                   sizeof change, error)) {
            return false;
        }
    }
    return true;
}

bool kiln_generation_compare(kiln_generation *generation, const kiln_generation *previous,
                             kiln_error *error) {
    kiln_buffer changes = {0};
    bool listed = true;
    for (kiln_kind kind = 0; listed && kind < KILN_KIND_COUNT; kind++) {
        listed = list_changes(generation, previous, kind, &changes, error);
    }
    if (listed && changes.size > 0) {
        generation->changes =
            kiln_arena_copy(&generation->arena, changes.data, changes.size, 1, error);
        generation->change_count = (uint32_t)(changes.size / sizeof(kiln_change));
        listed = generation->changes != NULL;
    }
    kiln_buffer_free(&changes, &generation->arena.allocator);
    return listed;
}
