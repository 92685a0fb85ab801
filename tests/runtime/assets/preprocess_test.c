#include "runtime/assets/glsl/preprocess.h"
#include "runtime/base/checked.h"
#include "tests/support/allocator.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

static kiln_error error;

static const char *preprocess(const char *text) {
    allocations counts = {0};
    kiln_allocator allocator = counting_allocator(&counts);
    kiln_buffer output = {0};
    bool done = kiln_preprocess(text, NULL, &allocator, &output, &error);
    const char *copy = done ? scratch_format("%s", (char *)output.data) : NULL;
    kiln_buffer_free(&output, &allocator);
    assert_int_equal(counts.live, 0);
    assert_true(counts.peak < 256 << 20);
    return copy;
}

static void assert_gives(const char *text, const char *expected) {
    const char *found = preprocess(text);
    require(found, "refused: %s", error.message);
    assert_string_equal(found, expected);
}

static void assert_refused(const char *text, kiln_code code, uint32_t line, const char *part) {
    assert_null(preprocess(text));
    assert_contains(error.message, part);
    assert_int_equal(error.code, code);
    assert_int_equal(error.line, line);
}

TEST(comments_and_dead_branches_go_and_lines_stay) {
    assert_gives("// a\r\n#version 330 /* b\n*/ core\n  x/**/y // \\\nz\n#if 0\nw\n#else\n"
                 "#extension e : enable\n#endif\nv",
                 "\n#version 330 core\n\n  x y\n\n\n\n\n#extension e : enable\n\nv\n");
}

TEST(an_argument_keeps_its_own_line) {
    assert_gives("#define F(a, b) f(a, b) + __LINE__\nF(1,\n  2) x\ny\n", "\nf(1,\n 2) + 2 x\ny\n");
}

TEST(tokens_that_meet_stay_apart_unless_they_are_pasted) {
    assert_gives("#define N -1\n#define E\n#define P(a, b) a##b\n-N /E/ P(<<, =) P(.5, f) P(v., x)",
                 "\n\n\n- -1 / / <<= .5f v. x\n");
}

TEST(only_what_turns_on_the_driver_is_kept) {
    assert_gives("#if 0 && GL_a\na\n#elif defined GL_b\nb\n#elif 0\nc\n#elif 1 || GL_d\nd\n#else\n"
                 "e\n#endif\n",
                 "\n\n#if defined GL_b\nb\n\n\n#else\nd\n\n\n#endif\n");
    assert_gives("#if __VERSION__ > 1\n#endif\n", "#if __VERSION__ > 1\n#endif\n");
    assert_gives("#version 330\n#if __VERSION__ != 330 || defined __cplusplus\na\n#endif\n",
                 "#version 330\n\n\n\n");
}

TEST(a_macro_that_the_driver_decides_stays_with_those_that_it_names) {
    assert_gives(
        "#define A 1\n#define B 2\n#ifdef GL_ES\n#define P A\n#if P\np\n#endif\n#endif\n"
        "#ifdef P\nP A B\n#endif\n",
        "#define A 1\n\n#ifdef GL_ES\n#define P A\n\np\n\n#endif\n#ifdef P\nP A 2\n#endif\n");
}

TEST(a_misused_macro_is_left_for_the_driver_to_report) {
    const char *const texts[] = {
        "#define F(a) a\nF(1, 2)\n", "#define F(a) a\nF(1\n",       "#define A 1\n#define A 2\n",
        "#define F(a, a) a\n",       "#define GL_mine\n",           "#define H #\nH define\n",
        "#define P a ##\n",          "#if 1 +\na\n#endif\n",        "#if 1 / 0\n#endif\n",
        "#if 1.5\n#endif\n",         "#ifdef A B\n#else\n#endif\n", "#define\n",
    };
    for (size_t i = 0; i < KILN_COUNT(texts); i++) {
        assert_gives(texts[i], texts[i]);
    }
}

TEST(what_is_not_closed_properly_is_refused_at_its_line) {
    assert_refused("\n#if 1\n\n", KILN_ERROR_SHADER, 2, "no #endif");
    assert_refused("\n#endif\n", KILN_ERROR_SHADER, 2, "no #if");
    assert_refused("#if 1\n#else\n#else\n#endif\n", KILN_ERROR_SHADER, 3, "cannot follow");
    assert_refused("#if 1\n#else if 2\n#endif\n", KILN_ERROR_SHADER, 2, "nothing may follow");
    assert_refused("a\nb /* c\n", KILN_ERROR_SHADER, 2, "never closed");
}

