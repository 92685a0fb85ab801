#include "tests/compiler/import/imported.h"

/* Frames of 3x2 below frames/, each marked with its position in the list. */
static scratch frames_named(const char *const *names) {
    scratch tree = scratch_new();
    for (uint8_t i = 0; names[i]; i++) {
        write_marked_png(tree, scratch_format("frames/%s", names[i]), 3, 2, i);
    }
    return tree;
}

TEST(numbered_files_become_a_clip_in_numeric_order) {
    scratch tree = frames_named(WORDS("walk_01.png", "walk_2.png", "walk (3).PNG", "walk10.png",
                                      "walk-100000000000000000000.png", "Gold Coin.png"));
    assert_quiet(run_pack(tree, "frames", "--duration", "80"));
    const kiln_sheet_info *walk = bake_imported(tree, "walk");
    assert_string_equal(clip_text(walk, "walk"), "0:80 1:80 2:80 3:80 4:80 loop");
    for (uint32_t cell = 0; cell < 5; cell++) {
        assert_int_equal(cell_pixel(walk, cell, 2, 1), MARKED(2, 1, cell));
    }
    const kiln_sheet_info *coin = imported_sheet("gold-coin");
    assert_int_equal(coin->clip_count, 0);
    assert_int_equal(cell_pixel(coin, 0, 0, 0), MARKED(0, 0, 5));
    assert_string_equal(coin->image.text, walk->image.text);
}

TEST(a_folder_is_one_sprite_with_a_clip_for_each_name) {
    scratch tree = frames_named(WORDS("Hero/idle.png", "Hero/run_1.png", "Hero/run_2.png",
                                      "fx/smoke/000.png", "fx/smoke/001.png", "1.png"));
    assert_quiet(run_pack(tree, "frames/"));
    const kiln_sheet_info *hero = bake_imported(tree, "hero");
    assert_string_equal(clip_text(hero, "idle"), "0:100 loop");
    assert_string_equal(clip_text(hero, "run"), "1:100 2:100 loop");
    assert_int_equal(cell_pixel(hero, 2, 0, 0), MARKED(0, 0, 2));
    assert_string_equal(clip_text(imported_sheet("fx-smoke"), "default"), "0:100 1:100 loop");
    assert_int_equal(cell_pixel(imported_sheet("frames"), 0, 0, 0), MARKED(0, 0, 5));

    assert_quiet(run_pack(tree, "frames/Hero", "--name", "lead"));
    assert_string_equal(clip_text(bake_imported(tree, "lead"), "run"), "1:100 2:100 loop");
}

TEST(each_cell_has_a_border_of_its_own_edge_pixels) {
    scratch tree = frames_named(WORDS("a1.png", "a2.png", "b.png"));
    assert_quiet(run_pack(tree, "frames", "--border", "4"));
    bake_imported(tree, "a");
    for (uint32_t frame = 0; frame < 3; frame++) {
        const kiln_sheet_info *sheet = imported_sheet(frame < 2 ? "a" : "b");
        for (int y = -4; y < 2 + 4; y++) {
            for (int x = -4; x < 3 + 4; x++) {
                assert_int_equal(cell_pixel(sheet, frame % 2, x, y), MARKED(x < 0   ? 0
                                                                            : x > 2 ? 2
                                                                                    : x,
                                                                            y > 0, frame));
            }
        }
    }
}

TEST(smaller_frames_are_padded_around_the_pivot) {
    scratch tree = frames_named(WORDS("grow_1.png"));
    write_marked_png(tree, "frames/grow_2.png", 7, 5, 1);
    assert_contains(warnings_of(run_pack(tree, "frames")), "padded to 7x5");
    const kiln_sheet_info *sheet = bake_imported(tree, "grow");
    assert_int_equal(cell_pixel(sheet, 0, 2, 3), MARKED(0, 0, 0));
    assert_int_equal(cell_pixel(sheet, 0, 1, 3), 0);
    assert_int_equal(cell_pixel(sheet, 1, 6, 4), MARKED(6, 4, 1));

    assert_status(run_pack(tree, "frames", "--pivot", "0,0"), 0);
    assert_int_equal(cell_pixel(bake_imported(tree, "grow"), 0, 0, 0), MARKED(0, 0, 0));
}

