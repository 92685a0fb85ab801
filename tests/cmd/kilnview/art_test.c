/* Sheets on atlas pages, headless and in the window. As in window_test.c, counting the screen's
 * pixels of a colour tells what is shown. */
#include "tests/support/aseprite.h"
#include "tests/support/bake.h"
#include "tests/support/display.h"

#include <signal.h>

enum {
    RED = 0xFF0000,
    GREEN = 0x00FF00,
    BLUE = 0x0000FF,
    FIRST_BOX = 0x4FD6E8,
    EVENT = 0xFFE9A8,
    PROPERTY = 0x123456,
    FILL_BAR = 0x58B878,
    ALL = 1280 * 800
};

static scratch make_tree(const char *source) {
    scratch tree = scratch_new();
    tree_write_index(tree, "art.json");
    scratch_write_json(tree, "graphics/art.json",
                       "{'asset_class': 'art', 'version': '2.0+kiln', 'namespace': 'w',"
                       " 'filter': 'nearest', 'sources': [%s]}",
                       source);
    return tree;
}

static scratch bake(const aseprite *art) {
    scratch tree = make_tree("{'file': 'hero.aseprite'}");
    aseprite_write(art, tree, "graphics/hero.aseprite");
    tree_bake(tree, "game.kcat");
    return tree;
}

/* The pointer rests where it points at nothing. */
static process *open_window(scratch tree) {
    process *viewer = process_start(
        (command){WORDS(built_program("kilnview"), "game.kcat"), .folder = tree.path});
    display_expect_window(viewer);
    display_send("mousemove", "100", "600");
    return viewer;
}

static void expect_exactly(process *viewer, uint32_t color, int count) {
    display_expect_color(viewer, color, count, count);
}

/* Its frames are 8 by 8: two by two of red, nothing, and all green. */
static aseprite *make_hero(void) {
    aseprite *hero = aseprite_new((aseprite_canvas){8, 8});
    uint32_t body = aseprite_add_layer(hero, (aseprite_layer){"body"});
    aseprite_add_cel(hero, (aseprite_cel){body, .frame = 0, .x = 1, .y = 4, .drawing = "rr/rr"});
    aseprite_add_cel(hero, (aseprite_cel){body, .frame = 2, .fill = 0x00FF00FF});
    return hero;
}

/* As in an aseprite_cel's `drawing`. */
static void assert_cell(scratch tree, const char *asset, const char *cell, const char *drawing) {
    assert_status(run_program_in(tree.path, built_program("kilnview"), "game.kcat", "--headless",
                                 "--screenshot", "shot.png", "--asset", asset, "--cell", cell),
                  0);
    uint32_t wanted_width, wanted_height;
    const uint32_t *wanted = aseprite_draw(drawing, &wanted_width, &wanted_height);
    int width, height;
    const uint8_t *pixel = scratch_read_png(tree, "shot.png", &width, &height);
    assert_int_equal(width, wanted_width);
    assert_int_equal(height, wanted_height);
    for (int i = 0; i < width * height; i++, pixel += 4) {
        uint32_t color = (uint32_t)pixel[0] << 24 | (uint32_t)(pixel[1] << 16 | pixel[2] << 8);
        assert_int_equal(pixel[3] ? color | pixel[3] : 0, wanted[i]);
    }
}

TEST(a_trimmed_cell_is_saved_in_its_whole_frame_wherever_its_pivot_is) {
    aseprite *hero = aseprite_new((aseprite_canvas){4, 3});
    uint32_t body = aseprite_add_layer(hero, (aseprite_layer){"body"});
    aseprite_add_cel(hero, (aseprite_cel){body, .frame = 0, .x = 1, .drawing = "rg"});
    aseprite_add_cel(hero, (aseprite_cel){body, .frame = 2, .x = 3, .y = 1, .drawing = "b/y"});
    aseprite_add_slice(
        hero, (aseprite_slice){"pivot", ASEPRITE_KEYS({0, {0, 0, 1, 1}, {0}, true, 1, 2},
                                                      {2, {0, 0, 1, 1}, {0}, true, -5, 9})});
    scratch tree = bake(hero);
    assert_cell(tree, "w:hero", "0", ".rg./..../....");
    assert_cell(tree, "w:hero", "1", "..../..../....");
    assert_cell(tree, "w:hero", "2", "..../...b/...y");
}

TEST(each_loose_frame_has_its_own_size) {
    scratch tree = make_tree("{'folder': 'fx'}");
    scratch_write_solid_png(tree, "graphics/fx/spark_1.png", 3, 1, 0xFF0000FF);
    scratch_write_solid_png(tree, "graphics/fx/spark_2.png", 2, 3, 0x0000FFFF);
    tree_bake(tree, "game.kcat");
    assert_cell(tree, "w:spark", "0", "rrr");
    assert_cell(tree, "w:spark", "1", "bb/bb/bb");
}

/* The frames lie two by two at 16 times, about (595, 347). The preview is at 27 times. */
TEST(frames_lie_side_by_side_and_a_click_chooses_one) {
    process *viewer = open_window(bake(make_hero()));
    display_send("key", "p", "mousemove", "520", "280", "click", "1");
    expect_exactly(viewer, RED, 4 * (16 * 16 + 27 * 27));
    expect_exactly(viewer, GREEN, 64 * 16 * 16);
    display_send("mousemove", "660", "280", "click", "1");
    expect_exactly(viewer, RED, 4 * 16 * 16);
    display_send("mousemove", "520", "420", "click", "1");
    expect_exactly(viewer, GREEN, 64 * (16 * 16 + 27 * 27));
    assert_int_equal(process_stop(viewer, SIGTERM), 0);
}

