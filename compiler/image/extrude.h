/* Choosing where grids go when they are extruded; runtime/pixels/extrude.h has the layout. */
#ifndef COMPILER_IMAGE_EXTRUDE_H
#define COMPILER_IMAGE_EXTRUDE_H

#include "compiler/image/image.h"
#include "runtime/pixels/extrude.h"

typedef struct extrusion {
    uint32_t border;
    kiln_grid_move *moves;
    uint32_t move_count;
    uint32_t width, height; /* of the new image */
    uint64_t key;           /* equal for equal moves */
} extrusion;

/* Fills each move's `to`, the size and the key. False if the new image would be past the limit. */
bool extrusion_plan(extrusion *plan);

/* The new image. With `bleed`, colour spreads within each slot. Empty if memory ran out. */
bitmap extrusion_apply(const extrusion *plan, const bitmap *source, bool bleed);

#endif
