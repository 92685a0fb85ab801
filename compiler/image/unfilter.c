#include "compiler/image/unfilter.h"

#include <kiln/image.h>

#include <string.h>

enum {
    NONE,
    SUB,
    UP,
    AVERAGE,
    PAETH,
};

/* A pixel's bytes, with room to add them. The first and third come first. */
typedef int16_t channels __attribute__((vector_size(8)));

static inline channels load(const uint8_t *pixel) {
    uint32_t word;
    memcpy(&word, pixel, sizeof word);
    return (channels)((word | (uint64_t)word << 24) & 0x00FF00FF00FF00FF);
}

static inline void store(uint8_t *pixel, channels value, size_t size) {
    uint32_t word = (uint32_t)((uint64_t)value | (uint64_t)value >> 24);
    memcpy(pixel, &word, size);
}

static inline channels choose(channels mask, channels yes, channels no) {
    return (mask & yes) | (~mask & no);
}

/* The nearest of the three to left + up - corner. */
static inline channels paeth(channels left, channels up, channels corner) {
    channels rising = left < up;
    channels low = choose(rising, left, up), high = choose(rising, up, left);
    channels threshold = corner + corner + corner - up - left;
    return choose(threshold > low, choose(high > threshold, corner, low), high);
}

/* It is inlined for each filter and size. */
static inline __attribute__((always_inline)) void
undo(int filter, uint8_t *row, const uint8_t *above, size_t width, size_t size) {
    channels left = {0}, corner = {0};
    for (size_t at = 0; at < width * size; at += size) {
        channels up = load(above + at);
        channels guess = filter == SUB       ? left
                         : filter == UP      ? up
                         : filter == AVERAGE ? (left + up) >> 1
                                             : paeth(left, up, corner);
        left = (load(row + at) + guess) & 0xFF;
        corner = up;
        store(row + at, left, size);
    }
}

static inline __attribute__((always_inline)) void undo_rows(uint8_t *rows, size_t width,
                                                            size_t height, size_t size) {
    static const uint8_t zeros[4 * KILN_MAX_IMAGE_SIDE];
    const uint8_t *above = zeros;
    for (; height > 0 && *rows <= PAETH; height--, rows += 1 + width * size) {
        uint8_t *row = rows + 1;
        if (*rows == SUB) {
            undo(SUB, row, above, width, size);
        } else if (*rows == UP) {
            undo(UP, row, above, width, size);
        } else if (*rows == AVERAGE) {
            undo(AVERAGE, row, above, width, size);
        } else if (*rows == PAETH) {
            undo(PAETH, row, above, width, size);
        }
        *rows = NONE;
        above = row;
    }
}

void png_unfilter(uint8_t *rows, size_t width, size_t height, size_t pixel_size) {
    if (pixel_size == 3) {
        undo_rows(rows, width, height, 3);
    } else {
        undo_rows(rows, width, height, 4);
    }
}
