#include "tests/compiler/import/imported.h"

#define IMAGE "<image source='tiles.png'/>"

/* Tiles of 4x4 on an image of 4 columns and 2 rows. */
static scratch tileset_with(const char *children) {
    scratch tree = scratch_new();
    write_marked_png(tree, "tiles.png", 16, 8, 0);
    scratch_write_json(tree, "in.tsx",
                       "<tileset name='Ground' tilewidth='4' tileheight='4'>\n%s\n</tileset>\n",
                       children);
    return tree;
}

static const kiln_autotile *autotile_of(const kiln_sheet_info *sheet, const char *name) {
    kiln_error error;
    const kiln_autotile *rule = kiln_sheet_find_autotile(sheet, kiln_id_of(name), &error);
    assert_ok(rule, error);
    return rule;
}

static kiln_site sample_digits(void *digits, kiln_direction direction, uint32_t *terrain) {
    *terrain = ((const char *)digits)[direction] - '0';
    return KILN_SITE_KNOWN;
}

/* `around` has a terrain for each direction, from the north. */
static uint32_t chosen_cell(const kiln_autotile *rule, const char *around) {
    uint32_t cell = KILN_NO_CELL;
    kiln_autotile_query query = {.sample = sample_digits, .user = (void *)around, .terrain = 1};
    kiln_autotile_choose(rule, &query, &cell);
    return cell;
}

TEST(the_margin_counts_once_so_67_pixels_hold_two_columns) {
    scratch tree = scratch_new();
    write_marked_png(tree, "tiles.png", 67, 99, 0);
    scratch_write_json(
        tree, "in.tsx",
        "<tileset name='t' tilewidth='32' tileheight='32' margin='2' spacing='1'>" IMAGE
        "</tileset>");
    assert_quiet(run_import(tree, "in.tsx"));
    const kiln_sheet_info *sheet = bake_imported(tree, "t");
    assert_true(sheet->tileset);
    assert_int_equal(sheet->grid.columns, 2);
    assert_int_equal(sheet->grid.rows, 2);
    assert_int_equal(cell_pixel(sheet, 0, 0, 0), MARKED(2, 2, 0));
    assert_int_equal(cell_pixel(sheet, 3, 31, 31), MARKED(66, 66, 0));
    assert_true(sheet->pivot_x == 0 && sheet->pivot_y == 1);
}

TEST(tile_ids_keep_their_meaning_when_the_image_has_grown) {
    scratch tree = tileset_with("<image source='tiles.png' width='12' height='8'/>");
    assert_contains(warnings_of(run_import(tree, "in.tsx")), "saved for an image of 12x8");
    assert_int_equal(cell_pixel(bake_imported(tree, "ground"), 3, 0, 0), MARKED(0, 4, 0));

    tree = tileset_with("<image source='tiles.png' width='20' height='8'/>");
    assert_contains(warnings_of(run_import(tree, "in.tsx")),
                    "tile IDs count in those, as in Tiled");
    assert_int_equal(cell_pixel(bake_imported(tree, "ground"), 4, 0, 0), MARKED(0, 4, 0));
}

TEST(the_stated_grid_is_checked_against_the_image) {
    static const char *const cases[][2] = {
        {"tilewidth='4' tileheight='4' margin='5'", "does not fit in tiles.png, which is 16x8"},
        {"tilewidth='0' tileheight='4'", "[out-of-range]"},
        {"tilewidth='4'", "\"tileheight\" is missing"},
    };
    scratch tree = tileset_with("");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        scratch_write_json(tree, "in.tsx", "<tileset %s>" IMAGE "</tileset>", cases[i][0]);
        assert_refused(tree, run_import(tree, "in.tsx"), cases[i][1]);
    }
}

TEST(the_tile_offset_becomes_the_pivot) {
    scratch tree = tileset_with("<tileoffset x='-1' y='3'/>" IMAGE);
    assert_quiet(run_import(tree, "in.tsx"));
    kiln_cell cell;
    assert_true(kiln_sheet_cell(bake_imported(tree, "ground"), 0, &cell, NULL));
    assert_true(cell.offset_x == -1 && cell.offset_y == -3);
}

