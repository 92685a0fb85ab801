/* A walk along two lists of assets at once, both sorted by ID text. */
#ifndef KILN_LIBRARY_PAIRS_H
#define KILN_LIBRARY_PAIRS_H

#include "runtime/library/generation.h"

typedef struct kiln_asset_list {
    kiln_asset *items;
    uint32_t count;
} kiln_asset_list;

typedef struct kiln_pairs {
    kiln_asset_list before, after;
    kiln_id id; /* where it stands; the text is `after`'s if that has the ID */
} kiln_pairs;

static inline const kiln_asset *kiln_take_first(kiln_asset_list *list) {
    list->count--;
    return list->items++;
}

/* Gives the next ID's asset in each list, or NULL where that list lacks it. False at the end. */
static inline bool kiln_pairs_next(kiln_pairs *self, const kiln_asset **before,
                                   const kiln_asset **after) {
    int order = self->before.count > 0 ? -1 : 1;
    if (self->before.count > 0 && self->after.count > 0) {
        order =
            strcmp(kiln_asset_id(self->before.items).text, kiln_asset_id(self->after.items).text);
    } else if (self->before.count == 0 && self->after.count == 0) {
        return false;
    }
    self->id = kiln_asset_id(order < 0 ? self->before.items : self->after.items);
    *before = order <= 0 ? kiln_take_first(&self->before) : NULL;
    *after = order >= 0 ? kiln_take_first(&self->after) : NULL;
    return true;
}

#endif
