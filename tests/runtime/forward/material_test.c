/* Manual materials with passes. */
#include "tests/runtime/forward/studio.h"

static kiln_error error;

static const char vertex[] =
    "#version 330 core\n"
    "layout(std140) uniform KilnObject { mat4 whole; mat4 model; mat3 normals; vec4 tint; };\n"
    "in vec3 in_Position;\n"
    "void main() { gl_Position = whole * vec4(in_Position, 1.0); }\n";

static kiln_program *create_program(const char *declarations, const char *color) {
    const kiln_program_info info = {.id = kiln_id_of("by hand"),
                                    .vertex.glsl = vertex,
                                    .fragment.glsl =
                                        scratch_format("#version 330 core\n%s\nout vec4 color;\n"
                                                       "void main() { color = %s; }\n",
                                                       declarations, color)};
    kiln_program *program = gpu_try_program(studio.gpu, info, &error);
    assert_ok(program, error);
    return program;
}

static void assert_draws(kiln_material *material, const char *pass, uint32_t expected) {
    assert_ok(material, error);
    const kiln_forward_object wall = {.geometry = studio.quad, .material = material};
    studio.scene.objects = &wall;
    studio.scene.object_count = 1;
    assert_ok(kiln_forward_draw_steps(studio.forward, studio.gpu->frame, &studio.scene,
                                      &studio.surface,
                                      &(kiln_forward_step){.pass = kiln_id_of(pass)}, 1, &error),
              error);
    studio.scene.objects = NULL;
    gpu_play(studio.gpu);
    require(studio.skipped_count == 0, "%s", studio.faults[0].message);
    assert_middle(expected);
}

TEST(with_no_declaration_a_pass_has_the_default_plan) {
    const kiln_forward_pass pass = {
        .name = kiln_id_of("forward"),
        .program = create_program("layout(std140) uniform Material { vec4 base_color; };"
                                  "uniform sampler2D base_color_texture;",
                                  "base_color * texture(base_color_texture, vec2(0.5))")};
    kiln_forward_material_options options = {.passes = &pass, .pass_count = 1};
    kiln_material *white = kiln_forward_material_create(studio.forward, &options, &error);
    assert_draws(white, "forward", 0xFFFFFFFF);

    kiln_texture *texture = gpu_texture(studio.gpu, 1, 1, (uint32_t[]){0xFF80FFFF});
    options.defaults =
        (const kiln_argument[]){{kiln_id_of("base_color"), kiln_vec4(0.2f, 1, 0, 1)},
                                {kiln_id_of("base_color_texture"), kiln_image(texture, NULL)}};
    options.default_count = 2;
    kiln_material *green = kiln_forward_material_create(studio.forward, &options, &error);
    assert_draws(green, "forward", 0x338000FF);
    kiln_release(texture);
    kiln_release(green);
    kiln_release(white);
    kiln_release(pass.program);
}

TEST(passes_share_parameters_and_each_takes_what_it_uses) {
    const kiln_resource_declaration resources[] = {
        {0, 0, KILN_BIND_PER_OBJECT, false, NULL},
        {0, 1, KILN_BIND_MATERIAL, false, "Look"},
        {1, 0, KILN_BIND_BASE_COLOR_TEXTURE, true, "sky"}};
    const kiln_forward_pass passes[] = {
        {.name = kiln_id_of("mask"), .program = create_program("", "vec4(1, 0, 1, 1)")},
        {kiln_id_of("forward"),
         create_program("layout(std140) uniform Look { float u_gain; vec3 bias; };"
                        "uniform samplerCube sky;",
                        "vec4(u_gain * texture(sky, vec3(1)).rgb + bias, 1)"),
         &(kiln_state){.blend = KILN_BLEND_OPAQUE}, resources, 3}};
    const kiln_parameter parameters[] = {
        {kiln_id_of("gain"), KILN_TYPE_FLOAT, "u_gain", .default_value = kiln_float(0.2f)},
        {.key = kiln_id_of("bias"), .type = KILN_TYPE_VEC3}};
    const kiln_argument bias = {kiln_id_of("bias"), kiln_vec3(0, 0.2f, 0.4f)};
    const kiln_forward_material_options options = {"look", passes, 2,    parameters, 2,
                                                   &bias,  1,      NULL, 0};
    kiln_material *material = NULL;
    for (size_t spare = 1; !material; spare++) {
        studio.memory.fail_at = studio.memory.made + spare;
        material = kiln_forward_material_create(studio.forward, &options, &error);
        require(material || error.code == KILN_ERROR_MEMORY, "%s", error.message);
    }
    studio.memory.fail_at = 0;
    assert_draws(material, "forward", 0x336699FF);
    assert_draws(material, "mask", 0xFF00FFFF);
    assert_int_equal(kiln_material_get_contract(material)->state.depth, KILN_COMPARE_DISABLED);
    kiln_release(material);
    kiln_release(passes[0].program);
    kiln_release(passes[1].program);
}

