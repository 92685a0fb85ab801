#include "compiler/bake/small.h"

#include "runtime/base/checked.h"
#include "runtime/base/hash.h"
#include "runtime/format/small.h"
#include "runtime/pixels/bleed.h"
#include "runtime/pixels/finish.h"
#include "runtime/pixels/options.h"
#include "tests/compiler/bake/baked.h"
#include "tests/support/test.h"

static kiln_error error;
static const kiln_allocator heap;

typedef enum look {
    NOISE,
    SHADED,
    PIXEL_ART, /* four colours, with holes */
    FLAT,
    LOOK_COUNT,
} look;

static void draw(const kiln_bitmap *picture, look look, uint64_t *seed) {
    static const uint8_t colors[][4] = {
        {200, 30, 9, 255}, {3, 99, 180, 255}, {250, 240, 70, 255}, {90, 9, 77, 255}};
    for (uint32_t y = 0; y < picture->height; y++) {
        for (uint32_t x = 0; x < picture->width; x++) {
            uint8_t *pixel = kiln_bitmap_at(picture, x, y);
            uint32_t light = x * x / 40 + y + random_below(seed, 3);
            for (uint32_t i = 0; i < 4; i++) {
                pixel[i] = look == NOISE    ? random_below(seed, 256)
                           : look == SHADED ? light + 40 * i
                                            : 0;
            }
            if (look == PIXEL_ART && (x + y) % 16 < 3) {
                memcpy(pixel, colors[random_below(seed, 4)], 4);
            }
        }
    }
}

typedef struct sample {
    kiln_image_info info;
    kiln_grid cells;
    uint8_t *pixels, *stored;
    size_t size;
} sample;

static sample make_sample(kiln_image_info info, look look, uint64_t seed) {
    info.level_count = kiln_count_levels(info.width, info.height, &info.source.options);
    sample made = {info,
                   {0, 0, info.width, info.height, .rows = 1, .columns = 1},
                   .size = kiln_image_size(&info)};
    made.pixels = scratch_allocate(made.size);
    made.stored = scratch_allocate(kiln_payload_bound(made.size));
    kiln_bitmap all = kiln_image_rows(&info, made.pixels);
    draw(&all, look, &seed);
    if (look == PIXEL_ART) {
        assert_true(kiln_bitmap_bleed_grid(&all, &made.cells, &heap, NULL));
        kiln_bitmap_turn_over(&all);
    }
    assert_true(kiln_image_finish(&info, made.pixels, &heap, NULL));
    return made;
}

/* Into a block of the exact size, for the sanitizers' sake. */
static bool comes_back(const sample *made, size_t wanted) {
    kiln_decoding decoding = {malloc(wanted), made->size, wanted, &made->info, &heap};
    bool same = kiln_payload_decode(&made->info.payload, made->stored, &decoding, &error) &&
                memcmp(decoding.bytes, made->pixels, wanted) == 0;
    free(decoding.bytes);
    return same;
}

static kiln_small_form store(sample *made) {
    small_hints hints = {&made->info, &made->cells, 1};
    made->info.payload = small_encode(made->pixels, made->size, &hints, made->stored);
    assert_ok(comes_back(made, made->size), error);
    assert_ok(comes_back(made, kiln_image_level(&made->info, 0).size), error);
    return made->stored[0];
}

TEST(any_image_comes_back_from_its_level_0) {
    uint64_t seed = 1;
    for (uint32_t i = 0; i < 120; i++) {
        kiln_image_info info = {.cube = i % 7 == 0, .alpha = random_below(&seed, 2)};
        info.width = 1 + random_below(&seed, 50);
        info.height = info.cube ? info.width : 1 + random_below(&seed, 50);
        info.layer_count = !info.cube && i % 3 == 0 ? 1 + random_below(&seed, 5) : 0;
        info.volume = info.layer_count > 0 && random_below(&seed, 2);
        info.source.options = (kiln_image_options){
            .premultiply = info.alpha == KILN_ALPHA_PREMULTIPLIED,
            .no_mipmaps = i % 11 == 0,
            .linear_light = random_below(&seed, 2),
            .color_space = random_below(&seed, 2),
        };
        sample made = make_sample(info, i % LOOK_COUNT, seed);
        assert_int_not_equal(store(&made), KILN_SMALL_BYTES);
    }
}

TEST(an_image_may_take_several_strips) {
    sample made = make_sample((kiln_image_info){.width = 16383, .height = 35}, SHADED, 1);
    assert_int_equal(store(&made), KILN_SMALL_PICTURE);
    assert_true(made.info.payload.size < made.size / 8);
}

