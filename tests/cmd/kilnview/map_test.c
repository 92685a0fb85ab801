/* Maps, headless and in the window. As in window_test.c, counting the screen's pixels of a colour
 * tells what is shown. */
#include "tests/support/bake.h"
#include "tests/support/display.h"

#include <signal.h>

enum {
    RED = 0xFF0000,
    GREEN = 0x00FF00,
    BLUE = 0x0000FF,
    MAGENTA = 0xFF00FF,
    COLLIDER = 0xFF5070,
    PROPERTY = 0x123456,
    SIDE = 8,
    TILE = SIDE * 16 * SIDE * 16 /* a map of 4 by 2 is fitted at 16 times, from (339, 219) */
};

/* By a map's number. Tile 2 has a collision shape, and tile 3 takes turns with tile 4. */
static const uint8_t colors[][4] = {{0, 0, 0, 0},     {255, 0, 0, 255},   {0, 255, 0, 255},
                                    {0, 0, 255, 255}, {255, 0, 255, 255}, {255, 0, 255, 51}};

static scratch make_tree(void) {
    scratch tree = scratch_new();
    uint8_t pixels[5 * SIDE * SIDE][4];
    for (int i = 0; i < 5 * SIDE * SIDE; i++) {
        memcpy(pixels[i], colors[1 + i / (SIDE * SIDE)], 4);
    }
    scratch_write_png(tree, "graphics/tiles.png", SIDE, 5 * SIDE, pixels);
    tree_write_index(tree, "art.json");
    scratch_write_json(tree, "graphics/art.json",
                       "{'asset_class': 'art', 'version': '2.0+kiln', 'namespace': 'w',"
                       " 'filter': 'nearest', 'sources': [{'file': 'level.tmx'}]}");
    return tree;
}

static void write_map(scratch tree, int columns, int rows, const char *layers) {
    scratch_write_json(
        tree, "graphics/level.tmx",
        "<map version='1.8' orientation='orthogonal' width='%d' height='%d' tilewidth='8'"
        " tileheight='8' backgroundcolor='#334455'>\n"
        "<tileset firstgid='1' name='tiles' tilewidth='8' tileheight='8' tilecount='5' columns='1'>"
        "<image source='tiles.png' width='8' height='40'/>\n"
        "<tile id='1'><objectgroup><object id='1' x='2' y='2' width='4' height='4'/></objectgroup>"
        "</tile>\n<tile id='2'><animation><frame tileid='2' duration='400'/>"
        "<frame tileid='3' duration='400'/></animation></tile></tileset>\n%s</map>",
        columns, rows, layers);
}

static const char *layer(int id, const char *attributes, int columns, int rows, const char *csv) {
    return scratch_format("<layer id='%d' name='layer %d' width='%d' height='%d' %s>"
                          "<data encoding='csv'>%s</data></layer>\n",
                          id, id, columns, rows, attributes, csv);
}

#define view(tree, ...)                                                                            \
    run_program_in((tree).path, built_program("kilnview"), "game.kcat", "--headless",              \
                   "--screenshot", "shot.png", "--asset", __VA_ARGS__)

static void assert_random_map_is_drawn(int columns, int rows) {
    size_t count = (size_t)columns * (size_t)rows;
    char *csv = scratch_allocate(2 * count);
    uint64_t seed = 3;
    for (size_t i = 0; i < count; i++) {
        csv[2 * i] = "012345"[random_below(&seed, 6)];
        csv[2 * i + 1] = i + 1 < count ? ',' : '\0';
    }
    scratch tree = make_tree();
    write_map(
        tree, columns, rows,
        scratch_format("%s<objectgroup id='2'><object id='1' width='20' height='9'/></objectgroup>",
                       layer(1, "parallaxx='0.5' parallaxy='2'", columns, rows, csv)));
    tree_bake(tree, "game.kcat");
    assert_status(view(tree, "w:level"), 0);
    int width, height;
    const uint8_t *pixel = scratch_read_png(tree, "shot.png", &width, &height);
    assert_int_equal(width, columns * SIDE);
    assert_int_equal(height, rows * SIDE);
    for (int i = 0; i < width * height; i++, pixel += 4) {
        int place = 2 * (i / width / SIDE * columns + i % width / SIDE);
        assert_memory_equal(pixel, colors[csv[place] - '0'], 4);
    }
}

