/* The scheduler, with effects written by hand. */
#include "runtime/base/checked.h"
#include "tests/runtime/stylize/studio.h"

#include <math.h>

#define ID kiln_id_of

static studio *set;
static kiln_material *materials[8];
static uint32_t material_count;
static kiln_effect_chain chains[4];

static int open_studio(__attribute__((unused)) void **state) {
    set = studio_open(8, 8, NULL);
    set->scene.chains = chains;
    set->opaque[0] = (box){0, 0, 4, 8, {0.25f, 0.25f, 0.25f, 1}, .distance = 0.5f};
    return 0;
}

static int close_studio(__attribute__((unused)) void **state) {
    while (material_count > 0) {
        kiln_release(materials[--material_count]);
    }
    studio_close(set);
    return 0;
}

/* `rgb` is GLSL. The contract has the uniforms that it mentions; A and B sample `a` and `b`. */
static const kiln_material *shader(const char *rgb) {
    const struct {
        const char *mention, *name, *glsl;
        kiln_type type;
    } known[] = {
        {"A", "a", "sampler2D", KILN_TYPE_SAMPLER2D},
        {"B", "b", "sampler2D", KILN_TYPE_SAMPLER2D},
        {"amount", "amount", "float", KILN_TYPE_FLOAT},
        {"kiln_time", "kiln_time", "float", KILN_TYPE_FLOAT},
        {"kiln_delta_time", "kiln_delta_time", "float", KILN_TYPE_FLOAT},
        {"kiln_screen_size", "kiln_screen_size", "vec2", KILN_TYPE_VEC2},
        {"kiln_texel_size", "kiln_texel_size", "vec2", KILN_TYPE_VEC2},
        {"kiln_inverse_projection", "kiln_inverse_projection", "mat4", KILN_TYPE_MAT4},
    };
    kiln_parameter parameters[KILN_COUNT(known)];
    kiln_contract contract = {.state.blend = KILN_BLEND_OPAQUE, .parameters = parameters};
    const char *glsl = "#version 330 core\n#define A texture(a, uv)\n#define B texture(b, uv)\n";
    for (size_t i = 0; i < KILN_COUNT(known); i++) {
        if (strstr(rgb, known[i].mention)) {
            glsl = scratch_format("%suniform %s %s;\n", glsl, known[i].glsl, known[i].name);
            parameters[contract.parameter_count++] =
                (kiln_parameter){ID(known[i].name), known[i].type, .uniform = known[i].name};
        }
    }
    glsl = scratch_format(
        "%sin vec2 uv; out vec4 color; void main() { color = vec4(vec3(%s), 1); }\n", glsl, rgb);
    return materials[material_count++] =
               gpu_material(set->gpu, KILN_EFFECT_VERTEX_GLSL, glsl, &contract);
}

typedef struct draft {
    kiln_effect effect;
    kiln_effect_pass passes[3];
    kiln_effect_input inputs[3][2];
} draft;

/* Adds a pass whose `a` reads `source`, and whose `b` reads the colour until that is changed. */
static kiln_effect_input *add_pass(draft *to, const char *rgb, float scale,
                                   kiln_input_source source, uint32_t read_pass) {
    uint32_t i = to->effect.pass_count++;
    to->inputs[i][0] = (kiln_effect_input){ID("a"), source, read_pass};
    to->inputs[i][1] = (kiln_effect_input){ID("b"), KILN_INPUT_COLOR, 0};
    to->passes[i] = (kiln_effect_pass){ID(scratch_format("p%u", i)), shader(rgb), scale,
                                       to->inputs[i], !!strchr(rgb, 'A') + !!strchr(rgb, 'B')};
    to->effect.name = ID("test");
    to->effect.passes = to->passes;
    return to->inputs[i];
}

static draft *run_at(kiln_effect_stage stage) {
    draft *added = scratch_allocate(sizeof *added);
    chains[set->scene.chain_count++] = (kiln_effect_chain){stage, &added->effect, 1};
    return added;
}

