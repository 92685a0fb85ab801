/* Aseprite's own files as sources. */
#include "tests/compiler/sources/described.h"
#include "tests/support/aseprite.h"

/* A canvas of 8 by 4 with one layer, whose frame N has a red pixel at (N, 1). */
static aseprite *dots(uint32_t count) {
    aseprite *file = aseprite_new((aseprite_canvas){8, 4});
    aseprite_add_layer(file, (aseprite_layer){"body"});
    for (uint32_t i = 0; i < count; i++) {
        aseprite_add_cel(file, (aseprite_cel){0, i, .x = (int32_t)i, .y = 1, .drawing = "r."});
    }
    return file;
}

static const art *describe_with(const aseprite *file, art_options options) {
    scratch tree = scratch_new();
    aseprite_write(file, tree, "Le Héros.aseprite");
    return describe(tree, "Le Héros.aseprite", options, true);
}

static const kiln_sheet_info *sheet_of(const aseprite *file) {
    describe_with(file, (art_options){0});
    return described_sheet("le-heros");
}

TEST(frames_are_cells_of_their_visible_pixels_with_their_durations) {
    aseprite *file = dots(2);
    aseprite_set_duration(file, 2, 70);
    const kiln_sheet_info *sheet = sheet_of(file);
    assert_string_equal(clips_text(sheet), "default 0 1 2; ");
    assert_int_equal(sheet->clips->frames[2].duration_ms, 70);
    assert_true(sheet->places[1].pivot_x == 4 && sheet->places[1].pivot_y == 4);
    assert_string_equal(cell_drawing(NULL, 1), "1,1 r");
    assert_string_equal(cell_drawing(NULL, 2), "0,0");
}

TEST(tags_of_one_name_all_stay_reachable) {
    aseprite *file = dots(4);
    aseprite_add_tag(file, (aseprite_tag){"Walk", 0, 1});
    aseprite_add_tag(file, (aseprite_tag){"walk", 1, 3, ASE_PING_PONG_REVERSE, 2});
    aseprite_add_tag(file, (aseprite_tag){"walk 2", 2, 3, ASE_REVERSE});
    assert_string_equal(clips_text(sheet_of(file)),
                        "walk 0 1; walk-2 3 2; walk-3 3 2 1 2 3 once; ");
    assert_contains(described_diagnostics(), "renamed-clip");
}

TEST(a_clips_loop_and_timing_can_be_replaced) {
    aseprite *file = dots(3);
    aseprite_add_tag(file, (aseprite_tag){"a", 0, 2, ASE_PING_PONG});
    aseprite_add_tag(file, (aseprite_tag){"b", 0, 2, ASE_PING_PONG, 3});
    aseprite_add_tag(file, (aseprite_tag){"c", 0, 1});
    const art_timing timings[] = {
        {"a", ART_ONCE}, {"x/b", ART_LOOP, 7}, {"b", ART_ONCE, 9}, {"y/c", ART_ONCE}};
    describe_with(file, (art_options){.name = "x", .timings = timings, .timing_count = 4});
    const kiln_sheet_info *sheet = described_sheet("x");
    assert_string_equal(clips_text(sheet), "a 0 1 2 1 0 once; b 0 1 2 1; c 0 1; ");
    assert_true(kiln_clip_length(&sheet->clips[0]) == 500 &&
                kiln_clip_length(&sheet->clips[1]) == 28);
}

static const char *box_text(const kiln_sheet_info *sheet, uint32_t cell, const char *name) {
    kiln_box box;
    return kiln_sheet_find_box(sheet, cell, kiln_id_of(name), NULL, &box, NULL)
               ? scratch_format("%g..%g %g..%g at %g,%g", box.left, box.right, box.bottom, box.top,
                                box.x, box.y)
               : "none";
}

