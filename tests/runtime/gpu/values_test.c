#include "tests/runtime/draw/canvas.h"

static kiln_texture *solid(canvas *s, uint32_t color) {
    return canvas_hold(s, gpu_texture(s->gpu, 1, 1, &color));
}

static kiln_value on_unit(const kiln_texture *texture, uint32_t unit) {
    kiln_value value = kiln_image(texture, NULL);
    value.as.binding.unit = KILN_UNIT(unit);
    return value;
}

#define EVERY_LITERAL(q)                                                                           \
    q "float f;" q "int i;" q "uint u;" q "bool b;" q "vec2 v2;" q "vec3 v3;" q "vec4 v4;" q       \
      "ivec2 i2;" q "ivec3 i3;" q "ivec4 i4;" q "uvec2 u2;" q "uvec3 u3;" q "uvec4 u4;" q          \
      "bvec2 b2;" q "bvec3 b3;" q "bvec4 b4;" q "mat2 m2;" q "mat3 m3;" q "mat4 m4;" q "mat3x2 m;"
#define ALL_ARRIVED                                                                                \
    "vec4(f == 0.5 && i == -7 && u == 4000000000u && b,"                                           \
    "v2 == vec2(1, 2) && v3 == vec3(3, 4, 5) && v4 == vec4(6, 7, 8, 9) &&"                         \
    "i2 == ivec2(-1, 2) && i3 == ivec3(3, -4, 5) && i4 == ivec4(6, 7, 8, -9) &&"                   \
    "u2 == uvec2(1, 2) && u3 == uvec3(3, 4, 5) && u4 == uvec4(6, 7, 8, 9) &&"                      \
    "b2 == bvec2(0, 1) && b3 == bvec3(1, 0, 0) && b4 == bvec4(1, 1, 0, 1),"                        \
    "m2[1] == vec2(3, 4) && m3[1] == vec3(4, 5, 6) && m3[2].z == 9.0 &&"                           \
    "m4[2] == vec4(9, 10, 11, 12) && m[2] == vec2(5, 6), 1) * texture(image, uv)"

static void draw_every_type(const char *fragment, const char *block) {
    static const float counting[16] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16};
    canvas *s = canvas_open(2, 1, NULL);
    kiln_argument arguments[] = {
        ARGUMENT("f", kiln_float(0.5f)),
        ARGUMENT("i", kiln_int(-7)),
        ARGUMENT("u", kiln_uint(4000000000u)),
        ARGUMENT("b", kiln_bool(true)),
        ARGUMENT("v2", kiln_vec2(1, 2)),
        ARGUMENT("v3", kiln_vec3(3, 4, 5)),
        ARGUMENT("v4", kiln_vec4(6, 7, 8, 9)),
        ARGUMENT("i2", kiln_ivec2(-1, 2)),
        ARGUMENT("i3", kiln_ivec3(3, -4, 5)),
        ARGUMENT("i4", kiln_ivec4(6, 7, 8, -9)),
        ARGUMENT("u2", kiln_uvec2(1, 2)),
        ARGUMENT("u3", kiln_uvec3(3, 4, 5)),
        ARGUMENT("u4", kiln_uvec4(6, 7, 8, 9)),
        ARGUMENT("b2", kiln_bvec2(0, 1)),
        ARGUMENT("b3", kiln_bvec3(1, 0, 0)),
        ARGUMENT("b4", kiln_bvec4(1, 1, 0, 1)),
        ARGUMENT("m2", kiln_mat2(counting)),
        ARGUMENT("m3", kiln_mat3(counting)),
        ARGUMENT("m4", kiln_mat4(counting)),
        ARGUMENT("m", kiln_matrix(3, 2, counting)),
        ARGUMENT("image", kiln_image(solid(s, WHITE), NULL)),
    };
    kiln_parameter parameters[] = {
        PARAMETER("f", FLOAT),         PARAMETER("i", INT),          PARAMETER("u", UINT),
        PARAMETER("b", BOOL),          PARAMETER("v2", VEC2),        PARAMETER("v3", VEC3),
        PARAMETER("v4", VEC4),         PARAMETER("i2", IVEC2),       PARAMETER("i3", IVEC3),
        PARAMETER("i4", IVEC4),        PARAMETER("u2", UVEC2),       PARAMETER("u3", UVEC3),
        PARAMETER("u4", UVEC4),        PARAMETER("b2", BVEC2),       PARAMETER("b3", BVEC3),
        PARAMETER("b4", BVEC4),        PARAMETER("m2", MAT2),        PARAMETER("m3", MAT3),
        PARAMETER("m4", MAT4),         PARAMETER("m", MATRIX(3, 2)), PLACEMENT_PARAMETERS,
        PARAMETER("image", SAMPLER2D),
    };
    for (uint32_t i = 0; i < KILN_COUNT(arguments) - 1; i++) {
        parameters[i].block = block;
    }
    kiln_material *material = canvas_material(s, fragment, CONTRACT(parameters));
    canvas_dot(s, 0, material, .arguments = arguments, .argument_count = KILN_COUNT(arguments));
    arguments[3].value = kiln_bool(false);
    canvas_dot(s, 1, material, .arguments = arguments, .argument_count = KILN_COUNT(arguments));
    gpu_play(s->gpu);
    assert_pixel(s->gpu, 0, 0, WHITE);
    assert_pixel(s->gpu, 1, 0, 0x00FFFFFF);
    canvas_close(s);
}

