#include "tests/runtime/draw/canvas.h"
#include "tests/support/allocator.h"
#include "tests/support/gl_spy.h"

TEST(passes_and_draws_play_in_the_order_written) {
    canvas *s = canvas_open(2, 1, NULL);
    kiln_pass *first = s->pass;
    /* Enough to make the frame's list of passes grow. */
    kiln_pass_options options = {.camera = &s->gpu->camera};
    for (int i = 0; i < 100; i++) {
        assert_ok(s->pass = kiln_frame_begin_pass(s->gpu->frame, &options, &s->error), s->error);
    }
    canvas_add(s, canvas_packet(s, 0, 0, 1, blue));
    s->pass = first;
    kiln_packet near = canvas_packet(s, 0, 0, 2, red);
    near.paint.transparent = true;
    canvas_add(s, near);
    canvas_add(s, canvas_packet(s, 0, 0, 2, green));
    gpu_play(s->gpu);
    assert_pixel(s->gpu, 0, 0, BLUE);
    assert_pixel(s->gpu, 1, 0, GREEN);
    assert_int_equal(kiln_device_get_statistics(s->gpu->device).passes, 101);

    kiln_frame_recycle(s->gpu->frame);
    assert_dot_fails(s, KILN_ERROR_ARGUMENT, s->flat);
    canvas_close(s);
}

TEST(a_group_is_added_whole_or_not_at_all) {
    canvas *s = canvas_open(2, 1, NULL);
    canvas_add(s, canvas_packet(s, 0, 0, 1, green));
    kiln_packet group[] = {canvas_packet(s, 0, 0, 2, red), canvas_packet(s, 0, 0, 2, red),
                           canvas_packet(s, 0, 0, 2, red)};
    group[1].clear.buffers = KILN_CLEAR_COLOR;
    group[2].first = 99;
    assert_fails(kiln_pass_add(s->pass, group, 3, &s->error), s->error, KILN_ERROR_GEOMETRY);
    canvas_add(s, canvas_packet(s, 1, 0, 1, blue));
    gpu_play(s->gpu);
    assert_pixel(s->gpu, 0, 0, GREEN);
    assert_pixel(s->gpu, 1, 0, BLUE);
    assert_int_equal(kiln_device_get_statistics(s->gpu->device).instances, 2);
    canvas_close(s);
}

TEST(a_frame_keeps_what_it_uses_until_it_is_recycled) {
    canvas *s = canvas_open(1, 1, NULL);
    kiln_parameter parameters[] = {PLACEMENT_PARAMETERS, PARAMETER("image", SAMPLER2D)};
    kiln_material *material = gpu_material(
        s->gpu, PLACED_VERTEX, FRAGMENT("uniform sampler2D image;", "texture(image, uv)"),
        &CONTRACT(parameters));
    kiln_texture *texture = gpu_texture(s->gpu, 1, 1, (uint32_t[]){GREEN});
    kiln_sampler *sampler = kiln_sampler_create(s->gpu->device, &(kiln_sampling){0}, &s->error);
    GLuint name = kiln_gl_texture_get_name(texture);
    canvas_begin(s, (kiln_pass_options){WITH(ARGUMENT("image", kiln_image(texture, sampler)))});
    kiln_release(texture);
    kiln_release(sampler);
    kiln_device_collect(s->gpu->device);
    canvas_dot(s, 0, material);
    kiln_release(material);
    gpu_play(s->gpu);
    gpu_play(s->gpu);
    assert_pixel(s->gpu, 0, 0, GREEN);
    assert_int_equal(kiln_device_get_statistics(s->gpu->device).texture_bytes, 8);

    kiln_frame_recycle(s->gpu->frame);
    assert_true(s->gpu->gl.IsTexture(name));
    kiln_device_collect(s->gpu->device);
    assert_false(s->gpu->gl.IsTexture(name));
    assert_int_equal(kiln_device_get_statistics(s->gpu->device).textures, 1);
    canvas_close(s);
}

/* The recorder writes a letter for each call, and has no entry for those that must not be made. */
static char calls[64];

