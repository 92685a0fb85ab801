#include "tests/runtime/draw/canvas.h"

#include <math.h>

#define SCREEN(...) kiln_screen_of(&(kiln_screen_options){__VA_ARGS__})

static void assert_fit(kiln_screen screen, kiln_rect picture, float scale) {
    assert_memory_equal(&screen.viewport, &picture, sizeof picture);
    assert_true(screen.scale == scale);
}

static void assert_point(kiln_point point, float x, float y) {
    require(fabsf(point.x - x) < 1e-3f && fabsf(point.y - y) < 1e-3f, "(%g, %g) is not (%g, %g)",
            (double)point.x, (double)point.y, (double)x, (double)y);
}

TEST(a_resolution_is_fitted_into_any_window) {
    assert_fit(SCREEN(1366, 768, 320, .height = 180), (kiln_rect){43, 24, 1280, 720}, 4);
    assert_fit(SCREEN(800, 600, 320, 180, .fit = KILN_FIT_ANY), (kiln_rect){0, 75, 800, 450}, 2.5f);
    assert_fit(SCREEN(800, 600, 320, 180, .fit = KILN_FIT_EXPAND), (kiln_rect){0, 0, 800, 600}, 2);
    assert_fit(SCREEN(160, 200, 320, .height = 180), (kiln_rect){0, 55, 160, 90}, 0.5f);
    assert_fit(SCREEN(640, .window_height = 480), (kiln_rect){0, 0, 640, 480}, 1);
    assert_fit(SCREEN(.width = 320, .height = 180), (kiln_rect){0}, 1);
}

TEST(points_go_between_the_window_and_the_world) {
    kiln_screen hud = SCREEN(1366, 768, 320, .height = 180);
    assert_point(kiln_screen_to_world(&hud, 43, 744), 0, 0);
    assert_point(kiln_screen_from_world(&hud, 320, 180), 1323, 24);

    const kiln_point hero = {100, 50};
    kiln_screen near = SCREEN(1366, 768, 320, 180, .center = &hero, .zoom = 2);
    assert_point(kiln_screen_to_world(&near, 683 + 16, 384 - 8), 102, 51);
    /* The camera's right is the world's up. */
    kiln_screen turned = SCREEN(1366, 768, 320, 180, .center = &hero, .rotation = (float)M_PI / 2);
    assert_point(kiln_screen_from_world(&turned, 100, 60), 723, 384);
    assert_point(kiln_screen_to_world(&turned, 683, 344), 90, 50);

    /* It stops at the level's left edge, and centres a level that is 100 high. */
    kiln_screen held = SCREEN(640, 360, 320, 180, .center = &hero, .right = 900, .top = 100);
    assert_point(kiln_screen_to_world(&held, 0, 360), 0, -40);

    const kiln_point between = {160.3f, 90};
    kiln_screen fine = SCREEN(1280, 720, 320, 180, .center = &between);
    kiln_screen coarse = SCREEN(1280, 720, 320, 180, .center = &between, .coarse = true);
    assert_point(kiln_screen_to_world(&fine, 0, 720), 0.25f, 0);
    assert_point(kiln_screen_to_world(&coarse, 0, 720), 0, 0);
}

TEST(the_bars_stay_clear_and_a_followed_sprite_stays_still) {
    canvas *s = canvas_open(11, 3, NULL);
    const kiln_texture *dot = canvas_hold(s, gpu_texture(s->gpu, 1, 1, (uint32_t[]){RED}));
    const kiln_pass_options options = {.clear = {KILN_CLEAR_COLOR, {0, 1, 0, 1}}};
    for (int step = 0; step < 48; step++) {
        const kiln_point hero = {(float)step / 24 - 1, 7};
        kiln_screen screen = SCREEN(11, 3, 3, 1, .bar_color = {0, 0, 1}, .center = &hero);
        kiln_frame_recycle(s->gpu->frame);
        s->pass = kiln_frame_begin_screen(s->gpu->frame, &screen, &options, &s->error);
        assert_true(
            kiln_pass_add_image(s->pass, dot, &(kiln_placement){hero.x, .y = hero.y}, NULL, NULL));
        assert_picture(s, "BGGGGRRRGGB BGGGGRRRGGB BGGGGGGGGGB");
    }
    canvas_close(s);
}

static void add_post(canvas *s, float x, float y, const float tint[4], kiln_paint paint) {
    kiln_placement at = {x, y, .stretch_y = 3, .tint = tint};
    assert_true(
        kiln_pass_add_image(s->pass, kiln_device_get_white(s->gpu->device), &at, &paint, NULL));
}

TEST(a_pass_sorted_by_y_puts_what_is_lower_in_front) {
    static const kiln_sheet_info info = {.grid = {0, 0, 1, 1, 0, 0, 1, 1}, .pivot_y = 1};
    canvas *s = canvas_open(5, 4, NULL);
    kiln_sheet_options options = {&info, .texture = kiln_device_get_white(s->gpu->device)};
    const kiln_sheet *ground = canvas_hold(s, kiln_sheet_create(&options, &s->error));
    const kiln_paint plain = {0};
    canvas_begin(s, (kiln_pass_options){.order = KILN_ORDER_BY_Y});
    add_post(s, 0, 0, green, plain);
    add_post(s, 0, 1, red, plain);
    add_post(s, 1, 1, green, (kiln_paint){.lift = 2});
    add_post(s, 1, 0, red, plain);
    add_post(s, 2, 1, green, (kiln_paint){.depth = -1});
    add_post(s, 2, 0, red, plain);
    add_post(s, 3, 0, red, plain);
    add_post(s, 3, 0, green, plain);
    assert_true(kiln_pass_add_tiles(
        s->pass, ground, &(kiln_tile_layer){(uint32_t[20]){0}, 5, .rows = 4}, NULL, NULL, NULL));
    add_post(s, 4, 2, blue, plain);
    assert_picture(s, "RGGWB GGGGB GGGGW GRRGW");
    assert_int_equal(kiln_device_get_statistics(s->gpu->device).draws, 1);
    canvas_close(s);
}

TEST(depth_puts_the_nearer_sprite_in_front_without_being_asked) {
    canvas *s = canvas_open(2, 1, NULL);
    canvas_begin(s, (kiln_pass_options){.order = KILN_ORDER_SORTED});
    add_post(s, 0, 0, green, (kiln_paint){.depth = 1});
    add_post(s, 0, 0, red, (kiln_paint){.depth = 2});
    add_post(s, 1, 0, green, (kiln_paint){.depth = 5, .transparent = true});
    add_post(s, 1, 0, red, (kiln_paint){.depth = 0});
    assert_picture(s, "GG");
    canvas_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_resolution_is_fitted_into_any_window),
        cmocka_unit_test(points_go_between_the_window_and_the_world),
        cmocka_unit_test(the_bars_stay_clear_and_a_followed_sprite_stays_still),
        cmocka_unit_test(a_pass_sorted_by_y_puts_what_is_lower_in_front),
        cmocka_unit_test(depth_puts_the_nearer_sprite_in_front_without_being_asked),
    };
    return gpu_run_tests(tests);
}
