/* example-stylize in a real window, while manifestc watches its tree. */
#include "tests/support/bake.h"
#include "tests/support/display.h"

#include <signal.h>

enum {
    FLOOR = 0x454566, /* from palettes.png */
    PAINT = 0x00FF00,
    WINDOW = 960 * 540,
};

TEST(keys_and_a_saved_shader_change_the_picture) {
    scratch tree = scratch_new();
    assert_status(run_program("cp", "-rL", "examples/stylize/.", tree.path), 0);
    process *watch =
        process_start((command){.arguments = WORDS(built_program("manifestc"), "watch", ".", "-o",
                                                   "game.kcat", host_target()),
                                .folder = tree.path});
    process_expect_line(watch, "wrote");
    process *example =
        process_start((command){.arguments = WORDS(built_program("example-stylize"), "--catalogue",
                                                   scratch_path(tree, "game.kcat"))});
    display_expect_color(example, FLOOR, WINDOW / 200, WINDOW / 4);

    scratch_write(
        tree, "graphics/stock/pixelate.frag",
        "#version 330 core\nout vec4 color;\nvoid main() { color = vec4(0, 1, 0, 1); }\n");
    display_expect_color(example, PAINT, WINDOW / 5, WINDOW / 4);
    display_send("mousemove", "900", "500", "key", "3");
    display_expect_color(example, PAINT, WINDOW * 9 / 10, WINDOW);
    display_send("key", "p");
    display_expect_color(example, PAINT, 0, 0);
    assert_int_equal(process_stop(example, SIGINT), 0);
    assert_int_equal(process_stop(watch, SIGINT), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_and_a_saved_shader_change_the_picture),
    };
    return cmocka_run_group_tests(tests, display_start, display_stop);
}
