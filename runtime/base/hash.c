#include "runtime/base/hash.h"

#include <string.h>

/* Private copies of xxHash's functions, so that a host with its own links without a clash. */
#ifndef __clang_analyzer__
#define XXH_INLINE_ALL
#endif
#include <xxhash.h>

uint64_t kiln_hash(const void *bytes, size_t size, uint64_t seed) {
    return XXH3_64bits_withSeed(bytes, size, seed);
}

uint64_t kiln_hash_text(const char *text, uint64_t seed) {
    return text ? kiln_hash(text, strlen(text), seed) : kiln_hash("", 0, seed);
}

kiln_id kiln_id_of(const char *text) {
    return text && text[0] ? (kiln_id){kiln_hash_text(text, 0), text} : (kiln_id){0};
}
