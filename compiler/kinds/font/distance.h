/* A glyph's signed distance field, from a finer drawing of it. Working from coverage, and not from
 * the outline, it is not misled by contours that overlap, as those of variable fonts do. */
#ifndef COMPILER_KINDS_FONT_DISTANCE_H
#define COMPILER_KINDS_FONT_DISTANCE_H

#include "compiler/image/image.h"

#include <kiln/font.h>

typedef struct fine_drawing {
    const uint8_t *coverage; /* tight rows, from the top */
    int width, height;
    float left, top; /* in the glyph's pixels, from the top left of its rectangle */
    float step;      /* the side of one of its own pixels, likewise */
} fine_drawing;

/* Writes the alpha of the glyph's rectangle, as kiln_font_info's `spread` describes. */
void distance_draw(const fine_drawing *drawing, uint32_t spread, const kiln_glyph *glyph,
                   const bitmap *page);

#endif
