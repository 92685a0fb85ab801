/* Decoded payloads on their way to the GL thread. They pass through one ring of memory in the order
 * in which they are built, so decoding overlaps building and touches few fresh pages. The owner
 * holds a lock for every call but kiln_staging_decode. */
#ifndef KILN_LIBRARY_STAGING_H
#define KILN_LIBRARY_STAGING_H

#include "runtime/library/generation.h"

typedef struct kiln_staged_asset {
    kiln_kind kind;
    kiln_asset *asset;
    size_t size;
    size_t offset; /* in the ring, once claimed */
    bool decoded;
} kiln_staged_asset;

/* Zeroed, it is empty. */
typedef struct kiln_staging {
    kiln_staged_asset *items;
    uint32_t count;
    uint32_t claimed;  /* the items before this one have a place in the ring, or had one */
    uint32_t consumed; /* those before this one have given it back */
    uint8_t *ring;
    size_t capacity;
} kiln_staging;

/* Lists the resident assets that have payloads and no object yet, equal ones once.
 * The ring takes at most `limit` bytes, or what the largest of them needs. */
bool kiln_staging_plan(kiln_staging *staging, const kiln_generation *generation, size_t limit,
                       kiln_error *error);
void kiln_staging_free(kiln_staging *staging, const kiln_allocator *allocator);

/* Whether an asset is left to decode, and the ring has room for it. */
bool kiln_staging_can_claim(const kiln_staging *staging);
/* Gives that asset its place. */
kiln_staged_asset *kiln_staging_claim(kiln_staging *staging);
bool kiln_staging_decode(const kiln_staging *staging, const kiln_staged_asset *item,
                         kiln_error *error);

/* For a generation with no device, which stages nothing: reads the payloads of the assets that are
 * new in it, so that a damaged one is refused all the same. */
bool kiln_check_new_payloads(const kiln_generation *generation, kiln_error *error);

#endif
