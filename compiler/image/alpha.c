#include "compiler/image/filter.h"

#include "compiler/support/memory.h"

#include <stdlib.h>
#include <string.h>

/* Further than any two pixels of an image lie apart. */
#define FAR (UINT16_MAX - 1)

typedef struct flood {
    const bitmap *image;
    rectangle area;
    uint16_t *distances; /* to the nearest visible pixel, in steps across and down */
} flood;

/* Coordinates are within the area; one that has wrapped below 0 lies outside it. */
static inline void take_if_nearer(const flood *fill, uint32_t x, uint32_t y, uint32_t from_x,
                                  uint32_t from_y) {
    rectangle area = fill->area;
    if (from_x >= area.width || from_y >= area.height) {
        return;
    }
    uint16_t *distance = &fill->distances[(size_t)y * area.width + x];
    uint16_t offered = (uint16_t)(fill->distances[(size_t)from_y * area.width + from_x] + 1);
    if (offered < *distance) {
        *distance = offered;
        memcpy(bitmap_at(fill->image, area.x + x, area.y + y),
               bitmap_at(fill->image, area.x + from_x, area.y + from_y), 3);
    }
}

/* A distance transform that carries colour: one sweep down and to the right, and one back. */
void bitmap_bleed(const bitmap *image, rectangle area) {
    flood fill = {image, area, must(malloc((size_t)area.width * area.height * sizeof(uint16_t)))};
    for (uint32_t y = 0; y < area.height; y++) {
        for (uint32_t x = 0; x < area.width; x++) {
            bool visible = bitmap_at(image, area.x + x, area.y + y)[3] > 0;
            fill.distances[(size_t)y * area.width + x] = visible ? 0 : FAR;
            take_if_nearer(&fill, x, y, x - 1, y);
            take_if_nearer(&fill, x, y, x, y - 1);
        }
    }
    for (uint32_t y = area.height; y-- > 0;) {
        for (uint32_t x = area.width; x-- > 0;) {
            take_if_nearer(&fill, x, y, x + 1, y);
            take_if_nearer(&fill, x, y, x, y + 1);
        }
    }
    free(fill.distances);
}

void pixels_premultiply(uint8_t *pixels, size_t count) {
    for (; count > 0; count--, pixels += 4) {
        for (int channel = 0; channel < 3; channel++) {
            pixels[channel] = (uint8_t)((pixels[channel] * pixels[3] + 127) / 255);
        }
    }
}

bool pixels_have_alpha(const uint8_t *pixels, size_t count, uint8_t alpha) {
    for (size_t i = 0; i < count; i++) {
        if (pixels[4 * i + 3] != alpha) {
            return false;
        }
    }
    return true;
}
