#include "tests/compiler/import/imported.h"
#include "tests/support/aseprite.h"

/* A frame's members, from its place on the sheet and its place on the canvas. */
static const char *trimmed(int x, int y, int w, int h, int left, int top, int side, int ms) {
    return scratch_format("{'frame': {'x': %d, 'y': %d, 'w': %d, 'h': %d}, 'duration': %d,"
                          " 'spriteSourceSize': {'x': %d, 'y': %d, 'w': %d, 'h': %d},"
                          " 'sourceSize': {'w': %d, 'h': %d}, 'rotated': false}",
                          x, y, w, h, ms, left, top, w, h, side, side);
}

static const char *whole(int x, int y, int ms) {
    return trimmed(x, y, 4, 4, 0, 0, 4, ms);
}

/* The image is 16x16, and lies in the graphics folder already. */
static scratch sheet_with(const char *frames, const char *meta) {
    scratch tree = scratch_new();
    write_marked_png(tree, "graphics/hero.png", 16, 16, 0);
    scratch_write_json(tree, "Hero.json",
                       "{'frames': %s,\n'meta': {'image': 'graphics/hero.png'%s%s}}", frames,
                       *meta ? ", " : "", meta);
    return tree;
}

/* Four frames in a row, of 10, 20, 30 and 40 ms. */
static scratch strip_with(const char *meta) {
    return sheet_with(scratch_format("[%s, %s, %s, %s]", whole(0, 0, 10), whole(4, 0, 20),
                                     whole(8, 0, 30), whole(12, 0, 40)),
                      meta);
}

TEST(tags_become_clips_in_each_direction_without_doubled_ends) {
    scratch tree = strip_with(
        "'frameTags': [{'name': 'On', 'from': 1, 'to': 3, 'direction': 'forward', 'data': 'hi'},"
        "{'name': 'Back', 'from': 0, 'to': 2, 'direction': 'reverse', 'color': '#000000ff'},"
        "{'name': 'To Fro', 'from': 0, 'to': 3, 'direction': 'pingpong'},"
        "{'name': 'fro_to', 'from': 0, 'to': 3, 'direction': 'pingpong_reverse'},"
        "{'name': 'two', 'from': 1, 'to': 2, 'direction': 'pingpong'},"
        "{'name': 'one', 'from': 2, 'to': 2, 'direction': 'pingpong_reverse'}]");
    assert_quiet(run_import(tree, "Hero.json"));
    const kiln_sheet_info *sheet = bake_imported(tree, "hero");
    assert_false(sheet->tileset);
    assert_string_equal(clip_text(sheet, "on"), "1:20 2:30 3:40 loop");
    assert_string_equal(clip_text(sheet, "back"), "2:30 1:20 0:10 loop");
    assert_string_equal(clip_text(sheet, "to-fro"), "0:10 1:20 2:30 3:40 2:30 1:20 loop");
    assert_string_equal(clip_text(sheet, "fro_to"), "3:40 2:30 1:20 0:10 1:20 2:30 loop");
    assert_string_equal(clip_text(sheet, "two"), "1:20 2:30 loop");
    assert_string_equal(clip_text(sheet, "one"), "2:30 loop");
    const kiln_clip *on = kiln_sheet_find_clip(sheet, kiln_id_of("on"), (kiln_id){0}, NULL);
    assert_string_equal(on->description, "hi");
}

TEST(a_repeat_count_plays_that_many_passes_and_stops) {
    scratch tree = strip_with(
        "'frameTags': [{'name': 'a', 'from': 2, 'to': 3, 'direction': 'forward', 'repeat': '2'},"
        "{'name': 'b', 'from': 0, 'to': 2, 'direction': 'pingpong', 'repeat': '1'},"
        "{'name': 'c', 'from': 0, 'to': 2, 'direction': 'pingpong', 'repeat': 2}]");
    assert_quiet(run_import(tree, "Hero.json"));
    const kiln_sheet_info *sheet = bake_imported(tree, "hero");
    assert_string_equal(clip_text(sheet, "a"), "2:30 3:40 2:30 3:40 once");
    assert_string_equal(clip_text(sheet, "b"), "0:10 1:20 2:30 once");
    assert_string_equal(clip_text(sheet, "c"), "0:10 1:20 2:30 1:20 0:10 once");
}

