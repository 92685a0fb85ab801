/* An asset as the layers give it to a generation, and lists of those. */
#ifndef KILN_LAYERS_ASSET_H
#define KILN_LAYERS_ASSET_H

#include "runtime/catalogue/catalogue.h"

typedef struct kiln_asset {
    const void *info;                /* starts with its ID */
    const kiln_catalogue *catalogue; /* that it came from; NULL for a manual material */
    const void *owner;               /* the shared object that keeps `info` alive */
    const struct kiln_refit *refit;  /* for an image whose pixels are not as they are stored */

    /* The rest is the generation's. */
    uint64_t own_hash;  /* of its content */
    uint64_t hash;      /* of that, and of all that it refers to */
    const void *object; /* what draws with it; retained */
    bool resident;
    bool failed; /* it could not be read or built */
} kiln_asset;

static inline kiln_id kiln_asset_id(const kiln_asset *asset) {
    return *(const kiln_id *)asset->info;
}

/* As kiln_catalogue_read_asset. */
bool kiln_asset_read(kiln_kind kind, const kiln_asset *asset, void *bytes, kiln_error *error);

/* Sorted by ID text. */
typedef struct kiln_asset_list {
    kiln_asset *items;
    uint32_t count;
} kiln_asset_list;

/* NULL if the list lacks that text. */
kiln_asset *kiln_assets_find(kiln_asset_list list, kiln_id id);

/* A walk along two lists at once. */
typedef struct kiln_pairs {
    kiln_asset_list before, after;
    kiln_id id; /* where it stands; the text is `after`'s if that has the ID */
} kiln_pairs;

/* Gives the next ID's asset in each list, or NULL where that list lacks it. False at the end. */
bool kiln_pairs_next(kiln_pairs *self, const kiln_asset **before, const kiln_asset **after);

#endif
