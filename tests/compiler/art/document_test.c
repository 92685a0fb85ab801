/* What an art document's sources become, and its mistakes. */
#include "tests/compiler/art/arts.h"

#include <unistd.h>

#define EXPORT                                                                                     \
    "{'frames': [{'filename': 'a', 'frame': {'x': 1, 'y': 0, 'w': 1, 'h': 1}, 'duration': 50}],"   \
    " 'meta': {'app': 'https://www.aseprite.org/', 'image': '%s'}}"
#define TILESET                                                                                    \
    "<tileset name='x' tilewidth='2' tileheight='1' tilecount='2' columns='2'>"                    \
    "<image source='%s' width='4' height='1' %s/></tileset>"

TEST(each_kind_of_source_gives_its_frames_as_cells) {
    scratch tree = art_tree("'sources': [{'file': 'Hero.aseprite'}, {'file': 'out/owl.json'},"
                            " {'file': 'coin.png', 'name': 'gold'}, {'file': 'maps/sand.tsx'},"
                            " {'folder': 'fx'}]");
    write_frames(tree, "Hero.aseprite", WORDS("r./..", "../.g"));
    scratch_write_json(tree, "graphics/out/owl.json", EXPORT, "owl.png");
    write_picture(tree, "out/owl.png", "rb");
    write_picture(tree, "coin.png", ".y.");
    scratch_write_json(tree, "graphics/maps/sand.tsx", TILESET, "../../shared/sand.png", "");
    write_picture(tree, "../shared/sand.png", "rg.b");
    write_picture(tree, "fx/smoke/puff_2.png", "w/w");
    write_picture(tree, "fx/smoke/puff_10.png", "k.k");
    baked result = bake_cleanly(tree);
    assert_string_equal(baked_sheet_ids(result), "t:gold t:hero t:owl t:sand t:smoke ");
    assert_string_equal(baked_image_ids(result), "atlas:t/0 ");
    assert_string_equal(baked_drawing(result, "t:hero", 0), "r./..");
    assert_string_equal(baked_drawing(result, "t:hero", 1), "../.g");
    assert_string_equal(baked_drawing(result, "t:owl", 0), "b");
    assert_string_equal(baked_drawing(result, "t:gold", 0), ".y.");
    assert_string_equal(baked_drawing(result, "t:sand", 1), ".b");
    assert_string_equal(baked_drawing(result, "t:smoke", 0), "w/w");
    assert_string_equal(baked_drawing(result, "t:smoke", 1), "k.k");
    assert_true(baked_sheet(result, "t:sand")->tileset);
}

static const char *found_by(const char *sources) {
    scratch tree = art_tree(scratch_format("'sources': [%s]", sources));
    const char *const *names = WORDS("a.png", "art/b.png", "art/fore\xCC\x82t.png", "art/sub/c.png",
                                     "art/sub/old/d.png", "art/.hidden/e.png");
    for (; *names; names++) {
        write_picture(tree, *names, "r");
    }
    scratch_write(tree, "graphics/art/notes.txt", "not art");
    return baked_sheet_ids(bake_cleanly(tree));
}

TEST(patterns_and_exclusions_choose_files) {
    assert_string_equal(found_by("{'file': '*'}"), "t:a ");
    assert_string_equal(found_by("{'file': 'art/*'}"), "t:b t:foret ");
    assert_string_equal(found_by("{'file': '*/*/?.png'}"), "t:c ");
    assert_string_equal(found_by("{'file': 'art/for?t.*'}"), "t:foret ");
    assert_string_equal(found_by("{'file': './art/*\xC3\xAAt.png'}"), "t:foret ");
    assert_string_equal(found_by("{'file': 'art/**/?.png'}"), "t:b t:c t:d ");
    assert_string_equal(found_by("{'file': '**', 'exclude': ['**/old', 'art/f*']}"),
                        "t:a t:b t:c ");
    assert_string_equal(found_by("{'folder': 'art/', 'exclude': ['**/old/*', 'b.png']}"),
                        "t:foret t:sub ");
    assert_string_equal(found_by("{'folder': 'art', 'exclude': ['art/sub']}"), "t:b t:foret ");
}

