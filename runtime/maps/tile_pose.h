/* Where Tiled puts a tile's frame. Drawing and collisions share it, and so always agree. */
#ifndef KILN_MAPS_TILE_POSE_H
#define KILN_MAPS_TILE_POSE_H

#include "runtime/assets/map_grid.h"

#include <math.h>

/* A tile of a map, with what the map says of it. */
typedef struct kiln_tile_use {
    const kiln_map_info *map;
    const kiln_map_tileset *tileset;
    const kiln_sheet_info *sheet;
    kiln_tile tile;
    uint32_t cell;  /* one of the sheet's */
    uint32_t shown; /* the same, or a frame of its animation */
} kiln_tile_use;

/* The frame is mirrored in place, and its pixel (x, y) from the bottom left then goes to
 * origin + x * x_axis + y * y_axis. */
typedef struct kiln_tile_pose {
    kiln_point origin, x_axis, y_axis;
    float width, height; /* of the frame */
    bool flip_x, flip_y;
} kiln_tile_pose;

/* On a tile layer, from the bottom left of the bounds of its place. */
kiln_tile_pose kiln_pose_on_grid(const kiln_tile_use *use);

/* As the tile of an object, in the world. */
kiln_tile_pose kiln_pose_as_object(const kiln_tile_use *use, const kiln_map_object *object);

kiln_area kiln_pose_bounds(const kiln_tile_pose *pose);

/* Bounds every pose on the grid of a tileset's tiles, with frames that are widened by `margin`. */
kiln_area kiln_tileset_reach(const kiln_map_info *map, const kiln_map_tileset *tileset,
                             const kiln_sheet_info *sheet, float margin);

#define KILN_EVERYWHERE ((kiln_area){-HUGE_VAL, -HUGE_VAL, HUGE_VAL, HUGE_VAL})
#define KILN_NO_AREA ((kiln_area){HUGE_VAL, HUGE_VAL, -HUGE_VAL, -HUGE_VAL})

static inline kiln_area kiln_area_join(kiln_area a, kiln_area b) {
    return (kiln_area){a.left < b.left ? a.left : b.left, a.bottom < b.bottom ? a.bottom : b.bottom,
                       a.right > b.right ? a.right : b.right, a.top > b.top ? a.top : b.top};
}

static inline kiln_area kiln_area_move(kiln_area area, double x, double y) {
    return (kiln_area){area.left + x, area.bottom + y, area.right + x, area.top + y};
}

static inline bool kiln_areas_overlap(kiln_area a, kiln_area b) {
    return a.left < b.right && a.right > b.left && a.bottom < b.top && a.top > b.bottom;
}

/* Where the points lie from which `reach` meets `area`. */
static inline kiln_area kiln_area_reached_from(kiln_area area, kiln_area reach) {
    return (kiln_area){area.left - reach.right, area.bottom - reach.top, area.right - reach.left,
                       area.top - reach.bottom};
}

#endif
