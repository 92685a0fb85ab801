#include "tests/runtime/catalogue/sample.h"

#include "runtime/format/record.h"

static kiln_error error;

static const kiln_sheet_info spaced = {
    .id = {1, "game:ground"},
    .image = {2, "ground.png"},
    .grid = {.origin_x = 2, .origin_y = 3, 8, 10, .spacing_x = 1, .spacing_y = 2, .rows = 3, 5},
    .pivot_x = 0.25f,
    .pivot_y = 0.75f,
};

TEST(a_cell_follows_origin_spacing_and_pivot) {
    kiln_cell cell;
    assert_ok(kiln_sheet_cell(&spaced, 13, &cell, &error), error);
    assert_string_equal(cell.image.text, "ground.png");
    assert_int_equal(cell.x, 2 + 3 * 9);
    assert_int_equal(cell.y, 3 + 2 * 12);
    kiln_quad quad = kiln_cell_quad(&cell, 64, 128);
    kiln_quad expected = {-2, -2.5f, 6, 7.5f, 29 / 64.f, 91 / 128.f, 37 / 64.f, 101 / 128.f};
    assert_memory_equal((float *)&quad, (float *)&expected, sizeof quad);
}

TEST(a_cell_past_the_grid_is_an_error_that_changes_nothing) {
    kiln_cell cell = {.x = 77};
    assert_fails(kiln_sheet_cell(&spaced, 15, &cell, &error), error, KILN_ERROR_NOT_FOUND);
    assert_string_equal(error.message,
                        "sprite \"game:ground\": there is no cell 15; the last is 14");
    assert_int_equal(cell.x, 77);
}

TEST(a_trimmed_cell_gives_its_page_and_keeps_its_place_around_its_own_pivot) {
    const kiln_sheet_info *hero = &sample_contents()->sheets[1];
    kiln_cell cell;
    assert_ok(kiln_sheet_cell(hero, 0, &cell, &error), error);
    assert_string_equal(cell.image.text, "b.png");
    assert_true(cell.x == 5 && cell.y == 1 && cell.width == 2 && cell.height == 3);
    assert_true(cell.offset_x == -0.5f && cell.offset_y == 1);
    assert_ok(kiln_sheet_cell(hero, 1, &cell, &error), error);
    assert_true(cell.width == 0 && strcmp(cell.image.text, "page.png") == 0);
}

TEST(a_grids_cell_is_its_whole_frame) {
    kiln_place place;
    assert_ok(kiln_sheet_place(&spaced, 13, &place, &error), error);
    assert_memory_equal(&place, (&(kiln_place){0, 29, 27, 8, 10, 0, 0, 8, 10, 2, 7.5f}),
                        sizeof place);
    assert_int_equal(kiln_sheet_cell_count(&spaced), 15);
    assert_fails(kiln_sheet_place(&spaced, 15, &place, &error), error, KILN_ERROR_NOT_FOUND);
}

TEST(frames_of_their_own_need_no_image_and_may_differ_in_size) {
    kiln_contents *contents = sample_contents();
    kiln_sheet_info *hero = &EDIT(contents->sheets[1], kiln_sheet_info);
    hero->image = ID("");
    hero->grid = (kiln_grid){.frame_width = 16384, .frame_height = 9, .rows = 1, .columns = 2};
    kiln_catalogue *catalogue = file_open(sample_file_of(contents), &error);
    assert_ok(catalogue, error);
    assert_int_equal(
        kiln_record_hash(&kiln_sheet_record, hero),
        kiln_record_hash(&kiln_sheet_record, kiln_catalogue_find_sheet(catalogue, hero->id, NULL)));
    kiln_release(catalogue);
}

TEST(levels_halve_down_to_one_pixel) {
    kiln_image_info image = {.width = 10, .height = 3, .level_count = 4};
    kiln_level level = kiln_image_level(&image, 2);
    assert_int_equal(level.width, 2);
    assert_int_equal(level.height, 1);
    assert_int_equal(level.offset, 120 + 20);
    assert_int_equal(level.size, 8);
    assert_int_equal(kiln_image_size(&image), 120 + 20 + 8 + 4);
}

TEST(views_orientations_and_autotiles_are_found_by_name) {
    const kiln_sheet_info *sheets = sample_contents()->sheets;
    assert_int_equal(kiln_sheet_find_view(&sheets[1], ID("last"), NULL)->column, 1);
    assert_int_equal(kiln_sheet_find_orientation(&sheets[1], ID("left"), NULL)->cell, 1);
    assert_int_equal(kiln_sheet_find_autotile(&sheets[0], ID("meadow"), NULL)->tile_count, 3);
    assert_fails(kiln_sheet_find_view(&sheets[0], ID("all"), &error), error, KILN_ERROR_NOT_FOUND);
    assert_string_equal(error.message, "tileset \"game:ground\": there is no view \"all\"");
}