static bool record(char call) {
    calls[strlen(calls)] = call;
    return true;
}

static bool record_enter(kiln_device *device, kiln_error *error) {
    return (void)device, (void)error, record('e');
}

static void record_begin_frame(kiln_device *device) {
    (void)device, record('[');
}

static bool record_stage(kiln_device *device, kiln_draw *draw, kiln_error *error) {
    return (void)device, (void)draw, (void)error, record('s');
}

static bool record_upload(kiln_device *device, kiln_error *error) {
    return (void)device, (void)error, record('u');
}

static void record_begin_pass(kiln_device *device, const kiln_target *target, uint32_t height) {
    (void)device, (void)target, (void)height, record('p');
}

static void record_draw(kiln_device *device, const kiln_draw *draw) {
    (void)device, record((char)('0' + draw->instance_count));
}

static bool record_end_frame(kiln_device *device, kiln_error *error) {
    return (void)device, (void)error, record(']');
}

TEST(a_refused_draw_makes_no_backend_call) {
    static const kiln_backend recorder = {.enter = record_enter,
                                          .begin_frame = record_begin_frame,
                                          .stage = record_stage,
                                          .upload = record_upload,
                                          .begin_pass = record_begin_pass,
                                          .draw = record_draw,
                                          .end_frame = record_end_frame};
    canvas *s = canvas_open(1, 1, NULL);
    kiln_device *device = s->gpu->device;
    const kiln_backend *real = device->backend;
    const kiln_texture *image = kiln_device_get_white(device);
    kiln_frame_recycle(s->gpu->frame);
    kiln_device_collect(device);
    device->backend = &recorder;

    kiln_pass_options options = {.camera = &s->gpu->camera};
    assert_ok(s->pass = kiln_frame_begin_pass(s->gpu->frame, &options, &s->error), s->error);
    assert_ok(kiln_pass_add_image(s->pass, image, NULL, NULL, &s->error), s->error);
    assert_dot_fails(s, KILN_ERROR_UNKNOWN_KEY, s->flat, WITH(ARGUMENT("x", kiln_float(0))));
    assert_dot_fails(s, KILN_ERROR_CONSTRAINT, s->flat,
                     .state = &(kiln_state){.depth = KILN_COMPARE_LESS});
    assert_fails(kiln_pass_add_image(s->pass, image, NULL, &(kiln_paint){.unit = 999}, &s->error),
                 s->error, KILN_ERROR_LIMIT);
    assert_ok(kiln_pass_add_image(s->pass, image, NULL, NULL, &s->error), s->error);
    assert_string_equal(calls, "");
    assert_ok(kiln_frame_play(s->gpu->frame, 1, 1, &s->error), s->error);
    assert_string_equal(calls, "e[sup2]");
    device->backend = real;
    canvas_close(s);
}

/* A little of everything that a frame can hold. */
static bool fill_and_play(canvas *s, const kiln_target *target) {
    static const float vertices[15] = {0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1};
    static const float tilted[16] = {[0] = 1, [2] = -0.001f, [5] = 1, [10] = 1, [15] = 1};
    kiln_frame_recycle(s->gpu->frame);
    bool fine = true;
    for (int i = 0; fine && i < 2; i++) {
        kiln_pass_options options = {
            i ? NULL : target, .camera = &s->gpu->camera, WITH(ARGUMENT("time", kiln_float(1))),
            .skip_unknown_keys = true, .order = i ? KILN_ORDER_GROUPED : KILN_ORDER_AUTHORED};
        kiln_pass *pass = kiln_frame_begin_pass(s->gpu->frame, &options, &s->error);
        fine = pass != NULL;
        for (int j = 0; fine && j < 20; j++) {
            kiln_mesh mesh = {.topology = KILN_TOPOLOGY_TRIANGLE_STRIP,
                              .vertices = {vertices, sizeof vertices}};
            kiln_packet packets[] = {canvas_packet(s, 0, 0, 1, red),
                                     {.mesh = &mesh, .paint.material = s->flat}};
            kiln_placement placement = {.matrix = j % 2 ? tilted : NULL};
            fine = kiln_pass_add(pass, packets, 2, &s->error) &&
                   kiln_pass_add_image(pass, kiln_device_get_white(s->gpu->device), &placement,
                                       &(kiln_paint){.depth = (float)-j}, &s->error);
        }
    }
    return fine && kiln_frame_play(s->gpu->frame, 1, 1, &s->error);
}

