#include "tests/runtime/draw/canvas.h"

static kiln_target *create(canvas *s, kiln_target_options options) {
    options.name = "offscreen";
    return canvas_hold(s, kiln_target_create(s->gpu->device, &options, &s->error));
}

static void next_pass(canvas *s, const kiln_target *target) {
    kiln_pass_options options = {target, .camera = &s->gpu->camera,
                                 .constraints.depth = KILN_ALLOW_ANY};
    assert_ok(s->pass = kiln_frame_begin_pass(s->gpu->frame, &options, &s->error), s->error);
}

TEST(a_target_of_another_size_is_filled_sampled_and_read_upright) {
    canvas *s = canvas_open(2, 2, NULL);
    kiln_target *target = create(s, (kiln_target_options){.width = 6, .height = 10});
    gpu_read(s->gpu, target);
    assert_pixel(s->gpu, 5, 9, 0);
    next_pass(s, target);
    canvas_add(s, canvas_packet(s, 0, 1, 1, red));
    next_pass(s, NULL);
    kiln_placement shrunk = {.stretch_x = 1 / 3.0f, .stretch_y = 0.2f};
    assert_ok(
        kiln_pass_add_image(s->pass, kiln_target_get_info(target)->color, &shrunk, NULL, &s->error),
        s->error);
    gpu_play(s->gpu);
    assert_pixel(s->gpu, 0, 0, RED);
    assert_pixel(s->gpu, 0, 1, BLACK);
    gpu_read(s->gpu, target);
    assert_pixel(s->gpu, 2, 4, RED);
    assert_pixel(s->gpu, 3, 4, 0);
    assert_pixel(s->gpu, 2, 5, 0);
    canvas_close(s);
}

TEST(a_floating_target_keeps_values_above_one) {
    canvas *s = canvas_open(1, 1, NULL);
    kiln_target *target =
        create(s, (kiln_target_options){.width = 1, .height = 1, .format = KILN_PIXELS_RGBA16F});
    const float bright[] = {40, 0.5f, -2, 1};
    next_pass(s, target);
    canvas_add(s, canvas_packet(s, 0, 0, 1, bright));
    gpu_play(s->gpu);
    float got[4];
    assert_fails(kiln_device_read_pixels(s->gpu->device, target, 1, 1, got, 15, &s->error),
                 s->error, KILN_ERROR_ARGUMENT);
    assert_fails(kiln_device_read_pixels(s->gpu->device, target, 1, 2, got, 99, &s->error),
                 s->error, KILN_ERROR_ARGUMENT);
    assert_ok(kiln_device_read_pixels(s->gpu->device, target, 1, 1, got, sizeof got, &s->error),
              s->error);
    assert_memory_equal(got, bright, sizeof got);
    canvas_close(s);
}

TEST(depth_can_be_shared_and_sampled) {
    canvas *s = canvas_open(1, 1, NULL);
    kiln_target *first = create(s, (kiln_target_options){.width = 1, .height = 1, .depth = true});
    kiln_packet packet = canvas_packet(s, 0, 0, 1, green);
    packet.paint.state = &(kiln_state){.depth = KILN_COMPARE_LESS, .depth_write = true};
    packet.placement.z = -0.4f;
    next_pass(s, first);
    canvas_add(s, packet);
    gpu_play(s->gpu);

    kiln_target *second =
        create(s, (kiln_target_options){.width = 1, .height = 1, .depth_from = first});
    kiln_frame_recycle(s->gpu->frame);
    next_pass(s, second);
    packet.placement.z = -0.6f;
    canvas_add(s, packet);
    next_pass(s, NULL);
    assert_ok(
        kiln_pass_add_image(s->pass, kiln_target_get_info(first)->depth, NULL, NULL, &s->error),
        s->error);
    gpu_play(s->gpu);
    assert_pixel(s->gpu, 0, 0, 0x660000FF);
    gpu_read(s->gpu, second);
    assert_pixel(s->gpu, 0, 0, 0);

    kiln_target_options wider = {.width = 2, .height = 1, .depth_from = first};
    assert_fails(kiln_target_create(s->gpu->device, &wider, &s->error), s->error,
                 KILN_ERROR_ARGUMENT);
    next_pass(s, create(s, (kiln_target_options){.width = 1, .height = 1}));
    assert_fails(kiln_pass_add(s->pass, &packet, 1, &s->error), s->error, KILN_ERROR_CONSTRAINT);
    canvas_close(s);
}

