/* Art in the commands: the header, the depfile, watch, inspect, extract and diff. */
#include "tests/cmd/manifestc/helpers.h"
#include "tests/compiler/art/arts.h"

#include <signal.h>

static scratch hero_tree(void) {
    scratch tree = art_tree("'sources': [{'file': 'cast/*.aseprite'}, {'folder': 'fx'}]");
    aseprite *hero = aseprite_new((aseprite_canvas){3, 2, .user.text = "brave"});
    uint32_t body = aseprite_add_layer(hero, (aseprite_layer){"body"});
    aseprite_add_cel(hero, (aseprite_cel){body, 0, .drawing = "r../..."});
    aseprite_add_cel(hero, (aseprite_cel){body, 1, .drawing = ".../.gg", .user.text = "step"});
    aseprite_add_tag(hero, (aseprite_tag){"walk", 0, 1});
    aseprite_add_slice(hero, (aseprite_slice){"hit", ASEPRITE_KEYS({1, {0, 0, 2, 2}})});
    aseprite_write(hero, tree, "graphics/cast/hero.aseprite");
    write_picture(tree, "fx/spark_1.png", "y.");
    return tree;
}

TEST(the_header_has_its_names_and_the_depfile_its_files_and_folders) {
    scratch tree = hero_tree();
    assert_status(run_manifestc(tree, "build", ".", "-o", "a.kcat", "--header", "a.h", "--depfile",
                                "a.d", "--index", "graphics/graphics-manifests.json"),
                  0);
    for (const char *const *name = WORDS("SPRITE_T_HERO", "CLIP_WALK", "BOX_HIT", "EVENT_STEP");
         *name; name++) {
        assert_contains(scratch_read(tree, "a.h", NULL), *name);
    }
    const char *depfile = scratch_read(tree, "a.d", NULL);
    assert_contains(depfile, "graphics/fx/spark_1.png");
    assert_true(count_in(depfile, "graphics/cast") > count_in(depfile, "graphics/cast/hero"));
    assert_contains(depfile, "graphics/cast/hero.aseprite");
}

TEST(watch_notices_a_new_file_that_matches) {
    scratch tree = hero_tree();
    process *watch = process_start(
        (command){.arguments = WORDS(built_program("manifestc"), "watch", ".", "-o", "a.kcat"),
                  .folder = tree.path});
    assert_contains(process_expect_line(watch, "wrote"), "2 sprites");
    write_frames(tree, "cast/owl.aseprite", WORDS("b"));
    process_expect_line(watch, "3 sprites");
    write_picture(tree, "fx/new/rain.png", "b");
    process_expect_line(watch, "4 sprites");
    scratch_remove(tree, "graphics/cast/owl.aseprite");
    process_expect_line(watch, "3 sprites");
    assert_int_equal(process_stop(watch, SIGINT), 0);
}

TEST(inspect_lists_what_the_artist_said_and_each_pages_fill) {
    scratch tree = hero_tree();
    const char *catalogue = tree_bake(tree, "a.kcat");
    const char *text = run_manifestc(tree, "inspect", catalogue)->out;
    assert_contains(text, "on atlas:t/0\n    boxes: hit (1 cell)\n    events: step\n"
                          "    properties: text, text (of cells)\n");
    assert_contains(text, "16x16, 2% full, 3 pictures for 3 cells");
    assert_json_has(run_manifestc(tree, "inspect", catalogue, "--json")->out,
                    "{'pages': [{'path': 'atlas:t/0', 'cells': 3, 'pictures': 3,"
                    " 'fill': 0.015625}]}");
}

static const char *extracted_alpha(scratch tree, const char *name) {
    assert_status(run_manifestc(tree, "extract", "a.kcat", name, "-o", "out.png"), 0);
    int width, height;
    const uint8_t *pixels = scratch_read_png(tree, "out.png", &width, &height);
    const char *drawing = "";
    for (int i = 0; i < width * height; i++) {
        drawing = scratch_format("%s%s%c", drawing, i && i % width == 0 ? "/" : "",
                                 pixels[4 * i + 3] ? '#' : '.');
    }
    return drawing;
}

