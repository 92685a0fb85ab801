#include "compiler/glsl/link.h"
#include "runtime/assets/interface.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#define VERSION "#version 330 core\n"
#define PLAIN_VERTEX VERSION "void main() { gl_Position = vec4(0); }\n"
/* Its next line is line 3. */
#define FRAGMENT VERSION "out vec4 color;\n"
#define PLAIN_FRAGMENT FRAGMENT "void main() { color = vec4(1); }\n"

static kiln_arena arena;

static kiln_interface reflect(const char *vertex, const char *fragment) {
    glsl_program program = glsl_link(&arena, vertex, fragment);
    require(program.linked, "refused: %s", program.messages.items[0].text);
    return program.reflection;
}

static const kiln_variable *uniform(const kiln_interface *reflection, const char *block,
                                    const char *name) {
    const kiln_variable *found = kiln_interface_find_uniform(reflection, block, name);
    require(found, "no uniform %s", name);
    return found;
}

static void assert_one_error(const char *vertex, const char *fragment, glsl_stage stage,
                             uint32_t line, const char *part) {
    glsl_program program = glsl_link(&arena, vertex, fragment);
    assert_false(program.linked);
    assert_int_equal(program.messages.count, 1);
    assert_contains(program.messages.items[0].text, part);
    assert_int_equal(program.messages.items[0].stage, stage);
    assert_int_equal(program.messages.items[0].line, line);
}

static void assert_fragment_error(const char *vertex, const char *fragment, uint32_t line,
                                  const char *part) {
    assert_one_error(vertex, fragment, GLSL_FRAGMENT, line, part);
}

TEST(active_means_used_by_code_that_main_can_reach) {
    kiln_interface found = reflect(
        VERSION "uniform float shared_one, unused;\nvoid main() { gl_Position = vec4(0); }",
        FRAGMENT "uniform float shared_one, called, uncalled, initial, never, preset = 2.0;\n"
                 "float a() { return called; }\nfloat b() { return uncalled; }\n"
                 "float start = initial;\n"
                 "void main() { if (false) { color.r = never; }\n"
                 "color = vec4(a(), start, shared_one, gl_DepthRange.near * preset); }");
    assert_int_equal(found.uniform_count, 7);
    const char *const active[] = {"shared_one", "called", "initial", "never", "preset"};
    for (int i = 0; i < 5; i++) {
        assert_true(uniform(&found, NULL, active[i])->active);
    }
    assert_false(uniform(&found, NULL, "unused")->active);
    assert_false(uniform(&found, NULL, "uncalled")->active);
}

TEST(types_are_spelt_as_in_glsl_and_structs_are_taken_apart) {
    kiln_interface found = reflect(PLAIN_VERTEX, FRAGMENT
                                   "struct Light { vec3 tone; float size; };\nuniform Light sun;\n"
                                   "uniform bvec2 a; uniform mat2x3 b; uniform usampler2DArray c;\n"
                                   "uniform samplerCube d; uniform ivec4 e[5];\n"
                                   "void main() { color.rgb = sun.tone; }");
    const char *const types[] = {"vec3",        "float", "bvec2", "mat2x3", "usampler2DArray",
                                 "samplerCube", "ivec4"};
    assert_int_equal(found.uniform_count, 7);
    for (int i = 0; i < 7; i++) {
        assert_string_equal(found.uniforms[i].type, types[i]);
    }
    assert_int_equal(uniform(&found, NULL, "e")->array_size, 5);
    assert_true(uniform(&found, NULL, "sun.tone")->active);
    assert_false(uniform(&found, NULL, "sun.size")->active);
}

TEST(vertex_inputs_have_their_stated_locations) {
    kiln_interface found = reflect(VERSION "layout(location = 4) in uvec2 a; in vec3 b;\n"
                                           "void main() { gl_Position = vec4(a, gl_VertexID, 1); }",
                                   PLAIN_FRAGMENT);
    assert_int_equal(found.input_count, 2);
    assert_true(found.inputs[0].location == 4 && found.inputs[0].active);
    assert_true(found.inputs[1].location == -1 && !found.inputs[1].active);
}

