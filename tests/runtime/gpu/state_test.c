#include "tests/runtime/draw/canvas.h"

static void add_with(canvas *s, float x, float z, const float tint[4], kiln_state state) {
    kiln_packet packet = canvas_packet(s, x, 0, 1, tint);
    packet.placement.z = z;
    packet.paint.state = &state;
    canvas_add(s, packet);
}

TEST(each_blend_mode_has_its_stated_factors) {
    canvas *s = canvas_open(7, 1, NULL);
    s->pass = gpu_begin(s->gpu, 0.2f, 0.4f, 0.6f, 0.4f);
    const float source[] = {0.4f, 0.2f, 0, 0.2f};
    for (kiln_blend blend = 0; blend < KILN_BLEND_CUSTOM; blend++) {
        add_with(s, (float)blend, 0, source, (kiln_state){.blend = blend});
    }
    add_with(s, 4, 0, source,
             (kiln_state){KILN_BLEND_CUSTOM,
                          {KILN_FACTOR_DESTINATION_COLOR, KILN_FACTOR_ZERO, KILN_EQUATION_ADD},
                          .alpha_blend = {.equation = KILN_EQUATION_MAX}});
    add_with(s, 5, 0, source,
             (kiln_state){KILN_BLEND_CUSTOM,
                          {KILN_FACTOR_ONE, KILN_FACTOR_ONE, KILN_EQUATION_REVERSE_SUBTRACT},
                          .alpha_blend = {.equation = KILN_EQUATION_MIN}});
    add_with(s, 6, 0, source,
             (kiln_state){KILN_BLEND_CUSTOM,
                          {KILN_FACTOR_ONE_MINUS_DESTINATION_ALPHA, KILN_FACTOR_SOURCE_COLOR,
                           KILN_EQUATION_SUBTRACT},
                          .alpha_blend = {KILN_FACTOR_DESTINATION_ALPHA,
                                          KILN_FACTOR_ONE_MINUS_SOURCE_COLOR, KILN_EQUATION_ADD}});
    gpu_play(s->gpu);
    assert_pixel(s->gpu, KILN_BLEND_STRAIGHT_ALPHA, 0, 0x3D5C7A85);      /* .24 .36 .48 .52 */
    assert_pixel(s->gpu, KILN_BLEND_OPAQUE, 0, 0x66330033);              /* .4 .2 0 .2 */
    assert_pixel(s->gpu, KILN_BLEND_PREMULTIPLIED_ALPHA, 0, 0x8F857A85); /* .56 .52 .48 .52 */
    assert_pixel(s->gpu, KILN_BLEND_ADDITIVE, 0, 0x47709999);            /* .28 .44 .6 .6 */
    assert_pixel(s->gpu, 4, 0, 0x14140066);                              /* .08 .08 0 .4 */
    assert_pixel(s->gpu, 5, 0, 0x00339933);                              /* 0 .2 .6 .2 */
    assert_pixel(s->gpu, 6, 0, 0x290A0066);                              /* .16 .04 0 .4 */
    canvas_close(s);
}

TEST(each_depth_test_passes_what_it_names) {
    /* For a second square that is nearer, level and farther. */
    static const bool passes[][3] = {
        [KILN_COMPARE_DISABLED] = {1, 1, 1},   [KILN_COMPARE_LESS] = {1, 0, 0},
        [KILN_COMPARE_LESS_EQUAL] = {1, 1, 0}, [KILN_COMPARE_EQUAL] = {0, 1, 0},
        [KILN_COMPARE_NOT_EQUAL] = {1, 0, 1},  [KILN_COMPARE_GREATER_EQUAL] = {0, 1, 1},
        [KILN_COMPARE_GREATER] = {0, 0, 1},    [KILN_COMPARE_ALWAYS] = {1, 1, 1},
        [KILN_COMPARE_NEVER] = {0, 0, 0},
    };
    canvas *s = canvas_open(3 * KILN_COUNT(passes), 1, NULL);
    for (uint32_t x = 0; x < 3 * KILN_COUNT(passes); x++) {
        add_with(s, (float)x, -0.5f, red,
                 (kiln_state){.depth = KILN_COMPARE_LESS, .depth_write = true});
        add_with(s, (float)x, -0.25f * (float)(1 + x % 3), green, (kiln_state){.depth = x / 3});
    }
    gpu_play(s->gpu);
    for (uint32_t x = 0; x < 3 * KILN_COUNT(passes); x++) {
        assert_pixel(s->gpu, x, 0, passes[x / 3][x % 3] ? GREEN : RED);
    }
    canvas_close(s);
}

