/* What an image becomes depends on what uses it: bleeding, and extruding. */
#include "tests/compiler/bake/baked.h"

#define IMAGE "graphics/a.png"

#define RED 255, 0, 0
#define GREEN 0, 255, 0
#define BLUE 0, 0, 255
#define BLACK 0, 0, 0

typedef uint8_t row[4 * 4];

static const row one_hidden = {RED, 128, BLACK, 0, BLACK, 0, BLACK, 0};
static const row two_hidden = {RED, 128, BLUE, 0, BLACK, 0, GREEN, 0};
static const row bled = {RED, 128, RED, 0, RED, 0, RED, 0};

static scratch tree_of(const row pixels) {
    scratch tree = scratch_new();
    tree_write_index(tree, "uses.json");
    scratch_write_png(tree, IMAGE, 4, 1, pixels);
    return tree;
}

static scratch loose(const row pixels, const char *options) {
    scratch tree = tree_of(pixels);
    write_document(tree, "uses.json", "image", scratch_format("'images': {'a.png': %s}", options));
    return tree;
}

static scratch on_a_sheet(const row pixels, const char *grid, const char *members) {
    scratch tree = tree_of(pixels);
    write_sheets(tree, "uses.json",
                 scratch_format("%s 'texture': 'a.png', 'sprites': {'a': {%s}}", members, grid));
    return tree;
}

static scratch blended(const row pixels, const char *blend) {
    scratch tree = on_a_sheet(pixels, GRID(4, 1, 1, 1), "'shader': 't:look',");
    tree_write_index(tree, "uses.json", "look.json");
    write_material(tree, "look.json", "look", scratch_format("'state': {'blend': '%s'}", blend));
    return tree;
}

#define assert_bakes_to(tree, expected)                                                            \
    assert_memory_equal(baked_level(bake_with(tree, (compile_options){0}), IMAGE, 0).pixels,       \
                        expected, sizeof(row))

TEST(an_image_that_a_sheet_blends_straight_is_bled) {
    assert_bakes_to(on_a_sheet(two_hidden, GRID(4, 1, 1, 1), ""), bled);
    assert_bakes_to(blended(two_hidden, "straight_alpha"), bled);
    assert_bakes_to(blended(two_hidden, "additive"), bled);
}

TEST(any_other_is_bled_only_if_it_hides_one_colour) {
    assert_bakes_to(loose(one_hidden, "{}"), bled);
    assert_bakes_to(loose(two_hidden, "{}"), two_hidden);
    assert_bakes_to(blended(one_hidden, "opaque"), bled);
    assert_bakes_to(blended(two_hidden, "opaque"), two_hidden);
}

TEST(the_option_overrules_the_uses) {
    assert_bakes_to(loose(two_hidden, "{'bleed': true}"), bled);
    assert_bakes_to(loose(one_hidden, "{'bleed': false}"), one_hidden);
    assert_bakes_to(
        on_a_sheet(one_hidden, GRID(4, 1, 1, 1), "'texture_options': {'bleed': false},"),
        one_hidden);
}

TEST(art_that_its_author_premultiplied_stays_black_where_it_is_transparent) {
    assert_bakes_to(blended(one_hidden, "premultiplied_alpha"), one_hidden);
    scratch tree = tree_of(one_hidden);
    write_material(tree, "uses.json", "look",
                   "'state': {'blend': 'premultiplied_alpha'}, 'images': {'art': 'a.png'}");
    assert_bakes_to(tree, one_hidden);
}

TEST(linear_data_survives_at_every_level) {
    const char *options = "'texture_options': {'color_space': 'linear'},";
    baked result = bake_cleanly(on_a_sheet(two_hidden, GRID(4, 1, 1, 1), options));
    assert_memory_equal(baked_level(result, IMAGE, 0).pixels, two_hidden, sizeof(row));
    assert_memory_equal(baked_level(result, IMAGE, 2).pixels, ((uint8_t[]){64, 64, 64, 32}), 4);
}

static const row two_cells = {RED, 255, BLACK, 0, GREEN, 255, BLACK, 0};
static const row two_cells_bled = {RED, 255, RED, 0, GREEN, 255, GREEN, 0};

TEST(a_cell_takes_no_colour_from_a_nearer_neighbour_and_a_new_grid_bleeds_again) {
    const row far_apart = {RED, 255, BLACK, 0, BLACK, 0, GREEN, 255};
    scratch tree = on_a_sheet(far_apart, GRID(4, 1, 1, 1), "");
    assert_bakes_to(tree, ((row){RED, 255, RED, 0, GREEN, 0, GREEN, 255}));
    write_sheets(tree, "uses.json", "'texture': 'a.png', 'sprites': {'a': {" GRID(3, 1, 1, 1) "}}");
    assert_bakes_to(tree, ((row){RED, 255, RED, 0, RED, 0, GREEN, 255}));
    assert_bakes_to(on_a_sheet(two_cells, GRID(2, 1, 1, 2), ""), two_cells_bled);
}

