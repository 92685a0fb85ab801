#include "tests/support/bake.h"
#include "tests/support/gpu.h"

#include <signal.h>

enum {
    WIDTH = 47,
    HEIGHT = 29
};

#define HEADLESS(...)                                                                              \
    built_program("kilnview"), "--headless", "--screenshot", "shot.png", __VA_ARGS__
#define view(tree, ...) run_program_in((tree).path, HEADLESS(__VA_ARGS__))

/* Cell (row, column) starts at (3 + 9 * column, 2 + 8 * row). */
#define SPACED_GRID                                                                                \
    "'grid': {'origin': {'x': 3, 'y': 2}, 'frame': {'width': 7, 'height': 5},"                     \
    " 'spacing': {'x': 2, 'y': 3}, 'rows': 3, 'columns': 4, 'cell_order': 'row-major'}"

static uint8_t noise[HEIGHT][WIDTH][4];
static scratch noisy;

/* Replaces the first `from` in a file of the tree. */
static void edit(scratch tree, const char *name, const char *from, const char *to) {
    const char *text = scratch_read(tree, name, NULL), *at = strstr(text, json_quotes(from));
    require(at, "%s has no %s", name, from);
    scratch_write(
        tree, name,
        scratch_format("%.*s%s%s", (int)(at - text), text, json_quotes(to), at + strlen(from)));
}

/* Every channel is random, and a quarter of the pixels are clear but still have a colour. */
static int bake_noise(void **state) {
    (void)state;
    uint64_t seed = 7;
    uint8_t *bytes = (uint8_t *)noise;
    for (size_t i = 0; i < sizeof noise; i++) {
        bytes[i] = i % 16 == 3 ? 0 : (uint8_t)random_below(&seed, 256);
    }
    noisy = scratch_new();
    scratch_write_png(noisy, "graphics/noise é.png", WIDTH, HEIGHT, noise);
    tree_write_index(noisy, "fx.json", "swap.json", "needy.json", "second.json", "world.json",
                     "exact.json");
    scratch_write_json(noisy, "graphics/exact.json",
                       "{'asset_class': 'image', 'version': '2.0+kiln', 'namespace': 'world',"
                       " 'images': {'noise é.png': {'bleed': false}}}");
    tree_write_shader(noisy, "swap.json", "swap", "texture(u_image, v_uv).bgra");
    /* The format's default sampling, and state that a lone draw has no use for. */
    tree_write_shader(noisy, "fx.json", "fx", "texture(u_image, v_uv)");
    edit(noisy, "graphics/fx.json",
         "'sampling': {'image': {'minification': 'nearest', 'magnification': 'nearest',\n"
         "     'mipmaps': 'none', 'anisotropy': 'disabled'}}",
         "'state': {'blend': 'additive', 'depth': 'less', 'depth_write': true, 'cull': 'back'}");
    tree_write_shader(noisy, "needy.json", "needy", "texture(u_image, v_uv) * u_glow");
    edit(noisy, "graphics/needy.frag", "in vec2", "uniform float u_glow; in vec2");
    edit(noisy, "graphics/needy.json", "'parameters': [",
         "'parameters': [{'key': 'glow', 'type': 'float'}, ");
    edit(noisy, "graphics/needy.json", "'image': 'u_image'",
         "'image': 'u_image', 'glow': 'u_glow'");
    /* It shows its default image, which has the default sampling. */
    tree_write_shader(noisy, "second.json", "second",
                      "texture(u_other, v_uv).bgra * step(0.0, texture(u_image, v_uv).a)");
    edit(noisy, "graphics/second.frag", "in vec2", "uniform sampler2D u_other; in vec2");
    edit(noisy, "graphics/second.json", "'2.0'", "'2.0+kiln'");
    edit(noisy, "graphics/second.json", "'parameters': [",
         "'images': {'other': 'noise é.png'}, 'parameters': [{'key': 'other', 'type': "
         "'sampler2d'}, ");
    edit(noisy, "graphics/second.json", "'image': 'u_image'",
         "'image': 'u_image', 'other': 'u_other'");
    tree_write_sheets(noisy, "world.json", "world",
                      "'texture': 'noise é.png',\n"
                      "'sprites': {'plain': {'pivot': {'x': 0.5, 'y': 0.3}, " SPACED_GRID "},\n"
                      "  'swapped': {'shader': 'swap:material', " SPACED_GRID "}},\n"
                      "'tilesets': {'tiles': {'shader': 'fx:material', " SPACED_GRID ",\n"
                      "  'pivot': {'x': 0.37, 'y': 0.5}, 'animations': {'a': {'loop': true,\n"
                      "    'target': {'index': 6},\n"
                      "    'frames': [{'cell': {'index': 1}, 'duration_ms': 100}]}}}}");
    tree_bake(noisy, "game.kcat");
    return 0;
}

