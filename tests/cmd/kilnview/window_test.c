/* The real window, on a real X server. Each asset has colours of its own, so counting the screen's
 * pixels of a colour tells what is shown, and how large. */
#include "tests/support/bake.h"
#include "tests/support/display.h"

#include <signal.h>

enum {
    RED = 0xFF0000,
    GREEN = 0x00FF00,
    BLUE = 0x0000FF,
    MAGENTA = 0xFF00FF
};
enum {
    ERROR_BAR = 0xFF6B6B
};
/* A 4x4 cell fitted to the stage at 16 times, and to the preview at 55 times. */
enum {
    ON_STAGE = 64 * 64,
    IN_PREVIEW = 220 * 220,
    ALL = 1280 * 800
};

/* world:hero has a red cell and a green one, and world:sea is blue. */
static scratch make_tree(void) {
    scratch tree = scratch_new();
    uint8_t pixels[4 * 8][4] = {0};
    for (int i = 0; i < 4 * 8; i++) {
        pixels[i][i % 8 / 4] = pixels[i][3] = 255;
    }
    scratch_write_png(tree, "graphics/hero.png", 8, 4, pixels);
    scratch_write_solid_png(tree, "graphics/sea.png", 4, 4, 0x0000FFFF);
    tree_write_index(tree, "world.json");
    tree_write_sheets(
        tree, "world.json", "world",
        "'sprites': {'hero': {'texture': 'hero.png', " GRID(
            4, 4, 1,
            2) ", 'animations': {\n"
               "  'turn': {'loop': false, 'frames': [{'cell': {'index': 0}, 'duration_ms': 50},\n"
               "                                     {'cell': {'index': 1}, 'duration_ms': "
               "50}]}}}},\n"
               "'tilesets': {'sea': {'texture': 'sea.png', " GRID(4, 4, 1, 1) "}}");
    return tree;
}

TEST(keys_and_the_pointer_browse_the_assets) {
    const char *path = tree_bake(make_tree(), "game.kcat");
    process *viewer = process_start((command){.arguments = WORDS(built_program("kilnview"), path)});
    /* The clip plays to its green frame, and the pivot's cross covers a corner of it. */
    display_expect_color(viewer, GREEN, IN_PREVIEW, IN_PREVIEW + ON_STAGE - 1);
    display_send("mousemove", "600", "600", "key", "g", "p");
    display_expect_color(viewer, GREEN, IN_PREVIEW + ON_STAGE, IN_PREVIEW + ON_STAGE);
    display_send("key", "Left");
    display_expect_color(viewer, RED, IN_PREVIEW + ON_STAGE, IN_PREVIEW + ON_STAGE);
    display_send("key", "plus");
    display_expect_color(viewer, RED, IN_PREVIEW + 96 * 96, IN_PREVIEW + 96 * 96);

    /* The stage's centre is at (595, 347), with the green cell to the right of it. */
    display_send("mousemove", "640", "347", "click", "1");
    display_expect_color(viewer, GREEN, IN_PREVIEW + 96 * 96, IN_PREVIEW + 96 * 96);
    display_send("mousedown", "1", "mousemove", "10", "347", "mouseup", "1");
    display_expect_color(viewer, GREEN, IN_PREVIEW, IN_PREVIEW);

    display_send("key", "Down");
    display_expect_color(viewer, BLUE, IN_PREVIEW + ON_STAGE, IN_PREVIEW + ON_STAGE);
    display_send("type", "/HERO.png");
    display_expect_color(viewer, RED, ON_STAGE, ON_STAGE);
    display_send("key", "Escape", "q");
    assert_int_equal(process_wait(viewer), 0);
}

