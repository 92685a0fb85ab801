/* A layer's tiles, summed up and compared: there are too many to list. */
#ifndef COMPILER_KINDS_MAP_TILES_H
#define COMPILER_KINDS_MAP_TILES_H

#include <kiln/map.h>

uint64_t layer_count_tiles(const kiln_map_layer *layer);
uint64_t layer_hash_tiles(const kiln_map_layer *layer);

/* The places that have another tile, over the layers that both versions have. */
uint64_t map_count_changed_tiles(const kiln_map_info *before, const kiln_map_info *after);

#endif
