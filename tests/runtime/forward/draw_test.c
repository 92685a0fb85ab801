/* Surfaces, sequences, order, objects that cannot be drawn, and the cost of a frame. */
#include "tests/runtime/forward/studio.h"

#include <math.h>

#define BLACK 0x000000FFu
#define WHITE 0xFFFFFFFFu
#define BLUE 0x0000FFFFu
#define CLAY 0xCC9966FFu

static kiln_error error;

static bool record(const kiln_forward_step *steps, uint32_t count) {
    return kiln_forward_draw_steps(studio.forward, studio.gpu->frame, &studio.scene,
                                   &studio.surface, steps, count, &error);
}

static bool within(uint32_t x, uint32_t y, kiln_rect area) {
    return x - (uint32_t)area.x < area.width && y - (uint32_t)area.y < area.height;
}

/* Over a black screen, with a blue clear. */
static void check_surface(kiln_surface surface, kiln_rect cleared, kiln_rect drawn) {
    studio.surface = (kiln_surface){.clear = {KILN_CLEAR_ALL, {0, 0, 0, 1}}};
    studio_draw(NULL, 0);
    studio.surface = surface;
    studio.surface.clear = (kiln_clear){KILN_CLEAR_ALL, {0, 0, 1, 1}, .area = surface.clear.area};
    kiln_forward_object wall = studio_object("scene:plain");
    studio_draw(&wall, 1);
    for (uint32_t y = 0; y < STUDIO_SIDE; y++) {
        for (uint32_t x = 0; x < STUDIO_SIDE; x++) {
            uint32_t behind = within(x, y, cleared) ? BLUE : BLACK;
            assert_pixel(studio.gpu, x, y, within(x, y, drawn) ? WHITE : behind);
        }
    }
}

TEST(the_viewport_and_the_scissor_bound_both_the_clear_and_the_draws) {
    const kiln_rect whole = {0, 0, 32, 32}, viewport = {4, 8, 16, 24}, none = {0};
    check_surface((kiln_surface){0}, whole, (kiln_rect){8, 8, 16, 16});
    check_surface((kiln_surface){.viewport = viewport}, viewport, (kiln_rect){8, 14, 8, 12});
    check_surface((kiln_surface){.scissor = {3, 11, 10, 50}}, (kiln_rect){3, 11, 10, 21},
                  (kiln_rect){8, 11, 5, 13});
    check_surface((kiln_surface){.viewport = viewport, .scissor = {11, 1, 30, 16}},
                  (kiln_rect){11, 8, 9, 9}, (kiln_rect){11, 14, 5, 3});
    check_surface((kiln_surface){.viewport = viewport, .scissor = {25, 1, 4, 4}}, none, none);
    check_surface((kiln_surface){.scissor = {16, 16, 0, 0}}, none, none);
    check_surface((kiln_surface){.viewport = viewport, .clear.area = whole}, whole,
                  (kiln_rect){8, 14, 8, 12});
}

static kiln_forward_object pane(float x, float z, const float *tint) {
    kiln_forward_object glass = studio_object("scene:glass");
    glass.model = studio_model(x, 0, z, 4);
    glass.tint = tint;
    return glass;
}

static const float red[] = {1, 0, 0, 0.5f}, green[] = {0, 1, 0, 0.5f}, blue[] = {0, 0, 1, 0.5f};

TEST(transparent_objects_go_over_opaque_ones_from_far_to_near_in_any_order_given) {
    kiln_forward_object objects[] = {pane(0, 1, red), pane(0, 0.5f, green),
                                     studio_object("scene:clay"), pane(0, -1, blue)};
    uint64_t seed = 7;
    for (int round = 0; round < 12; round++) {
        studio_draw(objects, 4);
        assert_middle(studio_color(0.8 / 4 + 0.5, 0.6 / 4 + 0.25, 0.4 / 4));
        assert_pixel(studio.gpu, 2, 2, studio_color(0.5, 0.25, 0.125));
        kiln_forward_object first = objects[0], *other = &objects[1 + random_below(&seed, 3)];
        objects[0] = *other;
        *other = first;
    }
}

