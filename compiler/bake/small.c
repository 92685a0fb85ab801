#include "compiler/bake/small.h"

#include "compiler/bake/strip.h"
#include "compiler/support/memory.h"
#include "runtime/base/checked.h"
#include "runtime/base/hash.h"
#include "runtime/format/small.h"
#include "runtime/pixels/bleed.h"
#include "runtime/pixels/finish.h"

#include <stdlib.h>
#include <zstd.h>

enum {
    /* Levels of zstd. The thorough one saves a tenth in ten times as long, so it is kept for what
     * is short already, where a well-made PNG is hardest to beat. */
    TRIAL_LEVEL = 1,
    USUAL_LEVEL = 7,
    THOROUGH_LEVEL = 17,
    SHORT_FRAME_SIZE = 16 << 10,

    TRIAL_SIZE = 256 << 10, /* of a strip's middle, on which the methods are compared */
    FILTERED_SIZE = KILN_STRIP_SIZE + KILN_PALETTE_SIZE,
    TRIED_SIZE = ZSTD_COMPRESSBOUND(FILTERED_SIZE),
    ZSTD_MEMORY = 16 << 20,
};

typedef struct encoder {
    const uint8_t *bytes;
    size_t size;
    const small_hints *hints;
    ZSTD_CCtx *zstd;
    uint8_t *filtered, *tried;
    uint8_t *copy; /* as large as the bytes */
    uint8_t *stored;
    size_t used; /* of `stored`; SIZE_MAX if that is too small */
} encoder;

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

static void put_byte(encoder *self, unsigned byte) {
    if (self->used < kiln_payload_bound(self->size)) {
        self->stored[self->used++] = (uint8_t)byte;
    } else {
        self->used = SIZE_MAX;
    }
}

/* The bytes from `second` on are of another nature, and get blocks with statistics of their own. */
static void put_frame(encoder *self, const uint8_t *bytes, size_t second, size_t size, int level) {
    if (self->used == SIZE_MAX) {
        return;
    }
    ZSTD_CCtx_reset(self->zstd, ZSTD_reset_session_and_parameters);
    ZSTD_CCtx_setParameter(self->zstd, ZSTD_c_compressionLevel,
                           size <= SHORT_FRAME_SIZE ? THOROUGH_LEVEL : level);
    ZSTD_CCtx_setPledgedSrcSize(self->zstd, size);
    ZSTD_outBuffer out = {self->stored, kiln_payload_bound(self->size), self->used};
    ZSTD_inBuffer first = {bytes, second, 0}, rest = {bytes + second, size - second, 0};
    bool done =
        (second == 0 || ZSTD_compressStream2(self->zstd, &out, &first, ZSTD_e_flush) == 0) &&
        ZSTD_compressStream2(self->zstd, &out, &rest, ZSTD_e_end) == 0;
    self->used = done ? out.pos : SIZE_MAX;
}

static void start(encoder *self, kiln_small_form form) {
    self->used = 0;
    put_byte(self, form);
    /* Equal payloads are shared, and equal pixels may yet make different images. */
    for (unsigned i = 0; form != KILN_SMALL_BYTES && i < KILN_SMALL_TAG_SIZE; i++) {
        put_byte(self, (uint8_t)(self->hints->image->content_hash >> 8 * i));
    }
}

/* Returns whether the payload gives the bytes back. */
static bool finish(encoder *self) {
    while (self->used <= self->size / KILN_SMALL_BEST_RATIO) {
        put_byte(self, 0);
    }
    kiln_decoding decoding = {self->copy, self->size, self->size, self->hints->image,
                              &(kiln_allocator){0}};
    return self->used != SIZE_MAX && kiln_small_decode(self->stored, self->used, &decoding, NULL) &&
           memcmp(self->copy, self->bytes, self->size) == 0;
}

/* ---- Strips ---- */

static kiln_bitmap strip_at(const kiln_bitmap *picture, uint32_t y, uint32_t rows) {
    return (kiln_bitmap){kiln_bitmap_at(picture, 0, y), picture->width,
                         (uint32_t)smaller(rows, picture->height - y)};
}

