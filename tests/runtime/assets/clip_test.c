#include "tests/support/test.h"

#include <kiln/clip.h>

#include <float.h>
#include <math.h>

static kiln_error error;
static const kiln_clip_frame frames[] = {{7, 100}, {3, 250}, {9, 50}};
static const kiln_clip looping = {.loop = true, .frames = frames, .frame_count = 3};
static const kiln_clip once = {.frames = frames, .frame_count = 3};

static uint32_t cell_at(const kiln_clip *clip, double time_ms) {
    uint32_t cell = 0;
    assert_ok(kiln_clip_cell_at(clip, time_ms, &cell, &error), error);
    return cell;
}

TEST(a_frame_owns_the_half_open_interval_from_its_start) {
    assert_int_equal(cell_at(&once, 0), 7);
    assert_int_equal(cell_at(&once, nextafter(100, 0)), 7);
    assert_int_equal(cell_at(&once, 100), 3);
    assert_int_equal(cell_at(&once, nextafter(350, 0)), 3);
    assert_int_equal(cell_at(&once, 350), 9);
}

TEST(a_looping_clip_wraps_and_another_holds_its_last_frame) {
    assert_int_equal(cell_at(&looping, 400), 7);
    assert_int_equal(cell_at(&looping, 4e15 + 399), 9);
    assert_int_equal(cell_at(&once, 400), 9);
    assert_int_equal(cell_at(&once, DBL_MAX), 9);
}

TEST(lengths_past_32_bits_do_not_wrap) {
    const kiln_clip_frame slow[] = {{1, UINT32_MAX}, {2, UINT32_MAX}, {3, 4}};
    kiln_clip clip = {.loop = true, .frames = slow, .frame_count = 3};
    assert_int_equal(cell_at(&clip, 8589934589.0), 2);
    assert_int_equal(cell_at(&clip, 8589934590.0), 3);
    assert_int_equal(cell_at(&clip, 8589934594.0), 1);
}

TEST(bad_time_is_an_error_and_changes_nothing) {
    const double times[] = {-0.001, NAN, INFINITY, -INFINITY};
    for (int i = 0; i < 4; i++) {
        uint32_t cell = 42;
        kiln_cursor cursor = {.frame = 1, .elapsed_ms = 20};
        assert_fails(kiln_clip_cell_at(&once, times[i], &cell, &error), error, KILN_ERROR_ARGUMENT);
        assert_fails(kiln_cursor_advance(&cursor, &once, times[i], &error), error,
                     KILN_ERROR_ARGUMENT);
        assert_true(cell == 42 && cursor.frame == 1 && cursor.elapsed_ms == 20);
    }
}

TEST(a_cursor_in_steps_agrees_with_the_whole_time) {
    uint64_t seed = 1;
    kiln_cursor cursor = {0};
    uint32_t quarters = 0;
    for (int i = 0; i < 2000; i++) {
        uint32_t step = random_below(&seed, i % 7 ? 200 : 9000);
        quarters += step;
        assert_ok(kiln_cursor_advance(&cursor, &looping, step / 4.0, &error), error);
        uint32_t within = quarters / 4 % 400;
        assert_int_equal(kiln_cursor_cell(&cursor, &looping), within < 100   ? 7
                                                              : within < 350 ? 3
                                                                             : 9);
        assert_false(cursor.finished);
    }
}

TEST(a_huge_step_keeps_the_time_already_spent) {
    kiln_cursor cursor = {.frame = 1, .elapsed_ms = 20.5};
    assert_ok(kiln_cursor_advance(&cursor, &looping, 400 * 0x1p80, &error), error);
    assert_true(cursor.frame == 1 && cursor.elapsed_ms == 20.5);
}

TEST(a_cursor_finishes_when_its_last_frame_has_had_its_time) {
    kiln_cursor cursor = {0};
    kiln_cursor_advance(&cursor, &once, 399, NULL);
    assert_true(cursor.frame == 2 && !cursor.finished);
    kiln_cursor_advance(&cursor, &once, 1, NULL);
    assert_true(cursor.frame == 2 && cursor.finished);
    kiln_cursor_advance(&cursor, &once, 0, NULL);
    assert_true(cursor.finished);
}

TEST(setting_a_frame_wraps_or_clamps_and_restarts_it) {
    kiln_cursor cursor = {2, 50, true};
    kiln_cursor_set_frame(&cursor, &looping, 7);
    assert_true(cursor.frame == 1 && cursor.elapsed_ms == 0 && !cursor.finished);
    kiln_cursor_set_frame(&cursor, &once, 7);
    assert_int_equal(cursor.frame, 2);
}

TEST(a_cursor_from_a_longer_clip_still_works) {
    kiln_cursor cursor = {.frame = 9, .elapsed_ms = 510};
    assert_int_equal(kiln_cursor_cell(&cursor, &looping), 7);
    assert_int_equal(kiln_cursor_cell(&cursor, &once), 9);
    kiln_cursor_advance(&cursor, &looping, 5, NULL);
    assert_true(cursor.frame == 1 && cursor.elapsed_ms == 15);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_frame_owns_the_half_open_interval_from_its_start),
        cmocka_unit_test(a_looping_clip_wraps_and_another_holds_its_last_frame),
        cmocka_unit_test(lengths_past_32_bits_do_not_wrap),
        cmocka_unit_test(bad_time_is_an_error_and_changes_nothing),
        cmocka_unit_test(a_cursor_in_steps_agrees_with_the_whole_time),
        cmocka_unit_test(a_huge_step_keeps_the_time_already_spent),
        cmocka_unit_test(a_cursor_finishes_when_its_last_frame_has_had_its_time),
        cmocka_unit_test(setting_a_frame_wraps_or_clamps_and_restarts_it),
        cmocka_unit_test(a_cursor_from_a_longer_clip_still_works),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
