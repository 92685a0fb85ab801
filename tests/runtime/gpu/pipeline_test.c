#include "tests/runtime/draw/canvas.h"

#define assert_refused(s, fragment, parameters, code, words)                                       \
    do {                                                                                           \
        assert_fails(                                                                              \
            canvas_try_material(s, fragment, CONTRACT(parameters), (kiln_material_options){0}),    \
            (s)->error, code);                                                                     \
        assert_contains((s)->error.message, words);                                                \
    } while (0)

TEST(a_contract_is_checked_against_what_the_driver_linked) {
    canvas *s = canvas_open(1, 1, NULL);
    kiln_parameter bare[] = {PLACEMENT_PARAMETERS};
    kiln_parameter required[] = {PLACEMENT_PARAMETERS, PARAMETER("k", FLOAT)};
    kiln_parameter optional[] = {PLACEMENT_PARAMETERS, PARAMETER("k", FLOAT, .optional = true)};
    const char *uses = FRAGMENT("uniform float k;", "vec4(k)");
    assert_refused(s, uses, bare, KILN_ERROR_INTERFACE, "uniform \"k\"");
    assert_refused(s, uses, optional, KILN_ERROR_INTERFACE, "needs a default");
    assert_refused(s, FRAGMENT("uniform float k;", "vec4(1)"), required, KILN_ERROR_INTERFACE,
                   "it is required");
    assert_refused(s, FRAGMENT("uniform int k;", "vec4(k)"), required, KILN_ERROR_INTERFACE,
                   "is int");
    assert_refused(s, FRAGMENT("uniform float k[1];", "vec4(k[0])"), required, KILN_ERROR_INTERFACE,
                   "is float[1]");
    assert_refused(s, FRAGMENT("layout(std140) uniform B { float k; };", "vec4(k)"), required,
                   KILN_ERROR_INTERFACE, "block \"B\"");
    canvas_material(s, FRAGMENT("", "vec4(1)"), CONTRACT(optional));

    kiln_parameter twice[] = {PLACEMENT_PARAMETERS, PARAMETER("k", FLOAT), PARAMETER("k", FLOAT)};
    assert_refused(s, uses, twice, KILN_ERROR_CONTRACT, "\"k\"");
    canvas_close(s);
}

TEST(inputs_are_placed_by_name_and_must_fit_the_layout) {
    canvas *s = canvas_open(1, 1, NULL);
    const char *fragment = GLSL "in vec4 c; out vec4 result; void main() { result = c; }";
    const char *reversed = GLSL "in vec4 paint; in vec3 spot; out vec4 c;"
                                "void main() { c = paint; gl_Position = vec4(spot, 1); }";
    kiln_attribute attributes[] = {
        {"spot", .count = 3}, {"unused", .count = 2}, {"paint", .count = 4}};
    kiln_contract contract = {.layout = {attributes, 3}};
    kiln_material *material = canvas_hold(s, gpu_material(s->gpu, reversed, fragment, &contract));
    const float vertices[3][9] = {
        {-1, -1, 0, 0, 0, 0, 1, 0, 1}, {3, -1, 0, 0, 0, 0, 1, 0, 1}, {-1, 3, 0, 0, 0, 0, 1, 0, 1}};
    kiln_mesh mesh = {kiln_layout_of(KILN_LAYOUT_POSITION3_UV2_COLOR4),
                      .vertices = {vertices, sizeof vertices}};
    canvas_add(s, (kiln_packet){.mesh = &mesh, .paint.material = material});
    gpu_play(s->gpu);
    assert_pixel(s->gpu, 0, 0, GREEN);

    contract.layout.attribute_count = 2;
    assert_fails(gpu_try_material(s->gpu, reversed, fragment, &contract, &s->error), s->error,
                 KILN_ERROR_INTERFACE);
    assert_contains(s->error.message, "\"paint\"");
    const char *pinned = GLSL "layout(location = 1) in vec3 spot; out vec4 c;"
                              "void main() { c = vec4(1); gl_Position = vec4(spot, 1); }";
    assert_fails(gpu_try_material(s->gpu, pinned, fragment, &contract, &s->error), s->error,
                 KILN_ERROR_INTERFACE);
    assert_contains(s->error.message, "location 1");
    canvas_close(s);
}