/* `step` is given n + 1, n and n. Its 40 lines follow `first`. */
static const char *chain(const char *first, const char *const step[4], const char *last) {
    for (int n = 0; n < 40; n++) {
        first = scratch_format("%s#define A%d%s A%d%s A%d%s\n", first, n + 1, step[0], n, step[1],
                               n, step[2]);
    }
    return scratch_format("%s%s", first, last);
}

TEST(macros_that_double_are_refused_where_they_are_used) {
    const char *const plain[4] = {"", "", ""};
    const char *const nested[4] = {"(x)", "(", "(x))"};
    assert_non_null(preprocess(chain("#define A0 1\n", plain, "A16\n")));
    assert_refused(chain("#define A0 1\n", plain, "A40\n"), KILN_ERROR_LIMIT, 42, "with A40");
    assert_refused(chain("#define A0\n", plain, "A40\n"), KILN_ERROR_LIMIT, 42, "with A40");
    assert_refused(chain("\n", plain, "#if A40\n#endif\n"), KILN_ERROR_LIMIT, 42, "with A40");
    assert_refused(chain("#define A0(x) x\n", nested, "A40(1)"), KILN_ERROR_LIMIT, 42, "with A40");
    assert_refused(chain("#define A0(x) x##x\n", nested, "A40(a)"), KILN_ERROR_LIMIT, 42, "MiB");
    assert_refused(chain("#ifdef GL_a\n", plain, "#else\n#define A40 1 + 2 + 3\n#endif\nA40\n"),
                   KILN_ERROR_LIMIT, 45, "with A40");
    assert_refused(chain("#ifdef GL_a\n", plain, "#endif\n#if A40\n#endif\n"), KILN_ERROR_LIMIT, 43,
                   "with A40");
}

TEST(nesting_has_a_limit_and_costs_no_more_when_the_driver_decides) {
    const char *calls = "1";
    const char *conditionals = "";
    for (int i = 0; i < KILN_MAX_NESTING; i++) {
        calls = scratch_format("F(%s)", calls);
        conditionals = scratch_format("#if 1\n%s#endif\n", conditionals);
    }
    assert_gives(scratch_format("#define F(x) x\n%s", calls), "\n1\n");
    assert_non_null(preprocess(scratch_format(
        "#ifdef GL_a\n#define F(x) f(x)\n#else\n#define F(x) x\n#endif\n%s", calls)));
    assert_refused(scratch_format("#define F(x) x\nF(%s)", calls), KILN_ERROR_LIMIT, 2, "nested");
    assert_non_null(preprocess(conditionals));
    assert_refused(scratch_format("#if 1\n%s#endif\n", conditionals), KILN_ERROR_LIMIT, 257,
                   "nested");
}

TEST(each_allocation_may_fail) {
    const char *text = "#define F(a, b) a##b + G(a)\n#ifdef GL_ES\n#define G(a) a\n#endif\n"
                       "#if F(1, 2) > __LINE__\nF(x, y)\n#endif\n";
    bool done = false;
    for (size_t n = 1; !done; n++) {
        allocations counts = {.fail_at = n};
        kiln_allocator allocator = counting_allocator(&counts);
        kiln_buffer output = {0};
        done = kiln_preprocess(text, NULL, &allocator, &output, &error);
        assert_true(done ? counts.made < n : error.code == KILN_ERROR_MEMORY);
        kiln_buffer_free(&output, &allocator);
        assert_int_equal(counts.live, 0);
    }
}

/* ---- Against C's preprocessor ---- */

#define pick(seed, ...)                                                                            \
    (const char *[]){__VA_ARGS__}[random_below(seed, KILN_COUNT(((const char *[]){__VA_ARGS__})))]

static const char *random_code(uint64_t *seed, int depth) {
    const char *a = depth ? random_code(seed, depth - 1) : "";
    const char *b = depth ? random_code(seed, depth - 1) : "";
    switch (depth ? random_below(seed, 5) : 0) {
    case 0:
        return pick(seed, "A", "B", "C", "N", "x", "y", "x", "y", "1", "");
    case 1:
        return scratch_format("%s(%s)", pick(seed, "F", "G", "f"), a);
    case 2:
        return scratch_format("H(%s, %s)", a, b);
    default:
        return scratch_format("%s %s %s", a, pick(seed, "+", "-", "<"), b);
    }
}

static const char *random_condition(uint64_t *seed, int depth) {
    if (!depth || !random_below(seed, 3)) {
        return pick(seed, "defined A", "defined(F)", "N", "N", "0", "7", "0x10", "010", "GL_a",
                    "defined GL_b", "!N", "-N", "~2", "N % 3", "9 / 2", "(N << 2)", "(9 >> 1)");
    }
    const char *a = random_condition(seed, depth - 1);
    const char *symbol = pick(seed, "||", "&&", "||", "&&", "|", "^", "&", "==", "!=", "<", ">",
                              "<=", ">=", "+", "-", "*");
    const char *both = scratch_format("%s %s %s", a, symbol, random_condition(seed, depth - 1));
    return random_below(seed, 2) ? both : scratch_format("(%s)", both);
}