TEST(a_screenshot_has_straight_alpha_and_no_parallax_background_or_shapes) {
    assert_random_map_is_drawn(131, 130);
}

TEST(a_screenshot_may_be_wider_than_any_texture) {
    assert_random_map_is_drawn(4200, 2);
}

TEST(a_screenshot_is_widened_by_a_layers_offset) {
    scratch tree = make_tree();
    write_map(tree, 1, 1,
              scratch_format("%s%s", layer(1, "", 1, 1, "1"),
                             layer(2, "offsetx='-3' offsety='5'", 1, 1, "2")));
    tree_bake(tree, "game.kcat");
    assert_status(view(tree, "w:level"), 0);
    int width, height;
    const uint8_t *pixel = scratch_read_png(tree, "shot.png", &width, &height);
    assert_int_equal(width, 11);
    assert_int_equal(height, 13);
    for (int i = 0; i < width * height; i++, pixel += 4) {
        int x = i % width, y = i / width;
        assert_memory_equal(pixel, colors[x < 8 && y >= 5 ? 2 : x >= 3 && y < 8], 4);
    }
}

TEST(a_screenshot_that_is_too_large_or_of_one_cell_is_refused) {
    scratch tree = make_tree();
    write_map(tree, 1, 1, layer(1, "offsetx='30000' offsety='30000'", 1, 1, "1"));
    tree_bake(tree, "game.kcat");
    process *run = view(tree, "w:level");
    assert_status(run, 1);
    assert_non_null(strstr(run->err, "30008 by 30008"));
    run = view(tree, "w:level", "--cell", "1");
    assert_status(run, 1);
    assert_non_null(strstr(run->err, "--cell"));
    assert_false(scratch_exists(tree, "shot.png"));
}

static void expect_exactly(process *viewer, uint32_t color, int count) {
    display_expect_color(viewer, color, count, count);
}

/* The map is listed after its tileset. */
static process *open_map(scratch tree) {
    tree_bake(tree, "game.kcat");
    process *viewer = process_start(
        (command){WORDS(built_program("kilnview"), "game.kcat", "--watch"), .folder = tree.path});
    display_expect_color(viewer, RED, 1, INT32_MAX);
    display_send("mousemove", "100", "600", "key", "Down");
    return viewer;
}

static void write_two_layers(scratch tree, const char *upper) {
    write_map(tree, 4, 2,
              scratch_format("%s<group id='3'>%s</group>", layer(1, "", 4, 2, "1,1,1,1,1,1,0,0"),
                             layer(2, "", 4, 2, upper)));
}

/* The three layers' rows are at 639, 661 and 683. */
TEST(layers_are_toggled_and_stay_so_through_a_reload) {
    scratch tree = make_tree();
    write_two_layers(tree, "2,0,0,0,0,0,0,0");
    process *viewer = open_map(tree);
    expect_exactly(viewer, RED, 5 * TILE);
    display_send("mousemove", "1000", "661", "click", "1");
    expect_exactly(viewer, RED, 6 * TILE);
    display_send("mousemove", "1000", "683", "click", "1");
    expect_exactly(viewer, GREEN, TILE);
    display_send("mousemove", "1000", "639", "click", "1");
    expect_exactly(viewer, RED, 0);

    write_two_layers(tree, "2,2,2,0,0,0,0,0");
    tree_bake(tree, "game.kcat");
    expect_exactly(viewer, GREEN, 3 * TILE);
    expect_exactly(viewer, RED, 0);

    /* The layers that were toggled are gone. */
    write_map(tree, 4, 2, layer(7, "", 4, 2, "1,1,0,0,0,0,0,0"));
    tree_bake(tree, "game.kcat");
    expect_exactly(viewer, RED, 2 * TILE);
    assert_int_equal(process_stop(viewer, SIGTERM), 0);
}

