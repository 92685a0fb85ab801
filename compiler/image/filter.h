/* What is done to decoded pixels on their way into a catalogue. */
#ifndef COMPILER_IMAGE_FILTER_H
#define COMPILER_IMAGE_FILTER_H

#include "compiler/image/image.h"

#include <kiln/sheet.h>

#include <string.h>

typedef struct rectangle {
    uint32_t x, y;
    uint32_t width, height;
} rectangle;

static inline rectangle rectangle_of_cell(const kiln_grid *grid, uint32_t cell) {
    return (rectangle){
        grid->origin_x + cell % grid->columns * (grid->frame_width + grid->spacing_x),
        grid->origin_y + cell / grid->columns * (grid->frame_height + grid->spacing_y),
        grid->frame_width, grid->frame_height};
}

/* Copies `area` of `from` to `x`, `y` of `to`, where it must fit. */
static inline void bitmap_copy(const bitmap *to, uint32_t x, uint32_t y, const bitmap *from,
                               rectangle area) {
    for (uint32_t row = 0; row < area.height; row++) {
        memcpy(bitmap_at(to, x, y + row), bitmap_at(from, area.x, area.y + row),
               (size_t)area.width * 4);
    }
}

void pixels_premultiply(uint8_t *pixels, size_t count);

/* Whether each of `count` pixels has this alpha. */
bool pixels_have_alpha(const uint8_t *pixels, size_t count, uint8_t alpha);

#endif
