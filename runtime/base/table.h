/* A hash table from well-mixed 64-bit hashes to non-null pointers. Zeroed, it is empty. */
#ifndef KILN_BASE_TABLE_H
#define KILN_BASE_TABLE_H

#include <kiln/core.h>

typedef struct kiln_table_slot {
    uint64_t key;
    void *value; /* NULL in a free slot */
} kiln_table_slot;

typedef struct kiln_table {
    kiln_table_slot *slots;
    size_t capacity; /* a power of two, or 0 */
    size_t count;
} kiln_table;

/* Makes room for `count` entries in all, so that putting them cannot fail. */
bool kiln_table_reserve(kiln_table *table, const kiln_allocator *allocator, size_t count,
                        kiln_error *error);
/* Adds or replaces. */
bool kiln_table_put(kiln_table *table, const kiln_allocator *allocator, uint64_t key,
                    const void *value, kiln_error *error);
void *kiln_table_get(const kiln_table *table, uint64_t key);
/* The key need not be there. */
void kiln_table_remove(kiln_table *table, uint64_t key);
void kiln_table_free(kiln_table *table, const kiln_allocator *allocator);

#endif
