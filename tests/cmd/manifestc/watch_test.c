#include "tests/cmd/manifestc/helpers.h"

#include "runtime/base/checked.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#define GREEN 0x00FF00FF
#define BLUE 0x0000FFFF

/* Longer than any wait that follows a whole file. */
#define STILL_MS 150

typedef struct session {
    scratch tree;
    const char *output;
    process *watch;
} session;

/* Every output lies inside the tree, where watch could mistake it for a change. */
static session start_watch(scratch tree, const char *root) {
    command watch = {
        .arguments = WORDS(built_program("manifestc"), "watch", root, "-o", "game.kcat",
                           "--depfile", "out/game.d", "--header", "out/assets.h"),
        .folder = tree.path,
    };
    return (session){tree, scratch_path(tree, "game.kcat"), process_start(watch)};
}

/* The next build, and not some later one, has this outcome. */
static void expect_build(session work, bool good) {
    const char *line = process_expect_line(work.watch, "manifestc: ");
    require(strstr(line, good ? "wrote" : "did not write"), "unexpected outcome:\n%s",
            work.watch->err);
}

static void expect_no_build(session work) {
    require(!process_wait_for_line(work.watch, "manifestc: ", STILL_MS), "a needless build:\n%s",
            work.watch->err);
}

static void expect_color(session work, const char *image, uint32_t color) {
    expect_build(work, true);
    assert_int_equal(baked_color(work.output, image), color);
}

/* For a change of several steps, which a slow machine may turn into several builds. */
static void await_color(session work, const char *image, uint32_t color) {
    do {
        process_expect_line(work.watch, "wrote");
    } while (baked_color(work.output, image) != color);
}

/* The first line comes before the watches are placed; by the end of this they are. */
static session watch_tree(scratch tree) {
    session work = start_watch(tree, ".");
    expect_build(work, true);
    expect_no_build(work);
    return work;
}

static void finish(session work) {
    assert_int_equal(process_stop(work.watch, SIGINT), 0);
}

static void save_by_rename(scratch tree, const char *name, uint32_t color) {
    scratch_write_solid_png(tree, "saving.tmp", 8, 4, color);
    scratch_rename(tree, "saving.tmp", name);
}

static long status_number(const process *child, const char *field) {
    const char *status = run_program("cat", scratch_format("/proc/%d/status", child->pid))->out;
    assert_contains(status, field);
    return strtol(strstr(status, field) + strlen(field), NULL, 10);
}

TEST(each_way_of_saving_gives_one_good_build) {
    session work = watch_tree(tree_sample());
    const char *hero = "graphics/hero.png";
    scratch_write_solid_png(work.tree, hero, 8, 4, GREEN);
    expect_color(work, hero, GREEN);

    save_by_rename(work.tree, hero, BLUE);
    expect_color(work, hero, BLUE);

    scratch_remove(work.tree, hero);
    sleep_ms(30);
    scratch_write_solid_png(work.tree, hero, 8, 4, GREEN);
    expect_color(work, hero, GREEN);

    scratch_rename(work.tree, hero, "graphics/hero.png~");
    scratch_write_solid_png(work.tree, hero, 8, 4, BLUE);
    scratch_remove(work.tree, "graphics/hero.png~");
    expect_color(work, hero, BLUE);

    scratch_write_solid_png(work.tree, "elsewhere", 8, 4, GREEN);
    scratch_remove(work.tree, hero);
    assert_int_equal(link(scratch_path(work.tree, "elsewhere"), scratch_path(work.tree, hero)), 0);
    expect_color(work, hero, GREEN);
    expect_no_build(work);
    finish(work);
}

TEST(a_write_through_a_hard_link_is_seen_after_the_next_save) {
    scratch tree = tree_sample();
    scratch outside = scratch_new();
    scratch_write_solid_png(tree, "graphics/other.png", 8, 4, BLUE);
    assert_int_equal(link(scratch_path(tree, "graphics/other.png"), scratch_path(outside, "a")), 0);
    sleep_ms(50);
    session work = watch_tree(tree);
    scratch_write_solid_png(outside, "a", 8, 4, GREEN);
    scratch_write_solid_png(tree, "graphics/hero.png", 8, 4, GREEN);
    await_color(work, "graphics/other.png", GREEN);
    finish(work);
}