TEST(blocks_have_their_std140_offsets) {
    kiln_interface found = reflect(
        PLAIN_VERTEX, FRAGMENT "layout(std140) uniform A { float f; vec3 v; mat3 m; float l[2]; "
                               "int i; } a;\nuniform B { layout(row_major) mat4 r; };\n"
                               "void main() { color.r = a.f; }");
    const uint32_t offsets[] = {0, 16, 32, 80, 112};
    for (int i = 0; i < 5; i++) {
        assert_string_equal(found.uniforms[i].block, "A");
        assert_int_equal(found.uniforms[i].offset, offsets[i]);
    }
    assert_true(found.blocks[0].size == 128 && found.blocks[0].active && found.blocks[0].std140);
    assert_true(!found.blocks[1].active && !found.blocks[1].std140);
    assert_true(uniform(&found, "B", "r")->row_major && !uniform(&found, "A", "m")->row_major);
}

TEST(the_higher_version_is_recorded) {
    glsl_program program = glsl_link(&arena, PLAIN_VERTEX, "#version 450\nvoid main() {}");
    assert_true(program.linked);
    assert_int_equal(program.version, 450);
    assert_fragment_error(PLAIN_VERTEX, "\n#version 331\nvoid main() { x; }", 2, "version");
    assert_fragment_error(PLAIN_VERTEX, "#version 300 es\nvoid main() {}", 1, "GLSL ES");
}

TEST(a_fragment_input_that_is_read_matches_a_vertex_output) {
    const char *vertex = VERSION "out vec2 spot; flat out float kind; out Data { vec3 n; } data;\n"
                                 "void main() { gl_Position = vec4(0); }";
    assert_fragment_error(vertex, FRAGMENT "in vec2 spott;\nvoid main() { color.rg = spott; }", 4,
                          "did you mean \"spot\"");
    assert_fragment_error(vertex, FRAGMENT "in float spot;\nvoid main() { color.r = spot; }", 4,
                          "float in the fragment stage, but vec2");
    assert_fragment_error(vertex, FRAGMENT "in float kind;\nvoid main() { color.r = kind; }", 4,
                          "smooth in the fragment stage, but flat");
    assert_fragment_error(vertex, FRAGMENT "in Data { vec4 n; };\nvoid main() { color = n; }", 4,
                          "Data.n");
    reflect(vertex, FRAGMENT "smooth in vec2 spot; in float fog; in Data { vec3 n; } other;\n"
                             "void main() { color = vec4(spot, other.n.xy); }");

    glsl_program unread = glsl_link(&arena, vertex, FRAGMENT "in float kind; void main() {}");
    assert_true(unread.linked && unread.messages.count == 1);
    assert_int_equal(unread.messages.items[0].code, CODE_GLSL_WARNING);
}

TEST(both_stages_declare_a_uniform_alike) {
    const char *vertex = VERSION "uniform float k = 1.0;\nvoid main() { gl_Position = vec4(k); }";
    assert_fragment_error(vertex, FRAGMENT "uniform vec4 k;\nvoid main() { color = k; }", 4,
                          "vec4 in the fragment stage, but float");
    assert_fragment_error(vertex, FRAGMENT "uniform float k = 2.0;\nvoid main() { color.r = k; }",
                          3, "Initializers must match");
}

TEST(vertex_inputs_do_not_share_a_location) {
    assert_one_error(VERSION "layout(location = 0) in mat2 a;\nlayout(location = 1) in vec2 b;\n"
                             "void main() { gl_Position = vec4(a * b, b); }",
                     PLAIN_FRAGMENT, GLSL_VERTEX, 4, "share location 1");
}

TEST(a_stage_needs_main_and_the_bodies_of_what_it_calls) {
    assert_one_error(VERSION "void mian() {}", PLAIN_FRAGMENT, GLSL_VERTEX, 0, "no main");
    assert_fragment_error(PLAIN_VERTEX, FRAGMENT "float f();\nvoid main() { color.r = f(); }", 4,
                          "no body");
}

