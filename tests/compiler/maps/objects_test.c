/* A map's objects, templates and properties, and its tiles' shapes. */
#include "tests/compiler/maps/levels.h"

#define ID kiln_id_of

static const char *points_of(const kiln_map_object *object) {
    const char *text = "";
    for (uint32_t i = 0; i < object->point_count; i++) {
        text = scratch_format("%s%s%g,%g", text, i ? " " : "", object->points[i].x + 0.0,
                              object->points[i].y + 0.0);
    }
    return text;
}

TEST(shapes_lie_in_the_world_with_y_up) {
    const kiln_map_info *map = bake_level(
        level_tree(), SMALL,
        GROUND
        "<objectgroup offsetx='10'>"
        "<object id='7' name='door' type='way' x='1' y='1' width='3' height='2'/>"
        "<object x='1' y='1' width='3' height='2' rotation='90' visible='0'><ellipse/></object>"
        "<object class='spot' x='2' y='3'><point/></object>"
        "<object x='1' y='1'><polygon points='0,0 2,0.5  -1,3'/></object>"
        "<object x='0' y='0'><polyline points='0,0 1,1'/></object>"
        "<object width='4' height='1'><text bold='1' color='#ff0000'>a &lt;\nb</text></object>"
        "<object gid='2147483650' x='1' y='4'/>"
        "<object width='1' height='1'><capsule/></object></objectgroup>");
    const kiln_map_object *objects = map->layers->objects;
    static const kiln_object_shape shapes[] = {
        KILN_SHAPE_RECTANGLE, KILN_SHAPE_ELLIPSE, KILN_SHAPE_POINT, KILN_SHAPE_POLYGON,
        KILN_SHAPE_POLYLINE,  KILN_SHAPE_TEXT,    KILN_SHAPE_TILE,  KILN_SHAPE_CAPSULE};
    const char *const *points =
        WORDS("11,1 14,1 14,3 11,3", "9,3 9,0 11,0 11,3", "12,1", "11,3 13,2.5 10,0", "10,4 11,3",
              "10,3 14,3 14,4 10,4", "11,0 13,0 13,2 11,2", "10,3 11,3 11,4 10,4");
    assert_int_equal(map->layers->object_count, 8);
    for (int i = 0; i < 8; i++) {
        assert_int_equal(objects[i].shape, shapes[i]);
        assert_string_equal(points_of(&objects[i]), points[i]);
        assert_int_equal(objects[i].visible, i != 1);
    }
    assert_ptr_equal(kiln_map_find_object(map, ID("door"), NULL), objects);
    assert_string_equal(objects[0].class_name.text, "way");
    assert_string_equal(objects[2].class_name.text, "spot");
    assert_float_equal(objects[1].rotation, -1.5708, 1e-4);
    assert_true(objects[3].left == 10 && objects[3].right == 13 && objects[3].bottom == 0);
    assert_string_equal(objects[5].text, "a <\nb");
    assert_true(kiln_properties_bool(objects[5].text_style, ID("bold"), false));
    assert_int_equal(kiln_properties_color(objects[5].text_style, ID("color"), 0), RED);
    assert_int_equal(objects[6].tile, KILN_TILE_FLIP_X | 2);
}

TEST(an_isometric_map_lays_shapes_down_and_stands_tiles_up) {
    const kiln_map_info *map = bake_level(
        level_tree(), "orientation='isometric' width='2' height='2' tilewidth='8' tileheight='4'",
        GROUND "<objectgroup><object width='4' height='4'/><object gid='1' x='4' y='4'/>"
               "</objectgroup>");
    assert_string_equal(points_of(&map->layers->objects[0]), "4,6 8,4 12,6 8,8");
    assert_string_equal(points_of(&map->layers->objects[1]), "7,4 9,4 9,6 7,6");
}

