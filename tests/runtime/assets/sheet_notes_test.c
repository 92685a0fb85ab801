#include "tests/runtime/catalogue/sample.h"

#include <kiln/frame.h>

#include <math.h>

static kiln_error error;

/* Four frames of 16 by 24, with the pivot at (8, 24). */
static kiln_sheet_info knight(void) {
    static const kiln_box_key high[] = {{1, 2, 10, 4, 6, 2, 16, 5, {0}}};
    static const kiln_box_key low[] = {{0, 1, .y = 9}, {2, 1, 0, 20, 16, 4, 8, 22, {1, 2, 3, 0}}};
    static kiln_box_track boxes[3];
    boxes[0] = (kiln_box_track){ID("body"), .keys = low, .key_count = 2};
    boxes[1] = (kiln_box_track){ID("hit"), .keys = high, .key_count = 1};
    boxes[2] = (kiln_box_track){ID("hit"), .keys = low, .key_count = 2};
    return (kiln_sheet_info){
        .id = ID("game:knight"),
        .grid = {.frame_width = 16, .frame_height = 24, .rows = 1, .columns = 4},
        .pivot_x = 0.5f,
        .pivot_y = 1,
        .boxes = boxes,
        .box_count = 3};
}

static const char *hit_box(const kiln_sheet_info *sheet, const kiln_placement *placement) {
    kiln_box box;
    assert_ok(kiln_sheet_find_box(sheet, 1, ID("hit"), placement, &box, &error), error);
    return scratch_format("%ld..%ld %ld..%ld at %ld,%ld", lroundf(box.left), lroundf(box.right),
                          lroundf(box.bottom), lroundf(box.top), lroundf(box.x), lroundf(box.y));
}

TEST(a_box_is_given_from_its_cells_pivot_with_y_up) {
    kiln_sheet_info sheet = knight();
    assert_string_equal(hit_box(&sheet, NULL), "2..8 18..20 at 8,19");
    kiln_place places[4] = {[1] = {.pivot_x = 10, .pivot_y = 30}};
    sheet.places = places;
    sheet.place_count = 4;
    assert_string_equal(hit_box(&sheet, NULL), "0..6 24..26 at 6,25");
}

TEST(a_box_follows_a_placement) {
    kiln_sheet_info sheet = knight();
    kiln_placement at = {.x = 100, .y = 200, .flip_x = true};
    assert_string_equal(hit_box(&sheet, &at), "92..98 218..220 at 92,219");
    at.scale = 2;
    at.stretch_y = 0.5f;
    assert_string_equal(hit_box(&sheet, &at), "84..96 218..220 at 84,219");
    at.rotation = (float)M_PI_2;
    assert_string_equal(hit_box(&sheet, &at), "80..82 184..196 at 81,184");
    at.z = 3;
    at.matrix = (float[16]){0, 1, 0, 0, 1, 0, 0, 0, 1, 0, 1, 0, 0, -80, 0, 1};
    assert_string_equal(hit_box(&sheet, &at), "187..199 0..2 at 187,1");
}

TEST(a_box_is_only_in_the_cells_of_its_keys) {
    kiln_sheet_info sheet = knight();
    kiln_box box = {.x = 77};
    for (uint32_t cell = 1; cell < 9; cell += 2) {
        assert_fails(kiln_sheet_find_box(&sheet, cell, ID("body"), NULL, &box, &error), error,
                     KILN_ERROR_NOT_FOUND);
    }
    assert_string_equal(error.message, "sprite \"game:knight\": cell 7 has no box \"body\"");
    assert_true(box.x == 77);
    assert_ok(kiln_sheet_find_box(&sheet, 2, ID("body"), NULL, &box, &error), error);
    assert_true(box.borders.right == 3 && box.corners[2][0] == 8 && box.corners[2][1] == 4);
}

static const char *boxes_of(kiln_box_search search) {
    const char *text = "";
    for (kiln_box box; kiln_box_next(&search, &box);) {
        text = scratch_format("%s%s:%g ", text, box.name.text, box.top);
    }
    return text;
}

TEST(a_search_finds_every_box_of_a_cell_or_of_one_name) {
    kiln_sheet_info sheet = knight();
    assert_string_equal(boxes_of((kiln_box_search){&sheet, .cell = 2}), "body:4 hit:20 hit:4 ");
    assert_string_equal(boxes_of((kiln_box_search){&sheet, 2, .name = ID("hit")}), "hit:20 hit:4 ");
    assert_string_equal(boxes_of((kiln_box_search){&sheet, .cell = 3}), "");
    assert_string_equal(boxes_of((kiln_box_search){0}), "");
}

static const char *events_of(const kiln_sheet_info *sheet, kiln_cursor *cursor, double time_ms,
                             double speed) {
    assert_ok(kiln_cursor_play(cursor, sheet->clips, time_ms, speed, &error), error);
    kiln_event_search search = {sheet, sheet->clips, .cursor = cursor};
    const char *text = "";
    for (kiln_event event; kiln_event_next(&search, &event);) {
        text = scratch_format("%s%s@%u ", text, event.name.text, event.frame);
    }
    return text;
}

TEST(a_long_step_passes_every_event_in_order) {
    kiln_property loud = {ID("loud"), KILN_PROPERTY_BOOL, .integer = 1};
    kiln_sheet_info sheet = {
        ITEMS(clips, clip_count, kiln_clip,
              {ID("walk"), .loop = true,
               ITEMS(frames, frame_count, kiln_clip_frame, {5, 10}, {4, 10}, {3, 10})}),
        ITEMS(notes, note_count, kiln_cell_note,
              {3, ITEMS(events, event_count, kiln_id, ID("step"), ID("dust"))},
              {4, .properties = {&loud, 1}}, {5, ITEMS(events, event_count, kiln_id, ID("step"))})};
    kiln_cursor cursor = {0};
    assert_string_equal(events_of(&sheet, &cursor, 1, 1), "step@0 ");
    assert_string_equal(events_of(&sheet, &cursor, 15, 1), "");
    assert_string_equal(events_of(&sheet, &cursor, 35, 1), "step@2 dust@2 step@0 step@2 dust@2 ");
    assert_int_equal(kiln_cursor_passed(&cursor, &sheet, sheet.clips, ID("step")), 3);
    assert_string_equal(events_of(&sheet, &cursor, 25, -1), "step@0 step@2 dust@2 ");
    assert_true(kiln_properties_bool(kiln_sheet_cell_properties(&sheet, 4), ID("loud"), false));
    assert_int_equal(kiln_sheet_cell_properties(&sheet, 2).count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_is_given_from_its_cells_pivot_with_y_up),
        cmocka_unit_test(a_box_follows_a_placement),
        cmocka_unit_test(a_box_is_only_in_the_cells_of_its_keys),
        cmocka_unit_test(a_search_finds_every_box_of_a_cell_or_of_one_name),
        cmocka_unit_test(a_long_step_passes_every_event_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