static const char *random_lines(uint64_t *seed, int depth) {
    const char *text = "";
    for (uint32_t count = 2 + random_below(seed, 5); count > 0; count--) {
        const char *head = pick(seed, "A", "B", "C", "F(x)", "G(y)", "H(x, y)");
        const char *line = scratch_format("%s;\n", random_code(seed, 3));
        uint32_t choice = random_below(seed, depth ? 8 : 6);
        if (choice < 3) {
            const char *body =
                random_below(seed, 12) ? random_code(seed, 2) : pick(seed, "F", "A##B");
            line = scratch_format("#undef %c\n#define %s %s\n", head[0], head, body);
        } else if (choice == 3) {
            line = scratch_format("#undef N\n#define N %u\n", random_below(seed, 3));
        } else if (choice > 5) {
            line = "";
            for (int i = 0; i < 2; i++) {
                const char *condition = random_condition(seed, 2);
                line = scratch_format("%s#%s %s\n%s", line, i ? "elif" : "if", condition,
                                      random_lines(seed, depth - 1));
            }
            line = scratch_format("%s#else\n%s#endif\n", line, random_lines(seed, depth - 1));
        }
        text = scratch_format("%s%s", text, line);
    }
    return text;
}

/* The tokens that a driver with the macro `defined` would compile. */
static const char *as_driver(scratch folder, const char *name, const char *defined) {
    process *cpp = run_program_in(folder.path, "cpp", "-P", "-w", defined, name);
    assert_status(cpp, 0);
    char *tokens = scratch_allocate(2 * strlen(cpp->out) + 1);
    char *end = tokens;
    for (kiln_token token = {.text = cpp->out}; kiln_token_next(&token); end += token.length + 1) {
        memcpy(end, token.text, token.length);
        end[token.length] = ' ';
    }
    return tokens;
}

TEST(random_texts_mean_the_same_to_any_driver) {
    static const char next[] =
        "#undef A\n#undef B\n#undef C\n#undef F\n#undef G\n#undef H\n#undef N\n";
    uint64_t seed = 3;
    char *texts[2] = {scratch_allocate(8 << 20), scratch_allocate(8 << 20)};
    char *ends[2] = {texts[0], texts[1]};
    int expanded = 0;
    int partly = 0;
    int refused = 0;
    for (int round = 0; round < 300; round++) {
        const char *text = random_lines(&seed, round % 3);
        const char *output = preprocess(text);
        if (!output) {
            /* Macros that all vary, and all name each other, have too many meanings to try. */
            require(error.code == KILN_ERROR_LIMIT && ++refused < 15, "%s", error.message);
            continue;
        }
        ends[0] = stpcpy(stpcpy(ends[0], text), next);
        ends[1] = stpcpy(stpcpy(ends[1], output), next);
        expanded += !strchr(output, '#');
        partly += strstr(output, "#if") != NULL;
    }
    assert_true(expanded > 100 && partly > 50);
    scratch folder = scratch_new();
    scratch_write(folder, "before", texts[0]);
    scratch_write(folder, "after", texts[1]);
    const char *const drivers[] = {"-DOTHER", "-DGL_a", "-DGL_b"};
    for (size_t i = 0; i < KILN_COUNT(drivers); i++) {
        const char *before = as_driver(folder, "before", drivers[i]);
        const char *after = as_driver(folder, "after", drivers[i]);
        for (; *before && *before == *after; before++) {
            after++;
        }
        require(*before == *after, "expected %.80s\nand found %.80s", before, after);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(comments_and_dead_branches_go_and_lines_stay),
        cmocka_unit_test(an_argument_keeps_its_own_line),
        cmocka_unit_test(tokens_that_meet_stay_apart_unless_they_are_pasted),
        cmocka_unit_test(only_what_turns_on_the_driver_is_kept),
        cmocka_unit_test(a_macro_that_the_driver_decides_stays_with_those_that_it_names),
        cmocka_unit_test(a_misused_macro_is_left_for_the_driver_to_report),
        cmocka_unit_test(what_is_not_closed_properly_is_refused_at_its_line),
        cmocka_unit_test(macros_that_double_are_refused_where_they_are_used),
        cmocka_unit_test(nesting_has_a_limit_and_costs_no_more_when_the_driver_decides),
        cmocka_unit_test(each_allocation_may_fail),
        cmocka_unit_test(random_texts_mean_the_same_to_any_driver),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