TEST(without_perspective_only_depth_decides_the_order) {
    studio.camera = kiln_camera_2d(STUDIO_SIDE, STUDIO_SIDE);
    kiln_forward_object objects[] = {pane(3, -0.2f, red), pane(0, -0.8f, green)};
    studio_draw(objects, 2);
    assert_pixel(studio.gpu, 1, STUDIO_SIDE - 2, studio_color(0.5, 0.25, 0));
}

TEST(each_step_draws_its_own_pass_of_its_own_objects_to_a_target) {
    const kiln_target_options options = {.width = 64, .height = 64, .depth = true};
    kiln_target *target = kiln_target_create(studio.gpu->device, &options, &error);
    assert_ok(target, error);
    const char *names[] = {"scene:clay", "scene:plain", "scene:glass", "scene:ghost"};
    kiln_forward_object objects[4];
    for (int i = 0; i < 4; i++) {
        objects[i] = studio_object(names[i]);
        objects[i].model = studio_model((float)i - 1.5f, 0, 0, 0.4f);
    }
    studio.scene.objects = objects;
    studio.scene.object_count = 4;
    studio.surface.target = target;
    const kiln_id normals = kiln_id_of("normals");
    const uint32_t facing = 0x8080FFFF;
    const struct {
        kiln_forward_step step;
        uint32_t colors[4];
    } cases[] = {
        {{{0}, KILN_SELECT_OPAQUE}, {CLAY, WHITE, BLACK, BLACK}},
        {{{0}, KILN_SELECT_TRANSPARENT}, {BLACK, BLACK, WHITE, BLACK}},
        {{{0}, KILN_SELECT_ALL}, {CLAY, WHITE, WHITE, BLACK}},
        {{normals, KILN_SELECT_OPAQUE}, {facing, BLACK, BLACK, facing}},
        {{normals, KILN_SELECT_ALL}, {facing, BLACK, facing, facing}},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        assert_ok(record(&cases[i].step, 1), error);
        gpu_play(studio.gpu);
        gpu_read(studio.gpu, target);
        for (uint32_t k = 0; k < 4; k++) {
            assert_pixel(studio.gpu, 8 + 16 * k, 32, cases[i].colors[k]);
        }
    }
    assert_int_equal(studio.skipped_count, 0);
    kiln_release(target);
}

TEST(an_object_that_cannot_be_drawn_is_reported_once_and_the_others_are_drawn) {
    const float flat[3][5] = {{0}};
    kiln_geometry *other_layout = kiln_geometry_create(
        studio.gpu->device, &(kiln_mesh){.vertices = {flat, sizeof flat}}, &error);
    kiln_forward_object objects[9];
    for (int i = 0; i < 9; i++) {
        objects[i] = studio_object(i == 7 ? "scene:glass" : "scene:clay");
        objects[i].model = studio_model(i == 0 ? -1.5f : i == 8 ? 1.5f : 0, 0, 0, 0.4f);
        objects[i].argument_count = i == 4 || i == 5;
    }
    objects[1].material = NULL;
    objects[2].geometry = NULL;
    objects[3].geometry = other_layout;
    objects[4].arguments = &(kiln_argument){kiln_id_of("base_colour"), kiln_vec4(1, 1, 1, 1)};
    objects[5].arguments = &(kiln_argument){kiln_id_of("base_color"), kiln_float(1)};
    objects[6].restyle = &(kiln_restyle){0};
    objects[7].count = 9;
    studio_draw(objects, 9);
    assert_pixel(studio.gpu, 4, 16, CLAY);
    assert_pixel(studio.gpu, 28, 16, CLAY);
    assert_middle(BLACK);

    const kiln_code codes[] = {KILN_ERROR_ARGUMENT,    KILN_ERROR_ARGUMENT,   KILN_ERROR_GEOMETRY,
                               KILN_ERROR_UNKNOWN_KEY, KILN_ERROR_WRONG_TYPE, KILN_ERROR_ARGUMENT,
                               KILN_ERROR_GEOMETRY};
    assert_int_equal(studio.skipped_count, 7);
    for (uint32_t i = 0; i < 7; i++) {
        assert_int_equal(studio.skipped[i], i + 1);
        assert_int_equal(studio.faults[i].code, codes[i]);
    }
    assert_contains(studio.faults[3].message, "scene:clay/forward");
    assert_string_equal(studio.faults[3].key, "base_colour");

    kiln_forward *unheard = kiln_forward_create(studio.gpu->device, NULL, &error);
    assert_fails(
        kiln_forward_draw(unheard, studio.gpu->frame, &studio.scene, &studio.surface, &error),
        error, KILN_ERROR_ARGUMENT);
    assert_contains(error.message, "object 1: ");
    kiln_forward_destroy(unheard);
    kiln_release(other_layout);
}

