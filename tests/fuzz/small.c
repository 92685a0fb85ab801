/* A payload of the codec small, after four bytes that give its image's shape and options. */
#include "compiler/bake/small.h"

#include "runtime/assets/pixels.h"
#include "runtime/format/small.h"
#include "runtime/pixels/bleed.h"
#include "runtime/pixels/finish.h"
#include "tests/fuzz/fuzz.h"

#include <zstd.h>

enum {
    SHAPE_SIZE = 4
};

static const kiln_allocator heap;

static kiln_image_info image_of(const uint8_t *shape) {
    kiln_image_info image = {
        .width = 1 + shape[0] % 64,
        .height = 1 + shape[1] % 64,
        .layer_count = shape[2] % 4,
        .volume = shape[2] % 4 && shape[2] & 4,
        .alpha = shape[3] & 1 ? KILN_ALPHA_PREMULTIPLIED : KILN_ALPHA_STRAIGHT,
        .source.options = {.linear_light = shape[3] & 2, .color_space = shape[3] >> 2 & 1},
    };
    image.level_count = shape[3] & 8 ? 1 : kiln_image_whole_chain(&image);
    return image;
}

static bool run(char *bytes, size_t size) {
    if (size < SHAPE_SIZE) {
        return false;
    }
    const uint8_t *input = (const uint8_t *)bytes;
    kiln_image_info image = image_of(input);
    size_t whole = kiln_image_size(&image);
    size_t wanted = input[3] & 16 ? kiln_image_level(&image, 0).size : whole;
    kiln_decoding decoding = {malloc(wanted), whole, wanted, &image, &heap};
    kiln_error error;
    bool decoded = kiln_small_decode(input + SHAPE_SIZE, size - SHAPE_SIZE, &decoding, &error);
    require(decoded || error.code == KILN_ERROR_DAMAGED, "%s", error.message);
    free(decoding.bytes);
    return decoded;
}

/* Pixel art, slopes and noise, in each form. */
static void write_seeds(scratch folder) {
    for (uint64_t i = 0, seed = 0; i < 12; i++) {
        const uint8_t shape[SHAPE_SIZE] = {i % 3 ? 10 : 63, i % 3 ? 6 : 63, i < 6 ? 0 : i,
                                           i / 3 * 2};
        kiln_image_info image = image_of(shape);
        size_t size = kiln_image_size(&image);
        uint8_t *pixels = scratch_allocate(size);
        kiln_bitmap all = kiln_image_rows(&image, pixels);
        for (uint32_t at = 0; at < all.width * all.height * 4; at++) {
            uint8_t art = at / 4 % 13 ? 0 : 100 + 50 * random_below(&seed, 2);
            pixels[at] = i % 3 == 0 ? art : i % 3 == 1 ? at : random_below(&seed, 256);
        }
        kiln_grid whole = {0, 0, image.width, image.height, .rows = 1, .columns = 1};
        kiln_bitmap_bleed_grid(&all, &whole, &heap, NULL);
        kiln_bitmap_turn_over(&all);
        kiln_image_finish(&image, pixels, &heap, NULL);
        uint8_t *input = scratch_allocate(SHAPE_SIZE + kiln_payload_bound(size));
        memcpy(input, shape, SHAPE_SIZE);
        small_hints hints = {i == 1 ? NULL : &image, &whole, 1};
        size = SHAPE_SIZE + small_encode(pixels, size, &hints, input + SHAPE_SIZE).size;
        scratch_write_bytes(folder, scratch_format("%d", (int)i), input, size);
    }
}

/* Half the time, changes what the last frame holds: a strip's pixels, or the grids. */
static void mutate(fuzz_mutation *input) {
    static uint8_t plain[1 << 16];
    uint8_t *last = NULL, *end = input->bytes + input->size;
    for (uint8_t *at = input->bytes; (at = memmem(at, end - at, "\x28\xB5\x2F\xFD", 4)); at++) {
        last = at;
    }
    size_t size = last ? ZSTD_decompress(plain, sizeof plain, last, end - last) : 0;
    if (size == 0 || ZSTD_isError(size) || input->size > input->room || input->seed % 2) {
        input->size = input->mutate_bytes(input->bytes, input->size, input->room);
        return;
    }
    size = input->mutate_bytes(plain, size, input->seed % 4 ? size : sizeof plain);
    size = ZSTD_compress(last, input->bytes + input->room - last, plain, size, 1);
    input->size = last - input->bytes + (ZSTD_isError(size) ? 0 : size);
}

const fuzz_target fuzz_small = {"small", run, write_seeds, mutate};
