/* Textures of every shape and format, read by the samplers that they fit. */
#include "runtime/base/type.h"
#include "tests/runtime/draw/canvas.h"
#include "tests/support/scratch.h"

static const struct {
    const char *fetch;   /* the arguments that find its texel number 3 */
    const char *compare; /* the same for its shadow sampler, up to the reference; or NULL */
    kiln_texture_options options;
} shapes[] = {
    {"ivec2(1, 0), 0", "vec3(0.75, 0.25", {.width = 2, .height = 2}},
    {"3, 0", "vec3(0.875, 0", {.width = 4, .shape = KILN_TEXTURE_1D}},
    {"ivec3(0, 1, 1), 0",
     NULL,
     {.width = 1, .height = 2, .shape = KILN_TEXTURE_3D, .layer_count = 2}},
    {NULL, "vec4(0, -1, 0", {.width = 1, .height = 1, .shape = KILN_TEXTURE_CUBE}},
    {"ivec2(1, 0)", "vec3(1.5, 0.5", {.width = 2, .height = 2, .shape = KILN_TEXTURE_RECTANGLE}},
    {"ivec2(1, 1), 0",
     "vec3(0.75, 1",
     {.width = 2, .shape = KILN_TEXTURE_1D_ARRAY, .layer_count = 2}},
    {"ivec3(0, 0, 1), 0",
     "vec4(0.5, 0.25, 1",
     {.width = 1, .height = 2, .shape = KILN_TEXTURE_2D_ARRAY, .layer_count = 2}},
    {"3", NULL, {.width = 4, .shape = KILN_TEXTURE_BUFFER}},
};

static kiln_texture *make(canvas *s, kiln_texture_options options) {
    options.name = "it";
    return canvas_hold(s, kiln_texture_create(s->gpu->device, &options, &s->error));
}

static bool has(const canvas *s, kiln_texture_shape shape) {
    return kiln_device_get_info(s->gpu->device)->texture_shapes >> shape & 1;
}

/* Shows `color`, an expression of the sampler `it`. */
static kiln_material *reader(canvas *s, kiln_type type, const char *color) {
    kiln_parameter parameters[] = {PLACEMENT_PARAMETERS, PARAMETER("it", NONE)};
    parameters[2].type = type;
    return canvas_material(
        s, scratch_format(FRAGMENT("uniform %s it;", "%s"), kiln_type_glsl(type).text, color),
        CONTRACT(parameters));
}

static uint32_t show(canvas *s, const kiln_material *material, const kiln_texture *texture,
                     const kiln_sampler *sampler) {
    canvas_begin(s, (kiln_pass_options){0});
    canvas_dot(s, 0, material, WITH(ARGUMENT("it", kiln_image(texture, sampler))));
    gpu_play(s->gpu);
    return gpu_pixel(s->gpu, 0, 0);
}

static uint32_t show_if(canvas *s, const kiln_texture *texture, const char *condition) {
    const char *color = scratch_format("%s ? vec4(0, 1, 0, 1) : vec4(1, 0, 0, 1)", condition);
    return show(s, reader(s, kiln_image(texture, NULL).type, color), texture, NULL);
}

static const kiln_sampler *sampler_of(canvas *s, kiln_sampling sampling) {
    return canvas_hold(s, kiln_sampler_create(s->gpu->device, &sampling, &s->error));
}

static void read_each_shape(kiln_pixel_format format, const char *test) {
    static const uint8_t bytes[] = {1, 2, 3, 200, 5, 6};
    canvas *s = canvas_open(1, 1, NULL);
    for (size_t i = 0; i < KILN_COUNT(shapes); i++) {
        kiln_texture_options options = shapes[i].options;
        options.format = format;
        options.pixels = (kiln_bytes){bytes, shapes[i].fetch ? 4 : 6};
        const char *texel = shapes[i].fetch ? scratch_format("texelFetch(it, %s)", shapes[i].fetch)
                                            : "texture(it, vec3(0, -1, 0))";
        require(!has(s, options.shape) ||
                    show_if(s, make(s, options), scratch_format("%s.r %s", texel, test)) == GREEN,
                "shape %d has the wrong texel", options.shape);
    }
    canvas_close(s);
}

