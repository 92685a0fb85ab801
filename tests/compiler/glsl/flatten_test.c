#include "compiler/glsl/flatten.h"
#include "runtime/assets/glsl/tokens.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

#include <stdio.h>

#define VERSION "#version 330\n"

/* What the last call to flatten gave. */
static struct {
    kiln_arena arena;
    report *report;
    tree *tree;
    glsl_text text;
    diagnostics found;
} last;

static void forget(void) {
    if (last.report) {
        tree_destroy(last.tree);
        report_destroy(last.report);
        kiln_arena_free(&last.arena);
    }
}

static const char *flatten_with(scratch folder, glsl_macros defines) {
    forget();
    last.report = report_create(NULL);
    last.tree = tree_create(folder.path, last.report);
    glsl_input first = {last.tree, "graphics", .defines = defines};
    tree_fault fault;
    assert_true(tree_find(last.tree, "graphics/main.frag", &first.file, &fault));
    last.text = glsl_flatten(&last.arena, last.report, &first);
    last.found = report_finish(last.report);
    return last.text.stage.glsl;
}

static const char *flatten(scratch folder, const char *main) {
    scratch_write(folder, "graphics/main.frag", main);
    return flatten_with(folder, (glsl_macros){0});
}

static void assert_refused(const char *text, report_code code, const char *file, uint32_t line) {
    assert_null(text);
    assert_int_equal(last.found.count, 1);
    const diagnostic *error = &last.found.items[0];
    require(error->code == code && error->line == line, "line %u: %s", error->line, error->message);
    assert_contains(error->file, file);
}

/* Without blank lines or indents. */
static const char *squeezed(const char *text) {
    require(text, "refused: %s", last.found.items[0].message);
    char *result = scratch_allocate(strlen(text) + 1);
    for (char *end = result; *text; text++) {
        if (!strchr(" \n", *text) || (end > result && end[-1] != '\n')) {
            *end++ = *text;
        }
    }
    return result;
}

static void assert_text(const char *text, const char *expected) {
    assert_string_equal(squeezed(text), expected);
}

static void assert_origin(const char *word, const char *file, uint32_t file_line) {
    kiln_token token = {.text = last.text.stage.glsl};
    while (kiln_token_next(&token) && !kiln_token_is(&token, word)) {
    }
    const char *found_file = "";
    uint32_t found_line = 0;
    assert_true(token.length &&
                kiln_stage_locate(&last.text.stage, token.line, &found_file, &found_line));
    assert_string_equal(found_file, file);
    assert_int_equal(found_line, file_line);
}

TEST(includes_start_at_the_including_folder_and_are_mapped_back) {
    scratch folder = scratch_new();
    scratch_write(folder, "graphics/lib/a é.glsl", "a1\n  # include \"../b.glsl\" /* x\n*/\na4");
    scratch_write(folder, "graphics/b.glsl", "b1\nb2\n");
    assert_text(flatten(folder, VERSION "#include \".//lib/a é.glsl\" // why\nm3\n"),
                VERSION "a1\nb1\nb2\na4\nm3\n");
    assert_origin("a1", "graphics/lib/a é.glsl", 1);
    assert_origin("b2", "graphics/b.glsl", 2);
    assert_origin("a4", "graphics/lib/a é.glsl", 4);
    assert_origin("m3", "graphics/main.frag", 3);
}

TEST(comments_dead_branches_and_unused_macros_are_not_shipped) {
    assert_text(flatten(scratch_new(),
                        "/* secret\n*/ " VERSION "#define SEQUEL 0\n#if SEQUEL\nsecret\n"
                        "#elif defined GL_ES // secret\na\n#endif\nb // secret\n"),
                VERSION "#if defined GL_ES\na\n#endif\nb\n");
    assert_origin("b", "graphics/main.frag", 9);
}

TEST(how_a_file_was_saved_changes_nothing) {
    scratch folder = scratch_new();
    scratch_write(folder, "graphics/a.glsl",
                  "\xEF\xBB\xBF"
                  "a\rb");
    assert_text(
        flatten(folder, "\xEF\xBB\xBF#version 330\r\n#include \"a.glsl\"\r\n// F\xFCnf\r\n"),
        VERSION "a\nb\n");
    assert_refused(flatten(folder, VERSION "\nint f\xFCnf;"), CODE_ENCODING, "main.frag", 3);
    scratch_write_bytes(folder, "graphics/a.glsl", "\xFF\xFE#\0", 4);
    assert_refused(flatten(folder, VERSION "#include \"a.glsl\""), CODE_ENCODING, "a.glsl", 1);
    assert_contains(last.found.items[0].message, "UTF-16");
}