static void assert_shows_noise(int left, int top, int width, int height, bool swapped) {
    int shot_width, shot_height;
    const uint8_t *shot = scratch_read_png(noisy, "shot.png", &shot_width, &shot_height);
    assert_int_equal(shot_width, width);
    assert_int_equal(shot_height, height);
    for (int i = 0; i < width * height; i++) {
        const uint8_t *source = noise[top + i / width][left + i % width];
        const uint8_t expected[] = {source[swapped ? 2 : 0], source[1], source[swapped ? 0 : 2],
                                    source[3]};
        assert_memory_equal(shot + 4 * i, expected, 4);
    }
}

TEST(a_sprites_cell_equals_its_source_pixels) {
    process *run = view(noisy, "game.kcat", "--asset", "world:plain");
    assert_status(run, 0);
    assert_string_equal(run->out, "");
    assert_shows_noise(3, 2, 7, 5, false);
    assert_status(view(noisy, "game.kcat", "--asset", "world:plain", "--cell", "11"), 0);
    assert_shows_noise(30, 18, 7, 5, false);
}

TEST(a_tile_is_drawn_unblended_unblurred_and_unanimated) {
    assert_status(view(noisy, "game.kcat", "--asset", "world:tiles", "--cell", "6"), 0);
    assert_shows_noise(21, 10, 7, 5, false);
}

TEST(an_image_is_drawn_whole) {
    assert_status(view(noisy, "game.kcat", "--asset", "graphics/noise é.png"), 0);
    assert_shows_noise(0, 0, WIDTH, HEIGHT, false);
}

TEST(a_given_material_wins_over_the_assets_own) {
    assert_status(view(noisy, "game.kcat", "--asset", "world:swapped"), 0);
    assert_shows_noise(3, 2, 7, 5, true);
    assert_status(view(noisy, "game.kcat", "--asset", "world:swapped", "--material", "fx:material"),
                  0);
    assert_shows_noise(3, 2, 7, 5, false);
}

TEST(a_materials_default_image_is_unblurred_too) {
    assert_status(
        view(noisy, "game.kcat", "--asset", "world:plain", "--material", "second:material"), 0);
    assert_shows_noise(3, 2, 7, 5, true);
}

TEST(a_later_file_is_layered_over_an_earlier_one) {
    scratch mod = scratch_new();
    tree_write_index(mod, "swap.json");
    tree_write_shader(mod, "swap.json", "swap", "texture(u_image, v_uv)");
    const char *path = tree_bake(mod, "mod.kcat");
    assert_status(view(noisy, "game.kcat", path, "--asset", "world:swapped"), 0);
    assert_shows_noise(3, 2, 7, 5, false);
    assert_status(view(noisy, path, "game.kcat", "--asset", "world:swapped"), 0);
    assert_shows_noise(3, 2, 7, 5, true);
}

static void assert_refused(const process *run, int status, const char *part) {
    assert_status(run, status);
    assert_contains(run->err, part);
    assert_string_equal(run->out, "");
    int width, height;
    assert_memory_equal(scratch_read_png(noisy, "shot.png", &width, &height), "old!", 4);
}