TEST(a_map_animates_zooms_and_pans) {
    scratch tree = make_tree();
    write_two_layers(tree, "0,0,0,0,0,0,0,3");
    process *viewer = open_map(tree);
    expect_exactly(viewer, MAGENTA, TILE);
    expect_exactly(viewer, BLUE, TILE);
    expect_exactly(viewer, MAGENTA, TILE);
    display_send("key", "minus", "minus");
    expect_exactly(viewer, RED, 6 * TILE / 4);
    /* The canvas ends at 290, so this leaves the map's right half on it. */
    display_send("mousemove", "705", "600", "mousedown", "1", "mousemove", "400", "600", "mouseup",
                 "1");
    expect_exactly(viewer, RED, 2 * TILE / 4);
    assert_int_equal(process_stop(viewer, SIGTERM), 0);
}

TEST(a_map_that_is_too_large_to_fit_opens_on_its_first_tiles) {
    scratch tree = make_tree();
    write_map(
        tree, 4, 2,
        scratch_format("%s%s", layer(1, "", 4, 2, "1,1,1,2,2,2,2,2"),
                       layer(2, "offsetx='900000' offsety='70000'", 4, 2, "1,0,0,0,0,0,0,0")));
    process *viewer = open_map(tree);
    expect_exactly(viewer, GREEN, 5 * SIDE * SIDE);
    assert_int_equal(process_stop(viewer, SIGTERM), 0);
}

TEST(objects_and_collision_shapes_are_outlined_and_a_click_describes_an_object) {
    scratch tree = make_tree();
    write_map(
        tree, 4, 2,
        scratch_format("%s<objectgroup id='2'><object id='1' name='door' x='18' y='4' width='4'"
                       " height='8'><properties><property name='paint' type='color'"
                       " value='#ff123456'/></properties></object></objectgroup>",
                       layer(1, "", 4, 2, "2,1,1,1,1,1,1,1")));
    process *viewer = open_map(tree);
    /* Its outline is 2 wide, and its name has a label of 18 by about 38. */
    const int outline = 2 * 2 * (64 + 128);
    display_expect_color(viewer, RED, 7 * TILE - outline - 18 * 44, 7 * TILE - outline - 18 * 30);
    display_send("mousemove", "660", "347", "click", "1", "mousemove", "100", "600");
    expect_exactly(viewer, PROPERTY, 14 * 14);
    display_send("key", "o");
    expect_exactly(viewer, RED, 7 * TILE);
    expect_exactly(viewer, COLLIDER, 0);
    display_send("key", "c");
    display_expect_color(viewer, COLLIDER, 2 * 4 * 64 - 8, 2 * 4 * 64);
    assert_int_equal(process_stop(viewer, SIGTERM), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_screenshot_has_straight_alpha_and_no_parallax_background_or_shapes),
        cmocka_unit_test(a_screenshot_may_be_wider_than_any_texture),
        cmocka_unit_test(a_screenshot_is_widened_by_a_layers_offset),
        cmocka_unit_test(a_screenshot_that_is_too_large_or_of_one_cell_is_refused),
        cmocka_unit_test(layers_are_toggled_and_stay_so_through_a_reload),
        cmocka_unit_test(a_map_animates_zooms_and_pans),
        cmocka_unit_test(a_map_that_is_too_large_to_fit_opens_on_its_first_tiles),
        cmocka_unit_test(objects_and_collision_shapes_are_outlined_and_a_click_describes_an_object),
    };
    return cmocka_run_group_tests(tests, display_start, display_stop);
}