TEST(an_object_inherits_from_its_template_and_then_its_tile) {
    scratch tree = level_tree();
    scratch_write_json(tree, "graphics/parts/gems.tsj",
                       "{'tilewidth': 2, 'tileheight': 2, 'image': '../ground.png',"
                       " 'objectalignment': 'center', 'tiles': [{'id': 1, 'type': 'gem',"
                       " 'properties': [{'name': 'a', 'type': 'int', 'value': 1},"
                       " {'name': 'b', 'type': 'int', 'value': 1},"
                       " {'name': 'c', 'type': 'int', 'value': 1}]}]}");
    scratch_write_json(tree, "graphics/parts/gem.tx",
                       "<template><tileset firstgid='5' source='gems.tsj'/>"
                       "<object name='ruby' gid='1073741830' width='4' height='2'><properties>"
                       "<property name='b' type='int' value='2'/>"
                       "<property name='c' type='int' value='2'/>"
                       "<property name='sound' type='file' value='ring.ogg'/>"
                       "</properties></object></template>");
    scratch_write_json(tree, "graphics/parts/ramp.tj",
                       "{'type': 'template', 'object': {'rotation': 180, 'point': false,"
                       " 'polygon': [{'x': 0, 'y': 0}, {'x': 2, 'y': 1}]}}");
    const kiln_map_info *map = bake_level(
        tree, SMALL,
        GROUND "<objectgroup><object id='1' template='parts/gem.tx' x='2' y='2'><properties>"
               "<property name='c' type='int' value='3'/></properties></object>"
               "<object id='2' template='parts/gem.tx' name='mine' gid='3' width='1' height='1'/>"
               "<object id='3' template='parts/ramp.tj'/></objectgroup>");
    const kiln_map_object *objects = map->layers->objects;
    assert_string_equal(objects[0].name.text, "ruby");
    assert_string_equal(objects[0].class_name.text, "gem");
    assert_string_equal(points_of(&objects[0]), "0,1 4,1 4,3 0,3");
    assert_int_equal(objects[0].tile, KILN_TILE_FLIP_Y | kiln_map_tile_of(map, ID("t:gems"), 1));
    for (int i = 0; i < 3; i++) {
        assert_int_equal(
            kiln_properties_integer(objects[0].properties, ID(WORDS("a", "b", "c")[i]), 0), i + 1);
    }
    assert_string_equal(kiln_properties_text(objects[0].properties, ID("sound"), ""),
                        "graphics/parts/ring.ogg");
    assert_string_equal(objects[1].name.text, "mine");
    assert_true(objects[1].tile == 3 && objects[1].width == 1 && !objects[1].class_name.text);
    assert_string_equal(points_of(&objects[2]), "0,4 -2,5");
}

static void assert_typed(kiln_properties all) {
    assert_string_equal(kiln_properties_text(all, ID("text"), ""), "12");
    assert_string_equal(kiln_properties_text(all, ID("lines"), ""), "a\n b");
    assert_true(kiln_properties_number(all, ID("speed"), 0) == -0.5);
    assert_true(kiln_properties_bool(all, ID("on"), false));
    assert_int_equal(kiln_properties_color(all, ID("glow"), 0), 0x11223380);
    assert_int_equal(kiln_properties_find(all, ID("target"))->type, KILN_PROPERTY_OBJECT);
    assert_string_equal(kiln_properties_find(all, ID("stats"))->type_name, "Stats");
    kiln_properties stats = kiln_properties_members(all, ID("stats"));
    assert_int_equal(kiln_properties_integer(stats, ID("hp"), 0), 9);
    kiln_properties loot = kiln_properties_members(all, ID("loot"));
    assert_true(loot.count == 2 && loot.items[0].integer == 4);
    assert_true(loot.items[1].members.items->type == KILN_PROPERTY_BOOL);
}

