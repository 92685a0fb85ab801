/* A drawable map from the inside. */
#ifndef KILN_MAP_DRAWING_MAP_H
#define KILN_MAP_DRAWING_MAP_H

#include "runtime/maps/tile_pose.h"
#include "runtime/sprites/sheet.h"

#include <kiln/map_drawing.h>

typedef struct kiln_object_node kiln_object_node;

typedef struct kiln_drawn_layer {
    const kiln_sheet *image; /* or NULL */
    kiln_object_node *nodes; /* of its tile objects */
    uint32_t node_count;
} kiln_drawn_layer;

struct kiln_map {
    kiln_resource resource;
    const kiln_map_info *info;
    kiln_map_grid grid;
    const kiln_sheet **sheets; /* by tileset */
    kiln_drawn_layer *layers;
    kiln_area *reaches; /* by tileset: of any of its tiles, from the bottom left of its place */
};

/* Describes a tile as it is with no animation, and gives its sheet; or NULL if that lacks it. */
const kiln_sheet *kiln_map_use(const kiln_map *map, kiln_tile tile, kiln_tile_use *use);

/* Gives the layer at `position` its nodes. */
bool kiln_index_objects(kiln_map *map, uint32_t position, kiln_error *error);

#endif
