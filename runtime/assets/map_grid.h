/* Where a map's tiles lie. Tiled's *screen* is in pixels with Y down, from the top left of the
 * picture of the map's columns and rows. The world is the same with Y up, from the bottom left. */
#ifndef KILN_ASSETS_MAP_GRID_H
#define KILN_ASSETS_MAP_GRID_H

#include "runtime/assets/search.h"

#include <kiln/map.h>

#define KILN_CHUNK_TILES 256u
_Static_assert(KILN_CHUNK_TILES == KILN_CHUNK_SIDE * KILN_CHUNK_SIDE, "a chunk is square");

/* The bound of every number of a map: its farthest tile, at the largest size, and room to spare. */
#define KILN_MAP_FARTHEST 1e12f

typedef struct kiln_map_grid {
    kiln_map_orientation orientation;
    bool stagger_x, stagger_even;     /* false unless the orientation staggers */
    int64_t width, height;            /* of the bounds of one place */
    int64_t column_width, row_height; /* from a staggered place to the next that it touches */
    int64_t origin_x;                 /* of the top corner of an isometric map */
    double world_height;
} kiln_map_grid;

typedef struct kiln_area {
    double left, bottom, right, top;
} kiln_area;

/* Both ends count. It is empty if a last is before its first. */
typedef struct kiln_tile_range {
    int32_t first_column, last_column, first_row, last_row;
} kiln_tile_range;

/* Reads only the orientation, the sizes and the stagger, so the rest may come later. */
kiln_map_grid kiln_map_grid_of(const kiln_map_info *map);

/* The world's point for one of the screen. */
kiln_point kiln_grid_from_screen(const kiln_map_grid *grid, double x, double y);

/* The same for the position that a file gives an object, which an isometric map projects. */
kiln_point kiln_grid_from_pixels(const kiln_map_grid *grid, double x, double y);

/* In the world, the picture that Tiled draws of a block of places. */
kiln_area kiln_grid_picture(const kiln_map_grid *grid, int32_t column, int32_t row,
                            uint32_t columns, uint32_t rows);

/* In the world, the bounds of one place. A tile is drawn from their bottom left. */
kiln_area kiln_grid_bounds(const kiln_map_grid *grid, int64_t column, int64_t row);

/* Includes every place whose bounds have their bottom left in `corners`, and few others. */
kiln_tile_range kiln_grid_range(const kiln_map_grid *grid, kiln_area corners);

/* The order of a layer's chunks, for items that start with a column and a row. */
static inline int kiln_order_chunks(const void *a, const void *b) {
    const int32_t *first = a;
    const int32_t *second = b;
    int axis = first[1] != second[1];
    return (first[axis] > second[axis]) - (first[axis] < second[axis]);
}

/* A tileset's bit in a layer's `unused_tilesets`. Only the first 64 have one. */
static inline uint64_t kiln_tileset_bit(const kiln_map_info *map, const kiln_map_tileset *tileset) {
    return tileset - map->tilesets < 64 ? UINT64_C(1) << (tileset - map->tilesets) : 0;
}

/* Whether an index along the stagger axis is one of those that are shifted. */
static inline bool kiln_grid_shifts(const kiln_map_grid *grid, int64_t index) {
    return (index % 2 != 0) != grid->stagger_even;
}

#endif
