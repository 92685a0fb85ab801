/* Aseprite's JSON export as a source. */
#include "tests/compiler/sources/described.h"

#define TAG(name, from, to) "{'name': '" name "', 'from': " #from ", 'to': " #to "}"

/* A frame of 2 by 1 from `x` of the image, which lay at `left`, `top` on a canvas of that size. */
static const char *frame_text(int x, int left, int top) {
    return scratch_format("{'frame': {'x': %d, 'y': 0, 'w': 2, 'h': 1}, 'duration': 5,"
                          " 'spriteSourceSize': {'x': %d, 'y': %d, 'w': 2, 'h': 1},"
                          " 'sourceSize': {'w': 2, 'h': 1}}",
                          x, left, top);
}

static void describe_export(const char *frames, const char *meta) {
    scratch tree = scratch_new();
    write_drawing(tree, "s.png", "rgbywk");
    scratch_write_json(tree, "s.json", "{'frames': {%s},\n'meta': {%s}}", frames, meta);
    describe(tree, "s.json", (art_options){0}, true);
}

static const kiln_sheet_info *export_of(const char *frames, const char *meta) {
    describe_export(frames, meta);
    return described_sheet(NULL);
}

/* The names are parted by commas, and a * stands for ".aseprite". */
static const char *frames_named(const char *names) {
    const char *frames = "";
    for (char *rest = scratch_format("%s", names); rest;) {
        const char *name = strsep(&rest, ",");
        frames =
            scratch_format("%s%s'%.*s%s': %s", frames, *frames ? ", " : "", (int)strcspn(name, "*"),
                           name, strchr(name, '*') ? ".aseprite" : "", frame_text(0, 0, 0));
    }
    return frames;
}

static const char *clips_of(const char *names, const char *tags) {
    return clips_text(export_of(frames_named(names), scratch_format("'frameTags': [%s]", tags)));
}

// clang-format off
TEST(tags_find_their_frames_however_the_export_was_made) {
    static const char *const cases[][3] = {
        /* Several files. */
        {"cat 0*,cat 1*,owl 0*,owl 1*", TAG("walk", 0, 1) "," TAG("fly", 0, 1),
         "fly 2 3; walk 0 1; "},
        {"cat 0*,cat 1*,owl 0*,owl 1*", TAG("go", 0, 0) "," TAG("sit", 1, 1) "," TAG("go", 0, 1),
         "cat-go 0; owl-go 2 3; sit 1; "},
        {"cat 0*,cat 1*,owl 0*,owl 1*", TAG("go", 0, 1) "," TAG("up", 0, 0) "," TAG("in", 1, 1),
         "go 0 1; in 3; up 2; "},
        {"egg*,cat 0*,cat 1*,owl 0*,owl 1*,owl 2*", TAG("walk", 0, 1) "," TAG("fly", 0, 2),
         "egg 0; fly 3 4 5; walk 1 2; "},
        {"cat 0*,cat 1*,owl 0*,owl 1*", TAG("owl-fly", 0, 1), "cat 0 1; owl-fly 2 3; "},
        {"cat 0*,cat 1*,owl 0*,owl 1*", "", "cat 0 1; default 0 1 2 3; owl 2 3; "},
        {"0,1,0,1,2", TAG("walk", 0, 1) "," TAG("fly", 0, 2), "fly 2 3 4; walk 0 1; "},
        /* Keys that a tool has sorted. */
        {"a 10*,a 8*,a 9*,b 0*,b 1*", TAG("x", 1, 2) "," TAG("y", 0, 1), "x 1 2; y 3 4; "},
        /* Split layers, and split tags. */
        {"a (Body) 0*,a (Body) 1*,a (Layer 2) 0*,a (Layer 2) 1*", TAG("go", 1, 1),
         "body-go 1; layer-2-go 3; "},
        {"a #run 0*,a #run 1*,a #hit2*", TAG("run", 3, 4) "," TAG("hit2", 4, 4),
         "hit2 2; run 0 1; "},
        /* Formats with the tag in them, of one file and of two. */
        {"idle_0,idle_1,walk_0,walk_1,_4,_5,_6,_7", TAG("idle", 0, 1) "," TAG("walk", 2, 3),
         "idle 0 1; walk 2 3; "},
        {"a_up:0,a_up:1,b_in:0,b_out:0", TAG("up", 0, 1) "," TAG("all", 0, 1) "," TAG("in", 0, 0)
         "," TAG("out", 1, 1), "all 2 3; in 2; out 3; up 0 1; "},
        {"A_x:0,A_x:1,A_y:0,A_y:1,B_:0,C_z:0", TAG("A_x", 0, 1) "," TAG("A_w", 1, 2) ","
         TAG("A_y", 2, 3) "," TAG("C_z", 0, 0), "a_w 1 2; a_x 0 1; a_y 2 3; c_z 5; "},
        {"a_x_0,a__1,b_y_0", TAG("x", 0, 0) "," TAG("y", 0, 0), "x 0; y 2; "},
        {"x 0,x 1,y 2,y 3", TAG("p", 0, 1), "p 0 1; "},
        {"stand,crouch,jump", TAG("down", 0, 1) "," TAG("up", 2, 2), "down 0 1; up 2; "},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_string_equal(clips_of(cases[i][0], cases[i][1]), cases[i][2]);
        assert_string_equal(described_diagnostics(), "");
    }
}
// clang-format on

