#include "tests/cmd/manifestc/helpers.h"

static scratch baked_sample(void) {
    scratch tree = tree_sample();
    tree_bake(tree, "old.kcat");
    return tree;
}

/* What the edits since baked_sample come to. `format` is "--json" or NULL. */
static const char *diff_of(scratch tree, const char *format) {
    const process *diff =
        run_manifestc(tree, "diff", "old.kcat", tree_bake(tree, "new.kcat"), format);
    assert_status(diff, 1);
    return diff->out;
}

TEST(equal_assets_are_equal_however_they_are_stored) {
    scratch tree = baked_sample();
    assert_status(run_manifestc(tree, "build", ".", "-o", "raw.kcat", "--compress", "none"), 0);
    const process *text = run_manifestc(tree, "diff", "old.kcat", "raw.kcat");
    assert_status(text, 0);
    assert_string_equal(text->out, "");
    const process *json = run_manifestc(tree, "diff", "old.kcat", "raw.kcat", "--json");
    assert_status(json, 0);
    assert_json_has(json->out, "{'added': [], 'removed': [], 'changed': []}");
}

/* The starter has an atlas, grids and a font. */
TEST(a_small_catalogue_is_whole_and_equal_and_extracts_the_same) {
    scratch tree = scratch_new();
    assert_status(run_manifestc(tree, "init", "."), 0);
    for (const char *const *codec = WORDS("lz4", "small"); *codec; codec++) {
        const char *path = scratch_format("%s.kcat", *codec);
        assert_status(run_manifestc(tree, "build", ".", "-o", path, "--compress", *codec), 0);
        assert_status(run_manifestc(tree, "extract", path, "graphics/textures/hero.png", "-o",
                                    scratch_format(".%s.png", *codec)),
                      0);
    }
    assert_status(run_manifestc(tree, "verify", "small.kcat"), 0);
    assert_status(run_manifestc(tree, "diff", "lz4.kcat", "small.kcat"), 0);
    assert_true(same_bytes(scratch_path(tree, ".lz4.png"), scratch_path(tree, ".small.png")));
    assert_true(status_of(tree, "small.kcat").st_size < status_of(tree, "lz4.kcat").st_size);
}

TEST(added_and_removed_assets_are_named_with_their_kind) {
    scratch tree = baked_sample();
    edit_file(tree, "graphics/world.json", "'hero':", "'bat':");
    scratch_write_solid_png(tree, "graphics/sky.png", 1, 1, 0x0000FFFF);
    assert_string_equal(diff_of(tree, NULL), "added image graphics/sky.png\n"
                                             "added sprite world:bat\n"
                                             "removed sprite world:hero\n"
                                             "2 added, 1 removed, 0 changed\n");
}

TEST(a_sprite_that_became_a_tileset_is_removed_and_added) {
    scratch tree = baked_sample();
    tree_write_sheets(tree, "world.json", "world",
                      "'texture': 'hero.png', 'tilesets': {'hero': {" GRID(4, 4, 1, 2) "}}");
    assert_json_has(diff_of(tree, "--json"), "{'added': [{'kind': 'tileset', 'id': 'world:hero'}],"
                                             " 'removed': [{'kind': 'sprite'}], 'changed': []}");
}

TEST(a_change_names_its_field_and_both_values) {
    scratch tree = baked_sample();
    edit_file(tree, "graphics/world.json", "150", "200");
    edit_file(tree, "graphics/fx.json", "'topology'", "'state': {'blend': 'additive'}, 'topology'");
    assert_string_equal(diff_of(tree, NULL), "changed material fx:material\n"
                                             "    state.blend: \"straight_alpha\" -> \"additive\"\n"
                                             "changed sprite world:hero\n"
                                             "    clips[walk].frames[1].duration_ms: 150 -> 200\n"
                                             "0 added, 0 removed, 2 changed\n");
    assert_json_has(diff_of(tree, "--json"),
                    "{'changed': [{'kind': 'material'}, {'id': 'world:hero', 'changes': [{'field':"
                    " 'clips[walk].frames[1].duration_ms', 'before': 150, 'after': 200}]}]}");
}

