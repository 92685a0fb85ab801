/* What an output may replace. */
#include "tests/cmd/manifestc/helpers.h"

#include "runtime/base/checked.h"

#include <signal.h>
#include <unistd.h>

#define MINE "/* a week of work */\n"
#define BUILD "build", ".", "-o", "a.kcat"
#define EXTRACT "extract", "a.kcat", "graphics/hero.png", "-o"
#define ALL_OUTPUTS "build", ".", "-o", "game.bin", "--header", "ids.h", "--depfile", "deps.mk"

/* One red pixel as zlib's defaults compress it, which is how paint programs save. */
static const char painted[] =
    "\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1\x08\6\0\0\0\x1F\x15\xC4\x89"
    "\0\0\0\rIDAT\x78\x9C\x63\xF8\xCF\xC0\xF0\x1F\0\5\0\1\xFF\x89\x99\x3D\x1D"
    "\0\0\0\0IEND\xAE\x42\x60\x82";

static scratch baked_tree(void) {
    scratch tree = tree_sample();
    tree_bake(tree, "a.kcat");
    return tree;
}

/* Runs manifestc, which must refuse with `code` and leave the file `name` as it was. */
#define assert_spares(tree, name, code, ...)                                                       \
    do {                                                                                           \
        size_t size_, size_after_;                                                                 \
        const char *before_ = scratch_read(tree, name, &size_);                                    \
        const process *run_ = run_manifestc(tree, __VA_ARGS__);                                    \
        assert_status(run_, 1);                                                                    \
        assert_contains(run_->err, "[" code "]");                                                  \
        const char *after_ = scratch_read(tree, name, &size_after_);                               \
        assert_true(size_after_ == size_ && memcmp(after_, before_, size_) == 0);                  \
    } while (0)

TEST(a_hand_written_file_is_replaced_only_with_force) {
    scratch tree = baked_tree();
    for (const char *const *option = WORDS("-o", "--header", "--depfile"); *option; option++) {
        scratch_write(tree, "main.c", MINE);
        assert_spares(tree, "main.c", "would-overwrite", BUILD, *option, "main.c");
        assert_spares(tree, "main.c", "would-overwrite", "watch", ".", "-o", "a.kcat", *option,
                      "main.c");
        assert_status(run_manifestc(tree, BUILD, *option, "main.c", "--force"), 0);
        assert_lacks(scratch_read(tree, "main.c", NULL), MINE);
    }
    scratch_write(tree, "main.c", MINE);
    assert_spares(tree, "main.c", "would-overwrite", EXTRACT, "main.c");
    assert_status(run_manifestc(tree, EXTRACT, "main.c", "--force"), 0);
}

TEST(an_output_replaces_one_of_its_own_kind_and_no_other) {
    scratch tree = baked_tree();
    for (int round = 0; round < 2; round++) {
        scratch_write_solid_png(tree, scratch_format("graphics/it's #%d $.png", round), 1, 1, 0);
        assert_status(run_manifestc(tree, ALL_OUTPUTS), 0);
        assert_status(run_manifestc(tree, ALL_OUTPUTS, "--plain-depfile"), 0);
        assert_status(run_manifestc(tree, EXTRACT, ".out.png"), 0);
    }
    const char *const names[] = {"game.bin", "ids.h", "deps.mk", ".out.png"};
    const char *const options[] = {"-o", "--header", "--depfile"};
    for (size_t i = 0; i < KILN_COUNT(names); i++) {
        for (size_t other = 0; other < KILN_COUNT(options); other++) {
            if (other != i) {
                assert_spares(tree, names[i], "would-overwrite", BUILD, options[other], names[i]);
            }
        }
    }
    assert_spares(tree, "game.bin", "would-overwrite", EXTRACT, "game.bin");
}

TEST(the_outputs_of_the_first_release_are_replaced) {
    scratch tree = tree_sample();
    assert_status(run_program("sh", "-c", "cp \"$(ls fixtures/format-1/*.kcat | head -1)\" \"$0\"",
                              scratch_path(tree, "game.bin")),
                  0);
    /* As an editor on Windows would have saved it again. */
    scratch_write(tree, "ids.h",
                  "\xEF\xBB\xBF/* The names in a Kiln catalogue, written by manifestc --header. "
                  "Do not edit. */\r\n#include <stdint.h>\r\n");
    scratch_write(tree, "deps.mk",
                  "old\\ game.kcat: \\\n  ./. \\\n  my\\ art/graphics/graphics-manifests.json\n\n"
                  "./.:\nmy\\ art/graphics/graphics-manifests.json:\n");
    assert_status(run_manifestc(tree, ALL_OUTPUTS), 0);
    assert_contains(scratch_read(tree, "ids.h", NULL), "SPRITE_WORLD_HERO");
    assert_contains(scratch_read(tree, "deps.mk", NULL), "game.bin:");
}

