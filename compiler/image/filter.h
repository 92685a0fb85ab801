/* Parts of bitmaps. */
#ifndef COMPILER_IMAGE_FILTER_H
#define COMPILER_IMAGE_FILTER_H

#include "compiler/image/image.h"

#include <kiln/sheet.h>

#include <string.h>

typedef kiln_pixel_area rectangle;

/* Copies `area` of `from` to `x`, `y` of `to`, where it must fit. */
static inline void bitmap_copy(const bitmap *to, uint32_t x, uint32_t y, const bitmap *from,
                               rectangle area) {
    for (uint32_t row = 0; row < area.height; row++) {
        memcpy(bitmap_at(to, x, y + row), bitmap_at(from, area.x, area.y + row),
               (size_t)area.width * 4);
    }
}

#endif
