/* What checking a Wang rule and applying one share. */
#ifndef KILN_ASSETS_WANG_H
#define KILN_ASSETS_WANG_H

#include "runtime/assets/order.h"

static inline bool kiln_is_wang(const kiln_autotile *autotile) {
    return autotile->type == KILN_AUTOTILE_WANG_CORNER || autotile->type == KILN_AUTOTILE_WANG_EDGE;
}

/* Whether `id` is a declared terrain, or 0 for none. */
static inline bool kiln_has_terrain(const kiln_autotile *autotile, uint32_t id) {
    return id == 0 || kiln_search(&id, autotile->terrains, autotile->terrain_count,
                                  sizeof *autotile->terrains, kiln_order_by_number);
}

#endif