TEST(each_mistake_gives_one_error) {
    glsl_program program = glsl_link(&arena, VERSION "void main() { gl_Position = 1; }",
                                     FRAGMENT "void main() {\n"
                                              "    color = vec4(1) *\n"
                                              "        texture(image, vec2(0));\n"
                                              "    color += texture(image, vec2(1));\n"
                                              "    int whole = 1.5;\n"
                                              "    color = tone(1);\n"
                                              "    color = tone(2);\n"
                                              "    color = +;\n");
    const uint32_t lines[] = {2, 5, 7, 8, 10};
    assert_int_equal(program.messages.count, 5);
    for (int i = 0; i < 5; i++) {
        assert_int_equal(program.messages.items[i].line, lines[i]);
    }
}

TEST(a_pasted_character_is_named) {
    assert_fragment_error(PLAIN_VERTEX, FRAGMENT "void main() {\n\xC2\xA0 color = vec4(1);\n}", 4,
                          "U+00A0");
    assert_fragment_error(PLAIN_VERTEX, FRAGMENT "void main() {\ncolor = color @ 2;\n}", 4, "'@'");
}

TEST(one_stage_is_checked_without_the_other) {
    assert_fragment_error(NULL, FRAGMENT "void main() { x; }", 3, "undeclared");
    glsl_program program = glsl_link(&arena, PLAIN_VERTEX, NULL);
    assert_true(!program.linked && program.messages.count == 0);
}

TEST(code_after_a_jump_is_still_active) {
    kiln_interface found =
        reflect(PLAIN_VERTEX, FRAGMENT
                "uniform float a, b, c;\n"
                "void main() { for (int i = 0; i < 2; i++) { continue; color.r = a; }\n"
                "if (color.r > 0.0) discard; else return; color.r = b; return; color.r = c; }");
    for (int i = 0; i < 3; i++) {
        assert_true(found.uniforms[i].active);
    }
    assert_fragment_error(PLAIN_VERTEX, FRAGMENT "void main() { color.r = 1.0\nreturn; }", 4,
                          "unexpected RETURN");
}

TEST(symbols_come_in_the_order_declared_and_not_used) {
    kiln_interface found =
        reflect(PLAIN_VERTEX, FRAGMENT "float twice(float c) { float b = c; return b * 2.0; }\n"
                                       "uniform float a, b[2];\nuniform sampler2D c;\n"
                                       "vec4 get(sampler2D s) { return texture(s, vec2(0)); }\n"
                                       "void main() { color = get(c) * twice(b[1]); }");
    const char *const names[] = {"a", "b", "c"};
    for (int i = 0; i < 3; i++) {
        assert_string_equal(found.uniforms[i].name, names[i]);
        assert_int_equal(found.uniforms[i].active, i > 0);
    }
}

TEST(a_bool_in_a_block_is_no_uint) {
    kiln_interface found = reflect(PLAIN_VERTEX, FRAGMENT
                                   "layout(std140) uniform A { bool a, b; uint c; bvec3[2] d; };\n"
                                   "layout(std140) uniform B { uint a; } other;\nvoid main() {}");
    const char *const types[] = {"bool", "bool", "uint", "bvec3", "uint"};
    for (int i = 0; i < 5; i++) {
        assert_string_equal(found.uniforms[i].type, types[i]);
    }
}

TEST(a_use_is_placed_on_its_own_line_of_a_statement) {
    assert_fragment_error(PLAIN_VERTEX,
                          FRAGMENT "in vec4 lost;\nvoid main() { color = max(\n"
                                   "lost,\nvec4(0));\ncolor += lost; }",
                          5, "no output");
}

TEST(a_mistake_in_a_number_hides_no_other) {
    glsl_program program = glsl_link(&arena, PLAIN_VERTEX, FRAGMENT "int a = 1.5;\nint b = 09;\n");
    assert_int_equal(program.messages.count, 2);
    assert_fragment_error(PLAIN_VERTEX, FRAGMENT "#define F(a) a\nint a = F(1, 2);\n", 4,
                          "Too many");
}

TEST(the_fixed_function_transform_is_reflected) {
    kiln_interface found = reflect("#version 120\nuniform float k;\n"
                                   "void main() { gl_Position = ftransform() * k; }",
                                   "#version 120\nvoid main() { gl_FragColor = gl_Color; }");
    assert_true(found.uniform_count == 1 && found.uniforms[0].active);
}

