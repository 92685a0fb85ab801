#include "runtime/base/map.h"

#include "runtime/base/memory.h"

/* The slot that holds `key`, or the free one where it belongs. */
static kiln_map_slot *probe(const kiln_map *map, uint64_t key) {
    size_t mask = map->capacity - 1;
    size_t index = (size_t)key & mask;
    while (map->slots[index].value && map->slots[index].key != key) {
        index = (index + 1) & mask;
    }
    return &map->slots[index];
}

static bool has_room(size_t capacity, size_t count) {
    return count <= capacity / 4 * 3;
}

bool kiln_map_reserve(kiln_map *map, const kiln_allocator *allocator, size_t count,
                      kiln_error *error) {
    if (has_room(map->capacity, count)) {
        return true;
    }
    kiln_map grown = {.capacity = 8, .count = map->count};
    while (!has_room(grown.capacity, count) && grown.capacity < SIZE_MAX / 2) {
        grown.capacity *= 2;
    }
    grown.slots = kiln_allocate(allocator, grown.capacity, sizeof *grown.slots, error);
    if (!grown.slots) {
        return false;
    }
    for (size_t i = 0; i < map->capacity; i++) {
        if (map->slots[i].value) {
            *probe(&grown, map->slots[i].key) = map->slots[i];
        }
    }
    kiln_free(allocator, map->slots);
    *map = grown;
    return true;
}

bool kiln_map_put(kiln_map *map, const kiln_allocator *allocator, uint64_t key, const void *value,
                  kiln_error *error) {
    if (!kiln_map_reserve(map, allocator, map->count + 1, error)) {
        return false;
    }
    kiln_map_slot *slot = probe(map, key);
    map->count += slot->value ? 0 : 1;
    *slot = (kiln_map_slot){key, (void *)value};
    return true;
}

void *kiln_map_get(const kiln_map *map, uint64_t key) {
    return map->capacity ? probe(map, key)->value : NULL;
}

void kiln_map_remove(kiln_map *map, uint64_t key) {
    if (!kiln_map_get(map, key)) {
        return;
    }
    kiln_map_slot *slot = probe(map, key);
    *slot = (kiln_map_slot){0};
    map->count--;
    /* The gap would hide the entries that once probed past it, so they are placed again. */
    size_t mask = map->capacity - 1;
    for (size_t i = (size_t)(slot - map->slots + 1) & mask; map->slots[i].value;
         i = (i + 1) & mask) {
        kiln_map_slot moved = map->slots[i];
        map->slots[i] = (kiln_map_slot){0};
        *probe(map, moved.key) = moved;
    }
}

void kiln_map_free(kiln_map *map, const kiln_allocator *allocator) {
    kiln_free(allocator, map->slots);
    *map = (kiln_map){0};
}
