/* The previous output, as a store of images by their source_hash. Whatever is wrong with that file
 * only makes lookups miss. */
#ifndef COMPILER_BAKE_CACHE_H
#define COMPILER_BAKE_CACHE_H

#include "compiler/support/memory.h"

#include <kiln/catalogue.h>

/* Zeroed, it is empty. */
typedef struct cache {
    kiln_catalogue *catalogue;
    kiln_map images;
} cache;

/* Keeps the images that are stored with `codec`. */
cache cache_open(kiln_arena *arena, const char *path, kiln_codec codec);
void cache_close(cache *cache);

/* The image with the source_hash and the shape of `wanted`, or NULL. */
const kiln_image_info *cache_find(const cache *cache, const kiln_image_info *wanted);

#endif
