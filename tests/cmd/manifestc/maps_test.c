/* Maps in the commands: the header, the depfile, watch, inspect, diff and mods. */
#include "tests/cmd/manifestc/helpers.h"
#include "tests/compiler/maps/levels.h"

#include <kiln/library.h>

#include <signal.h>

static scratch cave_tree(void) {
    scratch tree = level_tree();
    write_ground(
        tree, "ground.tsx",
        "<tile id='0' type='lava'><properties><property name='heat'/></properties></tile>");
    scratch_write_json(
        tree, "graphics/coin.tx",
        "<template><object type='coin'><properties><property name='prize' type='class'>"
        "<properties><property "
        "name='gold'/></properties></property></properties></object></template>");
    write_level(tree, SMALL,
                GROUND CSV("1,2,3,4,0,0") "<objectgroup id='2' name='Far things'>"
                                          "<object id='1' name='exit' x='1'/>"
                                          "<object id='2' name='Key' template='coin.tx'/>"
                                          "<object id='3' name='key'/></objectgroup>");
    return tree;
}

TEST(the_header_has_its_names_and_the_depfile_its_files) {
    scratch tree = cave_tree();
    assert_status(
        run_manifestc(tree, "build", ".", "-o", "a.kcat", "--header", "a.h", "--depfile", "a.d"),
        0);
    const char *header = scratch_read(tree, "a.h", NULL);
    for (const char *const *name =
             WORDS("MAP_T_LEVEL", "TILESET_T_GROUND", "LAYER_FAR_THINGS", "OBJECT_EXIT",
                   "CLASS_COIN", "CLASS_LAVA", "PROPERTY_HEAT", "PROPERTY_PRIZE", "PROPERTY_GOLD");
         *name; name++) {
        assert_contains(header, scratch_format("#define %s ", *name));
    }
    assert_lacks(header, "#define OBJECT_KEY");
    assert_contains(header, "There is no OBJECT_KEY");
    for (const char *const *name = WORDS("level.tmx", "ground.tsx", "ground.png", "coin.tx"); *name;
         name++) {
        assert_contains(scratch_read(tree, "a.d", NULL), *name);
    }
}

TEST(watch_follows_templates_and_missing_tilesets) {
    scratch tree = cave_tree();
    scratch_rename(tree, "graphics/ground.tsx", "away");
    process *watch = process_start(
        (command){.arguments = WORDS(built_program("manifestc"), "watch", ".", "-o", "a.kcat"),
                  .folder = tree.path});
    process_expect_line(watch, "cannot find \"ground.tsx\"");
    scratch_rename(tree, "away", "graphics/ground.tsx");
    process_expect_line(watch, "1 map");
    edit_file(tree, "graphics/coin.tx", "type='coin'", "x='far'");
    process_expect_line(watch, "coin.tx:1:");
    process_stop(watch, SIGINT);
}

TEST(inspect_and_diff_sum_tiles_up) {
    scratch tree = cave_tree();
    tree_bake(tree, "a.kcat");
    assert_contains(
        run_manifestc(tree, "inspect", "a.kcat")->out,
        "orthogonal, 3 by 2 tiles of 2x2, 2 layers\n"
        "    layers: floor (4 tiles), Far things (3 objects)\n    tilesets: t:ground\n");
    const char *json = run_manifestc(tree, "inspect", "a.kcat", "--json")->out;
    assert_json_has(json, "{'maps': [{'id': 't:level', 'layers': [{'tile_count': 4,"
                          " 'tint': [1, 1, 1, 1]}, {'name': 'Far things'}]}]}");
    assert_lacks(json, "\"chunks\"");

    edit_file(tree, "graphics/level.tmx", "1,2,3,4,0,0", "1,1,3,0,0,4");
    edit_file(tree, "graphics/level.tmx", "'exit'", "'way out'");
    const char *text = run_manifestc(tree, "diff", "a.kcat", tree_bake(tree, "b.kcat"))->out;
    assert_contains(text, "changed map t:level\n    tiles changed: 3\n");
    assert_contains(text, "layers[id=2].objects[id=1].name: \"exit\" -> \"way out\"");
}

TEST(a_mod_replaces_a_map) {
    scratch mod = level_tree();
    write_level(mod, SMALL, GROUND CSV("4,0,0,0,0,0"));
    const char *base = tree_bake(cave_tree(), "a.kcat");
    assert_status(run_manifestc(mod, "build", ".", "-o", "a.kcat", "--base", base, "--werror"), 0);
    kiln_layer layers[] = {{.path = base}, {.path = scratch_path(mod, "a.kcat")}};
    kiln_error error;
    kiln_library *library =
        kiln_library_create(&(kiln_library_options){.layers = layers, .layer_count = 2}, &error);
    assert_ok(library, error);
    const kiln_generation *assets = kiln_library_finish(library, &error);
    assert_ok(assets, error);
    const kiln_map_info *map =
        kiln_catalogue_find_map(kiln_generation_get_catalogue(assets), kiln_id_of("t:level"), NULL);
    assert_int_equal(kiln_map_get_tile(map, map->layers, NULL, 0, 0), 4);
    kiln_library_destroy(library);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_header_has_its_names_and_the_depfile_its_files),
        cmocka_unit_test(watch_follows_templates_and_missing_tilesets),
        cmocka_unit_test(inspect_and_diff_sum_tiles_up),
        cmocka_unit_test(a_mod_replaces_a_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
