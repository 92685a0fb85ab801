#include "tests/support/allocator.h"

#include <stdlib.h>

typedef union header {
    size_t size;
    max_align_t alignment;
} header;

static void *allocate(void *user, size_t size) {
    allocations *counts = user;
    bool fails = atomic_fetch_add(&counts->made, 1) + 1 == counts->fail_at;
    header *block = fails ? NULL : malloc(sizeof *block + size);
    if (!block) {
        return NULL;
    }
    block->size = size;
    counts->live++;
    size_t bytes = atomic_fetch_add(&counts->bytes, size) + size;
    if (bytes > counts->peak) {
        counts->peak = bytes;
    }
    return block + 1;
}

static void release(void *user, void *memory) {
    allocations *counts = user;
    header *block = (header *)memory - 1;
    counts->live--;
    counts->bytes -= block->size;
    free(block);
}

kiln_allocator counting_allocator(allocations *counts) {
    return (kiln_allocator){allocate, release, counts};
}
