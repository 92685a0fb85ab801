#include "tests/cmd/manifestc/helpers.h"

#include "runtime/base/checked.h"
#include "runtime/base/os.h"

#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

/* The sample, with images of several sizes so that jobs finish out of order. */
static scratch tree_with_images(void) {
    scratch tree = tree_sample();
    for (int i = 0; i < 8; i++) {
        write_noise_png(tree, scratch_format("graphics/%cıI é%d.png", "aBiI"[i % 4], i),
                        8 + 23 * (i % 5), (uint64_t)i);
    }
    return tree;
}

/* Takes long enough to be interrupted. */
static scratch slow_tree(int count) {
    scratch tree = scratch_new();
    tree_write_index_list(tree, WORDS(NULL));
    write_noise_png(tree, "graphics/0.png", 256, 1);
    size_t size;
    char *png = scratch_read(tree, "graphics/0.png", &size);
    for (int i = 1; i < count; i++) {
        /* Bytes after the end make each file a different source. */
        png[size] = (char)i;
        scratch_write_bytes(tree, scratch_format("graphics/%d.png", i), png, size + 1);
    }
    return tree;
}

static process *start_build(scratch tree, const char *output) {
    return process_start((command){.arguments = WORDS(built_program("manifestc"), "build",
                                                      tree.path, "-o", output, "--no-cache")});
}

static const char *listing_of(scratch folder) {
    return run_program("ls", "-A", folder.path)->out;
}

TEST(a_build_ends_with_one_line_of_counts_size_and_time) {
    scratch tree = tree_sample();
    const process *build = run_manifestc(tree, "build", ".", "-o", "new/folder/a.kcat");
    assert_status(build, 0);
    assert_string_equal(build->out, "");
    assert_int_equal(count_in(build->err, "\n"), 1);
    double kibibytes = (double)status_of(tree, "new/folder/a.kcat").st_size / 1024;
    assert_contains(build->err, scratch_format("wrote new/folder/a.kcat: 1 program, 1 material, "
                                               "1 sprite, 1 image, %.1f KiB, ",
                                               kibibytes));
    assert_contains(build->err, "s\n");
}

TEST(check_writes_nothing) {
    scratch tree = tree_sample();
    assert_status(run_manifestc(tree, "check", ".", "--werror"), 0);
    assert_string_equal(listing_of(tree), "graphics\n");
}

TEST(text_goes_to_standard_error_and_other_formats_to_standard_output) {
    scratch tree = tree_sample();
    edit_file(tree, "graphics/world.json", "'loop'", "'lop': 1, 'loop'");
    const process *text = run_manifestc(tree, "check", ".");
    assert_status(text, 1);
    assert_string_equal(text->out, "");
    assert_contains(text->err, "graphics/world.json:6:");
    assert_contains(text->err, "check failed: 1 error");
    assert_json_has(run_manifestc(tree, "check", ".", "--format", "json")->out,
                    "{'diagnostics': [{'code': 'unknown-property', 'line': 6}]}");
    assert_json_has(run_manifestc(tree, "check", ".", "--format", "sarif")->out,
                    "{'version': '2.1.0', 'runs': [{'tool': {'driver': {'name': 'manifestc'}}}]}");
    assert_contains(run_manifestc(tree, "check", ".", "--format", "github")->out, "::error ");
}

TEST(a_warning_fails_under_werror_unless_it_is_switched_off) {
    scratch tree = tree_sample();
    edit_file(tree, "graphics/world.json", "'$schema': 'sprite-tileset.schema.json',", "");
    assert_contains(run_manifestc(tree, "check", ".")->err, "[missing-schema]");
    assert_status(run_manifestc(tree, "build", ".", "-o", "a.kcat", "--werror"), 1);
    assert_false(scratch_exists(tree, "a.kcat"));
    const process *quiet = run_manifestc(tree, "build", ".", "-o", "a.kcat", "--werror",
                                         "--no-warn", "missing-schema");
    assert_status(quiet, 0);
    assert_lacks(quiet->err, "warning");
}

TEST(bytes_are_equal_whatever_the_folder_locale_jobs_or_cache) {
    scratch tree = tree_with_images();
    const char *expected = tree_bake(tree, "first.kcat");
    scratch other = scratch_new();
    scratch_make_folder(other, "é [copy]");
    assert_status(
        run_program("cp", "-r", scratch_path(tree, "graphics"), scratch_path(other, "é [copy]")),
        0);
    /* Turkish has a decimal comma, and a capital of i that is not I. */
    assert_status(
        run_program("localedef", "-i", "tr_TR", "-f", "ISO-8859-9", scratch_path(other, "tr_TR")),
        0);
    const char *const settings[] = {"LC_ALL=C", "LC_ALL=C.UTF-8", "LC_ALL=tr_TR"};
    /* The C library leaks its copy of LOCPATH. */
    const char *leaks = "ASAN_OPTIONS=detect_leaks=0";
    const char *const roots[] = {tree.path, "é [copy]", "./é [copy]/../é [copy]/"};
    const char *const jobs[] = {"-j1", "-j2", "-j7"};
    const char *output = scratch_path(other, "out.kcat");
    for (size_t i = 0; i < 6; i++) {
        command build = {WORDS(built_program("manifestc"), "build", roots[i % 3], "-o", output,
                               jobs[(i + i / 3) % 3], i < 3 ? "--no-cache" : NULL),
                         WORDS(settings[i / 2], scratch_format("LOCPATH=%s", other.path), leaks),
                         .folder = other.path};
        const process *built = process_run(build);
        assert_status(built, 0);
        assert_int_equal(count_in(built->err, "wrote nothing new"), i >= 3);
        assert_true(same_bytes(output, expected));
    }
}