TEST(an_offset_outside_the_cell_says_how_far_off_the_tile_is) {
    scratch tree = tileset_with("<tileoffset x='3' y='6'/>" IMAGE);
    assert_contains(warnings_of(run_import(tree, "in.tsx")),
                    "+3 pixels to the right and +2 pixels down");
    const kiln_sheet_info *sheet = bake_imported(tree, "ground");
    assert_true(sheet->pivot_x == 0 && sheet->pivot_y == 0);
}

TEST(animations_become_clips_on_their_tiles) {
    scratch tree = tileset_with(
        IMAGE
        "<tile id='5'><animation><frame tileid='7' duration='250'/>"
        "<frame tileid='0' duration='40'/></animation></tile>"
        "<tile id='1'><animation><frame tileid='1' duration='9'/>"
        "<frame tileid='2' duration='0'/><frame tileid='3' duration='9'/></animation></tile>");
    assert_contains(warnings_of(run_import(tree, "in.tsx")), "stops at a frame of duration 0");
    const kiln_sheet_info *sheet = bake_imported(tree, "ground");
    assert_string_equal(clip_text(sheet, "tile-5"), "7:250 0:40 loop");
    assert_string_equal(clip_text(sheet, "tile-1"), "1:9 2:1 once");
    uint32_t cell;
    assert_true(kiln_sheet_tile_at(sheet, 5, 249, &cell, NULL));
    assert_int_equal(cell, 7);
}

TEST(the_colour_key_is_transparent_in_a_copy_of_the_image) {
    scratch tree = tileset_with("<image source='tiles.png' trans='050100'/>");
    assert_quiet(run_import(tree, "in.tsx"));
    const kiln_sheet_info *sheet = bake_imported(tree, "ground");
    assert_int_equal(cell_pixel(sheet, 1, 1, 1), 0);
    assert_int_equal(cell_pixel(sheet, 1, 2, 1), MARKED(6, 1, 0));
}

TEST(a_border_spaces_a_tight_grid_and_keeps_its_columns) {
    scratch tree = tileset_with(IMAGE);
    assert_quiet(run_import(tree, "in.tsx", "--border", "2"));
    const kiln_sheet_info *sheet = bake_imported(tree, "ground");
    assert_int_equal(sheet->grid.columns, 4);
    assert_int_equal(cell_pixel(sheet, 5, 1, 1), MARKED(5, 5, 0));
    assert_int_equal(cell_pixel(sheet, 5, 5, -2), MARKED(7, 4, 0));
    assert_status(run_manifestc(tree, "check", ".", "--werror"), 0);

    tree = tileset_with(IMAGE);
    write_marked_png(tree, "tiles.png", 400, 4, 0);
    assert_refused(tree, run_import(tree, "in.tsx", "--border", "64"), "16384 pixels a side");
}

#define SHORE_XML                                                                                  \
    "<tile id='2' probability='0.25'/><tile id='3' probability='0'/>"                              \
    "<tile id='6'><animation><frame tileid='7' duration='30'/></animation></tile>"                 \
    "<wangsets><wangset name='Sea Shore' type='corner' tile='-1'>"                                 \
    "<wangcolor name='Sand &amp; grit' color='#80ffcc00' tile='1' probability='0.5'/>"             \
    "<wangcolor name='' color='#0000ff' tile='-1' probability='1'/>"                               \
    "<wangtile tileid='0' wangid='0,1,0,2,0,2,0,2'/>"                                              \
    "<wangtile tileid='1' wangid='0,1,0,1,0,1,0,1'/>"                                              \
    "<wangtile tileid='2' wangid='0,1,0,1,0,1,0,1'/>\n"                                            \
    "<wangtile tileid='3' wangid='0,2,0,2,0,2,0,2'/>"                                              \
    "</wangset></wangsets>"

