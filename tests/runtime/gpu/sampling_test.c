#include "tests/runtime/draw/canvas.h"

#define NEAREST KILN_FILTER_NEAREST
#define LINEAR KILN_FILTER_LINEAR
#define SAMPLING(...) ((kiln_sampling){__VA_ARGS__, .anisotropy = KILN_ANISOTROPY_DISABLED})

/* Looks up (u, v) at a level of detail, where above 0 is minification. */
static kiln_material *probe(canvas *s, const kiln_sampling *policy) {
    kiln_parameter parameters[] = {PLACEMENT_PARAMETERS, PARAMETER("image", SAMPLER2D),
                                   PARAMETER("at", VEC3)};
    kiln_sampling_policy named = {kiln_id_of("image"), policy ? *policy : (kiln_sampling){0}};
    kiln_material *material = canvas_try_material(
        s, FRAGMENT("uniform sampler2D image; uniform vec3 at;", "textureLod(image, at.xy, at.z)"),
        CONTRACT(parameters),
        (kiln_material_options){.policies = &named, .policy_count = !!policy});
    assert_ok(material, s->error);
    return material;
}

static uint32_t sample(canvas *s, const kiln_material *material, const kiln_texture *texture,
                       kiln_sampling sampling, kiln_value at) {
    kiln_sampler *sampler = kiln_sampler_create(s->gpu->device, &sampling, &s->error);
    assert_ok(sampler, s->error);
    canvas_begin(s, (kiln_pass_options){0});
    canvas_dot(s, 0, material,
               WITH(ARGUMENT("image", kiln_image(texture, sampler)), ARGUMENT("at", at)));
    kiln_release(sampler);
    gpu_play(s->gpu);
    return gpu_pixel(s->gpu, 0, 0);
}

#define assert_sample(sampling, u, v, detail, expected)                                            \
    do {                                                                                           \
        uint32_t got = sample(s, material, texture, sampling, kiln_vec3(u, v, detail));            \
        require(color_distance(got, expected) <= 2, "got %08X, not %08X", got, expected);          \
    } while (0)

TEST(each_filter_applies_to_its_own_case) {
    canvas *s = canvas_open(1, 1, NULL);
    kiln_material *material = probe(s, NULL);
    kiln_texture *texture = canvas_hold(s, gpu_texture(s->gpu, 2, 1, (uint32_t[]){BLACK, WHITE}));
    /* u = 0.375 is a quarter of the way from the first texel's centre to the second's. */
    assert_sample(SAMPLING(NEAREST, LINEAR, KILN_MIPMAPS_NONE), 0.375f, 0.5f, -1, 0x404040FFu);
    assert_sample(SAMPLING(NEAREST, LINEAR, KILN_MIPMAPS_NONE), 0.375f, 0.5f, 1, BLACK);
    assert_sample(SAMPLING(LINEAR, NEAREST, KILN_MIPMAPS_NONE), 0.375f, 0.5f, -1, BLACK);
    assert_sample(SAMPLING(LINEAR, NEAREST, KILN_MIPMAPS_NONE), 0.375f, 0.5f, 1, 0x404040FFu);
    canvas_close(s);
}

TEST(each_mipmap_mode_picks_or_mixes_levels) {
    canvas *s = canvas_open(1, 1, NULL);
    kiln_material *material = probe(s, NULL);
    /* Red; then black beside green; then blue. */
    const uint8_t levels[7][4] = {{255, 0, 0, 255}, {255, 0, 0, 255}, {255, 0, 0, 255},
                                  {255, 0, 0, 255}, {0, 0, 0, 255},   {0, 255, 0, 255},
                                  {0, 0, 255, 255}};
    kiln_texture_options options = {"chain", 4, 1, {levels, sizeof levels}, .level_count = 3};
    kiln_texture *texture =
        canvas_hold(s, kiln_texture_create(s->gpu->device, &options, &s->error));
    assert_sample(SAMPLING(LINEAR, LINEAR, KILN_MIPMAPS_NONE), 0.375f, 0.5f, 1.25f, RED);
    assert_sample(SAMPLING(NEAREST, LINEAR, KILN_MIPMAPS_NEAREST), 0.375f, 0.5f, 1.25f, BLACK);
    assert_sample(SAMPLING(LINEAR, LINEAR, KILN_MIPMAPS_NEAREST), 0.375f, 0.5f, 1.25f, 0x004000FFu);
    assert_sample(SAMPLING(NEAREST, LINEAR, KILN_MIPMAPS_LINEAR), 0.375f, 0.5f, 1.5f, 0x000080FFu);
    assert_sample(SAMPLING(LINEAR, LINEAR, KILN_MIPMAPS_LINEAR), 0.375f, 0.5f, 1.5f, 0x002080FFu);

    /* A chain that stops early is complete, and ends at its last level. */
    options.level_count = 2;
    options.pixels.size -= 4;
    texture = canvas_hold(s, kiln_texture_create(s->gpu->device, &options, &s->error));
    assert_sample(SAMPLING(NEAREST, LINEAR, KILN_MIPMAPS_LINEAR), 0.75f, 0.5f, 5, GREEN);

    options = (kiln_texture_options){"generated", 2, 1, .pixels = {levels[4], 8}};
    texture = canvas_hold(s, kiln_texture_create(s->gpu->device, &options, &s->error));
    assert_sample(SAMPLING(NEAREST, LINEAR, KILN_MIPMAPS_NEAREST), 0.25f, 0.5f, 1, 0x008000FFu);
    canvas_close(s);
}