TEST(a_scene_or_sequence_that_makes_no_sense_is_refused) {
    const kiln_forward_step step = {0};
    assert_fails(record(&step, 0), error, KILN_ERROR_ARGUMENT);
    assert_fails(record(&(kiln_forward_step){.objects = 3}, 1), error, KILN_ERROR_ARGUMENT);
    const kiln_light faulty[] = {{.range = 0}, {.range = -1}, {.position = {NAN}, .range = 1}};
    studio.scene.light_count = 1;
    for (int i = 0; i < 3; i++) {
        studio.scene.lights = &faulty[i];
        assert_fails(record(&step, 1), error, KILN_ERROR_ARGUMENT);
        assert_contains(error.message, "light 0");
    }
    studio.scene = (kiln_forward_scene){.camera = &studio.camera, .object_count = 1};
    assert_fails(record(&step, 1), error, KILN_ERROR_ARGUMENT);
    studio.scene = (kiln_forward_scene){0};
    assert_fails(record(&step, 1), error, KILN_ERROR_ARGUMENT);
    assert_fails(kiln_forward_draw(studio.forward, studio.gpu->frame, NULL, NULL, &error), error,
                 KILN_ERROR_ARGUMENT);
    assert_fails(kiln_forward_material_create(studio.forward, NULL, &error), error,
                 KILN_ERROR_ARGUMENT);
    assert_null(kiln_forward_create(NULL, NULL, &error));
}

TEST(a_warm_frame_of_a_thousand_meshes_creates_and_allocates_nothing) {
    static kiln_forward_object objects[1000];
    const char *names[] = {"scene:clay", "scene:mixed", "scene:glass", "scene:sky"};
    studio.scene.objects = objects;
    studio.scene.object_count = 1000;
    for (int frame = 0; frame < 3; frame++) {
        for (int i = 0; i < 1000; i++) {
            int place = (i + frame) % 1000, row = place / 32;
            objects[i] = studio_object(names[i % 4]);
            objects[i].model = studio_model(((float)(place % 32) - 15.5f) / 8,
                                            (15.5f - (float)row) / 8, 0, 1.0f / 16);
        }
        size_t allocated = studio.memory.made;
        int created = gl_spy.made;
        kiln_frame_recycle(studio.gpu->frame);
        assert_ok(kiln_forward_draw(studio.forward, studio.gpu->frame, &studio.scene,
                                    &studio.surface, &error),
                  error);
        assert_ok(kiln_frame_play(studio.gpu->frame, STUDIO_SIDE, STUDIO_SIDE, &error), error);
        assert_true(frame == 0 || studio.memory.made == allocated);
        assert_true(frame == 0 || gl_spy.made == created);
        gpu_read(studio.gpu, NULL);
        assert_int_equal(kiln_device_get_statistics(studio.gpu->device).draws, 1000);
        for (uint32_t place = (uint32_t)frame; place < 1000; place += 4) {
            assert_pixel(studio.gpu, place % 32, place / 32, CLAY);
        }
    }
}

