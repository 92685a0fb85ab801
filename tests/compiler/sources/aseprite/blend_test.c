#include "tests/compiler/sources/aseprite/art.h"

#include <math.h>

static aseprite *two_layers(ase_blend_mode mode, uint32_t width, const uint32_t *below,
                            const uint32_t *above) {
    aseprite *art = aseprite_new((aseprite_canvas){width, 1});
    aseprite_add_layer(art, (aseprite_layer){0});
    aseprite_add_layer(art, (aseprite_layer){.blend = mode});
    aseprite_add_cel(art, (aseprite_cel){0, .values = below});
    aseprite_add_cel(art, (aseprite_cel){1, .values = above});
    return art;
}

static uint32_t blended(ase_blend_mode mode, uint32_t below, uint32_t above) {
    return art_pixel(art_render(two_layers(mode, 1, &below, &above), 0, NULL), 0, 0);
}

static double channel(uint32_t color, int index) {
    return (color >> (24 - 8 * index) & 255) / 255.0;
}

/* The W3C's formulas, on fractions. */
static double formula(ase_blend_mode mode, double b, double s) {
    double lit = b <= 0.25 ? ((16 * b - 12) * b + 4) * b : sqrt(b);
    const double results[] = {
        [ASE_BLEND_NORMAL] = s,
        [ASE_BLEND_MULTIPLY] = b * s,
        [ASE_BLEND_SCREEN] = 1 - (1 - b) * (1 - s),
        [ASE_BLEND_OVERLAY] = b <= 0.5 ? 2 * b * s : 1 - 2 * (1 - b) * (1 - s),
        [ASE_BLEND_DARKEN] = fmin(b, s),
        [ASE_BLEND_LIGHTEN] = fmax(b, s),
        [ASE_BLEND_COLOR_DODGE] = fmin(1, b / fmax(1 - s, 1e-9)),
        [ASE_BLEND_COLOR_BURN] = 1 - fmin(1, (1 - b) / fmax(s, 1e-9)),
        [ASE_BLEND_HARD_LIGHT] = s <= 0.5 ? 2 * b * s : 1 - 2 * (1 - b) * (1 - s),
        [ASE_BLEND_SOFT_LIGHT] = b + (2 * s - 1) * (s <= 0.5 ? b * (1 - b) : lit - b),
        [ASE_BLEND_DIFFERENCE] = fabs(b - s),
        [ASE_BLEND_EXCLUSION] = b + s - 2 * b * s,
        [ASE_BLEND_ADDITION] = fmin(1, b + s),
        [ASE_BLEND_SUBTRACT] = fmax(0, b - s),
        [ASE_BLEND_DIVIDE] = fmin(1, b / fmax(s, 1e-9)),
    };
    return results[mode];
}

static uint32_t *random_colors(uint64_t *seed, uint32_t count) {
    uint32_t *colors = scratch_allocate(count * sizeof *colors);
    for (uint32_t i = 0; i < 3 * count; i++) {
        uint32_t value = random_below(seed, 4) ? random_below(seed, 256) : 255 * (i / 7 % 2);
        colors[i / 3] |= value << (8 + 8 * (i % 3)) | 255;
    }
    return colors;
}

static double luminosity(uint32_t color) {
    return 0.3 * channel(color, 0) + 0.59 * channel(color, 1) + 0.11 * channel(color, 2);
}

TEST(opaque_colours_mix_by_the_standard_formulas) {
    enum {
        COUNT = 2000
    };
    uint64_t seed = 5;
    const uint32_t *below = random_colors(&seed, COUNT);
    const uint32_t *above = random_colors(&seed, COUNT);
    for (ase_blend_mode mode = ASE_BLEND_NORMAL; mode <= ASE_BLEND_DIVIDE; mode++) {
        ase_picture picture = art_render(two_layers(mode, COUNT, below, above), 0, NULL);
        for (uint32_t x = 0; x < COUNT; x++) {
            uint32_t found = art_pixel(picture, x, 0);
            double off = 0;
            if (mode >= ASE_BLEND_HUE && mode <= ASE_BLEND_LUMINOSITY) {
                uint32_t lender = mode == ASE_BLEND_LUMINOSITY ? above[x] : below[x];
                off = fabs(luminosity(found) - luminosity(lender));
            } else {
                for (int i = 0; i < 3; i++) {
                    double wanted = formula(mode, channel(below[x], i), channel(above[x], i));
                    off = fmax(off, fabs(channel(found, i) - wanted));
                }
            }
            require(off <= 1.01 / 255 && (found & 255) == 255, "mode %d: %08X under %08X is %08X",
                    mode, below[x], above[x], found);
        }
    }
}

/* Below is (100, 150, 50), of luminosity 124 and saturation 100. Above is (120, 80, 100), of 94.2
 * and 40. Each result is shifted to its luminosity, and rounded down. */
TEST(the_four_modes_of_hue_take_their_parts_from_the_right_colours) {
    const uint32_t below = 0x649632FF, above = 0x785064FF;
    assert_int_equal(blended(ASE_BLEND_HUE, below, above), 0xBC588AFF);        /* 100, 0, 50 */
    assert_int_equal(blended(ASE_BLEND_SATURATION, below, above), 0x72865EFF); /* 20, 40, 0 */
    assert_int_equal(blended(ASE_BLEND_COLOR, below, above), 0x956D81FF);
    assert_int_equal(blended(ASE_BLEND_LUMINOSITY, below, above), 0x467814FF);
}

TEST(saturation_tints_grey_only_in_a_file_from_when_aseprite_did) {
    const uint32_t grey = 0x646464FF, red = 0xFF0000FF;
    assert_in_range(blended(ASE_BLEND_SATURATION, grey, red), 0x636363FF, grey);
    aseprite *old = two_layers(ASE_BLEND_SATURATION, 1, &grey, &red);
    aseprite_set_palette(old, 0, &red, 1);
    aseprite_add_chunk(old, 0, 0x0004, (uint8_t[]){0, 0}, 2);
    /* (100, 0, 0), raised by 70. */
    uint32_t tinted = art_pixel(art_render(old, 0, NULL), 0, 0);
    assert_in_range(tinted >> 24, 169, 170);
    assert_in_range(tinted >> 16 & 255, 69, 70);
}

TEST(half_over_half_is_three_quarters_and_two_thirds_its_own_colour) {
    assert_int_equal(blended(ASE_BLEND_NORMAL, 0x00C00080, 0xC0000080), 0x804000C0);
}

TEST(a_mode_counts_as_far_as_there_is_something_below) {
    assert_int_equal(blended(ASE_BLEND_MULTIPLY, 0x00000000, 0xC8C8C8FF), 0xC8C8C8FF);
    /* Twice half of the way from 200 to 0. */
    assert_int_equal(blended(ASE_BLEND_MULTIPLY, 0x00000080, 0xC8C8C8FF), 0x323232FF);
    assert_int_equal(blended(ASE_BLEND_MULTIPLY, 0x102030FF, 0xC8C8C800), 0x102030FF);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(opaque_colours_mix_by_the_standard_formulas),
        cmocka_unit_test(the_four_modes_of_hue_take_their_parts_from_the_right_colours),
        cmocka_unit_test(saturation_tints_grey_only_in_a_file_from_when_aseprite_did),
        cmocka_unit_test(half_over_half_is_three_quarters_and_two_thirds_its_own_colour),
        cmocka_unit_test(a_mode_counts_as_far_as_there_is_something_below),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
