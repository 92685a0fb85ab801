/* Pictures in memory, for the filters that baking and loading share. */
#ifndef KILN_PIXELS_BITMAP_H
#define KILN_PIXELS_BITMAP_H

#include <kiln/image.h>

/* RGBA8 with no padding, top row first. */
typedef struct kiln_bitmap {
    uint8_t *pixels;
    uint32_t width;
    uint32_t height;
} kiln_bitmap;

typedef struct kiln_pixel_area {
    uint32_t x, y;
    uint32_t width, height;
} kiln_pixel_area;

static inline uint8_t *kiln_bitmap_at(const kiln_bitmap *image, uint32_t x, uint32_t y) {
    return image->pixels + ((size_t)y * image->width + x) * 4;
}

static inline kiln_pixel_area kiln_area_of_cell(const kiln_grid *grid, uint32_t cell) {
    return (kiln_pixel_area){
        grid->origin_x + cell % grid->columns * (grid->frame_width + grid->spacing_x),
        grid->origin_y + cell / grid->columns * (grid->frame_height + grid->spacing_y),
        grid->frame_width, grid->frame_height};
}

#endif
