#include "tests/support/display.h"
#include "tests/support/gpu.h"
#include "tests/support/scratch.h"

#include <glob.h>
#include <signal.h>
#include <stdio.h>

typedef struct picture {
    const uint8_t *pixels;
    int count;
    const char *printed;
} picture;

static uint32_t color_at(picture shot, int i) {
    const uint8_t *pixel = shot.pixels + 4 * i;
    return (uint32_t)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
}

static int count_color(picture shot, uint32_t color) {
    int count = 0;
    for (int i = 0; i < shot.count; i++) {
        count += color_at(shot, i) == color;
    }
    return count;
}

/* As SDL_Quit and glfwTerminate do. Mesa's globals then look like leaks. */
#define UNLOADS_MESA "LSAN_OPTIONS=detect_leaks=0"

/* From a folder of its own, so the program must find its catalogue. `time` may be NULL. */
static picture shoot(const char *name, const char *time) {
    scratch folder = scratch_new();
    process *run = process_start((command){
        .arguments = WORDS(built_program(scratch_format("example-%s", name)), "--headless",
                           "--screenshot", "shot.png", time ? "--time" : NULL, time),
        .environment = WORDS(strcmp(name, "sdl-game") == 0 ? UNLOADS_MESA : NULL),
        .folder = folder.path});
    process_wait(run);
    assert_status(run, 0);
    int width, height;
    const uint8_t *pixels = scratch_read_png(folder, "shot.png", &width, &height);
    return (picture){pixels, width * height, run->out};
}

static void assert_real_picture(const char *name, picture shot) {
    enum {
        ENOUGH = 8
    };
    uint32_t seen[ENOUGH];
    int colors = 0;
    for (int i = 0; i < shot.count && colors < ENOUGH; i++) {
        int k = 0;
        while (k < colors && seen[k] != color_at(shot, i)) {
            k++;
        }
        seen[k] = color_at(shot, i);
        colors += k == colors;
    }
    require(colors == ENOUGH, "example-%s drew only %d colours", name, colors);
    require(count_color(shot, seen[0]) < shot.count - shot.count / 100,
            "example-%s is nearly blank", name);
}

TEST(every_example_draws_a_picture_with_no_display) {
    glob_t sources;
    assert_int_equal(glob("examples/*.c", 0, NULL, &sources), 0);
    for (size_t i = 0; i < sources.gl_pathc; i++) {
        const char *file = sources.gl_pathv[i] + strlen("examples/");
        const char *name = scratch_format("%.*s", (int)strlen(file) - 2, file);
        if (strcmp(name, "minimal") != 0) {
            assert_real_picture(name, shoot(name, NULL));
        }
    }
    globfree(&sources);
}

/* From the art: only the potter's overalls are this blue. */
enum {
    GRASS = 0x6DB14F,
    WATER = 0x3183B5,
    EARTH = 0xE3C283,
    OVERALLS = 0x4A86C9
};

static int find_color(picture shot, uint32_t color) {
    for (int i = 0; i < shot.count; i++) {
        if (color_at(shot, i) == color) {
            return i;
        }
    }
    fail_msg("no pixel is #%06X", color);
    return -1;
}

TEST(the_tilemap_has_its_terrain_and_a_potter_who_walks) {
    picture early = shoot("tilemap", "1000"), late = shoot("tilemap", "2000");
    assert_true(count_color(early, GRASS) > early.count / 10);
    assert_true(count_color(early, WATER) > early.count / 50);
    assert_true(count_color(early, EARTH) > early.count / 50);
    /* 45 of the art's pixels a second, at twice the size, give or take his stride. */
    assert_in_range(find_color(late, OVERALLS) % 960 - find_color(early, OVERALLS) % 960, 80, 100);
    assert_memory_equal(shoot("tilemap", "1000").pixels, early.pixels, (size_t)early.count * 4);
}

/* The triangle's corners are L (250, 150, 60), R (240, 60, 120) and T (120, 90, 240). */
TEST(each_region_of_the_render_queue_has_its_colour) {
    static const struct {
        const char *name;
        int x, y;
        uint32_t color;
    } regions[] = {
        /* 255 - (227, 229, 217) */
        {"the inverted backdrop", 20, 20, 0x1C1A26},
        {"the hole that the mask leaves", 340, 280, 0x1C1A26},
        /* 255 - (0.1 L + 0.1 R + 0.8 T), and 255 - (0.45 L + 0.45 R + 0.1 T) */
        {"the inverted triangle's top", 340, 160, 0x6EA22D},
        {"the inverted triangle's foot", 340, 370, 0x169796},
        /* 0.1 L + 0.1 R + 0.8 T, and 0.7 L + 0.2 R + 0.1 T */
        {"the half-size triangle", 680, 155, 0x915DD2},
        {"the half-size triangle before the blended one", 635, 260, 0xEB7E5A},
        {"just past the half-size triangle", 773, 273, 0x1C1A26},
        /* 0.8 (0.45 L + 0.45 R + 0.1 T) + 0.2 of the backdrop */
        {"the blended triangle on the backdrop", 590, 390, 0xC0585C},
        /* 0.8 (0.75 L + 0.05 R + 0.2 T) + 0.2 (255 - (4 L + 35 R + 6 T) / 45) */
        {"the blended triangle on the inverted one", 464, 360, 0xB98F68},
    };
    picture shot = shoot("render-queue", NULL);
    for (size_t i = 0; i < sizeof regions / sizeof *regions; i++) {
        uint32_t found = color_at(shot, regions[i].y * 960 + regions[i].x);
        /* The values are for a pixel's corner, and GL shades its centre. */
        require(color_distance(found, regions[i].color) <= 2, "%s is #%06X, not #%06X",
                regions[i].name, found, regions[i].color);
    }
}

