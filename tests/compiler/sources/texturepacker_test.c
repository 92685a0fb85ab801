#include "tests/compiler/sources/described.h"

#define DOT(x) "'frame': {'x': " #x ", 'y': 0, 'w': 1, 'h': 1}"

static const art *describe_frames(const char *drawing, const char *frames) {
    scratch tree = scratch_new();
    write_drawing(tree, "page.png", drawing);
    scratch_write_json(tree, "Pack.json", "{'frames': %s, 'meta': {'image': 'page.png'}}", frames);
    return describe(tree, "Pack.json", (art_options){0}, true);
}

TEST(frames_are_named_as_loose_files_in_either_form) {
    const char *const *forms = WORDS(
        "{'hero/run_10.png': {" DOT(0) "}, 'hero/run_2': {" DOT(1) "}, 'v1.5 gem': {" DOT(
            2) "}, '7': {" DOT(0) "}}",
        "[{'filename': 'v1.5 gem.png', " DOT(2) "}, {'filename': 'hero/run_2.jpg', " DOT(
            1) "},"
               " {'filename': '7.png', " DOT(0) "}, {'filename': 'hero/run_10', " DOT(0) "}]");
    for (; *forms; forms++) {
        assert_int_equal(describe_frames("rgb", *forms)->sheets.count, 3);
        assert_string_equal(clips_text(described_sheet("hero")), "run 0 1; ");
        assert_string_equal(cell_drawing("hero", 0), "0,0 g");
        assert_string_equal(cell_drawing("v1-5-gem", 0), "0,0 b");
        assert_string_equal(clips_text(described_sheet("pack")), "default 0; ");
    }
}

static const char *turned_at(int x, int y) {
    describe_frames(
        ".../..r/.wg/.kb/...",
        scratch_format("{'a': {'frame': {'x': 0, 'y': 1, 'w': 4, 'h': 3}, 'rotated': true,"
                       "'spriteSourceSize': {'x': %d, 'y': %d, 'w': 4, 'h': 3},"
                       "'sourceSize': {'w': 6, 'h': 6}}}",
                       x, y));
    return cell_drawing(NULL, 0);
}

TEST(a_rotated_frame_is_turned_back_trimmed_and_cut_to_its_canvas) {
    assert_string_equal(turned_at(2, 1), "2,1 rgb/.wk");
    assert_string_equal(turned_at(-1, -1), "0,0 wk");
    assert_string_equal(turned_at(4, 5), "4,5 rg");
}

TEST(pivots_and_borders_are_of_the_untrimmed_frame) {
#define BIG DOT(0) ", 'sourceSize': {'w': 10, 'h': 20}"
    describe_frames("r", "{'a1': {" BIG ", 'pivot': {'x': 0.1, 'y': 1.5}},"
                         " 'a2': {" BIG ", 'scale9Borders': {'x': 1, 'y': 2, 'w': 6, 'h': 14}},"
                         " 'a3': {" BIG ", 'anchor': {'x': 0, 'y': 0},"
                         "  'borders': {'left': 1, 'top': 2, 'right': 3, 'bottom': 4}}}");
    const kiln_sheet_info *sheet = described_sheet("a");
    const kiln_place *places = sheet->places;
    assert_true(places[0].pivot_x == 1 && places[0].pivot_y == 30);
    assert_true(places[1].pivot_x == 5 && places[1].pivot_y == 20 && places[2].pivot_y == 0);
    for (uint32_t cell = 0; cell < 3; cell++) {
        kiln_box box;
        assert_int_equal(
            kiln_sheet_find_box(sheet, cell, kiln_id_of("nine-slice"), NULL, &box, NULL), cell > 0);
        assert_true(cell == 0 || memcmp(&box.borders, &(kiln_borders){1, 2, 3, 4}, 16) == 0);
    }
}