TEST(slices_are_boxes_that_move_and_hide) {
    aseprite *file = dots(5);
    aseprite_add_slice(file, (aseprite_slice){"Hit Box", ASEPRITE_KEYS({1, {5, 1, 2, 2}}, {3, {0}},
                                                                       {4, {-1, 0, 1, 4}})});
    aseprite_add_slice(file,
                       (aseprite_slice){"panel", ASEPRITE_KEYS({0, {0, 0, 8, 4}, {1, 2, 4, 9}})});
    const kiln_sheet_info *sheet = sheet_of(file);
    assert_string_equal(box_text(sheet, 0, "hit-box"), "none");
    assert_string_equal(box_text(sheet, 2, "hit-box"), "1..3 1..3 at 2,2");
    assert_string_equal(box_text(sheet, 3, "hit-box"), "none");
    assert_string_equal(box_text(sheet, 4, "hit-box"), "-5..-4 0..4 at -4.5,2");
    assert_memory_equal(&sheet->boxes[1].keys->borders, (&(kiln_borders){1, 2, 3, 0}),
                        sizeof(kiln_borders));
}

TEST(the_slice_named_pivot_moves_the_pivot_and_others_are_points) {
    aseprite *file = dots(4);
    aseprite_add_slice(file,
                       (aseprite_slice){"hand", ASEPRITE_KEYS({0, {6, 0, 2, 2}, {0}, true, 1, 0})});
    assert_true(sheet_of(file)->places[3].pivot_x == 7);
    aseprite_add_slice(file,
                       (aseprite_slice){"Pivot", ASEPRITE_KEYS({1, {2, 2, 1, 1}, {0}, true, 0, 1},
                                                               {2, {-3, 2, 1, 1}, {0}, true, 0, 4},
                                                               {3, {0}, {0}, true})});
    const kiln_sheet_info *sheet = sheet_of(file);
    assert_true(sheet->pivot_x == 0.25f && sheet->pivot_y == 0.75f);
    assert_string_equal(box_text(sheet, 0, "hand"), "4..6 1..3 at 5,3");
    assert_string_equal(box_text(sheet, 3, "hand"), "9..11 4..6 at 10,6");

    describe_with(file, (art_options){.pivot = &(pivot){0, 0}});
    assert_string_equal(box_text(described_sheet(NULL), 3, "hand"), "6..8 -2..0 at 7,0");
}

TEST(user_data_reaches_the_sheet_its_clips_frames_and_boxes) {
    aseprite *file = aseprite_new((aseprite_canvas){8, 4, .user.text = "knight"});
    aseprite_user user = {"Foot Step\r\n\r\ndust", 0x10203040,
                          ASEPRITE_PROPERTIES({"hp", ASEPRITE_INT8, .integer = -3},
                                              {"Fast", ASEPRITE_BOOL, .integer = 1},
                                              {"to", ASEPRITE_POINT, .geometry = {1, 2}})};
    aseprite_add_layer(file, (aseprite_layer){"body", .user.text = "soft"});
    aseprite_add_layer(file, (aseprite_layer){"top"});
    aseprite_add_cel(file, (aseprite_cel){0, 1, .drawing = "r", .user = user});
    aseprite_add_cel(file, (aseprite_cel){1, 1, .drawing = "r", .user.text = "dust"});
    aseprite_add_tag(file, (aseprite_tag){"walk", 0, 1, .user.text = "slow"});
    aseprite_add_slice(file,
                       (aseprite_slice){"hit", ASEPRITE_KEYS({0, {0, 0, 1, 1}}), .user = user});
    const kiln_sheet_info *sheet = sheet_of(file);
    assert_string_equal(properties_text(sheet->properties),
                        "layers=(body=(text='soft')) text='knight'");
    assert_string_equal(kiln_properties_text(sheet->clips->properties, kiln_id_of("text"), ""),
                        "slow");
    assert_string_equal(properties_text(sheet->boxes->properties),
                        "Fast=true color=#10203040 hp=-3 text='Foot Step\n\ndust' to=(x=1 y=2)");
    assert_string_equal(properties_text(kiln_sheet_cell_properties(sheet, 1)),
                        "Fast=true color=#10203040 hp=-3 text='dust' to=(x=1 y=2)");
    assert_true(sheet->note_count == 1 && sheet->notes->event_count == 2);
    assert_string_equal(sheet->notes->events[0].text, "foot-step");
    assert_string_equal(sheet->notes->events[1].text, "dust");
}

