#include "tests/support/typeset.h"

static scratch tree;

static int bake(__attribute__((unused)) void **state) {
    tree = tree_with_fonts(
        "'f': {'file': 'sans.ttf', 'size': 32, 'characters_from': ['words.txt']}", "سلام ﺳﻼﻡ");
    kiln_release(typeset_bake(tree));
    return 0;
}

#define view(...)                                                                                  \
    run_program_in(tree.path, built_program("kilnview"), "a.kcat", "--headless", "--screenshot",   \
                   "shot.png", __VA_ARGS__)

TEST(text_is_shaped_and_white_on_transparent) {
    int width, height, joined_width;
    assert_status(view("--asset", "t:f", "--text", "ﺳﻼﻡ"), 0);
    const uint8_t *joined = scratch_read_png(tree, "shot.png", &joined_width, &height);
    assert_status(view("--asset", "t:f", "--text", "سلام"), 0);
    const uint8_t *pixels = scratch_read_png(tree, "shot.png", &width, &height);
    assert_int_equal(width, joined_width);
    assert_memory_equal(pixels, joined, (size_t)(width * height * 4));
    int inked = 0;
    for (const uint8_t *pixel = pixels; pixel < pixels + width * height * 4; pixel += 4) {
        assert_true(pixel[3] == 0 || (pixel[0] & pixel[1] & pixel[2]) == 255);
        inked += pixel[3] > 0;
    }
    assert_in_range(inked, 100, width * height / 2);
}

TEST(a_width_wraps_it) {
    int width, one_line, height;
    assert_status(view("--asset", "t:f", "--text", "one one one"), 0);
    scratch_read_png(tree, "shot.png", &width, &one_line);
    assert_status(view("--asset", "t:f", "--text", "one one one", "--width", "100"), 0);
    scratch_read_png(tree, "shot.png", &width, &height);
    assert_int_equal(width, 100);
    assert_in_range(height, 3 * one_line - 3, 3 * one_line);
}

TEST(text_needs_a_font_and_a_font_no_text) {
    assert_status(view("--asset", "t:f"), 0);
    process *run = view("--asset", "t:f#0", "--text", "a");
    assert_status(run, 1);
    assert_contains(run->err, "there is no font \"t:f#0\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_is_shaped_and_white_on_transparent),
        cmocka_unit_test(a_width_wraps_it),
        cmocka_unit_test(text_needs_a_font_and_a_font_no_text),
    };
    return cmocka_run_group_tests(tests, bake, NULL);
}
