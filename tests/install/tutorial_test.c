/* Follows docs/tutorial.md with an installed Kiln, and looks at the window after each step. */
#include "tests/docs/reader.h"
#include "tests/support/display.h"
#include "tests/support/shell.h"

enum {
    SCREEN = 624 * 432,
    PIXEL = 3 * 3, /* of the art */
    TILE = 16 * 16 * PIXEL,
    /* Colours of the starter's art and of game.c. */
    GREY = 0x333333,
    GRASS = 0x6DB14F,
    WATER = 0x3183B5,
    FLAME_RIM = 0xC83828,
    FACE = 0xFFD3A8,
    TEXT = 0xFFFFFF,
};

static void expect(const reader *me, uint32_t color, int least, int most) {
    display_expect_color(me->window, color, least, most);
}

static uint32_t times(uint32_t color, double red, double green, double blue) {
    return (uint32_t)((color >> 16) * red + 0.5) << 16 |
           (uint32_t)((color >> 8 & 255) * green + 0.5) << 8 |
           (uint32_t)((color & 255) * blue + 0.5);
}

static void quit(reader *me, const char *key) {
    display_send("keydown", key);
    process_wait(me->window);
    display_send("keyup", key);
    reader_stop(me);
}

static void see_viewer(reader *me) {
    quit(me, "q");
}

static void see_hero(reader *me) {
    expect(me, GREY, SCREEN - 16 * 24 * PIXEL, SCREEN - 100 * PIXEL);
    quit(me, "Escape");
}

static void see_map(reader *me) {
    expect(me, WATER, 16 * TILE, 17 * TILE); /* 17 tiles, less their ripples */
    expect(me, GREY, 0, 0);
    quit(me, "Escape");
}

/* From behind, only a few pixels of his skin show. */
static void see_him_turn(reader *me) {
    display_send("keydown", "Up");
    expect(me, FACE, 2 * PIXEL, 3 * PIXEL);
    display_send("keyup", "Up");
}

/* A frame of a flame has from 42 to 45 pixels of rim. */
static void see_a_flame_go(reader *me) {
    expect(me, FACE, 26 * PIXEL, SCREEN);
    expect(me, FLAME_RIM, 5 * 42 * PIXEL, SCREEN);
    display_send("keydown", "Right");
    expect(me, FLAME_RIM, 0, 4 * 45 * PIXEL);
    sleep_ms(500); /* so that he does not merely hide it */
    expect(me, FLAME_RIM, 4 * 42 * PIXEL, 4 * 45 * PIXEL);
    display_send("keyup", "Right");
    see_him_turn(me);
    quit(me, "Escape");
}

static void see_night(reader *me) {
    expect(me, times(GRASS, 0.2, 0.25, 0.6), 20 * TILE, SCREEN);
    expect(me, GRASS, 3 * TILE, 10 * TILE);
    display_expect_picture(me->window, "docs/images/tutorial.png", SCREEN / 50); /* animation */
    quit(me, "Escape");
}

static void see_score(reader *me) {
    expect(me, TEXT, 1, 200);
}

static void see_flood(reader *me) {
    expect(me, times(WATER, 0.2, 0.25, 0.6), 21 * TILE, 26 * TILE);
}

static void see_mistake(reader *me) {
    expect(me, TEXT, 201, SCREEN);
    see_flood(me);
    assert_contains(scratch_read(me->folder, "game.kcat.errors", NULL), "night.frag:14:");
    assert_status(run_program("sed", "-i", "s/moonlite/moonlight/",
                              scratch_path(me->folder, "assets/graphics/shaders/night.frag")),
                  0);
    see_score(me);
    quit(me, "Escape");
}

static const struct {
    const char *heading;
    void (*check)(reader *me);
} steps[] = {
    {"1. Bake some assets", see_viewer}, {"2. Draw the hero", see_hero},
    {"3. Add a level", see_map},         {"4. Walk, and gather flames", see_a_flame_go},
    {"5. Let night fall", see_night},    {"6. Edit while it runs", see_score},
    {"Change the level", see_flood},     {"Make a mistake", see_mistake},
};

static void obey(reader *me, const block *item) {
    if (*item->file) {
        /* The words of a fence are not shown, so the prose must say the same. */
        assert_contains(item->prose, item->file);
        assert_contains(item->prose, item->above);
        reader_edit(me, item);
    } else {
        assert_string_equal(item->language, "sh");
        const char *said = reader_run(me, item);
        assert_lacks(said, "warning");
    }
}

TEST(each_step_of_the_tutorial_shows_what_it_says) {
    scratch prefix = scratch_new();
    shell(prefix, "make -s -C \"$ROOT\" BUILD=" BUILD_DIR " install PREFIX=\"$HERE\"");
    reader me = {.folder = scratch_new(),
                 .environment =
                     WORDS(scratch_format("PATH=%s/bin:%s", prefix.path, getenv("PATH")),
                           scratch_format("PKG_CONFIG_PATH=%s/lib/pkgconfig", prefix.path),
                           scratch_format("LD_LIBRARY_PATH=%s/lib", prefix.path))};
    display_send("mousemove", "600", "420");

    const block *item = page_read("docs/tutorial.md").blocks;
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        require(item && strcmp(item->heading, steps[i].heading) == 0, "expected \"%s\" next",
                steps[i].heading);
        for (; item && strcmp(item->heading, steps[i].heading) == 0; item = item->next) {
            obey(&me, item);
        }
        steps[i].check(&me);
    }
    require(!item, "%s: no step covers this block", item->place);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_step_of_the_tutorial_shows_what_it_says),
    };
    return cmocka_run_group_tests(tests, display_start, display_stop);
}
