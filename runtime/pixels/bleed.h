/* Giving transparent pixels the colour of the nearest visible ones, so that filtering across an
 * edge brings in no other colour. Alpha does not change. Only a lack of memory fails. */
#ifndef KILN_PIXELS_BLEED_H
#define KILN_PIXELS_BLEED_H

#include "runtime/pixels/bitmap.h"

/* Grids may overlap without end. Past this many times the image's area the rest are left out. */
#define KILN_MOST_COVERINGS 8

static inline uint64_t kiln_grid_area(const kiln_grid *grid) {
    return (uint64_t)grid->frame_width * grid->frame_height * grid->rows * grid->columns;
}

/* 0xRRGGBBFF if there are transparent pixels and all have that colour, which then cannot be data.
 * Otherwise 0. */
uint32_t kiln_bitmap_hidden_color(const kiln_bitmap *image);

/* Undoes the bleeding of an image that had this hidden colour. */
void kiln_bitmap_restore_hidden(const kiln_bitmap *image, uint32_t color);

/* Colour spreads within `area` alone. */
bool kiln_bitmap_bleed(const kiln_bitmap *image, kiln_pixel_area area,
                       const kiln_allocator *allocator, kiln_error *error);

/* The same for each cell of a grid. */
bool kiln_bitmap_bleed_grid(const kiln_bitmap *image, const kiln_grid *grid,
                            const kiln_allocator *allocator, kiln_error *error);

/* Orders the grids on an image of this size for the next function, and leaves those that make a
 * difference to it, once each. Returns how many. */
uint32_t kiln_grids_sort(kiln_grid *grids, uint32_t count, uint32_t width, uint32_t height);

/* Bleeds the whole image, and each cell of the grids from its own pixels. Where cells overlap, the
 * earlier grid's wins. */
bool kiln_bitmap_bleed_cells(const kiln_bitmap *image, const kiln_grid *grids, uint32_t count,
                             const kiln_allocator *allocator, kiln_error *error);

/* What that does: the whole image if `whole`, and then the first `count` grids, from the last. */
typedef struct kiln_bleed_plan {
    bool whole;
    uint32_t count;
} kiln_bleed_plan;

kiln_bleed_plan kiln_bleed_plan_for(const kiln_grid *grids, uint32_t count, uint32_t width,
                                    uint32_t height);

#endif