TEST(a_drivers_error_names_the_authors_file_and_line) {
    canvas *s = canvas_open(1, 1, NULL);
    kiln_program_info source = {kiln_id_of("fx:broken"), .vertex.glsl = PLACED_VERTEX,
                                .fragment.glsl = GLSL "\n\nvoid main() { missing(); }\n"};
    assert_fails(kiln_program_create(s->gpu->device, &source, &s->error), s->error,
                 KILN_ERROR_SHADER);
    assert_contains(s->error.message, "program \"fx:broken\": line 4 of its fragment stage");
    assert_contains(s->error.message, "missing");

    kiln_line_span spans[] = {{1, "graphics/a.frag", 1}, {3, "graphics/común.glsl", 10}};
    source.fragment.spans = spans;
    source.fragment.span_count = 2;
    assert_fails(kiln_program_create(s->gpu->device, &source, &s->error), s->error,
                 KILN_ERROR_SHADER);
    assert_string_equal(s->error.file, "graphics/común.glsl");
    assert_int_equal(s->error.line, 11);
    assert_string_equal(s->error.asset, "fx:broken");
    canvas_close(s);
}

TEST(programs_that_cannot_run_are_refused) {
    canvas *s = canvas_open(1, 1, NULL);
    kiln_device *device = s->gpu->device;
    kiln_program_info source = {.vertex.glsl = PLACED_VERTEX, .fragment.glsl = ""};
    assert_fails(kiln_program_create(device, &source, &s->error), s->error, KILN_ERROR_ARGUMENT);
    source.fragment.glsl = GLSL "in vec3 uv; out vec4 c; void main() { c = vec4(uv, 1); }";
    assert_fails(kiln_program_create(device, &source, &s->error), s->error, KILN_ERROR_SHADER);
    assert_contains(s->error.message, "does not link");
    source.glsl_version = kiln_device_get_info(device)->glsl_version + 10;
    assert_fails(kiln_program_create(device, &source, &s->error), s->error,
                 host_is_es() ? KILN_ERROR_SHADER : KILN_ERROR_VERSION);
    assert_fails(kiln_pipeline_create(NULL, &(kiln_contract){0}, &s->error), s->error,
                 KILN_ERROR_ARGUMENT);
    assert_fails(kiln_material_create(&(kiln_material_options){0}, &s->error), s->error,
                 KILN_ERROR_ARGUMENT);
    canvas_close(s);
}

TEST(text_with_a_byte_order_mark_and_crlf_compiles) {
    canvas *s = canvas_open(1, 1, NULL);
    kiln_parameter parameters[] = {PLACEMENT_PARAMETERS};
    const char *saved = "\xEF\xBB\xBF#version 330 core\r\nout vec4 c;\r\n"
                        "void main() { c = vec4(0, 1, 0, 1); }\r\n";
    canvas_dot(s, 0, canvas_material(s, saved, CONTRACT(parameters)));
    gpu_play(s->gpu);
    assert_pixel(s->gpu, 0, 0, GREEN);
    canvas_close(s);
}