TEST(sampling_the_target_being_drawn_is_an_error) {
    canvas *s = canvas_open(1, 1, NULL);
    kiln_target *target = create(s, (kiln_target_options){.width = 1, .height = 1, .depth = true});
    const kiln_target_info *info = kiln_target_get_info(target);
    next_pass(s, target);
    assert_fails(kiln_pass_add_image(s->pass, info->color, NULL, NULL, &s->error), s->error,
                 KILN_ERROR_FEEDBACK);
    assert_fails(kiln_pass_add_image(s->pass, info->depth, NULL, NULL, &s->error), s->error,
                 KILN_ERROR_FEEDBACK);
    assert_contains(s->error.message, "target \"offscreen\"");
    canvas_close(s);
}

TEST(resizing_replaces_the_target_and_spares_frames_that_hold_it) {
    canvas *s = canvas_open(1, 1, NULL);
    kiln_target *old = create(s, (kiln_target_options){.width = 1, .height = 1, .depth = true});
    kiln_target *target = kiln_retain(old);
    next_pass(s, target);
    canvas_add(s, canvas_packet(s, 0, 0, 1, red));
    assert_ok(kiln_target_resize(&target, 1, 1, &s->error), s->error);
    assert_fails(kiln_target_resize(&target, 0, 1, &s->error), s->error, KILN_ERROR_ARGUMENT);
    assert_ptr_equal(target, old);
    assert_ok(kiln_target_resize(&target, 3, 2, &s->error), s->error);
    assert_int_equal(kiln_texture_get_info(kiln_target_get_info(target)->depth)->width, 3);
    gpu_play(s->gpu);
    gpu_read(s->gpu, old);
    assert_pixel(s->gpu, 0, 0, RED);
    gpu_read(s->gpu, target);
    assert_pixel(s->gpu, 2, 1, 0);
    kiln_release(target);
    canvas_close(s);
}

TEST(the_hosts_framebuffer_and_texture_are_used_and_never_deleted) {
    canvas *s = canvas_open(1, 1, NULL);
    const GladGLContext *gl = &s->gpu->gl;
    GLuint texture = 0;
    GLuint framebuffer = 0;
    gl->GenTextures(1, &texture);
    gl->BindTexture(GL_TEXTURE_2D, texture);
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 2, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl->GenFramebuffers(1, &framebuffer);
    gl->BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    assert_fails(kiln_gl_target_wrap(s->gpu->device, framebuffer, 2, 2, &s->error), s->error,
                 KILN_ERROR_ARGUMENT);
    gl->BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);

    kiln_texture_info info = {"the host's", .width = 2, .height = 2};
    kiln_target *target = kiln_gl_target_wrap(s->gpu->device, framebuffer, 2, 2, &s->error);
    kiln_texture *wrapped = kiln_gl_texture_wrap(s->gpu->device, texture, &info, &s->error);
    assert_ok(target && wrapped, s->error);
    assert_fails(kiln_gl_texture_wrap(s->gpu->device, 999, &info, &s->error), s->error,
                 KILN_ERROR_ARGUMENT);
    assert_fails(kiln_target_resize(&target, 3, 3, &s->error), s->error, KILN_ERROR_ARGUMENT);
    next_pass(s, target);
    canvas_add(s, canvas_packet(s, 0, 0, 1, blue));
    next_pass(s, NULL);
    assert_ok(kiln_pass_add_image(s->pass, wrapped, NULL, NULL, &s->error), s->error);
    gpu_play(s->gpu);
    assert_pixel(s->gpu, 0, 0, BLUE);

    kiln_release(target);
    kiln_release(wrapped);
    kiln_frame_recycle(s->gpu->frame);
    kiln_device_collect(s->gpu->device);
    assert_true(gl->IsTexture(texture) && gl->IsFramebuffer(framebuffer));
    canvas_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_target_of_another_size_is_filled_sampled_and_read_upright),
        cmocka_unit_test(a_floating_target_keeps_values_above_one),
        cmocka_unit_test(depth_can_be_shared_and_sampled),
        cmocka_unit_test(sampling_the_target_being_drawn_is_an_error),
        cmocka_unit_test(resizing_replaces_the_target_and_spares_frames_that_hold_it),
        cmocka_unit_test(the_hosts_framebuffer_and_texture_are_used_and_never_deleted),
    };
    return gpu_run_tests(tests);
}
