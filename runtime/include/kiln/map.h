/* Maps: a Tiled level's layers, tiles and objects. None of this needs GL.
 *
 * Positions are in the map's *world*: pixels with Y up, from the bottom left of the picture that
 * Tiled draws of the map's columns and rows. A tile's column and row are those that Tiled shows,
 * so rows count downwards, and in an infinite map either may be negative. */
#ifndef KILN_MAP_H
#define KILN_MAP_H

#include <kiln/sheet.h>

/* ---- Tiles ---- */

/* A tileset as a map uses it. Its tiles' classes, properties, collision shapes and animations are
 * in its sheet, where tile N is cell N. */
typedef struct kiln_map_tileset {
    kiln_id sheet;
    uint32_t first_tile, tile_count;
    float offset_x, offset_y; /* of each tile as it is drawn, with Y up; no pivot is used */
    bool fit_grid;            /* tiles are scaled to the map's tile size, */
    bool keep_aspect;         /* and keep their shape when they are scaled */
} kiln_map_tileset;

#define KILN_CHUNK_SIDE 16

/* A square of a layer that has at least one tile. */
typedef struct kiln_tile_chunk {
    int32_t column, row;    /* of its top left tile; multiples of KILN_CHUNK_SIDE */
    const kiln_tile *tiles; /* row by row */
    uint32_t tile_count;    /* KILN_CHUNK_SIDE squared */
} kiln_tile_chunk;

/* ---- Layers ---- */

typedef enum kiln_map_layer_type {
    KILN_MAP_LAYER_TILES,
    KILN_MAP_LAYER_OBJECTS,
    KILN_MAP_LAYER_IMAGE,
    KILN_MAP_LAYER_GROUP,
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
    uint64_t unused_tilesets; /* bit N promises that no chunk has a tile of the map's tileset N */

    const kiln_map_object *objects; /* in the file's order */
    uint32_t object_count;
    bool top_down; /* they are drawn from the highest to the lowest, not in that order */

    /* An image layer shows cell 0 of this sheet, or nothing if it is zeroed. */
    kiln_id sheet;
    float image_top; /* before the offset, as is its left of 0 */
    bool repeat_x, repeat_y;

    kiln_properties properties;
} kiln_map_layer;

/* ---- Maps ---- */

typedef enum kiln_map_orientation {
    KILN_MAP_ORTHOGONAL,
    KILN_MAP_ISOMETRIC,
    KILN_MAP_STAGGERED,
    KILN_MAP_HEXAGONAL,
} kiln_map_orientation;

#define KILN_MAX_TILE_SIDE 16384
#define KILN_MAX_MAP_REACH 16777216 /* no column or row is farther from 0 */

typedef struct kiln_map_info {
    kiln_id id;
    kiln_id class_name;
    kiln_map_orientation orientation;
    uint32_t columns, rows; /* an infinite map's only fix the world's origin */
    uint32_t tile_width, tile_height;
    bool infinite;
    bool right_to_left, bottom_to_top; /* the order in which an orthogonal map's tiles are drawn */
    bool stagger_x;                    /* columns are shifted, not rows, */
    bool stagger_even;                 /* and the even ones, not the odd */
    uint32_t hex_side;
    uint32_t background;                        /* 0xRRGGBBAA, or 0 */
    float parallax_origin_x, parallax_origin_y; /* a view centred here shifts no layer */
    /* The picture that Tiled exports: every tile's place, widened by the layers' offsets. */
    float left, bottom, right, top;

    const kiln_map_tileset *tilesets; /* by first_tile */
    const kiln_map_layer *layers;     /* from the back, each group before what is within it */
    uint32_t tileset_count, layer_count;
    kiln_properties properties;
} kiln_map_info;

/* ---- Layers and objects by name ---- */

/* The first of that name, or the one with Tiled's ID. Each fails with KILN_ERROR_NOT_FOUND,
 * allocates nothing and returns a part of `map`. */
KILN_API const kiln_map_layer *kiln_map_find_layer(const kiln_map_info *map, kiln_id name,
                                                   kiln_error *error);
KILN_API const kiln_map_layer *kiln_map_find_layer_by_id(const kiln_map_info *map, uint32_t id,
                                                         kiln_error *error);
KILN_API const kiln_map_object *kiln_map_find_object(const kiln_map_info *map, kiln_id name,
                                                     kiln_error *error);
KILN_API const kiln_map_object *kiln_map_find_object_by_id(const kiln_map_info *map, uint32_t id,
                                                           kiln_error *error);

/* Going through a map's layers or its objects, hidden ones too. Set what you need of the first four
 * members, and zero the rest. */
typedef struct kiln_map_search {
    const kiln_map_info *map;
    kiln_id name, class_name;     /* zeroed, any */
    const kiln_map_layer *within; /* a layer or group of `map`; NULL for all */
    uint32_t layer, object;
} kiln_map_search;

/* NULL when there are no more. */
KILN_API const kiln_map_layer *kiln_map_layer_next(kiln_map_search *search);
KILN_API const kiln_map_object *kiln_map_object_next(kiln_map_search *search);

/* ---- Tiles and the world ---- */