TEST(continued_lines_are_joined_and_keep_the_count) {
    assert_text(
        flatten(scratch_new(), VERSION "#define A 1 \\\r\n+ 2\nA // \\\n#include \"no\"\ny"),
        VERSION "1 + 2\ny\n");
    assert_origin("y", "graphics/main.frag", 6);
}

TEST(an_include_in_a_comment_or_an_inactive_branch_is_not_opened) {
    scratch folder = scratch_new();
    scratch_write(folder, "graphics/on.glsl", "on\n");
    const char *text = flatten(folder, VERSION "// #include \"a\"\n/*\n#include \"b\"\n*/\n"
                                               "#define TWICE(x) (2 * (x))\n"
                                               "#if TWICE(__VERSION__) != 660\n#include \"c\"\n"
                                               "#else\n/* */ #include \"on.glsl\"\n#endif\n");
    assert_text(text, VERSION "on\n");
}

TEST(a_branch_that_is_up_to_the_driver_has_its_file_or_an_error) {
    scratch folder = scratch_new();
    scratch_write(folder, "graphics/a.glsl", "a\n");
    const char *text = flatten(folder, VERSION "#ifdef GL_a\n#include \"a.glsl\"\n#else\n"
                                               "#include \"gone.glsl\"\n#endif\nb\n");
    assert_contains(squeezed(text), "#ifdef GL_a\na\n#else\n#error ");
    assert_origin("error", "graphics/main.frag", 5);
    assert_origin("b", "graphics/main.frag", 7);
}

TEST(a_guarded_file_appears_once_until_its_macro_is_undefined) {
    scratch folder = scratch_new();
    const char *guarded = "// a\n#if !defined(A)\n#define A\n#include \"b.glsl\"\na\n#endif\n";
    scratch_write(folder, "graphics/a.glsl", guarded);
    scratch_write(folder, "graphics/b.glsl", "#pragma once\n#include \"a.glsl\"\nb\n");
    const char *text = flatten(folder, VERSION "#include \"a.glsl\"\n#include \"a.glsl\"\n");
    assert_text(text, VERSION "b\na\n");
    text = flatten(folder, VERSION "#include \"a.glsl\"\n#undef A\n#include \"a.glsl\"\n");
    assert_text(text, VERSION "b\na\na\n");
}

TEST(a_guarded_file_counts_once_towards_the_limit) {
    scratch folder = scratch_new();
    scratch_write(folder, "graphics/a.glsl",
                  scratch_format("#ifndef A\n#define A\n%999999s\n#endif\n", "//"));
    const char *main = VERSION;
    for (int i = 0; i < 20; i++) {
        main = scratch_format("%s#include \"a.glsl\"\n", main);
    }
    assert_text(flatten(folder, main), VERSION);
}

TEST(lines_that_only_other_tools_need_are_dropped) {
    assert_text(flatten(scratch_new(), VERSION "#extension GL_GOOGLE_include_directive : require\n"
                                               "#line 90\nx\n"),
                VERSION "x\n");
    assert_origin("x", "graphics/main.frag", 4);
}

TEST(defines_follow_the_version_and_choose_includes) {
    scratch folder = scratch_new();
    scratch_write(folder, "graphics/a.glsl", "a\n");
    scratch_write(folder, "graphics/main.frag",
                  "// top\n#version 330 /*\n*/\n#if B == 2\n#include \"a.glsl\"\n#endif\nx B\n");
    glsl_macro macros[] = {{"A", "1"}, {"B", "A + 1"}};
    assert_text(flatten_with(folder, (glsl_macros){macros, 2, 2}), VERSION "a\nx 1 + 1\n");
    assert_origin("version", "graphics/main.frag", 2);
    assert_origin("x", "graphics/main.frag", 7);
    scratch_write(folder, "graphics/main.frag", "x A\n");
    assert_text(flatten_with(folder, (glsl_macros){macros, 2, 2}), "x 1\n");
    assert_origin("x", "graphics/main.frag", 1);
}

TEST(macros_that_double_are_refused_in_the_file_that_uses_them) {
    const char *macros = "";
    for (int i = 0; i < 40; i++) {
        macros = scratch_format("%s#define A%d A%d A%d\n", macros, i + 1, i, i);
    }
    scratch folder = scratch_new();
    scratch_write(folder, "graphics/a.glsl", macros);
    assert_refused(flatten(folder, VERSION "#include \"a.glsl\"\nA40\n"), CODE_LIMIT, "main.frag",
                   3);
}