TEST(properties_keep_their_types_in_both_formats) {
    scratch tree = level_tree();
    assert_typed(
        bake_level(
            tree, SMALL,
            "<properties><property name='text' value='12'/>"
            "<property name='lines'>a\r\n b</property>"
            "<property name='speed' type='float' value='-0.5'/>"
            "<property name='on' type='bool' value='true'/>"
            "<property name='glow' type='color' value='#80112233'/>"
            "<property name='target' type='object' value='3'/>"
            "<property name='stats' type='class' propertytype='Stats'>\n<properties>"
            "<property name='hp' type='int' value='9'/></properties></property>"
            "<property name='loot' type='list'><item type='int' value='4'/><item type='list'>"
            "<item type='bool' value='true'/></item></property></properties>")
            ->properties);
    baked xml = bake_cleanly(tree);
    scratch_write_json(
        tree, "graphics/level.tmx",
        "{'type': 'map', 'orientation': 'orthogonal', 'width': 3, 'height': 2, 'tilewidth': 2,"
        " 'tileheight': 2, 'properties': [{'name': 'text', 'type': 'string', 'value': '12'},"
        " {'name': 'lines', 'value': 'a\\n b'}, {'name': 'speed', 'type': 'float', 'value': -0.5},"
        " {'name': 'on', 'type': 'bool', 'value': true},"
        " {'name': 'glow', 'type': 'color', 'value': '#80112233'},"
        " {'name': 'target', 'type': 'object', 'value': 3},"
        " {'name': 'stats', 'type': 'class', 'propertytype': 'Stats', 'value': {'hp': 9}},"
        " {'name': 'loot', 'type': 'list', 'value': [{'type': 'int', 'value': 4},"
        " {'type': 'list', 'value': [{'type': 'bool', 'value': true}]}]}]}");
    assert_same_bytes(xml, bake_cleanly(tree));
}

TEST(a_tiles_shapes_are_measured_from_its_bottom_left) {
    scratch tree = level_tree();
    write_level(tree, SMALL, GROUND);
    const char *tile = "<tile id='2' class='wall'><objectgroup>"
                       "<object name='top' y='-1' width='2' height='2'/></objectgroup></tile>";
    write_ground(tree, "ground.tsx", tile);
    const kiln_sheet_info *sheet = baked_sheet(bake_cleanly(tree), "t:ground");
    assert_true(sheet->note_count == 1 && sheet->notes->cell == 2 && sheet->shape_overhang == 1);
    assert_string_equal(sheet->notes->class_name.text, "wall");
    assert_string_equal(points_of(sheet->notes->shapes), "0,1 2,1 2,3 0,3");

    write_ground(tree, "ground.tsx",
                 scratch_format("<grid orientation='isometric' width='4' height='2'/>%s", tile));
    sheet = baked_sheet(bake_cleanly(tree), "t:ground");
    assert_string_equal(points_of(sheet->notes->shapes), "1,1.5 3,0.5 5,1.5 3,2.5");
}

TEST(a_template_cannot_multiply_past_the_limit) {
    scratch tree = level_tree();
    scratch_write_json(tree, "graphics/a.tx",
                       "<template><object><properties><property name='a' value='%*s'/></properties>"
                       "</object></template>",
                       1 << 20, "");
    const char *objects = "";
    for (int i = 0; i < 100; i++) {
        objects = scratch_format("%s<object template='a.tx'/>", objects);
    }
    write_level(tree, SMALL, scratch_format("<objectgroup>%s</objectgroup>", objects));
    assert_diagnosed(tree, "limit level.tmx", "more than 64 MiB");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_lie_in_the_world_with_y_up),
        cmocka_unit_test(an_isometric_map_lays_shapes_down_and_stands_tiles_up),
        cmocka_unit_test(an_object_inherits_from_its_template_and_then_its_tile),
        cmocka_unit_test(properties_keep_their_types_in_both_formats),
        cmocka_unit_test(a_tiles_shapes_are_measured_from_its_bottom_left),
        cmocka_unit_test(a_template_cannot_multiply_past_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
