/* A hash table from well-mixed 64-bit hashes to non-null pointers. Zeroed, it is empty. */
#ifndef KILN_BASE_MAP_H
#define KILN_BASE_MAP_H

#include <kiln/core.h>

typedef struct kiln_map_slot {
    uint64_t key;
    void *value; /* NULL in a free slot */
} kiln_map_slot;

typedef struct kiln_map {
    kiln_map_slot *slots;
    size_t capacity; /* a power of two, or 0 */
    size_t count;
} kiln_map;

/* Makes room for `count` entries in all, so that putting them cannot fail. */
bool kiln_map_reserve(kiln_map *map, const kiln_allocator *allocator, size_t count,
                      kiln_error *error);
/* Adds or replaces. */
bool kiln_map_put(kiln_map *map, const kiln_allocator *allocator, uint64_t key, const void *value,
                  kiln_error *error);
void *kiln_map_get(const kiln_map *map, uint64_t key);
/* The key need not be there. */
void kiln_map_remove(kiln_map *map, uint64_t key);
void kiln_map_free(kiln_map *map, const kiln_allocator *allocator);

#endif