TEST(the_order_in_which_files_were_made_changes_no_byte) {
    const char *const *names =
        WORDS("b_2.png", "a.png", "c/x_1.png", "b_10.png", "d.png", "b_1.png");
    scratch trees[2] = {frames_named(names), scratch_new()};
    for (uint8_t i = 6; i-- > 0;) {
        write_marked_png(trees[1], scratch_format("frames/%s", names[i]), 3, 2, i);
    }
    assert_quiet(run_pack(trees[0], "frames"));
    assert_quiet(run_pack(trees[1], "frames"));
    size_t sizes[2];
    const char *first = scratch_read(trees[0], "graphics/out.sheet.png", &sizes[0]);
    const char *second = scratch_read(trees[1], "graphics/out.sheet.png", &sizes[1]);
    assert_int_equal(sizes[0], sizes[1]);
    assert_memory_equal(first, second, sizes[0]);
    assert_string_equal(scratch_read(trees[0], "graphics/out.json", NULL),
                        scratch_read(trees[1], "graphics/out.json", NULL));
}

TEST(long_clips_wrap_and_large_grids_get_sheets_of_their_own) {
    scratch tree = scratch_new();
    for (uint8_t i = 0; i < 3; i++) {
        write_marked_png(tree, scratch_format("frames/tall_%d.png", i), 900, 3, i);
    }
    write_marked_png(tree, "frames/wide.png", 2100, 1, 7);
    assert_quiet(run_pack(tree, "frames"));
    const kiln_sheet_info *tall = bake_imported(tree, "tall");
    assert_int_equal(tall->grid.rows, 2);
    assert_int_equal(cell_pixel(tall, 2, 5, 2), MARKED(5, 2, 2));
    assert_string_equal(imported_sheet("wide")->image.text, "graphics/out.sheet2.png");
    assert_int_equal(cell_pixel(imported_sheet("wide"), 0, 9, 0), MARKED(9, 0, 7));

    scratch_remove(tree, "frames/wide.png");
    assert_contains(warnings_of(run_pack(tree, "frames")), "out.sheet2.png: warning: an earlier");
}

TEST(packing_into_the_same_folder_does_not_pack_the_sheet) {
    scratch tree = scratch_new();
    write_marked_png(tree, "graphics/dot.png", 1, 1, 0);
    assert_quiet(run_pack(tree, "graphics"));
    const process *again = run_pack(tree, "graphics");
    assert_quiet(again);
    assert_contains(again->out, "unchanged graphics/out.sheet.png\nunchanged graphics/out.json");
}