TEST(each_wrap_mode_applies_to_its_own_axis) {
    canvas *s = canvas_open(1, 1, NULL);
    kiln_material *material = probe(s, NULL);
    /* Red counts columns and green rows from the bottom, in steps of 0x40. */
    uint32_t colors[9];
    for (uint32_t i = 0; i < 9; i++) {
        colors[i] = i % 3 * 0x40 << 24 | (2 - i / 3) * 0x40 << 16 | 0xFF;
    }
    kiln_texture *texture = canvas_hold(s, gpu_texture(s->gpu, 3, 3, colors));
    /* The texel that each mode gives for 1.1 and for 1.9. */
    const uint32_t expected[][2] = {[KILN_WRAP_CLAMP_TO_EDGE] = {2, 2},
                                    [KILN_WRAP_REPEAT] = {0, 2},
                                    [KILN_WRAP_MIRRORED_REPEAT] = {2, 0}};
    for (kiln_wrap u = 0; u < 3; u++) {
        for (kiln_wrap v = 0; v < 3; v++) {
            for (int far = 0; far < 2; far++) {
                float at = far ? 1.9f : 1.1f;
                assert_sample(SAMPLING(NEAREST, NEAREST, KILN_MIPMAPS_NONE, u, v), at, at, 0,
                              expected[u][far] * 0x40 << 24 | expected[v][far] * 0x40 << 16 | 0xFF);
            }
        }
    }
    canvas_close(s);
}

TEST(the_draw_wins_over_the_policy_over_the_image_and_nothing_leaks) {
    canvas *s = canvas_open(4, 1, NULL);
    kiln_texture *texture =
        canvas_hold(s, gpu_texture(s->gpu, 3, 1, (uint32_t[]){RED, GREEN, BLUE}));
    kiln_sampling repeating = SAMPLING(NEAREST, NEAREST, KILN_MIPMAPS_NONE, KILN_WRAP_REPEAT);
    kiln_sampling mirrored =
        SAMPLING(NEAREST, NEAREST, KILN_MIPMAPS_NONE, KILN_WRAP_MIRRORED_REPEAT);
    kiln_sampler *override =
        canvas_hold(s, kiln_sampler_create(s->gpu->device, &mirrored, &s->error));
    kiln_material *plain = probe(s, NULL);
    kiln_material *with_policy = probe(s, &repeating);
    const kiln_argument own = ARGUMENT("image", kiln_image(texture, NULL));
    const kiln_argument overridden = ARGUMENT("image", kiln_image(texture, override));
    const kiln_argument near = ARGUMENT("at", kiln_vec3(1.5f, 0.5f, 0));
    const kiln_argument far = ARGUMENT("at", kiln_vec3(1.9f, 0.5f, 0));
    canvas_dot(s, 0, plain, WITH(own, near));
    canvas_dot(s, 1, with_policy, WITH(own, near));
    canvas_dot(s, 2, with_policy, WITH(overridden, far));
    canvas_dot(s, 3, plain, WITH(own, far));
    gpu_play(s->gpu);
    assert_pixel(s->gpu, 0, 0, BLUE);
    assert_pixel(s->gpu, 1, 0, GREEN);
    assert_pixel(s->gpu, 2, 0, RED);
    assert_pixel(s->gpu, 3, 0, BLUE);
    canvas_close(s);
}

TEST(samplers_are_shared_while_alive_and_tell_their_anisotropy) {
    canvas *s = canvas_open(1, 1, NULL);
    kiln_device *device = s->gpu->device;
    GLfloat most = 1;
    if (s->gpu->gl.EXT_texture_filter_anisotropic) {
        s->gpu->gl.GetFloatv(GL_MAX_TEXTURE_MAX_ANISOTROPY, &most);
    }
    kiln_sampler *first = kiln_sampler_create(device, &(kiln_sampling){0}, &s->error);
    kiln_sampler *again = kiln_sampler_create(device, &(kiln_sampling){0}, &s->error);
    kiln_sampler *exact = canvas_hold(s, kiln_sampler_create(device, &SAMPLING(LINEAR), &s->error));
    assert_ptr_equal(first, again);
    assert_ptr_not_equal(first, exact);
    assert_true(kiln_sampler_get_anisotropy(first) == most);
    assert_true(kiln_sampler_get_anisotropy(exact) == 1);
    if (most > 1) {
        GLfloat given = 0;
        s->gpu->gl.GetSamplerParameterfv(first->resource.handle, GL_TEXTURE_MAX_ANISOTROPY, &given);
        assert_true(given == most);
    }
    GLuint name = first->resource.handle;
    kiln_release(first);
    kiln_release(again);
    kiln_device_collect(device);
    assert_false(s->gpu->gl.IsSampler(name));
    assert_fails(kiln_sampler_create(device, &(kiln_sampling){.wrap_v = 9}, &s->error), s->error,
                 KILN_ERROR_CONTRACT);
    canvas_close(s);
}

