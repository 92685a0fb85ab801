/* The sheets that maps bring, their names, and sharing them. */
#include "tests/compiler/maps/levels.h"

#define SKY "<imagelayer><image source='sky.png'/></imagelayer>"
#define EMBEDDED(first)                                                                            \
    "<tileset firstgid='" first "' name='Old Walls' tilewidth='2' tileheight='2'>"                 \
    "<image source='ground.png'/></tileset>"

static void write_map(scratch tree, const char *name, const char *children) {
    scratch_write_json(tree, scratch_format("graphics/%s", name), "<map " SMALL ">%s</map>",
                       children);
}

static const char *sheets_of(scratch tree, const char *sources) {
    write_art(tree, scratch_format("'sources': [%s]", sources));
    return baked_sheet_ids(bake_cleanly(tree));
}

TEST(what_maps_share_is_baked_once) {
    scratch tree = level_tree();
    write_picture(tree, "sky.png", "b");
    write_map(tree, "a.tmx", GROUND SKY);
    write_map(tree, "deep/b.tmx",
              "<tileset firstgid='9' source='../ground.tsx'/>"
              "<imagelayer><image source='./../sky.png'/></imagelayer>");
    assert_string_equal(sheets_of(tree, "{'file': '**/*.tmx'}"), "t:ground t:sky ");
    assert_string_equal(baked_image_ids(bake_cleanly(tree)), "atlas:t/0 ");
    assert_string_equal(sheets_of(tree, "{'file': '**'}"), "t:ground t:sky ");
    assert_string_equal(sheets_of(tree, "{'file': '**/*.tmx'}, {'file': 'sky.png', 'name': 'day'},"
                                        " {'file': 'ground.tsx', 'name': 'soil'}"),
                        "t:day t:soil ");
    const kiln_map_info *map = baked_map(bake_cleanly(tree), "t:b");
    assert_string_equal(map->tilesets->sheet.text, "t:soil");
    assert_string_equal(map->layers->sheet.text, "t:day");
}

TEST(tilesets_that_want_one_name_are_named_by_their_paths) {
    scratch tree = level_tree();
    write_ground(tree, "b/ground.tsx", "");
    write_picture(tree, "b/ground.png", "yyyy/yyyy/yyyy/yyyy");
    write_map(tree, "a.tmx", GROUND EMBEDDED("5") EMBEDDED("9"));
    write_map(tree, "b/b.tmx", GROUND EMBEDDED("5"));
    assert_string_equal(sheets_of(tree, "{'file': '**/*.tmx'}"),
                        "t:b-old-walls t:graphics/a.tmx#2 t:graphics/a.tmx#3 "
                        "t:graphics/b/ground.tsx t:graphics/ground.tsx ");
    baked result = bake_cleanly(tree);
    assert_string_equal(baked_drawing(result, baked_map(result, "t:a")->tilesets->sheet.text, 0),
                        "rr/rr");
    assert_string_equal(baked_drawing(result, baked_map(result, "t:b")->tilesets->sheet.text, 0),
                        "yy/yy");
    assert_contains(sheets_of(tree, "{'file': 'b/b.tmx'}, {'file': 'ground.png'}"),
                    "t:graphics/b/ground.tsx t:ground ");

    write_map(tree, "b/a.tmx", "");
    write_art(tree, "'sources': [{'file': '**/a.tmx'}]");
    assert_diagnosed(tree, "duplicate-id", "would both be named \"t:a\"");
}

TEST(maps_that_disagree_about_a_tileset_are_told) {
    scratch tree = level_tree();
    write_map(tree, "a.tmx", GROUND);
    const char *maps = "{'file': 'a.tmx'}, {'file': 'a.tmx', 'name': 'b', 'filter': 'nearest'}";
    write_art(tree, scratch_format("'sources': [%s]", maps));
    assert_diagnosed(tree, "source-mismatch", "is baked once");
    assert_string_equal(sheets_of(tree, scratch_format("%s, {'file': 'ground.tsx'}", maps)),
                        "t:ground ");
}