TEST(a_makefile_is_not_taken_for_a_depfile) {
    scratch tree = tree_sample();
    const char *const *texts =
        WORDS("a.kcat: \\\n  graphics/graphics-manifests.json\n\tmanifestc build . -o $@\n",
              "a.kcat: \\\n  graphics/graphics-manifests.json\n\nclean:\n\trm a.kcat\n",
              "a.kcat: graphics/graphics-manifests.json\n", "main.o: \\\n  main.c\n\nmain.c:\n");
    for (; *texts; texts++) {
        scratch_write(tree, "a.d", *texts);
        assert_spares(tree, "a.d", "would-overwrite", BUILD, "--depfile", "a.d");
    }
}

TEST(art_is_not_taken_for_an_extracted_picture) {
    scratch tree = baked_tree();
    scratch_write_bytes(tree, "art/red.png", painted, sizeof painted - 1);
    int width, height;
    assert_memory_equal(scratch_read_png(tree, "art/red.png", &width, &height), "\xFF\0\0\xFF", 4);
    assert_spares(tree, "art/red.png", "would-overwrite", EXTRACT, "art/red.png");

    assert_status(run_manifestc(tree, EXTRACT, "graphics/deep/copy.png"), 0);
    assert_spares(tree, "graphics/deep/copy.png", "would-overwrite", EXTRACT,
                  "graphics/deep/copy.png");
    assert_int_equal(symlink("graphics/hero.png", scratch_path(tree, "link.png")), 0);
    assert_spares(tree, "graphics/hero.png", "would-overwrite", EXTRACT, "link.png");
    scratch inside = {scratch_path(tree, "graphics/deep")};
    assert_spares(inside, "copy.png", "would-overwrite", "extract", "../../a.kcat",
                  "graphics/hero.png", "-o", "copy.png");
}

TEST(a_project_may_itself_lie_in_a_folder_named_graphics) {
    scratch course = scratch_new();
    scratch_make_folder(course, "graphics/game");
    scratch project = {scratch_path(course, "graphics/game")};
    const char *catalogue = scratch_path(baked_tree(), "a.kcat");
    for (int round = 0; round < 2; round++) {
        assert_status(
            run_manifestc(project, "extract", catalogue, "graphics/hero.png", "-o", ".out.png"), 0);
    }
}

TEST(no_spelling_of_a_path_gets_past_the_check) {
    scratch tree = baked_tree();
    scratch_write(tree, "main.c", MINE);
    assert_int_equal(symlink("main.c", scratch_path(tree, "link.kcat")), 0);
    const char *const *paths = WORDS("link.kcat", "missing/../main.c", "missing/../link.kcat");
    for (; *paths; paths++) {
        assert_spares(tree, "main.c", "would-overwrite", "build", ".", "-o", *paths);
        assert_spares(tree, "main.c", "would-overwrite", EXTRACT, *paths);
    }
}

TEST(a_refusal_comes_before_any_work_and_names_every_file) {
    scratch tree = tree_sample();
    scratch_write(tree, "graphics/world.json", "{");
    scratch_write(tree, "ids.h", MINE);
    scratch_write(tree, "Makefile", MINE);
    const process *run = run_manifestc(tree, "build", ".", "-o", "new/a.kcat", "--header", "ids.h",
                                       "--depfile", "Makefile", "--format", "json");
    assert_status(run, 1);
    assert_json_has(run->out, "{'diagnostics': [{'file': 'Makefile'}, {'file': 'ids.h'}]}");
    assert_false(scratch_exists(tree, "new"));
}

TEST(not_even_force_replaces_a_source_or_another_output) {
    scratch tree = baked_tree();
    assert_spares(tree, "graphics/hero.png", "output-is-input", BUILD, "-o",
                  "graphics/../graphics/hero.png", "--force");
    assert_spares(tree, "graphics/fx.frag", "output-is-input", BUILD, "--header",
                  "graphics/fx.frag", "--force");
    assert_spares(tree, "a.kcat", "output-is-input", BUILD, "--depfile", "./a.kcat", "--force");
    assert_spares(tree, "a.kcat", "output-is-input", BUILD, "--base", "a.kcat", "--force");
    assert_spares(tree, "a.kcat", "output-is-input", EXTRACT, "a.kcat", "--force");
}

TEST(an_empty_file_is_replaced_and_permissions_are_kept) {
    scratch tree = baked_tree();
    const char *const names[] = {"game.bin", "ids.h", "deps.mk", ".out.png"};
    const mode_t modes[] = {0600, 0444, 0660, 0751};
    for (size_t i = 0; i < KILN_COUNT(names); i++) {
        scratch_write(tree, names[i], "");
        assert_int_equal(chmod(scratch_path(tree, names[i]), modes[i]), 0);
    }
    for (int round = 0; round < 2; round++) {
        assert_status(run_manifestc(tree, ALL_OUTPUTS), 0);
        assert_status(run_manifestc(tree, EXTRACT, ".out.png"), 0);
        for (size_t i = 0; i < KILN_COUNT(names); i++) {
            assert_true(status_of(tree, names[i]).st_size > 0);
            assert_int_equal(status_of(tree, names[i]).st_mode & 0777, modes[i]);
        }
    }
}

