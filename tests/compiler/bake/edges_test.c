/* The edges of cells and shapes, seen through real OpenGL with the default sampling. */
#include "tests/compiler/bake/baked.h"
#include "tests/support/gpu.h"

#include <math.h>

#define SCREEN 64

/* The range of green on the screen. */
typedef struct green {
    uint32_t least, most;
    uint32_t centre; /* the whole colour */
} green;

/* Draws cell 0 of the one sprite near the centre, over `background`, a grey level. */
static green draw(scratch tree, kiln_placement placement, float background) {
    bake_cleanly(tree);
    gpu *screen = gpu_open(SCREEN, SCREEN, NULL);
    kiln_error error;
    kiln_library *library = kiln_library_create(
        &(kiln_library_options){.device = screen->device, .path = scratch_path(tree, OUTPUT)},
        &error);
    assert_ok(library, error);
    const kiln_sheet *sheet =
        kiln_generation_find_sheet(kiln_library_update(library), kiln_id_of("t:a"), &error);
    assert_ok(sheet, error);
    placement.x += SCREEN / 2.0f;
    placement.y += SCREEN / 2.0f;
    kiln_pass *pass = gpu_begin(screen, background, background, background, 1);
    assert_ok(kiln_pass_add_sprite(pass, sheet, 0, &placement, NULL, &error), error);
    gpu_play(screen);

    green seen = {.least = 255, .centre = gpu_pixel(screen, SCREEN / 2, SCREEN / 2)};
    for (uint32_t i = 0; i < SCREEN * SCREEN; i++) {
        uint32_t value = gpu_pixel(screen, i % SCREEN, i / SCREEN) >> 16 & 255;
        seen.least = value < seen.least ? value : seen.least;
        seen.most = value > seen.most ? value : seen.most;
    }
    kiln_library_destroy(library);
    gpu_close(screen);
    return seen;
}

static scratch tree_of(const bitmap *image, const char *options, const char *grid) {
    scratch tree = scratch_new();
    tree_write_index(tree, "sheets.json");
    scratch_write_png(tree, "graphics/a.png", (int)image->width, (int)image->height, image->pixels);
    write_sheets(tree, "sheets.json",
                 scratch_format("'texture': 'a.png', 'texture_options': %s, 'sprites': {'a': {%s}}",
                                options, grid));
    return tree;
}

/* A red tile, with green ones to its right and below. Their side is no power of two, so that mip
 * texels straddle them unless they are moved. */
static scratch tiles(const char *options) {
    bitmap image = {scratch_allocate(60 * 60 * 4), 60, 60};
    for (uint32_t i = 0; i < 60 * 60; i++) {
        bool red = i % 60 < 30 && i / 60 < 30;
        memcpy(image.pixels + 4 * i, (uint8_t[]){red ? 255 : 0, red ? 0 : 255, 0, 255}, 4);
    }
    return tree_of(&image, options, GRID(30, 30, 2, 2));
}

TEST(an_extruded_red_tile_shows_no_green_down_to_quarter_size) {
    kiln_placement quarter = {.x = 0.8f, .y = 0.2f, .scale = 0.25f};
    scratch tree = tiles("{'extrude': 4}");
    const kiln_placement placements[] = {quarter,
                                         {.scale = 0.25f},
                                         {.scale = 0.25f, .rotation = 0.5f},
                                         {.x = 0.6f, .scale = 0.4f},
                                         {.x = 0.3f, .scale = 1.7f}};
    for (size_t i = 0; i < sizeof placements / sizeof *placements; i++) {
        green seen = draw(tree, placements[i], 0);
        assert_int_equal(seen.most, 0);
        assert_true(color_distance(seen.centre, 0xFF0000FF) <= 1);
    }
}

static scratch disc(const char *options) {
    bitmap image = {scratch_allocate(32 * 32 * 4), 32, 32};
    for (uint32_t y = 0; y < 32; y++) {
        for (uint32_t x = 0; x < 32; x++) {
            memset(bitmap_at(&image, x, y), hypot(x - 15.5, y - 15.5) < 12 ? 255 : 0, 4);
        }
    }
    return tree_of(&image, options, GRID(32, 32, 1, 1));
}

TEST(a_white_disc_has_no_dark_fringe_when_rotated_over_white) {
    const char *const cures[] = {"{}", "{'premultiply': true}"};
    kiln_placement turned = {.rotation = 0.5f};
    assert_true(draw(disc("{'bleed': false}"), turned, 1).least < 208);
    for (size_t i = 0; i < 2; i++) {
        scratch tree = disc(cures[i]);
        assert_true(color_distance(draw(tree, turned, 0).centre, 0xFFFFFFFF) <= 1);
        assert_true(draw(tree, turned, 1).least >= 254);
        assert_true(draw(tree, (kiln_placement){.rotation = 0.5f, .scale = 0.4f}, 1).least >= 254);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_extruded_red_tile_shows_no_green_down_to_quarter_size),
        cmocka_unit_test(a_white_disc_has_no_dark_fringe_when_rotated_over_white),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