TEST(each_shape_is_read_as_floats_integers_and_naturals) {
    read_each_shape(KILN_PIXELS_R8, "> 0.75");
    read_each_shape(KILN_PIXELS_R8I, "== -56");
    read_each_shape(KILN_PIXELS_R8UI, "== 200u");
}

TEST(each_shadow_sampler_compares_a_depth_texture) {
    static const float depths[] = {0, 0, 0, 0.5f, 0, 0};
    canvas *s = canvas_open(1, 1, NULL);
    for (size_t i = 0; i < KILN_COUNT(shapes); i++) {
        const char *at = shapes[i].compare;
        kiln_texture_options options = shapes[i].options;
        options.format = KILN_PIXELS_DEPTH32F;
        options.pixels = (kiln_bytes){depths, sizeof(float) * (shapes[i].fetch ? 4 : 6)};
        options.sampling = (kiln_sampling)KILN_SAMPLING_NEAREST;
        if (at && has(s, options.shape)) {
            const char *color =
                scratch_format("vec4(texture(it, %s, 0.6)), texture(it, %s, 0.4)), 0, 1)", at, at);
            kiln_material *material = reader(s, KILN_TYPE_SHADOW(options.shape), color);
            require(show(s, material, make(s, options), NULL) == GREEN, "shape %d", options.shape);
        }
    }
    canvas_close(s);
}

TEST(each_format_keeps_its_channels_in_a_texture_and_in_a_target) {
    static const float floats[] = {1, 2, 3, 4};
    static const int8_t bytes[] = {1, 2, 3, 4};
    static const int16_t shorts[] = {1, 2, 3, 4};
    static const int32_t words[] = {1, 2, 3, 4};
    static const char *const texels[] = {"1, 0, 0, 1", "1, 2, 0, 1", "1, 2, 3, 1", "1, 2, 3, 4"};
#define ROW(format, values, count)                                                                 \
    {                                                                                              \
        KILN_PIXELS_##format, count, {                                                             \
            values, (count) * sizeof *(values)                                                     \
        }                                                                                          \
    }
    static const struct {
        kiln_pixel_format format;
        uint32_t channels;
        kiln_bytes pixel;
    } rows[] = {
        ROW(R16F, floats, 1),       ROW(RG16F, floats, 2),    ROW(RGBA16F, floats, 4),
        ROW(R32F, floats, 1),       ROW(RG32F, floats, 2),    ROW(RGBA32F, floats, 4),
        ROW(R11G11B10F, floats, 3), ROW(R8UI, bytes, 1),      ROW(RGBA8UI, bytes, 4),
        ROW(R16UI, shorts, 1),      ROW(RGBA16UI, shorts, 4), ROW(R32UI, words, 1),
        ROW(RG32UI, words, 2),      ROW(RGBA32UI, words, 4),  ROW(R8I, bytes, 1),
        ROW(RGBA8I, bytes, 4),      ROW(R16I, shorts, 1),     ROW(RGBA16I, shorts, 4),
        ROW(R32I, words, 1),        ROW(RG32I, words, 2),     ROW(RGBA32I, words, 4),
    };
    canvas *s = canvas_open(1, 1, NULL);
    for (size_t i = 0; i < KILN_COUNT(rows); i++) {
        uint32_t held = s->held_count;
        kiln_texture *texture =
            make(s, (kiln_texture_options){"", 1, 1, rows[i].pixel, .format = rows[i].format});
        const char *same =
            scratch_format("vec4(texture(it, uv)) == vec4(%s)", texels[rows[i].channels - 1]);
        require(show_if(s, texture, same) == GREEN, "format %d is read wrongly", rows[i].format);

        const kiln_target_options options = {"", 1, 1, .format = rows[i].format};
        kiln_target *target =
            canvas_hold(s, kiln_target_create(s->gpu->device, &options, &s->error));
        canvas_begin(
            s, (kiln_pass_options){target, .clear = {KILN_CLEAR_COLOR, .color = {1, 2, 3, 4}}});
        gpu_play(s->gpu);
        void *pixel = scratch_allocate(rows[i].pixel.size);
        assert_ok(kiln_device_read_pixels(s->gpu->device, target, 1, 1, pixel, rows[i].pixel.size,
                                          &s->error),
                  s->error);
        assert_memory_equal(pixel, rows[i].pixel.data, rows[i].pixel.size);
        while (s->held_count > held) {
            kiln_release(s->held[--s->held_count]);
        }
    }
    canvas_close(s);
}

