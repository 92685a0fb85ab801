#include "compiler/image/extrude.h"
#include "compiler/image/filter.h"
#include "runtime/base/hash.h"
#include "runtime/pixels/alpha.h"
#include "runtime/pixels/bleed.h"
#include "runtime/pixels/mips.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#include <math.h>

#define PIXELS(...) ((uint8_t[]){__VA_ARGS__})

static bitmap blank(uint32_t width, uint32_t height) {
    return (bitmap){scratch_allocate((size_t)width * height * 4), width, height};
}

/* Returns the count. */
static uint32_t make_levels(bitmap *levels, kiln_mip_filter filter) {
    uint32_t count = 1;
    for (bitmap *at = levels; count == 1 || at->width > 1 || at->height > 1; at++, count++) {
        at[1] = blank(at->width > 1 ? at->width / 2 : 1, at->height > 1 ? at->height / 2 : 1);
    }
    kiln_mips_make(levels, count, filter, &(kiln_allocator){0}, NULL);
    return count;
}

static bitmap halved(bitmap whole, kiln_mip_filter filter) {
    bitmap levels[KILN_MAX_LEVEL_COUNT] = {whole};
    make_levels(levels, filter);
    return levels[1];
}

TEST(transparent_pixels_add_no_colour_to_a_mip) {
    bitmap whole = {PIXELS(255, 0, 0, 255, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0), 2, 2};
    assert_memory_equal(halved(whole, KILN_MIP_COLOR).pixels, PIXELS(255, 0, 0, 64), 4);
    assert_memory_equal(halved(whole, KILN_MIP_DATA).pixels, PIXELS(64, 191, 0, 64), 4);
}

TEST(a_wholly_transparent_block_keeps_its_mean_colour) {
    bitmap whole = {PIXELS(30, 0, 0, 0, 60, 0, 0, 0, 90, 0, 9, 0), 3, 1};
    assert_memory_equal(halved(whole, KILN_MIP_COLOR).pixels, PIXELS(60, 0, 3, 0), 4);
}

/* Half of white's light is 0.5, which sRGB writes as 1.055 * 0.5^(1/2.4) - 0.055 = 187.5 / 255. */
TEST(black_and_white_average_to_188_in_linear_light) {
    bitmap whole = {PIXELS(0, 0, 0, 255, 255, 255, 255, 255), 2, 1};
    assert_memory_equal(halved(whole, KILN_MIP_LIGHT).pixels, PIXELS(188, 188, 188, 255), 4);
    assert_memory_equal(halved(whole, KILN_MIP_COLOR).pixels, PIXELS(128, 128, 128, 255), 4);
}

TEST(a_flat_colour_stays_the_same_at_every_size) {
    for (int value = 0; value < 256; value++) {
        bitmap whole = blank(3 + value % 5, 2 + value % 3);
        memset(whole.pixels, value, whole.width * whole.height * 4);
        for (kiln_mip_filter filter = KILN_MIP_COLOR; filter <= KILN_MIP_DATA; filter++) {
            bitmap half = halved(whole, filter);
            assert_memory_equal(half.pixels, whole.pixels, half.width * half.height * 4);
        }
    }
}

/* How much of source pixel `from` lies under pixel `to` of the half. */
static double overlap(uint32_t from, uint32_t to, uint32_t whole, uint32_t half) {
    double scale = (double)whole / half;
    return fmax(0, fmin(from + 1, (to + 1) * scale) - fmax(from, to * scale)) / scale;
}

static void assert_area_mean(bitmap whole, bitmap half, uint32_t x, uint32_t y,
                             kiln_mip_filter filter) {
    double sums[4] = {0};
    double alpha = 0;
    for (uint32_t i = 0; i < whole.width * whole.height; i++) {
        const uint8_t *pixel = whole.pixels + 4 * i;
        double share = overlap(i % whole.width, x, whole.width, half.width) *
                       overlap(i / whole.width, y, whole.height, half.height);
        double weight = share * (filter == KILN_MIP_DATA ? 255 : pixel[3]);
        for (int channel = 0; channel < 3; channel++) {
            double value = pixel[channel] / 255.0;
            double light = value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
            sums[channel] += weight * (filter == KILN_MIP_LIGHT ? light : value);
        }
        sums[3] += weight;
        alpha += share * pixel[3];
    }
    const uint8_t *pixel = bitmap_at(&half, x, y);
    assert_float_equal(pixel[3], alpha, 0.51);
    for (int channel = 0; channel < 3 && sums[3] > 1; channel++) {
        double mean = sums[channel] / sums[3];
        double encoded = mean <= 0.0031308 ? mean * 12.92 : 1.055 * pow(mean, 1 / 2.4) - 0.055;
        assert_float_equal(pixel[channel], (255 * (filter == KILN_MIP_LIGHT ? encoded : mean)),
                           0.6);
    }
}

