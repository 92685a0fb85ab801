/* A build does only what a change needs. */
#include "compiler/cache/stamp.h"
#include "compiler/glsl/remembered.h"
#include "tests/compiler/cache/rebuilds.h"

static const compile_options plain = {0};

static uint64_t stamp_in(scratch tree, const char *name) {
    file_status status;
    assert_true(file_examine(scratch_path(tree, name), &status, NULL));
    return stamp_of(&status);
}

static scratch built_tree(void) {
    scratch tree = varied_tree();
    settle();
    rebuilt first = rebuild(tree, plain);
    require(first.baked.ok, "%s", first.baked.said);
    return tree;
}

static const char *opened_by(scratch tree, compile_options options) {
    settle();
    int notes = begin_noting_opens(tree);
    rebuilt result = rebuild(tree, options);
    require(result.baked.ok, "%s", result.baked.said);
    return end_noting_opens(notes);
}

TEST(with_nothing_changed_no_source_is_opened_and_nothing_is_written) {
    scratch tree = built_tree();
    /* The outputs lie in the tree, so the first build changed it. */
    const char *said = rebuild(tree, plain).baked.said;
    assert_contains(said, "unused");
    uint64_t stamps[] = {stamp_in(tree, OUTPUT), stamp_in(tree, CACHE)};
    assert_string_equal(opened_by(tree, plain), "");
    rebuilt idle = rebuild(tree, plain);
    assert_true(idle.by_receipt);
    assert_string_equal(idle.baked.said, said);
    assert_true(stamp_in(tree, OUTPUT) == stamps[0] && stamp_in(tree, CACHE) == stamps[1]);
}

TEST(other_options_do_not_take_the_receipt) {
    scratch tree = built_tree();
    rebuild(tree, plain);
    assert_false(rebuild(tree, (compile_options){.report.werror = true}).baked.ok);
    rebuilt raw = rebuild(tree, (compile_options){.codec = KILN_CODEC_NONE});
    assert_int_equal(raw.output.outcome, BAKE_REPLACED);
}

TEST(a_source_that_is_saved_unchanged_leaves_the_catalogue_alone) {
    scratch tree = built_tree();
    uint64_t stamp = stamp_in(tree, OUTPUT);
    scratch_write(tree, "graphics/common.glsl", "#define GAIN 0.1\n");
    write_picture(tree, "frames/walk-0.png", "rb");
    assert_int_equal(rebuild(tree, plain).output.outcome, BAKE_UNCHANGED);
    scratch_remove(tree, CACHE);
    assert_int_equal(rebuild(tree, plain).output.outcome, BAKE_UNCHANGED);
    assert_true(stamp_in(tree, OUTPUT) == stamp);
}

TEST(a_build_reads_no_unchanged_image_or_shader) {
    scratch tree = built_tree();
    scratch_write_solid_png(tree, "graphics/new.png", 2, 2, RED);
    const char *opened = opened_by(tree, plain);
    assert_contains(opened, "new.png");
    const char *const *unread = WORDS("hero.png", "ground.png", "walk", ".frag", ".vert", ".glsl");
    for (; *unread; unread++) {
        assert_lacks(opened, *unread);
    }
}

TEST(under_watch_only_what_was_saved_is_read) {
    scratch tree = varied_tree();
    compile_options watching = {.cache = cache_open(scratch_path(tree, OUTPUT), true),
                                .live = true};
    opened_by(tree, watching);
    assert_string_equal(opened_by(tree, watching), "");
    scratch_write_solid_png(tree, "graphics/hero.png", 8, 4, BLUE);
    assert_string_equal(opened_by(tree, watching), "hero.png ");
    scratch_write(tree, "graphics/common.glsl", "#define GAIN 0.2\n");
    assert_string_equal(opened_by(tree, watching), "common.glsl lit.frag ");
    write_frames(tree, "run.ase", WORDS("b.", ".g"));
    assert_string_equal(opened_by(tree, watching), "run.ase ");
    write_level(tree, SMALL, GROUND CSV("4,4,4,4,1,2"));
    assert_string_equal(opened_by(tree, watching), "level.tmx ");
    scratch_write(tree, "graphics/words.txt", "cabba");
    assert_string_equal(opened_by(tree, watching), "words.txt ");
    scratch_write(tree, "graphics/words.txt", "cabé");
    assert_string_equal(opened_by(tree, watching), "sans.ttf words.txt ");
    cache_close(watching.cache);
}

