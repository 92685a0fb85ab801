/* The game of `make demo`: its scripted run, and its art being edited while it plays. */
#include "tests/support/aseprite.h"
#include "tests/support/bake.h"
#include "tests/support/display.h"

#include <signal.h>
#include <stdio.h>

enum {
    PIXEL = 3 * 3, /* of the art */
    SCREEN = 960 * 540,
    /* From the level: the point "start", and the top of the grass below it. */
    START_X = 40,
    START_Y = 80,
    GRASS_Y = 48,
    SOIL = 0x3A2B4C,
    PAINT = 0x12F034,
    NEW_HERO = 0xF012E0,
};

typedef struct progress {
    int x, y, footsteps, embers, bricks;
} progress;

/* Leaves shot.png in the folder. With no `time`, it stops where `make demo` does. */
static progress play_until(scratch folder, const char *time) {
    process *run = run_program_in(folder.path, built_program("example-platformer"), "--headless",
                                  "--screenshot", "shot.png", time ? "--time" : NULL, time);
    assert_status(run, 0);
    progress got;
    assert_int_equal(sscanf(run->out, "at %d, %d; footsteps %d, embers %d, bricks %d", &got.x,
                            &got.y, &got.footsteps, &got.embers, &got.bricks),
                     5);
    return got;
}

TEST(the_fox_falls_from_the_spawn_point_and_lands_on_the_grass) {
    assert_int_equal(play_until(scratch_new(), "0").y, START_Y);
    progress landed = play_until(scratch_new(), "900");
    assert_int_equal(landed.x, START_X);
    assert_int_equal(landed.y, GRASS_Y);
    assert_int_equal(landed.footsteps + landed.embers + landed.bricks, 0);
}

/* For 0.7 s at 90 pixels a second, with a footstep every third frame of 70 ms. */
TEST(he_runs_with_footsteps_and_gathers_an_ember) {
    progress ran = play_until(scratch_new(), "1700");
    assert_in_range(ran.x, START_X + 62, START_X + 64);
    assert_int_equal(ran.y, GRASS_Y);
    assert_int_equal(ran.footsteps, 4);
    assert_int_equal(ran.embers, 1);
}

/* The cliff past the bridge starts at column 17, and his hit box reaches 5 pixels ahead. */
TEST(he_breaks_a_brick_and_is_stopped_by_a_wall) {
    progress stopped = play_until(scratch_new(), "6000");
    assert_int_equal(stopped.bricks, 1);
    assert_int_equal(stopped.x, 17 * 16 - 5);
    assert_int_equal(stopped.y, GRASS_Y);
}

TEST(the_picture_in_the_readme_is_the_games_own) {
    scratch folder = scratch_new();
    play_until(folder, NULL);
    int width, height;
    const uint8_t *shown =
        scratch_read_png((scratch){"."}, "docs/images/platformer.png", &width, &height);
    assert_int_equal(width * height, SCREEN);
    const uint8_t *drawn = scratch_read_png(folder, "shot.png", &width, &height);
    assert_int_equal(width * height, SCREEN);
    int different = 0;
    for (int i = 0; i < SCREEN * 4; i++) {
        different += abs(shown[i] - drawn[i]) > 2;
    }
    assert_in_range(different, 0, SCREEN / 100);
}

static void save_square_hero(scratch tree) {
    aseprite *hero = aseprite_new((aseprite_canvas){8, 8});
    uint32_t body = aseprite_add_layer(hero, (aseprite_layer){"body"});
    aseprite_add_cel(hero, (aseprite_cel){body, .fill = (uint32_t)NEW_HERO << 8 | 0xFF});
    aseprite_add_tag(hero, (aseprite_tag){"idle"});
    aseprite_add_tag(hero, (aseprite_tag){"jump"});
    aseprite_add_slice(hero, (aseprite_slice){"hit", ASEPRITE_KEYS({0, {0, 0, 8, 8}})});
    aseprite_write(hero, tree, "graphics/cast/hero.aseprite");
}

TEST(the_hero_the_tiles_and_the_level_follow_each_save) {
    scratch tree = scratch_new();
    assert_status(run_program("cp", "-r", "examples/platformer/graphics", tree.path), 0);
    const char *catalogue = tree_bake(tree, "game.kcat");
    process *game = process_start((command){
        .arguments = WORDS(built_program("example-platformer"), "--catalogue", catalogue)});
    display_expect_color(game, SOIL, SCREEN / 20, SCREEN);

    save_square_hero(tree);
    tree_bake(tree, "game.kcat");
    display_expect_color(game, NEW_HERO, 8 * 8 * PIXEL, 8 * 8 * PIXEL);

    scratch_write_solid_png(tree, "graphics/level/tiles.png", 256, 144,
                            (uint32_t)PAINT << 8 | 0xFF);
    tree_bake(tree, "game.kcat");
    display_expect_color(game, PAINT, SCREEN / 4, SCREEN);

    assert_status(run_program("sed", "-i", "s/<layer /&opacity=\"0\" /",
                              scratch_path(tree, "graphics/level/valley.tmx")),
                  0);
    tree_bake(tree, "game.kcat");
    display_expect_color(game, PAINT, 0, 0);
    display_expect_color(game, NEW_HERO, 8 * 8 * PIXEL, 8 * 8 * PIXEL);
    assert_int_equal(process_stop(game, SIGINT), 0);
}

int main(void) {
    const struct CMUnitTest headless[] = {
        cmocka_unit_test(the_fox_falls_from_the_spawn_point_and_lands_on_the_grass),
        cmocka_unit_test(he_runs_with_footsteps_and_gathers_an_ember),
        cmocka_unit_test(he_breaks_a_brick_and_is_stopped_by_a_wall),
        cmocka_unit_test(the_picture_in_the_readme_is_the_games_own),
    };
    const struct CMUnitTest windowed[] = {
        cmocka_unit_test(the_hero_the_tiles_and_the_level_follow_each_save),
    };
    return cmocka_run_group_tests(headless, NULL, NULL) +
           cmocka_run_group_tests(windowed, display_start, display_stop);
}
