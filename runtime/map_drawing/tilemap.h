/* A drawable map from the inside. */
#ifndef KILN_MAP_DRAWING_TILEMAP_H
#define KILN_MAP_DRAWING_TILEMAP_H

#include "runtime/assets/map_grid.h"
#include "runtime/sprites/sheet.h"

#include <kiln/map_drawing.h>

typedef struct kiln_drawn_layer {
    const kiln_sheet *image; /* or NULL */
} kiln_drawn_layer;

struct kiln_tilemap {
    kiln_resource resource;
    const kiln_tilemap_info *info;
    kiln_map_grid grid;
    const kiln_sheet **sheets; /* by tileset */
    kiln_drawn_layer *layers;
};

#endif
