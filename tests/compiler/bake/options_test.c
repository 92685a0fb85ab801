#include "tests/compiler/bake/baked.h"

#define IMAGE "graphics/a.png"

/* Half-transparent orange beside transparent blue. */
static const uint8_t two_pixels[] = {200, 100, 0, 128, 0, 0, 255, 0};

static scratch tree_with_options(const char *options) {
    scratch tree = scratch_new();
    tree_write_index(tree, "images.json");
    scratch_write_png(tree, IMAGE, 2, 1, two_pixels);
    write_document(tree, "images.json", "image",
                   scratch_format("'images': {'a.png': %s}", options));
    return tree;
}

static scratch tree_with_sheets(const char *members) {
    scratch tree = scratch_new();
    tree_write_index(tree, "sheets.json");
    write_noise(tree, "a.png", 12, 10, 1);
    write_sheets(tree, "sheets.json", scratch_format("'texture': 'a.png', %s", members));
    return tree;
}

#define assert_level(result, level, ...)                                                           \
    assert_memory_equal(baked_level(result, IMAGE, level).pixels, ((uint8_t[]){__VA_ARGS__}),      \
                        sizeof((uint8_t[]){__VA_ARGS__}))

TEST(premultiply_scales_every_level_and_is_recorded) {
    baked result = bake_cleanly(tree_with_options("{'premultiply': true}"));
    assert_int_equal(baked_image(result, IMAGE)->alpha, KILN_ALPHA_PREMULTIPLIED);
    assert_level(result, 0, 100, 50, 0, 128, 0, 0, 0, 0);
    assert_level(result, 1, 50, 25, 0, 64);
}

TEST(mips_can_be_left_out_and_data_marked_as_linear) {
    baked result = bake_cleanly(tree_with_options("{'mipmaps': false, 'color_space': 'linear'}"));
    assert_int_equal(baked_image(result, IMAGE)->level_count, 1);
    assert_int_equal(baked_image(result, IMAGE)->color_space, KILN_COLOR_LINEAR);
}

TEST(linear_light_changes_the_mips_alone) {
    scratch tree = tree_with_options("{'linear_light': true}");
    scratch_write_png(tree, IMAGE, 2, 1, (uint8_t[]){255, 0, 9, 255, 0, 255, 9, 255});
    baked result = bake_cleanly(tree);
    assert_level(result, 0, 255, 0, 9, 255, 0, 255, 9, 255);
    assert_level(result, 1, 188, 188, 9, 255);
}

