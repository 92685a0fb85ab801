/* Catalogues laid over each other: for each ID, the asset that wins. */
#ifndef KILN_LAYERS_OVERLAY_H
#define KILN_LAYERS_OVERLAY_H

#include "runtime/layers/asset.h"
#include "runtime/layers/layers.h"

/* A shared object, since it owns the descriptions that layering had to change. */
typedef struct kiln_overlay {
    kiln_object object;
    kiln_arena arena;
    kiln_asset_list assets[KILN_KIND_COUNT];
} kiln_overlay;

/* `layers` are opened, and `manuals` are the materials that go over them all. It retains neither.
 * Fails if an image cannot stand in for the one that it replaces. */
kiln_overlay *kiln_overlay_create(const kiln_layers *layers, kiln_asset_list manuals,
                                  kiln_error *error);

#endif
