#include "tests/runtime/draw/canvas.h"

#include <math.h>

static void assert_resolves(kiln_edges edges, uint32_t width, uint32_t height, kiln_rect expected) {
    kiln_rect rect = {9, 9, 9, 9};
    kiln_error error;
    kiln_clip_region region = {edges, 100, 50};
    assert_ok(kiln_clip_region_resolve(&region, width, height, &rect, &error), error);
    assert_memory_equal(&rect, &expected, sizeof rect);
}

TEST(edges_round_outwards_and_stay_in_the_viewport) {
    assert_resolves((kiln_edges){10, 5, 30, 25}, 100, 50, (kiln_rect){10, 5, 20, 20});
    assert_resolves((kiln_edges){10.9f, 5.9f, 30.1f, 25.1f}, 100, 50, (kiln_rect){10, 5, 21, 21});
    assert_resolves((kiln_edges){1, 1, 3, 3}, 150, 75, (kiln_rect){1, 1, 4, 4});
    assert_resolves((kiln_edges){7, 7, 14, 14}, 200, 150, (kiln_rect){14, 21, 14, 21});
    assert_resolves((kiln_edges){-3e38f, -5, 3e38f, 60}, 100, 50, (kiln_rect){0, 0, 100, 50});
    /* 0.07 * 100 is above 7 in floating point, and must not round up to 8. */
    assert_resolves((kiln_edges){0, 0, 7, 7}, 100, 50, (kiln_rect){0, 0, 7, 7});
}

TEST(what_encloses_nothing_has_no_pixels) {
    assert_resolves((kiln_edges){10.5f, 5, 10.5f, 25}, 100, 50, (kiln_rect){0});
    assert_resolves((kiln_edges){100, 0, 120, 50}, 100, 50, (kiln_rect){0});
    assert_resolves((kiln_edges){-20, -20, -1, -1}, 100, 50, (kiln_rect){0});
    assert_resolves((kiln_edges){10, 5, 30, 25}, 0, 50, (kiln_rect){0});
}

TEST(nested_edges_intersect) {
    kiln_edges both;
    assert_true(
        kiln_edges_intersect((kiln_edges){0, 2, 8, 9}, (kiln_edges){3, 1, 12, 6}, &both, NULL));
    assert_true(both.left == 3 && both.top == 2 && both.right == 8 && both.bottom == 6);
    assert_true(
        kiln_edges_intersect((kiln_edges){0, 0, 1, 1}, (kiln_edges){5, 0, 6, 1}, &both, NULL));
    assert_true(both.left == both.right);
}

TEST(edges_and_sizes_that_make_no_sense_are_refused) {
    const kiln_clip_region faults[] = {
        {{2, 0, 1, 1}, 4, 4},        {{0, 2, 1, 1}, 4, 4}, {{NAN, 0, 1, 1}, 4, 4},
        {{0, 0, INFINITY, 1}, 4, 4}, {{0, 0, 1, 1}, 0, 4}, {{0, 0, 1, 1}, 4, -1},
        {{0, 0, 1, 1}, NAN, 4},
    };
    canvas *s = canvas_open(1, 1, NULL);
    for (size_t i = 0; i < KILN_COUNT(faults); i++) {
        kiln_rect rect = {1, 2, 3, 4};
        assert_fails(kiln_clip_region_resolve(&faults[i], 8, 8, &rect, &s->error), s->error,
                     KILN_ERROR_ARGUMENT);
        assert_int_equal(rect.width, 3);
        assert_dot_fails(s, KILN_ERROR_ARGUMENT, s->flat, .clip = &faults[i]);
    }
    canvas_close(s);
}

static void assert_green_only_in(const gpu *screen, kiln_rect rect) {
    for (uint32_t y = 0; y < screen->height; y++) {
        for (uint32_t x = 0; x < screen->width; x++) {
            bool inside = x - (uint32_t)rect.x < rect.width && y - (uint32_t)rect.y < rect.height;
            assert_pixel(screen, x, y, inside ? GREEN : BLACK);
        }
    }
}

TEST(one_frame_clips_right_at_each_framebuffer_scale) {
    const kiln_rect expected[] = {{1, 3, 4, 1}, {1, 4, 7, 2}, {2, 6, 8, 2}};
    canvas *s = canvas_open(16, 16, NULL);
    /* The clip stays where it is, wherever the draw is placed. */
    kiln_packet packet = canvas_packet(s, -50, -20, 100, green);
    packet.paint.clip = &(kiln_clip_region){{1, 3, 5, 4}, 8, 8};
    canvas_add(s, packet);
    for (uint32_t i = 0; i < 3; i++) {
        s->gpu->width = s->gpu->height = 8 + 4 * i;
        gpu_play(s->gpu);
        assert_green_only_in(s->gpu, expected[i]);
    }
    canvas_close(s);
}

TEST(a_clip_lies_in_the_viewport) {
    canvas *s = canvas_open(8, 8, NULL);
    canvas_begin(s, (kiln_pass_options){.viewport = {4, 2, 4, 4}});
    kiln_packet packet = canvas_packet(s, 0, 0, 8, green);
    packet.paint.clip = &(kiln_clip_region){{1, 0, 2, 1}, 2, 2};
    canvas_add(s, packet);
    gpu_play(s->gpu);
    assert_green_only_in(s->gpu, (kiln_rect){6, 2, 2, 2});
    canvas_close(s);
}

TEST(an_empty_clip_draws_nothing_and_no_clip_reaches_a_later_draw_or_clear) {
    canvas *s = canvas_open(4, 4, NULL);
    kiln_packet clipped = canvas_packet(s, 0, 0, 4, red);
    clipped.paint.clip = &(kiln_clip_region){{1, 1, 1, 3}, 4, 4};
    canvas_add(s, clipped);
    gpu_play(s->gpu);
    assert_int_equal(kiln_device_get_statistics(s->gpu->device).draws, 0);

    clipped.paint.clip = &(kiln_clip_region){{0, 0, 1, 1}, 4, 4};
    canvas_add(s, canvas_packet(s, 0, 0, 4, blue));
    canvas_add(s, clipped);
    canvas_add(s, (kiln_packet){.clear = {KILN_CLEAR_COLOR, .color = {0, 0, 0, 1}}});
    canvas_add(s, clipped);
    canvas_add(s, canvas_packet(s, 0, 2, 2, green));
    gpu_play(s->gpu);
    assert_green_only_in(s->gpu, (kiln_rect){0, 0, 2, 2});
    canvas_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edges_round_outwards_and_stay_in_the_viewport),
        cmocka_unit_test(what_encloses_nothing_has_no_pixels),
        cmocka_unit_test(nested_edges_intersect),
        cmocka_unit_test(edges_and_sizes_that_make_no_sense_are_refused),
        cmocka_unit_test(one_frame_clips_right_at_each_framebuffer_scale),
        cmocka_unit_test(a_clip_lies_in_the_viewport),
        cmocka_unit_test(an_empty_clip_draws_nothing_and_no_clip_reaches_a_later_draw_or_clear),
    };
    return gpu_run_tests(tests);
}