TEST(a_pattern_leaves_out_parts_of_other_sources_and_those_listed_alone) {
    scratch tree = art_tree("'sources': [{'file': '*'}, {'file': 'b.png', 'filter': 'nearest'},"
                            " {'file': 'c.png', 'name': 'again'}]");
    scratch_write_json(tree, "graphics/owl.json", EXPORT, "a.png");
    write_picture(tree, "a.png", "rb");
    write_picture(tree, "b.png", "g");
    write_picture(tree, "c.png", "g");
    baked result = bake_cleanly(tree);
    assert_string_equal(baked_sheet_ids(result), "t:again t:b t:c t:owl ");
    assert_int_equal(baked_sheet(result, "t:b")->filter, KILN_FILTER_NEAREST);
    assert_int_equal(baked_sheet(result, "t:c")->filter, KILN_FILTER_LINEAR);
}

TEST(a_source_overrules_its_document) {
    scratch tree =
        art_tree("'filter': 'nearest', 'pivot': {'x': 0.25, 'y': 0}, 'atlas': 'ui',"
                 "'shader': 't:material', 'sources': [{'file': 'a.ase'}, {'file': 'a.ase',"
                 " 'name': 'b', 'filter': 'linear', 'pivot': {'x': 1, 'y': 1}, 'atlas': true,"
                 " 'shader': 'fx:material'}]");
    tree_write_index(tree, "art.json", "look.json", "fx.json");
    tree_write_shader(tree, "look.json", "t", "texture(u_image, v_uv)");
    tree_write_shader(tree, "fx.json", "fx", "texture(u_image, v_uv)");
    write_frames(tree, "a.ase", WORDS("rrrr/rrrr"));
    baked result = bake_cleanly(tree);
    const kiln_sheet_info *a = baked_sheet(result, "t:a");
    const kiln_sheet_info *b = baked_sheet(result, "t:b");
    assert_true(a->filter == KILN_FILTER_NEAREST && b->filter == KILN_FILTER_LINEAR);
    assert_true(a->places->pivot_x == 1 && a->places->pivot_y == 0);
    assert_true(b->places->pivot_x == 4 && b->places->pivot_y == 2);
    assert_string_equal(a->pages->text, "atlas:ui/0");
    assert_string_equal(b->pages->text, "atlas:t/0");
    assert_string_equal(a->material.text, "t:material");
    assert_string_equal(b->material.text, "fx:material");
}

TEST(layers_make_several_sprites_of_one_file) {
    scratch tree = art_tree("'sources': [{'file': 'a.ase', 'layers': ['body']},"
                            " {'file': 'a.ase', 'name': 'hat', 'layers': ['hat']}]");
    aseprite *file = aseprite_new((aseprite_canvas){1, 2});
    aseprite_add_cel(
        file, (aseprite_cel){aseprite_add_layer(file, (aseprite_layer){"body"}), .drawing = "./g"});
    aseprite_add_cel(
        file, (aseprite_cel){aseprite_add_layer(file, (aseprite_layer){"hat"}), .drawing = "r/."});
    aseprite_write(file, tree, "graphics/a.ase");
    baked result = bake_cleanly(tree);
    assert_string_equal(baked_drawing(result, "t:a", 0), "./g");
    assert_string_equal(baked_drawing(result, "t:hat", 0), "r/.");
}

TEST(clips_get_their_timing_by_name) {
    scratch tree = art_tree("'sources': [{'folder': 'f', 'clips': {'run': {'duration_ms': 30},"
                            " 'owl/run': {'loop': false}}}]");
    write_picture(tree, "f/cat/run_1.png", "r");
    write_picture(tree, "f/owl/run_1.png", "r");
    baked result = bake_cleanly(tree);
    const kiln_clip *cat = baked_sheet(result, "t:cat")->clips;
    assert_true(cat->loop && cat->frames->duration_ms == 30);
    assert_false(baked_sheet(result, "t:owl")->clips->loop);
}

