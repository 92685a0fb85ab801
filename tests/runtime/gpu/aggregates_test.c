/* Arrays, structs and blocks, given from C. */
#include "compiler/glsl/link.h"
#include "tests/runtime/draw/canvas.h"
#include "tests/support/scratch.h"

#define ARRAY(name, element, length, ...)                                                          \
    { kiln_id_of(name), KILN_TYPE_ARRAY(KILN_TYPE_##element, length), name, __VA_ARGS__ }

static kiln_value solid(canvas *s, uint32_t color) {
    return kiln_image(canvas_hold(s, gpu_texture(s->gpu, 1, 1, &color)), NULL);
}

static kiln_material *try_material(canvas *s, const char *vertex, const char *fragment,
                                   kiln_contract contract, bool baked) {
    kiln_arena arena = {0};
    kiln_program_info info = {.vertex.glsl = vertex, .fragment.glsl = fragment};
    if (baked) {
        glsl_program linked = glsl_link(&arena, vertex, fragment);
        require(linked.linked, "%s", glsl_first_error(&linked));
        info.reflection = linked.reflection;
    }
    kiln_program *program = gpu_try_program(s->gpu, info, &s->error);
    kiln_arena_free(&arena);
    kiln_material_options options = {.pipeline =
                                         kiln_pipeline_create(program, &contract, &s->error)};
    kiln_material *material = options.pipeline ? kiln_material_create(&options, &s->error) : NULL;
    kiln_release(options.pipeline);
    kiln_release(program);
    return material;
}

static kiln_material *make(canvas *s, const char *fragment, kiln_contract contract, bool baked) {
    return canvas_hold(s, try_material(s, PLACED_VERTEX, fragment, contract, baked));
}

TEST(the_compiler_and_the_driver_agree_on_every_sampler_type) {
    needs_desktop("sampler1D");
    static const char *const shapes[] = {"2D",      "1D",      "3D",     "Cube", "2DRect",
                                         "1DArray", "2DArray", "Buffer", "2DMS", "2DMSArray"};
    static const char *const levels[] = {", 0", ", 0", ", 0", ", 0", "", ", 0", ", 0", "", "", ""};
    static const char *const prefixes[] = {"", "i", "u", ""};
    canvas *s = canvas_open(1, 1, NULL);
    for (uint32_t kind = 0; kind < 4; kind++) {
        kiln_parameter parameters[12] = {PLACEMENT_PARAMETERS};
        kiln_contract contract = CONTRACT(parameters);
        contract.parameter_count = 2;
        const char *declarations = "", *sum = "0.0";
        for (uint32_t i = 0; i < 10; i++) {
            if (kind == 3 && (i == KILN_TEXTURE_3D || i >= KILN_TEXTURE_BUFFER)) {
                continue;
            }
            const char *name = scratch_format("s%u", i);
            kiln_type type =
                kind == 3 ? KILN_TYPE_SHADOW(i) : KILN_TYPE_SAMPLER(KILN_TYPE_FLOAT + kind, i);
            parameters[contract.parameter_count++] =
                (kiln_parameter){kiln_id_of(name), type, .uniform = name};
            declarations =
                scratch_format("%suniform %ssampler%s%s %s;\n", declarations, prefixes[kind],
                               shapes[i], kind == 3 ? "Shadow" : "", name);
            sum = scratch_format("%s + float(textureSize(%s%s))", sum, name, levels[i]);
        }
        const char *fragment = scratch_format(FRAGMENT("%s", "vec4(%s)"), declarations, sum);
        make(s, fragment, contract, false);
        make(s, fragment, contract, true);
    }
    canvas_close(s);
}

TEST(samplers_that_nothing_reads_need_no_parameter_and_take_no_ones_unit) {
    const char *fragment = FRAGMENT(
        "struct L { vec3 c; };"
        "struct S { samplerCube sky; sampler2D t; sampler3D fog; L lights[2]; usampler2D ids[2]; };"
        "uniform S s[2];",
        "texture(s[0].t, uv) + texture(s[1].t, uv)");
    kiln_parameter parameters[] = {PLACEMENT_PARAMETERS, PARAMETER("s[0].t", SAMPLER2D),
                                   PARAMETER("s[1].t", SAMPLER2D),
                                   PARAMETER("s[0].sky", SAMPLER_CUBE, .optional = true)};
    for (int baked = 0; baked < 2; baked++) {
        canvas *s = canvas_open(3, 1, NULL);
        kiln_material *material = make(s, fragment, CONTRACT(parameters), baked);
        kiln_value first = solid(s, RED), second = solid(s, GREEN);
        for (uint32_t x = 0; x < 3; x++) {
            canvas_dot(s, (float)x, material,
                       WITH(ARGUMENT("s[0].t", first), ARGUMENT("s[1].t", second)));
            second.as.binding.unit = kiln_device_get_info(s->gpu->device)->texture_units - x;
        }
        assert_picture(s, "YYY");
        canvas_close(s);
    }
}

TEST(each_sampler_of_an_array_is_a_parameter) {
    const char *fragment =
        FRAGMENT("uniform sampler2D maps[4];", "texture(maps[1], uv) * texture(maps[2], uv)");
    kiln_parameter parameters[] = {PLACEMENT_PARAMETERS, PARAMETER("maps[2]", SAMPLER2D),
                                   PARAMETER("maps[1]", SAMPLER2D), PARAMETER("maps[0]", SAMPLER2D),
                                   PARAMETER("maps[3]", SAMPLER2D)};
    for (int baked = 0; baked < 2; baked++) {
        canvas *s = canvas_open(1, 1, NULL);
        parameters[4].optional = parameters[5].optional = baked;
        canvas_dot(s, 0, make(s, fragment, CONTRACT(parameters), baked),
                   WITH(ARGUMENT("maps[0]", solid(s, BLACK)), ARGUMENT("maps[1]", solid(s, YELLOW)),
                        ARGUMENT("maps[2]", solid(s, 0x00FFFFFF)),
                        ARGUMENT("maps[3]", solid(s, BLACK))));
        assert_picture(s, "G");
        canvas_close(s);
    }
}

TEST(a_member_that_is_read_needs_its_parameter_and_a_misspelt_one_is_refused) {
    canvas *s = canvas_open(1, 1, NULL);
    const char *fragment = FRAGMENT("struct S { float a, b; }; uniform S s;", "vec4(s.a + s.b)");
    kiln_parameter parameters[] = {PLACEMENT_PARAMETERS, PARAMETER("s.a", FLOAT),
                                   PARAMETER("s.c", FLOAT)};
    kiln_contract contract = CONTRACT(parameters);
    assert_fails(try_material(s, PLACED_VERTEX, fragment, contract, false), s->error,
                 KILN_ERROR_INTERFACE);
    assert_contains(s->error.message, "\"s.c\"");
    contract.parameter_count--;
    assert_fails(try_material(s, PLACED_VERTEX, fragment, contract, false), s->error,
                 KILN_ERROR_INTERFACE);
    assert_contains(s->error.message, "\"s.b\"");
    canvas_close(s);
}

TEST(an_array_is_copied_by_each_layer_and_a_short_one_hides_the_layers_below) {
    canvas *s = canvas_open(3, 1, NULL);
    const char *fragment = FRAGMENT("uniform float k[3];", "vec4(k[0], k[1], k[2], 1)");
    float numbers[4] = {0, 0, 1};
    kiln_parameter parameters[] = {
        PLACEMENT_PARAMETERS,
        ARRAY("k", FLOAT, 3, .default_value = kiln_array(KILN_TYPE_FLOAT, 3, numbers))};
    kiln_material *plain = canvas_material(s, fragment, CONTRACT(parameters));
    kiln_argument given = ARGUMENT("k", kiln_array(KILN_TYPE_FLOAT, 3, numbers));
    memcpy(numbers, green, sizeof green);
    kiln_material *own =
        canvas_try_material(s, fragment, CONTRACT(parameters),
                            (kiln_material_options){.defaults = &given, .default_count = 1});
    memcpy(numbers, red, sizeof red);
    canvas_begin(s, (kiln_pass_options){.arguments = &given, .argument_count = 1});
    memcpy(numbers, white, sizeof white);
    canvas_dot(s, 0, plain);
    canvas_dot(s, 1, own);
    canvas_dot(s, 2, plain, WITH(ARGUMENT("k", kiln_array(KILN_TYPE_FLOAT, 0, NULL))));
    assert_memory_equal(kiln_material_find_default(own, given.key)->as.elements, green, 12);

    assert_dot_fails(s, KILN_ERROR_WRONG_TYPE, plain,
                     WITH(ARGUMENT("k", kiln_array(KILN_TYPE_FLOAT, 4, numbers))));
    assert_contains(s->error.message, "float[3], but the value's is float[4]");
    assert_dot_fails(s, KILN_ERROR_WRONG_TYPE, plain,
                     WITH(ARGUMENT("k", kiln_array(KILN_TYPE_FLOAT, UINT32_MAX, numbers))));
    assert_dot_fails(s, KILN_ERROR_WRONG_TYPE, plain,
                     WITH(ARGUMENT("k", kiln_array(KILN_TYPE_INT, 3, numbers))));
    assert_dot_fails(s, KILN_ERROR_WRONG_TYPE, plain, WITH(ARGUMENT("k", kiln_float(1))));
    assert_picture(s, "RGB");
    canvas_close(s);
}

TEST(an_initialiser_of_zero_or_from_a_macro_or_the_other_stage_counts) {
    const char *vertex = GLSL
        "in vec3 in_Position; uniform mat4 projection, model; uniform float both; out vec2 uv;"
        "void main() { uv = vec2(both); gl_Position = projection * model * vec4(in_Position, 1); }";
    const char *fragment =
        FRAGMENT("uniform float both = 0.5, none, zero[2] = float[2](0.0, 0.0);\n"
                 "const float half_of = 0.5; uniform float sum = half_of * 2.0;",
                 "vec4(zero[1] + none, uv.x + both, 1.0 - sum, 1)");
    kiln_parameter parameters[] = {PLACEMENT_PARAMETERS, PARAMETER("none", FLOAT),
                                   PARAMETER("sum", FLOAT),
                                   ARRAY("zero", FLOAT, 2, .optional = true)};
    for (int baked = 0; baked < 2; baked++) {
        canvas *s = canvas_open(2, 1, NULL);
        kiln_material *material =
            canvas_hold(s, try_material(s, vertex, fragment, CONTRACT(parameters), baked));
        assert_true(kiln_material_find_default(material, kiln_id_of("sum"))->as.floats[0] == 1);
        assert_dot_fails(s, KILN_ERROR_MISSING_VALUE, material);
        canvas_dot(s, 0, material, WITH(ARGUMENT("none", kiln_float(0))));
        kiln_parameter placement[] = {PLACEMENT_PARAMETERS};
        canvas_dot(s, 1,
                   canvas_material(
                       s, FRAGMENT("#define KNOB(n) uniform float n = 1.0;\nKNOB(k)", "vec4(k)"),
                       CONTRACT(placement)));
        assert_picture(s, "GW");
        canvas_close(s);
    }
}

TEST(the_engines_matrices_may_be_row_major_and_blocks_may_be_arrays) {
    const char *vertex = GLSL
        "in vec3 in_Position; layout(std140, row_major) uniform Camera { mat4 projection, model; };"
        "void main() { gl_Position = projection * model * vec4(in_Position, 1); }";
    const char *fragment = GLSL "layout(std140) uniform Paint { vec4 color; } paints[2];"
                                "out vec4 result;"
                                "void main() { result = paints[0].color + paints[1].color; }";
    kiln_parameter parameters[] = {PLACEMENT_PARAMETERS, PARAMETER("Paint[0]", BLOCK),
                                   PARAMETER("color", VEC4, .block = "Paint[1]")};
    parameters[0].block = parameters[1].block = "Camera";
    for (int baked = 0; baked < 2; baked++) {
        canvas *s = canvas_open(3, 1, NULL);
        canvas_dot(s, 1,
                   canvas_hold(s, try_material(s, vertex, fragment, CONTRACT(parameters), baked)),
                   WITH(ARGUMENT("Paint[0]", kiln_block(red, sizeof red)),
                        ARGUMENT("color", kiln_vec4(0, 1, 0, 1))));
        assert_picture(s, ".Y.");
        canvas_close(s);
    }
}

TEST(blocks_that_nothing_reads_take_no_binding_point) {
    const char *blocks = "";
    for (int i = 0; i <= KILN_MAX_BLOCKS; i++) {
        blocks = scratch_format("%slayout(std140) uniform B%d { vec4 b%d; };", blocks, i, i);
    }
    kiln_parameter parameters[] = {PLACEMENT_PARAMETERS, PARAMETER("b12", VEC4, .block = "B12")};
    canvas *s = canvas_open(1, 1, NULL);
    canvas_dot(s, 0,
               make(s, scratch_format(FRAGMENT("%s", "b12"), blocks), CONTRACT(parameters), true),
               WITH(ARGUMENT("b12", kiln_vec4(0, 1, 0, 1))));
    assert_picture(s, "G");
    GLint left = -1;
    s->gpu->gl.GetIntegeri_v(GL_UNIFORM_BUFFER_BINDING, KILN_MAX_BLOCKS, &left);
    assert_int_equal(left, 0);
    canvas_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_compiler_and_the_driver_agree_on_every_sampler_type),
        cmocka_unit_test(samplers_that_nothing_reads_need_no_parameter_and_take_no_ones_unit),
        cmocka_unit_test(each_sampler_of_an_array_is_a_parameter),
        cmocka_unit_test(a_member_that_is_read_needs_its_parameter_and_a_misspelt_one_is_refused),
        cmocka_unit_test(an_array_is_copied_by_each_layer_and_a_short_one_hides_the_layers_below),
        cmocka_unit_test(an_initialiser_of_zero_or_from_a_macro_or_the_other_stage_counts),
        cmocka_unit_test(the_engines_matrices_may_be_row_major_and_blocks_may_be_arrays),
        cmocka_unit_test(blocks_that_nothing_reads_take_no_binding_point),
    };
    return gpu_run_tests(tests);
}