TEST(a_bad_include_is_refused_at_its_line) {
    scratch folder = scratch_new();
    scratch_write(folder, "graphics/a.glsl", "\n");
    scratch_write(folder, "outside.glsl", "\n");
    const struct {
        const char *operand;
        report_code code;
    } cases[] = {
        {"\"gone.glsl\"", CODE_FILE_NOT_FOUND}, {"\"A.glsl\"", CODE_PATH_CASE},
        {"<a.glsl>", CODE_INVALID_INCLUDE},     {"\"../outside.glsl\"", CODE_INVALID_INCLUDE},
        {"\"/a.glsl\"", CODE_INVALID_INCLUDE},  {"\".\\a.glsl\"", CODE_INVALID_INCLUDE},
        {"\"a.glsl\" x", CODE_INVALID_INCLUDE}, {"\"\"", CODE_INVALID_INCLUDE},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *main = scratch_format(VERSION "\n#include %s\n", cases[i].operand);
        assert_refused(flatten(folder, main), cases[i].code, "main.frag", 3);
    }
}

TEST(every_missing_include_is_reported_up_to_a_point) {
    const char *main = VERSION;
    for (int i = 0; i < 200; i++) {
        main = scratch_format("%s#include \"%d.glsl\"\n", main, i);
    }
    assert_null(flatten(scratch_new(), main));
    assert_int_equal(last.found.error_count, 50);
}

TEST(a_file_closes_its_own_comments_and_conditionals) {
    scratch folder = scratch_new();
    const char *const texts[] = {"\n/* open\n", "\n#ifdef A\n", "\n#endif\n"};
    for (int i = 0; i < 3; i++) {
        scratch_write(folder, "graphics/a.glsl", texts[i]);
        assert_refused(flatten(folder, VERSION "#if 1\n#include \"a.glsl\"\n#endif\n"),
                       CODE_GLSL_COMPILE, "a.glsl", 2);
    }
    assert_refused(flatten(folder, " // nothing\n"), CODE_EMPTY_SOURCE, "main.frag", 1);
}

TEST(a_cycle_is_named_where_it_closes) {
    scratch folder = scratch_new();
    scratch_write(folder, "graphics/a.glsl", "#include \"b.glsl\"\n#include \"b.glsl\"\n");
    scratch_write(folder, "graphics/b.glsl", "\n\n#include \"a.glsl\"\n");
    assert_refused(flatten(folder, VERSION "#include \"a.glsl\"\n"), CODE_INCLUDE_CYCLE, "b.glsl",
                   3);
}

TEST(includes_nest_32_deep_and_no_deeper) {
    scratch folder = scratch_new();
    for (int i = 1; i <= 32; i++) {
        scratch_write(folder, scratch_format("graphics/%d.glsl", i),
                      scratch_format("#include \"%d.glsl\"\n", i + 1));
    }
    scratch_write(folder, "graphics/33.glsl", "end\n");
    assert_text(flatten(folder, VERSION "#include \"2.glsl\"\n"), VERSION "end\n");
    assert_refused(flatten(folder, VERSION "#include \"1.glsl\"\n"), CODE_LIMIT, "32.glsl", 1);
}

TEST(a_stage_stops_at_16_mebibytes_however_it_gets_there) {
    scratch folder = scratch_new();
    for (int i = 0; i < 30; i++) {
        scratch_write(folder, scratch_format("graphics/%d.glsl", i),
                      scratch_format("#include \"%d.glsl\"\n#include \"%d.glsl\"\n", i + 1, i + 1));
    }
    scratch_write(folder, "graphics/30.glsl", scratch_format("%100000s\n", "x"));
    assert_refused(flatten(folder, VERSION "#include \"0.glsl\"\n"), CODE_LIMIT, "29.glsl", 2);
    assert_contains(last.found.items[0].message, "16 MiB");
    assert_refused(flatten(folder, scratch_format("%16777217s", "x")), CODE_LIMIT, "main.frag", 0);
}