TEST(a_damaged_foreign_or_stale_previous_file_changes_no_byte) {
    scratch tree = tree_with_images();
    size_t size;
    const char *expected = tree_bake(tree, "first.kcat");
    char *bytes = scratch_read(tree, "first.kcat", &size);

    scratch_write(tree, "out.kcat", "not a catalogue");
    assert_true(same_bytes(tree_bake(tree, "out.kcat"), expected));
    scratch_write_bytes(tree, "out.kcat", bytes, size / 2);
    assert_true(same_bytes(tree_bake(tree, "out.kcat"), expected));
    bytes[size / 2] ^= 1;
    scratch_write_bytes(tree, "out.kcat", bytes, size);
    assert_true(same_bytes(tree_bake(tree, "out.kcat"), expected));
    assert_status(run_manifestc(tree, "build", ".", "-o", "out.kcat", "--compress", "none"), 0);
    assert_false(same_bytes(scratch_path(tree, "out.kcat"), expected));
    assert_true(same_bytes(tree_bake(tree, "out.kcat"), expected));
}

TEST(an_edit_that_keeps_size_and_time_is_the_only_image_decoded) {
    scratch tree = tree_with_images();
    scratch_write_solid_png(tree, "graphics/hero.png", 8, 4, 0x102030FF);
    const char *output = tree_bake(tree, "out.kcat");
    struct stat before = status_of(tree, "graphics/hero.png");
    scratch_write_solid_png(tree, "graphics/hero.png", 8, 4, 0x302010FF);
    utimensat(AT_FDCWD, scratch_path(tree, "graphics/hero.png"),
              (struct timespec[]){before.st_atim, before.st_mtim}, 0);
    assert_int_equal(status_of(tree, "graphics/hero.png").st_size, before.st_size);
    assert_contains(run_manifestc(tree, "build", ".", "-o", output)->err, "9 images (8 reused)");
    assert_int_equal(baked_color(output, "graphics/hero.png"), 0x302010FF);
}

TEST(a_failed_build_leaves_the_previous_outputs) {
    scratch tree = tree_sample();
    const char *const outputs[] = {"a.kcat", "a.d", "a.h"};
    const char *previous[KILN_COUNT(outputs)];
    assert_status(
        run_manifestc(tree, "build", ".", "-o", "a.kcat", "--depfile", "a.d", "--header", "a.h"),
        0);
    for (size_t i = 0; i < KILN_COUNT(outputs); i++) {
        previous[i] = scratch_path(scratch_new(), outputs[i]);
        assert_status(run_program("cp", scratch_path(tree, outputs[i]), previous[i]), 0);
    }
    edit_file(tree, "graphics/world.json", "'hero'", "'villain'");
    scratch_write_solid_png(tree, "graphics/new.png", 1, 1, 0);
    scratch_write(tree, "graphics/hero.png", "not a PNG");
    const process *build =
        run_manifestc(tree, "build", ".", "-o", "a.kcat", "--depfile", "a.d", "--header", "a.h");
    assert_status(build, 1);
    assert_contains(build->err, "did not write a.kcat: 1 error");
    for (size_t i = 0; i < KILN_COUNT(outputs); i++) {
        assert_true(same_bytes(scratch_path(tree, outputs[i]), previous[i]));
    }
    assert_string_equal(listing_of(tree), ".a.kcat.kiln-cache\na.d\na.h\na.kcat\ngraphics\n");
}

TEST(a_header_or_depfile_that_cannot_be_written_leaves_the_catalogue) {
    scratch tree = tree_sample();
    scratch_write(tree, "a.kcat", "previous");
    const char *const options[] = {"--header", "--depfile"};
    for (size_t i = 0; i < KILN_COUNT(options); i++) {
        const process *build =
            run_manifestc(tree, "build", ".", "-o", "a.kcat", options[i], "a.kcat/x");
        assert_status(build, 1);
        assert_contains(build->err, "a.kcat/x: error: cannot write");
        assert_string_equal(scratch_read(tree, "a.kcat", NULL), "previous");
    }
}

TEST(a_full_disk_leaves_the_previous_catalogue_and_no_litter) {
    scratch tree = tree_with_images();
    scratch out = scratch_new();
    scratch_write(out, "a.kcat", "previous");
    /* In blocks of 512 bytes: room for the messages, and not for the catalogue. */
    const process *build =
        run_program_in(out.path, "sh", "-c", "ulimit -f 16 && exec \"$0\" build \"$1\" -o a.kcat",
                       built_program("manifestc"), tree.path);
    assert_status(build, 1);
    assert_contains(build->err, "[write-failed]");
    assert_string_equal(scratch_read(out, "a.kcat", NULL), "previous");
    assert_string_equal(listing_of(out), "a.kcat\n");
}