TEST(a_hundred_thousand_sprites_take_at_most_a_hundred_draws) {
    unsigned instances = 0, draws = 0;
    picture shot = shoot("many-sprites", NULL);
    assert_int_equal(sscanf(shot.printed, "%u instances %*u packets %u GL", &instances, &draws), 2);
    /* The rest are the panel and its text. */
    assert_in_range(instances, 100000, 100200);
    assert_in_range(draws, 1, 100);
    assert_true(count_color(shot, 0x1C1A26) + count_color(shot, 0x1C1926) < shot.count * 4 / 5);
}

TEST(the_sdl_game_draws_behind_the_potter_and_in_front_of_him) {
    picture shot = shoot("sdl-game", NULL);
    /* The sky's gradient near its top, and the water's, which is premultiplied, at its bottom. */
    assert_in_range(color_distance(color_at(shot, 0), 0x6893D3), 0, 2);
    assert_in_range(color_distance(color_at(shot, 539 * 960), 0x123454), 0, 2);
    int wet = 0;
    for (int x = 0; x < 960; x++) {
        assert_int_not_equal(color_at(shot, 385 * 960 + x), OVERALLS);
        wet += color_at(shot, 385 * 960 + x) != color_at(shot, 385 * 960);
    }
    assert_in_range(wet, 4 * 12, 16 * 12);
    assert_true(count_color(shot, OVERALLS) > 12 * 12);
}

TEST(examples_explain_their_usage) {
    const char *program = built_program("example-text");
    assert_contains(run_program(program, "--help")->out, "--screenshot");
    assert_status(run_program(program, "--headless"), 2);
    process *lost = run_program(program, "--headless", "--screenshot",
                                scratch_path(scratch_new(), "a.png"), "--catalogue", "none.kcat");
    assert_status(lost, 1);
    assert_contains(lost->err, "none.kcat");
}

TEST(the_minimal_example_is_under_100_lines) {
    int lines = 0;
    for (const char *at = scratch_read((scratch){"."}, "examples/minimal.c", NULL); *at; at++) {
        lines += *at == '\n';
    }
    assert_in_range(lines, 1, 99);
}

TEST(the_minimal_example_shows_the_potter_in_a_window) {
    process *minimal = process_start((command){.arguments = WORDS(built_program("example-minimal")),
                                               .folder = scratch_new().path,
                                               .environment = WORDS(UNLOADS_MESA)});
    display_expect_color(minimal, OVERALLS, 10 * 8 * 8, 16 * 24 * 8 * 8);
    display_send("mousemove", "100", "100", "keydown", "Escape");
    assert_int_equal(process_wait(minimal), 0);
    display_send("keyup", "Escape");
}

TEST(the_tilemap_runs_in_a_window_until_it_is_stopped) {
    process *tilemap =
        process_start((command){.arguments = WORDS(built_program("example-tilemap"))});
    display_expect_color(tilemap, WATER, 960 * 540 / 50, 960 * 540);
    assert_int_equal(process_stop(tilemap, SIGINT), 0);
}

int main(void) {
    const struct CMUnitTest headless[] = {
        cmocka_unit_test(every_example_draws_a_picture_with_no_display),
        cmocka_unit_test(the_tilemap_has_its_terrain_and_a_potter_who_walks),
        cmocka_unit_test(each_region_of_the_render_queue_has_its_colour),
        cmocka_unit_test(a_hundred_thousand_sprites_take_at_most_a_hundred_draws),
        cmocka_unit_test(the_sdl_game_draws_behind_the_potter_and_in_front_of_him),
        cmocka_unit_test(examples_explain_their_usage),
        cmocka_unit_test(the_minimal_example_is_under_100_lines),
    };
    const struct CMUnitTest windowed[] = {
        cmocka_unit_test(the_minimal_example_shows_the_potter_in_a_window),
        cmocka_unit_test(the_tilemap_runs_in_a_window_until_it_is_stopped),
    };
    return cmocka_run_group_tests(headless, NULL, NULL) +
           cmocka_run_group_tests(windowed, display_start, display_stop);
}