TEST(every_type_reaches_its_uniform) {
    draw_every_type(FRAGMENT(EVERY_LITERAL("uniform ") "uniform sampler2D image;", ALL_ARRIVED),
                    NULL);
}

TEST(every_literal_is_packed_into_a_std140_block) {
    draw_every_type(
        FRAGMENT("layout(std140) uniform Data {" EVERY_LITERAL("") "}; uniform sampler2D image;",
                 ALL_ARRIVED),
        "Data");
}

TEST(a_whole_block_is_copied_and_its_size_checked) {
    canvas *s = canvas_open(2, 1, NULL);
    kiln_parameter parameters[] = {PLACEMENT_PARAMETERS, PARAMETER("Palette", BLOCK)};
    kiln_material *material =
        canvas_material(s,
                        FRAGMENT("layout(std140) uniform Palette { vec4 colors[2]; int pick; } p;",
                                 "p.colors[p.pick]"),
                        CONTRACT(parameters));
    struct {
        float colors[2][4];
        int32_t pick;
    } palette = {{{1, 0, 0, 1}, {0, 0, 1, 1}}, 0};
    canvas_dot(s, 0, material, WITH(ARGUMENT("Palette", kiln_block(&palette, sizeof palette))));
    palette.pick = 1;
    canvas_dot(s, 1, material, WITH(ARGUMENT("Palette", kiln_block(&palette, sizeof palette))));
    assert_dot_fails(s, KILN_ERROR_WRONG_TYPE, material,
                     WITH(ARGUMENT("Palette", kiln_block(&palette, 32))));
    palette.pick = 0;
    gpu_play(s->gpu);
    assert_pixel(s->gpu, 0, 0, RED);
    assert_pixel(s->gpu, 1, 0, BLUE);
    canvas_close(s);
}