TEST(only_per_object_constants_change_between_meshes_of_one_material) {
    kiln_forward_object objects[400];
    const char *names[] = {"scene:clay", "scene:mixed", "scene:plain", "scene:sky"};
    for (int i = 0; i < 400; i++) {
        objects[i] = studio_object(names[i % 4]);
        objects[i].model = studio_model(0, 0, -0.1f * (float)i, 0.1f);
    }
    studio_draw(objects, 4);
    studio_draw(objects, 4);
    uint32_t one_of_each = kiln_device_get_statistics(studio.gpu->device).state_changes;
    studio_draw(objects, 400);
    assert_in_range(kiln_device_get_statistics(studio.gpu->device).state_changes - one_of_each, 390,
                    410);
}

TEST(running_out_of_memory_fails_the_call_and_blames_no_object) {
    kiln_forward_object objects[] = {studio_object("scene:clay"), pane(0, 1, red)};
    studio.scene.objects = objects;
    studio.scene.object_count = 2;
    const kiln_forward_options options = {.allocator = counting_allocator(&studio.memory)};
    bool drawn = false;
    for (size_t spare = 1; !drawn; spare++) {
        kiln_frame *frame = kiln_frame_create(studio.gpu->device, &error);
        studio.memory.fail_at = studio.memory.made + spare;
        kiln_forward *forward = kiln_forward_create(studio.gpu->device, &options, &error);
        drawn =
            forward && kiln_forward_draw(forward, frame, &studio.scene, &studio.surface, &error);
        assert_true(drawn ? studio.memory.made < studio.memory.fail_at && spare > 4
                          : error.code == KILN_ERROR_MEMORY);
        studio.memory.fail_at = 0;
        kiln_forward_destroy(forward);
        kiln_frame_destroy(frame);
    }
}

TEST(a_scissor_on_a_screen_of_unknown_size_is_refused) {
    studio.camera.width = studio.camera.height = 0;
    studio.surface.scissor = (kiln_rect){0, 0, 4, 4};
    assert_fails(record(&(kiln_forward_step){0}, 1), error, KILN_ERROR_ARGUMENT);
    const kiln_rect whole = {0, 0, 32, 32}, scissor = {0, 0, 16, 16};
    check_surface((kiln_surface){.viewport = whole, .scissor = scissor}, scissor,
                  (kiln_rect){8, 8, 8, 8});
}

TEST(a_material_with_no_passes_is_reported) {
    const kiln_contract contract = {.layout = kiln_layout_of(KILN_LAYOUT_POSITION3_NORMAL3_UV2)};
    kiln_material *ordinary = gpu_material(
        studio.gpu, "#version 330 core\nvoid main() { gl_Position = vec4(0); }\n",
        "#version 330 core\nout vec4 color; void main() { color = vec4(1); }\n", &contract);
    const kiln_forward_object objects[] = {studio_object("scene:ghost"),
                                           {studio.quad, .material = ordinary}};
    studio_draw(objects, 2);
    kiln_release(ordinary);
    assert_int_equal(studio.skipped_count, 1);
    assert_int_equal(studio.skipped[0], 1);
    assert_contains(studio.faults[0].message, "per-object constants");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(the_viewport_and_the_scissor_bound_both_the_clear_and_the_draws),
        STUDIO_TEST(transparent_objects_go_over_opaque_ones_from_far_to_near_in_any_order_given),
        STUDIO_TEST(without_perspective_only_depth_decides_the_order),
        STUDIO_TEST(each_step_draws_its_own_pass_of_its_own_objects_to_a_target),
        STUDIO_TEST(an_object_that_cannot_be_drawn_is_reported_once_and_the_others_are_drawn),
        STUDIO_TEST(a_scene_or_sequence_that_makes_no_sense_is_refused),
        STUDIO_TEST(a_warm_frame_of_a_thousand_meshes_creates_and_allocates_nothing),
        STUDIO_TEST(only_per_object_constants_change_between_meshes_of_one_material),
        STUDIO_TEST(running_out_of_memory_fails_the_call_and_blames_no_object),
        STUDIO_TEST(a_scissor_on_a_screen_of_unknown_size_is_refused),
        STUDIO_TEST(a_material_with_no_passes_is_reported),
    };
    return gpu_run_tests(tests);
}