TEST(old_lookups_are_reflected_in_the_core_profile) {
    const char *const versions[] = {"130", "140", "150", "330", "330 core", "330 compatibility"};
    for (int i = 0; i < 6; i++) {
        kiln_interface found =
            reflect(PLAIN_VERTEX,
                    scratch_format(
                        "#version %s\nuniform sampler2D a; uniform sampler2DShadow b; out vec4 c;\n"
                        "void main() { c = texture2D(a, vec2(0)) * shadow2D(b, vec3(0)).r; }",
                        versions[i]));
        assert_true(found.uniform_count == 2 && found.uniforms[0].active &&
                    found.uniforms[1].active);
    }
    assert_fragment_error(PLAIN_VERTEX,
                          FRAGMENT "uniform sampler2D a;\n"
                                   "void main() { color = texture2D(a, gl_Color.xy); }",
                          4, "gl_Color");
}

TEST(a_large_table_changes_nothing_that_is_reflected) {
    const char *numbers = "0.5";
    for (int i = 1; i < 2000; i++) {
        numbers = scratch_format("%s, %d.5", numbers, i);
    }
    const char *table = scratch_format(FRAGMENT "const float t[] = float[](%s);\n", numbers);
    kiln_interface found = reflect(
        PLAIN_VERTEX,
        scratch_format(
            "%sconst float N = 5.0; const int M[] = int[](2, 3); uniform float u[int(N) + M[1]];\n"
            "void main() { color.r = t[int(u[7])]; }",
            table));
    assert_true(found.uniforms[0].array_size == 8 && found.uniforms[0].active);
    assert_fragment_error(PLAIN_VERTEX,
                          scratch_format("%svoid main() { color.r = t[2000]; }", table), 4,
                          "out of range");
}

TEST(an_index_that_is_no_constant_uses_that_member_of_every_element) {
    kiln_interface found = reflect(PLAIN_VERTEX, FRAGMENT
                                   "struct L { float a, b, c; }; uniform L l[2]; uniform int i;\n"
                                   "void main() { color.r = l[i].a + l[1].b; }");
    assert_true(uniform(&found, NULL, "l[0].a")->active && uniform(&found, NULL, "l[1].a")->active);
    assert_true(!uniform(&found, NULL, "l[0].b")->active &&
                uniform(&found, NULL, "l[1].b")->active);
    assert_true(!uniform(&found, NULL, "l[0].c")->active &&
                !uniform(&found, NULL, "l[1].c")->active);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(active_means_used_by_code_that_main_can_reach),
        cmocka_unit_test(types_are_spelt_as_in_glsl_and_structs_are_taken_apart),
        cmocka_unit_test(vertex_inputs_have_their_stated_locations),
        cmocka_unit_test(blocks_have_their_std140_offsets),
        cmocka_unit_test(the_higher_version_is_recorded),
        cmocka_unit_test(a_fragment_input_that_is_read_matches_a_vertex_output),
        cmocka_unit_test(both_stages_declare_a_uniform_alike),
        cmocka_unit_test(vertex_inputs_do_not_share_a_location),
        cmocka_unit_test(a_stage_needs_main_and_the_bodies_of_what_it_calls),
        cmocka_unit_test(each_mistake_gives_one_error),
        cmocka_unit_test(a_pasted_character_is_named),
        cmocka_unit_test(one_stage_is_checked_without_the_other),
        cmocka_unit_test(code_after_a_jump_is_still_active),
        cmocka_unit_test(symbols_come_in_the_order_declared_and_not_used),
        cmocka_unit_test(a_bool_in_a_block_is_no_uint),
        cmocka_unit_test(a_use_is_placed_on_its_own_line_of_a_statement),
        cmocka_unit_test(a_mistake_in_a_number_hides_no_other),
        cmocka_unit_test(the_fixed_function_transform_is_reflected),
        cmocka_unit_test(old_lookups_are_reflected_in_the_core_profile),
        cmocka_unit_test(a_large_table_changes_nothing_that_is_reflected),
        cmocka_unit_test(an_index_that_is_no_constant_uses_that_member_of_every_element),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