static draft *simple(kiln_effect_stage stage, const char *rgb, kiln_input_source source) {
    draft *added = run_at(stage);
    add_pass(added, rgb, 1, source, 0);
    return added;
}

static void assert_targets(uint32_t transient, uint32_t history, uint32_t depth, uint32_t normals) {
    kiln_scheduler_statistics held = kiln_scheduler_get_statistics(set->scheduler);
    assert_int_equal(held.transient_targets, transient);
    assert_int_equal(held.history_targets, history);
    assert_int_equal(held.depth_targets, depth);
    assert_int_equal(held.normal_targets, normals);
    /* The device has a white pixel, and a target with depth has two textures. */
    assert_int_equal(kiln_device_get_statistics(set->gpu->device).textures,
                     1 + transient + history + 2 * depth + normals);
}

TEST(a_2d_scene_with_no_effects_comes_out_byte_for_byte) {
    uint32_t colors[64];
    for (uint32_t i = 0; i < 64; i++) {
        colors[i] = 0x00010203 + i * 0x04040404;
    }
    kiln_texture *picture = gpu_texture(set->gpu, 8, 8, colors);
    set->opaque[0] = (box){.color = {1, 1, 1, 1}, .texture = picture};
    studio_show(set);
    for (uint32_t i = 0; i < 64; i++) {
        assert_int_equal(gpu_pixel(set->gpu, i % 8, i / 8), colors[i]);
    }
    kiln_release(picture);
}

static double filmic(double x) {
    return x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14);
}

TEST(each_tonemap_follows_its_curve) {
    set->opaque[0] = (box){0, 0, 8, 8, .color = {6, 0.5f, 0.004f, 1}};
    set->scene.exposure = kiln_scale(0);
    studio_show(set);
    studio_expect(set, 1, 1, 0, 0, 0);
    set->scene.exposure = 0.5f;
    studio_show(set);
    studio_expect(set, 1, 1, 1, 0.25, 0.002);
    set->scene.tonemap = KILN_TONEMAP_FILMIC;
    studio_show(set);
    studio_expect(set, 1, 1, filmic(3), filmic(0.25), filmic(0.002));
    set->scene.tonemap = KILN_TONEMAP_REINHARD;
    set->scene.encode_srgb = true;
    studio_show(set);
    studio_expect(set, 1, 1, 1.055 * pow(0.75, 1 / 2.4) - 0.055, 1.055 * pow(0.2, 1 / 2.4) - 0.055,
                  12.92 * 0.002);
}

TEST(colour_is_floating_point_until_the_tonemap) {
    set->opaque[0] = (box){0, 0, 8, 8, .color = {6, 2, -1, 1}};
    simple(KILN_STAGE_BEFORE_TONEMAP, "abs(A.rgb) / 8.0", KILN_INPUT_COLOR);
    studio_show(set);
    studio_expect(set, 0, 0, 0.75, 0.25, 0.125);
    chains[0].stage = KILN_STAGE_AFTER_TONEMAP;
    studio_show(set);
    studio_expect(set, 0, 0, 0.125, 0.125, 0);
}

TEST(the_four_stages_run_between_the_parts_of_the_scene) {
    set->scene.depth = true;
    set->scene.sky = studio_draw_sky;
    set->scene.transparent = studio_draw_transparent;
    set->scene.tonemap = KILN_TONEMAP_REINHARD;
    set->sky[0] = (box){0, 0, 8, 8, {2, 2, 2, 1}, .distance = 0.9f};
    set->transparent[0] = (box){0, 0, 8, 4, {1, 1, 1, 0.5f}, .distance = 0.7f};
    simple(KILN_STAGE_AFTER_TONEMAP, "1.0 - A.rgb", KILN_INPUT_COLOR);
    simple(KILN_STAGE_BEFORE_TRANSPARENT, "A.rgb * 2.0", KILN_INPUT_COLOR);
    simple(KILN_STAGE_BEFORE_TONEMAP, "A.rgb - 0.5", KILN_INPUT_COLOR);
    simple(KILN_STAGE_AFTER_OPAQUE, "A.rgb + 0.5", KILN_INPUT_COLOR);
    studio_show(set);
    double opaque = (0.25 + 0.5) * 2 - 0.5, sky = 2 * 2 - 0.5, veiled = (2 * 2 + 1) / 2.0 - 0.5;
    studio_expect_grey(set, 1, 6, 1 / (1 + opaque));
    studio_expect_grey(set, 6, 6, 1 / (1 + sky));
    studio_expect_grey(set, 6, 1, 1 / (1 + veiled));
    /* The depth of the opaque part still hides what is drawn after the effects. */
    studio_expect_grey(set, 1, 1, 1 / (1 + opaque));
}