TEST(extract_takes_cells_back_off_their_pages) {
    scratch tree = hero_tree();
    tree_write_index(tree, "art.json", "s.json");
    write_picture(tree, "s.png", ".r../g..b");
    write_sheets(tree, "s.json", "'texture': 's.png', 'sprites': {'s': {" GRID(2, 2, 1, 2) "}}");
    assert_status(run_manifestc(tree, "build", ".", "-o", "a.kcat", "--atlas"), 0);
    assert_string_equal(extracted_alpha(tree, "t:hero"), "#...../....##");
    assert_string_equal(extracted_alpha(tree, "t:s"), ".#../#..#");
    assert_string_equal(extracted_alpha(tree, "graphics/s.png"), ".#../#..#");
    assert_string_equal(extracted_alpha(tree, "s.png"), ".#../#..#");
    assert_contains(extracted_alpha(tree, "atlas:t/0"), "###");
    assert_status(run_manifestc(tree, "extract", "a.kcat", "t:none", "-o", "out.png"), 1);
}

TEST(diff_goes_by_what_is_shown) {
    scratch tree = hero_tree();
    tree_bake(tree, "a.kcat");
    scratch_write_solid_png(tree, "graphics/fx/big.png", 30, 30, BLUE);
    assert_string_equal(run_manifestc(tree, "diff", "a.kcat", tree_bake(tree, "b.kcat"))->out,
                        "added sprite t:big\n1 added, 0 removed, 0 changed\n");
    write_picture(tree, "fx/spark_1.png", "w.");
    const char *text = run_manifestc(tree, "diff", "b.kcat", tree_bake(tree, "c.kcat"))->out;
    assert_contains(text, "changed sprite t:spark\n    places[0].content_hash: ");
    assert_contains(text, "0 added, 0 removed, 1 changed");
}

TEST(a_mod_is_told_of_files_that_cannot_replace_art) {
    scratch game = art_tree("'sources': [{'folder': 'fx'}, {'file': '*.*'}]");
    write_picture(game, "gem.png", "r");
    write_picture(game, "tiles2.png", "r");
    scratch_write(game, "graphics/sand.tsx",
                  "<tileset name='x' tilewidth='1' tileheight='1' tilecount='1' columns='1'>"
                  "<image source='tiles2.png' trans='ff00ff'/></tileset>");
    write_picture(game, "fx/big/smoke/puff_1.png", "r");
    write_picture(game, "coin.png", "r");
    const char *base = tree_bake(game, "a.kcat");

    scratch mod = scratch_new();
    scratch_write_json(mod, "graphics/graphics-manifests.json", "{'manifests': []}");
    write_picture(mod, "fx/big/smoke/puff_1.png", "g");
    write_picture(mod, "Gem.png", "g");
    write_picture(mod, "tiles2.png", "g");
    write_picture(mod, "coin.png", "gg/gg");
    const char *said = run_manifestc(mod, "check", ".", "--base", base)->err;
    assert_contains(said, "to replace \"t:big-smoke\", list its source");
    assert_contains(said, "to replace \"t:sand\", list its source");
    assert_contains(said, "to replace \"graphics/gem.png\", give it exactly that path");
    assert_contains(said, "grid of \"t:coin\" would pick the wrong cells");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_header_has_its_names_and_the_depfile_its_files_and_folders),
        cmocka_unit_test(watch_notices_a_new_file_that_matches),
        cmocka_unit_test(inspect_lists_what_the_artist_said_and_each_pages_fill),
        cmocka_unit_test(extract_takes_cells_back_off_their_pages),
        cmocka_unit_test(diff_goes_by_what_is_shown),
        cmocka_unit_test(a_mod_is_told_of_files_that_cannot_replace_art),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