/* Even sides round at each level, so only odd ones are followed past the first. */
TEST(each_mip_pixel_is_the_weighted_mean_of_the_area_that_it_covers) {
    uint64_t seed = 7;
    for (int round = 0; round < 300; round++) {
        bitmap whole = blank(1 + random_below(&seed, 24), 1 + random_below(&seed, 24));
        for (uint32_t i = 0; i < whole.width * whole.height * 4; i++) {
            bool plain_alpha = i % 4 == 3 && random_below(&seed, 4) > 0;
            whole.pixels[i] = plain_alpha ? 255 * (round % 5 > 0) : random_below(&seed, 256);
        }
        kiln_mip_filter filter = round % 3;
        bitmap levels[KILN_MAX_LEVEL_COUNT] = {whole};
        uint32_t count = make_levels(levels, filter);
        count = whole.width % 2 || whole.height % 2 ? count : 2;
        for (bitmap *level = levels + 1; level < levels + count; level++) {
            for (uint32_t i = 0; i < level->width * level->height; i++) {
                assert_area_mean(whole, *level, i % level->width, i / level->width, filter);
            }
        }
    }
}

static bool lies_within(uint32_t texel, uint32_t side, uint32_t whole, uint32_t start,
                        uint32_t length) {
    return texel * whole >= start * side && (texel + 1) * whole <= (start + length) * side;
}

TEST(a_texel_wholly_inside_a_cell_has_nothing_of_its_neighbours_at_any_level) {
    uint64_t seed = 11;
    uint32_t deep_texels = 0;
    for (int round = 0; round < 200; round++) {
        bitmap whole = blank(40 + random_below(&seed, 160), 40 + random_below(&seed, 160));
        rectangle cell = {random_below(&seed, whole.width / 3),
                          random_below(&seed, whole.height / 3), whole.width * 2 / 3,
                          whole.height * 2 / 3};
        const uint8_t inside[] = {0, 200, 0, round % 2 ? 255 : 0};
        for (uint32_t i = 0; i < whole.width * whole.height; i++) {
            bool in =
                i % whole.width - cell.x < cell.width && i / whole.width - cell.y < cell.height;
            memcpy(whole.pixels + 4 * i, in ? inside : PIXELS(255, 0, 255, 255), 4);
        }
        bitmap levels[KILN_MAX_LEVEL_COUNT] = {whole};
        for (uint32_t n = make_levels(levels, KILN_MIP_COLOR); n-- > 1;) {
            bitmap level = levels[n];
            for (uint32_t i = 0; i < level.width * level.height; i++) {
                if (lies_within(i % level.width, level.width, whole.width, cell.x, cell.width) &&
                    lies_within(i / level.width, level.height, whole.height, cell.y, cell.height)) {
                    assert_memory_equal(level.pixels + 4 * i, inside, 4);
                    deep_texels += n >= 4;
                }
            }
        }
    }
    assert_true(deep_texels > 1000);
}

/* Small catalogues leave both to their reader, so once a format is released this may not change. */
TEST(bleeding_and_mips_give_the_same_bytes_everywhere) {
    uint64_t seed = 5, hash = 0;
    for (int round = 0; round < 60; round++) {
        uint32_t width = 1 + random_below(&seed, 90);
        bitmap levels[KILN_MAX_LEVEL_COUNT] = {blank(width, 1 + random_below(&seed, 90))};
        for (uint32_t i = 0; i < width * levels->height * 4; i++) {
            bool hidden = i % 4 == 3 && random_below(&seed, 3) > 0;
            levels->pixels[i] = hidden ? 0 : random_below(&seed, 256);
        }
        kiln_bitmap_bleed_cells(levels, NULL, 0, &(kiln_allocator){0}, NULL);
        for (uint32_t n = make_levels(levels, round % 3); n-- > 0;) {
            hash = kiln_hash(levels[n].pixels, bitmap_size(&levels[n]), hash);
        }
    }
    assert_int_equal(hash, 0xB9BD356C97379106);
}

