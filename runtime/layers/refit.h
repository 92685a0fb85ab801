/* Baking an image again while it loads, from the largest level that its catalogue has. */
#ifndef KILN_LAYERS_REFIT_H
#define KILN_LAYERS_REFIT_H

#include "runtime/layers/asset.h"

/* The asset's info has the options and the moves. */
typedef struct kiln_refit {
    const kiln_image_info *stored; /* in the asset's catalogue; flat, and not extruded */
    kiln_bleed bleed;              /* from kiln_choose_bleed */
    const kiln_grid *grids;        /* from kiln_grids_sort */
    uint32_t grid_count;
} kiln_refit;

/* kiln_asset_read for an image that has a refit. */
bool kiln_refit_read(const kiln_asset *asset, uint8_t *pixels, kiln_error *error);

#endif