TEST(the_preview_makes_room_for_a_frame_to_move_about_its_pivot) {
    aseprite *hero = aseprite_new((aseprite_canvas){8, 8});
    uint32_t body = aseprite_add_layer(hero, (aseprite_layer){"body"});
    aseprite_add_cel(hero, (aseprite_cel){body, .frame = 0, .fill = 0x00FF00FF});
    aseprite_add_cel(hero, (aseprite_cel){body, .frame = 1, .fill = 0x00FF00FF});
    aseprite_add_slice(
        hero, (aseprite_slice){"pivot", ASEPRITE_KEYS({0, {0, 0, 1, 1}, {0}, true, 0, 0},
                                                      {1, {0, 0, 1, 1}, {0}, true, 8, 0})});
    process *viewer = open_window(bake(hero));
    display_send("key", "p", "o");
    /* 16 pixels must fit across its 280. */
    expect_exactly(viewer, GREEN, 64 * (2 * 16 * 16 + 17 * 17));
    assert_int_equal(process_stop(viewer, SIGTERM), 0);
}

TEST(a_box_and_its_properties_show_in_the_cells_that_have_it) {
    aseprite *hero = make_hero();
    aseprite_add_slice(hero, (aseprite_slice){"hit", ASEPRITE_KEYS({2, {1, 1, 4, 2}}),
                                              .user.color = PROPERTY << 8 | 0xFF});
    process *viewer = open_window(bake(hero));
    display_send("key", "p", "mousemove", "520", "420", "click", "1");
    /* Two outlines that are 2 wide, and perhaps some of the name. */
    const int outlines = 2 * 2 * (4 + 2) * (16 + 27);
    display_expect_color(viewer, FIRST_BOX, outlines, outlines + 40);
    expect_exactly(viewer, PROPERTY, 14 * 14);
    display_send("key", "o");
    display_expect_color(viewer, FIRST_BOX, 0, 40);
    display_send("key", "o", "Left");
    expect_exactly(viewer, PROPERTY, 0);
    expect_exactly(viewer, FIRST_BOX, 0);
    assert_int_equal(process_stop(viewer, SIGTERM), 0);
}

TEST(a_nine_slice_is_also_shown_stretched) {
    aseprite *panel = aseprite_new((aseprite_canvas){3, 3});
    uint32_t layer = aseprite_add_layer(panel, (aseprite_layer){"frame"});
    aseprite_add_cel(panel, (aseprite_cel){layer, .drawing = "rgr/gbg/rgr"});
    aseprite_add_slice(panel,
                       (aseprite_slice){"panel", ASEPRITE_KEYS({0, {0, 0, 3, 3}, {1, 1, 1, 1}})});
    process *viewer = open_window(bake(panel));
    display_send("key", "p", "o");
    /* The panel is 280 by 90, at 4 times. */
    expect_exactly(viewer, RED, 4 * (16 * 16 + 73 * 73 + 4 * 4));
    expect_exactly(viewer, BLUE, 16 * 16 + 73 * 73 + (280 - 8) * (90 - 8));
    assert_int_equal(process_stop(viewer, SIGTERM), 0);
}

TEST(an_event_shows_for_a_while_though_its_frame_is_too_short_to_see) {
    aseprite *hero = make_hero();
    aseprite_add_cel(hero,
                     (aseprite_cel){0, .frame = 1, .drawing = "b", .user.text = "hill_built"});
    aseprite_set_duration(hero, 1, 1);
    aseprite_set_duration(hero, 2, 2000);
    aseprite_add_tag(hero, (aseprite_tag){"walk", 0, 2});
    process *viewer = open_window(bake(hero));
    display_expect_color(viewer, EVENT, 1, ALL);
    expect_exactly(viewer, EVENT, 0);
    display_expect_color(viewer, EVENT, 1, ALL);
    assert_int_equal(process_stop(viewer, SIGTERM), 0);
}

TEST(a_page_shows_its_fill_and_leads_back_to_its_cells) {
    aseprite *hero = aseprite_new((aseprite_canvas){8, 8});
    uint32_t body = aseprite_add_layer(hero, (aseprite_layer){"body"});
    aseprite_add_cel(hero, (aseprite_cel){body, .frame = 1, .fill = 0x00FF00FF});
    scratch tree = bake(hero);
    process *viewer = open_window(tree);
    display_send("key", "p", "a");
    /* The page is at 16 times, and the bar is 150 by 10 when it is full. */
    display_expect_color(viewer, FILL_BAR, 150 * 10 / 4 - 10, 150 * 10);
    display_send("mousemove", "590", "342", "click", "1");
    expect_exactly(viewer, FILL_BAR, 0);
    expect_exactly(viewer, GREEN, 64 * (16 * 16 + 27 * 27));
    assert_int_equal(process_stop(viewer, SIGTERM), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_trimmed_cell_is_saved_in_its_whole_frame_wherever_its_pivot_is),
        cmocka_unit_test(each_loose_frame_has_its_own_size),
        cmocka_unit_test(frames_lie_side_by_side_and_a_click_chooses_one),
        cmocka_unit_test(the_preview_makes_room_for_a_frame_to_move_about_its_pivot),
        cmocka_unit_test(a_box_and_its_properties_show_in_the_cells_that_have_it),
        cmocka_unit_test(a_nine_slice_is_also_shown_stretched),
        cmocka_unit_test(an_event_shows_for_a_while_though_its_frame_is_too_short_to_see),
        cmocka_unit_test(a_page_shows_its_fill_and_leads_back_to_its_cells),
    };
    return cmocka_run_group_tests(tests, display_start, display_stop);
}