TEST(sampling_that_would_leave_a_texture_incomplete_is_fitted_to_it) {
    static const uint8_t bytes[] = {0, 0, 0, 0, 255, 0};
    canvas *s = canvas_open(1, 1, NULL);
    kiln_texture_options options = {"", 3, 2, {bytes, 6}, .format = KILN_PIXELS_R8UI};
    kiln_material *whole = reader(s, KILN_TYPE_SAMPLER(KILN_TYPE_UINT, KILN_TEXTURE_2D),
                                  "vec4(texture(it, vec2(0.4, 0.4)).r == 255u, 0, 0, 1)");
    assert_int_equal(show(s, whole, make(s, options), NULL), RED);
    const kiln_sampler *linear = sampler_of(s, (kiln_sampling){.mipmaps = KILN_MIPMAPS_NONE});
    assert_int_equal(show(s, whole, make(s, options), linear), RED);
    canvas_close(s);
}

TEST(a_rectangle_is_clamped_whatever_its_sampler_says) {
    needs_desktop("rectangle textures");
    static const uint8_t bytes[] = {0, 0, 0, 0, 255, 0};
    canvas *s = canvas_open(1, 1, NULL);
    const kiln_texture_options options = {
        "", 3, 2, {bytes, 6}, .format = KILN_PIXELS_R8, .shape = KILN_TEXTURE_RECTANGLE};
    kiln_material *rectangle = reader(s, KILN_TYPE_SAMPLER(KILN_TYPE_FLOAT, options.shape),
                                      "texture(it, vec2(1.5, -0.5))");
    const kiln_sampler *tiling = sampler_of(s, (kiln_sampling){.wrap_v = KILN_WRAP_REPEAT});
    assert_int_equal(show(s, rectangle, make(s, options), tiling), RED);
    canvas_close(s);
}

TEST(a_volume_gets_mips_across_its_depth_and_wraps_that_as_v) {
    static const uint8_t bytes[] = {200, 100};
    canvas *s = canvas_open(1, 1, NULL);
    kiln_texture *volume =
        make(s, (kiln_texture_options){"",
                                       1,
                                       1,
                                       {bytes, 2},
                                       .shape = KILN_TEXTURE_3D,
                                       .format = KILN_PIXELS_R8,
                                       .layer_count = 2,
                                       .sampling.anisotropy = KILN_ANISOTROPY_DISABLED});
    kiln_material *material = reader(
        s, kiln_image(volume, NULL).type,
        "vec4(textureLod(it, vec3(0, 0, 1.25), 0.0).r, textureLod(it, vec3(0), 1.0).r, 0, 1)");
    assert_true(color_distance(show(s, material, volume, NULL), 0x649600FF) <= 1);
    const kiln_sampler *tiling = sampler_of(
        s, (kiln_sampling){.wrap_v = KILN_WRAP_REPEAT, .anisotropy = KILN_ANISOTROPY_DISABLED});
    assert_true(color_distance(show(s, material, volume, tiling), 0xC89600FF) <= 1);
    canvas_close(s);
}

