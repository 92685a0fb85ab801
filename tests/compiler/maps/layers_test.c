/* A map's layers and tiles, and the mistakes in them. */
#include "tests/compiler/maps/levels.h"

#include "runtime/base/checked.h"

static const kiln_tile sample[] = {1, 0, 0x80000002, 0x40000003, 0x20000004, 0xE0000001, 1, 1};

static const char *layer_in(data_form form, size_t count) {
    return scratch_format(GROUND "\n" LAYER("<data %s>\n%s\n</data>"), data_attributes(form),
                          data_content(form, sample, count));
}

static void write_json_level(scratch tree, const char *layer) {
    write_art(tree, "'sources': [{'file': 'level.tmj'}]");
    scratch_write_json(tree, "graphics/level.tmj",
                       "{'orientation': 'orthogonal', 'width': 3, 'height': 2, 'tilewidth': 2,"
                       " 'tileheight': 2, 'tilesets': [{'firstgid': 1, 'source': 'ground.tsx'}],\n"
                       "'layers': [{'type': 'tilelayer', 'id': 1, 'name': 'floor', 'width': 3,"
                       " 'height': 2,\n%s}]}",
                       layer);
}

/* `at` is LINE:COLUMN, and may stop after the line's colon. */
static void assert_error(scratch tree, const char *at, const char *part) {
    const process *run = run_manifestc(tree, "check", ".");
    assert_status(run, 1);
    assert_contains(run->err, at);
    assert_contains(run->err, part);
    assert_contains(run->err, "1 error");
}

TEST(every_encoding_gives_the_same_tiles) {
    scratch tree = level_tree();
    for (data_form form = 0; form < DATA_FORM_COUNT; form++) {
        const kiln_map_info *map = bake_level(tree, SMALL, layer_in(form, 6));
        for (int i = 0; i < 6; i++) {
            assert_int_equal(kiln_map_get_tile(map, map->layers, NULL, i % 3, i / 3), sample[i]);
        }
    }
    baked xml = bake_cleanly(tree);
    const char *const *forms =
        WORDS(scratch_format("'data' : [%s\r\n]", data_content(AS_CSV, sample, 6)),
              scratch_format("'data': [1.0, %s]", data_content(AS_CSV, sample + 1, 5)),
              scratch_format("'encoding': 'base64', 'compression': '', 'data': '%s'",
                             data_content(AS_BASE64, sample, 6)),
              scratch_format("'encoding': 'base64', 'compression': 'zstd', 'data': '%s'",
                             data_content(AS_ZSTD, sample, 6)));
    for (; *forms; forms++) {
        write_json_level(tree, *forms);
        assert_same_bytes(xml, bake_cleanly(tree));
    }
}

TEST(data_of_the_wrong_length_is_an_error_at_its_line) {
    scratch tree = level_tree();
    for (data_form form = 0; form < DATA_FORM_COUNT; form++) {
        write_level(tree, SMALL, layer_in(form, 5));
        assert_error(tree, "level.tmx:3:", "has 5 tiles, but 3 by 2 need 6");
        write_level(tree, SMALL, layer_in(form, 8));
        assert_error(tree, "level.tmx:3:", "[wrong-length]");
    }
    write_json_level(tree, "'data': [1, 2]");
    assert_error(tree, "level.tmj:3:", "has 2 tiles");
}

