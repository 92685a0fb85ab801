/* Input that is far too large or too wrong, and too little memory. */
#include "tests/cmd/manifestc/helpers.h"

#include "compiler/json/json.h"

#include <stdio.h>

/* A sanitizer reserves more memory than any cap would allow. */
static bool can_cap(void) {
    return !strstr(BUILD_DIR, "address");
}

static const process *run_capped(scratch tree, int mebibytes, const char *arguments) {
    const char *cap = can_cap() ? scratch_format("ulimit -d %d; ", mebibytes << 10) : "";
    return run_program_in(tree.path, "sh", "-c", scratch_format("%sexec \"$0\" %s", cap, arguments),
                          built_program("manifestc"));
}

static void write_repeated(scratch tree, const char *name, const char *start, const char *item,
                           int count, const char *end) {
    scratch_write(tree, name, json_quotes(start));
    FILE *file = fopen(scratch_path(tree, name), "a");
    assert_non_null(file);
    for (int i = 0; i < count; i++) {
        fputs(item, file);
    }
    fputs(json_quotes(end), file);
    assert_int_equal(fclose(file), 0);
}

static scratch index_of_numbers(int count) {
    scratch tree = scratch_new();
    write_repeated(tree, "graphics/graphics-manifests.json", "{'version': '2.0', 'manifests': [",
                   "0,", count - 1, "0]}");
    return tree;
}

TEST(one_mistake_repeated_is_one_diagnostic_in_every_format) {
    scratch tree = index_of_numbers(20000);
    for (const char *const *format = WORDS("text", "json", "github", "sarif"); *format; format++) {
        const process *run = run_manifestc(tree, "check", ".", "--format", *format);
        const char *all = scratch_format("%s%s", run->out, run->err);
        assert_status(run, 1);
        assert_int_equal(count_in(all, "must be a string"), 1);
        assert_contains(all, "(and 19999 more like it)");
        assert_contains(run->err, "check failed: 20000 errors");
    }
    const process *each = run_manifestc(tree, "check", ".", "--no-group");
    assert_int_equal(count_in(each->err, "must be a string"), 20000);
}

/* Kept whole, they would take twice the cap. */
TEST(errors_take_little_memory_beside_their_document) {
    const process *run = run_capped(index_of_numbers(300000), 110, "check .");
    assert_status(run, 1);
    assert_contains(run->err, "check failed: 300000 errors");
}

/* 400 sprites, each with the 80 clips of one profile. */
static void bake_crowd(scratch tree, int duration_ms, const char *output) {
    const char *clips = "", *sprites = "";
    for (int i = 0; i < 80; i++) {
        clips = scratch_format("%s%s'c%d': {'row_offset': 0, 'columns': [0, 1, 2, 3],"
                               " 'frame_duration_ms': %d, 'loop': true}",
                               clips, i ? "," : "", i, duration_ms);
    }
    for (int i = 0; i < 400; i++) {
        sprites = scratch_format("%s%s's%d': {'animation_profile': 'p', " GRID(2, 4, 1, 4) "}",
                                 sprites, i ? "," : "", i);
    }
    tree_write_sheets(tree, "world.json", "world",
                      scratch_format("'texture': 'hero.png', 'sprites': {%s}, 'animation_profiles':"
                                     " {'p': {'facings': {'south': 0}, 'clips': {%s}}}",
                                     sprites, clips));
    tree_bake(tree, output);
}

/* Held whole, each of these documents takes more than the cap. */
TEST(inspect_and_diff_hold_one_asset_at_a_time) {
    scratch tree = tree_sample();
    bake_crowd(tree, 100, "a.kcat");
    bake_crowd(tree, 200, "b.kcat");
    assert_status(run_capped(tree, 24, "inspect a.kcat --json > a.json"), 0);
    assert_int_equal(count_in(scratch_read(tree, "a.json", NULL), "\"c79\""), 400);
    const process *diff = run_capped(tree, 24, "diff a.kcat b.kcat");
    assert_contains(diff->out, "0 added, 0 removed, 400 changed");
}

