/* Laying an image's grids out again, so that filtering never mixes neighbouring cells.
 *
 * Each cell gets a slot: the cell, and its edge pixels repeated at least `border` times on each
 * side. Slots start and end on multiples of the border, a power of two. So down to the mip level
 * where the border is one texel, no texel that a cell's quad can reach holds another's colour. */
#ifndef KILN_PIXELS_EXTRUDE_H
#define KILN_PIXELS_EXTRUDE_H

#include "runtime/base/checked.h"
#include "runtime/pixels/bitmap.h"

/* Ends the name of the second image that holds a file's cells, where the first must stay whole. */
#define KILN_EXTRUDED_SUFFIX "#extruded"

static inline uint32_t kiln_slot_side(uint32_t frame_side, uint32_t border) {
    return (uint32_t)kiln_align(frame_side, border) + 2 * border;
}

/* The order in which an image keeps its moves: by the row and then the column where they end. */
int kiln_order_moves(const void *a, const void *b);

/* Whether a checked image's moves can be carried out. Fails with KILN_ERROR_DAMAGED. */
bool kiln_extrusion_check(const kiln_image_info *image, kiln_error *error);

/* Fills the slots of one grid on `image`. With `bleed`, colour spreads within each. Only a lack of
 * memory fails. */
bool kiln_extrude_grid(const kiln_bitmap *image, const kiln_bitmap *source,
                       const kiln_grid_move *move, uint32_t border, bool bleed,
                       const kiln_allocator *allocator, kiln_error *error);

#endif