TEST(blocks_stay_right_when_their_stream_wraps) {
    enum {
        COLUMNS = 64,
        ROWS = 64
    };
    canvas *s = canvas_open(COLUMNS, ROWS, NULL);
    kiln_parameter parameters[] = {PLACEMENT_PARAMETERS, PARAMETER("Big", BLOCK),
                                   PARAMETER("base", VEC4, .block = "Steady")};
    kiln_material *material =
        canvas_material(s,
                        FRAGMENT("layout(std140) uniform Big { vec4 many[16]; };"
                                 "layout(std140) uniform Steady { vec4 base; };",
                                 "base + many[15]"),
                        CONTRACT(parameters));
    float many[16][4] = {0};
    for (uint32_t i = 0; i < COLUMNS * ROWS; i++) {
        uint32_t row = i / COLUMNS;
        many[15][0] = (float)(i % 256) / 255;
        canvas_add(s, (kiln_packet){
                          s->square, .placement = {(float)(i % COLUMNS), (float)row},
                          .paint = {material, WITH(ARGUMENT("Big", kiln_block(many, sizeof many)),
                                                   ARGUMENT("base", kiln_vec4(0, 1, 0, 1)))}});
    }
    gpu_play(s->gpu);
    for (uint32_t i = 0; i < COLUMNS * ROWS; i++) {
        assert_pixel(s->gpu, i % COLUMNS, ROWS - 1 - i / COLUMNS, i % 256 << 24 | GREEN);
    }
    canvas_close(s);
}

TEST(the_engine_supplies_the_semantics_that_are_asked_for) {
    canvas *s = canvas_open(4, 1, NULL);
    kiln_parameter parameters[] = {
        PLACEMENT_PARAMETERS,
        PARAMETER("view", MAT4, .semantic = KILN_SEMANTIC_VIEW),
        PARAMETER("alpha", FLOAT, .semantic = KILN_SEMANTIC_ALPHA),
        PARAMETER("scale", FLOAT, .semantic = KILN_SEMANTIC_SCALE),
    };
    kiln_material *material =
        canvas_material(s,
                        FRAGMENT("uniform mat4 view; uniform float alpha, scale;",
                                 "vec4(view[3].x, scale / 5.0, alpha, 1)"),
                        CONTRACT(parameters));
    s->gpu->camera.view[12] = 0.2f;
    canvas_begin(s, (kiln_pass_options){0});
    canvas_add(s, (kiln_packet){s->square, .placement = {1, .scale = 2, .fade = 0.4f},
                                .paint.material = material});
    gpu_play(s->gpu);
    assert_pixel(s->gpu, 1, 0, 0x336699FF);
    /* The shader has the scale, and has not used it for the position; the model must not either. */
    assert_pixel(s->gpu, 2, 0, BLACK);

    kiln_pass_set_camera(s->pass, NULL);
    assert_dot_fails(s, KILN_ERROR_MISSING_VALUE, material);
    assert_string_equal(s->error.key, "projection");
    canvas_close(s);
}

#define LAYERED FRAGMENT("uniform float a, b, c, d;", "vec4(a, b, c, d)")
#define FROM_CONTRACT(name) PARAMETER(name, FLOAT, .default_value = kiln_float(0.2f))

TEST(the_draw_wins_over_the_material_over_the_pass_over_the_contract) {
    canvas *s = canvas_open(1, 1, NULL);
    kiln_parameter parameters[] = {PLACEMENT_PARAMETERS, FROM_CONTRACT("a"), FROM_CONTRACT("b"),
                                   FROM_CONTRACT("c"), FROM_CONTRACT("d")};
    kiln_argument own[] = {ARGUMENT("c", kiln_float(0.6f)), ARGUMENT("d", kiln_float(0.6f))};
    kiln_material *material =
        canvas_try_material(s, LAYERED, CONTRACT(parameters),
                            (kiln_material_options){.defaults = own, .default_count = 2});
    kiln_argument of_pass[] = {ARGUMENT("b", kiln_float(0.4f)), ARGUMENT("c", kiln_float(0.4f)),
                               ARGUMENT("d", kiln_float(0.4f))};
    canvas_begin(s, (kiln_pass_options){.arguments = of_pass, .argument_count = 3});
    /* Each layer was copied. */
    memset(own, 0, sizeof own);
    memset(of_pass, 0, sizeof of_pass);
    canvas_dot(s, 0, material, WITH(ARGUMENT("d", kiln_float(0.8f))));
    gpu_play(s->gpu);
    assert_pixel(s->gpu, 0, 0, 0x336699CC);
    assert_true(kiln_material_find_default(material, kiln_id_of("c"))->as.floats[0] == 0.6f);
    assert_true(kiln_material_find_default(material, kiln_id_of("a"))->as.floats[0] == 0.2f);
    assert_null(kiln_material_find_default(material, kiln_id_of("model")));
    canvas_close(s);
}