TEST(the_scheduler_supplies_time_sizes_and_the_inverse_projection) {
    draft *effect = run_at(KILN_STAGE_BEFORE_TONEMAP);
    add_pass(effect, "kiln_texel_size, kiln_screen_size.x / 32.0", 0.25f, KILN_INPUT_COLOR, 0);
    add_pass(effect,
             "uv.x < 0.5 ? A.rgb : vec3(kiln_time / 10.0, kiln_delta_time, "
             "kiln_inverse_projection[0][0])",
             1, KILN_INPUT_PASS, 0);
    set->scene.camera = &(kiln_camera){.projection = {[0] = 5, [5] = 1, [10] = 1, [15] = 1}};
    set->scene.height = 16;
    set->scene.time_ms = 3000;
    studio_show(set);
    studio_expect(set, 0, 0, 1 / 2.0, 1 / 4.0, 8 / 32.0);
    studio_expect(set, 7, 0, 0.3, 0, 0.2);
    set->scene.time_ms = 3500;
    studio_show(set);
    studio_expect(set, 7, 0, 0.35, 0.5, 0.2);
    set->scene.time_ms = 1000;
    studio_show(set);
    studio_expect(set, 7, 0, 0.1, 0, 0.2);
}

TEST(depth_and_normals_exist_only_while_a_pass_reads_them) {
    set->scene.normals = studio_draw_normals;
    set->normals[0] = (box){0, 0, 4, 8, {0.5f, 1, 0.5f, 1}, .distance = 0.5f};
    draft *effect = simple(KILN_STAGE_BEFORE_TONEMAP, "A.rgb", KILN_INPUT_COLOR);
    studio_show(set);
    assert_targets(2, 0, 0, 0);

    set->scene.depth = true;
    effect->inputs[0][0].source = KILN_INPUT_DEPTH;
    studio_show(set);
    studio_expect(set, 1, 1, 0.5, 0, 0);
    studio_expect(set, 6, 1, 1, 0, 0);
    assert_targets(1, 0, 1, 0);
    assert_int_equal(set->normal_draws, 0);

    effect->inputs[0][0].source = KILN_INPUT_NORMALS;
    studio_show(set);
    studio_expect(set, 1, 1, 0.5, 1, 0.5);
    studio_expect_grey(set, 6, 1, 0);
    assert_targets(1, 0, 1, 1);

    effect->inputs[0][0].source = KILN_INPUT_COLOR;
    studio_show(set);
    studio_expect_grey(set, 1, 1, 0.25);
    assert_targets(1, 0, 1, 0);
    assert_int_equal(set->normal_draws, 1);
}

TEST(ten_chained_effects_use_two_transient_targets) {
    const draft *one = simple(KILN_STAGE_BEFORE_TONEMAP, "A.rgb + amount", KILN_INPUT_COLOR);
    const kiln_argument arguments[] = {{ID("amount"), kiln_float(1 / 16.0f)},
                                       {ID("for_another_pass"), kiln_int(1)}};
    kiln_effect effects[10];
    for (int i = 0; i < 10; i++) {
        effects[i] = one->effect;
        effects[i].arguments = arguments;
        effects[i].argument_count = 2;
    }
    for (kiln_effect_stage stage = 0; stage <= KILN_STAGE_AFTER_TONEMAP; stage++) {
        chains[0] = (kiln_effect_chain){stage, effects, 10};
        set->scene.depth = stage % 2;
        studio_show(set);
        studio_expect_grey(set, 1, 1, 0.25 + 10 / 16.0);
        assert_targets(2, 0, set->scene.depth, 0);
    }
}

