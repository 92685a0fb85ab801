/* Paths, text and reading files. */
#include "compiler/os/file.h"
#include "compiler/os/folder.h"
#include "compiler/os/replacement.h"
#include "compiler/support/path.h"
#include "compiler/support/text.h"
#include "runtime/base/checked.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#include <sys/stat.h>
#include <unistd.h>

static kiln_arena arena;

static int free_arena(void **state) {
    (void)state;
    kiln_arena_free(&arena);
    return 0;
}

TEST(paths_are_normalised) {
    const char *cases[][2] = {{"", ""},
                              {".", ""},
                              {"./a//b/", "a/b"},
                              {"a/b/../../c", "c"},
                              {"a/../../../b", "../../b"},
                              {"/../a/.", "/a"},
                              {"//", "/"},
                              {"..a/b../...", "..a/b../..."}};
    for (size_t i = 0; i < KILN_COUNT(cases); i++) {
        assert_string_equal(path_normalize(&arena, cases[i][0]), cases[i][1]);
    }
}

TEST(paths_join_and_part) {
    assert_string_equal(path_join(&arena, "a", "b"), "a/b");
    assert_string_equal(path_join(&arena, "/", "b"), "/b");
    assert_string_equal(path_join(&arena, ".", "b"), "b");
    assert_string_equal(path_join(&arena, "a", "/b"), "/b");
    assert_string_equal(path_folder(&arena, "a/b/c"), "a/b");
    assert_string_equal(path_folder(&arena, "/a"), "/");
    assert_string_equal(path_folder(&arena, "a"), "");
}

TEST(a_path_is_below_a_folder_only_by_whole_parts) {
    assert_string_equal(path_below("graphics/a/b", "graphics"), "a/b");
    assert_string_equal(path_below("/a", "/"), "a");
    assert_string_equal(path_below("..a", ""), "..a");
    assert_null(path_below("graphics2/a", "graphics"));
    assert_null(path_below("graphics", "graphics"));
    assert_null(path_below("../a", ""));
    assert_null(path_below("/a", ""));
}

TEST(only_well_formed_utf8_is_valid) {
    assert_true(utf8_valid("a\xC2\x80\xED\x9F\xBF\xEE\x80\x80\xF4\x8F\xBF\xBF"));
    const char *bad[] = {"\x80",         "\xC1\xBF",         "\xE0\x9F\xBF",
                         "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xE2\x82"};
    for (size_t i = 0; i < KILN_COUNT(bad); i++) {
        assert_false(utf8_valid(bad[i]));
    }
}

static const char *meant(const char *word) {
    const char *words[] = {"x", "rows", "row", "sampling", "duration_ms"};
    suggestion search = {.word = word};
    for (size_t i = 0; i < KILN_COUNT(words); i++) {
        suggestion_offer(&search, words[i]);
    }
    return search.best ? search.best : "nothing";
}

TEST(a_suggestion_is_the_closest_word_if_any_is_close) {
    assert_string_equal(meant("ROW"), "row");
    assert_string_equal(meant("rwos"), "rows");
    assert_string_equal(meant("smaplng"), "sampling");
    assert_string_equal(meant("duration"), "duration_ms");
    assert_string_equal(meant("z"), "nothing");
    assert_string_equal(meant("cols"), "nothing");
}

TEST(reading_tells_missing_oversized_and_irregular_files_apart) {
    scratch folder = scratch_new();
    scratch_write(folder, "four", "1234");
    assert_int_equal(mkfifo(scratch_path(folder, "pipe"), 0600), 0);
    file_data data;
    kiln_error error;
    assert_ok(file_read(&arena, scratch_path(folder, "four"), 4, &data, &error), error);
    assert_string_equal(data.bytes, "1234");
    assert_fails(file_read(NULL, scratch_path(folder, "four"), 3, &data, &error), error,
                 KILN_ERROR_LIMIT);
    assert_fails(file_read(NULL, scratch_path(folder, "gone"), 9, &data, &error), error,
                 KILN_ERROR_NOT_FOUND);
    assert_fails(file_read(NULL, scratch_path(folder, "pipe"), 9, &data, &error), error,
                 KILN_ERROR_IO);
}

TEST(folders_are_made_with_their_parents_but_not_over_a_file) {
    scratch folder = scratch_new();
    kiln_error error;
    assert_ok(folder_make(scratch_path(folder, "a/b//c/"), &error), error);
    assert_true(scratch_exists(folder, "a/b/c"));
    scratch_write(folder, "a/file", "");
    assert_fails(folder_make(scratch_path(folder, "a/file"), &error), error, KILN_ERROR_IO);
}

TEST(writing_follows_a_link_whose_file_and_folder_are_not_there_yet) {
    scratch folder = scratch_new();
    assert_int_equal(symlink("bin/game.kcat", scratch_path(folder, "second")), 0);
    assert_int_equal(symlink("second", scratch_path(folder, "first")), 0);
    kiln_error error;
    assert_ok(file_replace_text(scratch_path(folder, "first"), "new", &error), error);
    assert_string_equal(scratch_read(folder, "bin/game.kcat", NULL), "new");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_are_normalised),
        cmocka_unit_test(paths_join_and_part),
        cmocka_unit_test(a_path_is_below_a_folder_only_by_whole_parts),
        cmocka_unit_test(only_well_formed_utf8_is_valid),
        cmocka_unit_test(a_suggestion_is_the_closest_word_if_any_is_close),
        cmocka_unit_test(reading_tells_missing_oversized_and_irregular_files_apart),
        cmocka_unit_test(folders_are_made_with_their_parents_but_not_over_a_file),
        cmocka_unit_test(writing_follows_a_link_whose_file_and_folder_are_not_there_yet),
    };
    return cmocka_run_group_tests(tests, NULL, free_arena);
}
