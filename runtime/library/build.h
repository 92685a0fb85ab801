/* Giving a linked generation its GPU objects, one asset at a time, on the GL thread. */
#ifndef KILN_LIBRARY_BUILD_H
#define KILN_LIBRARY_BUILD_H

#include "runtime/library/generation.h"

/* Set the first three fields and zero the rest. */
typedef struct kiln_builder {
    kiln_device *device;
    kiln_generation *generation;
    const kiln_generation *previous; /* whose equal objects are shared */
    uint32_t stage;                  /* in kiln_dependency_order */
    uint32_t position;
} kiln_builder;

/* The next resident asset that has no object yet, or NULL when all is built. */
const kiln_asset *kiln_builder_peek(kiln_builder *builder);

/* Builds that asset. `pixels` are those of an image that no texture has yet, else NULL. */
bool kiln_builder_step(kiln_builder *builder, const void *pixels, kiln_error *error);

#endif
