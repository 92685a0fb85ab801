/* --target: what is baked, and what is reported. */
#include "runtime/assets/glsl/es_names.h"
#include "runtime/base/checked.h"
#include "tests/support/bake.h"

#include <kiln/catalogue.h>

/* `declarations` are line 3 of an include, and `color` is on line 7 of the stage. */
static scratch tree_with(const char *declarations, const char *color) {
    scratch tree = scratch_new();
    tree_write_index(tree, "fx.json");
    scratch_write_json(
        tree, "graphics/fx.json",
        "{'asset_class': 'shader', 'version': '2.0+kiln', 'namespace': 'fx',"
        " 'materials': [{'name': 'it', 'vertex': 'fx.vert', 'fragment': 'fx.frag'}]}");
    scratch_write(
        tree, "graphics/fx.vert",
        "#version 330 core\nin vec3 in_Position; out vec2 uv; noperspective out vec2 plain;\n"
        "void main() { uv = plain = in_Position.xy; gl_Position = vec4(in_Position, 1); }\n");
    scratch_write(tree, "graphics/head.glsl", scratch_format("// Shared.\n\n%s\n", declarations));
    scratch_write(tree, "graphics/fx.frag",
                  scratch_format("#version 400 core\n#include \"head.glsl\"\nin vec2 uv;\n"
                                 "out vec4 color;\n\nvoid main() {\n    color = %s;\n}\n",
                                 color));
    return tree;
}

TEST(what_es_lacks_is_reported_at_the_authors_line) {
    static const char *const cases[][4] = {
        {"uniform sampler1D ramp;", "texture(ramp, uv.x)", "head.glsl:3:", "sampler1D"},
        {"uniform samplerBuffer b;", "texelFetch(b, 0)", "head.glsl:3:", "texelFetch"},
        {"noperspective in vec2 plain;", "plain.xyxy", "head.glsl:3:", "noperspective"},
        {"uniform sampler2D s;", "textureGather(s, uv)", "fx.frag:7:", "no textureGather"},
        {"", "vec4(gl_PrimitiveID)", "fx.frag:7:", "no gl_PrimitiveID"},
        {"", "vec4(dvec4(uv.x) * 2.0)", "fx.frag:7:", "use floats"},
        {"uniform sampler2D s[2]; uniform int n;", "texture(s[n], uv)", "fx.frag:7:", "constant"},
        {"vec4 f() { return vec4(bitCount(int(gl_FragCoord.x))); }", "f()",
         "head.glsl:3:", "bitCount"},
    };
    for (size_t i = 0; i < KILN_COUNT(cases); i++) {
        scratch tree = tree_with(cases[i][0], cases[i][1]);
        assert_status(run_manifestc(tree, "check", "."), 0);
        const process *run = run_manifestc(tree, "check", ".", "--target", "es");
        assert_status(run, 1);
        assert_contains(run->err, "es-unsupported");
        assert_contains(run->err, cases[i][2]);
        assert_contains(run->err, cases[i][3]);
    }
}

TEST(what_never_runs_there_is_no_mistake) {
    static const char *const cases[][2] = {
        {"uniform sampler1D idle; vec4 unused() { return texture(idle, 0.5); }", "uv.xyxy"},
        {"vec4 fma(float x) { return vec4(x); }", "fma(uv.x)"},
        {"uniform sampler2D s;\n#ifdef GL_ARB_texture_gather\n#define READ textureGather\n#else\n"
         "#define READ texture\n#endif",
         "READ(s, uv)"},
    };
    for (size_t i = 0; i < KILN_COUNT(cases); i++) {
        assert_status(
            run_manifestc(tree_with(cases[i][0], cases[i][1]), "check", ".", "--target", "es"), 0);
    }
}

/* With one `step` on each line from 4 on. */
static const process *check_steps(const char *step, int count) {
    const char *text = "uniform int k; vec4 f() { float x = 0.0;\n";
    for (int i = 0; i < count; i++) {
        text = scratch_format("%sif (k == %d) %s\n", text, i, step);
    }
    scratch tree = tree_with(scratch_format("%s x++; return vec4(x); }", text), "f()");
    return run_manifestc(tree, "check", ".", "--target", "es");
}

TEST(a_chain_of_branches_that_webgl_refuses_is_reported) {
    assert_status(check_steps("x = 1.0; else", 126), 0);
    assert_status(check_steps("return vec4(1);", 200), 0);
    const process *run = check_steps("x = 1.0; else", 200);
    assert_status(run, 1);
    assert_contains(run->err, "head.glsl:130:");
}

TEST(more_than_es_guarantees_is_a_warning) {
    scratch tree = tree_with("uniform vec4 many[240];", "many[int(uv.x)]");
    assert_lacks(run_manifestc(tree, "check", ".")->err, "es-warning");
    const process *run = run_manifestc(tree, "check", ".", "--target", "es");
    assert_status(run, 0);
    assert_contains(run->err, "es-warning");
}

/* In turn into one file, so that a cache which ignored the targets would show. */
TEST(a_catalogue_has_the_stages_of_the_targets_that_were_asked_for) {
    static const char *const options[][2] = {
        {NULL}, {"--target=es"}, {"--target=es", "--target=gl"}, {"--target=gl"}};
    static const bool expected[][2] = {{true, false}, {false, true}, {true, true}, {true, false}};
    scratch tree = tree_sample();
    for (size_t i = 0; i < KILN_COUNT(options); i++) {
        assert_status(
            run_manifestc(tree, "build", ".", "-o", "a.kcat", options[i][0], options[i][1]), 0);
        kiln_error error;
        kiln_catalogue *baked = kiln_catalogue_open(
            &(kiln_catalogue_options){.path = scratch_path(tree, "a.kcat")}, &error);
        assert_ok(baked, error);
        const kiln_program_info *program = kiln_catalogue_get_contents(baked)->programs;
        assert_int_equal(program->fragment.glsl != NULL, expected[i][0]);
        assert_int_equal(program->es_fragment.glsl != NULL, expected[i][1]);
        kiln_release(baked);
        const char *listed = run_manifestc(tree, "inspect", "a.kcat")->out;
        assert_int_equal(strstr(listed, "GLSL 330") != NULL, expected[i][0]);
        assert_int_equal(strstr(listed, "GLSL ES 300") != NULL, expected[i][1]);
    }
}

TEST(an_escaped_name_is_restored) {
    static const char letters[] = "_0a.[1]";
    uint64_t seed = 19;
    for (int round = 0; round < 2000; round++) {
        char name[12] = "_";
        for (uint32_t i = random_below(&seed, 2), end = 1 + random_below(&seed, 10); i < end; i++) {
            name[i] = letters[i ? random_below(&seed, sizeof letters - 1) : 2];
        }
        kiln_es_name escaped;
        assert_lacks(kiln_es_escape(name, &escaped), "__");
        kiln_es_restore(escaped.text);
        assert_string_equal(escaped.text, name);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_es_lacks_is_reported_at_the_authors_line),
        cmocka_unit_test(what_never_runs_there_is_no_mistake),
        cmocka_unit_test(a_chain_of_branches_that_webgl_refuses_is_reported),
        cmocka_unit_test(more_than_es_guarantees_is_a_warning),
        cmocka_unit_test(a_catalogue_has_the_stages_of_the_targets_that_were_asked_for),
        cmocka_unit_test(an_escaped_name_is_restored),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