TEST(hash_form_keeps_the_files_order_and_untagged_frames_keep_their_durations) {
    scratch tree = sheet_with(scratch_format("{'h 9': %s, 'h 10': %s, 'a': %s}", whole(1, 2, 10),
                                             whole(7, 2, 20), whole(1, 9, 30)),
                              "");
    assert_quiet(run_import(tree, "Hero.json"));
    const kiln_sheet_info *sheet = bake_imported(tree, "hero");
    assert_string_equal(clip_text(sheet, "default"), "0:10 1:20 2:30 loop");
    assert_string_equal(sheet->image.text, "graphics/hero.png");
    assert_int_equal(cell_pixel(sheet, 1, 0, 0), MARKED(7, 2, 0));
    assert_int_equal(cell_pixel(sheet, 2, 3, 3), MARKED(4, 12, 0));
    assert_false(scratch_exists(tree, "graphics/out.sheet.png"));

    assert_quiet(run_import(tree, "Hero.json", "--border", "1"));
    assert_int_equal(cell_pixel(bake_imported(tree, "hero"), 1, -1, 0), MARKED(7, 2, 0));
}

TEST(hash_form_with_sorted_keys_is_put_back_in_order) {
    scratch tree = sheet_with(scratch_format("{'h 10.ase': %s, 'h 8.ase': %s, 'h 9.ase': %s}",
                                             whole(8, 0, 30), whole(0, 0, 10), whole(4, 0, 20)),
                              "'frameTags': [{'name': 'all', 'from': 0, 'to': 2}]");
    assert_quiet(run_import(tree, "Hero.json"));
    const kiln_sheet_info *sheet = bake_imported(tree, "hero");
    assert_string_equal(clip_text(sheet, "all"), "0:10 1:20 2:30 loop");
    assert_int_equal(cell_pixel(sheet, 2, 0, 0), MARKED(8, 0, 0));
}

TEST(trimmed_packed_and_merged_frames_return_to_their_places) {
    uint64_t seed = 8;
    for (int round = 0; round < 4; round++) {
        int at[5][6];
        const char *frames = "";
        for (int i = 0; i < 5; i++) {
            int *f = at[i];
            for (int axis = 0; axis < 2; axis++) {
                f[2 + axis] = 1 + (int)random_below(&seed, 5);
                f[axis] = (int)random_below(&seed, 17 - f[2 + axis]);
                f[4 + axis] = (int)random_below(&seed, 6 - f[2 + axis]);
            }
            memmove(f, at[i == 4 ? 0 : i], sizeof at[0]);
            frames = scratch_format("%s%s%s", frames, i ? ", " : "",
                                    trimmed(f[0], f[1], f[2], f[3], f[4], f[5], 5, 10));
        }
        scratch tree = sheet_with(scratch_format("[%s]", frames), "");
        assert_quiet(run_import(tree, "Hero.json"));
        const kiln_sheet_info *sheet = bake_imported(tree, "hero");
        for (int i = 0; i < 5 * 25; i++) {
            const int *f = at[i / 25];
            int x = i % 5 - f[4];
            int y = i / 5 % 5 - f[5];
            bool inside = x >= 0 && y >= 0 && x < f[2] && y < f[3];
            assert_int_equal(cell_pixel(sheet, i / 25, i % 5, i / 5 % 5),
                             inside ? MARKED(f[0] + x, f[1] + y, 0) : 0);
        }
    }
}

TEST(frames_in_column_order_are_renumbered) {
    scratch tree = sheet_with(
        scratch_format("[%s, %s, %s]", whole(0, 0, 1), whole(0, 4, 1), whole(4, 0, 1)), "");
    assert_quiet(run_import(tree, "Hero.json"));
    const kiln_sheet_info *sheet = bake_imported(tree, "hero");
    assert_int_equal(cell_pixel(sheet, 1, 0, 0), MARKED(0, 4, 0));
    assert_int_equal(cell_pixel(sheet, 2, 0, 0), MARKED(4, 0, 0));
}