TEST(what_cannot_be_drawn_is_named_and_leaves_the_old_picture) {
    scratch_write_png(noisy, "shot.png", 1, 1, "old!");
    assert_refused(view(noisy, "game.kcat", "--asset", "world:\033[2J"), 1, "\"world:\\x1B[2J\"");
    assert_refused(view(noisy, "game.kcat", "--asset", "world:plain", "--cell", "12"), 1,
                   "cell 12");
    assert_refused(view(noisy, "game.kcat", "--asset", "graphics/noise é.png", "--cell", "1"), 1,
                   "cell 1");
    assert_refused(view(noisy, "game.kcat", "--asset", "world:plain", "--material", "fx:no"), 1,
                   "fx:no");
    process *needy =
        view(noisy, "game.kcat", "--asset", "world:plain", "--material", "needy:material");
    assert_refused(needy, 1, "needy:material");
    assert_contains(needy->err, "glow");
    assert_refused(view(noisy, "none.kcat", "--asset", "world:plain"), 1, "none.kcat");
    assert_refused(
        view(noisy, "game.kcat", "--asset", "world:plain", "--screenshot", "game.kcat/a.png"), 1,
        "game.kcat/a.png");
    const command windowed = {WORDS(built_program("kilnview"), "game.kcat"), WORDS("DISPLAY"),
                              .folder = noisy.path};
    assert_refused(process_run(windowed), 1, "--headless");
}

TEST(a_program_that_the_driver_refuses_fails_only_what_uses_it) {
    needs_desktop("extensions left after translation");
    scratch tree = tree_sample();
    tree_spoil_for_drivers(tree, "fx.frag");
    tree_bake(tree, "game.kcat");
    assert_refused(view(tree, "game.kcat", "--asset", "world:hero"), 1, "graphics/fx.frag:2");
    assert_status(view(tree, "game.kcat", "--asset", "graphics/hero.png"), 0);
}

TEST(a_screenshot_replaces_only_an_earlier_one_unless_forced) {
    scratch_write_png(noisy, "shot.png", 1, 1, "old!");
    scratch_write(noisy, "notes.txt", "mine");
    const char *const *paths = WORDS("notes.txt", "graphics/noise é.png", "game.kcat");
    for (; *paths; paths++) {
        size_t size;
        const char *before = scratch_read(noisy, *paths, &size);
        /* That the asset is missing is not even found out. */
        const process *run =
            view(noisy, "game.kcat", "--asset", "world:no", "--screenshot", *paths);
        assert_refused(run, 1, scratch_format("%s: error: ", *paths));
        assert_lacks(run->err, "world:no");
        assert_memory_equal(scratch_read(noisy, *paths, NULL), before, size);
    }
    assert_refused(
        view(noisy, "game.kcat", "--asset", "world:plain", "--screenshot", "game.kcat", "--force"),
        1, "[output-is-input]");
    assert_status(
        view(noisy, "game.kcat", "--asset", "world:plain", "--screenshot", "notes.txt", "--force"),
        0);
    assert_contains(scratch_read(noisy, "notes.txt", NULL), "PNG");
    assert_status(view(noisy, "game.kcat", "--asset", "world:plain", "--screenshot", "/dev/null"),
                  0);
}

TEST(wrong_usage_has_status_2) {
    scratch_write_png(noisy, "shot.png", 1, 1, "old!");
    assert_refused(view(noisy, "game.kcat"), 2, "--asset");
    assert_refused(view(noisy, "--asset", "world:plain"), 2, "FILE");
    assert_refused(view(noisy, "game.kcat", "--asset"), 2, "--asset");
    assert_refused(view(noisy, "game.kcat", "--asset", ""), 2, "--asset");
    assert_refused(view(noisy, "game.kcat", "--asset", "a", "--cell", "-1"), 2, "-1");
    assert_refused(view(noisy, "game.kcat", "--asset", "a", "--cell", "4294967296"), 2, "--cell");
    assert_refused(view(noisy, "game.kcat", "--zoom"), 2, "--zoom");
    assert_refused(view(noisy, "game.kcat", "--asset", "a", "--scale", "2"), 2, "--scale");
    const char *program = built_program("kilnview");
    assert_refused(run_program(program, "game.kcat", "--scale", "5"), 2, "--scale");
    assert_refused(run_program(program, "game.kcat", "--asset", "a"), 2, "--headless");
    assert_contains(run_program(program, "--help")->out, "Examples:");
    assert_string_equal(run_program(program, "--version")->out, "kilnview " KILN_VERSION "\n");
}

static process *watch_hero(scratch tree) {
    return process_start((command){WORDS(HEADLESS("game.kcat", "--asset", "world:hero", "--watch")),
                                   .folder = tree.path});
}

static void assert_shot_color(scratch tree, const char *rgba) {
    int width, height;
    assert_memory_equal(scratch_read_png(tree, "shot.png", &width, &height), rgba, 4);
}