TEST(samplers_of_other_types_read_white_with_no_image) {
    needs_desktop("samplerBuffer");
    const kiln_forward_pass pass = {
        .name = kiln_id_of("forward"),
        .program = create_program("uniform sampler2DArrayShadow a; uniform usampler3D b;"
                                  "uniform samplerBuffer c;",
                                  "vec4(texture(a, vec4(0.9)), texture(b, vec3(0)).g,"
                                  " texelFetch(c, 0).b, 1)"),
        .resources = &(kiln_resource_declaration){.semantic = KILN_BIND_PER_OBJECT},
        .resource_count = 1};
    const kiln_parameter parameters[] = {
        {.key = kiln_id_of("a"), .type = KILN_TYPE_SHADOW(KILN_TEXTURE_2D_ARRAY)},
        {.key = kiln_id_of("b"), .type = KILN_TYPE_SAMPLER(KILN_TYPE_UINT, KILN_TEXTURE_3D)},
        {.key = kiln_id_of("c"), .type = KILN_TYPE_SAMPLER(KILN_TYPE_FLOAT, KILN_TEXTURE_BUFFER)}};
    const kiln_forward_material_options options = {
        .passes = &pass, .pass_count = 1, .parameters = parameters, .parameter_count = 3};
    kiln_material *material = kiln_forward_material_create(studio.forward, &options, &error);
    assert_draws(material, "forward", 0xFFFFFFFF);
    kiln_release(material);
    kiln_release(pass.program);
}

TEST(each_faulty_declaration_is_refused) {
    const kiln_resource_declaration object = {.set = 1, .semantic = KILN_BIND_PER_OBJECT};
    const struct {
        kiln_resource_declaration resources[2];
        const char *cause;
    } cases[] = {
        {{object, {.semantic = 5}}, "5 is not a valid resource semantic"},
        {{object, {.semantic = KILN_BIND_PER_OBJECT}}, "per_object is declared twice"},
        {{object, {.set = 8, .semantic = KILN_BIND_MATERIAL}}, "no set 8"},
        {{object, {.binding = 16, .semantic = KILN_BIND_MATERIAL}}, "no binding 16"},
        {{object, {.set = 1, .semantic = KILN_BIND_MATERIAL}}, "binding 0 of set 1 is taken"},
        {{object, {.set = 1, .binding = 1, .semantic = KILN_BIND_SAMPLER}}, "a set of its own"},
        {{{.set = 1, .binding = 1, .semantic = KILN_BIND_SAMPLER}, object}, "a set of its own"},
        {{object, {.semantic = KILN_BIND_MATERIAL, .cube = true}}, "cannot be a cube"},
        {{object, {.semantic = KILN_BIND_SAMPLER, .uniform = "s"}}, "has no uniform"},
        {{{.semantic = KILN_BIND_MATERIAL}, {.set = 1, .semantic = KILN_BIND_PER_FRAME}},
         "every pass needs"},
    };
    kiln_forward_pass pass = {kiln_id_of("forward"), create_program("", "vec4(1)"), NULL, NULL, 2};
    const kiln_forward_material_options options = {.name = "odd", .passes = &pass, .pass_count = 1};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        pass.resources = cases[i].resources;
        assert_fails(kiln_forward_material_create(studio.forward, &options, &error), error,
                     KILN_ERROR_CONTRACT);
        assert_contains(error.message, "material \"odd\": pass \"forward\": ");
        assert_contains(error.message, cases[i].cause);
    }
    kiln_release(pass.program);
}

static void assert_refused(kiln_forward_material_options options, const char *declarations,
                           const char *color, kiln_code code) {
    const kiln_forward_pass pass = {.name = kiln_id_of("forward"),
                                    .program = create_program(declarations, color)};
    options.passes = (const kiln_forward_pass[]){pass, pass};
    assert_fails(kiln_forward_material_create(studio.forward, &options, &error), error, code);
    kiln_release(pass.program);
}

TEST(other_mistakes_in_a_material_are_refused) {
    const kiln_forward_material_options one = {.pass_count = 1};
    assert_refused((kiln_forward_material_options){0}, "", "vec4(1)", KILN_ERROR_ARGUMENT);
    assert_refused((kiln_forward_material_options){.pass_count = 2}, "", "vec4(1)",
                   KILN_ERROR_ARGUMENT);
    assert_refused(one, "uniform vec4 loose;", "loose", KILN_ERROR_INTERFACE);
    assert_refused(one, "layout(std140) uniform KilnFrame { vec4 cut; };", "cut",
                   KILN_ERROR_WRONG_TYPE);
    kiln_forward_material_options options = one;
    options.defaults = &(kiln_argument){kiln_id_of("shine"), kiln_float(1)};
    options.default_count = 1;
    assert_refused(options, "", "vec4(1)", KILN_ERROR_UNKNOWN_KEY);
    options = one;
    options.parameters = &(kiln_parameter){.key = kiln_id_of("per_frame"), .type = KILN_TYPE_INT};
    options.parameter_count = 1;
    assert_refused(options, "", "vec4(1)", KILN_ERROR_CONTRACT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(with_no_declaration_a_pass_has_the_default_plan),
        STUDIO_TEST(passes_share_parameters_and_each_takes_what_it_uses),
        STUDIO_TEST(samplers_of_other_types_read_white_with_no_image),
        STUDIO_TEST(each_faulty_declaration_is_refused),
        STUDIO_TEST(other_mistakes_in_a_material_are_refused),
    };
    return gpu_run_tests(tests);
}