TEST(a_tag_that_may_be_either_files_is_an_error) {
    describe_export(frames_named("cat 0*,cat 1*,owl 0*,owl 1*"),
                    "'frameTags': [" TAG("go", 0, 1) "]");
    assert_contains(described_diagnostics(),
                    "2: unsupported-source: the export does not say whether the tag \"go\" is of "
                    "\"cat\" or of \"owl\"");
}

TEST(tags_that_start_again_among_names_that_say_nothing_are_warned_of) {
    assert_string_equal(clips_of("p,q,r,s", TAG("a", 1, 2) "," TAG("b", 0, 1)), "a 1 2; b 0 1; ");
    assert_contains(described_diagnostics(), "may be of several files");
}

TEST(a_split_grid_gives_a_cell_for_each_piece_and_a_clip_for_each_tile) {
    const char *frames = "";
    for (int i = 0; i < 8; i++) {
        frames = scratch_format("%s%s'a %d.ase': %s", frames, i ? ", " : "", i / 4,
                                frame_text(i % 5, i % 2 * 2, i / 2 % 2));
    }
    const kiln_sheet_info *sheet = export_of(frames, "'frameTags': [" TAG("wave", 0, 1) "]");
    assert_string_equal(described_diagnostics(), "");
    assert_string_equal(clips_text(sheet),
                        "tile-0-wave 0 4; tile-1-wave 1 5; tile-2-wave 2 6; tile-3-wave 3 7; ");
    assert_string_equal(cell_drawing(NULL, 3), "0,0 yw");
}

TEST(a_trim_by_a_grid_may_overhang_the_canvas) {
    export_of(scratch_format("'a 0': %s, 'a 1': %s", frame_text(0, -1, 0), frame_text(2, 1, 0)),
              "");
    assert_string_equal(cell_drawing(NULL, 0), "0,0 g");
    assert_string_equal(cell_drawing(NULL, 1), "1,0 b");
}

TEST(user_data_may_have_raw_line_breaks_and_later_lines_keep_their_numbers) {
    const kiln_sheet_info *sheet = export_of(
        frames_named("a 0*,a 1*"),
        "'layers': [{'name': 'fx', 'cels': [{'frame': 1, 'data': 'Step\r\n\tdust', 'properties':"
        " {'id': 9007199254740993, 'gain': 0.5, 'on': true, 'by/me': {'x': 2.0}}}]}],\n'novel': 1");
    assert_string_equal(properties_text(kiln_sheet_cell_properties(sheet, 1)),
                        "by/me=(x=2.00) gain=0.50 id=9007199254740993 on=true text='Step\n\tdust'");
    assert_string_equal(sheet->notes->events[1].text, "dust");
    assert_contains(described_diagnostics(), "4: not-carried: \"novel\"");
}

#define SLICE(name, x)                                                                             \
    "{'name': '" name "', 'data': 'ouch', 'keys': [{'frame': 1, 'bounds': {'x': " #x               \
    ", 'y': 0, 'w': 1, 'h': 1}}]}"

TEST(slices_go_to_their_own_files_frames_or_to_none) {
    const char *frames = frames_named("cat 0*,cat 1*,owl 0*,owl 1*,owl 2*");
    const kiln_sheet_info *sheet =
        export_of(frames, "'slices': [" SLICE("hit", 5) "," SLICE("hit", 7) "]");
    const char *lefts = "";
    for (uint32_t cell = 0; cell < 5; cell++) {
        kiln_box box = {0};
        kiln_sheet_find_box(sheet, cell, kiln_id_of("hit"), NULL, &box, NULL);
        lefts = scratch_format("%s%g", lefts, box.left);
    }
    assert_string_equal(lefts, "04066");
    assert_string_equal(properties_text(sheet->boxes->properties), "text='ouch'");

    assert_int_equal(export_of(frames, "'slices': [" SLICE("hit", 5) "]")->box_count, 0);
    assert_contains(described_diagnostics(), "the slices are left out");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tags_find_their_frames_however_the_export_was_made),
        cmocka_unit_test(a_tag_that_may_be_either_files_is_an_error),
        cmocka_unit_test(tags_that_start_again_among_names_that_say_nothing_are_warned_of),
        cmocka_unit_test(a_split_grid_gives_a_cell_for_each_piece_and_a_clip_for_each_tile),
        cmocka_unit_test(a_trim_by_a_grid_may_overhang_the_canvas),
        cmocka_unit_test(user_data_may_have_raw_line_breaks_and_later_lines_keep_their_numbers),
        cmocka_unit_test(slices_go_to_their_own_files_frames_or_to_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
