#include "tests/cmd/manifestc/helpers.h"

#include "runtime/base/checked.h"

static const char *const commands[] = {"init",   "check",   "build",   "watch",
                                       "verify", "inspect", "extract", "diff"};

#define assert_usage_error(message, ...)                                                           \
    do {                                                                                           \
        const process *refusal = run_manifestc(scratch_new(), __VA_ARGS__);                        \
        assert_status(refusal, 2);                                                                 \
        assert_contains(refusal->err, json_quotes(message));                                       \
        assert_string_equal(refusal->out, "");                                                     \
    } while (0)

TEST(help_lists_each_command_and_each_has_examples) {
    scratch folder = scratch_new();
    const process *overview = run_manifestc(folder, "--help");
    assert_status(overview, 0);
    for (size_t i = 0; i < KILN_COUNT(commands); i++) {
        assert_contains(overview->out, scratch_format("\n  %s ", commands[i]));
        const process *help = run_manifestc(folder, commands[i], "--help");
        assert_status(help, 0);
        assert_contains(help->out, scratch_format("Usage: manifestc %s ", commands[i]));
        assert_contains(help->out, scratch_format("\n  manifestc %s ", commands[i]));
        assert_string_equal(run_manifestc(folder, "help", commands[i])->out, help->out);
    }
}

TEST(the_help_has_every_option_that_the_manual_names) {
    const char *helps = "";
    for (size_t i = 0; i < KILN_COUNT(commands); i++) {
        helps =
            scratch_format("%s%s", helps, run_manifestc(scratch_new(), commands[i], "--help")->out);
    }
    const char *manual = scratch_read((scratch){"docs"}, "command-line.md", NULL);
    for (const char *option = manual; (option = strstr(option + 1, "`--"));) {
        int length = (int)strcspn(option + 1, " \n`");
        assert_contains(helps, scratch_format("%.*s", length, option + 1));
    }
}

TEST(version_names_the_program_and_the_release) {
    const process *version = run_manifestc(scratch_new(), "--version");
    assert_status(version, 0);
    assert_string_equal(version->out, "manifestc " KILN_VERSION "\n");
}

TEST(no_arguments_is_wrong_usage_and_shows_the_help) {
    const process *bare = run_program(built_program("manifestc"));
    assert_status(bare, 2);
    assert_contains(bare->err, "Commands:");
}

TEST(a_misspelling_gets_a_suggestion) {
    assert_usage_error("unknown command 'biuld'; did you mean 'build'?", "biuld");
    assert_usage_error("unknown option '--depfle'; did you mean '--depfile'?", "build", ".",
                       "--depfle=x");
    assert_usage_error("did you mean 'missing-schema'?", "check", ".", "--no-warn",
                       "mising-schema");
}

TEST(missing_and_extra_arguments_are_named) {
    assert_usage_error("ROOT is missing", "check");
    assert_usage_error("ROOT is empty", "check", "");
    assert_usage_error("IMAGE is missing", "extract", "a.kcat", "-o", "a.png");
    assert_usage_error("unexpected argument 'b'", "check", "a", "b");
    assert_usage_error("--output FILE is missing", "build", ".");
    assert_usage_error("--output needs a value", "build", ".", "-o");
    assert_usage_error("--output needs a value", "build", ".", "-o", "");
    assert_usage_error("--werror takes no value", "check", ".", "--werror=yes");
    assert_usage_error("unknown option '-o'", "check", ".", "-o", "a.kcat");
}

TEST(a_bad_value_is_told_what_is_allowed) {
    assert_usage_error("text|json|sarif|github, not 'xml'", "check", ".", "--format", "xml");
    assert_usage_error("lz4|none|small, not 'zstd'", "build", ".", "-o", "a", "--compress", "zstd");
    assert_usage_error("code, not 'json-syntax'", "check", ".", "--no-warn", "json-syntax");
    const char *const jobs[] = {"0", "-1", "2x", "many", "99999999999999999999"};
    for (size_t i = 0; i < KILN_COUNT(jobs); i++) {
        assert_usage_error("from 1 to 1024", "check", ".", "-j", jobs[i]);
    }
}

TEST(an_argument_cannot_steer_the_terminal) {
    scratch tree = tree_sample();
    assert_lacks(run_manifestc(tree, "\033[2J")->err, "\033");
    assert_lacks(run_manifestc(tree, "verify", "\033[2J")->err, "\033");
    assert_lacks(run_manifestc(tree, "build", ".", "-o", "\033[2J")->err, "\033");
    assert_lacks(run_manifestc(tree, "inspect", "\033[2J")->out, "\033");
}

TEST(options_may_come_anywhere_and_two_dashes_end_them) {
    scratch tree = tree_sample();
    scratch_rename(tree, "graphics", "-odd/graphics");
    assert_status(run_manifestc(tree, "build", "-j1", "--output=a.kcat", "--", "-odd"), 0);
    command posix = {WORDS(built_program("manifestc"), "build", "./-odd", "-o", "b.kcat"),
                     WORDS("POSIXLY_CORRECT=1"), .folder = tree.path};
    assert_status(process_run(posix), 0);
    assert_true(same_bytes(scratch_path(tree, "a.kcat"), scratch_path(tree, "b.kcat")));
}

TEST(a_failed_write_to_standard_output_is_a_failure) {
    scratch tree = tree_sample();
    tree_bake(tree, "a.kcat");
    const char *const lines[] = {"--help", "inspect a.kcat --json", "check . --format json"};
    for (size_t i = 0; i < KILN_COUNT(lines); i++) {
        const char *script = scratch_format("\"$0\" %s > /dev/full", lines[i]);
        const process *full =
            run_program_in(tree.path, "sh", "-c", script, built_program("manifestc"));
        assert_status(full, 1);
        assert_contains(full->err, "cannot write to standard output");
    }
}

TEST(a_long_output_that_fails_is_not_given_a_made_up_cause) {
    const char *catalogue = tree_bake(tree_sample(), "a.kcat");
    const process *run = run_program("sh", "-c", "\"$0\" inspect \"$1\" --json > /dev/full",
                                     built_program("manifestc"), catalogue);
    assert_status(run, 1);
    assert_lacks(run->err, "Input/output error");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(help_lists_each_command_and_each_has_examples),
        cmocka_unit_test(the_help_has_every_option_that_the_manual_names),
        cmocka_unit_test(version_names_the_program_and_the_release),
        cmocka_unit_test(no_arguments_is_wrong_usage_and_shows_the_help),
        cmocka_unit_test(a_misspelling_gets_a_suggestion),
        cmocka_unit_test(missing_and_extra_arguments_are_named),
        cmocka_unit_test(a_bad_value_is_told_what_is_allowed),
        cmocka_unit_test(an_argument_cannot_steer_the_terminal),
        cmocka_unit_test(options_may_come_anywhere_and_two_dashes_end_them),
        cmocka_unit_test(a_failed_write_to_standard_output_is_a_failure),
        cmocka_unit_test(a_long_output_that_fails_is_not_given_a_made_up_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
