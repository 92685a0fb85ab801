/* Drawing a map as Tiled does. It costs what the pass's camera sees, however large the map is. */
#ifndef KILN_MAP_DRAWING_H
#define KILN_MAP_DRAWING_H

#include <kiln/map.h>
#include <kiln/sprite.h>

/* A map's description joined to its sheets: a shared object, which usually comes from a generation.
 */
typedef struct kiln_map kiln_map;

typedef struct kiln_map_options {
    const kiln_map_info *info;       /* borrowed for the map's life */
    const void *owner;               /* a shared object that keeps `info` alive, or NULL */
    const kiln_sheet *const *sheets; /* each that a tileset or an image layer names, in any order */
    uint32_t sheet_count;
} kiln_map_options;

/* Refuses an `info` that a catalogue could not hold. */
KILN_API kiln_map *kiln_map_create(kiln_device *device, const kiln_map_options *options,
                                   kiln_error *error);
KILN_API const kiln_map_info *kiln_map_get_info(const kiln_map *map);

/* Shows or hides a layer, or all of a group, whatever the map says. */
typedef struct kiln_map_layer_choice {
    kiln_id name;
    bool visible;
    uint32_t id; /* Tiled's, if the name is zeroed */
} kiln_map_layer_choice;

/* A sprite that stands among a layer's tiles or tile objects. */
typedef struct kiln_actor {
    const kiln_sheet *sheet;
    uint32_t cell;
    kiln_placement placement;
    const kiln_paint *paint; /* NULL for the map's; it is sorted by its Y less this paint's lift */
} kiln_actor;

typedef struct kiln_map_drawing {
    /* By name, the first layer to draw and the first not to; zeroed, the map's ends. */
    kiln_id from, before;
    const kiln_map_layer_choice *choices; /* of two for one layer, the later wins */
    uint32_t choice_count;
    double time_ms; /* for animated tiles */
    const kiln_tile_edits *edits;
    float x, y;       /* where the map's origin lies in the pass */
    bool no_parallax; /* as in the pictures that Tiled exports */

    /* They come in any order, and are drawn from the highest to the lowest among what the layer of
     * that name has, even if it is hidden, or a group's top layer; with no name, after the layers.
     * A square tile stands on the bottom of its place, and a diamond or hexagon on its middle. */
    const kiln_actor *actors;
    uint32_t actor_count;
    kiln_id actor_layer;
} kiln_map_drawing;

/* Draws tile layers, tile objects and image layers, but not the background colour. `drawing` and
 * `paint` may be NULL. A name that no layer has is KILN_ERROR_NOT_FOUND, and a call that fails adds
 * nothing. In KILN_ORDER_BY_Y a map goes behind all else at its depth, so a part that is to cover
 * sprites needs a lower one. A material that lacks the projection, view or model gets every tile,
 * seen or not. */
KILN_API bool kiln_pass_add_map(kiln_pass *pass, const kiln_map *map,
                                const kiln_map_drawing *drawing, const kiln_paint *paint,
                                kiln_error *error);

#endif
