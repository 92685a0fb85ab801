/* Maps: a Tiled level's layers, tiles and objects. None of this needs GL.
 *
 * Positions are in the map's *world*: pixels with Y up, from the bottom left of the picture that
 * Tiled draws of the map's columns and rows. A tile's column and row are those that Tiled shows,
 * so rows count downwards, and in an infinite map either may be negative. */
#ifndef KILN_TILEMAP_H
#define KILN_TILEMAP_H

#include <kiln/sheet.h>

/* ---- Tiles ---- */

/* A tile: its number in the map, or 0 for none, and KILN_TILE_ flags. Each tileset has a run of the
 * numbers. The diagonal flip is applied first. */
typedef uint32_t kiln_tile;

#define KILN_TILE_FLIP_X 0x80000000u
#define KILN_TILE_FLIP_Y 0x40000000u
#define KILN_TILE_FLIP_DIAGONAL 0x20000000u /* on a hexagonal map, a turn of 60 degrees clockwise  \
                                             */
#define KILN_TILE_TURN_120 0x10000000u      /* on a hexagonal map only, clockwise */
#define KILN_TILE_NUMBER 0x0fffffffu

/* A tileset as a map uses it. Its tiles' classes, properties, collision shapes and animations are
 * in its sheet, where tile N is cell N. */
typedef struct kiln_tilemap_tileset {
    kiln_id sheet;
    uint32_t first_tile, tile_count;
    float offset_x, offset_y; /* of each tile as it is drawn; the sheet's pivot is not used */
    bool fit_grid;            /* tiles are scaled to the map's tile size, */
    bool keep_aspect;         /* and keep their shape when they are scaled */
} kiln_tilemap_tileset;

#define KILN_CHUNK_SIDE 16

/* A square of a layer that has at least one tile. */
typedef struct kiln_tile_chunk {
    int32_t column, row;    /* of its top left tile; multiples of KILN_CHUNK_SIDE */
    const kiln_tile *tiles; /* row by row */
    uint32_t tile_count;    /* KILN_CHUNK_SIDE squared */
} kiln_tile_chunk;

/* ---- Objects ---- */

typedef enum kiln_shape {
    KILN_SHAPE_RECTANGLE,
    KILN_SHAPE_ELLIPSE,
    KILN_SHAPE_CAPSULE,
    KILN_SHAPE_POINT,
    KILN_SHAPE_POLYGON,
    KILN_SHAPE_POLYLINE,
    KILN_SHAPE_TILE,
    KILN_SHAPE_TEXT,
} kiln_shape;

typedef struct kiln_point {
    float x, y;
} kiln_point;

/* An object of a map, with its template applied, or a collision shape of a tile. A map's is in its
 * world, with its layer's offset included. A tile's is in pixels from the tile's bottom left. */
typedef struct kiln_map_object {
    uint32_t id; /* Tiled's, which properties refer to */
    kiln_id name, class_name;
    kiln_shape shape;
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

/* ---- Layers ---- */

typedef enum kiln_map_layer_type {
    KILN_LAYER_TILES,
    KILN_LAYER_OBJECTS,
    KILN_LAYER_IMAGE,
    KILN_LAYER_GROUP,
} kiln_map_layer_type;

typedef struct kiln_map_layer {
    uint32_t id; /* Tiled's, which stays when layers are renamed or moved; never 0 */
    kiln_id name, class_name;
    kiln_map_layer_type type;
    uint32_t descendant_count; /* of a group: that many layers after it are within it */

    /* Each of these includes what the groups around the layer add. */
    bool visible;
    float opacity;
    float tint[4];
    float offset_x, offset_y;
    float parallax_x, parallax_y;

    const kiln_tile_chunk *chunks; /* by row, then column */
    uint32_t chunk_count;

    const kiln_map_object *objects; /* in the file's order */
    uint32_t object_count;
    bool top_down; /* they are drawn from the highest to the lowest, not in that order */

    /* An image layer shows cell 0 of this sheet, or nothing if it is zeroed. */
    kiln_id sheet;
    float image_x, image_y; /* its top left, before the offset */
    bool repeat_x, repeat_y;

    kiln_properties properties;
} kiln_map_layer;

/* ---- Maps ---- */

typedef enum kiln_projection {
    KILN_MAP_ORTHOGONAL,
    KILN_MAP_ISOMETRIC,
    KILN_MAP_STAGGERED,
    KILN_MAP_HEXAGONAL,
} kiln_projection;

typedef struct kiln_tilemap_info {
    kiln_id id;
    kiln_id class_name;
    kiln_projection orientation;
    uint32_t columns, rows; /* an infinite map's only fix the world's origin */
    uint32_t tile_width, tile_height;
    bool infinite;
    bool right_to_left, bottom_to_top; /* the order in which an orthogonal map's tiles are drawn */
    bool stagger_x;                    /* columns are shifted, not rows, */
    bool stagger_even;                 /* and the even ones, not the odd */
    uint32_t hex_side;
    uint32_t background; /* 0xRRGGBBAA, or 0 */
    float parallax_origin_x, parallax_origin_y;
    /* The picture that Tiled exports: every tile's place, widened by the layers' offsets. */
    float left, bottom, right, top;

    const kiln_tilemap_tileset *tilesets; /* by first_tile */
    const kiln_map_layer *layers;         /* from the back, each group before what is within it */
    uint32_t tileset_count, layer_count;
    kiln_properties properties;
} kiln_tilemap_info;

#endif
