/* example-forward in a real window, while manifestc watches its tree. */
#include "tests/support/bake.h"
#include "tests/support/display.h"

#include <signal.h>

enum {
    PIXELS = 960 * 540,
    MAGENTA = 0xFF00FF,
    GREEN = 0x00FF00,
};

static void save_shader(scratch tree, const char *name, const char *light) {
    char *text = scratch_read(tree, name, NULL);
    *strrchr(text, '}') = '\0';
    scratch_write(tree, name, scratch_format("%s    color.rgb = 1000.0 * %s;\n}\n", text, light));
}

TEST(the_picture_changes_when_a_shader_is_saved) {
    scratch tree = scratch_new();
    assert_status(run_program("cp", "-rL", "examples/forward/graphics", tree.path), 0);
    save_shader(tree, "graphics/sky.frag", "vec3(0.0, 1.0, 0.0)");
    const char *catalogue = tree_bake(tree, "scene.kcat");
    process *watcher =
        process_start((command){.arguments = WORDS(built_program("manifestc"), "watch", tree.path,
                                                   "-o", catalogue, host_target())});
    process *example = process_start(
        (command){.arguments = WORDS(built_program("example-forward"), "--catalogue", catalogue)});
    display_expect_color(example, GREEN, PIXELS / 10, PIXELS / 2);

    save_shader(tree, "graphics/sky.frag", "vec3(1.0, 0.0, 1.0)");
    display_expect_color(example, MAGENTA, PIXELS / 10, PIXELS / 2);
    assert_int_equal(process_stop(example, SIGINT), 0);
    assert_lacks(example->err, "not drawn");
    process_stop(watcher, SIGINT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_picture_changes_when_a_shader_is_saved),
    };
    return cmocka_run_group_tests(tests, display_start, display_stop);
}
