/* A set of well-mixed 64-bit hashes, for millions of them: it is half a kiln_table's size. Zeroed,
 * it is empty. */
#ifndef COMPILER_SUPPORT_HASH_SET_H
#define COMPILER_SUPPORT_HASH_SET_H

#include "compiler/support/memory.h"

typedef struct hash_set {
    uint64_t *slots; /* 0 in a free one */
    size_t capacity; /* a power of two, or 0 */
    size_t count;
} hash_set;

/* Returns whether the hash is new. */
bool hash_set_add(hash_set *set, uint64_t hash);
void hash_set_free(hash_set *set);

#endif
