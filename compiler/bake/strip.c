#include "compiler/bake/strip.h"

#include "runtime/format/small.h"

enum {
    SLOT_BITS = 10, /* of the table of colours, which stays a quarter full */
    BLOCK = 16,     /* a loop over a multiple of it is one that compilers turn into vector code */
};

/* Colours are numbered as they first appear, and follow the indexes. */
static size_t make_palette(const kiln_bitmap *strip, uint8_t *filtered) {
    size_t count = (size_t)strip->width * strip->height;
    uint8_t *colors = filtered + count;
    uint16_t slots[1 << SLOT_BITS] = {0}; /* each is an index plus 1 */
    size_t used = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t color;
        memcpy(&color, strip->pixels + 4 * i, sizeof color);
        uint32_t slot = color * 0x9E3779B1U >> (32 - SLOT_BITS);
        while (slots[slot] && memcmp(colors + 4 * (size_t)(slots[slot] - 1), &color, 4) != 0) {
            slot = (slot + 1) % (1 << SLOT_BITS);
        }
        if (!slots[slot]) {
            if (used == KILN_PALETTE_SIZE) {
                return 0;
            }
            memcpy(colors + used, &color, sizeof color);
            used += sizeof color;
            slots[slot] = (uint16_t)(used / sizeof color);
        }
        filtered[i] = (uint8_t)(slots[slot] - 1);
    }
    return count + used;
}

static void subtract(uint8_t *restrict to, const uint8_t *restrict from, size_t size) {
    size_t blocks = size / BLOCK * BLOCK;
    for (size_t i = 0; i < blocks; i++) {
        to[i] = (uint8_t)(to[i] - from[i]);
    }
    for (size_t i = blocks; i < size; i++) {
        to[i] = (uint8_t)(to[i] - from[i]);
    }
}

static void predict_row(const kiln_bitmap *strip, uint32_t y, uint8_t method, uint8_t *to) {
    size_t size = (size_t)strip->width * 4;
    const uint8_t *row = kiln_bitmap_at(strip, 0, y);
    uint8_t unshifted[4 * KILN_MAX_IMAGE_SIDE];
    memcpy(to, row, size);
    if (method & KILN_STRIP_UP && y > 0) {
        subtract(to, row - size, size);
    }
    if (method & KILN_STRIP_LEFT) {
        memcpy(unshifted, to, size);
        subtract(to + 4, unshifted, size - 4);
    }
}

static inline void split(uint8_t *restrict red, uint8_t *restrict green, uint8_t *restrict blue,
                         uint8_t *restrict alpha, const uint8_t *restrict pixels, size_t count) {
    for (size_t x = 0; x < count; x++) {
        red[x] = (uint8_t)(pixels[4 * x] - pixels[4 * x + 1]);
        green[x] = pixels[4 * x + 1];
        blue[x] = (uint8_t)(pixels[4 * x + 2] - pixels[4 * x + 1]);
        alpha[x] = pixels[4 * x + 3];
    }
}

static void split_planes(uint8_t *red, size_t plane_size, const uint8_t *row, size_t width) {
    size_t blocks = width / BLOCK * BLOCK;
    split(red, red + plane_size, red + 2 * plane_size, red + 3 * plane_size, row, blocks);
    red += blocks;
    split(red, red + plane_size, red + 2 * plane_size, red + 3 * plane_size, row + 4 * blocks,
          width - blocks);
}

size_t strip_filter(const kiln_bitmap *strip, uint8_t method, uint8_t *filtered) {
    if (method == KILN_STRIP_PALETTE) {
        return make_palette(strip, filtered);
    }
    size_t width = strip->width;
    size_t count = width * strip->height;
    uint8_t row[4 * KILN_MAX_IMAGE_SIDE];
    for (uint32_t y = 0; y < strip->height; y++) {
        if (method & KILN_STRIP_PLANES) {
            predict_row(strip, y, method, row);
            split_planes(filtered + y * width, count, row, width);
        } else {
            predict_row(strip, y, method, filtered + 4 * width * y);
        }
    }
    return 4 * count;
}
