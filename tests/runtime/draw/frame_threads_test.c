#include "tests/runtime/draw/canvas.h"

enum {
    BUILDERS = 3,
    ROUNDS = 200
};

typedef struct builder {
    const canvas *canvas;
    kiln_frame *frame;
    kiln_texture *texture; /* its last reference is dropped on the builder's thread */
    float x;
    bool fine;
} builder;

static void *build(void *user) {
    static const float corners[20] = {0};
    builder *self = user;
    kiln_mesh mesh = {.topology = KILN_TOPOLOGY_TRIANGLE_STRIP,
                      .vertices = {corners, sizeof corners}};
    kiln_pass_options options = {.camera = &self->canvas->gpu->camera};
    self->fine = true;
    for (int round = 0; self->fine && round < ROUNDS; round++) {
        kiln_frame_recycle(self->frame);
        kiln_pass *pass = kiln_frame_begin_pass(self->frame, &options, NULL);
        kiln_geometry *passing = kiln_geometry_create(self->canvas->gpu->device, &mesh, NULL);
        kiln_packet packets[] = {{passing, .paint.material = self->canvas->flat},
                                 canvas_packet(self->canvas, self->x, 0, 1, green)};
        self->fine = kiln_pass_add(pass, packets, 2, NULL) &&
                     (round > 0 || kiln_pass_add_image(pass, self->texture, NULL, NULL, NULL));
        kiln_release(passing);
        kiln_release(round == 0 ? self->texture : NULL);
    }
    return NULL;
}

TEST(frames_are_built_and_released_on_threads_that_have_no_context) {
    canvas *s = canvas_open(BUILDERS, 1, NULL);
    builder builders[BUILDERS];
    kiln_thread threads[BUILDERS];
    for (int i = 0; i < BUILDERS; i++) {
        builders[i] = (builder){s, kiln_frame_create(s->gpu->device, NULL),
                                gpu_texture(s->gpu, 1, 1, (uint32_t[]){RED}), .x = (float)i};
        assert_ok(kiln_thread_start(&threads[i], build, &builders[i], &s->error), s->error);
    }
    canvas_dot(s, 0, s->flat);
    for (int round = 0; round < 20; round++) {
        gpu_play(s->gpu);
    }
    for (int i = 0; i < BUILDERS; i++) {
        kiln_thread_join(threads[i]);
        assert_true(builders[i].fine);
        assert_ok(kiln_frame_play(builders[i].frame, BUILDERS, 1, &s->error), s->error);
        kiln_frame_destroy(builders[i].frame);
    }
    gpu_read(s->gpu, NULL);
    for (uint32_t x = 0; x < BUILDERS; x++) {
        assert_pixel(s->gpu, x, 0, GREEN);
    }
    assert_int_equal(kiln_device_get_statistics(s->gpu->device).textures, 1);
    canvas_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_are_built_and_released_on_threads_that_have_no_context),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
