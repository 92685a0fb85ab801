/* Giving transparent pixels the colour of the nearest visible ones, so that filtering across an
 * edge brings in no other colour. Alpha does not change. False means that memory ran out. */
#ifndef COMPILER_IMAGE_BLEED_H
#define COMPILER_IMAGE_BLEED_H

#include "compiler/image/filter.h"

/* Whether there are transparent pixels, and all have one colour, which then cannot be data. */
bool bitmap_hides_one_color(const bitmap *image);

/* Colour spreads within `area` alone. */
bool bitmap_bleed(const bitmap *image, rectangle area);

/* Bleeds the whole image, and each cell of the grids from its own pixels. Where cells overlap, the
 * earlier grid's wins. */
bool bitmap_bleed_cells(const bitmap *image, const kiln_grid *grids, uint32_t count);

#endif