TEST(an_output_lasts_until_its_last_reader) {
    draft *effect = run_at(KILN_STAGE_BEFORE_TONEMAP);
    add_pass(effect, "A.rgb * 2.0", 1, KILN_INPUT_COLOR, 0);
    add_pass(effect, "A.rgb + 0.25", 1, KILN_INPUT_PASS, 0);
    add_pass(effect, "A.r, B.r, 0", 1, KILN_INPUT_PASS, 0)[1] =
        (kiln_effect_input){ID("b"), KILN_INPUT_PASS, 1};
    studio_show(set);
    studio_expect(set, 1, 1, 0.5, 0.75, 0);
}

TEST(history_is_the_frame_before_until_it_is_forgotten) {
    /* As the last effect, and then with the scene drawn on over it. */
    simple(KILN_STAGE_AFTER_TONEMAP, "A.rgb + B.rgb", KILN_INPUT_HISTORY);
    for (int round = 0; round < 2; round++) {
        for (int frame = 1; frame <= 3; frame++) {
            studio_show(set);
            studio_expect_grey(set, 1, 1, 0.25 * frame * (round ? 0.5 : 1));
        }
        gpu_play(set->gpu);
        studio_expect_grey(set, 1, 1, 0.75 * (round ? 0.5 : 1));
        kiln_scheduler_forget(set->scheduler);
        chains[0].stage = KILN_STAGE_AFTER_OPAQUE;
        set->scene.transparent = studio_draw_transparent;
        set->transparent[0] = (box){0, 0, 8, 8, .color = {0, 0, 0, 0.5f}};
    }
    set->scene.chain_count = 0;
    studio_show(set);
    assert_targets(1, 0, 0, 0);
}

TEST(two_uses_of_one_effect_have_a_history_each) {
    const draft *sum = simple(KILN_STAGE_BEFORE_TONEMAP, "A.rgb + B.rgb", KILN_INPUT_HISTORY);
    const kiln_effect twice[] = {sum->effect, sum->effect};
    chains[0] = (kiln_effect_chain){KILN_STAGE_BEFORE_TONEMAP, twice, 2};
    studio_show(set);
    studio_show(set);
    studio_expect_grey(set, 1, 1, 0.25 + 0.5);
    assert_targets(1, 4, 0, 0);
}

TEST(scaled_passes_and_history_follow_a_resize) {
    draft *effect = run_at(KILN_STAGE_BEFORE_TONEMAP);
    add_pass(effect, "texelFetch(a, ivec2(gl_FragCoord), 0).rgb + B.rgb /* A */", 0.5f,
             KILN_INPUT_HISTORY, 0);
    add_pass(effect, "A.r, vec2(textureSize(a, 0)) / 32.0", 1, KILN_INPUT_PASS, 0);
    studio_show(set);
    studio_expect(set, 0, 7, 0.25, 4 / 32.0, 4 / 32.0);
    set->scene.width = 32;
    set->scene.height = 15;
    set->opaque[0] = (box){0, 0, 16, 15, .color = {0.25f, 0.25f, 0.25f, 1}};
    for (int frame = 2; frame <= 3; frame++) {
        studio_show(set);
        studio_expect(set, 2, 7, 0.25 * frame, 16 / 32.0, 8 / 32.0);
        studio_expect(set, 6, 7, 0, 16 / 32.0, 8 / 32.0);
    }
    assert_targets(2, 2, 0, 0);
    set->scene.width = set->scene.height = 1;
    studio_show(set);
}

TEST(a_viewport_gets_the_picture_and_leaves_the_rest) {
    kiln_error error;
    simple(KILN_STAGE_AFTER_TONEMAP, "gl_FragCoord.xy / 4.0, 0", KILN_INPUT_COLOR);
    set->scene.viewport = (kiln_rect){4, 0, 4, 4};
    set->scene.width = set->scene.height = 4;
    gpu_begin(set->gpu, 0, 0, 1, 1);
    assert_ok(kiln_scheduler_record(set->scheduler, set->gpu->frame, &set->scene, &error), error);
    gpu_play(set->gpu);
    studio_expect(set, 5, 6, 1.5 / 4, 2.5 / 4, 0);
    studio_expect(set, 3, 6, 0, 0, 1);
    studio_expect(set, 5, 3, 0, 0, 1);
}