#define SHADED                                                                                     \
    FRAGMENT("uniform float shade; uniform sampler2D image;", "shade * texture(image, uv)")

TEST(each_layer_is_checked_even_where_a_later_one_hides_it) {
    canvas *s = canvas_open(1, 1, NULL);
    kiln_parameter parameters[] = {PLACEMENT_PARAMETERS, PARAMETER("shade", FLOAT),
                                   PARAMETER("image", SAMPLER2D)};
    kiln_material *material = canvas_material(s, SHADED, CONTRACT(parameters));
    kiln_value image = kiln_image(solid(s, WHITE), NULL);
    const struct {
        kiln_argument argument;
        kiln_code code;
    } faults[] = {
        {ARGUMENT("shaed", kiln_float(1)), KILN_ERROR_UNKNOWN_KEY},
        {ARGUMENT("shade", kiln_int(1)), KILN_ERROR_WRONG_TYPE},
        {ARGUMENT("model", kiln_mat4(s->gpu->camera.view)), KILN_ERROR_SEMANTIC},
        {ARGUMENT("image", kiln_image(NULL, NULL)), KILN_ERROR_MISSING_VALUE},
    };
    for (size_t i = 0; i < KILN_COUNT(faults); i++) {
        const kiln_argument *bad = &faults[i].argument;
        kiln_material_options options = {.defaults = bad, .default_count = 1};
        assert_fails(canvas_try_material(s, SHADED, CONTRACT(parameters), options), s->error,
                     faults[i].code);
        canvas_begin(s, (kiln_pass_options){0});
        assert_dot_fails(s, faults[i].code, material, .arguments = bad, .argument_count = 1);
        canvas_begin(s, (kiln_pass_options){.arguments = bad, .argument_count = 1});
        assert_dot_fails(s, faults[i].code, material,
                         WITH(ARGUMENT("shade", kiln_float(1)), ARGUMENT("image", image)));
        assert_string_equal(s->error.asset, "test:material");
        assert_string_equal(s->error.key, bad->key.text);
        assert_contains(s->error.message, "material \"test:material\": parameter \"");
    }
    canvas_begin(s, (kiln_pass_options){0});
    assert_dot_fails(s, KILN_ERROR_MISSING_VALUE, material, WITH(ARGUMENT("image", image)));
    assert_string_equal(s->error.key, "shade");
    assert_dot_fails(s, KILN_ERROR_ARGUMENT, material,
                     WITH(ARGUMENT("image", image), ARGUMENT("image", image)));
    canvas_close(s);
}

TEST(a_pass_is_checked_where_the_material_hides_it) {
    canvas *s = canvas_open(1, 1, NULL);
    kiln_parameter parameters[] = {PLACEMENT_PARAMETERS, PARAMETER("shade", FLOAT)};
    kiln_argument own = ARGUMENT("shade", kiln_float(1));
    kiln_material *material = canvas_try_material(
        s, FRAGMENT("uniform float shade;", "vec4(shade)"), CONTRACT(parameters),
        (kiln_material_options){.defaults = &own, .default_count = 1});
    canvas_begin(s, (kiln_pass_options){WITH(ARGUMENT("shade", kiln_int(1)))});
    assert_dot_fails(s, KILN_ERROR_WRONG_TYPE, material);
    canvas_begin(s, (kiln_pass_options){WITH(own, own)});
    assert_dot_fails(s, KILN_ERROR_ARGUMENT, material);
    assert_contains(s->error.message, "given twice");
    canvas_close(s);
}