TEST(a_collection_keeps_its_ids_and_sub_rectangles) {
    scratch tree = level_tree();
    write_picture(tree, "post.png", "y/y/k");
    const char *collection =
        "<tileset firstgid='1' name='props' tilerendersize='grid' fillmode='preserve-aspect-fit'>"
        "<tileoffset x='1' y='2'/><tile id='3'><image source='post.png'/><animation>"
        "<frame tileid='1' duration='5'/></animation></tile>"
        "<tile id='1' x='1' y='1' width='2' height='2'><image "
        "source='ground.png'/></tile></tileset>"
        "<tileset firstgid='5' name='new'/>";
    write_level(tree, SMALL, scratch_format("%s" CSV("2,4,0,0,0,0"), collection));
    baked result = bake_cleanly(tree);
    assert_string_equal(baked_drawing(result, "t:level-props", 1), "rg/bw");
    assert_string_equal(baked_drawing(result, "t:level-props", 2), ".");
    assert_string_equal(baked_drawing(result, "t:level-props", 3), "y/y/k");
    assert_int_equal(baked_sheet(result, "t:level-props")->clips->target, 3);
    const kiln_map_info *map = baked_map(result, "t:level");
    const kiln_map_tileset *props = map->tilesets;
    assert_true(map->tileset_count == 1 && props->tile_count == 4);
    assert_true(props->offset_x == 1 && props->offset_y == -2);
    assert_true(props->fit_grid && props->keep_aspect);

    write_art(tree, "'atlas': false, 'sources': [{'file': 'level.tmx'}]");
    assert_string_equal(baked_drawing(bake_cleanly(tree), "t:level-props", 2), ".");
    write_level(tree, SMALL, scratch_format("%s" CSV("3,0,0,0,0,0"), collection));
    assert_diagnosed(tree, "outside-grid", "has been removed");
}

TEST(a_resized_image_is_cut_as_tiled_cuts_it) {
    scratch tree = level_tree();
    write_ground(tree, "ground.tsx",
                 "<tile id='0'><animation><frame tileid='3' duration='1'/></animation></tile>"
                 "<tile id='3' type='gone'/>");
    write_picture(tree, "ground.png", "rr/rr/bb/bb");
    write_level(tree, SMALL, GROUND CSV("1,2,3,4,0,0"));
    baked result = bake_with(tree, (compile_options){0});
    assert_string_equal(baked_drawing(result, "t:ground", 1), "bb/bb");
    assert_int_equal(baked_sheet(result, "t:ground")->clip_count, 0);
    assert_contains(result.said, "no longer has tile 2");
    assert_lacks(result.said, "no longer has tile 3");

    write_picture(tree, "ground.png", "rrggyy/rrggyy/bbwwyy/bbwwyy");
    assert_string_equal(baked_drawing(bake_with(tree, (compile_options){0}), "t:ground", 2),
                        "yy/yy");
}

TEST(only_a_listed_tileset_has_its_wang_sets_read) {
    scratch tree = level_tree();
    write_level(tree, SMALL, GROUND);
    write_ground(tree, "ground.tsx",
                 "<wangsets><wangset name='a' type='edge'><wangcolor/>"
                 "<wangtile tileid='0' wangid='1,0,0,0,0,0,0,0'/></wangset></wangsets>");
    assert_int_equal(baked_sheet(bake_cleanly(tree), "t:ground")->autotile_count, 0);
    write_art(tree, "'sources': [{'file': '*.t?x'}]");
    assert_int_equal(baked_sheet(bake_cleanly(tree), "t:ground")->autotile_count, 1);
}

TEST(gaps_in_collections_cannot_multiply_past_the_limit) {
    const char *tilesets = "";
    for (int i = 0; i < 100; i++) {
        tilesets = scratch_format("%s<tileset firstgid='%d'><tile id='499999'>"
                                  "<image source='ground.png'/></tile></tileset>",
                                  tilesets, 1 + 500000 * i);
    }
    scratch tree = level_tree();
    write_level(tree, SMALL, tilesets);
    assert_contains(run_manifestc(tree, "check", ".")->err, "limit of 2097152 tiles");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_maps_share_is_baked_once),
        cmocka_unit_test(tilesets_that_want_one_name_are_named_by_their_paths),
        cmocka_unit_test(maps_that_disagree_about_a_tileset_are_told),
        cmocka_unit_test(a_collection_keeps_its_ids_and_sub_rectangles),
        cmocka_unit_test(a_resized_image_is_cut_as_tiled_cuts_it),
        cmocka_unit_test(only_a_listed_tileset_has_its_wang_sets_read),
        cmocka_unit_test(gaps_in_collections_cannot_multiply_past_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
