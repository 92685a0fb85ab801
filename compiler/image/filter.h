/* What is done to decoded pixels on their way into a catalogue. */
#ifndef COMPILER_IMAGE_FILTER_H
#define COMPILER_IMAGE_FILTER_H

#include "compiler/image/image.h"

typedef struct rectangle {
    uint32_t x, y;
    uint32_t width, height;
} rectangle;

/* Fills `half`, whose sides are half of `whole`'s, rounded down but at least 1. Each pixel is the
 * mean of the area that it covers, its colour weighted by alpha. Where all of that area is
 * transparent the colours count equally, so that bled colour survives. */
void bitmap_halve(const bitmap *whole, const bitmap *half, bool linear_light);

/* Gives each transparent pixel of `area` the colour of the nearest visible one in it. */
void bitmap_bleed(const bitmap *image, rectangle area);

void pixels_premultiply(uint8_t *pixels, size_t count);

/* Whether each of `count` pixels has this alpha. */
bool pixels_have_alpha(const uint8_t *pixels, size_t count, uint8_t alpha);

#endif