TEST(a_link_stays_and_its_target_is_replaced) {
    scratch tree = tree_sample();
    scratch_write(tree, "out/real.kcat", "torn");
    assert_int_equal(symlink("out/real.kcat", scratch_path(tree, "link")), 0);
    tree_bake(tree, "link");
    assert_status(run_manifestc(tree, "verify", "out/real.kcat"), 0);
}

TEST(devices_and_pipes_are_written_to_and_not_replaced) {
    scratch tree = baked_tree();
    assert_status(run_manifestc(tree, "build", ".", "-o", "/dev/null", "--header", "/dev/null",
                                "--depfile", "/dev/null"),
                  0);
    const char *script =
        "mkfifo pipe; \"$0\" build . -o pipe & cmp pipe a.kcat; wait $!; test -p pipe\n"
        "\"$0\" build . -o /dev/null --header /dev/stdout | grep SPRITE_WORLD_HERO";
    assert_status(run_program_in(tree.path, "sh", "-ec", script, built_program("manifestc")), 0);
    const process *full = run_manifestc(tree, EXTRACT, "/dev/full");
    assert_status(full, 1);
    assert_contains(full->err, "No space left");
}

TEST(only_diagnostics_are_removed_or_replaced_beside_the_catalogue) {
    scratch tree = tree_sample();
    scratch_write(tree, "a.kcat.errors", MINE);
    assert_status(run_manifestc(tree, BUILD), 0);
    assert_string_equal(scratch_read(tree, "a.kcat.errors", NULL), MINE);
    assert_spares(tree, "a.kcat.errors", "would-overwrite", "watch", ".", "-o", "a.kcat");

    scratch_write(tree, "a.kcat.errors", "a.json:1:1: error: no [json-syntax]\n");
    assert_status(run_manifestc(tree, BUILD), 0);
    assert_false(scratch_exists(tree, "a.kcat.errors"));
}

TEST(watch_spares_a_file_that_takes_an_outputs_place_later) {
    scratch tree = tree_sample();
    process *watch = process_start((command){
        WORDS(built_program("manifestc"), "watch", ".", "-o", "a.kcat", "--header", "ids.h"),
        .folder = tree.path});
    process_expect_line(watch, "wrote a.kcat");
    scratch_write(tree, "ids.h", MINE);
    scratch_write_solid_png(tree, "graphics/hero.png", 8, 4, 0x00FF00FF);
    process_expect_line(watch, "[would-overwrite]");
    assert_string_equal(scratch_read(tree, "ids.h", NULL), MINE);

    scratch_remove(tree, "ids.h");
    scratch_write_solid_png(tree, "graphics/hero.png", 8, 4, 0x0000FFFF);
    process_expect_line(watch, "wrote a.kcat");
    assert_int_equal(process_stop(watch, SIGTERM), 0);
}

TEST(a_catalogues_path_cannot_become_a_recipe_in_its_depfile) {
    scratch tree = tree_sample();
    for (const char *const *name = WORDS("a:;date #.kcat", "a\nb.kcat"); *name; name++) {
        assert_status(run_manifestc(tree, "build", ".", "-o", *name, "--depfile", "a.d"), 1);
        assert_false(scratch_exists(tree, "a.d"));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hand_written_file_is_replaced_only_with_force),
        cmocka_unit_test(an_output_replaces_one_of_its_own_kind_and_no_other),
        cmocka_unit_test(the_outputs_of_the_first_release_are_replaced),
        cmocka_unit_test(a_makefile_is_not_taken_for_a_depfile),
        cmocka_unit_test(art_is_not_taken_for_an_extracted_picture),
        cmocka_unit_test(a_project_may_itself_lie_in_a_folder_named_graphics),
        cmocka_unit_test(no_spelling_of_a_path_gets_past_the_check),
        cmocka_unit_test(a_refusal_comes_before_any_work_and_names_every_file),
        cmocka_unit_test(not_even_force_replaces_a_source_or_another_output),
        cmocka_unit_test(an_empty_file_is_replaced_and_permissions_are_kept),
        cmocka_unit_test(a_link_stays_and_its_target_is_replaced),
        cmocka_unit_test(devices_and_pipes_are_written_to_and_not_replaced),
        cmocka_unit_test(only_diagnostics_are_removed_or_replaced_beside_the_catalogue),
        cmocka_unit_test(watch_spares_a_file_that_takes_an_outputs_place_later),
        cmocka_unit_test(a_catalogues_path_cannot_become_a_recipe_in_its_depfile),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