TEST(inner_padding_is_not_part_of_a_frame) {
    scratch tree = sheet_with("[{'frame': {'x': 1, 'y': 0, 'w': 8, 'h': 7}, 'duration': 5,"
                              " 'spriteSourceSize': {'x': 0, 'y': 0, 'w': 4, 'h': 3},"
                              " 'sourceSize': {'w': 4, 'h': 3}}]",
                              "");
    assert_quiet(run_import(tree, "Hero.json"));
    const kiln_sheet_info *sheet = bake_imported(tree, "hero");
    assert_int_equal(sheet->grid.frame_width, 4);
    assert_int_equal(cell_pixel(sheet, 0, 0, 0), MARKED(3, 2, 0));
    assert_int_equal(sheet->clip_count, 0);
}

#define KEY(frame, x, pivot)                                                                       \
    "{'frame': " #frame ", 'bounds': {'x': " #x ", 'y': 1, 'w': 2, 'h': 2}" pivot "}"
#define PIVOT ", 'pivot': {'x': 1, 'y': 0}"

TEST(the_first_pivot_is_measured_from_its_slice_and_other_slices_are_named) {
    scratch tree = strip_with(
        scratch_format("'slices': [{'name': 'Box', 'keys': [%s]}, {'name': 'Feet', 'keys': [%s]},"
                       "{'name': 'Hand', 'keys': [%s]}]",
                       KEY(0, 0, ""), KEY(0, 2, PIVOT), KEY(0, 0, PIVOT)));
    const char *warnings = warnings_of(run_import(tree, "Hero.json"));
    assert_contains(warnings, "\"box\" is left out");
    assert_contains(warnings, "\"hand\" is left out");
    assert_lacks(warnings, "\"feet\"");
    const kiln_sheet_info *sheet = bake_imported(tree, "hero");
    assert_true(sheet->pivot_x == 0.75f && sheet->pivot_y == 0.25f);

    assert_status(run_import(tree, "Hero.json", "--pivot", "0,0.5", "--name", "lead"), 0);
    sheet = bake_imported(tree, "lead");
    assert_true(sheet->pivot_x == 0 && sheet->pivot_y == 0.5f);
}

TEST(frames_are_moved_so_that_a_moving_pivot_stays_still) {
    scratch tree = strip_with(scratch_format("'slices': [{'name': 'feet', 'keys': [%s, %s]}]",
                                             KEY(0, 2, PIVOT), KEY(2, 0, PIVOT)));
    assert_contains(warnings_of(run_import(tree, "Hero.json")), "the pivot moves");
    const kiln_sheet_info *sheet = bake_imported(tree, "hero");
    assert_true(sheet->grid.frame_width == 6 && sheet->pivot_x == 0.5f);
    assert_int_equal(cell_pixel(sheet, 1, 3, 1), MARKED(4 + 3, 1, 0));
    assert_int_equal(cell_pixel(sheet, 2, 3, 1), MARKED(8 + 1, 1, 0));
}

TEST(aseprites_own_file_is_imported_whole_or_by_layer) {
    scratch tree = scratch_new();
    aseprite *hero = aseprite_new((aseprite_canvas){4, 2});
    uint32_t body = aseprite_add_layer(hero, (aseprite_layer){"Body"});
    uint32_t hat = aseprite_add_layer(hero, (aseprite_layer){"Hat"});
    aseprite_add_cel(hero, (aseprite_cel){body, .frame = 1, .x = 1, .drawing = "rr/rr"});
    aseprite_add_cel(hero,
                     (aseprite_cel){hat, .frame = 1, .x = 2, .drawing = "g", .user.text = "tip"});
    aseprite_write(hero, tree, "Hero.aseprite");
    assert_contains(warnings_of(run_import(tree, "Hero.aseprite")), "events and properties");
    const kiln_sheet_info *sheet = bake_imported(tree, "hero");
    assert_string_equal(clip_text(sheet, "default"), "0:100 1:100 loop");
    assert_int_equal(cell_pixel(sheet, 1, 2, 0), 0x00FF00FF);

    assert_quiet(run_import(tree, "Hero.aseprite", "--layer", "Body"));
    assert_int_equal(cell_pixel(bake_imported(tree, "hero"), 1, 2, 0), 0xFF0000FF);
}