TEST(mipmapped_sampling_of_a_texture_with_no_mips_is_refused) {
    canvas *s = canvas_open(1, 1, NULL);
    kiln_texture *texture = canvas_hold(s, gpu_texture(s->gpu, 2, 1, (uint32_t[]){RED, RED}));
    assert_dot_fails(
        s, KILN_ERROR_SAMPLING, probe(s, &(kiln_sampling){0}),
        WITH(ARGUMENT("image", kiln_image(texture, NULL)), ARGUMENT("at", kiln_vec3(0, 0, 0))));
    assert_contains(s->error.message, "texture \"test texture\" has none");
    canvas_close(s);
}

TEST(a_cube_has_its_faces_in_order_and_fits_only_a_cube_parameter) {
    canvas *s = canvas_open(6, 1, NULL);
    uint8_t faces[6][4];
    for (uint8_t i = 0; i < 6; i++) {
        memcpy(faces[i], (uint8_t[]){(uint8_t)(i * 40), 0, 0, 255}, 4);
    }
    kiln_texture_options options = {"sky", 1, 1, {faces, sizeof faces}, .cube = true};
    kiln_value sky =
        kiln_image(canvas_hold(s, kiln_texture_create(s->gpu->device, &options, &s->error)), NULL);
    kiln_parameter parameters[] = {PLACEMENT_PARAMETERS, PARAMETER("sky", SAMPLER_CUBE),
                                   PARAMETER("to", VEC3)};
    kiln_material *material = canvas_material(
        s, FRAGMENT("uniform samplerCube sky; uniform vec3 to;", "texture(sky, to)"),
        CONTRACT(parameters));
    for (int face = 0; face < 6; face++) {
        kiln_value to = kiln_vec3(0, 0, 0);
        to.as.floats[face / 2] = face % 2 ? -1 : 1;
        canvas_dot(s, (float)face, material, WITH(ARGUMENT("sky", sky), ARGUMENT("to", to)));
    }
    gpu_play(s->gpu);
    for (uint32_t face = 0; face < 6; face++) {
        assert_pixel(s->gpu, face, 0, face * 40 << 24 | 0xFF);
    }
    assert_dot_fails(s, KILN_ERROR_WRONG_TYPE, probe(s, NULL), WITH(ARGUMENT("image", sky)));
    canvas_close(s);
}

TEST(a_texture_that_cannot_be_is_refused) {
    canvas *s = canvas_open(1, 1, NULL);
    const uint8_t bytes[16] = {0};
    uint32_t wide = kiln_device_get_info(s->gpu->device)->max_texture_side + 1;
    const struct {
        kiln_texture_options options;
        kiln_code code;
    } faults[] = {
        {{"bad", 0, 1, .pixels = {bytes, 0}}, KILN_ERROR_ARGUMENT},
        {{"bad", wide, 1, .pixels = {bytes, 4}}, KILN_ERROR_LIMIT},
        {{"bad", 2, 2, .pixels = {bytes, 12}}, KILN_ERROR_ARGUMENT},
        {{"bad", 2, 2, .pixels = {NULL, 16}}, KILN_ERROR_ARGUMENT},
        {{"bad", 2, 1, {bytes, 16}, .level_count = 3}, KILN_ERROR_ARGUMENT},
        {{"bad", 2, 1, {bytes, 16}, .cube = true}, KILN_ERROR_ARGUMENT},
    };
    for (size_t i = 0; i < KILN_COUNT(faults); i++) {
        assert_fails(kiln_texture_create(s->gpu->device, &faults[i].options, &s->error), s->error,
                     faults[i].code);
        assert_string_equal(s->error.asset, "bad");
    }
    canvas_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_filter_applies_to_its_own_case),
        cmocka_unit_test(each_mipmap_mode_picks_or_mixes_levels),
        cmocka_unit_test(each_wrap_mode_applies_to_its_own_axis),
        cmocka_unit_test(the_draw_wins_over_the_policy_over_the_image_and_nothing_leaks),
        cmocka_unit_test(samplers_are_shared_while_alive_and_tell_their_anisotropy),
        cmocka_unit_test(mipmapped_sampling_of_a_texture_with_no_mips_is_refused),
        cmocka_unit_test(a_cube_has_its_faces_in_order_and_fits_only_a_cube_parameter),
        cmocka_unit_test(a_texture_that_cannot_be_is_refused),
    };
    return gpu_run_tests(tests);
}
