#include "compiler/glsl/link.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

/* Its next line is line 3. */
#define HEAD "#version 430\nout vec4 c;\n"

static kiln_arena arena;

static glsl_program link_fragment(const char *text) {
    return glsl_link(&arena, "#version 430\nvoid main() {}", text);
}

static void assert_accepted(const char *text) {
    glsl_program program = link_fragment(text);
    require(program.linked, "refused: %s", program.messages.items[0].text);
}

static void assert_refused(const char *text, uint32_t line, const char *part) {
    glsl_program program = link_fragment(text);
    assert_false(program.linked);
    assert_int_equal(program.messages.count, 1);
    assert_int_equal(program.messages.items[0].code, CODE_LIMIT);
    assert_contains(program.messages.items[0].text, part);
    assert_int_equal(program.messages.items[0].line, line);
}

/* `step` again and again, with a rising number from 1 for each @, and the one before for each $. */
static const char *steps(const char *first, const char *step, int count, const char *last) {
    text_stream text;
    FILE *stream = text_stream_open(&text);
    fprintf(stream, HEAD "%s", first);
    for (int n = 1; n <= count; n++) {
        for (const char *at = step; *at; at++) {
            if (*at == '@' || *at == '$') {
                fprintf(stream, "%d", n - (*at == '$'));
            } else {
                fputc(*at, stream);
            }
        }
    }
    fputs(last, stream);
    return text_stream_close(&arena, &text);
}

TEST(structs_that_double_are_refused_where_they_pass_the_limit) {
    const char *const ways[] = {"struct S@ { S$ a, b; };\n", "struct S@ { S$ a; S$ b; };\n",
                                "struct S@ { S$ a[TWO]; };\n", "struct S@ { S$[1 + 1] a; };\n"};
    const char *first = "const int TWO = 2; struct S0 { float a; };\n";
    for (int i = 0; i < 4; i++) {
        assert_accepted(steps(first, ways[i], 8, "uniform S8 s; void main() {}"));
        assert_refused(steps(first, ways[i], 40, "uniform S40 s;"), 3 + 15, "16384 values");
    }
    assert_refused(steps(first, "struct S@ { S$ a; };\n", 40, ""), 3 + 32, "within each other");
    assert_refused(steps("", "struct S@ { float a; };\n", 3000, ""), 2 + 2049, "2048 structs");
}

TEST(arrays_that_double_are_refused_however_their_size_is_given) {
    assert_accepted(HEAD "uniform float a[16384]; void main() {}");
    assert_refused(HEAD "uniform float a[16385];", 3, "'a'");
    assert_refused(HEAD "uniform float a[int(1e8)];", 3, "'a'");
    assert_refused(steps("float a", "[2]", 40, ";"), 3, "'a'");
    assert_refused(steps("const int n0 = 1;", "const int n@ = n$ * 2;", 20, "\nint a[n20];"), 4,
                   "'a'");
    assert_refused(steps("int a0[1];\n", "int a@[a$.length() * 2];\n", 30, ""), 3 + 15, "'a15'");
    assert_refused(steps("const int a0[] = {1, 2};\n", "const int a@[][] = {a$, a$};\n", 30, ""),
                   3 + 13, "'a13'");
    assert_refused(steps("", "uniform float a@[16384];\n", 17, ""), 2 + 17, "all of a stage's");
}

TEST(a_size_that_only_glslang_can_work_out_is_held_to_the_limit) {
    const char *const sizes[] = {
        "int(pow(2.0, 30.0))", "int(0.9 * 1e8)", "ivec2(1, 99999).y", "-2u / 2u", "1 << 20", "N"};
    for (int i = 0; i < 6; i++) {
        assert_refused(scratch_format(HEAD "const int N = 99999; void f() { const int N = 1; }\n"
                                           "uniform float a[%s];",
                                      sizes[i]),
                       4, "'a'");
    }
    assert_accepted(HEAD "uniform float a[int(pow(2.0, 3.0))]; void main() { c.r = a[7]; }");
    assert_refused(
        steps("struct S0 { float a; };\n", "struct S@ { S$ a[int(exp2(4.0))]; };\n", 9, ""), 3 + 4,
        "16384 values");
    glsl_program many = link_fragment(steps("", "float a@[abs(2)];\n", 300, ""));
    assert_contains(glsl_first_error(&many), "256 array sizes");
}