TEST(a_multipack_is_one_source_from_any_of_its_files) {
    scratch tree = scratch_new();
    write_drawing(tree, "p-0.png", "r");
    write_drawing(tree, "p-1.png", "g");
    for (int i = 0; i < 2; i++) {
        scratch_write_json(
            tree, scratch_format("p-%d.json", i),
            "{'frames': {'fly_%d': {" DOT(0) "}}, 'meta': {'image': 'p-%d.png',"
                                             " 'related_multi_packs': ['./p-%d.json']}}",
            i, i, 1 - i);
    }
    scratch_write_json(
        tree, "all.json",
        "{'textures': [{'image': 'p-1.png', 'frames': [{'filename': 'fly_1', " DOT(
            0) "}]},"
               " {'image': 'p-0.png', 'frames': [{'filename': 'fly_0', " DOT(0) "}]}]}");
    for (const char *const *name = WORDS("p-0.json", "p-1.json", "all.json"); *name; name++) {
        const art *pack = describe_quietly(tree, *name);
        assert_int_equal(pack->inputs.count, **name == 'p' ? 4 : 3);
        assert_string_equal(clips_text(described_sheet(NULL)), "fly 0 1; ");
        assert_string_equal(cell_drawing(NULL, 0), "0,0 r");
        assert_string_equal(cell_drawing(NULL, 1), "0,0 g");
    }
    scratch_remove(tree, "p-1.json");
    assert_true(describe(tree, "p-0.json", (art_options){0}, true)->failed);
    assert_string_equal(described_inputs(), "p-0.png p-1.json? ");
}

TEST(mistakes_are_errors_at_their_frames) {
    static const char *const cases[][2] = {
        {"{\n'a': {" DOT(2) "}}", "2: grid-outside-image"},
        {"{'a':\n{'frame': {'x': 0, 'y': 0, 'w': 2, 'h': 1}, 'rotated': true}}",
         "2: grid-outside-image"},
        {"[\n{" DOT(0) "}]", "2: missing-property"},
        {"{'a': {" DOT(0) "},\n'a': {" DOT(1) "}}", "2: name-collision"},
        {"{'a': {" DOT(0) ",\n'pivot': {'x': 1e9, 'y': 0}}}", "2: out-of-range"},
        {"{'a': {" DOT(0) ",\n'borders': {'left': 1, 'top': 0, 'right': 1, 'bottom': 0}}}",
         "2: out-of-range"},
        {"{'a': {" DOT(0) ",\n'triangles': [[0, 1, 2]]}}", "2: unsupported-source"},
        {"{\n'a': 5}", "2: wrong-type"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_int_equal(describe_frames("rg", cases[i][0])->sheets.count, 0);
        assert_contains(described_diagnostics(), cases[i][1]);
    }
}

TEST(frames_cannot_multiply_an_images_pixels_without_bound) {
    scratch tree = scratch_new();
    scratch_write_solid_png(tree, "a.png", 1024, 1024, 0);
    for (int distinct = 0; distinct < 2; distinct++) {
        const char *frames = "";
        for (int i = 0; i < 300; i++) {
            frames = scratch_format("%s%s'%d': {'frame': {'x': %d, 'y': %d, 'w': 1000, 'h': 1000}}",
                                    frames, i ? "," : "", i, distinct * i % 20, distinct * i / 20);
        }
        scratch_write_json(tree, "a.json", "{'frames': {%s}}", frames);
        assert_int_equal(describe(tree, "a.json", (art_options){0}, true)->failed, distinct);
    }
    assert_contains(described_diagnostics(), "limit: the frames cut from");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_are_named_as_loose_files_in_either_form),
        cmocka_unit_test(a_rotated_frame_is_turned_back_trimmed_and_cut_to_its_canvas),
        cmocka_unit_test(pivots_and_borders_are_of_the_untrimmed_frame),
        cmocka_unit_test(a_multipack_is_one_source_from_any_of_its_files),
        cmocka_unit_test(mistakes_are_errors_at_their_frames),
        cmocka_unit_test(frames_cannot_multiply_an_images_pixels_without_bound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
