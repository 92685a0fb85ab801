/* Tiled's objects: read as the file has them, and then placed in a world with Y up. */
#ifndef COMPILER_SOURCES_TILED_OBJECT_H
#define COMPILER_SOURCES_TILED_OBJECT_H

#include "compiler/sources/model/art.h"
#include "runtime/assets/map_grid.h"

typedef struct tiled_point {
    double x, y;
} tiled_point;

/* In Tiled's pixels, with Y down. */
typedef struct tiled_object {
    kiln_map_object object; /* all but where it lies */
    tiled_point position, size;
    double degrees;             /* clockwise */
    tiled_point anchor;         /* where `position` is in its box, as fractions from the top left */
    const tiled_point *outline; /* of a polygon or a polyline, from `position` */
    uint32_t outline_count;
} tiled_object;

/* What `node` says, over the object of its template, which may be NULL. Its tile is left to the
 * caller. */
tiled_object tiled_object_read(art *art, const json *node, const tiled_object *base);

/* `offset` is in the world. What lies beyond `farthest` is reported at `node`. False once the art
 * has more objects and properties than its limit. */
bool tiled_object_place(art *art, const json *node, const tiled_object *object,
                        const kiln_map_grid *grid, kiln_point offset, float farthest,
                        kiln_map_object *placed);

#endif