TEST(hidden_layers_ship_nothing_unless_they_are_chosen) {
    aseprite *file = dots(1);
    aseprite_add_layer(file, (aseprite_layer){"hat", .hidden = true, .user.text = "secret"});
    aseprite_add_cel(file, (aseprite_cel){1, .drawing = "g", .user.text = "secret"});
    const art *whole = describe_with(file, (art_options){0});
    uint64_t key = art_frame_key(whole->sheets.items[0]->frames.items);
    assert_true(described_sheet(NULL)->note_count == 0 &&
                described_sheet(NULL)->properties.count == 0);
    assert_string_equal(cell_drawing(NULL, 0), "0,1 r");

    const art *hat = describe_with(file, (art_options){.layers = (const char *[]){"hat"}, 1});
    assert_string_equal(cell_drawing(NULL, 0), "0,0 g");
    assert_int_equal(described_sheet(NULL)->note_count, 1);
    assert_int_not_equal(art_frame_key(hat->sheets.items[0]->frames.items), key);

    assert_true(describe_with(file, (art_options){.layers = (const char *[]){"Hat"}, 1})->failed);
    assert_contains(described_diagnostics(),
                    "no layer \"Hat\" that can be drawn; did you mean \"hat\"?");
}

TEST(a_file_that_is_saved_between_the_two_steps_is_an_error) {
    scratch tree = scratch_new();
    aseprite_write(dots(3), tree, "a.ase");
    describe_quietly(tree, "a.ase");
    aseprite_write(dots(2), tree, "a.ase");
    assert_contains(cell_drawing(NULL, 2), "changed while it was being read");
}

TEST(what_a_catalogue_could_not_hold_is_refused) {
    aseprite *file = dots(1);
    aseprite_add_slice(file, (aseprite_slice){"far", ASEPRITE_KEYS({0, {INT32_MIN, 0, 1, 1}})});
    assert_true(describe_with(file, (art_options){0})->failed);
    assert_contains(described_diagnostics(), "the slice \"far\" has a position or size beyond");

    file = dots(1);
    char *essay = memset(scratch_allocate(60001), 'a', 60000);
    aseprite_user user = {.properties = ASEPRITE_PROPERTIES({"a", ASEPRITE_STRING, .text = essay})};
    aseprite_add_cel(file, (aseprite_cel){0, 1, .drawing = "r", .user = user});
    for (uint32_t frame = 2; frame < 1200; frame++) {
        aseprite_add_cel(file, (aseprite_cel){0, frame, .linked = true, .link = 1});
    }
    assert_true(describe_with(file, (art_options){0})->failed);
    assert_contains(described_diagnostics(), "more than 64 MiB");
}

TEST(properties_nest_as_deep_as_a_catalogue_allows) {
    aseprite_property chain[31][2] = {0};
    for (int i = 0; i < 31; i++) {
        chain[i][0] = (aseprite_property){"a", ASEPRITE_MAP, .members = i ? chain[i - 1] : NULL};
    }
    for (int depth = 30; depth <= 31; depth++) {
        aseprite *file = dots(1);
        aseprite_add_layer(file, (aseprite_layer){"deep", .user.properties = chain[depth - 1]});
        assert_int_equal(describe_with(file, (art_options){0})->failed, depth > 30);
        assert_true(depth > 30 ? strstr(described_diagnostics(), "more than 30 deep") != NULL
                               : described_sheet(NULL)->properties.count == 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_are_cells_of_their_visible_pixels_with_their_durations),
        cmocka_unit_test(tags_of_one_name_all_stay_reachable),
        cmocka_unit_test(a_clips_loop_and_timing_can_be_replaced),
        cmocka_unit_test(slices_are_boxes_that_move_and_hide),
        cmocka_unit_test(the_slice_named_pivot_moves_the_pivot_and_others_are_points),
        cmocka_unit_test(user_data_reaches_the_sheet_its_clips_frames_and_boxes),
        cmocka_unit_test(hidden_layers_ship_nothing_unless_they_are_chosen),
        cmocka_unit_test(a_file_that_is_saved_between_the_two_steps_is_an_error),
        cmocka_unit_test(what_a_catalogue_could_not_hold_is_refused),
        cmocka_unit_test(properties_nest_as_deep_as_a_catalogue_allows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
