/* Finding the files that a source names, within an asset root and anywhere. */
#include "tests/compiler/sources/described.h"

/* The image that a tileset in maps/ gets for this path, as its one pixel; or the diagnostics. */
static const char *image_for(scratch tree, const char *path, bool within) {
    scratch_write_json(tree, "maps/t.tsx",
                       "<tileset tilewidth='1' tileheight='1'><image source='%s'/></tileset>",
                       path);
    describe(tree, "maps/t.tsx", (art_options){0}, within);
    return *described_diagnostics() ? described_diagnostics() : cell_drawing(NULL, 0) + 4;
}

static scratch summer_and_winter(void) {
    scratch tree = scratch_new();
    write_drawing(tree, "maps/tiles.png", "g");
    write_drawing(tree, "winter/tiles.png", "w");
    return tree;
}

TEST(a_folder_in_the_wrong_case_never_leads_to_the_file_beside) {
    scratch tree = summer_and_winter();
    assert_string_equal(image_for(tree, "..\\winter\\tiles.png", true), "w");
    assert_string_equal(image_for(tree, "../Winter/tiles.png", false), "w");
    assert_contains(image_for(tree, "../Winter/tiles.png", true), "1: path-case");

    write_drawing(tree, "WINTER/tiles.png", "b");
    assert_contains(image_for(tree, "../Winter/tiles.png", false), "1: path-case");
    assert_string_equal(image_for(tree, "../WINTER/tiles.png", false), "b");
}

TEST(accents_match_whether_composed_or_not) {
    const char *const spellings[] = {"\xC3\xA9t\xC3\xA9/\xC3\xA9.png",
                                     "e\xCC\x81te\xCC\x81/e\xCC\x81.png"};
    for (int i = 0; i < 4; i++) {
        scratch tree = scratch_new();
        write_drawing(tree, spellings[i % 2], "y");
        assert_string_equal(image_for(tree, scratch_format("../%s", spellings[1 - i % 2]), i / 2),
                            "y");
    }
}

TEST(the_file_beside_stands_in_silently_only_for_another_machines_path) {
    scratch tree = summer_and_winter();
    for (int within = 0; within < 2; within++) {
        assert_string_equal(image_for(tree, "G:\\art\\tiles.png", within), "g");
        assert_string_equal(image_for(tree, "/absent/tiles.png", within), "g");
        assert_contains(image_for(tree, "../autumn/tiles.png", within), "1: source-mismatch");
        assert_contains(image_for(tree, "../autumn/none.png", within), "1: file-not-found");
    }
    assert_string_equal(described_inputs(), "none.png? none.png? ");
}

TEST(no_path_leaves_the_asset_root) {
    scratch tree = summer_and_winter();
    scratch_make_folder(tree, "inner");
    scratch root = {scratch_path(tree, "inner")};
    assert_contains(image_for(root, "../../winter/tiles.png", true), "leaves the asset root");
    assert_contains(image_for(root, scratch_format("%05000d", 0), true), "1: limit");
    assert_contains(image_for(root, scratch_path(tree, "winter/tiles.png"), true),
                    "file-not-found");
}

TEST(a_tileset_keeps_its_grid_its_colour_key_and_an_offset_outside_the_cell) {
    scratch tree = scratch_new();
    write_drawing(tree, "t.png", "rgkr/kkky");
    scratch_write_json(
        tree, "Ground.tsx",
        "<tileset name='Other' tilewidth='2' tileheight='2'><tileoffset x='4' y='0'/>"
        "<image source='t.png' trans='000000'/></tileset>");
    const art *tiles = describe_quietly(tree, "Ground.tsx");
    assert_ptr_equal(tiles->sheets.items[0]->image, tiles->images.items[0]);
    assert_true(described_sheet("ground")->pivot_x == -2 && described_sheet("ground")->tileset);
    assert_string_equal(cell_drawing(NULL, 1), "1,0 r/y");

    assert_true(describe(tree, "t.png", (art_options){.layers = WORDS("a"), 1}, true)->failed);
    assert_contains(described_diagnostics(), "layers can only be chosen from Aseprite's own files");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_folder_in_the_wrong_case_never_leads_to_the_file_beside),
        cmocka_unit_test(accents_match_whether_composed_or_not),
        cmocka_unit_test(the_file_beside_stands_in_silently_only_for_another_machines_path),
        cmocka_unit_test(no_path_leaves_the_asset_root),
        cmocka_unit_test(a_tileset_keeps_its_grid_its_colour_key_and_an_offset_outside_the_cell),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
