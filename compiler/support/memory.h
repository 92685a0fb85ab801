/* The compiler's memory. It is a short-lived tool, so running out ends the process with a message
 * and status 1, and no caller checks. The previous catalogue is safe: it is only ever renamed over.
 */
#ifndef COMPILER_SUPPORT_MEMORY_H
#define COMPILER_SUPPORT_MEMORY_H

#include "runtime/base/error.h"
#include "runtime/base/memory.h"
#include "runtime/base/table.h"

#include <stdarg.h>
#include <stdio.h>

__attribute__((noreturn)) void end_for_lack_of_memory(void);
/* Returns `block`, unless it is NULL. */
__attribute__((returns_nonnull)) void *must(void *block);

/* A zeroed kiln_arena is ready for use, by one thread at a time. */
#define arena_new(arena, type, count) ((type *)arena_allocate(arena, count, sizeof(type)))
__attribute__((returns_nonnull)) void *arena_allocate(kiln_arena *arena, size_t count, size_t size);
char *arena_text(kiln_arena *arena, const char *text);
/* Copies `length` bytes and ends them with a NUL. */
char *arena_slice(kiln_arena *arena, const char *text, size_t length);
KILN_PRINTF(2) char *arena_format(kiln_arena *arena, const char *format, ...);
char *arena_format_list(kiln_arena *arena, const char *format, va_list arguments);

/* Text that is printed piece by piece, and then moved to an arena. compiler/os defines its
 * functions, for each system. */
typedef struct text_stream {
    FILE *file;
    char *bytes;
    size_t size;
} text_stream;

FILE *text_stream_open(text_stream *stream);
const char *text_stream_close(kiln_arena *arena, text_stream *stream);

/* A list that grows in an arena. Zeroed, it is empty. Adding may move the items. */
#define LIST(type)                                                                                 \
    struct {                                                                                       \
        type *items;                                                                               \
        uint32_t count;                                                                            \
        uint32_t capacity;                                                                         \
    }

/* Appends a zeroed item, and gives its address. */
#define list_add(arena, list)                                                                      \
    ((list)->items =                                                                               \
         list_grow(arena, (list)->items, (list)->count, &(list)->capacity, sizeof *(list)->items), \
     &(list)->items[(list)->count++])

__attribute__((returns_nonnull)) void *list_grow(kiln_arena *arena, void *items, uint32_t count,
                                                 uint32_t *capacity, size_t size);

/* Unlike qsort it keeps equal items in order, so that every system bakes the same bytes. `items`
 * may be NULL when there are none. */
void sort_items(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));
#define list_sort(list, compare)                                                                   \
    sort_items((list)->items, (list)->count, sizeof *(list)->items, compare)

static inline int compare_numbers(uint64_t a, uint64_t b) {
    return (a > b) - (a < b);
}

/* kiln_table_put, with the table in an arena. */
void map_put(kiln_arena *arena, kiln_table *map, uint64_t key, const void *value);

/* An allocator for the runtime's functions whose memory goes with the arena. */
kiln_allocator arena_allocator(kiln_arena *arena);

#endif
