#include "compiler/image/filter.h"

#include "compiler/image/extrude.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#include <math.h>

#define PIXELS(...) ((uint8_t[]){__VA_ARGS__})

static bitmap blank(uint32_t width, uint32_t height) {
    return (bitmap){scratch_allocate((size_t)width * height * 4), width, height};
}

static bitmap halved(bitmap whole, bool linear_light) {
    bitmap half =
        blank(whole.width > 1 ? whole.width / 2 : 1, whole.height > 1 ? whole.height / 2 : 1);
    bitmap_halve(&whole, &half, linear_light);
    return half;
}

TEST(transparent_pixels_add_no_colour_to_a_mip) {
    bitmap whole = {PIXELS(255, 0, 0, 255, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0), 2, 2};
    assert_memory_equal(halved(whole, false).pixels, PIXELS(255, 0, 0, 64), 4);
}

TEST(a_wholly_transparent_block_keeps_its_mean_colour) {
    bitmap whole = {PIXELS(30, 0, 0, 0, 60, 0, 0, 0, 90, 0, 9, 0), 3, 1};
    assert_memory_equal(halved(whole, false).pixels, PIXELS(60, 0, 3, 0), 4);
}

/* Half of white's light is 0.5, which sRGB writes as 1.055 * 0.5^(1/2.4) - 0.055 = 187.5 / 255. */
TEST(black_and_white_average_to_188_in_linear_light) {
    bitmap whole = {PIXELS(0, 0, 0, 255, 255, 255, 255, 255), 2, 1};
    assert_memory_equal(halved(whole, true).pixels, PIXELS(188, 188, 188, 255), 4);
    assert_memory_equal(halved(whole, false).pixels, PIXELS(128, 128, 128, 255), 4);
}

TEST(a_flat_colour_stays_the_same_at_every_size) {
    for (int value = 0; value < 256; value++) {
        bitmap whole = blank(3 + value % 5, 2 + value % 3);
        memset(whole.pixels, value, whole.width * whole.height * 4);
        for (int linear_light = 0; linear_light < 2; linear_light++) {
            bitmap half = halved(whole, linear_light);
            assert_memory_equal(half.pixels, whole.pixels, half.width * half.height * 4);
        }
    }
}

/* How much of source pixel `from` lies under pixel `to` of the half. */
static double overlap(uint32_t from, uint32_t to, uint32_t whole, uint32_t half) {
    double scale = (double)whole / half;
    return fmax(0, fmin(from + 1, (to + 1) * scale) - fmax(from, to * scale)) / scale;
}

static void assert_area_mean(bitmap whole, bitmap half, uint32_t x, uint32_t y, bool linear_light) {
    double sums[4] = {0};
    for (uint32_t i = 0; i < whole.width * whole.height; i++) {
        const uint8_t *pixel = whole.pixels + 4 * i;
        double weight = pixel[3] * overlap(i % whole.width, x, whole.width, half.width) *
                        overlap(i / whole.width, y, whole.height, half.height);
        for (int channel = 0; channel < 3; channel++) {
            double value = pixel[channel] / 255.0;
            double light = value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
            sums[channel] += weight * (linear_light ? light : value);
        }
        sums[3] += weight;
    }
    const uint8_t *pixel = bitmap_at(&half, x, y);
    assert_float_equal(pixel[3], sums[3], 0.51);
    for (int channel = 0; channel < 3 && sums[3] > 1; channel++) {
        double mean = sums[channel] / sums[3];
        double encoded = mean <= 0.0031308 ? mean * 12.92 : 1.055 * pow(mean, 1 / 2.4) - 0.055;
        assert_float_equal(pixel[channel], (255 * (linear_light ? encoded : mean)), 0.6);
    }
}

TEST(each_mip_pixel_is_the_weighted_mean_of_the_area_that_it_covers) {
    uint64_t seed = 7;
    for (int round = 0; round < 300; round++) {
        bitmap whole = blank(1 + random_below(&seed, 12), 1 + random_below(&seed, 12));
        for (uint32_t i = 0; i < whole.width * whole.height * 4; i++) {
            bool plain_alpha = i % 4 == 3 && random_below(&seed, 4) > 0;
            whole.pixels[i] = plain_alpha ? 255 * (round % 3 > 0) : random_below(&seed, 256);
        }
        bool linear_light = round % 4 == 0;
        bitmap half = halved(whole, linear_light);
        for (uint32_t i = 0; i < half.width * half.height; i++) {
            assert_area_mean(whole, half, i % half.width, i / half.width, linear_light);
        }
    }
}

TEST(premultiplying_rounds_to_nearest) {
    for (int alpha = 0; alpha < 256; alpha++) {
        uint8_t pixel[] = {255, 100, 1, alpha};
        pixels_premultiply(pixel, 1);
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
        bitmap_bleed(&image, (rectangle){0, 0, 13, 9});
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
    grid_move move = {.from = {.frame_width = 3, .frame_height = 1, .rows = 1, .columns = 2}};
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
    grid_move move = {.from = {.frame_width = 2, .frame_height = 2, .rows = 1, .columns = 4096}};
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
        cmocka_unit_test(premultiplying_rounds_to_nearest),
        cmocka_unit_test(bleeding_copies_the_nearest_visible_colour_and_keeps_alpha),
        cmocka_unit_test(extruding_repeats_edges_out_to_a_multiple_of_the_border),
        cmocka_unit_test(an_extrusion_past_the_size_limit_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
