/* For a walk through a long list of large records, whose stride the processor loses at each page.
 */
#ifndef KILN_FORMAT_PREFETCH_H
#define KILN_FORMAT_PREFETCH_H

#include "runtime/format/record.h"

/* Starts loading `size` bytes of the item that comes a while after `position`. */
static inline void kiln_list_prefetch(kiln_list list, uint32_t position, size_t size) {
#ifdef __GNUC__
    const uint32_t ahead = 8;
    const size_t cache_line = 64;
    for (size_t at = 0; list.count - position > ahead && at < size; at += cache_line) {
        __builtin_prefetch((const char *)kiln_list_at(list, position + ahead) + at);
    }
#else
    (void)list, (void)position, (void)size;
#endif
}

#endif