TEST(a_corner_set_keeps_its_colours_and_probabilities) {
    scratch tree = tileset_with(IMAGE SHORE_XML);
    assert_contains(warnings_of(run_import(tree, "in.tsx")),
                    "in.tsx:3:1: warning: tile 3 has probability 0");
    const kiln_autotile *rule = autotile_of(bake_imported(tree, "ground"), "sea-shore");
    assert_int_equal(rule->type, KILN_AUTOTILE_WANG_CORNER);
    assert_string_equal(rule->terrains[0].name, "Sand & grit");
    assert_int_equal(rule->terrains[0].color, 0xFFCC0080);
    assert_int_equal(rule->terrains[0].representative, 1);
    assert_true(rule->terrains[0].probability == 0.5);
    assert_string_equal(rule->terrains[1].name, "terrain 2");
    assert_int_equal(rule->terrains[1].color, 0x0000FFFF);
    assert_int_equal(rule->terrains[1].representative, KILN_NO_CELL);
    assert_int_equal(rule->tile_count, 3);
    assert_true(rule->tiles[0].weight == 1 && rule->tiles[1].weight == 0.25);
    assert_int_equal(chosen_cell(rule, "01020202"), 0);
    assert_int_equal(chosen_cell(rule, "02020202"), KILN_NO_CELL);
}

TEST(the_json_form_gives_the_same_bytes_as_the_xml) {
    scratch tree = tileset_with("<tileoffset x='-2' y='1'/>" IMAGE SHORE_XML);
    assert_status(run_import(tree, "in.tsx"), 0);
    scratch_write_json(
        tree, "in.tsj",
        "{'type': 'tileset', 'name': 'Ground', 'tilewidth': 4, 'tileheight': 4, 'columns': 4,"
        " 'image': '.\\/tiles.png', 'imagewidth': 16, 'imageheight': 8, 'margin': 0, 'spacing': 0,"
        " 'tileoffset': {'x': -2, 'y': 1}, 'tiles': [{'id': 2, 'probability': 0.25},"
        " {'id': 3, 'probability': 0}, {'id': 6, 'animation': [{'tileid': 7, 'duration': 30}]}],"
        " 'wangsets': [{'name': 'Sea Shore', 'type': 'corner', 'tile': -1, 'colors': ["
        "  {'name': 'Sand & grit', 'color': '#80ffcc00', 'tile': 1, 'probability': 0.5},"
        "  {'name': '', 'color': '#0000ff', 'tile': -1, 'probability': 1}], 'wangtiles': ["
        "  {'tileid': 0, 'wangid': [0,1,0,2,0,2,0,2]}, {'tileid': 1, 'wangid': [0,1,0,1,0,1,0,1]},"
        "  {'tileid': 2, 'wangid': [0,1,0,1,0,1,0,1]}, {'tileid': 3, 'wangid': "
        "[0,2,0,2,0,2,0,2]}]}]}");
    const process *run = run_import(tree, "in.tsj");
    assert_contains(warnings_of(run), "[zero-probability]");
    assert_contains(run->out, "unchanged graphics/out.json");
}

TEST(older_json_keeps_its_tiles_under_their_ids) {
    scratch tree = tileset_with("");
    scratch_write_json(tree, "in.json",
                       "{'name': '', 'tilewidth': 4, 'tileheight': 4, 'image': 'tiles.png',"
                       " 'tiles': {'6': {'animation': [{'tileid': 7, 'duration': 30}]}}}");
    assert_quiet(run_import(tree, "in.json"));
    assert_string_equal(clip_text(bake_imported(tree, "in"), "tile-6"), "7:30 loop");
}

TEST(edge_sets_are_read_in_both_spellings) {
    scratch tree = tileset_with(
        IMAGE "<wangsets><wangset name='new' type='edge'><wangcolor name='a'/><wangcolor name='b'/>"
              "<wangtile tileid='4' wangid='1,0,2,0,2,0,0,0'/></wangset>"
              "<wangset name='old'><wangedgecolor name='a'/><wangedgecolor name='b'/>"
              "<wangtile tileid='5' wangid='0x20201'/>"
              "<wangtile tileid='5' wangid='0x2020001' hflip='1'/></wangset></wangsets>");
    assert_contains(warnings_of(run_import(tree, "in.tsx")), "a flipped use of tile 5");
    const kiln_sheet_info *sheet = bake_imported(tree, "ground");
    assert_int_equal(autotile_of(sheet, "old")->type, KILN_AUTOTILE_WANG_EDGE);
    assert_int_equal(autotile_of(sheet, "old")->tile_count, 1);
    assert_int_equal(chosen_cell(autotile_of(sheet, "new"), "10202000"), 4);
    assert_int_equal(chosen_cell(autotile_of(sheet, "old"), "10202000"), 5);
}