/* The frame is left as it was: one pass, which clears to blue. */
static void assert_refused(kiln_code code, const char *part) {
    kiln_error error;
    gpu_begin(set->gpu, 0, 0, 1, 1);
    assert_fails(kiln_scheduler_record(set->scheduler, set->gpu->frame, &set->scene, &error), error,
                 code);
    assert_contains(error.message, part);
    gpu_play(set->gpu);
    assert_int_equal(kiln_device_get_statistics(set->gpu->device).passes, 1);
}

TEST(an_input_that_nothing_supplies_is_refused) {
    draft *effect =
        simple(KILN_STAGE_AFTER_OPAQUE, "kiln_inverse_projection * A", KILN_INPUT_DEPTH);
    assert_refused(KILN_ERROR_MISSING_VALUE,
                   "effect \"test\": pass \"p0\": parameter \"a\": it reads depth");
    effect->inputs[0][0].source = KILN_INPUT_NORMALS;
    assert_refused(KILN_ERROR_MISSING_VALUE, "it reads normals");
    effect->inputs[0][0].source = KILN_INPUT_COLOR;
    assert_refused(KILN_ERROR_MISSING_VALUE, "`camera`");
    set->scene.camera = &set->gpu->camera;
    effect->passes[0].input_count = 0;
    assert_refused(KILN_ERROR_MISSING_VALUE, "pass \"p0\"");
}

TEST(faulty_effects_and_scenes_are_refused) {
    draft *effect = simple(KILN_STAGE_AFTER_OPAQUE, "A.rgb", KILN_INPUT_PASS);
    assert_refused(KILN_ERROR_FEEDBACK, "has not run yet");
    effect->inputs[0][0] = (kiln_effect_input){ID("a"), KILN_INPUT_HISTORY, 1};
    assert_refused(KILN_ERROR_ARGUMENT, "only 1");
    effect->inputs[0][0] = (kiln_effect_input){ID("a"), 99, 0};
    assert_refused(KILN_ERROR_ARGUMENT, "99");
    effect->inputs[0][0].source = KILN_INPUT_COLOR;
    effect->passes[0].scale = NAN;
    assert_refused(KILN_ERROR_ARGUMENT, "a scale is above 0");
    effect->passes[0].scale = 0.5f;
    assert_refused(KILN_ERROR_ARGUMENT, "must be 1");
    effect->passes[0].scale = 1;
    effect->effect.pass_count = KILN_MAX_EFFECT_PASSES + 1;
    assert_refused(KILN_ERROR_LIMIT, "limit of 32");
    effect->effect.pass_count = 0;
    assert_refused(KILN_ERROR_ARGUMENT, "no passes");
    effect->effect.pass_count = 1;
    effect->effect.arguments = &(kiln_argument){ID("kiln_time"), kiln_float(1)};
    effect->effect.argument_count = 1;
    assert_refused(KILN_ERROR_SEMANTIC, "renderer supplies");
    effect->effect.argument_count = 0;
    chains[set->scene.chain_count++] = chains[0];
    assert_refused(KILN_ERROR_ARGUMENT, "two chains are for the stage after_opaque");
    set->scene.chain_count = 1;
    set->scene.time_ms = INFINITY;
    assert_refused(KILN_ERROR_ARGUMENT, "finite");
    set->scene.time_ms = 0;
    set->scene.width = 0;
    assert_refused(KILN_ERROR_ARGUMENT, "scene");
    assert_false(kiln_scheduler_record(set->scheduler, NULL, &set->scene, NULL));
    assert_false(kiln_scheduler_record(set->scheduler, set->gpu->frame, NULL, NULL));
}