TEST(a_slow_write_in_place_is_built_when_its_writer_closes_it) {
    session work = watch_tree(tree_sample());
    scratch_write_solid_png(work.tree, "next", 8, 4, GREEN);
    size_t size;
    const char *png = scratch_read(work.tree, "next", &size);
    const char *const *names = WORDS("graphics/hero.png", "graphics/new.png");
    for (; *names; names++) {
        int file = open(scratch_path(work.tree, *names), O_WRONLY | O_CREAT | O_TRUNC, 0666);
        expect_no_build(work);
        assert_int_equal(write(file, png, size / 2), size / 2);
        expect_no_build(work);
        assert_int_equal(write(file, png + size / 2, size - size / 2), size - size / 2);
        close(file);
        expect_color(work, *names, GREEN);
    }
    finish(work);
}

TEST(a_writer_that_never_closes_its_file_is_not_waited_for_forever) {
    session work = watch_tree(tree_sample());
    int file = open(scratch_path(work.tree, "graphics/fx.frag"), O_WRONLY | O_APPEND);
    dprintf(file, "int appended;\n");
    expect_build(work, true);
    assert_contains(baked_glsl(work.output), "int appended;");
    close(file);
    finish(work);
}

TEST(a_new_include_is_followed_from_before_it_exists) {
    session work = watch_tree(tree_sample());
    edit_file(work.tree, "graphics/fx.frag", "uniform", "#include '.lib/deep/tone.glsl'\nuniform");
    expect_build(work, false);
    scratch_write(work.tree, ".staging/deep/tone.glsl", "int first;\n");
    scratch_rename(work.tree, ".staging", "graphics/.lib");
    expect_build(work, true);
    expect_no_build(work);
    scratch_write(work.tree, "graphics/.lib/deep/tone.glsl", "int second;\n");
    expect_build(work, true);
    assert_contains(baked_glsl(work.output), "int second;");
    finish(work);
}

TEST(new_and_removed_folders_and_indexes_are_followed) {
    session work = watch_tree(tree_sample());
    scratch level = {scratch_path(work.tree, "levels/cave")};
    scratch_make_folder(work.tree, "levels/cave");
    scratch_write_solid_png(level, "graphics/a/b/bat.png", 4, 4, GREEN);
    await_color(work, "levels/cave/graphics/a/b/bat.png", GREEN);

    tree_write_sheets(level, "cave.json", "cave",
                      "'texture': 'a/b/bat.png', 'sprites': {'bat': {" GRID(4, 4, 1, 1) "}}");
    tree_write_index(level, "cave.json");
    process_expect_line(work.watch, "2 sprites");
    scratch_rename(work.tree, "levels", "stages");
    await_color(work, "stages/cave/graphics/a/b/bat.png", GREEN);
    scratch_write_solid_png(work.tree, "stages/cave/graphics/a/b/bat.png", 4, 4, BLUE);
    await_color(work, "stages/cave/graphics/a/b/bat.png", BLUE);
    scratch_remove(work.tree, "stages");
    await_color(work, "stages/cave/graphics/a/b/bat.png", 0);
    finish(work);
}

TEST(a_burst_such_as_a_branch_switch_is_one_build) {
    session work = watch_tree(tree_sample());
    /* Stopped, so that a busy machine cannot put a pause between two files. */
    process_signal(work.watch, SIGSTOP);
    scratch_remove(work.tree, "graphics");
    scratch branch = tree_sample();
    for (int i = 0; i < 200; i++) {
        scratch_write_solid_png(branch, scratch_format("graphics/%d/%d.png", i % 9, i), 2, 2, BLUE);
    }
    assert_status(run_program("cp", "-r", scratch_path(branch, "graphics"), work.tree.path), 0);
    process_signal(work.watch, SIGCONT);
    expect_color(work, "graphics/1/199.png", BLUE);
    expect_no_build(work);
    save_by_rename(work.tree, "graphics/1/199.png", GREEN);
    expect_color(work, "graphics/1/199.png", GREEN);
    assert_contains(work.watch->err, "201 images (200 reused)");
    finish(work);
}

TEST(the_diagnostics_beside_the_catalogue_start_with_the_errors) {
    scratch tree = scratch_new();
    assert_status(run_manifestc(tree, "init", "."), 0);
    edit_file(tree, "graphics/definitions/sprites.json",
              "\"$schema\": \"../schemas/sprite-tileset.schema.json\",", "");
    session work = watch_tree(tree);
    edit_file(tree, "graphics/shaders/sprite.frag", "out_Color =", "colour =");
    expect_build(work, false);
    const char *text = scratch_read(tree, "game.kcat.errors", NULL);
    assert_contains(text, "[glsl-compile]");
    assert_contains(strstr(text, "[glsl-compile]"), "[missing-schema]");
    finish(work);
}