TEST(long_lists_are_found_with_or_without_text_in_any_order) {
    kiln_clip clips[100];
    kiln_sheet_info sheet = {.clips = clips, .clip_count = 100};
    for (int step = 1; step < 50; step += 36) {
        for (int i = 0; i < 100; i++) {
            clips[i] = (kiln_clip){.name = ID(scratch_format("clip-%02d", i * step % 100))};
        }
        for (int i = 0; i < 100; i++) {
            kiln_id hash_only = {clips[i].name.hash, NULL};
            assert_ptr_equal(kiln_sheet_find_clip(&sheet, clips[i].name, ID(0), NULL), &clips[i]);
            assert_ptr_equal(kiln_sheet_find_clip(&sheet, hash_only, ID(0), NULL), &clips[i]);
        }
        assert_null(kiln_sheet_find_clip(&sheet, ID("clip-5"), ID(0), NULL));
    }
}

TEST(a_clip_without_a_facing_is_the_explicit_one_or_the_only_one) {
    kiln_clip clips[] = {{ID("idle"), .facing = ID("left")}, {ID("run"), .facing = ID("left")},
                         {ID("run"), .facing = ID("right")}, {.name = ID("walk")},
                         {ID("walk"), .facing = ID("left")}, {ID("walk"), .facing = ID("right")}};
    kiln_sheet_info sheet = {.clips = clips, .clip_count = 6};
    kiln_id none = {0};
    assert_ptr_equal(kiln_sheet_find_clip(&sheet, ID("idle"), none, NULL), &clips[0]);
    assert_ptr_equal(kiln_sheet_find_clip(&sheet, ID("walk"), none, NULL), &clips[3]);
    assert_ptr_equal(kiln_sheet_find_clip(&sheet, ID("walk"), ID("right"), NULL), &clips[5]);
    assert_fails(kiln_sheet_find_clip(&sheet, ID("run"), none, &error), error,
                 KILN_ERROR_AMBIGUOUS);
    assert_fails(kiln_sheet_find_clip(&sheet, ID("idle"), ID("right"), &error), error,
                 KILN_ERROR_NOT_FOUND);
    assert_contains(error.message, "no facing \"right\"");
    assert_fails(kiln_sheet_find_clip(&sheet, ID("fly"), none, &error), error,
                 KILN_ERROR_NOT_FOUND);
}

static uint32_t tile_at(const kiln_sheet_info *sheet, uint32_t base, double time_ms) {
    uint32_t cell = KILN_NO_CELL;
    kiln_sheet_tile_at(sheet, base, time_ms, &cell, &error);
    return cell;
}

TEST(a_tile_is_animated_once_by_the_clip_that_targets_it) {
    const kiln_sheet_info *sheets = sample_contents()->sheets;
    assert_int_equal(tile_at(&sheets[0], 4, 199), 4);
    assert_int_equal(tile_at(&sheets[0], 4, 200), 6);
    assert_int_equal(tile_at(&sheets[0], 6, 200), 7);
    assert_int_equal(tile_at(&sheets[0], 5, 200), 5);
    assert_int_equal(tile_at(&sheets[1], 0, 200), 0);
    assert_int_equal(tile_at(&sheets[0], 8, 0), KILN_NO_CELL);
    assert_int_equal(tile_at(&sheets[0], 5, -1), KILN_NO_CELL);
    assert_int_equal(error.code, KILN_ERROR_ARGUMENT);
}

static const char *place_of(const kiln_stage *stage, uint32_t line) {
    const char *file = NULL;
    return kiln_stage_locate(stage, line, &file, &line) ? scratch_format("%s:%u", file, line) : "";
}

TEST(a_flattened_line_leads_back_to_its_file) {
    kiln_stage stage = {ITEMS(spans, span_count, kiln_line_span, {2, "a.frag", 1},
                              {4, "empty.glsl", 1}, {4, "light.glsl", 1}, {9, "a.frag", 4})};
    assert_string_equal(place_of(&stage, 1), "");
    assert_string_equal(place_of(&stage, 3), "a.frag:2");
    assert_string_equal(place_of(&stage, 4), "light.glsl:1");
    assert_string_equal(place_of(&stage, 8), "light.glsl:5");
    assert_string_equal(place_of(&stage, 12), "a.frag:7");
    assert_string_equal(place_of(&(kiln_stage){0}, 1), "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cell_follows_origin_spacing_and_pivot),
        cmocka_unit_test(a_cell_past_the_grid_is_an_error_that_changes_nothing),
        cmocka_unit_test(a_trimmed_cell_gives_its_page_and_keeps_its_place_around_its_own_pivot),
        cmocka_unit_test(a_grids_cell_is_its_whole_frame),
        cmocka_unit_test(frames_of_their_own_need_no_image_and_may_differ_in_size),
        cmocka_unit_test(levels_halve_down_to_one_pixel),
        cmocka_unit_test(views_orientations_and_autotiles_are_found_by_name),
        cmocka_unit_test(long_lists_are_found_with_or_without_text_in_any_order),
        cmocka_unit_test(a_clip_without_a_facing_is_the_explicit_one_or_the_only_one),
        cmocka_unit_test(a_tile_is_animated_once_by_the_clip_that_targets_it),
        cmocka_unit_test(a_flattened_line_leads_back_to_its_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