/* What is compiled lies in the caller's arena, and what is remembered lies in the cache. */
TEST(the_same_texts_are_compiled_once) {
    cache *cache = cache_open(scratch_path(scratch_new(), OUTPUT), false);
    const char *vertex =
        "#version 330\nuniform vec4 at = vec4(2);\nvoid main() { gl_Position = at; }";
    kiln_arena arena = {0};
    glsl_program good[3], bad[3];
    for (int i = 0; i < 3; i++) {
        good[i] = glsl_link_once(&arena, cache, vertex, "#version 330\nvoid main() {}", false);
        bad[i] = glsl_link_once(&arena, cache, vertex, "#version 330\nvoid main() { x; }", false);
    }
    assert_ptr_equal(good[1].reflection.uniforms->name, good[2].reflection.uniforms->name);
    assert_string_equal(good[1].reflection.uniforms->name, "at");
    assert_ptr_equal(bad[1].messages.items->text, bad[2].messages.items->text);
    assert_string_equal(bad[1].messages.items->text, bad[0].messages.items->text);
    kiln_arena_free(&arena);
    cache_close(cache);
}

TEST(a_file_that_changed_within_the_clocks_tick_has_no_stamp) {
    const timestamp second = TIMESTAMP_SECOND;
    file_status fine = {FILE_REGULAR, .changed = 100 * second + 5};
    assert_int_equal(stamp_if_settled(&fine, fine.changed + second / 100), 0);
    assert_int_equal(stamp_if_settled(&fine, fine.changed - second), 0);
    assert_int_equal(stamp_if_settled(&fine, fine.changed + second / 10), stamp_of(&fine));
    file_status coarse = {FILE_REGULAR, .changed = 100 * second};
    assert_int_equal(stamp_if_settled(&coarse, 102 * second), 0);
    assert_int_equal(stamp_if_settled(&coarse, 103 * second), stamp_of(&coarse));
}

TEST(another_program_trusts_nothing_in_the_cache) {
    scratch tree = built_tree();
    int notes = begin_noting_opens(tree);
    tree_bake(tree, OUTPUT);
    const char *opened = end_noting_opens(notes);
    assert_contains(opened, "hero.png");
    assert_contains(opened, "lit.frag");
}

TEST(the_cache_does_not_grow_with_edits) {
    scratch tree = built_tree();
    size_t sizes[2];
    for (int i = 0; i < 8; i++) {
        scratch_write(tree, "graphics/common.glsl", scratch_format("#define GAIN 1.%d\n", i));
        opened_by(tree, plain);
        scratch_read(tree, CACHE, &sizes[i > 1]);
    }
    assert_int_equal(sizes[0], sizes[1]);
}

TEST(no_cache_is_left_by_no_cache_or_by_a_first_build_that_fails) {
    scratch tree = varied_tree();
    assert_true(rebuild(tree, (compile_options){.no_cache = true}).baked.ok);
    scratch_write(tree, "graphics/common.glsl", "oops\n");
    assert_false(rebuild(tree, plain).baked.ok);
    assert_false(scratch_exists(tree, CACHE));
}

TEST(a_link_in_the_caches_place_is_not_written_through) {
    scratch tree = varied_tree();
    scratch_write(tree, "notes.txt", "mine");
    assert_true(link_make(scratch_path(tree, CACHE), "notes.txt", NULL));
    assert_true(rebuild(tree, plain).baked.ok);
    assert_string_equal(scratch_read(tree, "notes.txt", NULL), "mine");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_nothing_changed_no_source_is_opened_and_nothing_is_written),
        cmocka_unit_test(other_options_do_not_take_the_receipt),
        cmocka_unit_test(a_source_that_is_saved_unchanged_leaves_the_catalogue_alone),
        cmocka_unit_test(a_build_reads_no_unchanged_image_or_shader),
        cmocka_unit_test(under_watch_only_what_was_saved_is_read),
        cmocka_unit_test(the_same_texts_are_compiled_once),
        cmocka_unit_test(a_file_that_changed_within_the_clocks_tick_has_no_stamp),
        cmocka_unit_test(another_program_trusts_nothing_in_the_cache),
        cmocka_unit_test(the_cache_does_not_grow_with_edits),
        cmocka_unit_test(no_cache_is_left_by_no_cache_or_by_a_first_build_that_fails),
        cmocka_unit_test(a_link_in_the_caches_place_is_not_written_through),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
