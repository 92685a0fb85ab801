/* Giving a linked generation its GPU objects, one asset at a time, on the GL thread. */
#ifndef KILN_LIBRARY_BUILD_H
#define KILN_LIBRARY_BUILD_H

#include "runtime/library/generation.h"

/* Set the first three fields and zero the rest. */
typedef struct kiln_builder {
    kiln_device *device;
    kiln_generation *generation;
    const kiln_generation *previous; /* whose equal objects are shared */
    uint32_t kinds_built;            /* in kiln_dependency_order */
    uint32_t position;
} kiln_builder;

/* The next resident asset that has no object yet, or NULL when all is built. */
const kiln_asset *kiln_builder_peek(kiln_builder *self);

/* Builds that asset, from its payloads if they were staged. */
bool kiln_builder_step(kiln_builder *self, const void *payloads, kiln_error *error);

/* The rest is for a kind's `build`. */

/* An asset that was followed when linking, and so has been built. */
const kiln_asset *kiln_builder_find(const kiln_builder *self, kiln_kind kind, kiln_id id);

/* A new reference to the object that either generation shares under this hash, or NULL. */
void *kiln_builder_reuse(const kiln_builder *self, kiln_kind kind, uint64_t hash);

/* Takes over a reference to `object`, which may be NULL after a failure, and lends it back. */
const void *kiln_builder_share(kiln_builder *self, kiln_kind kind, uint64_t hash,
                               const void *object, kiln_error *error);

/* The textures of images that have been linked, in a list that lasts as long as the generation. */
const kiln_texture **kiln_builder_find_pages(kiln_builder *self, const kiln_id *ids, uint32_t count,
                                             kiln_error *error);

#endif