TEST(a_failed_build_keeps_the_catalogue_and_leaves_its_diagnostics_beside_it) {
    session work = watch_tree(tree_sample());
    ino_t before = status_of(work.tree, "game.kcat").st_ino;
    edit_file(work.tree, "graphics/fx.frag", "color =", "colour =");
    expect_build(work, false);
    assert_int_equal(status_of(work.tree, "game.kcat").st_ino, before);
    assert_contains(scratch_read(work.tree, "game.kcat.errors", NULL), "graphics/fx.frag:5:");
    expect_no_build(work);
    edit_file(work.tree, "graphics/fx.frag", "colour =", "color =");
    expect_build(work, true);
    assert_false(scratch_exists(work.tree, "game.kcat.errors"));
    finish(work);
}

TEST(it_starts_on_a_broken_tree_and_recovers) {
    scratch tree = tree_sample();
    scratch_rename(tree, "graphics/hero.png", "graphics/Hero.png");
    edit_file(tree, "graphics/graphics-manifests.json", "]", "],");
    session work = start_watch(tree, ".");
    expect_build(work, false);
    expect_no_build(work);
    edit_file(tree, "graphics/graphics-manifests.json", "],", "]");
    expect_build(work, false);
    assert_contains(scratch_read(tree, "game.kcat.errors", NULL), "[path-case]");
    scratch_rename(tree, "graphics/Hero.png", "graphics/hero.png");
    expect_color(work, "graphics/hero.png", 0xFF0000FF);
    finish(work);
}

TEST(the_root_may_be_missing_at_first_and_be_replaced_later) {
    session work = start_watch(scratch_new(), "far/assets");
    expect_build(work, false);
    for (int round = 0; round < 2; round++) {
        scratch tree = tree_sample();
        scratch_write_solid_png(tree, "graphics/hero.png", 8, 4, round ? BLUE : GREEN);
        if (round > 0) {
            scratch_rename(work.tree, "far", "old");
        }
        scratch_make_folder(work.tree, "far");
        assert_int_equal(rename(tree.path, scratch_path(work.tree, "far/assets")), 0);
        await_color(work, "graphics/hero.png", round ? BLUE : GREEN);
    }
    finish(work);
}

TEST(a_file_behind_a_link_is_followed) {
    scratch tree = tree_sample();
    scratch art = scratch_new();
    scratch_write_solid_png(art, "hero.png", 8, 4, GREEN);
    scratch_remove(tree, "graphics/hero.png");
    assert_int_equal(
        symlink(scratch_path(art, "hero.png"), scratch_path(tree, "graphics/hero.png")), 0);
    session work = watch_tree(tree);
    save_by_rename(art, "hero.png", BLUE);
    expect_color(work, "graphics/hero.png", BLUE);
    finish(work);
}

TEST(a_changed_base_is_checked_again) {
    scratch game = tree_sample();
    scratch mod = tree_sample();
    tree_write_index(mod, "world.json");
    command watch = {
        .arguments = WORDS(built_program("manifestc"), "watch", mod.path, "-o",
                           scratch_path(mod, "a.kcat"), "--base", tree_bake(game, "a.kcat")),
    };
    session work = {.watch = process_start(watch)};
    expect_build(work, true);
    edit_file(game, "graphics/fx.json", "'name': 'material'", "'name': 'other'");
    tree_write_index(game, "fx.json");
    tree_bake(game, "a.kcat");
    process_expect_line(work.watch, "did not write");
    finish(work);
}

TEST(a_save_at_any_moment_of_the_first_build_is_not_missed) {
    for (int delay_ms = 0; delay_ms < 64; delay_ms += 8) {
        session work = start_watch(tree_sample(), ".");
        sleep_ms(delay_ms);
        const char *image = delay_ms % 16 ? "graphics/hero.png" : "graphics/new.png";
        save_by_rename(work.tree, image, GREEN);
        await_color(work, image, GREEN);
        finish(work);
    }
}

TEST(it_sleeps_while_nothing_changes_and_ignores_what_it_does_not_read) {
    session work = watch_tree(tree_sample());
    long switches = status_number(work.watch, "\nvoluntary_ctxt_switches:");
    sleep_ms(300);
    assert_int_equal(status_number(work.watch, "\nvoluntary_ctxt_switches:"), switches);
    assert_contains(run_program("cat", scratch_format("/proc/%d/status", work.watch->pid))->out,
                    "(sleeping)");

    const char *const *names = WORDS("notes.txt", "graphics/unlisted.json", "graphics/.hero.png",
                                     "graphics/fx.frag~", ".git/objects/a.png");
    for (; *names; names++) {
        scratch_write(work.tree, *names, "x");
    }
    scratch_read(work.tree, "graphics/hero.png", NULL);
    expect_no_build(work);
    finish(work);
}

