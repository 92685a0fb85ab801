#ifndef KILN_ASSETS_SEARCH_H
#define KILN_ASSETS_SEARCH_H

#include <stddef.h>
#include <stdint.h>

/* Negative, zero or positive, as `key` belongs before, with or after `item`. */
typedef int kiln_comparison(const void *key, const void *item);

static inline int kiln_order_numbers(uint64_t a, uint64_t b) {
    return (a > b) - (a < b);
}

/* For items that start with the uint32_t that they are sorted by. */
static inline int kiln_order_by_number(const void *key, const void *item) {
    return kiln_order_numbers(*(const uint32_t *)key, *(const uint32_t *)item);
}

/* The position of the first of the sorted items that does not belong before `key`, or `count`.
 * Unlike bsearch, it finds the first of equal items, and takes NULL for an empty list. */
static inline uint32_t kiln_lower_bound(const void *key, const void *items, uint32_t count,
                                        size_t size, kiln_comparison *order) {
    uint32_t low = 0;
    while (low < count) {
        uint32_t middle = low + (count - low) / 2;
        if (order(key, (const char *)items + middle * size) > 0) {
            low = middle + 1;
        } else {
            count = middle;
        }
    }
    return low;
}

/* The first item equal to `key`, or NULL. */
static inline const void *kiln_search(const void *key, const void *items, uint32_t count,
                                      size_t size, kiln_comparison *order) {
    uint32_t position = kiln_lower_bound(key, items, count, size, order);
    const void *item = position < count ? (const char *)items + position * size : NULL;
    return item && order(key, item) == 0 ? item : NULL;
}

#endif