TEST(a_blob_set_of_one_terrain_becomes_an_eight_neighbour_rule) {
    scratch tree = tileset_with(
        IMAGE "<tile id='3' probability='2'/><wangsets><wangset name='blob' type='mixed'>"
              "<wangcolor name='wall'/><wangtile tileid='0' wangid='1,0,1,0,0,0,0,0'/>"
              "<wangtile tileid='1' wangid='1,0,0,0,0,0,1,1'/>"
              "<wangtile tileid='2' wangid='1,1,1,1,1,1,1,1'/>"
              "<wangtile tileid='3' wangid='1,1,1,1,1,1,1,1'/></wangset></wangsets>");
    const char *warnings = warnings_of(run_import(tree, "in.tsx"));
    assert_contains(warnings, "tile 2 is left out of \"blob\": it is a variant of tile 3");
    assert_lacks(warnings, "irregular-blob");
    const kiln_autotile *rule = autotile_of(bake_imported(tree, "ground"), "blob");
    assert_int_equal(rule->type, KILN_AUTOTILE_EIGHT_NEIGHBOR);
    assert_int_equal(chosen_cell(rule, "10100100"), 0);
    assert_int_equal(chosen_cell(rule, "10000011"), 1);
    assert_int_equal(chosen_cell(rule, "11111111"), 3);
}

TEST(whatever_is_left_out_is_named) {
    scratch tree = tileset_with(
        IMAGE "<grid orientation='isometric' width='4' height='2'/><novelty/>"
              "<terraintypes><terrain name='mud' tile='0'/></terraintypes>"
              "<tile id='0' terrain='0,0,0,0' probability='3'><objectgroup/>"
              "<properties><property name='a' value='1'/></properties></tile>"
              "<tile id='1' type='door'><properties><property name='a'/></properties></tile>"
              "<wangsets><wangset name='Two' type='mixed'><wangcolor/><wangcolor/>"
              "<wangtile tileid='1' wangid='1,2,1,2,1,2,1,2'/></wangset>"
              "<wangset name='Bare' type='edge'><wangcolor name='rare' probability='0'/></wangset>"
              "<wangset name='Stray' type='corner'><wangcolor/>"
              "<wangtile tileid='1' wangid='1,1,0,0,0,0,0,0'/></wangset>"
              "<wangset name='Odd' type='mixed'><wangcolor/>"
              "<wangtile tileid='1' wangid='1,0,0,0,0,0,0,1'/></wangset></wangsets>");
    const char *warnings = warnings_of(run_import(tree, "in.tsx"));
    const char *const *parts = WORDS(
        "\"grid\" (the shape", "\"novelty\" (unknown", "\"terraintypes\" (terrain data from before",
        "\"terrain\" (terrain data", "\"probability\" (the chance", "collision shapes",
        "hint: Tiled 1.5", "(custom properties) is left out, in 2 places",
        "\"type\" (a custom class)", "mixed Wang set \"Two\" is left out", "\"Bare\" is left out",
        "\"rare\" is kept without", "edges are left out: \"Stray\"", "1 of the 1 cases of \"Odd\"");
    for (; *parts; parts++) {
        assert_contains(warnings, *parts);
    }
    assert_int_equal(bake_imported(tree, "ground")->autotile_count, 2);
}

#define SET(name, wangid)                                                                          \
    "<wangset name='" name "' type='edge'><wangcolor/><wangtile tileid='0' wangid='" wangid        \
    "'/></wangset>"

