/* Loading early what a walk through a long list will need, where the processor cannot guess it. */
#ifndef KILN_FORMAT_PREFETCH_H
#define KILN_FORMAT_PREFETCH_H

#include "runtime/format/record.h"

#define KILN_PREFETCH_AHEAD 8u /* items */

/* Any address will do. */
static inline void kiln_prefetch(const void *address) {
#ifdef __GNUC__
    __builtin_prefetch(address);
#else
    (void)address;
#endif
}

/* Starts loading `size` bytes of the item that comes a while after `position`. */
static inline void kiln_list_prefetch(kiln_list list, uint32_t position, size_t size) {
    const size_t cache_line = 64;
    for (size_t at = 0; list.count - position > KILN_PREFETCH_AHEAD && at < size;
         at += cache_line) {
        kiln_prefetch((const char *)kiln_list_at(list, position + KILN_PREFETCH_AHEAD) + at);
    }
}

#endif