TEST(options_that_make_no_sense_are_refused) {
    const char *const cases[][3] = {
        {"{'bleed': true, 'premultiply': true}", "conflicting-options", "/images/a.png/bleed"},
        {"{'linear_light': true, 'mipmaps': false}", "conflicting-options", "/linear_light"},
        {"{'linear_light': true, 'color_space': 'linear'}", "conflicting-options", "/linear_light"},
        {"{'extrude': 3}", "invalid-value", "1, 2, 4"},
        {"{'extrude': 128}", "out-of-range", "/extrude"},
        {"{'extrude': 2}", "conflicting-options", "no grid"},
        {"{'premultipy': true}", "unknown-property", "\"premultiply\""},
        {"true", "wrong-type", "/images/a.png"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_diagnosed(tree_with_options(cases[i][0]), cases[i][1], cases[i][2]);
    }
}

TEST(options_need_the_kiln_version) {
    scratch tree = tree_with_sheets("");
    tree_write_sheets(tree, "sheets.json", "t",
                      "'texture': 'a.png', 'texture_options': {'bleed': true},"
                      "'sprites': {'a': {" GRID(4, 4, 1, 1) "}}");
    assert_diagnosed(tree, "needs-kiln-version", "2.0+kiln");
}

TEST(sheets_on_one_image_must_agree_on_its_options) {
    const char *sheets = "'sprites': {'a': {'texture_options': {'bleed': true}, " GRID(
        4, 4, 1, 1) "},"
                    " 'b': {%s" GRID(4, 4, 1, 1) "}}";
    bake_cleanly(tree_with_sheets(scratch_format(sheets, "")));
    bake_cleanly(tree_with_sheets(
        scratch_format(sheets, "'texture_options': {'mipmaps': true, 'bleed': true},")));
    bake_cleanly(tree_with_sheets(scratch_format(sheets, "'texture_options': {},")));
    assert_diagnosed(
        tree_with_sheets(scratch_format(sheets, "'texture_options': {'bleed': false},")),
        "conflicting-options sheets.json /sprites/b/texture_options", "sheets.json:1:");
}

static void assert_cells_moved_whole(baked result, const char *id, const kiln_grid *grid,
                                     const bitmap *source) {
    const kiln_sheet_info *sheet =
        kiln_catalogue_find_sheet(baked_catalogue(result), kiln_id_of(id), NULL);
    bitmap image = baked_level(result, IMAGE, 0);
    for (uint32_t index = 0; index < grid->rows * grid->columns; index++) {
        kiln_cell cell;
        assert_true(kiln_sheet_cell(sheet, index, &cell, NULL));
        assert_int_equal(cell.width, grid->frame_width);
        assert_int_equal(cell.height, grid->frame_height);
        uint32_t x = index % grid->columns * cell.width;
        uint32_t y = index / grid->columns * cell.height;
        for (uint32_t row = 0; row < cell.height; row++) {
            assert_memory_equal(bitmap_at(&image, cell.x, cell.y + row),
                                bitmap_at(source, x, y + row), cell.width * 4);
        }
    }
}

TEST(extruding_moves_every_grid_of_the_image_and_caps_the_mips) {
    scratch tree = tree_with_sheets("'sprites': {'a': {'texture_options': {'extrude': 4}, " GRID(
        3, 5, 2, 4) "},"
                    " 'same': {" GRID(3, 5, 2, 4) "}}, 'tilesets': {'other': {" GRID(6, 2, 5,
                                                                                     2) "}}");
    bitmap source = {(uint8_t *)write_noise(tree, "a.png", 12, 10, 1), 12, 10};
    baked result = bake_cleanly(tree);
    assert_int_equal(baked_image(result, IMAGE)->level_count, 3);
    assert_cells_moved_whole(result, "t:a", &(kiln_grid){0, 0, 3, 5, 0, 0, 2, 4}, &source);
    assert_cells_moved_whole(result, "t:other", &(kiln_grid){0, 0, 6, 2, 0, 0, 5, 2}, &source);
    const kiln_sheet_info *sheets = kiln_catalogue_get_contents(baked_catalogue(result))->sheets;
    assert_memory_equal(&sheets[0].grid, &sheets[2].grid, sizeof(kiln_grid));
}

/* Both grids extrude to the same size, so only the key tells them apart. */
TEST(a_changed_grid_is_extruded_again) {
    const char *sheets = "'texture_options': {'extrude': 4}, 'sprites': {'a': {%s}}";
    scratch tree = tree_with_sheets(scratch_format(sheets, GRID(3, 3, 2, 2)));
    bake_cleanly(tree);
    assert_int_equal(bake_cleanly(tree).reused, 1);
    write_sheets(
        tree, "sheets.json",
        scratch_format("'texture': 'a.png', %s", scratch_format(sheets, GRID(4, 4, 2, 2))));
    assert_int_equal(bake_cleanly(tree).reused, 0);
}

TEST(extruding_past_the_size_limit_is_refused) {
    scratch tree = tree_with_sheets(
        "'texture_options': {'extrude': 64}, 'sprites': {'a': {" GRID(1, 1, 1, 100) "}}");
    write_noise(tree, "a.png", 100, 1, 1);
    assert_diagnosed(tree, "limit sheets.json /texture_options/extrude", "16384");
}

/* Of four 2 x 2 cells only the top right one, cell 1, is fully transparent. */
static scratch tree_with_clip(const char *options, int cell) {
    scratch tree = tree_with_sheets(scratch_format(
        "'texture_options': %s, 'sprites': {'a': {" GRID(
            2, 2, 2, 2) ", 'animations': {'walk': {"
                        "'loop': true, 'frames': [{'cell': {'index': 0}, 'duration_ms': 1},"
                        " {'cell': {'index': %d}, 'duration_ms': 1}]}}}}",
        options, cell));
    uint8_t pixels[4][4][4] = {[1][1][3] = 1, [2][0][3] = 1, [3][3][3] = 1, [0][2][0] = 255};
    scratch_write_png(tree, IMAGE, 4, 4, pixels);
    return tree;
}

TEST(a_transparent_cell_in_a_clip_is_a_warning_with_or_without_the_cache) {
    const char *const options[] = {"{}", "{'extrude': 2, 'bleed': true}"};
    for (size_t i = 0; i < 2; i++) {
        bake_cleanly(tree_with_clip(options[i], 3));
        scratch tree = tree_with_clip(options[i], 1);
        for (int cached = 0; cached < 2; cached++) {
            assert_diagnosed(tree, "transparent-cell sheets.json /sprites/a/animations/walk",
                             "cell 1 ");
        }
        assert_int_equal(bake_with(tree, (compile_options){0}).reused, 1);
    }
}

TEST(with_werror_a_warning_from_the_pixels_stops_the_write) {
    scratch tree = tree_with_clip("{}", 1);
    assert_false(bake_with(tree, (compile_options){.report.werror = true}).ok);
    assert_false(scratch_exists(tree, OUTPUT));
}

/* `members` is added to the material. */
static scratch tree_with_material(const char *options, const char *members) {
    scratch tree = tree_with_sheets(scratch_format(
        "'texture_options': %s, 'shader': 't:material', 'sprites': {'a': {" GRID(12, 10, 1, 1) "}}",
        options));
    tree_write_index(tree, "sheets.json", "shader.json");
    write_material(tree, "shader.json", "material", members);
    return tree;
}

TEST(alpha_that_does_not_suit_the_blend_is_a_warning) {
    const char *premultiply = "{'premultiply': true}";
    bake_cleanly(tree_with_material("{}", "'state': {}"));
    bake_cleanly(tree_with_material(premultiply, "'state': {'blend': 'premultiplied_alpha'}"));
    bake_cleanly(tree_with_material(premultiply, "'state': {'blend': 'opaque'}"));
    bake_cleanly(tree_with_material(premultiply, "'state': {}"));
    bake_cleanly(tree_with_material(premultiply, "'state': {'blend': 'additive'}"));

    scratch unconverted = tree_with_material(premultiply, "'state': {}");
    scratch_write(unconverted, "graphics/f",
                  "#version 330 core\nuniform sampler2D art;\nout vec4 color;\nfloat kiln_cell;\n"
                  "void main() { kiln_cell = 1.0; color = kiln_cell * texture(art, vec2(0)); }\n");
    assert_diagnosed(unconverted, "alpha-mismatch", "too dark");

    scratch tree = tree_with_material("{}", "'state': {'blend': 'premultiplied_alpha'}");
    for (int cached = 0; cached < 2; cached++) {
        assert_diagnosed(tree, "alpha-mismatch sheets.json /sprites/a", "too bright");
    }
    scratch_write_solid_png(tree, IMAGE, 12, 10, 0x336699FF);
    bake_cleanly(tree);
}

TEST(a_policy_that_needs_mips_is_refused_for_an_image_with_none) {
    const char *options = "{'mipmaps': false}";
    bake_cleanly(tree_with_material(options, "'sampling': {}"));
    bake_cleanly(tree_with_material(options, "'sampling': {'art': {'mipmaps': 'none'}}"));
    assert_diagnosed(tree_with_material(options, "'sampling': {'art': {}}"), "conflicting-options",
                     "no mips");
}

/* Face N, from 1, has red 2N in its top row and green 2N in its bottom row. */
static scratch tree_with_cube(const char *options) {
    scratch tree = scratch_new();
    tree_write_index(tree, "sky.json");
    for (uint8_t n = 1; n <= 6; n++) {
        uint8_t value = 2 * n;
        uint8_t pixels[] = {value, 0, 0, 255, value, 0, 0, 255, 0, value, 0, 255, 0, value, 0, 255};
        scratch_write_png(tree, scratch_format("graphics/%d.png", n), 2, 2, pixels);
    }
    write_document(
        tree, "sky.json", "image",
        scratch_format("'cubes': {'sky': {'texture_options': %s, 'faces': {'negative_z': '6.png',"
                       " 'positive_x': '1.png', 'negative_x': '2.png', 'positive_y': '3.png',"
                       " 'negative_y': '4.png', 'positive_z': '5.png'}}}",
                       options));
    return tree;
}

TEST(a_cube_has_its_faces_in_order_top_row_first_with_mips) {
    scratch tree = tree_with_cube("{}");
    const kiln_catalogue *catalogue = baked_catalogue(bake_cleanly(tree));
    const kiln_image_info *cube = kiln_catalogue_find_image(catalogue, kiln_id_of("t:sky"), NULL);
    require(cube && cube->cube && cube->level_count == 2, "there is no such cube");
    struct {
        uint8_t whole[6][2][2][4];
        uint8_t half[6][4];
    } pixels;
    assert_true(kiln_catalogue_read_image(catalogue, cube, &pixels, sizeof pixels, NULL));
    for (uint8_t n = 1; n <= 6; n++) {
        assert_memory_equal(pixels.whole[n - 1][0][1], ((uint8_t[]){2 * n, 0, 0, 255}), 4);
        assert_memory_equal(pixels.half[n - 1], ((uint8_t[]){n, n, 0, 255}), 4);
    }

    scratch_write_solid_png(tree, "graphics/6.png", 2, 2, 0xFFFFFFFF);
    assert_int_equal(bake_cleanly(tree).reused, 5);
}

TEST(a_cube_needs_six_sound_squares_of_one_size) {
    scratch tree = tree_with_cube("{}");
    scratch_write_solid_png(tree, "graphics/4.png", 2, 3, 0);
    assert_diagnosed(tree, "invalid-cube sky.json /cubes/sky/faces/negative_y", "square");
    scratch_write_solid_png(tree, "graphics/4.png", 3, 3, 0);
    assert_diagnosed(tree, "invalid-cube sky.json /cubes/sky/faces/negative_y", "one size");
    scratch_write(tree, "graphics/4.png", "no picture");
    assert_diagnosed(tree, "invalid-image 4.png", "not a PNG");
    scratch_remove(tree, "graphics/4.png");
    assert_diagnosed(tree, "file-not-found sky.json /cubes/sky/faces/negative_y", "4.png");
    assert_diagnosed(tree_with_cube("{'extrude': 1}"), "conflicting-options", "a cube");
}

TEST(two_cubes_cannot_share_an_id) {
    scratch tree = tree_with_cube("{}");
    scratch_write(tree, "graphics/again.json", scratch_read(tree, "graphics/sky.json", NULL));
    tree_write_index(tree, "sky.json", "again.json");
    assert_diagnosed(tree, "duplicate-id", "t:sky");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(premultiply_scales_every_level_and_is_recorded),
        cmocka_unit_test(mips_can_be_left_out_and_data_marked_as_linear),
        cmocka_unit_test(linear_light_changes_the_mips_alone),
        cmocka_unit_test(options_that_make_no_sense_are_refused),
        cmocka_unit_test(options_need_the_kiln_version),
        cmocka_unit_test(sheets_on_one_image_must_agree_on_its_options),
        cmocka_unit_test(extruding_moves_every_grid_of_the_image_and_caps_the_mips),
        cmocka_unit_test(a_changed_grid_is_extruded_again),
        cmocka_unit_test(extruding_past_the_size_limit_is_refused),
        cmocka_unit_test(a_transparent_cell_in_a_clip_is_a_warning_with_or_without_the_cache),
        cmocka_unit_test(with_werror_a_warning_from_the_pixels_stops_the_write),
        cmocka_unit_test(alpha_that_does_not_suit_the_blend_is_a_warning),
        cmocka_unit_test(a_policy_that_needs_mips_is_refused_for_an_image_with_none),
        cmocka_unit_test(a_cube_has_its_faces_in_order_top_row_first_with_mips),
        cmocka_unit_test(a_cube_needs_six_sound_squares_of_one_size),
        cmocka_unit_test(two_cubes_cannot_share_an_id),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
