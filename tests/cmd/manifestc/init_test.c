#include "tests/cmd/manifestc/helpers.h"

#include <libgen.h>

static scratch starter(void) {
    scratch folder = scratch_new();
    assert_status(run_manifestc(folder, "init", "my game/assets"), 0);
    return (scratch){scratch_path(folder, "my game/assets")};
}

TEST(the_starter_passes_check_with_no_warning) {
    const process *check = run_manifestc(starter(), "check", ".", "--werror");
    assert_status(check, 0);
    assert_contains(check->err, "1 program, 1 material, 2 sprites, 1 tileset, 1 font");
}

TEST(the_starter_draws_its_own_pixels) {
    scratch tree = starter();
    assert_status(run_program_in(tree.path, built_program("kilnview"), tree_bake(tree, "a.kcat"),
                                 "--headless", "--asset", "game:flame", "--screenshot", "shot.png"),
                  0);
    int width;
    int height;
    int sheet_width;
    const uint8_t *sheet =
        scratch_read_png(tree, "graphics/art/flame/burn_1.png", &sheet_width, &height);
    const uint8_t *shot = scratch_read_png(tree, "shot.png", &width, &height);
    assert_true(width == 12 && height == 14);
    for (int i = 0; i < width * height; i++) {
        const uint8_t *source = sheet + (i / width * sheet_width + i % width) * 4;
        assert_int_equal(shot[i * 4 + 3], source[3]);
        /* Colour is bled under what is clear. */
        assert_true(source[3] == 0 || memcmp(shot + i * 4, source, 3) == 0);
    }
    assert_int_equal(shot[(10 * width + 6) * 4 + 3], 255);
}

TEST(each_schema_hint_leads_to_the_current_schema) {
    scratch tree = starter();
    const char *const *documents = WORDS(
        "graphics/graphics-manifests.json", "graphics/shaders/sprite.json",
        "graphics/definitions/sprites.json", "graphics/fonts/fonts.json", "graphics/art.json");
    for (; *documents; documents++) {
        const char *key = "\"$schema\": \"";
        const char *text = scratch_read(tree, *documents, NULL);
        assert_contains(text, key);
        const char *value = strstr(text, key) + strlen(key);
        char *hint = scratch_format("%.*s", (int)strcspn(value, "\""), value);
        const char *folder = dirname(scratch_format("%s", scratch_path(tree, *documents)));
        assert_string_equal(scratch_read((scratch){folder}, hint, NULL),
                            scratch_read((scratch){"schemas"}, basename(hint), NULL));
    }
}

TEST(every_schema_is_there_since_they_refer_to_each_other) {
    const char *listing = run_program("ls", scratch_path(starter(), "graphics/schemas"))->out;
    assert_string_equal(listing, run_program_in("schemas", "sh", "-c", "ls *.json")->out);
}

TEST(a_folder_named_graphics_is_used_as_it_is) {
    scratch folder = scratch_new();
    assert_status(run_manifestc(folder, "init", "graphics/"), 0);
    assert_true(scratch_exists(folder, "graphics/graphics-manifests.json"));
    assert_status(run_manifestc(folder, "check", "graphics", "--werror"), 0);
}

TEST(if_one_file_exists_none_is_written) {
    scratch folder = scratch_new();
    scratch_write(folder, "graphics/shaders/sprite.frag", "mine");
    const process *init = run_manifestc(folder, "init", ".");
    assert_status(init, 1);
    assert_contains(init->err, "graphics/shaders/sprite.frag: error: this file exists");
    assert_string_equal(run_program_in(folder.path, "find", ".", "-type", "f")->out,
                        "./graphics/shaders/sprite.frag\n");
    assert_string_equal(scratch_read(folder, "graphics/shaders/sprite.frag", NULL), "mine");
    assert_status(run_manifestc(folder, "init", ".", "--force"), 0);
    assert_status(run_manifestc(folder, "check", ".", "--werror"), 0);
}

TEST(a_failure_halfway_leaves_nothing_in_the_way_of_another_attempt) {
    scratch folder = scratch_new();
    scratch_write(folder, "graphics/textures", "a file");
    assert_status(run_manifestc(folder, "init", "."), 1);
    scratch_remove(folder, "graphics/textures");
    assert_status(run_manifestc(folder, "init", "."), 0);
}

TEST(the_suggested_command_can_be_pasted_whatever_the_folder_is_called) {
    scratch folder = scratch_new();
    const char *advice = strstr(run_manifestc(folder, "init", "Al's \"$art\"")->out, "build ");
    assert_non_null(advice);
    const char *line = scratch_format("\"$0\" %.*s", (int)strcspn(advice, "\n"), advice);
    assert_status(run_program_in(folder.path, "sh", "-c", line, built_program("manifestc")), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_starter_passes_check_with_no_warning),
        cmocka_unit_test(the_starter_draws_its_own_pixels),
        cmocka_unit_test(each_schema_hint_leads_to_the_current_schema),
        cmocka_unit_test(every_schema_is_there_since_they_refer_to_each_other),
        cmocka_unit_test(a_folder_named_graphics_is_used_as_it_is),
        cmocka_unit_test(if_one_file_exists_none_is_written),
        cmocka_unit_test(a_failure_halfway_leaves_nothing_in_the_way_of_another_attempt),
        cmocka_unit_test(the_suggested_command_can_be_pasted_whatever_the_folder_is_called),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
