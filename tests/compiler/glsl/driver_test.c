/* The check and the real driver are given the same programs, and must say the same of them. */
#include "compiler/glsl/link.h"
#include "compiler/glsl/scan/mend.h"
#include "runtime/assets/glsl/preprocess.h"
#include "runtime/base/checked.h"
#include "tests/support/gpu.h"
#include "tests/support/scratch.h"

static kiln_arena arena;
static host *context;
static GladGLContext gl;
static char driver_log[512];

static int open_context(void **state) {
    (void)state;
    context = host_open(&(host_options){.headless = true, .size = {1, 1}}, NULL);
    return !context || !gladLoadGLContext(&gl, host_get_proc_address);
}

static int close_context(void **state) {
    (void)state;
    host_close(context);
    kiln_arena_free(&arena);
    return 0;
}

static bool driver_links(const char *const texts[GLSL_STAGE_COUNT]) {
    GLuint program = gl.CreateProgram();
    GLint good = GL_TRUE;
    for (int i = 0; i < GLSL_STAGE_COUNT && good; i++) {
        GLuint shader = gl.CreateShader(i == GLSL_VERTEX ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
        gl.ShaderSource(shader, 1, &texts[i], NULL);
        gl.CompileShader(shader);
        gl.GetShaderiv(shader, GL_COMPILE_STATUS, &good);
        gl.GetShaderInfoLog(shader, sizeof driver_log, NULL, driver_log);
        gl.AttachShader(program, shader);
        gl.DeleteShader(shader);
    }
    if (good) {
        gl.LinkProgram(program);
        gl.GetProgramiv(program, GL_LINK_STATUS, &good);
        gl.GetProgramInfoLog(program, sizeof driver_log, NULL, driver_log);
    }
    gl.DeleteProgram(program);
    return good;
}

/* As a catalogue would hold it. */
static const char *flatten(const char *text) {
    kiln_allocator allocator = arena_allocator(&arena);
    kiln_buffer output = {0};
    kiln_error error;
    require(kiln_preprocess(text, NULL, &allocator, &output, &error), "%s", error.message);
    return glsl_mend(&arena, (kiln_stage){.glsl = output.data}).glsl;
}

typedef struct verdicts {
    glsl_program checked;
    bool loads; /* what the check passed; or else what the author wrote */
} verdicts;

static verdicts judge(const char *vertex, const char *fragment) {
    const char *flat[] = {flatten(vertex), flatten(fragment)};
    glsl_program checked = glsl_link(&arena, flat[0], flat[1]);
    return (verdicts){checked,
                      driver_links(checked.linked ? flat : (const char *[]){vertex, fragment})};
}

/* ---- One of each kind ------------------------------------------------------------------------ */

/* A stage's declarations are on line 2, and its statements on line 3. */
typedef struct sample {
    const char *version;
    const char *vertex, *vertex_code;
    const char *fragment, *fragment_code;
    const char *said; /* part of the first message */
} sample;

static const char *or_else(const char *text, const char *otherwise) {
    return text ? text : otherwise;
}

static verdicts judge_sample(const sample *one) {
    const char *version = or_else(one->version, "330");
    return judge(scratch_format("#version %s\n%s\nvoid main() { gl_Position = vec4(1); %s }\n",
                                version, or_else(one->vertex, ""), or_else(one->vertex_code, "")),
                 scratch_format("#version %s\n%s\nvoid main() { %s }\n", version,
                                or_else(one->fragment, ""), or_else(one->fragment_code, "")));
}

static void assert_said(const sample *one, const glsl_program *checked) {
    require(checked->messages.count, "nothing is said of \"%s\"", one->said);
    assert_contains(checked->messages.items[0].text, one->said);
    require(checked->messages.items[0].line >= 2, "\"%s\" has no line", one->said);
}

#define OUT "out vec4 c; "
#define AT(n) "layout(location = " #n ") "

TEST(what_the_driver_refuses_is_an_error_at_a_line) {
    static const sample samples[] = {
        {.fragment = "const float packed = 1.0;", .said = "reserved"},
        {.fragment = "float a, row_major;", .said = "reserved"},
        {.fragment = "#extension GL_ARB_gpu_shader5 : enable\nfloat sample;", .said = "reserved"},
        {.fragment = "highp uniform float a;", .said = "precision must come after"},
        {.fragment = "lowp bool a;", .said = "only numbers"},
        {.fragment = "flat uniform int a;", .said = "inputs and outputs"},
        {.fragment = "out " AT(0) "vec4 c;", .said = "one layout"},
        {.vertex = AT(0) "attribute vec4 a;", .said = "not with attribute"},
        {.fragment = "flat float f() { return 1.0; }", .said = "result"},
        {.fragment = "void f(float) {}", .said = "needs a name"},
        {.fragment_code = "void f();", .said = "within another"},
        {.fragment = "void g(); void f() { g(); }", .said = "no body"},
        {.fragment = "uniform uint u;",
         .fragment_code = "switch (u) { case 1: break; }",
         .said = "on a uint"},
        {.fragment = "uniform B { vec4 a; } b[2]; vec4 f(int i) { return b[i].a; }",
         .said = "constant index"},
        {.fragment = "float max(vec2 v) { return max(v.x, v.y); }", .said = "hides the built-in"},
        {.fragment = "#pragma STDGL invariant(all)", .said = "vertex stage alone"},
        {.fragment = "float f;\n#ifdef GL_ARB_texture_gather\n#define A 1\n#endif\n#if A\n"
                     "#extension GL_ARB_texture_gather : enable\n#endif",
         .said = "before any code"},
        {.vertex = "invariant out vec2 a;", .fragment = "in vec2 a;", .said = "not invariant"},
        {.vertex = "out vec2 a; invariant a;", .fragment = "in vec2 a;", .said = "not invariant"},
        {.vertex = "out B { centroid vec2 a; };",
         .fragment = "in B { vec2 a; };",
         .said = "centroid"},
        {"410", AT(0) "out vec4 a;", "a = vec4(1);", AT(0) "in vec2 b;", .said = "vec2 in the"},
        {"450", AT(0) "out vec4 a;", "a = vec4(1);", OUT AT(1) "in vec4 a;", "c = a;",
         "at its location"},
        {"410", AT(32) "out vec4 a;", "a = vec4(1);", OUT AT(32) "in vec4 a;", "c = a;", "0 to 31"},
        {.fragment = AT(20) OUT, .fragment_code = "c = vec4(1);", .said = "location"},
        {.fragment = "out vec4 c[9];", .fragment_code = "c[8] = vec4(1);", .said = "9 outputs"},
        {.fragment_code = "gl_FragData[8] = vec4(1);", .said = "out of range"},
        {.vertex = AT(13) "in mat4 m;", .vertex_code = "gl_Position = m[0];", .said = "0 to 15"},
        {"330", "out vec4 a[33];", "a[gl_VertexID] = vec4(1);", OUT "in vec4 a[33];",
         "c = a[int(gl_FragCoord.x)];", "132 components"},
    };
    for (size_t i = 0; i < KILN_COUNT(samples); i++) {
        verdicts found = judge_sample(&samples[i]);
        assert_said(&samples[i], &found.checked);
        require(!found.checked.linked && !found.loads, "\"%s\" passes", samples[i].said);
    }
}

TEST(what_only_some_drivers_have_is_a_warning) {
    static const sample samples[] = {
        {"330 compatibility", .vertex_code = "gl_Position = gl_Vertex;", .said = "core context"},
        {"140", .vertex_code = "gl_Position = ftransform();", .said = "core context"},
        {"330", "uniform mat4 m[65];", "gl_Position = m[gl_VertexID][0];", .said = "1040 comp"},
        {"330", "layout(std140) uniform B { vec4 m[1025]; };", .said = "16400 bytes"},
        {"330", "out vec4 a[16];", "a[0] = vec4(1);", OUT "in vec4 a[16];", "c = a[0];", "the 60"},
        {"410", AT(0) "out vec4 a;", "a = vec4(1);", OUT "in vec4 a;", "c = a;", "only one stage"},
        {"120", "varying vec4 a;", "", "varying vec4 a;", "gl_FragColor = a;", "never writes"},
    };
    for (size_t i = 0; i < KILN_COUNT(samples); i++) {
        glsl_program checked = judge_sample(&samples[i]).checked;
        assert_said(&samples[i], &checked);
        require(checked.linked, "\"%s\" is an error", samples[i].said);
    }
}

TEST(what_can_be_made_to_work_passes_and_loads) {
    static const sample samples[] = {
        {.version = "330 compatibility", .fragment_code = "gl_FragColor = vec4(1);"},
        {.fragment = "float f;\n#extension GL_ARB_texture_gather : enable\nuniform sampler2D s;",
         .fragment_code = "textureGather(s, vec2(0));"},
        {.fragment_code = "\n#ifdef GL_ARB_texture_gather\n#extension GL_ARB_texture_gather : "
                          "require\n#else\n#error none\n#endif\n#pragma optimize(off)\n"},
        {.fragment = "; void f() {}; struct S { float a; };;", .fragment_code = "for (;;) break;"},
        {.fragment = "struct S { highp bool a; };"},
        {.vertex = "smooth out vec2 a;", .fragment = "in vec2 a;"},
        {.vertex = "invariant out vec2 a;", .fragment = "invariant in vec2 a;"},
        {.fragment = "layout(packed, row_major) uniform B { mat4 m; }; float shared;"},
        {.fragment = "float max(vec2 v) { return v.x; } float f() { return max(vec2(1)); }"},
        {.fragment = "#extension GL_ARB_arrays_of_arrays : require\nfloat a[2][2], sample;"},
        {.fragment =
             "#extension GL_ARB_gpu_shader5 : require\nint f(int a) { return bitCount(a); }"},
        {"140", .fragment = "uniform mat3 m;", .fragment_code = "inverse(m);"},
        {"410", AT(0) "out vec4 a;" AT(1) "out vec2 b;", "a = vec4(1); b = a.xy;",
         OUT AT(0) "in vec4 b;" AT(1) "in vec2 a;", "c = b + a.x;", NULL},
        {"410", "struct S { vec4 x; };" AT(3) "out S s;", "s.x = vec4(1);",
         OUT "struct S { vec4 x; };" AT(3) "in S t;", "c = t.x;", NULL},
        {"450", "invariant flat out float a;", "a = 1.0;", OUT "in float a;", "c.r = a;", NULL},
        {"330", "uniform mat4 m[64];", "gl_Position = m[gl_VertexID][0];", .said = NULL},
    };
    for (size_t i = 0; i < KILN_COUNT(samples); i++) {
        verdicts found = judge_sample(&samples[i]);
        require(found.checked.messages.count == 0, "sample %zu: %s", i,
                found.checked.messages.items[0].text);
        require(found.checked.linked && found.loads, "sample %zu: %s", i, driver_log);
    }
}

TEST(a_name_that_only_glslang_reserves_is_reflected_as_written) {
    verdicts found = judge_sample(&(sample){"120", .fragment = "uniform vec4 filter;",
                                            .fragment_code = "gl_FragColor = filter;"});
    assert_true(found.checked.linked && found.loads);
    assert_string_equal(found.checked.reflection.uniforms[0].name, "filter");
    assert_true(found.checked.reflection.uniforms[0].active);
    assert_int_equal(found.checked.version, 120);
}

/* ---- Mutants --------------------------------------------------------------------------------- */

static const char *pick(uint64_t *seed, const char *choices) {
    uint32_t count = 1;
    for (const char *at = choices; *at; at++) {
        count += *at == '|';
    }
    for (uint32_t skipped = random_below(seed, count); skipped > 0; skipped--) {
        choices = strchr(choices, '|') + 1;
    }
    return arena_slice(&arena, choices, strcspn(choices, "|"));
}

/* A token of code that is one of `words` or, with NULL, any. */
static kiln_token pick_token(uint64_t *seed, const char *text, const char *words) {
    kiln_token chosen = {.text = text + strlen(text)};
    uint32_t count = 0;
    for (kiln_token token = {.text = text}; kiln_token_next(&token);) {
        if (!token.directive && (!words || kiln_token_is_one_of(&token, words)) &&
            random_below(seed, ++count) == 0) {
            chosen = token;
        }
    }
    return chosen;
}

static const char *replace(const char *text, kiln_token token, const char *with) {
    return arena_format(&arena, "%.*s %s %s", (int)(token.text - text), text, with,
                        token.text + token.length);
}

static const char *mutate(uint64_t *seed, const char *text) {
    static const struct {
        const char *words, *choices;
        bool keeps; /* the word, after the choice */
    } edits[] = {
        {NULL, "|;|,|1|1u|1.0|packed|shared|sample|filter|max", false},
        {"float vec2 vec3 vec4 mat4", "float|int|uint|bool|vec2|ivec2|vec4|mat3", false},
        {"+ - * / =", "+|%|<<|==|&&|,|+=|=", false},
        {"in out uniform void float",
         "flat|smooth|centroid|invariant|highp|const|layout(location = 7)|layout(location = 20)",
         true},
        {"; }",
         ";|;\n#extension GL_ARB_texture_gather : enable\n|;\n#pragma optimize(off)\n|"
         "; float packed|; float shared|; invariant gl_Position|; void f(int)|; return",
         true},
    };
    uint32_t kind = random_below(seed, KILN_COUNT(edits));
    kiln_token token = pick_token(seed, text, edits[kind].words);
    token.length = edits[kind].keeps ? 0 : token.length;
    return replace(text, token, pick(seed, edits[kind].choices));
}

/* Mesa links these, but they cannot draw what was meant, and other drivers refuse them. */
static bool is_refused_on_purpose(const char *error) {
    return strstr(error, "has no output") || strstr(error, "share location") ||
           strstr(error, "too large for fragment output") || strstr(error, "l-value required");
}

TEST(mutants_of_the_projects_shaders_get_the_drivers_verdict) {
    static const char *const programs[] = {"compiler/output/starter/shaders/sprite",
                                           "examples/render-queue/graphics/grade",
                                           "fixtures/format-1/source/graphics/mesh"};
    enum {
        MUTANTS = 300
    };
    uint64_t seed = 16;
    uint32_t passed = 0;
    for (uint32_t i = 0; i < MUTANTS; i++) {
        const char *name = programs[i % KILN_COUNT(programs)];
        const char *texts[] = {scratch_read((scratch){"."}, scratch_format("%s.vert", name), NULL),
                               scratch_read((scratch){"."}, scratch_format("%s.frag", name), NULL)};
        uint32_t stage = random_below(&seed, GLSL_STAGE_COUNT);
        texts[stage] = mutate(&seed, texts[stage]);
        verdicts found = judge(texts[0], texts[1]);
        const char *error = glsl_first_error(&found.checked);
        require(error || found.loads || found.checked.messages.count,
                "only the driver refuses this: %s\n%s", driver_log, texts[stage]);
        require(!error || !found.loads || is_refused_on_purpose(error),
                "only the check refuses this: %s\n%s", error, texts[stage]);
        passed += !error;
    }
    assert_in_range(passed, MUTANTS / 10, MUTANTS - MUTANTS / 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_the_driver_refuses_is_an_error_at_a_line),
        cmocka_unit_test(what_only_some_drivers_have_is_a_warning),
        cmocka_unit_test(what_can_be_made_to_work_passes_and_loads),
        cmocka_unit_test(a_name_that_only_glslang_reserves_is_reflected_as_written),
        cmocka_unit_test(mutants_of_the_projects_shaders_get_the_drivers_verdict),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