TEST(levels_that_the_filter_would_not_give_are_stored_whole) {
    sample made = make_sample((kiln_image_info){.width = 20, .height = 12}, SHADED, 1);
    made.pixels[made.size - 1] ^= 1;
    assert_int_equal(store(&made), KILN_SMALL_BYTES);
}

TEST(bleeding_is_left_to_the_reader_only_where_it_gives_the_same_pixels) {
    kiln_image_info info = {.width = 128, .height = 128, .source.options.no_mipmaps = true};
    sample made = make_sample(info, PIXEL_ART, 1);
    assert_int_equal(store(&made), KILN_SMALL_UNBLED);
    /* 3,072 pixels are seen, and take two bits each at best. */
    assert_in_range(made.info.payload.size, 768, 1700);
    kiln_bitmap all = kiln_image_rows(&info, made.pixels);
    assert_int_equal(kiln_bitmap_at(&all, 8, 127)[3], 0);
    kiln_bitmap_at(&all, 8, 127)[0] ^= 1;
    assert_int_equal(store(&made), KILN_SMALL_PICTURE);
}

TEST(a_flat_image_is_padded_to_a_size_that_opening_believes) {
    sample made = make_sample((kiln_image_info){.width = 512, .height = 512}, FLAT, 1);
    store(&made);
    assert_int_equal(made.info.payload.size, made.size / 4096 + 1);
    made.info.payload.size--;
    assert_fails(comes_back(&made, made.size), error, KILN_ERROR_DAMAGED);
    made.stored[made.info.payload.size++] = 1;
    assert_fails(comes_back(&made, made.size), error, KILN_ERROR_DAMAGED);
}

TEST(the_payload_of_another_kind_is_plain_zstd) {
    sample made = make_sample((kiln_image_info){.width = 600, .height = 400}, FLAT, 1);
    made.pixels[5] = made.pixels[made.size - 5] = 7;
    made.info.payload = small_encode(made.pixels, made.size, &(small_hints){0}, made.stored);
    assert_int_equal(made.stored[0], KILN_SMALL_BYTES);
    assert_ok(comes_back(&made, made.size), error);
}

TEST(a_payload_that_is_cut_or_changed_anywhere_is_decoded_safely) {
    for (look look = 0; look < LOOK_COUNT; look++) {
        uint32_t side = look == PIXEL_ART ? 64 : 9;
        sample made = make_sample((kiln_image_info){.width = side, .height = side}, look, 1);
        assert_int_equal(store(&made) == KILN_SMALL_UNBLED, look == PIXEL_ART);
        size_t size = made.info.payload.size;
        for (size_t at = 0; at < size; at++) {
            made.info.payload.size = at;
            assert_fails(comes_back(&made, made.size), error, KILN_ERROR_DAMAGED);
            made.info.payload.size = size;
            for (unsigned bit = 1; bit < 256; bit *= 8) {
                made.stored[at] ^= bit;
                comes_back(&made, made.size);
                assert_int_equal(error.code, KILN_ERROR_DAMAGED);
                made.stored[at] ^= bit;
            }
        }
    }
}

/* By the format's page, and zstd's for a frame of one raw block. */
#define FRAME(size) 0x28, 0xB5, 0x2F, 0xFD, 0x20, size, (size)*8 + 1, 0, 0

static bool decodes(const uint8_t *stored, size_t size, uint8_t pixels[16]) {
    kiln_image_info info = {.width = 2, .height = 2, .level_count = 1};
    return kiln_small_decode(stored, size, &(kiln_decoding){pixels, 16, 16, &info, &heap}, &error);
}

TEST(the_bytes_mean_what_the_format_says) {
    // clang-format off
    const uint8_t planes[] = {1, 0, 0, 0, 0, 7, FRAME(16),
                              1, 0, 0, 0,  10, 1, 2, 3,  255, 0, 0, 0,  200, 100, 0, 0};
    const uint8_t summed[] = {11, 10, 9, 200,  12, 11, 10, 44,  13, 12, 11, 200,  17, 16, 15, 44};
    uint8_t unbled[] = {2, 0, 0, 0, 0, 8, FRAME(12),  0, 2, 2, 1,  1, 2, 3, 4,  5, 6, 7, 8,
                        FRAME(16), 0, 0, 0, 0, 2, 0, 1, 0, 0, 0, 0, 0, 2, 0, 1, 0};
    const uint8_t bled[] = {5, 6, 7, 0,  5, 6, 7, 8,  1, 2, 3, 4,  1, 2, 3, 0};
    // clang-format on
    uint8_t pixels[16];
    assert_ok(decodes(planes, sizeof planes, pixels), error);
    assert_memory_equal(pixels, summed, 16);
    assert_ok(decodes(unbled, sizeof unbled, pixels), error);
    assert_memory_equal(pixels, bled, 16);
    unbled[sizeof unbled - 4] = 3;
    assert_fails(decodes(unbled, sizeof unbled, pixels), error, KILN_ERROR_DAMAGED);
}

