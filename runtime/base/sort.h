/* Sorting by a key, stably and with no allocation, neither of which qsort promises. */
#ifndef KILN_BASE_SORT_H
#define KILN_BASE_SORT_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* Bits that order as the float does. */
static inline uint32_t kiln_float_key(float value) {
    uint32_t bits = 0;
    value = value == 0 ? 0 : value; /* -0 ties with 0 */
    memcpy(&bits, &value, sizeof bits);
    return bits >> 31 ? ~bits : bits | 1u << 31;
}

static inline uint64_t kiln_key_of(const void *items, size_t index, size_t size) {
    return *(const uint64_t *)(const void *)((const char *)items + index * size);
}

/* Each item starts with its uint64_t key, and `spare` has room for them all. It is a radix sort,
 * which skips the bytes that all keys share, and is inline so that `size` is a constant. */
static inline void kiln_sort(void *items, size_t count, size_t size, void *spare) {
    uint64_t differing = 0;
    bool sorted = true;
    for (size_t i = 1; i < count; i++) {
        differing |= kiln_key_of(items, i, size) ^ kiln_key_of(items, 0, size);
        sorted &= kiln_key_of(items, i - 1, size) <= kiln_key_of(items, i, size);
    }
    for (unsigned shift = 0; !sorted && shift < 64; shift += 8) {
        if (!(differing >> shift & 0xFF)) {
            continue;
        }
        size_t starts[257] = {0};
        for (size_t i = 0; i < count; i++) {
            starts[(kiln_key_of(items, i, size) >> shift & 0xFF) + 1]++;
        }
        for (int digit = 0; digit < 256; digit++) {
            starts[digit + 1] += starts[digit];
        }
        for (size_t i = 0; i < count; i++) {
            size_t place = starts[kiln_key_of(items, i, size) >> shift & 0xFF]++;
            memcpy((char *)spare + place * size, (const char *)items + i * size, size);
        }
        memcpy(items, spare, count * size);
    }
}

#endif
