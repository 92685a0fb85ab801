/* XXH3, for checksums, content identity and IDs. */
#ifndef KILN_BASE_HASH_H
#define KILN_BASE_HASH_H

#include <kiln/core.h>

/* Pass one hash as the next one's seed to hash several pieces. An ID's hash has seed 0. */
uint64_t kiln_hash(const void *bytes, size_t size, uint64_t seed);

/* NULL hashes as "". */
uint64_t kiln_hash_text(const char *text, uint64_t seed);

#endif