TEST(a_build_killed_at_any_moment_leaves_the_old_catalogue_or_the_new) {
    scratch tree = slow_tree(24);
    double start_ms = kiln_now_ms();
    const char *whole = tree_bake(tree, "whole.kcat");
    double duration_ms = kiln_now_ms() - start_ms;
    int interrupted = 0;
    for (int step = 0; step < 10; step++) {
        scratch_write(tree, "a.kcat", "previous");
        process *build = start_build(tree, scratch_path(tree, "a.kcat"));
        sleep_ms((int)(duration_ms * step / 9));
        process_stop(build, SIGKILL);
        bool old = strcmp(scratch_read(tree, "a.kcat", NULL), "previous") == 0;
        assert_true(old || same_bytes(scratch_path(tree, "a.kcat"), whole));
        interrupted += old;
    }
    assert_true(interrupted > 0);
}

TEST(racing_builds_leave_one_whole_catalogue) {
    scratch trees[] = {slow_tree(6), slow_tree(7)};
    const char *wholes[] = {tree_bake(trees[0], "a.kcat"), tree_bake(trees[1], "a.kcat")};
    scratch out = scratch_new();
    const char *output = scratch_path(out, "a.kcat");
    for (int round = 0; round < 4; round++) {
        process *builds[4];
        for (size_t i = 0; i < KILN_COUNT(builds); i++) {
            builds[i] = start_build(trees[i % 2], output);
        }
        for (size_t i = 0; i < KILN_COUNT(builds); i++) {
            assert_int_equal(process_wait(builds[i]), 0);
        }
        assert_true(same_bytes(output, wholes[0]) || same_bytes(output, wholes[1]));
    }
    assert_string_equal(listing_of(out), "a.kcat\n");
}

/* Holds a build still, once it runs, for longer than progress waits to appear. */
static void run_held_build(scratch tree, const char *errors) {
    process *build = process_start(
        (command){WORDS("sh", "-c", "exec \"$0\" build . -o new/a.kcat -j1 --no-cache 2> \"$1\"",
                        built_program("manifestc"), errors),
                  WORDS("TERM=xterm"), .folder = tree.path});
    for (int waited = 0; !scratch_exists(tree, "new") && waited < 30000; waited++) {
        sleep_ms(1);
    }
    process_signal(build, SIGSTOP);
    sleep_ms(150);
    assert_int_equal(process_stop(build, SIGCONT), 0);
    scratch_remove(tree, "new");
}

TEST(a_long_build_shows_progress_on_a_terminal_only) {
    scratch tree = slow_tree(60);
    run_held_build(tree, "log");
    assert_lacks(scratch_read(tree, "log", NULL), "\r");

    int terminal = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    require(terminal >= 0 && unlockpt(terminal) == 0, "cannot open a terminal");
    run_held_build(tree, ptsname(terminal));
    char shown[4096] = "";
    size_t size = 0;
    for (ssize_t got; (got = read(terminal, shown + size, sizeof shown - 1 - size)) > 0;) {
        size += (size_t)got;
    }
    close(terminal);
    assert_contains(shown, " of 60 images");
    assert_contains(shown, "\r\033[Kmanifestc: wrote");
}

TEST(an_index_path_from_the_wrong_folder_is_told_the_right_one) {
    scratch tree = tree_sample();
    const process *run =
        run_manifestc(tree, "check", "graphics", "--index", "graphics/graphics-manifests.json");
    assert_status(run, 1);
    assert_contains(run->err, "so write \"graphics-manifests.json\"");
    run = run_manifestc(tree, "check", ".", "--index", "graphics");
    assert_contains(run->err, "so write \"graphics/graphics-manifests.json\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_build_ends_with_one_line_of_counts_size_and_time),
        cmocka_unit_test(check_writes_nothing),
        cmocka_unit_test(text_goes_to_standard_error_and_other_formats_to_standard_output),
        cmocka_unit_test(a_warning_fails_under_werror_unless_it_is_switched_off),
        cmocka_unit_test(bytes_are_equal_whatever_the_folder_locale_jobs_or_cache),
        cmocka_unit_test(a_damaged_foreign_or_stale_previous_file_changes_no_byte),
        cmocka_unit_test(an_edit_that_keeps_size_and_time_is_the_only_image_decoded),
        cmocka_unit_test(a_failed_build_leaves_the_previous_outputs),
        cmocka_unit_test(a_header_or_depfile_that_cannot_be_written_leaves_the_catalogue),
        cmocka_unit_test(a_full_disk_leaves_the_previous_catalogue_and_no_litter),
        cmocka_unit_test(a_build_killed_at_any_moment_leaves_the_old_catalogue_or_the_new),
        cmocka_unit_test(racing_builds_leave_one_whole_catalogue),
        cmocka_unit_test(a_long_build_shows_progress_on_a_terminal_only),
        cmocka_unit_test(an_index_path_from_the_wrong_folder_is_told_the_right_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
