#include "compiler/support/memory.h"

#include <stdlib.h>
#include <string.h>

void end_for_lack_of_memory(void) {
    fputs("error: out of memory\n", stderr);
    _Exit(1);
}

void *must(void *block) {
    if (!block) {
        end_for_lack_of_memory();
    }
    return block;
}

void *arena_allocate(kiln_arena *arena, size_t count, size_t size) {
    return must(kiln_arena_allocate(arena, count, size, NULL));
}

char *arena_text(kiln_arena *arena, const char *text) {
    return arena_slice(arena, text, strlen(text));
}

char *arena_slice(kiln_arena *arena, const char *text, size_t length) {
    return memcpy(arena_new(arena, char, length + 1), text, length);
}

char *arena_format_list(kiln_arena *arena, const char *format, va_list arguments) {
    char line[256];
    va_list copy;
    va_copy(copy, arguments);
    size_t length = (size_t)vsnprintf(line, sizeof line, format, copy);
    va_end(copy);
    if (length < sizeof line) {
        return arena_slice(arena, line, length);
    }
    char *text = arena_new(arena, char, length + 1);
    vsnprintf(text, length + 1, format, arguments);
    return text;
}

char *arena_format(kiln_arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_format_list(arena, format, arguments);
    va_end(arguments);
    return text;
}

void *list_grow(kiln_arena *arena, void *items, uint32_t count, uint32_t *capacity, size_t size) {
    if (count < *capacity) {
        memset((char *)items + count * size, 0, size);
        return items;
    }
    *capacity = count ? count * 2 : 4;
    void *grown = arena_allocate(arena, *capacity, size);
    return count ? memcpy(grown, items, count * size) : grown;
}

typedef struct sorting {
    size_t size;
    int (*compare)(const void *, const void *);
    char *spare; /* for half of the items */
} sorting;

static void merge_sort(const sorting *how, char *items, size_t count) {
    if (count < 2) {
        return;
    }
    size_t size = how->size;
    char *right = items + count / 2 * size;
    const char *right_end = items + count * size;
    merge_sort(how, items, count / 2);
    merge_sort(how, right, count - count / 2);
    if (how->compare(right - size, right) <= 0) {
        return;
    }
    char *left = how->spare;
    const char *left_end = mempcpy(left, items, (size_t)(right - items));
    for (; left < left_end; items += size) {
        char **next = right == right_end || how->compare(left, right) <= 0 ? &left : &right;
        memcpy(items, *next, size);
        *next += size;
    }
}

void sort_items(void *items, size_t count, size_t size,
                int (*compare)(const void *, const void *)) {
    if (count > 1) {
        sorting how = {size, compare, must(malloc(count / 2 * size))};
        merge_sort(&how, items, count);
        free(how.spare);
    }
}

static void *allocate_in_arena(void *arena, size_t size) {
    return arena_allocate(arena, size, 1);
}

static void leave_in_arena(void *arena, void *block) {
    (void)arena;
    (void)block;
}

kiln_allocator arena_allocator(kiln_arena *arena) {
    return (kiln_allocator){allocate_in_arena, leave_in_arena, arena};
}

void map_put(kiln_arena *arena, kiln_table *map, uint64_t key, const void *value) {
    kiln_allocator allocator = arena_allocator(arena);
    kiln_table_put(map, &allocator, key, value, NULL);
}