/* Clears one layer of the texture, with `value` in red. */
static void paint_layer(canvas *s, const kiln_texture *texture, uint32_t layer, float value) {
    const kiln_target_options options = {
        "", 1, 1, .attachments = &(kiln_attachment){.texture = texture, .layer = layer},
        .attachment_count = 1};
    kiln_target *target = kiln_target_create(s->gpu->device, &options, &s->error);
    assert_ok(target, s->error);
    canvas_begin(s, (kiln_pass_options){target, .clear = {KILN_CLEAR_COLOR, .color = {value}}});
    gpu_play(s->gpu);
    assert_fails(kiln_target_resize(&target, 2, 2, &s->error), s->error, KILN_ERROR_ARGUMENT);
    kiln_release(target);
}

TEST(a_target_draws_to_one_layer_of_a_blank_texture) {
    static const struct {
        kiln_texture_shape shape;
        uint32_t layers;
        const char *texel; /* of layer # */
    } rows[] = {
        {KILN_TEXTURE_2D_ARRAY, 2, "texelFetch(it, ivec3(0, 0, #), 0)"},
        {KILN_TEXTURE_3D, 2, "texelFetch(it, ivec3(0, 0, #), 0)"},
        {KILN_TEXTURE_CUBE, 0, "texture(it, vec3(1 - 2 * #, 0, 0))"},
        {KILN_TEXTURE_2D_MULTISAMPLE_ARRAY, 2, "texelFetch(it, ivec3(0, 0, #), 3)"},
    };
    static const kiln_pixel_format formats[] = {KILN_PIXELS_R16F, KILN_PIXELS_R32I,
                                                KILN_PIXELS_R32UI};
    canvas *s = canvas_open(1, 1, NULL);
    for (size_t i = 0; i < KILN_COUNT(rows) * KILN_COUNT(formats); i++) {
        size_t row = i / KILN_COUNT(formats);
        if (!has(s, rows[row].shape)) {
            continue;
        }
        kiln_texture *texture =
            make(s, (kiln_texture_options){.width = 1,
                                           .height = 1,
                                           .shape = rows[row].shape,
                                           .format = formats[i % KILN_COUNT(formats)],
                                           .layer_count = rows[row].layers,
                                           .blank = true});
        paint_layer(s, texture, 1, 7);
        char *both =
            scratch_format("vec2(%s.r, %s.r) == vec2(0, 7)", rows[row].texel, rows[row].texel);
        *strchr(both, '#') = '0';
        *strchr(both, '#') = '1';
        require(show_if(s, texture, both) == GREEN, "case %zu has the wrong layers", i);
    }
    canvas_close(s);
}

TEST(a_multisample_target_keeps_each_sample) {
    needs_desktop("multisample textures");
    canvas *s = canvas_open(1, 1, NULL);
    const kiln_target_options options = {"fine", 1, 1, .depth = true, .samples = 4};
    kiln_target *target = canvas_hold(s, kiln_target_create(s->gpu->device, &options, &s->error));
    canvas_begin(s, (kiln_pass_options){.target = target});
    canvas_add(s, canvas_packet(s, 0.5f, 0, 1, red));
    gpu_play(s->gpu);
    assert_int_equal(
        show_if(s, kiln_target_get_info(target)->color,
                "(texelFetch(it, ivec2(0), 0) + texelFetch(it, ivec2(0), 1) +"
                " texelFetch(it, ivec2(0), 2) + texelFetch(it, ivec2(0), 3)).r == 2.0"),
        GREEN);
    uint8_t pixel[4];
    assert_fails(kiln_device_read_pixels(s->gpu->device, target, 1, 1, pixel, 4, &s->error),
                 s->error, KILN_ERROR_ARGUMENT);
    canvas_close(s);
}