TEST(mistakes_are_errors_at_their_places) {
    static const char *const cases[][3] = {
        {GROUND CSV("\n1,1,1,\n1, 5,1"), "4:4:", "column 1, row 1: the tile ID 5 is tile 4 of"},
        {GROUND CSV("\n7,1,1,1,1,1"), "3:1:", "which ends at 3"},
        {GROUND CSV("\n1,1,,1,1,1"), "3:5:", "expected a tile's ID"},
        {GROUND CSV("\n1,4294967296,1,1,1,1"), "3:3:", "expected a tile's ID"},
        {GROUND LAYER("<data><tile/><tile></tile>\n<tile gid='9'/><tile/><tile/><tile/></data>"),
         "3:1:", "tile ID 9"},
        {CSV("0,0,0,0,0,\n1"), "3:1:", "no tileset has the tile ID 1"},
        {LAYER("\n<data encoding='base64'>AA*A</data>"), "3:1:", "not base64"},
        {LAYER("\n<data encoding='base64' compression='zlib'>AAAA</data>"), "3:1:", "damaged"},
        {LAYER("\n<data encoding='base64' compression='lz4'/>"), "3:38:", "zstd"},
        {"<tileset firstgid='1' source='old/ground.tsx'/>" CSV("1,2,3,4,5,6"),
         "2:31:", "cannot find \"old/ground.tsx\""},
        {"<tileset firstgid='1' source='level.tmx'/>", "2:31:", "is not a Tiled tileset"},
        {"<tileset firstgid='1' source='../../x.tsx'/>", "2:31:", "leaves the asset root"},
        {GROUND "\n" GROUND, "3:1:", "the same firstgid"},
        {"<imagelayer><image source='sky.png'/></imagelayer>", "2:28:", "cannot find"},
        {GROUND "<objectgroup>\n<object gid='5'/></objectgroup>", "3:14:", "tile ID 5"},
        {"<objectgroup>\n<object template='a.tx'/></objectgroup>", "3:19:", "cannot find"},
        {"<properties>\n<property name='a' type='int' value='1x'/></properties>",
         "3:38:", "expected an integer"},
        {"<layer width='9000' height='9000'><data encoding='base64' compression='zstd'/></layer>",
         "2:1:", "more than 67108864 places"},
        {"<layer><data encoding='csv'>\n<chunk x='16777216' y='0' width='1' height='1'>0</chunk>"
         "</data></layer>",
         "3:1:", "[limit]"},
    };
    scratch tree = level_tree();
    for (size_t i = 0; i < KILN_COUNT(cases); i++) {
        write_level(tree, SMALL, cases[i][0]);
        assert_error(tree, scratch_format("level.tmx:%s", cases[i][1]), cases[i][2]);
    }
    write_json_level(tree, "'data': [1, 1, 1,\n 1, 77, 1]");
    assert_error(tree, "level.tmj:4:5:", "tile ID 77");
}

TEST(a_json_layer_may_have_more_tiles_than_a_document_has_values) {
    enum {
        SIDE = 2048
    };
    char *tiles = scratch_allocate(2 * SIDE * SIDE);
    for (int i = 0; i < 2 * SIDE * SIDE - 1; i++) {
        tiles[i] = (char)(i % 2 ? ',' : i == 2 * SIDE * SIDE - 2 ? '3' : '0');
    }
    scratch tree = level_tree();
    write_json_level(tree, scratch_format("'chunks': [{'width': %d, 'height': %d, 'data': [%s]}]",
                                          SIDE, SIDE, tiles));
    const kiln_map_layer *layer = baked_map(bake_cleanly(tree), "t:level")->layers;
    assert_int_equal(layer->chunk_count, 1);
    assert_int_equal(layer->chunks->row, SIDE - 16);
    assert_int_equal(layer->chunks->tiles[255], 3);
}

TEST(far_apart_chunks_cost_only_themselves) {
    scratch tree = level_tree();
    write_level(
        tree, SMALL " infinite='1'",
        GROUND LAYER(
            "<data encoding='csv'>"
            "<chunk x='8000000' y='8000000' width='2' height='1'>0,4</chunk>"
            "<chunk x='0' y='0' width='1' height='1'>0</chunk>"
            "<chunk x='-8000001' y='-17' width='2' height='1'>1,2</chunk></data>") "<layer id='2' "
                                                                                   "width='3' "
                                                                                   "height='2'><"
                                                                                   "data "
                                                                                   "encoding='csv'/"
                                                                                   "></layer>");
    baked result = bake_cleanly(tree);
    const kiln_map_info *map = baked_map(result, "t:level");
    assert_in_range(result.size, 1, 16384);
    assert_int_equal(map->layers[0].chunk_count, 3);
    assert_int_equal(map->layers[1].chunk_count, 0);
    assert_int_equal(kiln_map_get_tile(map, map->layers, NULL, -8000001, -17), 1);
    assert_int_equal(kiln_map_get_tile(map, map->layers, NULL, -8000000, -17), 2);
    assert_int_equal(kiln_map_get_tile(map, map->layers, NULL, 8000001, 8000000), 4);
    assert_true(map->left == -16000032 && map->right == 16000032 && map->top == 68);
}

