/* Examples that reload, in real windows, while their art is edited. */
#include "tests/support/bake.h"
#include "tests/support/display.h"

#include <signal.h>

enum {
    OVERALLS = 0x4A86C9, /* from the art */
    SWAPPED_OVERALLS = 0xC9864A,
    PAINT = 0x12F034,
    CELL_PIXELS = 16 * 24 * 10 * 10,
};

static void write_fragment(scratch tree, const char *head, const char *order) {
    scratch_write(tree, "graphics/shaders/sprite.frag",
                  scratch_format("#version 330 core\n%s\n#include \"sprite.glsl\"\n"
                                 "void main() { out_color = sprite_color(0.0).%s; }\n",
                                 head, order));
}

static void edit_while_running(const char *name) {
    scratch tree = scratch_new();
    assert_status(run_program("cp", "-r", "examples/assets/graphics", tree.path), 0);
    const char *catalogue = scratch_path(tree, "game.kcat");
    process *example =
        process_start((command){.arguments = WORDS(built_program(name), "--catalogue", catalogue)});
    process_expect_line(example, "rejected: ");
    tree_bake(tree, "game.kcat");
    display_expect_color(example, OVERALLS, 1000, CELL_PIXELS);

    write_fragment(tree, "", "bgra");
    tree_bake(tree, "game.kcat");
    display_expect_color(example, SWAPPED_OVERALLS, 1000, CELL_PIXELS);

    /* glslang knows this extension, which is for Vulkan and which no GL driver has. */
    write_fragment(tree, "#extension GL_EXT_debug_printf : require", "rgba");
    scratch_write_solid_png(tree, "graphics/textures/hero.png", 7 * 16, 4 * 24,
                            (uint32_t)PAINT << 8 | 0xFF);
    tree_bake(tree, "game.kcat");
    assert_contains(process_expect_line(example, "rejected: "), "fx:sprite/program");
    display_expect_color(example, SWAPPED_OVERALLS, 1000, CELL_PIXELS);

    write_fragment(tree, "", "rgba");
    tree_bake(tree, "game.kcat");
    display_expect_color(example, PAINT, CELL_PIXELS, CELL_PIXELS);
    assert_int_equal(process_stop(example, SIGINT), 0);
}

TEST(the_hot_reload_example_follows_saves_and_survives_a_mistake) {
    edit_while_running("example-hot-reload");
}

TEST(so_does_the_example_with_its_own_renderer) {
    edit_while_running("example-own-renderer");
}

TEST(an_example_outlives_the_removal_of_what_it_draws) {
    scratch tree = tree_sample();
    const char *catalogue = scratch_path(tree, "game.kcat");
    assert_status(run_program("cp", BUILD_DIR "/examples/assets.kcat", catalogue), 0);
    process *example = process_start(
        (command){.arguments = WORDS(built_program("example-tilemap"), "--catalogue", catalogue)});
    display_expect_color(example, OVERALLS, 1, CELL_PIXELS);
    tree_bake(tree, "game.kcat");
    assert_contains(process_expect_line(example, "not drawn: "), "no loaded catalogue has it");
    display_expect_color(example, OVERALLS, 0, 0);
    assert_status(run_program("cp", BUILD_DIR "/examples/assets.kcat", catalogue), 0);
    display_expect_color(example, OVERALLS, 1, CELL_PIXELS);
    assert_int_equal(process_stop(example, SIGINT), 0);
}

static const uint8_t *shoot_dialogue(scratch tree, const char *name, size_t *size) {
    assert_status(run_program_in(tree.path, built_program("example-text"), "--catalogue",
                                 "text.kcat", "--headless", "--screenshot", name),
                  0);
    int width, height;
    const uint8_t *pixels = scratch_read_png(tree, name, &width, &height);
    *size = (size_t)width * (size_t)height * 4;
    return pixels;
}

TEST(the_dialogue_takes_the_words_and_then_the_glyphs_of_a_saved_translation) {
    scratch tree = scratch_new();
    assert_status(run_program("cp", "-r", "examples/text/graphics", tree.path), 0);
    assert_status(run_program_in(tree.path, "ln", "-s", "graphics/words"), 0);
    process *example =
        process_start((command){.arguments = WORDS(built_program("example-text"), "--catalogue",
                                                   tree_bake(tree, "text.kcat"))});
    size_t size;
    const uint8_t *first = shoot_dialogue(tree, "first.png", &size);
    display_expect_picture(example, scratch_path(tree, "first.png"), 0);

    scratch_write(tree, "graphics/words/ja.txt", "陶芸家\n{name}、猫が壺の中で眠っているよ。\n");
    const uint8_t *unbaked = shoot_dialogue(tree, "unbaked.png", &size);
    assert_true(memcmp(unbaked, first, size) != 0);
    display_expect_picture(example, scratch_path(tree, "unbaked.png"), 0);

    tree_bake(tree, "text.kcat");
    assert_true(memcmp(shoot_dialogue(tree, "baked.png", &size), unbaked, size) != 0);
    display_expect_picture(example, scratch_path(tree, "baked.png"), 0);
    assert_int_equal(process_stop(example, SIGINT), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hot_reload_example_follows_saves_and_survives_a_mistake),
        cmocka_unit_test(so_does_the_example_with_its_own_renderer),
        cmocka_unit_test(an_example_outlives_the_removal_of_what_it_draws),
        cmocka_unit_test(the_dialogue_takes_the_words_and_then_the_glyphs_of_a_saved_translation),
    };
    return cmocka_run_group_tests(tests, display_start, display_stop);
}