TEST(depth_is_written_only_when_asked_and_cleared_whatever_the_mask) {
    canvas *s = canvas_open(4, 1, NULL);
    const kiln_state writes = {.depth = KILN_COMPARE_LESS, .depth_write = true};
    const kiln_state tests = {.depth = KILN_COMPARE_LESS};
    add_with(s, 0, -0.25f, red, writes);
    add_with(s, 2, -0.25f, red, writes);
    add_with(s, 1, -0.25f, red, tests);
    canvas_add(s, (kiln_packet){.clear = {KILN_CLEAR_DEPTH, .area = {2, 0, 1, 1}}});
    canvas_add(s, (kiln_packet){.clear = {KILN_CLEAR_DEPTH_TO_ZERO, .area = {3, 0, 1, 1}}});
    for (int x = 0; x < 4; x++) {
        add_with(s, (float)x, -0.5f, green, tests);
    }
    gpu_play(s->gpu);
    assert_pixel(s->gpu, 0, 0, RED);
    assert_pixel(s->gpu, 1, 0, GREEN);
    assert_pixel(s->gpu, 2, 0, GREEN);
    assert_pixel(s->gpu, 3, 0, BLACK);
    canvas_close(s);
}

TEST(culling_follows_the_face_and_the_winding) {
    canvas *s = canvas_open(6, 1, NULL);
    for (uint32_t x = 0; x < 6; x++) {
        add_with(s, (float)x, 0, green, (kiln_state){.cull = x % 3, .front_face = x / 3});
    }
    gpu_play(s->gpu);
    /* None, front and back of a counter-clockwise square; then the same with clockwise as front. */
    const uint32_t expected[] = {GREEN, BLACK, GREEN, GREEN, GREEN, BLACK};
    for (uint32_t x = 0; x < 6; x++) {
        assert_pixel(s->gpu, x, 0, expected[x]);
    }
    canvas_close(s);
}

TEST(each_stencil_action_and_mask_gives_its_value) {
    const struct {
        uint8_t before;
        kiln_stencil stencil;
        uint8_t after;
    } cases[] = {
        {5, {KILN_COMPARE_ALWAYS, .pass = KILN_STENCIL_KEEP}, 5},
        {5, {KILN_COMPARE_ALWAYS, .pass = KILN_STENCIL_ZERO}, 0},
        {5, {KILN_COMPARE_ALWAYS, .pass = KILN_STENCIL_REPLACE, .reference = 255}, 255},
        {255, {KILN_COMPARE_ALWAYS, .pass = KILN_STENCIL_INCREMENT}, 255},
        {255, {KILN_COMPARE_ALWAYS, .pass = KILN_STENCIL_INCREMENT_WRAP}, 0},
        {0, {KILN_COMPARE_ALWAYS, .pass = KILN_STENCIL_DECREMENT}, 0},
        {0, {KILN_COMPARE_ALWAYS, .pass = KILN_STENCIL_DECREMENT_WRAP}, 255},
        {5, {KILN_COMPARE_ALWAYS, .pass = KILN_STENCIL_INVERT, .unwritten_bits = 0xF0}, 10},
        {5, {KILN_COMPARE_NEVER, .fail = KILN_STENCIL_INCREMENT}, 6},
        {5,
         {KILN_COMPARE_EQUAL, .pass = KILN_STENCIL_DECREMENT, .reference = 1, .unread_bits = 4},
         4},
    };
    canvas *s = canvas_open(KILN_COUNT(cases) + 1, 1, NULL);
    for (int x = 0; x < (int)KILN_COUNT(cases); x++) {
        canvas_add(s, (kiln_packet){.clear = {KILN_CLEAR_STENCIL, .stencil = cases[x].before,
                                              .area = {x, 0, 1, 1}}});
        add_with(s, (float)x, 0, red, (kiln_state){.stencil = cases[x].stencil});
        add_with(s, (float)x, 0, green,
                 (kiln_state){.stencil = {KILN_COMPARE_EQUAL, .reference = cases[x].after}});
        add_with(s, (float)x, 0, blue,
                 (kiln_state){.stencil = {KILN_COMPARE_NOT_EQUAL, .reference = cases[x].after}});
    }
    const int count = KILN_COUNT(cases);
    float last = (float)count;
    add_with(s, last, 0, red,
             (kiln_state){.depth = KILN_COMPARE_NEVER,
                          .stencil = {KILN_COMPARE_ALWAYS, .depth_fail = KILN_STENCIL_INCREMENT}});
    add_with(s, last, 0, green, (kiln_state){.stencil = {KILN_COMPARE_EQUAL, .reference = 1}});
    gpu_play(s->gpu);
    for (uint32_t x = 0; x <= KILN_COUNT(cases); x++) {
        assert_pixel(s->gpu, x, 0, GREEN);
    }
    canvas_close(s);
}