TEST(a_failed_scene_leaves_history_as_it_was) {
    simple(KILN_STAGE_AFTER_OPAQUE, "A.rgb + B.rgb", KILN_INPUT_HISTORY);
    studio_show(set);
    simple(KILN_STAGE_AFTER_TONEMAP, "amount", KILN_INPUT_COLOR);
    assert_refused(KILN_ERROR_MISSING_VALUE, "amount");
    set->scene.chain_count = 1;
    studio_show(set);
    studio_expect_grey(set, 1, 1, 0.5);
}

TEST(a_scene_with_no_size_has_its_viewports_or_else_its_targets) {
    kiln_error error;
    simple(KILN_STAGE_BEFORE_TONEMAP, "kiln_screen_size / 8.0, 0", KILN_INPUT_COLOR);
    set->scene.width = set->scene.height = 0;
    assert_refused(KILN_ERROR_ARGUMENT, "no width");
    set->scene.viewport = (kiln_rect){0, 0, 4, 8};
    studio_show(set);
    studio_expect(set, 1, 1, 0.5, 1, 0);

    kiln_target *target = kiln_target_create(
        set->gpu->device, &(kiln_target_options){.width = 8, .height = 2}, &error);
    set->scene.viewport = (kiln_rect){0};
    set->scene.target = target;
    studio_show(set);
    gpu_read(set->gpu, target);
    assert_pixel_near(set->gpu, 1, 1, 0xFF4000FF, 1);
    kiln_release(target);
}

TEST(frames_that_are_recorded_ahead_play_as_if_one_at_a_time) {
    simple(KILN_STAGE_BEFORE_TONEMAP, "A.rgb + B.rgb", KILN_INPUT_HISTORY);
    set->opaque[0].width = set->opaque[0].height = 64;
    kiln_error error;
    kiln_frame *frames[3];
    for (uint32_t i = 0; i < 3; i++) {
        frames[i] = kiln_frame_create(set->gpu->device, &error);
        set->scene.width = 8 << i;
        assert_ok(kiln_scheduler_record(set->scheduler, frames[i], &set->scene, &error), error);
    }
    kiln_scheduler_forget(set->scheduler);
    for (uint32_t i = 0; i < 3; i++) {
        assert_ok(kiln_frame_play(frames[i], 8, 8, &error), error);
        kiln_frame_destroy(frames[i]);
        gpu_read(set->gpu, NULL);
        studio_expect_grey(set, 1, 1, 0.25 * (i + 1));
    }
}

#define STUDIO_TEST(name) cmocka_unit_test_setup_teardown(name, open_studio, close_studio)

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(a_2d_scene_with_no_effects_comes_out_byte_for_byte),
        STUDIO_TEST(each_tonemap_follows_its_curve),
        STUDIO_TEST(colour_is_floating_point_until_the_tonemap),
        STUDIO_TEST(the_four_stages_run_between_the_parts_of_the_scene),
        STUDIO_TEST(the_scheduler_supplies_time_sizes_and_the_inverse_projection),
        STUDIO_TEST(depth_and_normals_exist_only_while_a_pass_reads_them),
        STUDIO_TEST(ten_chained_effects_use_two_transient_targets),
        STUDIO_TEST(an_output_lasts_until_its_last_reader),
        STUDIO_TEST(history_is_the_frame_before_until_it_is_forgotten),
        STUDIO_TEST(two_uses_of_one_effect_have_a_history_each),
        STUDIO_TEST(scaled_passes_and_history_follow_a_resize),
        STUDIO_TEST(a_viewport_gets_the_picture_and_leaves_the_rest),
        STUDIO_TEST(an_input_that_nothing_supplies_is_refused),
        STUDIO_TEST(faulty_effects_and_scenes_are_refused),
        STUDIO_TEST(a_failed_scene_leaves_history_as_it_was),
        STUDIO_TEST(a_scene_with_no_size_has_its_viewports_or_else_its_targets),
        STUDIO_TEST(frames_that_are_recorded_ahead_play_as_if_one_at_a_time),
    };
    return gpu_run_tests(tests);
}