TEST(named_items_are_matched_by_name_and_not_by_position) {
    scratch tree = baked_sample();
    edit_file(
        tree, "graphics/world.json", "'walk':",
        "'idle': {'loop': true, 'frames': [{'cell': {'index': 0}, 'duration_ms': 1}]}, 'walk':");
    assert_contains(diff_of(tree, NULL), "world:hero\n    clips[idle]: added\n0 added");
}

TEST(a_new_order_of_parameters_is_a_change) {
    scratch tree = baked_sample();
    edit_file(tree, "graphics/fx.json", "{'key': 'view', 'type': 'mat4', 'semantic': 'view'},", "");
    edit_file(tree, "graphics/fx.json", "'parameters': [",
              "'parameters': [{'key': 'view', 'type': 'mat4', 'semantic': 'view'},");
    assert_json_has(diff_of(tree, "--json"),
                    "{'changed': [{'changes': [{'field': 'parameters.order',"
                    " 'after': ['view', 'projection', 'model', 'image']}]}]}");
}

TEST(changed_glsl_shows_only_the_lines_that_differ) {
    scratch tree = baked_sample();
    edit_file(tree, "graphics/fx.vert", "v_uv = in_Texcoord;",
              "v_uv = in_Texcoord.yx;\nint added;");
    assert_contains(diff_of(tree, NULL), "changed program fx:program\n"
                                         "    vertex.glsl:7:\n"
                                         "      -     v_uv = in_Texcoord;\n"
                                         "      +     v_uv = in_Texcoord.yx;\n"
                                         "      + int added;\n"
                                         "0 added");
}

TEST(a_changed_image_says_how_many_pixels_or_its_new_size) {
    scratch tree = baked_sample();
    int width;
    int height;
    uint8_t *pixels = scratch_read_png(tree, "graphics/hero.png", &width, &height);
    pixels[0] = pixels[1] = pixels[4 * 9 + 2] = 7;
    scratch_write_png(tree, "graphics/hero.png", width, height, pixels);
    assert_json_has(diff_of(tree, "--json"),
                    "{'changed': [{'kind': 'image', 'changed_pixels': 2}]}");
    scratch_write_solid_png(tree, "graphics/hero.png", 9, 4, 0xFF0000FF);
    assert_contains(diff_of(tree, NULL), "changed image graphics/hero.png\n    width: 8 -> 9\n");
}

TEST(the_text_counts_the_changes_that_it_leaves_out) {
    scratch tree = baked_sample();
    for (int i = 0; i < 20; i++) {
        edit_file(tree, "graphics/world.json", "150}",
                  "150}, {'cell': {'index': 0}, 'duration_ms': 1}");
    }
    assert_contains(diff_of(tree, NULL), "frames[13]: added\n    and 8 more\n");
    assert_int_equal(count_in(diff_of(tree, "--json"), "\"field\""), 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equal_assets_are_equal_however_they_are_stored),
        cmocka_unit_test(a_small_catalogue_is_whole_and_equal_and_extracts_the_same),
        cmocka_unit_test(added_and_removed_assets_are_named_with_their_kind),
        cmocka_unit_test(a_sprite_that_became_a_tileset_is_removed_and_added),
        cmocka_unit_test(a_change_names_its_field_and_both_values),
        cmocka_unit_test(named_items_are_matched_by_name_and_not_by_position),
        cmocka_unit_test(a_new_order_of_parameters_is_a_change),
        cmocka_unit_test(changed_glsl_shows_only_the_lines_that_differ),
        cmocka_unit_test(a_changed_image_says_how_many_pixels_or_its_new_size),
        cmocka_unit_test(the_text_counts_the_changes_that_it_leaves_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