TEST(mistakes_that_crash_glslang_are_errors) {
    const char *const mistakes[] = {
        "void main() { int i; memoryBarrier(i, i, i); }",
        "void main() { int i; controlBarrier(i, i, i, i); }",
        "buffer B { int n; }; void main() { atomicAdd(n, 1, n, n, n); }",
        "layout(r32i) uniform iimage2D t; void f(int i) { imageAtomicLoad(t, ivec2(0), i, i, i); }",
        "void B() {} uniform B { int n; };",
        "void main() { true ? \"a\" : \"b\"; }"};
    for (int i = 0; i < 6; i++) {
        glsl_program program = link_fragment(scratch_format(HEAD "%s\n", mistakes[i]));
        assert_false(program.linked);
        assert_int_equal(program.messages.items[0].code, CODE_GLSL_COMPILE);
        assert_int_equal(program.messages.items[0].line, 3);
    }
    assert_accepted(HEAD "buffer B { int n; }; void main() { memoryBarrier(); atomicAdd(n, 1); }");
}

TEST(what_only_looks_large_is_accepted) {
    assert_accepted(
        steps("const float a0 = 1.0;\n", "const float a@ = a$ + a$;\n", 40, "void main() {}"));
    assert_accepted(HEAD
                    "buffer B { float a[]; };\nfloat f() { return a[99999]; }\nvoid main() {}");
    assert_accepted(steps("float f(float x[1]) { return x[0]; }\n",
                          "float f(int x[@]) { return f(float[](x[0])) + f(float[](1.0)); }\n", 40,
                          "void main() { c.r = f(int[](1)); }"));
}

TEST(calls_that_double_are_refused_if_main_reaches_them) {
    const char *first = "float f0(float x) { return x; }\n";
    const char *step = "float f@(float x) { return f$(x) + f$(x + 1.0); }\n";
    assert_accepted(steps(first, step, 40, "void main() { c.r = f8(1.0); }"));
    assert_refused(steps(first, step, 40, "void main() { c.r = f40(1.0); }"), 3 + 17, "'f17'");
    assert_refused(steps("void f0(); void main() { f0(); }\n",
                         "void f@(); void f$() { f@(); f@(); }\n", 40, "void f40() {}"),
                   3 + 23, "inlined");
    step = "float f@(float x) { return f$(x); }\n";
    assert_refused(steps(first, step, 300, "void main() { f300(1.0); }"), 3 + 44,
                   "within each other");
    assert_refused(steps(first, step, 5000, ""), 3 + 4096, "functions and");
}

TEST(an_expression_that_would_overflow_the_stack_is_refused) {
    assert_accepted(steps("void main() { c = c", "+c", 9999, "; }"));
    assert_refused(steps("void main() { c = c", "+c", 10000, "; }"), 3, "operators");
    assert_refused(steps("void main() { c", ", c", 10001, "; }"), 3, "operators");
    assert_refused(steps("void main() { c = c", "+max(c, c)", 6000, "; }"), 3, "operators");
    assert_refused(steps("#if ", "!", 100000, "GL_a\n#endif\n"), 3, "operators");
    assert_refused(steps("int a = ", "(", 257, ""), 3, "parentheses");
    assert_refused(steps("#define A0 c\n", "#define A@ A$+A$\n", 14, "vec4 a = A14;"), 18,
                   "operators");
    assert_accepted(steps("const int a[] = int[](", "-@, ", 12000, "0); void main() {}"));
    assert_accepted(steps("const int a[] = {", "-@, ", 12000, "0}; void main() {}"));
}

TEST(a_stage_has_a_limit_on_its_tokens) {
    assert_refused(steps("void main() {", "c++;", 170000, "}"), 3, "500000 tokens");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(structs_that_double_are_refused_where_they_pass_the_limit),
        cmocka_unit_test(arrays_that_double_are_refused_however_their_size_is_given),
        cmocka_unit_test(a_size_that_only_glslang_can_work_out_is_held_to_the_limit),
        cmocka_unit_test(mistakes_that_crash_glslang_are_errors),
        cmocka_unit_test(what_only_looks_large_is_accepted),
        cmocka_unit_test(calls_that_double_are_refused_if_main_reaches_them),
        cmocka_unit_test(an_expression_that_would_overflow_the_stack_is_refused),
        cmocka_unit_test(a_stage_has_a_limit_on_its_tokens),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