/* ---- Whole builds ---- */

static void write_art(scratch tree, const char *name, look look, uint64_t seed) {
    kiln_bitmap picture = {scratch_allocate(64 * 64 * 4), 64, 64};
    draw(&picture, look, &seed);
    scratch_write_png(tree, scratch_format("graphics/%s", name), 64, 64, picture.pixels);
}

static scratch tree_of_every_image(void) {
    scratch tree = scratch_new();
    tree_write_index(tree, "sheets.json");
    const char *names[] = {"grid.png", "extruded.png", "paged.png"};
    for (uint32_t i = 0; i < KILN_COUNT(names); i++) {
        write_art(tree, names[i], PIXEL_ART, i);
    }
    write_art(tree, "premultiplied.png", SHADED, 1);
    write_art(tree, "light.png", SHADED, 1);
    write_art(tree, "loose.png", SHADED, 1);
    write_sheets(
        tree, "sheets.json",
        "'sprites': {'a': {'texture': 'grid.png', " GRID(
            32, 32, 2,
            2) "},"
               " 'b': {'texture': 'extruded.png', 'texture_options': {'extrude': 2}," GRID(
                   32, 32, 2, 2) "},"
                                 " 'c': {'texture': 'paged.png', 'atlas': 'ui', " GRID(
                                     32, 32, 2,
                                     2) "},"
                                        " 'd': {'texture': 'premultiplied.png', 'texture_options': "
                                        "{'premultiply': true}," GRID(
                                            64, 64, 1,
                                            1) "},"
                                               " 'e': {'texture': 'light.png', 'texture_options': "
                                               "{'linear_light': true}," GRID(64, 64, 1, 1) "}}");
    return tree;
}

static uint64_t hash_pixels(const kiln_catalogue *catalogue, const kiln_image_info *image) {
    size_t size = kiln_image_size(image);
    uint8_t *pixels = scratch_allocate(size);
    assert_ok(kiln_catalogue_read_image(catalogue, image, pixels, size, &error), error);
    return kiln_hash(pixels, size, 0);
}

TEST(a_small_build_has_the_pixels_of_a_plain_one_and_serves_as_a_cache) {
    scratch tree = tree_of_every_image();
    baked plain = bake_with(tree, (compile_options){0});
    baked small = bake_with(tree, (compile_options){.codec = KILN_CODEC_SMALL});
    require(plain.ok && small.ok, "%s", plain.said);
    assert_int_equal(small.reused, 0);
    assert_true(small.size < plain.size / 3);

    const kiln_catalogue *first = baked_catalogue(plain), *second = baked_catalogue(small);
    const kiln_contents *contents = kiln_catalogue_get_contents(second);
    uint32_t unbled = 0;
    for (uint32_t i = 0; i < contents->image_count; i++) {
        const kiln_image_info *image = &contents->images[i];
        assert_int_equal(hash_pixels(second, image),
                         hash_pixels(first, kiln_catalogue_find_image(first, image->id, NULL)));
        assert_int_not_equal(small.bytes[image->payload.offset], KILN_SMALL_BYTES);
        unbled += small.bytes[image->payload.offset] == KILN_SMALL_UNBLED;
    }
    assert_true(unbled >= 3);

    baked again = bake_with(tree, (compile_options){.codec = KILN_CODEC_SMALL, .jobs = 1});
    assert_int_equal(again.reused, contents->image_count);
    assert_same_bytes(small, again);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_image_comes_back_from_its_level_0),
        cmocka_unit_test(an_image_may_take_several_strips),
        cmocka_unit_test(levels_that_the_filter_would_not_give_are_stored_whole),
        cmocka_unit_test(bleeding_is_left_to_the_reader_only_where_it_gives_the_same_pixels),
        cmocka_unit_test(a_flat_image_is_padded_to_a_size_that_opening_believes),
        cmocka_unit_test(the_payload_of_another_kind_is_plain_zstd),
        cmocka_unit_test(a_payload_that_is_cut_or_changed_anywhere_is_decoded_safely),
        cmocka_unit_test(the_bytes_mean_what_the_format_says),
        cmocka_unit_test(a_small_build_has_the_pixels_of_a_plain_one_and_serves_as_a_cache),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