TEST(each_signal_stops_it_cleanly) {
    const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < KILN_COUNT(signals); i++) {
        session work = start_watch(tree_sample(), ".");
        expect_build(work, true);
        save_by_rename(work.tree, "graphics/hero.png", GREEN);
        sleep_ms(3 + 2 * (int)i);
        assert_int_equal(process_stop(work.watch, signals[i]), 0);
        assert_status(run_manifestc(work.tree, "verify", "game.kcat"), 0);
        assert_string_equal(run_program("ls", "-A", work.tree.path)->out,
                            ".game.kcat.kiln-cache\ngame.kcat\ngraphics\nout\n");
    }
}

TEST(a_signal_does_not_wait_for_a_long_build) {
    session work = watch_tree(tree_sample());
    ino_t before = status_of(work.tree, "game.kcat").st_ino;
    /* Bytes after its end make each copy of one large picture a source of its own. */
    scratch_write_solid_png(work.tree, "large", 2048, 2048, GREEN);
    size_t size;
    char *png = scratch_read(work.tree, "large", &size);
    for (int i = 0; i < 256; i++) {
        png[size] = (char)i;
        scratch_write_bytes(work.tree, scratch_format(".staging/%d.png", i), png, size + 1);
    }
    scratch_rename(work.tree, ".staging", "graphics/large");
    expect_no_build(work);
    /* Held still, so that the build cannot finish however fast the machine is. */
    process_signal(work.watch, SIGTERM);
    sleep_ms(20);
    process_signal(work.watch, SIGSTOP);
    sleep_ms(1100);
    assert_int_equal(process_stop(work.watch, SIGCONT), 0);
    assert_int_equal(status_of(work.tree, "game.kcat").st_ino, before);
}

static void rebuild_often(session work, int rounds) {
    for (int i = 0; i < rounds; i++) {
        edit_file(work.tree, "graphics/fx.frag", "color =", "colour =");
        expect_build(work, false);
        edit_file(work.tree, "graphics/fx.frag", "colour =", "color =");
        expect_build(work, true);
    }
    expect_no_build(work);
}

static int count_descriptors(const process *child) {
    return count_in(run_program("ls", scratch_format("/proc/%d/fd", child->pid))->out, "\n");
}

TEST(many_builds_take_no_more_memory_or_descriptors_than_a_few) {
    session work = watch_tree(tree_sample());
    rebuild_often(work, 10);
    long kibibytes = status_number(work.watch, "RssAnon:");
    int descriptors = count_descriptors(work.watch);
    rebuild_often(work, 50);
    assert_int_equal(count_descriptors(work.watch), descriptors);
    /* AddressSanitizer holds freed memory back, and reports leaks itself. */
    if (!strstr(BUILD_DIR, "address")) {
        assert_in_range(status_number(work.watch, "RssAnon:"), 0, kibibytes + 1024);
    }
    finish(work);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_way_of_saving_gives_one_good_build),
        cmocka_unit_test(a_write_through_a_hard_link_is_seen_after_the_next_save),
        cmocka_unit_test(a_slow_write_in_place_is_built_when_its_writer_closes_it),
        cmocka_unit_test(a_writer_that_never_closes_its_file_is_not_waited_for_forever),
        cmocka_unit_test(a_new_include_is_followed_from_before_it_exists),
        cmocka_unit_test(new_and_removed_folders_and_indexes_are_followed),
        cmocka_unit_test(a_burst_such_as_a_branch_switch_is_one_build),
        cmocka_unit_test(the_diagnostics_beside_the_catalogue_start_with_the_errors),
        cmocka_unit_test(a_failed_build_keeps_the_catalogue_and_leaves_its_diagnostics_beside_it),
        cmocka_unit_test(it_starts_on_a_broken_tree_and_recovers),
        cmocka_unit_test(the_root_may_be_missing_at_first_and_be_replaced_later),
        cmocka_unit_test(a_file_behind_a_link_is_followed),
        cmocka_unit_test(a_changed_base_is_checked_again),
        cmocka_unit_test(a_save_at_any_moment_of_the_first_build_is_not_missed),
        cmocka_unit_test(it_sleeps_while_nothing_changes_and_ignores_what_it_does_not_read),
        cmocka_unit_test(each_signal_stops_it_cleanly),
        cmocka_unit_test(a_signal_does_not_wait_for_a_long_build),
        cmocka_unit_test(many_builds_take_no_more_memory_or_descriptors_than_a_few),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