typedef struct kiln_tile_position {
    int32_t column, row;
} kiln_tile_position;

/* The centre of a place on the grid, and the place that a point lies in, whether or not the map has
 * it. Both allow for the offset of `layer`, which may be NULL, and neither for parallax. */
KILN_API kiln_point kiln_map_to_world(const kiln_map_info *map, const kiln_map_layer *layer,
                                      int32_t column, int32_t row);
KILN_API kiln_tile_position kiln_map_from_world(const kiln_map_info *map,
                                                const kiln_map_layer *layer, float x, float y);

/* How far parallax moves a layer when the view is centred on a point of the world. */
KILN_API kiln_point kiln_map_parallax(const kiln_map_info *map, const kiln_map_layer *layer,
                                      float x, float y);

/* ---- A game's own changes ---- */

/* Tiles that a game has changed in one map. They name layers by ID and tiles by tileset, so they
 * hold for every later version of that map; one whose layer or tileset is gone does nothing.
 * Wherever edits are read, NULL stands for none. Each chunk that has any takes 4 KiB. */
typedef struct kiln_tile_edits kiln_tile_edits;

/* `allocator` may be NULL. */
KILN_API kiln_tile_edits *kiln_tile_edits_create(const kiln_allocator *allocator,
                                                 kiln_error *error);
KILN_API void kiln_tile_edits_destroy(kiln_tile_edits *edits);

/* A `tile` of 0 empties the place. Only an infinite map has places past its columns and rows. */
KILN_API bool kiln_tile_edits_set(kiln_tile_edits *edits, const kiln_map_info *map,
                                  const kiln_map_layer *layer, int32_t column, int32_t row,
                                  kiln_tile tile, kiln_error *error);

/* Gives one place, or every place, the map's own tile again. */
KILN_API void kiln_tile_edits_revert(kiln_tile_edits *edits, const kiln_map_layer *layer,
                                     int32_t column, int32_t row);
KILN_API void kiln_tile_edits_clear(kiln_tile_edits *edits);

/* ---- Reading tiles ---- */

/* 0 where there is none. */
KILN_API kiln_tile kiln_map_get_tile(const kiln_map_info *map, const kiln_map_layer *layer,
                                     const kiln_tile_edits *edits, int32_t column, int32_t row);

/* The map's number for a cell of one of its tilesets, or 0 if it has no such tile. */
KILN_API kiln_tile kiln_map_tile_of(const kiln_map_info *map, kiln_id sheet, uint32_t cell);

/* The reverse: a tile's tileset and, unless `cell` is NULL, its cell. NULL for no tile. */
KILN_API const kiln_map_tileset *kiln_map_get_tileset(const kiln_map_info *map, kiln_tile tile,
                                                      uint32_t *cell);

struct kiln_catalogue;

/* A tile's class, properties and own shapes, from its sheet in `catalogue`. Never NULL: where
 * nothing is noted, the note is empty. */
KILN_API const kiln_cell_note *
kiln_map_get_note(const kiln_map_info *map, const struct kiln_catalogue *catalogue, kiln_tile tile);

/* Going through what a layer has in a rectangle of the world. What only touches its edge is not in
 * it. Set what you need of the members up to `catalogue`, and zero the rest. A search allocates
 * nothing, and costs the rectangle's tiles or all of an object layer's objects. */
typedef struct kiln_area_search {
    const kiln_map_info *map;
    const kiln_map_layer *layer;
    float left, bottom, right, top;
    const kiln_tile_edits *edits;
    const struct kiln_catalogue *catalogue; /* with the map's sheets; only colliders need it */
    struct {
        bool started;
        int32_t first_column, last_column, first_row, last_row;
        kiln_tile_position chunk;
        uint32_t place, shape;
    } progress;
} kiln_area_search;

typedef struct kiln_placed_tile {
    kiln_tile tile;
    int32_t column, row;
    float left, bottom, right, top; /* the upright bounds of its place on the grid */
} kiln_placed_tile;

/* The tiles whose bounds overlap the rectangle, in no stated order. False when there are no more.
 */
KILN_API bool kiln_tile_next(kiln_area_search *search, kiln_placed_tile *found);

/* A collision shape where it lies in the world: flipped, turned and scaled with its tile. */
typedef struct kiln_collider {
    const kiln_map_object *shape;      /* for its kind, name, class, properties and point count */
    float left, bottom, right, top;    /* the upright bounds of its points */
    kiln_tile tile;                    /* that has it, or 0 */
    int32_t column, row;               /* on a tile layer */
    const kiln_map_object *object;     /* on an object layer: the shape, or the tile that has it */
    kiln_point origin, x_axis, y_axis; /* from the shape's own points to the world */
} kiln_collider;

/* The same for shapes: those of a layer's tiles and tile objects, and its other objects but text.
 * An animated tile has the shapes of the tile that was placed. */
KILN_API bool kiln_collider_next(kiln_area_search *search, kiln_collider *found);

/* Where point `index` of the collider's shape lies. */
KILN_API kiln_point kiln_collider_point(const kiln_collider *collider, uint32_t index);

#endif