TEST(groups_pass_their_looks_on) {
    scratch tree = level_tree();
    write_picture(tree, "sky.png", "bw");
    const kiln_map_info *map = bake_level(
        tree,
        SMALL " class='cave' backgroundcolor='#80102030' renderorder='left-down' "
              "parallaxoriginx='1' parallaxoriginy='3'",
        "<group id='4' name='1' class='far' opacity='0.5' offsetx='3' offsety='1.5' parallaxx='0.5'"
        " tintcolor='#ff00ff' visible='0'><group id='4' offsetx='-5'>"
        "<imagelayer opacity='0.5' offsety='1' parallaxx='0.5' tintcolor='#33ffff00' repeatx='1'>"
        "<image source='sky.png' trans='ffffff'/></imagelayer></group><imagelayer/></group>"
        "<objectgroup id='2' draworder='index'/>");
    assert_int_equal(map->layer_count, 5);
    assert_string_equal(map->class_name.text, "cave");
    assert_int_equal(map->background, 0x10203080);
    assert_true(map->right_to_left && !map->bottom_to_top);
    assert_true(map->parallax_origin_x == 1 && map->parallax_origin_y == 1);
    assert_true(map->left == -2 && map->right == 9 && map->bottom == -3 && map->top == 4);
    const kiln_map_layer *layers = map->layers;
    assert_string_equal(layers[0].name.text, "1");
    assert_true(layers[0].descendant_count == 3 && layers[1].descendant_count == 1);
    assert_true(layers[0].id == 4 && layers[1].id == 5 && layers[2].id == 6 && layers[4].id == 2);
    const kiln_map_layer *sky = &layers[2];
    assert_true(!sky->visible && sky->opacity == 0.25 && sky->repeat_x && !sky->repeat_y);
    assert_true(sky->offset_x == -2 && sky->offset_y == -2.5 && sky->image_top == 4);
    assert_true(sky->parallax_x == 0.25 && sky->parallax_y == 1);
    assert_memory_equal(sky->tint, ((float[]){1, 0, 0, 0.2f}), sizeof sky->tint);
    assert_string_equal(baked_drawing(bake_cleanly(tree), sky->sheet.text, 0), "b.");
    assert_true(!layers[3].sheet.text && layers[4].visible && !layers[4].top_down);
}

/* The places that a search visits, in a small rectangle with no shapes. */
static int32_t columns_searched(kiln_area_search search) {
    assert_false(kiln_collider_next(&search, &(kiln_collider){0}));
    return search.progress.last_column - search.progress.first_column + 1;
}

TEST(a_far_reaching_tileset_costs_only_the_layers_that_have_its_tiles) {
    scratch tree = level_tree();
    write_ground(tree, "far.tsx", "<tileoffset x='200'/><tile id='0' type='cloud'/>");
    write_level(tree, SMALL,
                GROUND "<tileset firstgid='5' source='far.tsx'/>" CSV("1,2,3,4,0,0")
                    CSV("1,0,0,0,0,5"));
    baked result = bake_cleanly(tree);
    const kiln_map_info *map = baked_map(result, "t:level");
    kiln_tile_edits *edits = kiln_tile_edits_create(NULL, NULL);
    kiln_area_search search = {
        map, &map->layers[1], 0, 0, 1, 1, edits, .catalogue = baked_catalogue(result)};
    assert_true(columns_searched(search) > 100);
    search.layer = &map->layers[0];
    assert_in_range(columns_searched(search), 1, 2);
    assert_true(kiln_tile_edits_set(edits, map, search.layer, 0, 0, 5, NULL));
    assert_true(columns_searched(search) > 100);
    kiln_tile_edits_destroy(edits);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_encoding_gives_the_same_tiles),
        cmocka_unit_test(data_of_the_wrong_length_is_an_error_at_its_line),
        cmocka_unit_test(mistakes_are_errors_at_their_places),
        cmocka_unit_test(a_json_layer_may_have_more_tiles_than_a_document_has_values),
        cmocka_unit_test(far_apart_chunks_cost_only_themselves),
        cmocka_unit_test(groups_pass_their_looks_on),
        cmocka_unit_test(a_far_reaching_tileset_costs_only_the_layers_that_have_its_tiles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