TEST(errors_are_shown_over_the_last_good_picture) {
    scratch tree = make_tree();
    process *viewer = process_start(
        (command){WORDS(built_program("kilnview"), "game.kcat", "--watch"), .folder = tree.path});
    display_expect_color(viewer, ERROR_BAR, 100, ALL);
    process *builder = process_start(
        (command){WORDS(built_program("manifestc"), "watch", ".", "-o", "game.kcat", host_target()),
                  .folder = tree.path});
    display_expect_color(viewer, GREEN, IN_PREVIEW, ALL);
    display_expect_color(viewer, ERROR_BAR, 0, 0);
    display_send("mousemove", "600", "600", "key", "Down");
    display_expect_color(viewer, BLUE, IN_PREVIEW, ALL);

    scratch_write(tree, "graphics/sea.png", "not a picture");
    display_expect_color(viewer, ERROR_BAR, 100, ALL);
    display_expect_color(viewer, BLUE, IN_PREVIEW, ALL);

    /* The selection outlives the reload. */
    scratch_write_solid_png(tree, "graphics/sea.png", 4, 4, 0xFF00FFFF);
    display_expect_color(viewer, MAGENTA, IN_PREVIEW, ALL);
    display_expect_color(viewer, ERROR_BAR, 0, 0);
    process_stop(builder, SIGTERM);
    assert_int_equal(process_stop(viewer, SIGTERM), 0);
}

TEST(a_program_that_the_driver_refuses_leaves_the_rest_to_browse) {
    scratch tree = make_tree();
    tree_write_index(tree, "world.json", "fx.json");
    tree_write_shader(tree, "fx.json", "fx", "texture(u_image, v_uv)");
    tree_spoil_for_drivers(tree, "fx.frag");
    const char *path = tree_bake(tree, "game.kcat");
    process *viewer = process_start((command){.arguments = WORDS(built_program("kilnview"), path)});
    display_expect_color(viewer, ERROR_BAR, 100, ALL);
    display_expect_color(viewer, GREEN, IN_PREVIEW, ALL);
    /* To the material that cannot be drawn, and then the first image. */
    display_send("mousemove", "600", "600", "key", "Down", "Down");
    display_expect_color(viewer, BLUE, 1, ON_STAGE);
    display_send("key", "Down");
    display_expect_color(viewer, RED, ON_STAGE, ON_STAGE);
    assert_int_equal(process_stop(viewer, SIGTERM), 0);
}

TEST(a_scale_enlarges_the_picture_and_the_pointer_follows) {
    const char *path = tree_bake(make_tree(), "game.kcat");
    process *viewer = process_start(
        (command){.arguments = WORDS(built_program("kilnview"), path, "--scale", "2")});
    /* The screen shows the window's top left, which has the first cell and not the preview. */
    display_expect_color(viewer, RED, 3 * ON_STAGE, 4 * ON_STAGE - 1);
    display_send("mousemove", "1130", "694", "key", "g", "p", "click", "1");
    display_expect_color(viewer, RED, 4 * ON_STAGE, 4 * ON_STAGE);
    assert_int_equal(process_stop(viewer, SIGTERM), 0);
}

TEST(an_array_shows_all_of_its_layers) {
    scratch tree = scratch_new();
    scratch_write_solid_png(tree, "graphics/a.png", 4, 4, 0xFF0000FF);
    scratch_write_solid_png(tree, "graphics/b.png", 4, 4, 0x00FF00FF);
    scratch_write_json(tree, "graphics/both.json",
                       "{'asset_class': 'image', 'version': '2.0+kiln', 'namespace': 'all',"
                       " 'arrays': {'both': {'layers': ['a.png', 'b.png']}}}");
    tree_write_index(tree, "both.json");
    process *viewer = process_start(
        (command){.arguments = WORDS(built_program("kilnview"), tree_bake(tree, "game.kcat"))});
    display_expect_color(viewer, RED, ON_STAGE, ALL);
    display_expect_color(viewer, GREEN, ON_STAGE, ALL);
    process_stop(viewer, SIGTERM);
    display_expect_no_window();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_array_shows_all_of_its_layers),
        cmocka_unit_test(keys_and_the_pointer_browse_the_assets),
        cmocka_unit_test(errors_are_shown_over_the_last_good_picture),
        cmocka_unit_test(a_program_that_the_driver_refuses_leaves_the_rest_to_browse),
        cmocka_unit_test(a_scale_enlarges_the_picture_and_the_pointer_follows),
    };
    return cmocka_run_group_tests(tests, display_start, display_stop);
}
