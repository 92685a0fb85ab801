#include "tests/runtime/draw/canvas.h"

#include <string.h>

static kiln_sheet *make_sheet(canvas *s, const kiln_sheet_info *info) {
    static const uint32_t colors[] = {RED, GREEN, BLUE, WHITE};
    kiln_sheet_options options = {info,
                                  .texture = canvas_hold(s, gpu_texture(s->gpu, 2, 2, colors))};
    return canvas_hold(s, kiln_sheet_create(&options, &s->error));
}

TEST(a_flag_flips_a_tile_in_its_place_with_the_diagonal_first) {
    static const kiln_sheet_info info = {
        .grid = {0, 0, 2, 2, 0, 0, 1, 1}, .pivot_y = 1, .tileset = true};
    canvas *s = canvas_open(10, 4, NULL);
    const kiln_sheet *sheet = make_sheet(s, &info);
    const uint32_t x = KILN_TILE_FLIP_X;
    const uint32_t y = KILN_TILE_FLIP_Y;
    const uint32_t d = KILN_TILE_FLIP_DIAGONAL;
    const uint32_t cells[] = {0, x,     y,     x | y,     KILN_NO_CELL,
                              d, d | x, d | y, d | x | y, KILN_NO_CELL};
    const kiln_tile_layer layer = {cells, 5, .rows = 2};
    const kiln_paint culling = {.state = &(kiln_state){.cull = KILN_CULL_BACK}};
    assert_true(kiln_pass_add_tiles(s->pass, sheet, &layer, NULL, &culling, NULL));
    assert_picture(s, "RGGRBWWB.. BWWBRGGR.. RBBRGWWG.. GWWGRBBR..");
    assert_true(kiln_pass_add_tiles(s->pass, sheet, &layer,
                                    &(kiln_placement){.x = 10, .flip_x = true}, &culling, NULL));
    assert_picture(s, "..BWWBRGGR ..RGGRBWWB ..GWWGRBBR ..RBBRGWWG");
    assert_fails(kiln_pass_add_tile(s->pass, sheet, 1 | x, 0, NULL, NULL, &s->error), s->error,
                 KILN_ERROR_NOT_FOUND);
    canvas_close(s);
}

TEST(culling_changes_no_pixel_under_any_camera_or_placement) {
    enum {
        SIDE = 64,
        PIXELS = 24
    };
    static const kiln_sheet_info info = {
        .grid = {0, 0, 2, 1, 0, 0, 2, 1}, .pivot_x = 3, .pivot_y = -2, .tileset = true};
    static uint32_t cells[SIDE * SIDE];
    canvas *s = canvas_open(PIXELS, PIXELS, NULL);
    const kiln_sheet *sheet = make_sheet(s, &info);
    uint64_t seed = 15;
    for (size_t i = 0; i < KILN_COUNT(cells); i++) {
        cells[i] = (uint32_t)(random_below(&seed, 2) | random_below(&seed, 8) << 29);
    }
    uint64_t instances[2] = {0};
    for (int round = 0; round < 60; round++) {
        kiln_placement at = {.rotation = random_between(&seed, -1, 1),
                             .scale = random_between(&seed, 1, 3),
                             .flip_x = round % 4 == 1,
                             .flip_y = round % 5 == 1};
        at.x = (at.flip_x ? 1.0f : -1.0f) * random_between(&seed, 0, 50);
        at.y = (at.flip_y ? 1.0f : -1.0f) * random_between(&seed, 0, 30);
        s->gpu->camera = kiln_screen_of(&(kiln_screen_options){
                                            PIXELS, PIXELS, .zoom = random_between(&seed, 1, 3),
                                            .rotation = random_between(&seed, 0, 6)})
                             .camera;
        if (round % 6 == 0) {
            s->gpu->camera = kiln_camera_3d(PIXELS, PIXELS);
            kiln_camera_look_at(&s->gpu->camera, (float[]){0, -20, random_between(&seed, 3, 30)},
                                (float[]){0, 0, 0});
        }
        uint8_t pictures[2][PIXELS * PIXELS * 4];
        for (int unculled = 0; unculled < 2; unculled++) {
            kiln_tile_layer layer = {cells, SIDE, .rows = SIDE};
            kiln_paint paint = {.unculled = unculled};
            s->pass = gpu_begin(s->gpu, 0, 0, 0, 1);
            assert_ok(kiln_pass_add_tiles(s->pass, sheet, &layer, &at, &paint, &s->error),
                      s->error);
            gpu_play(s->gpu);
            memcpy(pictures[unculled], s->gpu->pixels, sizeof pictures[0]);
            instances[unculled] += kiln_device_get_statistics(s->gpu->device).instances;
        }
        assert_memory_equal(pictures[0], pictures[1], sizeof pictures[0]);
    }
    assert_int_equal(instances[1], 60 * SIDE * SIDE);
    assert_in_range(instances[0], 60 * 20, instances[1] / 5);
    canvas_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flag_flips_a_tile_in_its_place_with_the_diagonal_first),
        cmocka_unit_test(culling_changes_no_pixel_under_any_camera_or_placement),
    };
    return gpu_run_tests(tests);
}