/* Files include only later ones, so there is no cycle. */
static const char *random_file(uint64_t *seed, int number, int file_count) {
    const char *text = "";
    int open = 0;
    for (int line = 0; line < 12; line++) {
        uint32_t macro = random_below(seed, 4);
        uint32_t later = number + 1 + random_below(seed, file_count - number);
        const char *const lines[] = {
            scratch_format("#define M%u 1\n", macro),
            scratch_format("#undef M%u\n", macro),
            scratch_format("mark_%d_%d /* #include \"no\" */\n", number, line),
            scratch_format("#include \"%u.glsl\"\n", later),
            scratch_format("#include \"%u.glsl\" // again\n", later),
            scratch_format("#if defined(M%u) || %s > 1\n", macro, line % 2 ? "M0 + M1" : "GL_a"),
            open ? scratch_format("#elif !defined M%u\n", macro) : "",
            open ? "#endif\n" : "",
        };
        uint32_t choice = random_below(seed, 8);
        open += (choice == 5) - (choice == 7 && open);
        text = scratch_format("%s%s", text, lines[choice]);
    }
    for (; open; open--) {
        text = scratch_format("%s#endif\n", text);
    }
    uint32_t guard = random_below(seed, 8);
    text = guard == 4 && number ? scratch_format("#pragma once\n// %d\n%s", number, text) : text;
    return guard < 4 ? scratch_format("#ifndef M%u\n#define M%u 1\n%s#endif\n", guard, guard, text)
                     : text;
}

static const char *preprocess_as_c(scratch folder, const char *name, const char *macro) {
    process *cpp = run_program_in(folder.path, "cpp", "-P", macro, name);
    assert_status(cpp, 0);
    return squeezed(cpp->out);
}

TEST(random_trees_mean_what_they_mean_to_a_c_preprocessor) {
    uint64_t seed = 7;
    scratch folder = scratch_new();
    scratch_write(folder, "graphics/6.glsl", "leaf\n");
    int with_includes = 0;
    for (int round = 0; round < 50; round++) {
        for (int i = 1; i < 6; i++) {
            scratch_write(folder, scratch_format("graphics/%d.glsl", i), random_file(&seed, i, 6));
        }
        const char *text = flatten(folder, random_file(&seed, 0, 6));
        assert_non_null(text);
        scratch_write(folder, "flat.glsl", text);
        const char *macro = round % 2 ? "-DGL_a=2" : "-DGL_b";
        const char *expected = preprocess_as_c(folder, "graphics/main.frag", macro);
        assert_string_equal(preprocess_as_c(folder, "flat.glsl", macro), expected);
        with_includes += strstr(expected, "leaf") != NULL;
    }
    assert_true(with_includes > 5);
}

TEST(a_late_extension_moves_to_the_top_and_every_line_keeps_its_origin) {
    scratch folder = scratch_new();
    scratch_write(folder, "graphics/lib.glsl",
                  "float inner;\n#ifdef GL_a\n#extension GL_b : enable\n#endif\nfloat last;\n");
    assert_text(flatten(folder, "\n" VERSION "float first;\n#include \"lib.glsl\"\nfloat after;\n"),
                VERSION "#ifdef GL_a\n#extension GL_b : enable\n#endif\nfloat first;\n"
                        "float inner;\n#ifdef GL_a\n#endif\nfloat last;\nfloat after;\n");
    assert_origin("version", "graphics/main.frag", 2);
    assert_origin("GL_b", "graphics/lib.glsl", 3);
    assert_origin("first", "graphics/main.frag", 3);
    assert_origin("last", "graphics/lib.glsl", 5);
    assert_origin("after", "graphics/main.frag", 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_late_extension_moves_to_the_top_and_every_line_keeps_its_origin),
        cmocka_unit_test(includes_start_at_the_including_folder_and_are_mapped_back),
        cmocka_unit_test(comments_dead_branches_and_unused_macros_are_not_shipped),
        cmocka_unit_test(how_a_file_was_saved_changes_nothing),
        cmocka_unit_test(continued_lines_are_joined_and_keep_the_count),
        cmocka_unit_test(an_include_in_a_comment_or_an_inactive_branch_is_not_opened),
        cmocka_unit_test(a_branch_that_is_up_to_the_driver_has_its_file_or_an_error),
        cmocka_unit_test(a_guarded_file_appears_once_until_its_macro_is_undefined),
        cmocka_unit_test(a_guarded_file_counts_once_towards_the_limit),
        cmocka_unit_test(lines_that_only_other_tools_need_are_dropped),
        cmocka_unit_test(defines_follow_the_version_and_choose_includes),
        cmocka_unit_test(macros_that_double_are_refused_in_the_file_that_uses_them),
        cmocka_unit_test(a_bad_include_is_refused_at_its_line),
        cmocka_unit_test(every_missing_include_is_reported_up_to_a_point),
        cmocka_unit_test(a_file_closes_its_own_comments_and_conditionals),
        cmocka_unit_test(a_cycle_is_named_where_it_closes),
        cmocka_unit_test(includes_nest_32_deep_and_no_deeper),
        cmocka_unit_test(a_stage_stops_at_16_mebibytes_however_it_gets_there),
        cmocka_unit_test(random_trees_mean_what_they_mean_to_a_c_preprocessor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
