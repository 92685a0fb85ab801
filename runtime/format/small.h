/* The codec for shipping: zstd, over only those pixels that the rest can be worked out from.
 * docs/catalogue-format.md gives the bytes, and compiler/bake/small.c writes them. */
#ifndef KILN_FORMAT_SMALL_H
#define KILN_FORMAT_SMALL_H

#include "runtime/format/payload.h"

/* The first byte. */
typedef enum kiln_small_form {
    KILN_SMALL_BYTES,
    KILN_SMALL_PICTURE, /* an image's level 0 */
    KILN_SMALL_UNBLED,  /* the same, turned over, and without what bleeding adds */
} kiln_small_form;

/* How a strip of pixels is stored: a palette, or any of the others together. */
enum {
    KILN_STRIP_LEFT = 1,   /* less the pixel before */
    KILN_STRIP_UP = 2,     /* less the row before */
    KILN_STRIP_PLANES = 4, /* channel by channel, with red and blue less green */
    KILN_STRIP_PALETTE = 8,
};

enum {
    KILN_STRIP_SIZE = 1 << 20, /* the most that one stands for */
    KILN_PALETTE_SIZE = 256 * 4,
    KILN_SMALL_TAG_SIZE = 4,
    KILN_SMALL_GRID_SIZE = 16,
    KILN_SMALL_BEST_RATIO = 4096, /* zeros are added to a payload that would beat it */
};

static inline uint32_t kiln_strip_rows(uint32_t width) {
    return KILN_STRIP_SIZE / 4 / width;
}

/* As kiln_payload_decode. */
bool kiln_small_decode(const uint8_t *stored, size_t stored_size, const kiln_decoding *decoding,
                       kiln_error *error);

#endif
