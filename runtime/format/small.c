#include "runtime/format/small.h"

#include "runtime/assets/sheet.h"
#include "runtime/base/error.h"
#include "runtime/pixels/bleed.h"
#include "runtime/pixels/finish.h"

/* For a context in memory from the caller's allocator. */
#define ZSTD_STATIC_LINKING_ONLY
#include <zstd.h>

/* Bytes at a time: a loop of fixed length is one that compilers turn into vector code. */
#define BLOCK 16

typedef struct reader {
    const uint8_t *next, *end;
    const kiln_decoding *decoding;
    ZSTD_DCtx *zstd;
    uint8_t *frame; /* the last one read */
    size_t frame_size, frame_room;
    kiln_error *error;
} reader;

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

static bool refuse(const reader *self) {
    return kiln_decoding_fail(self->decoding, self->error);
}

static bool read_frame(reader *self) {
    size_t size = ZSTD_findFrameCompressedSize(self->next, (size_t)(self->end - self->next));
    if (ZSTD_isError(size)) {
        return refuse(self);
    }
    self->frame_size =
        ZSTD_decompressDCtx(self->zstd, self->frame, self->frame_room, self->next, size);
    self->next += size;
    return !ZSTD_isError(self->frame_size) || refuse(self);
}

static bool read_padding(reader *self) {
    while (self->next < self->end && *self->next == 0) {
        self->next++;
    }
    return self->next == self->end || refuse(self);
}

static bool read_bytes(reader *self) {
    const kiln_decoding *to = self->decoding;
    for (size_t done = 0; done < to->size; done += KILN_STRIP_SIZE) {
        if (!read_frame(self)) {
            return false;
        }
        if (self->frame_size != smaller(to->size - done, KILN_STRIP_SIZE)) {
            return refuse(self);
        }
        if (done < to->wanted) {
            memcpy((uint8_t *)to->bytes + done, self->frame,
                   smaller(to->wanted - done, self->frame_size));
        }
    }
    return read_padding(self);
}

/* ---- A strip of pixels ---- */

static inline void join(uint8_t *restrict pixels, const uint8_t *restrict red, size_t plane_size,
                        size_t count) {
    const uint8_t *green = red + plane_size, *blue = green + plane_size, *alpha = blue + plane_size;
    for (size_t x = 0; x < count; x++) {
        pixels[4 * x] = (uint8_t)(red[x] + green[x]);
        pixels[4 * x + 1] = green[x];
        pixels[4 * x + 2] = (uint8_t)(blue[x] + green[x]);
        pixels[4 * x + 3] = alpha[x];
    }
}

static void join_planes(uint8_t *restrict row, const uint8_t *restrict red, size_t plane_size,
                        size_t width) {
    size_t blocks = width / BLOCK * BLOCK;
    join(row, red, plane_size, blocks);
    join(row + 4 * blocks, red + blocks, plane_size, width - blocks);
}

/* Every other channel is summed in one word, where a carry has room. */
static void add_left(uint8_t *row, size_t width) {
    uint32_t even = 0, odd = 0;
    for (; width > 0; width--, row += 4) {
        uint32_t pixel;
        memcpy(&pixel, row, sizeof pixel);
        even = (even + (pixel & 0x00FF00FF)) & 0x00FF00FF;
        odd = (odd + (pixel & 0xFF00FF00)) & 0xFF00FF00;
        pixel = even | odd;
        memcpy(row, &pixel, sizeof pixel);
    }
}

static void add_above(uint8_t *restrict row, const uint8_t *restrict above, size_t size) {
    size_t at = 0;
    for (; at + BLOCK <= size; at += BLOCK) {
        for (size_t i = 0; i < BLOCK; i++) {
            row[at + i] = (uint8_t)(row[at + i] + above[at + i]);
        }
    }
    for (; at < size; at++) {
        row[at] = (uint8_t)(row[at] + above[at]);
    }
}

static void undo_filters(const kiln_bitmap *strip, const uint8_t *filtered, uint8_t method) {
    size_t width = strip->width;
    for (uint32_t y = 0; y < strip->height; y++) {
        uint8_t *row = kiln_bitmap_at(strip, 0, y);
        if (method & KILN_STRIP_PLANES) {
            join_planes(row, filtered + y * width, width * strip->height, width);
        } else {
            memcpy(row, filtered + 4 * width * y, 4 * width);
        }
        if (method & KILN_STRIP_LEFT) {
            add_left(row, width);
        }
        if (method & KILN_STRIP_UP && y > 0) {
            add_above(row, row - 4 * width, 4 * width);
        }
    }
}

