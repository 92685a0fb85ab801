#include "tests/support/scratch.h"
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
    kiln_cursor cursor = {.frame = 2, .elapsed_ms = 50, .finished = true};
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

/* Plays, and gives the frames that were entered, as digits. */
static const char *played(kiln_cursor *cursor, const kiln_clip *clip, double time_ms,
                          double speed) {
    assert_ok(kiln_cursor_play(cursor, clip, time_ms, speed, &error), error);
    char *digits = scratch_allocate(cursor->entered + 1);
    for (uint32_t i = 0; i < cursor->entered; i++) {
        digits[i] = (char)('0' + kiln_cursor_entered(cursor, clip, i));
    }
    return digits;
}

TEST(a_step_reports_each_frame_that_it_enters_once) {
    kiln_cursor cursor = {0};
    assert_string_equal(played(&cursor, &looping, 0, 1), "0");
    assert_string_equal(played(&cursor, &looping, 99, 1), "");
    assert_string_equal(played(&cursor, &looping, 1, 1), "1");
    assert_string_equal(played(&cursor, &looping, 1100, 1), "20120120");
    assert_int_equal(cursor.laps, 3);
    cursor = (kiln_cursor){0};
    assert_string_equal(played(&cursor, &once, 5000, 1), "012");
    assert_string_equal(played(&cursor, &once, 5000, 1), "");
    kiln_cursor_set_frame(&cursor, &once, 1);
    assert_string_equal(played(&cursor, &once, 1, 1), "1");
}

TEST(any_frame_rate_enters_the_same_frames_in_either_direction) {
    for (uint64_t seed = 0; seed < 40; seed++) {
        uint64_t random = seed;
        const kiln_clip *clip = seed % 4 < 3 ? &looping : &once;
        double speed = seed % 8 < 4 ? 1 : -1;
        kiln_cursor coarse = {0}, fine = {0};
        for (int i = 0; i < 12; i++) {
            uint32_t step = 1 + random_below(&random, i % 2 ? 90 : 1300);
            const char *expected = "";
            for (uint32_t ms = 0; ms < step; ms++) {
                const char *entered = played(&fine, clip, 1, speed);
                expected = *entered ? scratch_format("%s%s", expected, entered) : expected;
            }
            assert_string_equal(played(&coarse, clip, step / 4.0, speed * 4), expected);
            assert_true(coarse.elapsed_ms == fine.elapsed_ms && coarse.laps == fine.laps &&
                        coarse.finished == fine.finished);
            speed = random_below(&random, 3) ? speed : -speed;
        }
    }
}

TEST(backwards_starts_at_the_end_and_gives_each_frame_its_time) {
    kiln_cursor cursor = {0};
    assert_string_equal(played(&cursor, &once, 49, -1), "2");
    assert_string_equal(played(&cursor, &once, 1, -1), "1");
    assert_string_equal(played(&cursor, &once, 1000, 0), "");
    assert_string_equal(played(&cursor, &once, 349, -1), "0");
    assert_true(cursor.elapsed_ms == 1 && !cursor.finished);
    assert_string_equal(played(&cursor, &once, 1, -1), "");
    assert_true(cursor.finished);
    assert_string_equal(played(&cursor, &once, 100, 1), "1");
    assert_false(cursor.finished);
    cursor = (kiln_cursor){0};
    assert_string_equal(played(&cursor, &looping, 450, -1), "21021");
}

TEST(a_huge_step_reports_a_bounded_run_of_its_last_frames) {
    kiln_cursor cursor = {0};
    const char *entered = played(&cursor, &looping, 4e15 + 100, 1);
    assert_int_equal(strlen(entered), KILN_MAX_ENTERED_FRAMES);
    assert_string_equal(entered + KILN_MAX_ENTERED_FRAMES - 5, "01201");
    assert_int_equal(cursor.laps, UINT32_MAX);
    played(&cursor, &looping, DBL_MAX, -DBL_MAX);
    assert_true(cursor.frame < 3 && isfinite(cursor.elapsed_ms));
    assert_fails(kiln_cursor_play(&cursor, &once, 1, NAN, &error), error, KILN_ERROR_ARGUMENT);
}

TEST(playing_another_clip_restarts_and_another_facing_does_not) {
    kiln_clip walk = looping, walk_left = looping, attack = once;
    walk.name = walk_left.name = kiln_id_of("walk");
    walk_left.facing = kiln_id_of("left");
    attack.name = kiln_id_of("attack");
    kiln_cursor cursor = {0};
    assert_string_equal(played(&cursor, &attack, 999, 1), "012");
    assert_string_equal(played(&cursor, &walk, 120, 1), "01");
    assert_string_equal(played(&cursor, &walk_left, 5, 1), "");
    assert_true(cursor.elapsed_ms == 25 && !cursor.finished);
    assert_ok(kiln_cursor_advance(&cursor, &attack, 5, &error), error);
    assert_string_equal(played(&cursor, &attack, 5, 1), "");
    assert_true(cursor.frame == 1 && cursor.elapsed_ms == 35);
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
        cmocka_unit_test(a_step_reports_each_frame_that_it_enters_once),
        cmocka_unit_test(any_frame_rate_enters_the_same_frames_in_either_direction),
        cmocka_unit_test(backwards_starts_at_the_end_and_gives_each_frame_its_time),
        cmocka_unit_test(a_huge_step_reports_a_bounded_run_of_its_last_frames),
        cmocka_unit_test(playing_another_clip_restarts_and_another_facing_does_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