TEST(premultiplying_rounds_to_nearest) {
    for (int alpha = 0; alpha < 256; alpha++) {
        uint8_t pixel[] = {255, 100, 1, alpha};
        kiln_pixels_premultiply(pixel, 1);
        assert_memory_equal(
            pixel, PIXELS(alpha, lround(100 * alpha / 255.0), lround(alpha / 255.0), alpha), 4);
    }
}

TEST(bleeding_copies_the_nearest_visible_colour_and_keeps_alpha) {
    uint64_t seed = 3;
    for (int round = 0; round < 50; round++) {
        /* Each visible pixel's colour is its own position. */
        bitmap image = blank(13, 9);
        for (int i = 0; i < 4; i++) {
            uint8_t x = random_below(&seed, 13);
            uint8_t y = random_below(&seed, 9);
            memcpy(bitmap_at(&image, x, y), PIXELS(x, y, 1, 1 + x), 4);
        }
        assert_true(
            kiln_bitmap_bleed(&image, (rectangle){0, 0, 13, 9}, &(kiln_allocator){0}, NULL));
        for (int i = 0; i < 13 * 9; i++) {
            const uint8_t *pixel = image.pixels + 4 * i;
            int nearest = 99;
            for (int j = 0; j < 13 * 9; j++) {
                int distance = abs(i % 13 - j % 13) + abs(i / 13 - j / 13);
                nearest = image.pixels[4 * j + 3] && distance < nearest ? distance : nearest;
            }
            assert_int_equal(pixel[2], 1);
            assert_int_equal(abs(i % 13 - pixel[0]) + abs(i / 13 - pixel[1]), nearest);
            assert_int_equal(pixel[3], nearest == 0 ? 1 + i % 13 : 0);
        }
    }
}

TEST(extruding_repeats_edges_out_to_a_multiple_of_the_border) {
    bitmap source = blank(6, 1);
    for (int x = 0; x < 6; x++) {
        memcpy(bitmap_at(&source, x, 0), PIXELS(1 + x, 0, 0, 255), 4);
    }
    kiln_grid_move move = {.from = {.frame_width = 3, .frame_height = 1, .rows = 1, .columns = 2}};
    extrusion plan = {.border = 2, .moves = &move, .move_count = 1};
    assert_true(extrusion_plan(&plan));
    assert_memory_equal(&move.to, (&(kiln_grid){2, 2, 3, 1, 5, 5, 1, 2}), sizeof move.to);

    bitmap image = extrusion_apply(&plan, &source, false);
    assert_int_equal(image.width, 16);
    assert_int_equal(image.height, 6);
    const uint8_t expected[] = {1, 1, 1, 2, 3, 3, 3, 3, 4, 4, 4, 5, 6, 6, 6, 6};
    for (int i = 0; i < 16 * 6; i++) {
        assert_int_equal(image.pixels[4 * i], expected[i % 16]);
    }
    bitmap_free(&image);
}

TEST(an_extrusion_past_the_size_limit_is_refused) {
    kiln_grid_move move = {
        .from = {.frame_width = 2, .frame_height = 2, .rows = 1, .columns = 4096}};
    extrusion plan = {.border = 1, .moves = &move, .move_count = 1};
    assert_true(extrusion_plan(&plan));
    move.from.columns++;
    assert_false(extrusion_plan(&plan));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(transparent_pixels_add_no_colour_to_a_mip),
        cmocka_unit_test(a_wholly_transparent_block_keeps_its_mean_colour),
        cmocka_unit_test(black_and_white_average_to_188_in_linear_light),
        cmocka_unit_test(a_flat_colour_stays_the_same_at_every_size),
        cmocka_unit_test(each_mip_pixel_is_the_weighted_mean_of_the_area_that_it_covers),
        cmocka_unit_test(a_texel_wholly_inside_a_cell_has_nothing_of_its_neighbours_at_any_level),
        cmocka_unit_test(bleeding_and_mips_give_the_same_bytes_everywhere),
        cmocka_unit_test(premultiplying_rounds_to_nearest),
        cmocka_unit_test(bleeding_copies_the_nearest_visible_colour_and_keeps_alpha),
        cmocka_unit_test(extruding_repeats_edges_out_to_a_multiple_of_the_border),
        cmocka_unit_test(an_extrusion_past_the_size_limit_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
