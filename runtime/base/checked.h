/* Arithmetic on sizes that come from outside. */
#ifndef KILN_BASE_CHECKED_H
#define KILN_BASE_CHECKED_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define KILN_COUNT(array) (sizeof(array) / sizeof((array)[0]))

static inline bool kiln_multiply(size_t a, size_t b, size_t *product) {
    *product = a * b;
    return b == 0 || a <= SIZE_MAX / b;
}

/* Whether `size` items from `offset` lie within `total`. Subtracts, and so cannot overflow. */
static inline bool kiln_range_fits(uint64_t offset, uint64_t size, uint64_t total) {
    return offset <= total && size <= total - offset;
}

/* `alignment` is a power of two. */
static inline size_t kiln_align(size_t size, size_t alignment) {
    return (size + alignment - 1) & ~(alignment - 1);
}

#endif