TEST(an_imports_repeated_warning_is_short_too) {
    scratch tree = scratch_new();
    scratch_write_solid_png(tree, "art/coin.png", 1, 1, 0);
    for (int i = 0; i < 50; i++) {
        scratch_write(tree, scratch_format("art/%d.psd", i), "");
    }
    const process *run =
        run_manifestc(tree, "pack", "art", "-o", "graphics/a.json", "--namespace", "a");
    assert_status(run, 0);
    assert_int_equal(count_in(run->err, "[not-carried]"), 3);
    assert_contains(run->err, "(and 47 more like it)");
}

TEST(too_many_values_are_refused_before_they_take_a_gigabyte) {
    const process *run = run_capped(index_of_numbers(JSON_MAX_VALUES), 1024, "check .");
    assert_status(run, 1);
    assert_contains(run->err, "more than 3500000 values, which is the limit [limit]");

    scratch tree = scratch_new();
    write_repeated(tree, "a.json", "{", "\"\":0,", JSON_MAX_MEMBERS, "'':0}");
    run = run_capped(tree, 1024, "import a.json -o graphics/a.json --namespace a");
    assert_contains(run->err, "more than 500000 members, which is the limit [limit]");

    write_repeated(tree, "a.tsx", "<tileset>", "<a/>", JSON_MAX_VALUES, "</tileset>");
    run = run_capped(tree, 1024, "import a.tsx -o graphics/a.json --namespace a");
    assert_status(run, 1);
    assert_contains(run->err, "which is the limit [limit]");
}

TEST(running_out_of_memory_is_said_and_leaves_the_outputs) {
    if (!can_cap()) {
        skip();
    }
    scratch tree = tree_sample();
    write_noise_png(tree, "graphics/large.png", 1024, 1);
    const char *expected = tree_bake(tree, "expected.kcat");
    tree_bake(tree, "a.kcat");
    const char *const *lines = WORDS("build . -o a.kcat --no-cache -j1 --header a.h",
                                     "extract a.kcat graphics/large.png -o .out.png");
    for (; *lines; lines++) {
        int mebibytes = 4;
        for (const process *run; (run = run_capped(tree, mebibytes, *lines))->status != 0;) {
            assert_status(run, 1);
            assert_contains(run->err, "memory");
            assert_true(same_bytes(scratch_path(tree, "a.kcat"), expected));
            mebibytes += 1 + mebibytes / 4;
            assert_in_range(mebibytes, 0, 2048);
        }
        assert_true(mebibytes > 4);
    }
}

TEST(annotations_name_files_from_the_top_of_the_checkout) {
    scratch checkout = scratch_new();
    scratch_make_folder(checkout, ".git");
    scratch_write(checkout, "game/assets/.git", "a submodule");
    scratch_write(checkout, "game/assets/graphics/graphics-manifests.json", "[]");
    scratch game = {scratch_path(checkout, "game")};
    for (const char *const *root = WORDS("assets", scratch_path(game, "assets")); *root; root++) {
        assert_contains(run_manifestc(game, "check", *root, "--format", "github")->out,
                        "::error file=game/assets/graphics/graphics-manifests.json,line=1,");
        assert_contains(run_manifestc(game, "check", *root, "--format", "sarif")->out,
                        "\"uri\":\"game/assets/graphics/graphics-manifests.json\"");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_mistake_repeated_is_one_diagnostic_in_every_format),
        cmocka_unit_test(errors_take_little_memory_beside_their_document),
        cmocka_unit_test(inspect_and_diff_hold_one_asset_at_a_time),
        cmocka_unit_test(an_imports_repeated_warning_is_short_too),
        cmocka_unit_test(too_many_values_are_refused_before_they_take_a_gigabyte),
        cmocka_unit_test(running_out_of_memory_is_said_and_leaves_the_outputs),
        cmocka_unit_test(annotations_name_files_from_the_top_of_the_checkout),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