TEST(a_baked_uniform_that_the_driver_drops_is_skipped) {
    canvas *s = canvas_open(1, 1, NULL);
    const kiln_variable uniforms[] = {{"projection", "mat4", .active = true},
                                      {"model", "mat4", .active = true},
                                      {"k", "float", .active = true}};
    kiln_program_info source = {
        .vertex.glsl = PLACED_VERTEX,
        .fragment.glsl = FRAGMENT("uniform float k;", "false ? vec4(k) : vec4(0, 1, 0, 1)"),
        .glsl_version = 330,
        .reflection = {.uniforms = uniforms, .uniform_count = 3},
    };
    kiln_program *program = canvas_hold(s, gpu_try_program(s->gpu, source, &s->error));
    kiln_parameter bare[] = {PLACEMENT_PARAMETERS};
    assert_fails(kiln_pipeline_create(program, &CONTRACT(bare), &s->error), s->error,
                 KILN_ERROR_INTERFACE);
    kiln_parameter parameters[] = {PLACEMENT_PARAMETERS, PARAMETER("k", FLOAT)};
    kiln_material_options options = {
        .pipeline =
            canvas_hold(s, kiln_pipeline_create(program, &CONTRACT(parameters), &s->error))};
    kiln_material *material = canvas_hold(s, kiln_material_create(&options, &s->error));
    assert_dot_fails(s, KILN_ERROR_MISSING_VALUE, material);
    canvas_dot(s, 0, material, WITH(ARGUMENT("k", kiln_float(1))));
    gpu_play(s->gpu);
    assert_pixel(s->gpu, 0, 0, GREEN);
    canvas_close(s);
}

TEST(no_compiled_stage_outlives_its_link) {
    canvas *s = canvas_open(1, 1, NULL);
    kiln_program_info broken = {.vertex.glsl = PLACED_VERTEX, .fragment.glsl = GLSL "oops"};
    kiln_program_info unlinkable = {.vertex.glsl = PLACED_VERTEX,
                                    .fragment.glsl = GLSL "void f() {}"};
    assert_null(kiln_program_create(s->gpu->device, &broken, NULL));
    assert_null(kiln_program_create(s->gpu->device, &unlinkable, NULL));
    int shaders = 0;
    for (GLuint name = 1; name < 100; name++) {
        shaders += s->gpu->gl.IsShader(name);
    }
    /* The one by which the device knows its context. */
    assert_int_equal(shaders, 1);
    canvas_close(s);
}

TEST(a_material_keeps_its_named_passes) {
    canvas *s = canvas_open(1, 1, NULL);
    kiln_parameter parameters[] = {PLACEMENT_PARAMETERS};
    kiln_material_pass passes[] = {{kiln_id_of("normals"), s->flat},
                                   {kiln_id_of("normals"), s->flat}};
    kiln_material_options options = {.passes = passes, .pass_count = 1};
    const char *fragment = FRAGMENT("", "vec4(1)");
    kiln_material *material = canvas_try_material(s, fragment, CONTRACT(parameters), options);
    assert_ptr_equal(kiln_material_find_pass(material, kiln_id_of("normals")), s->flat);
    assert_null(kiln_material_find_pass(material, kiln_id_of("shadow")));
    options.pass_count = 2;
    assert_fails(canvas_try_material(s, fragment, CONTRACT(parameters), options), s->error,
                 KILN_ERROR_ARGUMENT);
    canvas_close(s);
}

TEST(a_program_written_by_hand_may_state_its_version) {
    canvas *s = canvas_open(1, 1, NULL);
    kiln_program_info source = {.vertex.glsl = PLACED_VERTEX,
                                .fragment.glsl = FRAGMENT("", "vec4(1)"),
                                .glsl_version = 330};
    kiln_program *program = canvas_hold(s, kiln_program_create(s->gpu->device, &source, &s->error));
    kiln_parameter parameters[] = {PLACEMENT_PARAMETERS};
    canvas_hold(s, kiln_pipeline_create(program, &CONTRACT(parameters), &s->error));
    canvas_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_contract_is_checked_against_what_the_driver_linked),
        cmocka_unit_test(inputs_are_placed_by_name_and_must_fit_the_layout),
        cmocka_unit_test(a_drivers_error_names_the_authors_file_and_line),
        cmocka_unit_test(programs_that_cannot_run_are_refused),
        cmocka_unit_test(text_with_a_byte_order_mark_and_crlf_compiles),
        cmocka_unit_test(a_baked_uniform_that_the_driver_drops_is_skipped),
        cmocka_unit_test(no_compiled_stage_outlives_its_link),
        cmocka_unit_test(a_material_keeps_its_named_passes),
        cmocka_unit_test(a_program_written_by_hand_may_state_its_version),
    };
    return gpu_run_tests(tests);
}