TEST(a_pass_can_offer_a_value_that_only_some_materials_take) {
    canvas *s = canvas_open(2, 1, NULL);
    kiln_parameter parameters[] = {PLACEMENT_PARAMETERS, PARAMETER("time", FLOAT)};
    kiln_material *timed =
        canvas_material(s, FRAGMENT("uniform float time;", "vec4(time)"), CONTRACT(parameters));
    canvas_begin(s, (kiln_pass_options){WITH(ARGUMENT("time", kiln_float(0.2f))),
                                        .skip_unknown_keys = true});
    canvas_dot(s, 0, timed);
    canvas_dot(s, 1, s->flat);
    assert_dot_fails(s, KILN_ERROR_UNKNOWN_KEY, s->flat, WITH(ARGUMENT("time", kiln_float(0))));
    gpu_play(s->gpu);
    assert_pixel(s->gpu, 0, 0, 0x33333333);
    assert_pixel(s->gpu, 1, 0, WHITE);
    canvas_close(s);
}

TEST(an_optional_uniform_is_reset_after_a_draw_that_set_it) {
    canvas *s = canvas_open(3, 1, NULL);
    kiln_parameter parameters[] = {
        PLACEMENT_PARAMETERS,
        PARAMETER("a", FLOAT, .optional = true, .default_value = kiln_float(0.2f)),
        PARAMETER("b", FLOAT, .optional = true, .missing_value = kiln_float(0.4f)),
        PARAMETER("image", SAMPLER2D, .optional = true,
                  .missing_value = kiln_image(solid(s, BLUE), NULL)),
        PARAMETER("absent", VEC3, .optional = true),
    };
    kiln_material *material =
        canvas_material(s,
                        FRAGMENT("uniform float a, b; uniform sampler2D image;",
                                 "vec4(a, b, texture(image, uv).b, 1)"),
                        CONTRACT(parameters));
    canvas_dot(s, 0, material);
    canvas_dot(s, 1, material,
               WITH(ARGUMENT("a", kiln_float(1)), ARGUMENT("b", kiln_float(1)),
                    ARGUMENT("image", kiln_image(solid(s, BLACK), NULL)),
                    ARGUMENT("absent", kiln_vec3(1, 2, 3))));
    canvas_dot(s, 2, material);
    gpu_play(s->gpu);
    assert_pixel(s->gpu, 0, 0, 0x3366FFFF);
    assert_pixel(s->gpu, 1, 0, 0xFFFF00FF);
    assert_pixel(s->gpu, 2, 0, 0x3366FFFF);
    canvas_close(s);
}

TEST(pipelines_of_one_program_do_not_share_values) {
    canvas *s = canvas_open(3, 1, NULL);
    kiln_program_info source = {.vertex.glsl = PLACED_VERTEX,
                                .fragment.glsl = FRAGMENT("uniform vec4 color;", "color")};
    kiln_program *program = canvas_hold(s, kiln_program_create(s->gpu->device, &source, &s->error));
    kiln_material *materials[2];
    for (int i = 0; i < 2; i++) {
        kiln_parameter parameters[] = {
            PLACEMENT_PARAMETERS,
            PARAMETER("color", VEC4, .default_value = kiln_vec4((float)i, 0, (float)!i, 1))};
        kiln_material_options options = {
            .pipeline =
                canvas_hold(s, kiln_pipeline_create(program, &CONTRACT(parameters), &s->error))};
        materials[i] = canvas_hold(s, kiln_material_create(&options, &s->error));
    }
    for (int x = 0; x < 3; x++) {
        canvas_dot(s, (float)x, materials[x % 2]);
    }
    gpu_play(s->gpu);
    assert_pixel(s->gpu, 0, 0, BLUE);
    assert_pixel(s->gpu, 1, 0, RED);
    assert_pixel(s->gpu, 2, 0, BLUE);
    canvas_close(s);
}

#define TWO_IMAGES                                                                                 \
    FRAGMENT("uniform sampler2D base, mask;", "mix(texture(base, uv), texture(mask, uv), 0.25)")