TEST(a_replaced_image_is_bled_for_the_sheets_of_its_base) {
    scratch base = on_a_sheet(two_cells, GRID(3, 1, 1, 1), "");
    bake_cleanly(base);
    scratch mod = scratch_new();
    scratch_write_json(mod, "graphics/graphics-manifests.json",
                       "{'version': '2.0', 'manifests': []}");
    scratch_write_png(mod, IMAGE, 4, 1, (row){RED, 255, BLUE, 0, BLACK, 0, GREEN, 255});
    const char *bases[] = {scratch_path(base, OUTPUT)};
    baked result = bake_with(mod, (compile_options){.bases = bases, .base_count = 1});
    assert_memory_equal(baked_level(result, IMAGE, 0).pixels,
                        ((row){RED, 255, RED, 0, RED, 0, GREEN, 255}), sizeof(row));
}

/* ---- Extruding ---- */

#define EXTRUDED "'texture_options': {'extrude': 2},"

static const char *image_of_material(baked result, const char *id) {
    return kiln_catalogue_find_material(baked_catalogue(result), kiln_id_of(id), NULL)
        ->images[0]
        .image.text;
}

TEST(an_extruded_image_that_a_material_uses_whole_is_baked_both_ways) {
    const row pixels = {RED, 255, GREEN, 255, BLUE, 255, BLACK, 255};
    scratch tree = on_a_sheet(pixels, GRID(1, 1, 1, 2), EXTRUDED);
    tree_write_index(tree, "uses.json", "wall.json");
    write_material(tree, "wall.json", "wall", "'images': {'art': 'a.png'}");
    baked result = bake_cleanly(tree);
    assert_string_equal(image_of_material(result, "t:wall"), IMAGE);
    assert_int_equal(baked_image(result, IMAGE)->level_count, 3);
    assert_memory_equal(baked_level(result, IMAGE, 0).pixels, pixels, sizeof pixels);

    const kiln_sheet_info *sheet =
        kiln_catalogue_find_sheet(baked_catalogue(result), kiln_id_of("t:a"), NULL);
    kiln_cell cell;
    assert_true(kiln_sheet_cell(sheet, 1, &cell, NULL));
    assert_string_equal(cell.image.text, IMAGE "#extruded");
    bitmap cells = baked_level(result, cell.image.text, 0);
    assert_memory_equal(bitmap_at(&cells, cell.x - 2, cell.y - 2), pixels + 4, 4);
    assert_int_equal(bake_cleanly(tree).reused, 2);
}

TEST(a_normal_map_that_is_extruded_like_its_sheet_keeps_matching_it) {
    scratch tree = tree_of(two_cells);
    scratch_write_png(tree, "graphics/normals.png", 4, 1, two_hidden);
    write_sheets(tree, "uses.json",
                 EXTRUDED "'sprites': {'a': {'texture': 'a.png', 'shader': 't:lit', " GRID(
                     2, 1, 1, 2) "}, 'n': {'texture': 'normals.png', " GRID(2, 1, 1, 2) "}}");
    write_material(tree, "lit.json", "lit", "'images': {'art': 'normals.png'}");
    write_material(tree, "wall.json", "wall", "'images': {'art': 'normals.png'}");
    for (int whole_too = 0; whole_too < 2; whole_too++) {
        tree_write_index(tree, "uses.json", "lit.json", whole_too ? "wall.json" : "lit.json");
        baked result = bake_cleanly(tree);
        assert_int_equal(baked_image(result, image_of_material(result, "t:lit"))->width,
                         baked_image(result, IMAGE)->width);
        assert_int_equal(baked_image(result, "graphics/normals.png")->width, whole_too ? 4 : 12);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_image_that_a_sheet_blends_straight_is_bled),
        cmocka_unit_test(any_other_is_bled_only_if_it_hides_one_colour),
        cmocka_unit_test(the_option_overrules_the_uses),
        cmocka_unit_test(art_that_its_author_premultiplied_stays_black_where_it_is_transparent),
        cmocka_unit_test(linear_data_survives_at_every_level),
        cmocka_unit_test(
            a_cell_takes_no_colour_from_a_nearer_neighbour_and_a_new_grid_bleeds_again),
        cmocka_unit_test(a_replaced_image_is_bled_for_the_sheets_of_its_base),
        cmocka_unit_test(an_extruded_image_that_a_material_uses_whole_is_baked_both_ways),
        cmocka_unit_test(a_normal_map_that_is_extruded_like_its_sheet_keeps_matching_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