typedef struct choice {
    uint8_t method;
    size_t cost; /* about the bytes that the whole strip takes */
} choice;

static choice choose_method(const encoder *self, const kiln_bitmap *strip) {
    static const uint8_t methods[] = {
        KILN_STRIP_PALETTE,
        0,
        KILN_STRIP_UP,
        KILN_STRIP_LEFT,
        KILN_STRIP_PLANES | KILN_STRIP_UP,
        KILN_STRIP_PLANES | KILN_STRIP_LEFT,
        KILN_STRIP_PLANES | KILN_STRIP_UP | KILN_STRIP_LEFT,
    };
    uint32_t rows = (uint32_t)smaller(TRIAL_SIZE / 4 / strip->width, strip->height);
    kiln_bitmap middle = strip_at(strip, (strip->height - rows) / 2, rows);
    bool few_colors = strip_filter(strip, KILN_STRIP_PALETTE, self->filtered) > 0;
    choice best = {0, SIZE_MAX};
    for (size_t i = few_colors ? 0 : 1; i < KILN_COUNT(methods); i++) {
        size_t size = strip_filter(&middle, methods[i], self->filtered);
        size = ZSTD_compressCCtx(self->zstd, self->tried, TRIED_SIZE, self->filtered, size,
                                 TRIAL_LEVEL);
        best = size < best.cost ? (choice){methods[i], size} : best;
    }
    best.cost = best.cost * strip->height / rows;
    return best;
}

static size_t estimate(const encoder *self, const kiln_bitmap *picture) {
    size_t total = 0;
    for (uint32_t y = 0, rows = kiln_strip_rows(picture->width); y < picture->height; y += rows) {
        kiln_bitmap strip = strip_at(picture, y, rows);
        total += choose_method(self, &strip).cost;
    }
    return total;
}

static void put_strips(encoder *self, const kiln_bitmap *picture) {
    for (uint32_t y = 0, rows = kiln_strip_rows(picture->width); y < picture->height; y += rows) {
        kiln_bitmap strip = strip_at(picture, y, rows);
        uint8_t method = choose_method(self, &strip).method;
        put_byte(self, method);
        size_t size = strip_filter(&strip, method, self->filtered);
        if (method == KILN_STRIP_PALETTE) {
            put_frame(self, self->filtered, (size_t)strip.width * strip.height, size,
                      THOROUGH_LEVEL);
        } else {
            put_frame(self, self->filtered, 0, size, USUAL_LEVEL);
        }
    }
}

/* ---- Leaving bleeding to the reader ---- */

/* Whether bleeding by the hints changes nothing. */
static bool was_bled(const small_hints *hints, const kiln_bitmap *picture) {
    size_t size = (size_t)picture->width * picture->height * 4;
    uint64_t before = kiln_hash(picture->pixels, size, 0);
    for (uint32_t i = 0; i < hints->bled_count; i++) {
        if (!kiln_bitmap_bleed_grid(picture, &hints->bled[i], &(kiln_allocator){0}, NULL)) {
            return false;
        }
    }
    return kiln_hash(picture->pixels, size, 0) == before;
}

static bool shows_anything(const kiln_bitmap *picture, kiln_pixel_area area) {
    for (uint32_t y = area.y; y < area.y + area.height; y++) {
        for (uint32_t x = area.x; x < area.x + area.width; x++) {
            if (kiln_bitmap_at(picture, x, y)[3] > 0) {
                return true;
            }
        }
    }
    return false;
}

/* Blackens the pixels that bleeding will colour. It leaves an empty cell as it finds it. */
static void unbleed(const kiln_bitmap *picture, const kiln_grid *grid) {
    for (uint32_t cell = 0; cell < grid->rows * grid->columns; cell++) {
        kiln_pixel_area area = kiln_area_of_cell(grid, cell);
        uint32_t rows = shows_anything(picture, area) ? area.height : 0;
        for (uint32_t y = 0; y < rows; y++) {
            kiln_bitmap row = {kiln_bitmap_at(picture, area.x, area.y + y), area.width, 1};
            kiln_bitmap_restore_hidden(&row, 0);
        }
    }
}