TEST(mistakes_are_errors_at_their_places_in_the_xml) {
    static const char *const cases[][3] = {
        {IMAGE "\n<tile id='é'/>", "3:11", "wrong-type"},
        {IMAGE "\n<tile/>", "3:1", "missing-property"},
        {IMAGE "<tile id='1'/>\n<tile id='1'/>", "3:1", "duplicate-value"},
        {IMAGE "\n" IMAGE, "3:1", "duplicate-key"},
        {IMAGE "\n<tile id='1'>", "4:3", "xml-syntax"},
        {IMAGE "\n<tile id='\xE9'/>", "3:11", "encoding"},
        {IMAGE "<tile id='1'><animation>\n<frame tileid='8' duration='1'/></animation></tile>",
         "3:16", "outside-grid"},
        {"<image source='absent.png'/>", "2:16", "file-not-found"},
        {"<image source='in.tsx'/>", "2:16", "invalid-image"},
        {"<image source='tiles.png' trans='pink'/>", "2:34", "invalid-value"},
        {"<tile id='0'>" IMAGE "</tile>", "1:1", "unsupported-source"},
        {IMAGE "<wangsets>\n" SET("a", "1,0,2,0,0,0,0,0") "</wangsets>", "3:76",
         "invalid-autotile"},
        {IMAGE "<wangsets>\n" SET("a", "1,0") "</wangsets>", "3:72", "wrong-length"},
        {IMAGE "<wangsets>\n" SET("?", "0x1") "</wangsets>", "3:16", "invalid-name"},
        {IMAGE "<wangsets>" SET("a b", "0x1") "\n" SET("A-B", "0x1") "</wangsets>", "3:16",
         "name-collision"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        scratch tree = tileset_with(cases[i][0]);
        const process *run = run_import(tree, "in.tsx");
        assert_refused(tree, run, scratch_format("in.tsx:%s: error: ", cases[i][1]));
        assert_contains(run->err, scratch_format("[%s]", cases[i][2]));
        assert_lacks(strstr(run->err, ": error: ") + 1, ": error: ");
    }
}

TEST(a_file_saved_on_windows_gives_the_same_document) {
    scratch tree = tileset_with(IMAGE);
    assert_quiet(run_import(tree, "in.tsx"));
    scratch_rename(tree, "tiles.png", "Mes tuiles/Été 1.png");
    scratch_write_json(tree, "Mes tuiles/sol.tsx",
                       "\xEF\xBB\xBF<?xml version='1.0' encoding='UTF-8'?>\r\n"
                       "<!DOCTYPE tileset SYSTEM 'map.dtd'>\r\n"
                       "<tileset name='Ground' tilewidth='4' tileheight='4'>\r\n"
                       " <image source='C:\\Users\\art\\été 1.PNG'/>\r\n</tileset>\r\n");
    const process *run = run_import(tree, "Mes tuiles/sol.tsx");
    assert_quiet(run);
    assert_contains(run->out, "unchanged graphics/out.json");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_margin_counts_once_so_67_pixels_hold_two_columns),
        cmocka_unit_test(tile_ids_keep_their_meaning_when_the_image_has_grown),
        cmocka_unit_test(the_stated_grid_is_checked_against_the_image),
        cmocka_unit_test(the_tile_offset_becomes_the_pivot),
        cmocka_unit_test(an_offset_outside_the_cell_says_how_far_off_the_tile_is),
        cmocka_unit_test(animations_become_clips_on_their_tiles),
        cmocka_unit_test(the_colour_key_is_transparent_in_a_copy_of_the_image),
        cmocka_unit_test(a_border_spaces_a_tight_grid_and_keeps_its_columns),
        cmocka_unit_test(a_corner_set_keeps_its_colours_and_probabilities),
        cmocka_unit_test(the_json_form_gives_the_same_bytes_as_the_xml),
        cmocka_unit_test(older_json_keeps_its_tiles_under_their_ids),
        cmocka_unit_test(edge_sets_are_read_in_both_spellings),
        cmocka_unit_test(a_blob_set_of_one_terrain_becomes_an_eight_neighbour_rule),
        cmocka_unit_test(whatever_is_left_out_is_named),
        cmocka_unit_test(mistakes_are_errors_at_their_places_in_the_xml),
        cmocka_unit_test(a_file_saved_on_windows_gives_the_same_document),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