TEST(watching_redraws_each_generation_and_keeps_the_last_good_one) {
    scratch tree = tree_sample();
    tree_bake(tree, "game.kcat");
    process *viewer = watch_hero(tree);
    assert_string_equal(process_expect_line(viewer, "generation"), "generation 1");
    assert_shot_color(tree, "\xff\0\0\xff");

    tree_write_shader(tree, "fx.json", "fx", "texture(u_image, v_uv).bgra");
    tree_bake(tree, "game.kcat");
    assert_string_equal(process_expect_line(viewer, "generation"), "generation 2");
    assert_shot_color(tree, "\0\0\xff\xff");

    scratch_write(tree, "game.kcat", "no longer a catalogue");
    assert_contains(process_expect_line(viewer, "rejected: "), "game.kcat");
    edit(tree, "graphics/world.json", "'hero'", "'villain'");
    tree_bake(tree, "game.kcat");
    assert_contains(process_expect_line(viewer, "world:hero"), "rejected: ");
    assert_shot_color(tree, "\0\0\xff\xff");

    edit(tree, "graphics/world.json", "'villain'", "'hero'");
    scratch_write_solid_png(tree, "graphics/hero.png", 8, 4, 0x00FF0080);
    tree_bake(tree, "game.kcat");
    assert_string_equal(process_expect_line(viewer, "generation"), "generation 3");
    assert_shot_color(tree, "\0\xff\0\x80");
    assert_int_equal(process_stop(viewer, SIGTERM), 0);
    assert_string_equal(viewer->err, "");
}

TEST(watching_waits_for_a_file_that_is_missing_at_first) {
    scratch tree = tree_sample();
    process *viewer = watch_hero(tree);
    assert_contains(process_expect_line(viewer, "rejected: "), "game.kcat");
    assert_false(scratch_exists(tree, "shot.png"));
    tree_bake(tree, "game.kcat");
    assert_string_equal(process_expect_line(viewer, "generation"), "generation 1");
    assert_shot_color(tree, "\xff\0\0\xff");
    assert_int_equal(process_stop(viewer, SIGINT), 0);
}

TEST(a_cell_of_a_volume_is_one_of_its_layers) {
    scratch tree = scratch_new();
    const uint8_t pixels[] = {1, 2, 3, 255, 4, 5, 6, 255, 7, 8, 9, 255, 10, 11, 12, 255};
    scratch_write_png(tree, "graphics/fog.png", 1, 4, pixels);
    scratch_write_json(tree, "graphics/fog.json",
                       "{'asset_class': 'image', 'version': '2.0+kiln', 'namespace': 'fx',"
                       " 'volumes': {'fog': {'image': 'fog.png', 'rows': 2}}}");
    tree_write_index(tree, "fog.json");
    tree_bake(tree, "out.kcat");
    assert_status(view(tree, "out.kcat", "--asset", "fx:fog", "--cell", "1"), 0);
    int width, height;
    const uint8_t *shot = scratch_read_png(tree, "shot.png", &width, &height);
    assert_true(width == 1 && height == 2);
    assert_memory_equal(shot, pixels + 8, 8);
    assert_contains(view(tree, "out.kcat", "--asset", "fx:fog", "--cell", "2")->err, "2 layers");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cell_of_a_volume_is_one_of_its_layers),
        cmocka_unit_test(a_sprites_cell_equals_its_source_pixels),
        cmocka_unit_test(a_tile_is_drawn_unblended_unblurred_and_unanimated),
        cmocka_unit_test(an_image_is_drawn_whole),
        cmocka_unit_test(a_given_material_wins_over_the_assets_own),
        cmocka_unit_test(a_materials_default_image_is_unblurred_too),
        cmocka_unit_test(a_later_file_is_layered_over_an_earlier_one),
        cmocka_unit_test(what_cannot_be_drawn_is_named_and_leaves_the_old_picture),
        cmocka_unit_test(a_program_that_the_driver_refuses_fails_only_what_uses_it),
        cmocka_unit_test(a_screenshot_replaces_only_an_earlier_one_unless_forced),
        cmocka_unit_test(wrong_usage_has_status_2),
        cmocka_unit_test(watching_redraws_each_generation_and_keeps_the_last_good_one),
        cmocka_unit_test(watching_waits_for_a_file_that_is_missing_at_first),
    };
    return cmocka_run_group_tests(tests, bake_noise, NULL);
}