static kiln_target *small_target(canvas *s) {
    return kiln_target_create(s->gpu->device, &(kiln_target_options){"small", 1, 1, .depth = true},
                              &s->error);
}

TEST(a_warm_frame_allocates_nothing_and_makes_no_gl_object) {
    allocations counts = {0};
    canvas *s = canvas_open(
        1, 1,
        &(kiln_gl_options){gl_spy_get_proc_address, .allocator = counting_allocator(&counts)});
    kiln_target *target = canvas_hold(s, small_target(s));
    assert_ok(fill_and_play(s, target), s->error);
    size_t made = counts.made;
    int live = gl_spy.live;
    int links = gl_spy.links;
    for (int i = 0; i < 3; i++) {
        assert_ok(fill_and_play(s, target), s->error);
    }
    assert_int_equal(counts.made, made);
    assert_int_equal(gl_spy.live, live);
    assert_int_equal(gl_spy.links, links);
    canvas_close(s);
    assert_int_equal(counts.live, 0);
    assert_int_equal(gl_spy.live, 0);
}

/* From making a device to playing a frame on it, in the canvas's context. */
static bool run_from_scratch(const canvas *outer, const kiln_gl_options *options,
                             kiln_error *error) {
    static const float corners[20] = {0};
    gpu screen = *outer->gpu;
    canvas s = {.gpu = &screen};
    kiln_parameter parameters[] = {PLACEMENT_PARAMETERS};
    kiln_mesh mesh = {.topology = KILN_TOPOLOGY_TRIANGLE_STRIP,
                      .vertices = {corners, sizeof corners}};
    screen.device = kiln_gl_device_create(options, &s.error);
    screen.frame = screen.device ? kiln_frame_create(screen.device, &s.error) : NULL;
    s.square = screen.frame ? kiln_geometry_create(screen.device, &mesh, &s.error) : NULL;
    if (s.square) {
        s.flat = gpu_try_material(&screen, PLACED_VERTEX, FRAGMENT("", "vec4(1)"),
                                  &CONTRACT(parameters), &s.error);
    }
    kiln_target *target = s.flat ? small_target(&s) : NULL;
    bool fine = target && fill_and_play(&s, target);
    kiln_release(target);
    kiln_release(s.flat);
    kiln_device_destroy(screen.device);
    kiln_release(s.square);
    kiln_frame_destroy(screen.frame);
    *error = s.error;
    return fine;
}

TEST(each_allocation_can_fail_with_nothing_leaked) {
    canvas *s = canvas_open(1, 1, NULL);
    size_t refusals = 0;
    for (size_t turn = 1;; turn++) {
        allocations counts = {.fail_at = turn};
        kiln_gl_options options = {gl_spy_get_proc_address,
                                   .allocator = counting_allocator(&counts)};
        bool fine = run_from_scratch(s, &options, &s->error);
        require(fine || s->error.code == KILN_ERROR_MEMORY, "%zu: %s", turn, s->error.message);
        refusals += !fine;
        assert_int_equal(counts.live, 0);
        assert_int_equal(gl_spy.live, 0);
        if (counts.made < turn) {
            assert_true(fine);
            break;
        }
    }
    assert_true(refusals > 50);
    canvas_close(s);
}

