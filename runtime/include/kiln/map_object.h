/* What Tiled calls an object: a shape or a tile, placed on a map or on a tile. */
#ifndef KILN_MAP_OBJECT_H
#define KILN_MAP_OBJECT_H

#include <kiln/property.h>

/* A tile: its number in the map, or 0 for none, and KILN_TILE_ flags. Each tileset has a run of the
 * numbers. The diagonal flip is applied first. */
typedef uint32_t kiln_tile;

#define KILN_TILE_FLIP_X 0x80000000u
#define KILN_TILE_FLIP_Y 0x40000000u
#define KILN_TILE_FLIP_DIAGONAL 0x20000000u /* on a hexagonal map, 60 degrees clockwise */
#define KILN_TILE_TURN_120 0x10000000u      /* on a hexagonal map only, clockwise */
#define KILN_TILE_NUMBER 0x0fffffffu

typedef enum kiln_object_shape {
    KILN_SHAPE_RECTANGLE,
    KILN_SHAPE_ELLIPSE,
    KILN_SHAPE_CAPSULE,
    KILN_SHAPE_POINT,
    KILN_SHAPE_POLYGON,
    KILN_SHAPE_POLYLINE,
    KILN_SHAPE_TILE,
    KILN_SHAPE_TEXT,
} kiln_object_shape;

/* An object of a map, with its template applied, or a collision shape of a tile. A map's is in its
 * world, with its layer's offset included. A tile's is in pixels from the tile's bottom left. */
typedef struct kiln_map_object {
    uint32_t id; /* Tiled's, which properties refer to */
    kiln_id name, class_name;
    kiln_object_shape shape;
    float x, y;                     /* the point that Tiled places, and turns it about */
    float width, height;            /* as Tiled states them */
    float rotation;                 /* radians, counter-clockwise */
    float left, bottom, right, top; /* the upright bounds of `points` */
    /* Where it lies, turned and projected: a point's one, a polygon's or polyline's own, and for
     * any other shape its box's bottom left, bottom right, top right and top left. */
    const kiln_point *points;
    uint32_t point_count;
    kiln_tile tile; /* of KILN_SHAPE_TILE */
    float opacity;
    bool visible;
    const char *text;           /* of KILN_SHAPE_TEXT, or NULL */
    kiln_properties text_style; /* Tiled's attributes of that text, such as "pixelsize" */
    kiln_properties properties; /* with those that it inherits from its template and tile */
} kiln_map_object;

#endif