TEST(an_image_on_the_artists_machine_is_found_beside_the_json) {
    const char *const *names =
        WORDS("'image': 'G:\\\\Art\\\\héro 2.png'", "'image': '/absent/art/héro 2.png'",
              "'image': 'out/héro 2.png'", "'app': 'none named'");
    for (; *names; names++) {
        scratch tree = scratch_new();
        write_marked_png(tree, "art/héro 2.png", 4, 4, 9);
        scratch_write_json(tree, "art/héro 2.json", "\xEF\xBB\xBF{'frames': [%s],\r\n'meta': {%s}}",
                           whole(0, 0, 1), *names);
        assert_quiet(run_import(tree, "art/héro 2.json"));
        assert_int_equal(cell_pixel(bake_imported(tree, "hero-2"), 0, 1, 2), MARKED(1, 2, 9));
    }
}

TEST(an_export_that_may_mislead_is_warned_of) {
    scratch tree =
        sheet_with(scratch_format("{'h 0.ase': %s, 'h 2.ase': %s, 'h 3.ase': %s}", whole(0, 0, 1),
                                  whole(4, 0, 1), trimmed(8, 0, 6, 6, 0, 0, 6, 1)),
                   "'size': {'w': 32, 'h': 16}, 'frameTags': [{'name': 'a', 'from': 0, 'to': 1}],"
                   "'layers': [{'name': 'ink', 'data': 'note'}]");
    const char *warnings = warnings_of(run_import(tree, "Hero.json"));
    assert_contains(warnings, "frame 2 follows frame 0");
    assert_contains(warnings, "saved for an image of 32x16");
    assert_contains(warnings, "in no tag become cells without their durations: frame 2");
    assert_contains(warnings, "padded to 6x6");
    assert_contains(warnings, "user data of the sprite and its layers is left out");
}

TEST(mistakes_in_tags_are_errors) {
    static const char *const cases[][2] = {
        {"'from': 0, 'to': 4", "ends at frame 4, but the sheet's last frame is 3"},
        {"'from': 2, 'to': 1", "[out-of-range]"},
        {"'from': 0, 'to': 1, 'direction': 'up'", "\"pingpong_reverse\""},
        {"'from': 0, 'to': 1, 'repeat': '-1'", "[invalid-value]"},
        {"'from': 0, 'to': 0}, {'name': '!', 'from': 1, 'to': 1", "[invalid-name]"},
        {"'from': 0, 'to': 3, 'repeat': 65535}, {'name': 'b', 'from': 0, 'to': 3, 'repeat': 65535",
         "more than 500000 frames"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        scratch tree =
            strip_with(scratch_format("'frameTags': [{'name': 'walk', %s}]", cases[i][0]));
        assert_refused(tree, run_import(tree, "Hero.json"), cases[i][1]);
    }
}

TEST(mistakes_in_frames_are_errors) {
    const char *huge = trimmed(0, 0, 1, 1, 0, 0, 9000, 1);
    const char *cases[][2] = {
        {"", "[wrong-length]"},
        {whole(13, 0, 1), "[grid-outside-image]"},
        {whole(0, 0, 0), "\"duration\" must be at least 1"},
        {trimmed(0, 0, 4, 4, 4, 0, 4, 1), "lie outside a canvas of 4x4"},
        {scratch_format("%s, %s", huge, huge), "16384 pixels a side"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        scratch tree = sheet_with(scratch_format("[%s]", cases[i][0]), "");
        assert_refused(tree, run_import(tree, "Hero.json"), cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tags_become_clips_in_each_direction_without_doubled_ends),
        cmocka_unit_test(a_repeat_count_plays_that_many_passes_and_stops),
        cmocka_unit_test(hash_form_keeps_the_files_order_and_untagged_frames_keep_their_durations),
        cmocka_unit_test(hash_form_with_sorted_keys_is_put_back_in_order),
        cmocka_unit_test(trimmed_packed_and_merged_frames_return_to_their_places),
        cmocka_unit_test(frames_in_column_order_are_renumbered),
        cmocka_unit_test(inner_padding_is_not_part_of_a_frame),
        cmocka_unit_test(the_first_pivot_is_measured_from_its_slice_and_other_slices_are_named),
        cmocka_unit_test(frames_are_moved_so_that_a_moving_pivot_stays_still),
        cmocka_unit_test(aseprites_own_file_is_imported_whole_or_by_layer),
        cmocka_unit_test(an_image_on_the_artists_machine_is_found_beside_the_json),
        cmocka_unit_test(an_export_that_may_mislead_is_warned_of),
        cmocka_unit_test(mistakes_in_tags_are_errors),
        cmocka_unit_test(mistakes_in_frames_are_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