TEST(two_images_mix_on_assigned_or_requested_units) {
    canvas *s = canvas_open(3, 1, NULL);
    kiln_parameter parameters[] = {PLACEMENT_PARAMETERS, PARAMETER("base", SAMPLER2D),
                                   PARAMETER("mask", SAMPLER2D)};
    kiln_texture *first = solid(s, RED);
    kiln_texture *second = solid(s, BLUE);
    kiln_argument own = ARGUMENT("mask", on_unit(second, 0));
    kiln_material *material =
        canvas_try_material(s, TWO_IMAGES, CONTRACT(parameters),
                            (kiln_material_options){.defaults = &own, .default_count = 1});
    uint32_t last = kiln_device_get_info(s->gpu->device)->texture_units - 1;
    canvas_dot(s, 0, material, WITH(ARGUMENT("base", kiln_image(first, NULL))));
    canvas_dot(s, 1, material,
               WITH(ARGUMENT("base", on_unit(second, last)), ARGUMENT("mask", on_unit(first, 1))));
    canvas_dot(s, 2, material, WITH(ARGUMENT("base", on_unit(first, 3))));
    gpu_play(s->gpu);
    assert_pixel(s->gpu, 0, 0, 0xBF0040FF);
    assert_pixel(s->gpu, 1, 0, 0x4000BFFF);
    assert_pixel(s->gpu, 2, 0, 0xBF0040FF);
    assert_dot_fails(s, KILN_ERROR_LIMIT, material,
                     WITH(ARGUMENT("base", on_unit(first, last + 1))));
    canvas_close(s);
}

TEST(units_collide_only_once_every_layer_is_resolved) {
    canvas *s = canvas_open(1, 1, NULL);
    kiln_texture *image = solid(s, RED);
    kiln_parameter parameters[] = {
        PLACEMENT_PARAMETERS, PARAMETER("base", SAMPLER2D),
        PARAMETER("mask", SAMPLER2D, .optional = true, .missing_value = on_unit(image, 5))};
    kiln_argument own[] = {ARGUMENT("base", on_unit(image, 2)),
                           ARGUMENT("mask", on_unit(image, 2))};
    kiln_material *colliding =
        canvas_try_material(s, TWO_IMAGES, CONTRACT(parameters),
                            (kiln_material_options){.defaults = own, .default_count = 2});
    assert_ok(colliding, s->error);
    assert_dot_fails(s, KILN_ERROR_SAMPLING, colliding);
    assert_contains(s->error.message, "parameter \"mask\": texture unit 2 is taken by \"base\"");
    canvas_dot(s, 0, colliding, WITH(ARGUMENT("base", on_unit(image, 1))));

    kiln_material *bare = canvas_material(s, TWO_IMAGES, CONTRACT(parameters));
    assert_dot_fails(s, KILN_ERROR_SAMPLING, bare, WITH(ARGUMENT("base", on_unit(image, 5))));
    canvas_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_type_reaches_its_uniform),
        cmocka_unit_test(every_literal_is_packed_into_a_std140_block),
        cmocka_unit_test(a_whole_block_is_copied_and_its_size_checked),
        cmocka_unit_test(blocks_stay_right_when_their_stream_wraps),
        cmocka_unit_test(the_engine_supplies_the_semantics_that_are_asked_for),
        cmocka_unit_test(the_draw_wins_over_the_material_over_the_pass_over_the_contract),
        cmocka_unit_test(each_layer_is_checked_even_where_a_later_one_hides_it),
        cmocka_unit_test(a_pass_is_checked_where_the_material_hides_it),
        cmocka_unit_test(a_pass_can_offer_a_value_that_only_some_materials_take),
        cmocka_unit_test(an_optional_uniform_is_reset_after_a_draw_that_set_it),
        cmocka_unit_test(pipelines_of_one_program_do_not_share_values),
        cmocka_unit_test(two_images_mix_on_assigned_or_requested_units),
        cmocka_unit_test(units_collide_only_once_every_layer_is_resolved),
    };
    return gpu_run_tests(tests);
}
