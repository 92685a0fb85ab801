/* Memory from an instance's allocator: single blocks, arenas and growing buffers. A failure gives
 * NULL or false, and KILN_ERROR_MEMORY. */
#ifndef KILN_BASE_MEMORY_H
#define KILN_BASE_MEMORY_H

#include <kiln/core.h>

/* Stands in for max_align_t, which MSVC's C lacks. */
typedef union kiln_aligned {
    long double real;
    uint64_t integer;
    void *pointer;
} kiln_aligned;

/* Zeroed. */
void *kiln_allocate(const kiln_allocator *allocator, size_t count, size_t size, kiln_error *error);
/* Not zeroed: for large blocks that are about to be filled. */
void *kiln_allocate_raw(const kiln_allocator *allocator, size_t size, kiln_error *error);
void kiln_free(const kiln_allocator *allocator, void *block);

/* Memory that dies together. Set `allocator`, and zero the rest. */
typedef struct kiln_arena {
    kiln_allocator allocator;
    struct kiln_chunk *chunk;
    size_t used;
} kiln_arena;

/* Zeroed, and aligned for any type. */
void *kiln_arena_allocate(kiln_arena *arena, size_t count, size_t size, kiln_error *error);
/* Not zeroed: a large block, which the next `spare` bytes of the arena then follow in memory. */
void *kiln_arena_allocate_raw(kiln_arena *arena, size_t size, size_t spare, kiln_error *error);
void *kiln_arena_copy(kiln_arena *arena, const void *items, size_t count, size_t size,
                      kiln_error *error);
char *kiln_arena_copy_text(kiln_arena *arena, const char *text, kiln_error *error);
/* Frees everything, and leaves an empty arena. The arena itself may lie in that memory. */
void kiln_arena_free(kiln_arena *arena);

/* Bytes that grow at the end, and keep their capacity when `size` is set back. */
typedef struct kiln_buffer {
    void *data;
    size_t size;
    size_t capacity;
} kiln_buffer;

/* Makes room for `extra` more bytes. Pointers into the buffer may then be stale. */
bool kiln_buffer_reserve(kiln_buffer *buffer, const kiln_allocator *allocator, size_t extra,
                         kiln_error *error);

/* Adds `size` bytes, not zeroed, and returns them. */
static inline void *kiln_buffer_extend(kiln_buffer *buffer, const kiln_allocator *allocator,
                                       size_t size, kiln_error *error) {
    bool fits = buffer->data && size <= buffer->capacity - buffer->size;
    if (!fits && !kiln_buffer_reserve(buffer, allocator, size, error)) {
        return NULL;
    }
    buffer->size += size;
    return (char *)buffer->data + (buffer->size - size);
}

bool kiln_buffer_append(kiln_buffer *buffer, const kiln_allocator *allocator, const void *bytes,
                        size_t size, kiln_error *error);
void kiln_buffer_free(kiln_buffer *buffer, const kiln_allocator *allocator);

#endif
