/* Sharing a context with a host that has its own ways. */
#include <EGL/egl.h>
/* After EGL, since glad brings a part of its platform header. */
#include "tests/runtime/draw/canvas.h"

TEST(a_host_with_reversed_depth_does_not_turn_the_picture_over) {
    needs_desktop("glClipControl");
    canvas *s = canvas_open(1, 2, NULL);
    s->gpu->gl.ClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
    canvas_add(s, canvas_packet(s, 0, 0, 1, green));
    assert_picture(s, ". G");
    canvas_close(s);
}

/* It has the device's textures and shaders, but not its framebuffers or its vertex array. */
TEST(a_loading_context_that_shares_objects_is_not_the_devices) {
    const EGLint core[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION,
                           host_is_es() ? 0 : 3, EGL_NONE};
    canvas *s = canvas_open(1, 1, NULL);
    EGLDisplay display = eglGetCurrentDisplay();
    EGLContext loader = eglCreateContext(display, NULL, eglGetCurrentContext(), core);
    assert_true(loader && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, loader));
    assert_fails(kiln_sampler_create(s->gpu->device, &(kiln_sampling){0}, &s->error), s->error,
                 KILN_ERROR_DEVICE);
    assert_contains(s->error.message, "not current");
    canvas_close(s);
    eglDestroyContext(display, loader);
}

static kiln_texture *attach(canvas *s, GLenum attachment, GLint storage, GLenum format) {
    const GladGLContext *gl = &s->gpu->gl;
    GLuint name = 0;
    gl->GenTextures(1, &name);
    gl->BindTexture(GL_TEXTURE_2D, name);
    gl->TexImage2D(GL_TEXTURE_2D, 0, storage, 1, 1, 0, format,
                   format == GL_RGBA ? GL_UNSIGNED_BYTE : GL_UNSIGNED_INT, NULL);
    gl->FramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, name, 0);
    kiln_texture_info info = {.width = 1, .height = 1};
    return canvas_hold(s, kiln_gl_texture_wrap(s->gpu->device, name, &info, &s->error));
}

TEST(sampling_what_the_hosts_framebuffer_draws_to_is_an_error) {
    canvas *s = canvas_open(1, 1, NULL);
    GLuint framebuffer = 0;
    s->gpu->gl.GenFramebuffers(1, &framebuffer);
    s->gpu->gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    kiln_texture *color = attach(s, GL_COLOR_ATTACHMENT0, GL_RGBA8, GL_RGBA);
    kiln_texture *depth = attach(s, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT);
    kiln_target *target =
        canvas_hold(s, kiln_gl_target_wrap(s->gpu->device, framebuffer, 1, 1, &s->error));
    canvas_begin(s, (kiln_pass_options){.target = target});
    assert_fails(kiln_pass_add_image(s->pass, color, NULL, NULL, &s->error), s->error,
                 KILN_ERROR_FEEDBACK);
    assert_fails(kiln_pass_add_image(s->pass, depth, NULL, NULL, &s->error), s->error,
                 KILN_ERROR_FEEDBACK);
    const kiln_texture *other = kiln_device_get_white(s->gpu->device);
    assert_ok(kiln_pass_add_image(s->pass, other, NULL, NULL, &s->error), s->error);
    canvas_hold(s, kiln_gl_target_wrap(s->gpu->device, 0, 1, 1, &s->error));
    canvas_close(s);
}

TEST(a_texture_of_another_kind_is_refused_when_it_is_wrapped) {
    canvas *s = canvas_open(1, 1, NULL);
    GLuint name = 0;
    s->gpu->gl.GenTextures(1, &name);
    s->gpu->gl.BindTexture(GL_TEXTURE_2D_ARRAY, name);
    kiln_texture_info info = {"layers", .width = 1, .height = 1};
    assert_fails(kiln_gl_texture_wrap(s->gpu->device, name, &info, &s->error), s->error,
                 KILN_ERROR_ARGUMENT);
    assert_contains(s->error.message, "is no 2D texture");
    /* GL 3.3 tells a texture's kind only by refusing to bind it. */
    s->gpu->debug_error[0] = '\0';
    canvas_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_host_with_reversed_depth_does_not_turn_the_picture_over),
        cmocka_unit_test(a_loading_context_that_shares_objects_is_not_the_devices),
        cmocka_unit_test(sampling_what_the_hosts_framebuffer_draws_to_is_an_error),
        cmocka_unit_test(a_texture_of_another_kind_is_refused_when_it_is_wrapped),
    };
    return gpu_run_tests(tests);
}
