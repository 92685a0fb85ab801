#include "runtime/base/memory.h"

#include "runtime/base/checked.h"
#include "runtime/base/error.h"
#include "runtime/base/os.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

/* No request comes near this, so rounding one up cannot overflow. */
#define LARGEST_BLOCK (SIZE_MAX / 4)

/* Under AddressSanitizer each block of an arena is an allocation of its own, so that an overrun is
 * seen, and so that a test which fails each allocation in turn reaches every caller. */
#if defined(__SANITIZE_ADDRESS__)
#define SEPARATE_BLOCKS true
#elif defined(__has_feature)
#define SEPARATE_BLOCKS __has_feature(address_sanitizer)
#else
#define SEPARATE_BLOCKS false
#endif

enum {
    FIRST_CHUNK = 1024,
    LARGEST_CHUNK = 1 << 20,
    FIRST_CAPACITY = 256
};

struct kiln_chunk {
    struct kiln_chunk *older;
    size_t capacity;
    kiln_aligned data[];
};

static size_t total_size(size_t count, size_t size) {
    size_t total = 0;
    return kiln_multiply(count, size, &total) && total < LARGEST_BLOCK ? total : LARGEST_BLOCK;
}

void *kiln_allocate_raw(const kiln_allocator *allocator, size_t size, kiln_error *error) {
    void *block = NULL;
    if (size < LARGEST_BLOCK) {
        size = size ? size : 1;
        block = allocator->allocate ? allocator->allocate(allocator->user, size)
                                    : kiln_heap_allocate(size);
    }
    if (!block) {
        kiln_fail(error, KILN_ERROR_MEMORY, "out of memory, asking for %zu bytes", size);
    }
    return block;
}

void *kiln_allocate(const kiln_allocator *allocator, size_t count, size_t size, kiln_error *error) {
    size_t total = total_size(count, size);
    void *block = kiln_allocate_raw(allocator, total, error);
    return block ? memset(block, 0, total) : NULL;
}

void kiln_free(const kiln_allocator *allocator, void *block) {
    if (!allocator->allocate) {
        free(block);
    } else if (block) {
        allocator->free(allocator->user, block);
    }
}

static bool add_chunk(kiln_arena *arena, size_t needed, kiln_error *error) {
    size_t capacity = arena->chunk ? arena->chunk->capacity * 2 : FIRST_CHUNK;
    capacity = capacity < LARGEST_CHUNK ? capacity : LARGEST_CHUNK;
    capacity = capacity > needed && !SEPARATE_BLOCKS ? capacity : needed;
    struct kiln_chunk *chunk =
        kiln_allocate_raw(&arena->allocator, sizeof *chunk + capacity, error);
    if (!chunk) {
        return false;
    }
    chunk->older = arena->chunk;
    chunk->capacity = capacity;
    arena->chunk = chunk;
    arena->used = 0;
    return true;
}

void *kiln_arena_allocate(kiln_arena *arena, size_t count, size_t size, kiln_error *error) {
    size_t total = kiln_align(total_size(count, size), SEPARATE_BLOCKS ? 1 : alignof(kiln_aligned));
    bool fits = !SEPARATE_BLOCKS && arena->chunk && total <= arena->chunk->capacity - arena->used;
    if (!fits && !add_chunk(arena, total, error)) {
        return NULL;
    }
    void *block = (char *)arena->chunk->data + arena->used;
    arena->used += total;
    return memset(block, 0, total);
}

void *kiln_arena_allocate_raw(kiln_arena *arena, size_t size, size_t spare, kiln_error *error) {
    size_t total = kiln_align(total_size(size, 1), alignof(kiln_aligned));
    if (!add_chunk(arena, total + (SEPARATE_BLOCKS ? 0 : total_size(spare, 1)), error)) {
        return NULL;
    }
    arena->used = total;
    return arena->chunk->data;
}

void *kiln_arena_copy(kiln_arena *arena, const void *items, size_t count, size_t size,
                      kiln_error *error) {
    void *copy = kiln_arena_allocate(arena, count, size, error);
    return copy && count > 0 ? memcpy(copy, items, count * size) : copy;
}

char *kiln_arena_copy_text(kiln_arena *arena, const char *text, kiln_error *error) {
    return kiln_arena_copy(arena, text, strlen(text) + 1, 1, error);
}

void kiln_arena_free(kiln_arena *arena) {
    kiln_arena old = *arena;
    *arena = (kiln_arena){.allocator = old.allocator};
    while (old.chunk) {
        struct kiln_chunk *older = old.chunk->older;
        kiln_free(&old.allocator, old.chunk);
        old.chunk = older;
    }
}

bool kiln_buffer_reserve(kiln_buffer *buffer, const kiln_allocator *allocator, size_t extra,
                         kiln_error *error) {
    if (buffer->data && extra <= buffer->capacity - buffer->size) {
        return true;
    }
    size_t needed = buffer->size + total_size(extra, 1);
    size_t capacity = buffer->capacity ? buffer->capacity * 2 : FIRST_CAPACITY;
    capacity = capacity > needed ? capacity : needed;
    void *data = kiln_allocate_raw(allocator, capacity, error);
    if (!data) {
        return false;
    }
    if (buffer->data) {
        memcpy(data, buffer->data, buffer->size);
    }
    kiln_free(allocator, buffer->data);
    buffer->data = data;
    buffer->capacity = capacity;
    return true;
}

bool kiln_buffer_append(kiln_buffer *buffer, const kiln_allocator *allocator, const void *bytes,
                        size_t size, kiln_error *error) {
    void *end = kiln_buffer_extend(buffer, allocator, size, error);
    if (end && size > 0) {
        memcpy(end, bytes, size);
    }
    return end != NULL;
}

void kiln_buffer_free(kiln_buffer *buffer, const kiln_allocator *allocator) {
    kiln_free(allocator, buffer->data);
    *buffer = (kiln_buffer){0};
}