TEST(a_draw_inherits_no_state_from_the_one_before) {
    canvas *s = canvas_open(2, 1, NULL);
    add_with(s, 0, 0, red,
             (kiln_state){KILN_BLEND_CUSTOM, .depth = KILN_COMPARE_NEVER, .cull = KILN_CULL_FRONT,
                          .stencil.compare = KILN_COMPARE_NEVER});
    canvas_add(s, canvas_packet(s, 1, 0, 1, green));
    gpu_play(s->gpu);
    assert_pixel(s->gpu, 0, 0, BLACK);
    assert_pixel(s->gpu, 1, 0, GREEN);
    canvas_close(s);
}

static uint32_t count_changes(canvas *s, uint32_t draws) {
    canvas_begin(s, (kiln_pass_options){0});
    for (uint32_t i = 0; i < draws; i++) {
        add_with(s, 0, 0, red, (kiln_state){.front_face = i % 2});
    }
    gpu_play(s->gpu);
    return kiln_device_get_statistics(s->gpu->device).state_changes;
}

TEST(only_changed_state_reaches_gl) {
    canvas *s = canvas_open(1, 1, NULL);
    count_changes(s, 1);
    assert_int_equal(count_changes(s, 11), count_changes(s, 1) + 10);
    canvas_close(s);
}

TEST(constraints_refuse_and_never_override) {
    canvas *s = canvas_open(1, 1, NULL);
    const kiln_state deep = {.depth = KILN_COMPARE_LESS, .depth_write = true};
    canvas_begin(s, (kiln_pass_options){0});
    assert_dot_fails(s, KILN_ERROR_CONSTRAINT, s->flat, .state = &deep);
    assert_contains(s->error.message, "its depth is \"less\"");
    canvas_begin(s, (kiln_pass_options){.constraints.depth = KILN_ALLOW(KILN_COMPARE_LESS)});
    canvas_dot(s, 0, s->flat, .state = &deep);
    assert_dot_fails(s, KILN_ERROR_CONSTRAINT, s->flat);

    const kiln_constraints others[] = {
        {.depth = KILN_ALLOW_ANY, .blend = KILN_ALLOW(KILN_BLEND_OPAQUE)},
        {.depth = KILN_ALLOW_ANY, .depth_write = KILN_ALLOW(false)},
    };
    for (size_t i = 0; i < KILN_COUNT(others); i++) {
        canvas_begin(s, (kiln_pass_options){.constraints = others[i]});
        canvas_dot(s, 0, s->flat);
        assert_dot_fails(s, KILN_ERROR_CONSTRAINT, s->flat, .state = &deep);
    }
    canvas_begin(s, (kiln_pass_options){.constraints.cull = KILN_ALLOW(KILN_CULL_BACK)});
    assert_dot_fails(s, KILN_ERROR_CONSTRAINT, s->flat);
    assert_dot_fails(s, KILN_ERROR_CONTRACT, s->flat, .state = &(kiln_state){.depth_write = true});
    canvas_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_blend_mode_has_its_stated_factors),
        cmocka_unit_test(each_depth_test_passes_what_it_names),
        cmocka_unit_test(depth_is_written_only_when_asked_and_cleared_whatever_the_mask),
        cmocka_unit_test(culling_follows_the_face_and_the_winding),
        cmocka_unit_test(each_stencil_action_and_mask_gives_its_value),
        cmocka_unit_test(a_draw_inherits_no_state_from_the_one_before),
        cmocka_unit_test(only_changed_state_reaches_gl),
        cmocka_unit_test(constraints_refuse_and_never_override),
    };
    return gpu_run_tests(tests);
}
