#include "runtime/base/table.h"

#include "runtime/base/memory.h"

/* The slot that holds `key`, or the free one where it belongs. */
static kiln_table_slot *probe(const kiln_table *table, uint64_t key) {
    size_t mask = table->capacity - 1;
    size_t index = (size_t)key & mask;
    while (table->slots[index].value && table->slots[index].key != key) {
        index = (index + 1) & mask;
    }
    return &table->slots[index];
}

static bool has_room(size_t capacity, size_t count) {
    return count <= capacity / 4 * 3;
}

bool kiln_table_reserve(kiln_table *table, const kiln_allocator *allocator, size_t count,
                        kiln_error *error) {
    if (has_room(table->capacity, count)) {
        return true;
    }
    kiln_table grown = {.capacity = 8, .count = table->count};
    while (!has_room(grown.capacity, count) && grown.capacity < SIZE_MAX / 2) {
        grown.capacity *= 2;
    }
    grown.slots = kiln_allocate(allocator, grown.capacity, sizeof *grown.slots, error);
    if (!grown.slots) {
        return false;
    }
    for (size_t i = 0; i < table->capacity; i++) {
        if (table->slots[i].value) {
            *probe(&grown, table->slots[i].key) = table->slots[i];
        }
    }
    kiln_free(allocator, table->slots);
    *table = grown;
    return true;
}

bool kiln_table_put(kiln_table *table, const kiln_allocator *allocator, uint64_t key,
                    const void *value, kiln_error *error) {
    if (!kiln_table_reserve(table, allocator, table->count + 1, error)) {
        return false;
    }
    kiln_table_slot *slot = probe(table, key);
    table->count += slot->value ? 0 : 1;
    *slot = (kiln_table_slot){key, (void *)value};
    return true;
}

void *kiln_table_get(const kiln_table *table, uint64_t key) {
    return table->capacity ? probe(table, key)->value : NULL;
}

void kiln_table_remove(kiln_table *table, uint64_t key) {
    if (!kiln_table_get(table, key)) {
        return;
    }
    kiln_table_slot *slot = probe(table, key);
    *slot = (kiln_table_slot){0};
    table->count--;
    /* The gap would hide the entries that once probed past it, so they are placed again. */
    size_t mask = table->capacity - 1;
    for (size_t i = (size_t)(slot - table->slots + 1) & mask; table->slots[i].value;
         i = (i + 1) & mask) {
        kiln_table_slot moved = table->slots[i];
        table->slots[i] = (kiln_table_slot){0};
        *probe(table, moved.key) = moved;
    }
}

void kiln_table_free(kiln_table *table, const kiln_allocator *allocator) {
    kiln_free(allocator, table->slots);
    *table = (kiln_table){0};
}