TEST(a_resource_of_another_device_is_refused) {
    canvas *other = canvas_open(1, 1, NULL);
    kiln_sampler *sampler = canvas_hold(
        other, kiln_sampler_create(other->gpu->device, &(kiln_sampling){0}, &other->error));
    kiln_target *target = canvas_hold(other, small_target(other));
    const kiln_texture *foreign = kiln_device_get_white(other->gpu->device);
    canvas *s = canvas_open(1, 1, NULL);
    const kiln_texture *own = kiln_device_get_white(s->gpu->device);

    assert_dot_fails(s, KILN_ERROR_DEVICE, other->flat);
    kiln_packet packet = {other->square, .paint.material = s->flat};
    assert_fails(kiln_pass_add(s->pass, &packet, 1, &s->error), s->error, KILN_ERROR_DEVICE);
    assert_fails(kiln_pass_add_image(s->pass, foreign, NULL, NULL, &s->error), s->error,
                 KILN_ERROR_DEVICE);
    assert_contains(s->error.message,
                    "parameter \"image\": texture \"white\" belongs to another device");
    assert_fails(
        kiln_pass_add_image(s->pass, own, NULL, &(kiln_paint){.sampler = sampler}, &s->error),
        s->error, KILN_ERROR_DEVICE);
    assert_fails(
        kiln_frame_begin_pass(s->gpu->frame, &(kiln_pass_options){.target = target}, &s->error),
        s->error, KILN_ERROR_DEVICE);
    kiln_parameter parameters[] = {PLACEMENT_PARAMETERS, PARAMETER("image", SAMPLER2D)};
    kiln_argument image = ARGUMENT("image", kiln_image(foreign, NULL));
    assert_fails(
        canvas_try_material(s, FRAGMENT("uniform sampler2D image;", "texture(image, uv)"),
                            CONTRACT(parameters),
                            (kiln_material_options){.defaults = &image, .default_count = 1}),
        s->error, KILN_ERROR_DEVICE);

    /* The other context has objects of the very same names. */
    assert_fails(kiln_frame_play(other->gpu->frame, 1, 1, &s->error), s->error, KILN_ERROR_DEVICE);
    assert_contains(s->error.message, "not current");
    host_make_current(NULL);
    assert_fails(kiln_frame_play(s->gpu->frame, 1, 1, &s->error), s->error, KILN_ERROR_DEVICE);
    assert_fails(kiln_gl_device_create(
                     &(kiln_gl_options){.get_proc_address = host_get_proc_address}, &s->error),
                 s->error, KILN_ERROR_DEVICE);
    canvas_close(other);
    canvas_close(s);
}

TEST(what_outlives_its_device_is_an_error_to_use) {
    canvas *s = canvas_open(1, 1, NULL);
    kiln_texture *texture = canvas_hold(s, gpu_texture(s->gpu, 1, 1, (uint32_t[]){RED}));
    GLuint name = kiln_gl_texture_get_name(texture);
    canvas_dot(s, 0, s->flat);
    kiln_device_destroy(s->gpu->device);
    s->gpu->device = NULL;

    assert_false(s->gpu->gl.IsTexture(name));
    assert_int_equal(kiln_gl_texture_get_name(texture), 0);
    assert_dot_fails(s, KILN_ERROR_DEVICE, s->flat);
    assert_fails(kiln_frame_play(s->gpu->frame, 1, 1, &s->error), s->error, KILN_ERROR_DEVICE);
    assert_fails(kiln_frame_begin_pass(s->gpu->frame, &(kiln_pass_options){0}, &s->error), s->error,
                 KILN_ERROR_DEVICE);
    canvas *next = canvas_open(1, 1, NULL);
    assert_fails(kiln_pass_add_image(next->pass, texture, NULL, NULL, &s->error), s->error,
                 KILN_ERROR_DEVICE);
    assert_contains(s->error.message, "a device that has been destroyed");
    canvas_close(next);
    canvas_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(passes_and_draws_play_in_the_order_written),
        cmocka_unit_test(a_group_is_added_whole_or_not_at_all),
        cmocka_unit_test(a_frame_keeps_what_it_uses_until_it_is_recycled),
        cmocka_unit_test(a_refused_draw_makes_no_backend_call),
        cmocka_unit_test(a_warm_frame_allocates_nothing_and_makes_no_gl_object),
        cmocka_unit_test(each_allocation_can_fail_with_nothing_leaked),
        cmocka_unit_test(a_resource_of_another_device_is_refused),
        cmocka_unit_test(what_outlives_its_device_is_an_error_to_use),
    };
    return gpu_run_tests(tests);
}
