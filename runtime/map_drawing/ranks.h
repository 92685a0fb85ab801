/* Putting what is to be drawn in order, with no memory but the list's own. */
#ifndef KILN_MAP_DRAWING_RANKS_H
#define KILN_MAP_DRAWING_RANKS_H

#include "runtime/maps/chunks.h"

typedef struct kiln_map_item {
    uint64_t rank;
    kiln_live_chunk chunk; /* if it is one; anything else has its position in the rank's low half */
} kiln_map_item;

/* From the highest to the lowest, and then by position. */
uint64_t kiln_rank_by_height(float y, uint32_t position);

void kiln_sort_items(kiln_map_item *items, size_t count);

#endif