TEST(a_texture_that_does_not_fit_its_sampler_is_refused_when_the_draw_is_added) {
    canvas *s = canvas_open(1, 1, NULL);
    kiln_value plain = kiln_image(kiln_device_get_white(s->gpu->device), NULL);
    const struct {
        kiln_type type;
        const char *color, *said;
    } rows[] = {
        {KILN_TYPE_SAMPLER(KILN_TYPE_UINT, KILN_TEXTURE_2D), "vec4(texture(it, uv))", "usampler2"},
        {KILN_TYPE_SAMPLER(KILN_TYPE_FLOAT, KILN_TEXTURE_3D), "texture(it, uv.xyx)", "sampler3"},
        {KILN_TYPE_SHADOW(KILN_TEXTURE_2D), "vec4(texture(it, uv.xyx))", "compares depth"},
    };
    for (size_t i = 0; i < KILN_COUNT(rows); i++) {
        kiln_material *material = reader(s, rows[i].type, rows[i].color);
        assert_dot_fails(s, KILN_ERROR_WRONG_TYPE, material, WITH(ARGUMENT("it", plain)));
        assert_contains(s->error.message, rows[i].said);
        assert_dot_fails(s, KILN_ERROR_MISSING_VALUE, material);
        assert_dot_fails(s, KILN_ERROR_MISSING_VALUE, material,
                         WITH(ARGUMENT("it", kiln_image(NULL, NULL))));
    }
    canvas_close(s);
}

TEST(a_shape_that_cannot_be_is_refused) {
    static const uint8_t bytes[16];
    canvas *s = canvas_open(1, 1, NULL);
    const struct {
        kiln_texture_options options;
        const char *said;
    } faults[] = {
        {{"", 1, 1, .shape = 10}, "not a valid shape"},
        {{"", 1, 1, .format = 99}, "not a valid pixel format"},
        {{"", 1, 2, .shape = KILN_TEXTURE_1D}, "no height"},
        {{"", 1, 1, .shape = KILN_TEXTURE_3D}, "needs a layer_count"},
        {{"", 1, 1, .layer_count = 2}, "has no layer_count"},
        {{"", 1, 1, .samples = 2}, "has no samples"},
        {{"", 1, 1, .cube = true, .shape = KILN_TEXTURE_3D}, "cannot be a cube"},
        {{"", 1, 1, .shape = KILN_TEXTURE_2D_ARRAY, .layer_count = 1 << 20}, "layers are past"},
        {{"", 1, 1, .shape = KILN_TEXTURE_2D_MULTISAMPLE, .samples = 999}, "samples are past"},
        {{"", 1, 1, .shape = KILN_TEXTURE_BUFFER, .format = KILN_PIXELS_R16F}, "cannot be r16f"},
        {{"", 2, 2, .level_count = 2, .shape = KILN_TEXTURE_RECTANGLE}, "1 levels"},
        {{"", 1, 1, .shape = KILN_TEXTURE_1D, .blank = true}, "cannot be blank"},
        {{"", 1, 1, {bytes, 4}, .blank = true}, "takes no pixels"},
        {{"", 1, 1, {bytes, 8}, .format = KILN_PIXELS_RGBA16F}, "needs 16 bytes"},
    };
    for (size_t i = 0; i < KILN_COUNT(faults); i++) {
        assert_null(kiln_texture_create(s->gpu->device, &faults[i].options, &s->error));
        kiln_texture_shape shape = faults[i].options.shape;
        bool lacking = shape < KILN_SHAPE_COUNT && !faults[i].options.cube && !has(s, shape);
        assert_contains(s->error.message, lacking ? "the device has no" : faults[i].said);
    }
    canvas_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_shape_is_read_as_floats_integers_and_naturals),
        cmocka_unit_test(each_shadow_sampler_compares_a_depth_texture),
        cmocka_unit_test(each_format_keeps_its_channels_in_a_texture_and_in_a_target),
        cmocka_unit_test(sampling_that_would_leave_a_texture_incomplete_is_fitted_to_it),
        cmocka_unit_test(a_volume_gets_mips_across_its_depth_and_wraps_that_as_v),
        cmocka_unit_test(a_target_draws_to_one_layer_of_a_blank_texture),
        cmocka_unit_test(a_rectangle_is_clamped_whatever_its_sampler_says),
        cmocka_unit_test(a_multisample_target_keeps_each_sample),
        cmocka_unit_test(a_texture_that_does_not_fit_its_sampler_is_refused_when_the_draw_is_added),
        cmocka_unit_test(a_shape_that_cannot_be_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