TEST(files_that_would_share_a_name_or_a_number_are_errors) {
    static const char *const cases[][3] = {
        {"walk_1.png", "walk_001.png", "are both frame 1 of \"walk\""},
        {"walk.png", "walk.PNG", "would both be named \"walk\""},
        {"Walk.png", "walk_1.png", "would both be named \"walk\""},
        {"café_1.png", "cafe_2.png", "would both be named \"cafe\""},
        {"hero.png", "hero/idle.png", "would both make a sprite named \"hero\""},
        {"a.png", "(+).png", "[invalid-name]"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        scratch tree = frames_named(WORDS(cases[i][0], cases[i][1]));
        assert_refused(tree, run_pack(tree, "frames"), cases[i][2]);
    }
}

TEST(other_files_are_named_and_a_folder_without_frames_is_an_error) {
    scratch tree = scratch_new();
    assert_refused(tree, run_pack(tree, "frames"), "No such file");
    scratch_write(tree, "frames/notes.txt", "");
    scratch_write(tree, "frames/.hidden.png", "");
    assert_refused(tree, run_pack(tree, "frames"), "holds no PNG file");
    scratch_write(tree, "frames/a.png", "not an image");
    assert_refused(tree, run_pack(tree, "frames"), "frames/a.png: error: cannot read the image");
    write_marked_png(tree, "frames/a.png", 1, 1, 0);
    assert_contains(warnings_of(run_pack(tree, "frames")), "frames/notes.txt: warning: ");
}

TEST(a_frame_with_no_number_comes_first_with_a_warning) {
    scratch tree = frames_named(WORDS("jump2.png", "jump.png", "jump0.png"));
    const char *warnings = warnings_of(run_pack(tree, "frames"));
    assert_contains(warnings, "frames/jump.png: warning: this file has no number");
    const kiln_sheet_info *jump = bake_imported(tree, "jump");
    assert_string_equal(clip_text(jump, "jump"), "0:100 1:100 2:100 loop");
    assert_int_equal(cell_pixel(jump, 0, 0, 0), MARKED(0, 0, 1));
    assert_int_equal(cell_pixel(jump, 1, 0, 0), MARKED(0, 0, 2));
    assert_int_equal(cell_pixel(jump, 2, 0, 0), MARKED(0, 0, 0));
}

TEST(warnings_can_be_fatal_silent_or_json) {
    scratch tree = frames_named(WORDS("a.png"));
    scratch_write(tree, "frames/notes.txt", "");
    assert_refused(tree, run_pack(tree, "frames", "--werror"), "notes.txt: error: ");
    assert_quiet(run_pack(tree, "frames", "--werror", "--no-warn", "not-carried"));
    const process *json = run_pack(tree, "frames", "--format", "json");
    assert_string_equal(
        json->out,
        json_quotes("{'diagnostics':[{'severity':'warning','code':'not-carried','message':'this is "
                    "not a PNG file, so it is left out','file':'frames/notes.txt'}]}\n"));
    assert_contains(json->err, "unchanged graphics/out.json");
}

TEST(a_stale_sheet_under_werror_leaves_the_document) {
    scratch tree = frames_named(WORDS("a.png"));
    write_marked_png(tree, "frames/wide.png", 2100, 1, 7);
    write_marked_png(tree, "frames/tall.png", 1, 2100, 7);
    assert_quiet(run_pack(tree, "frames"));
    scratch_remove(tree, "frames/wide.png");
    assert_status(run_pack(tree, "frames", "--werror"), 1);
    assert_contains(scratch_read(tree, "graphics/out.json", NULL), "wide");
}

TEST(a_source_for_the_other_command_is_sent_there) {
    scratch tree = frames_named(WORDS("a.png"));
    assert_refused(tree, run_import(tree, "frames"), "`manifestc pack` takes a folder");
    assert_refused(tree, run_pack(tree, "frames/a.png"), "`manifestc import` takes");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbered_files_become_a_clip_in_numeric_order),
        cmocka_unit_test(a_folder_is_one_sprite_with_a_clip_for_each_name),
        cmocka_unit_test(each_cell_has_a_border_of_its_own_edge_pixels),
        cmocka_unit_test(smaller_frames_are_padded_around_the_pivot),
        cmocka_unit_test(the_order_in_which_files_were_made_changes_no_byte),
        cmocka_unit_test(long_clips_wrap_and_large_grids_get_sheets_of_their_own),
        cmocka_unit_test(packing_into_the_same_folder_does_not_pack_the_sheet),
        cmocka_unit_test(files_that_would_share_a_name_or_a_number_are_errors),
        cmocka_unit_test(other_files_are_named_and_a_folder_without_frames_is_an_error),
        cmocka_unit_test(a_frame_with_no_number_comes_first_with_a_warning),
        cmocka_unit_test(warnings_can_be_fatal_silent_or_json),
        cmocka_unit_test(a_stale_sheet_under_werror_leaves_the_document),
        cmocka_unit_test(a_source_for_the_other_command_is_sent_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
