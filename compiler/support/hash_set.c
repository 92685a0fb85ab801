#include "compiler/support/hash_set.h"

#include <stdlib.h>

static uint64_t *find_slot(const hash_set *set, uint64_t hash) {
    size_t at = (size_t)hash & (set->capacity - 1);
    while (set->slots[at] && set->slots[at] != hash) {
        at = (at + 1) & (set->capacity - 1);
    }
    return &set->slots[at];
}

static void grow(hash_set *set) {
    hash_set old = *set;
    set->capacity = old.capacity ? 2 * old.capacity : 64;
    set->slots = must(calloc(set->capacity, sizeof *set->slots));
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.slots[i]) {
            *find_slot(set, old.slots[i]) = old.slots[i];
        }
    }
    free(old.slots);
}

bool hash_set_add(hash_set *set, uint64_t hash) {
    if (set->count >= set->capacity / 8 * 7) {
        grow(set);
    }
    hash = hash ? hash : 1;
    uint64_t *slot = find_slot(set, hash);
    bool added = !*slot;
    *slot = hash;
    set->count += added;
    return added;
}

void hash_set_free(hash_set *set) {
    free(set->slots);
    *set = (hash_set){0};
}
