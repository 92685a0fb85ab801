/* Laying an image's grids out again, so that filtering never mixes neighbouring cells.
 *
 * Each cell gets a slot: the cell, and its edge pixels repeated at least `border` times on each
 * side. Slots start and end on multiples of the border, a power of two. So down to the mip level
 * where the border is one texel, no texel that a cell's quad can reach holds another's colour. */
#ifndef COMPILER_IMAGE_EXTRUDE_H
#define COMPILER_IMAGE_EXTRUDE_H

#include "compiler/image/image.h"

#include <kiln/sheet.h>

typedef struct grid_move {
    kiln_grid from;
    kiln_grid to;
} grid_move;

typedef struct extrusion {
    uint32_t border;
    grid_move *moves;
    uint32_t move_count;
    uint32_t width, height; /* of the new image */
    uint64_t key;           /* equal for equal moves */
} extrusion;

/* Fills each move's `to`, the size and the key. False if the new image would be past the limit. */
bool extrusion_plan(extrusion *plan);

/* The new image. With `bleed`, colour spreads within each slot. Empty if memory ran out. */
bitmap extrusion_apply(const extrusion *plan, const bitmap *source, bool bleed);

#endif