TEST(an_image_is_baked_by_itself_only_if_something_else_needs_it) {
    scratch tree = art_tree("'sources': [{'file': 'f/*.png', 'exclude': ['c*']}]");
    tree_write_index(tree, "art.json", "images.json");
    write_document(tree, "images.json", "image", "'images': {'f/b.png': {}}");
    write_picture(tree, "f/a.png", "r");
    write_picture(tree, "f/b.png", "g");
    write_picture(tree, "f/c.png", "b");
    assert_string_equal(baked_image_ids(bake_cleanly(tree)), "atlas:t/0 graphics/f/b.png ");
}

TEST(neither_excluded_images_nor_an_aseprite_files_exports_ship) {
    scratch tree = art_tree("'sources': [{'file': 'f/*.ase', 'exclude': ['old', 'boss.ase']}]");
    write_frames(tree, "f/hero.ase", WORDS("r"));
    write_frames(tree, "f/boss.ase", WORDS("r"));
    const char *const *names = WORDS("f/hero.png", "f/hero2.png", "f/hero (hat).png", "f/boss.png",
                                     "f/x/old/y/a.png", "f/heron.png", "f/x/hero.png", "old/a.png");
    for (; *names; names++) {
        write_picture(tree, *names, "g");
    }
    assert_string_equal(baked_image_ids(bake_cleanly(tree)),
                        "atlas:t/0 graphics/f/heron.png graphics/f/x/hero.png graphics/old/a.png ");
}

static void link_to(scratch tree, const char *name, const char *target) {
    assert_int_equal(symlink(target, scratch_path(tree, name)), 0);
}

TEST(a_search_leaves_the_root_only_by_a_link_that_the_document_names) {
    scratch outside = scratch_new();
    write_picture(outside, "secret.png", "r");
    scratch tree = art_tree("'sources': [{'folder': 'f'}]");
    write_picture(tree, "f/a.png", "g");
    link_to(tree, "graphics/f/away", scratch_path(outside, "graphics"));
    link_to(tree, "graphics/f/b.png", scratch_path(outside, "graphics/secret.png"));
    link_to(tree, "graphics/f/c.png", "a.png");
    assert_string_equal(baked_sheet_ids(bake_cleanly(tree)), "t:a t:c ");
    write_art(tree, "'sources': [{'folder': 'f/away'}]");
    assert_string_equal(baked_sheet_ids(bake_cleanly(tree)), "t:secret ");
}

TEST(a_tilesets_colour_key_holds_on_an_atlas_and_off_it) {
    scratch tree = art_tree("'sources': [{'file': 'a.tsx'},"
                            " {'file': 'a.tsx', 'name': 'b', 'atlas': false}]");
    scratch_write_json(tree, "graphics/a.tsx", TILESET, "a.png", "trans='00ff00'");
    write_picture(tree, "a.png", "rggb");
    baked result = bake_cleanly(tree);
    assert_string_equal(baked_drawing(result, "t:a", 0), "r.");
    assert_string_equal(baked_drawing(result, "t:b", 1), ".b");
    assert_string_equal(baked_image_ids(result), "atlas:t/0 graphics/a.png#00ff00 ");
}

static scratch faulty(const char *sources) {
    scratch tree = art_tree(scratch_format("'sources': [%s]", sources));
    write_frames(tree, "art/hero.ase", WORDS("r", "g"));
    write_picture(tree, "more/Hero.png", "r");
    return tree;
}