static void put_grids(encoder *self) {
    uint8_t *next = self->filtered;
    for (uint32_t i = 0; i < self->hints->bled_count; i++) {
        const kiln_grid *grid = &self->hints->bled[i];
        const uint32_t fields[] = {grid->origin_x,     grid->origin_y,  grid->frame_width,
                                   grid->frame_height, grid->spacing_x, grid->spacing_y,
                                   grid->rows,         grid->columns};
        for (size_t field = 0; field < KILN_COUNT(fields); field++) {
            *next++ = (uint8_t)fields[field];
            *next++ = (uint8_t)(fields[field] >> 8);
        }
    }
    put_frame(self, self->filtered, 0, (size_t)(next - self->filtered), USUAL_LEVEL);
}

/* ---- The forms, from the smallest ---- */

static kiln_bitmap level_0(const encoder *self) {
    return kiln_image_rows(self->hints->image, (uint8_t *)self->bytes);
}

/* Bleeding takes time at every load, so it must save a thirtieth. It does most for pixel art. */
static bool store_unbled(encoder *self) {
    const small_hints *hints = self->hints;
    kiln_bitmap whole = level_0(self);
    if (hints->bled_count == 0 || hints->bled_count > KILN_STRIP_SIZE / KILN_SMALL_GRID_SIZE ||
        hints->image->alpha != KILN_ALPHA_STRAIGHT || whole.height != hints->image->height) {
        return false;
    }
    kiln_bitmap picture = kiln_image_rows(hints->image, self->copy);
    memcpy(picture.pixels, whole.pixels, (size_t)whole.width * whole.height * 4);
    kiln_bitmap_turn_over(&picture);
    if (!was_bled(hints, &picture)) {
        return false;
    }
    for (uint32_t i = 0; i < hints->bled_count; i++) {
        unbleed(&picture, &hints->bled[i]);
    }
    self->used = 0;
    put_grids(self);
    size_t plain = estimate(self, &whole);
    if (self->used == SIZE_MAX || self->used + estimate(self, &picture) + plain / 30 >= plain) {
        return false;
    }
    start(self, KILN_SMALL_UNBLED);
    put_strips(self, &picture);
    put_grids(self);
    return finish(self);
}

static bool store_picture(encoder *self) {
    kiln_bitmap picture = level_0(self);
    start(self, KILN_SMALL_PICTURE);
    put_strips(self, &picture);
    return finish(self);
}

static bool store_bytes(encoder *self) {
    start(self, KILN_SMALL_BYTES);
    for (size_t done = 0; done < self->size; done += KILN_STRIP_SIZE) {
        put_frame(self, self->bytes + done, 0, smaller(self->size - done, KILN_STRIP_SIZE),
                  THOROUGH_LEVEL);
    }
    return finish(self);
}

kiln_payload small_encode(const uint8_t *bytes, size_t size, const small_hints *hints,
                          uint8_t *stored) {
    encoder self = {
        .bytes = bytes,
        .size = size,
        .hints = hints,
        .zstd = must(ZSTD_createCCtx()),
        .filtered = must(malloc(FILTERED_SIZE)),
        .tried = must(malloc(TRIED_SIZE)),
        .copy = must(malloc(size + 1)),
        .stored = stored,
    };
    bool is_picture = hints->image && hints->image->format == KILN_PIXELS_RGBA8;
    bool done = (is_picture && (store_unbled(&self) || store_picture(&self))) || store_bytes(&self);
    must(done ? stored : NULL); /* only a lack of memory fails the last of those */
    ZSTD_freeCCtx(self.zstd);
    free(self.filtered);
    free(self.tried);
    free(self.copy);
    return (kiln_payload){
        .size = self.used, .checksum = kiln_hash(stored, self.used, 0), .codec = KILN_CODEC_SMALL};
}

/* Bleeding takes half as much as level 0. */
size_t small_memory(size_t size) {
    return size + size / 2 + FILTERED_SIZE + TRIED_SIZE + ZSTD_MEMORY;
}

int small_version(void) {
    return (int)ZSTD_versionNumber();
}