static bool look_up_colors(const reader *self, uint8_t *pixels, size_t count) {
    if (self->frame_size < count || self->frame_size - count > KILN_PALETTE_SIZE) {
        return refuse(self);
    }
    const uint8_t *indexes = self->frame;
    uint8_t colors[KILN_PALETTE_SIZE] = {0};
    memcpy(colors, indexes + count, self->frame_size - count);
    for (size_t i = 0; i < count; i++) {
        memcpy(pixels + 4 * i, colors + 4 * indexes[i], 4);
    }
    return true;
}

static bool read_strip(reader *self, const kiln_bitmap *strip) {
    if (self->next == self->end || *self->next > KILN_STRIP_PALETTE) {
        return refuse(self);
    }
    uint8_t method = *self->next++;
    size_t count = (size_t)strip->width * strip->height;
    if (!read_frame(self)) {
        return false;
    }
    if (method == KILN_STRIP_PALETTE) {
        return look_up_colors(self, strip->pixels, count);
    }
    if (self->frame_size != 4 * count) {
        return refuse(self);
    }
    undo_filters(strip, self->frame, method);
    return true;
}

/* ---- An image ---- */

static kiln_grid load_grid(const uint8_t *bytes) {
    uint32_t at[KILN_SMALL_GRID_SIZE / 2];
    for (size_t i = 0; i < KILN_SMALL_GRID_SIZE / 2; i++) {
        at[i] = bytes[2 * i] | (uint32_t)bytes[2 * i + 1] << 8;
    }
    return (kiln_grid){at[0], at[1], at[2], at[3], at[4], at[5], at[6], at[7]};
}

/* The areas are bounded, so that a few bytes cannot ask for endless work. */
static bool bleed_again(reader *self, const kiln_bitmap *picture) {
    if (!read_frame(self)) {
        return false;
    }
    if (self->frame_size % KILN_SMALL_GRID_SIZE != 0) {
        return refuse(self);
    }
    uint64_t left = (uint64_t)picture->width * picture->height * (KILN_MOST_COVERINGS + 2);
    for (size_t at = 0; at < self->frame_size; at += KILN_SMALL_GRID_SIZE) {
        kiln_grid grid = load_grid(self->frame + at);
        uint64_t area = kiln_grid_area(&grid);
        if (area == 0 || area > left || !kiln_grid_fits(&grid, picture->width, picture->height)) {
            return refuse(self);
        }
        left -= area;
        if (!kiln_bitmap_bleed_grid(picture, &grid, self->decoding->allocator, self->error)) {
            return false;
        }
    }
    kiln_bitmap_turn_over(picture);
    return true;
}

static bool read_picture(reader *self, bool unbled) {
    const kiln_decoding *to = self->decoding;
    const kiln_image_info *image = to->image;
    if (!image || image->format != KILN_PIXELS_RGBA8 ||
        self->end - self->next < KILN_SMALL_TAG_SIZE) {
        return refuse(self);
    }
    self->next += KILN_SMALL_TAG_SIZE;
    kiln_bitmap all = kiln_image_rows(image, to->bytes);
    if (unbled && all.height != image->height) {
        return refuse(self);
    }
    uint32_t rows = kiln_strip_rows(all.width);
    for (uint32_t y = 0; y < all.height; y += rows) {
        kiln_bitmap strip = {kiln_bitmap_at(&all, 0, y), all.width,
                             (uint32_t)smaller(rows, all.height - y)};
        if (!read_strip(self, &strip)) {
            return false;
        }
    }
    return (!unbled || bleed_again(self, &all)) && read_padding(self) &&
           (to->wanted < to->size ||
            kiln_image_make_levels(image, to->bytes, to->allocator, self->error));
}

bool kiln_small_decode(const uint8_t *stored, size_t stored_size, const kiln_decoding *decoding,
                       kiln_error *error) {
    if (stored_size == 0 || stored[0] > KILN_SMALL_UNBLED) {
        return kiln_decoding_fail(decoding, error);
    }
    size_t context_size = ZSTD_estimateDCtxSize();
    size_t room = smaller(decoding->size, KILN_STRIP_SIZE) + KILN_PALETTE_SIZE;
    uint8_t *memory = kiln_allocate_raw(decoding->allocator, context_size + room, error);
    if (!memory) {
        return false;
    }
    reader self = {
        .next = stored + 1,
        .end = stored + stored_size,
        .decoding = decoding,
        .zstd = ZSTD_initStaticDCtx(memory, context_size),
        .frame = memory + context_size,
        .frame_room = room,
        .error = error,
    };
    bool done = stored[0] == KILN_SMALL_BYTES ? read_bytes(&self)
                                              : read_picture(&self, stored[0] == KILN_SMALL_UNBLED);
    kiln_free(decoding->allocator, memory);
    return done;
}