TEST(each_mistake_is_reported_once_at_its_place) {
    static const char *const cases[][3] = {
        {"{}", "missing-property art.json /sources/0:", "\"file\" or \"folder\""},
        {"{'file': 'art/hero.ase', 'folder': 'more'}", "/sources/0/folder", "not both"},
        {"{'file': 'art/her.ase'}", "file-not-found art.json /sources/0/file", "\"hero.ase\"?"},
        {"{'folder': 'mor'}", "file-not-found art.json /sources/0/folder", "\"more\"?"},
        {"{'folder': 'art/hero.ase'}", "file-not-found", "that is a file"},
        {"{'file': 'Art/*'}", "path-case art.json /sources/0/file", "graphics/art"},
        {"{'file': '../*'}", "invalid-path art.json /sources/0/file", "\"..\""},
        {"{'file': 'art/*.ASE'}", "no-art-found art.json /sources/0/file", "art/*.ASE"},
        {"{'folder': 'art'}", "no-art-found art.json /sources/0/folder", "no PNG"},
        {"{'file': 'art/hero.ase', 'exclude': ['x']}", "/sources/0/exclude", "one file"},
        {"{'file': 'art/*', 'exclude': ['Hero*']}", "path-case", "to exclude \"hero.ase\""},
        {"{'file': 'art/*', 'atlas': 3}", "wrong-type art.json /sources/0/atlas", "true or false"},
        {"{'file': 'art/*', 'layers': ['bodi']}", "/sources/0/layers", "\"body\"?"},
        {"{'file': 'art/*', 'shader': 't:x'}", "unknown-reference", "/sources/0/shader"},
        {"{'file': 'art/*', 'layers': [1]}", "wrong-type", "/sources/0/layers/0"},
        {"{'file': 'art/*', 'clips': {'defalt': {}}}", "/sources/0/clips/defalt", "\"default\"?"},
        {"{'file': 'art/*', 'clips': {'a/b/c': {}}}", "invalid-name", "SPRITE/CLIP"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_diagnosed(faulty(cases[i][0]), cases[i][1], cases[i][2]);
    }
}

TEST(two_sources_with_one_name_are_both_named) {
    scratch tree = faulty("{'file': 'art/*'}, {'file': 'more/*'}");
    assert_diagnosed(tree, "duplicate-id art.json /sources/1/file", "more/Hero.png and ");
    assert_diagnosed(tree, "art/hero.ase (", "\"t:hero\"");

    tree = faulty("{'file': 'art/*'}");
    tree_write_index(tree, "art.json", "z.json");
    write_sheets(tree, "z.json",
                 "'texture': 'more/Hero.png', 'sprites': {'hero': {" GRID(1, 1, 1, 1) "}}");
    assert_diagnosed(tree, "art/hero.ase and ", "z.json:1:");
}

TEST(damaged_pixels_are_found_by_check_too_and_only_once) {
    scratch tree = art_tree("'sources': [{'folder': 'f'}]");
    write_noise(tree, "f/a.png", 32, 32, 1);
    size_t size;
    char *bytes = scratch_read(tree, "graphics/f/a.png", &size);
    scratch_write_bytes(tree, "graphics/f/a.png", bytes, size / 2);
    assert_diagnosed(tree, "invalid-image a.png", "cannot read the image");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_source_gives_its_frames_as_cells),
        cmocka_unit_test(patterns_and_exclusions_choose_files),
        cmocka_unit_test(a_pattern_leaves_out_parts_of_other_sources_and_those_listed_alone),
        cmocka_unit_test(a_source_overrules_its_document),
        cmocka_unit_test(layers_make_several_sprites_of_one_file),
        cmocka_unit_test(clips_get_their_timing_by_name),
        cmocka_unit_test(an_image_is_baked_by_itself_only_if_something_else_needs_it),
        cmocka_unit_test(neither_excluded_images_nor_an_aseprite_files_exports_ship),
        cmocka_unit_test(a_search_leaves_the_root_only_by_a_link_that_the_document_names),
        cmocka_unit_test(a_tilesets_colour_key_holds_on_an_atlas_and_off_it),
        cmocka_unit_test(each_mistake_is_reported_once_at_its_place),
        cmocka_unit_test(two_sources_with_one_name_are_both_named),
        cmocka_unit_test(damaged_pixels_are_found_by_check_too_and_only_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
