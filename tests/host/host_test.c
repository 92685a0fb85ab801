#include "host/host.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#include <glad/gl.h>

#define GL(type, name) ((PFNGL##type##PROC)host_get_proc_address("gl" #name))

static host *open_headless(uint32_t width, uint32_t height, bool debug) {
    kiln_error error;
    host *opened = host_open(
        &(host_options){.headless = true, .size = {width, height}, .debug = debug}, &error);
    assert_ok(opened, error);
    return opened;
}

static void clear(float red, float green, float blue, float alpha) {
    GL(CLEARCOLOR, ClearColor)(red, green, blue, alpha);
    GL(CLEAR, Clear)(GL_COLOR_BUFFER_BIT);
}

static void assert_corner(uint8_t red, uint8_t green, uint8_t blue, uint8_t alpha) {
    uint8_t pixel[4], expected[] = {red, green, blue, alpha};
    GL(READPIXELS, ReadPixels)(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
    assert_memory_equal(pixel, expected, 4);
}

static GLint get_integer(GLenum name) {
    GLint value = 0;
    GL(GETINTEGERV, GetIntegerv)(name, &value);
    return value;
}

static GLint screen_bits(GLenum buffer, GLenum size) {
    GLint bits = 0;
    GL(GETFRAMEBUFFERATTACHMENTPARAMETERIV, GetFramebufferAttachmentParameteriv)
    (GL_FRAMEBUFFER, buffer, size, &bits);
    return bits;
}

TEST(a_headless_screen_has_alpha_depth_and_stencil) {
    host *screen = open_headless(4, 2, true);
    assert_true(host_is_es() || get_integer(GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_CORE_PROFILE_BIT);
    assert_true(get_integer(GL_CONTEXT_FLAGS) & GL_CONTEXT_FLAG_DEBUG_BIT);
    assert_int_equal(screen_bits(GL_DEPTH, GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE), 24);
    assert_int_equal(screen_bits(GL_STENCIL, GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE), 8);
    clear(1, 0, 0.2f, 0.4f);
    assert_corner(255, 0, 51, 102);
    host_close(screen);
}

TEST(each_host_keeps_its_own_picture) {
    host *first = open_headless(1, 1, false);
    clear(1, 0, 0, 1);
    host *second = open_headless(1, 1, false);
    clear(0, 1, 0, 1);
    assert_true(host_make_current(NULL));
    assert_true(host_make_current(second));
    assert_corner(0, 255, 0, 255);
    assert_true(host_make_current(first));
    host_close(second);
    assert_corner(255, 0, 0, 255);
    host_close(first);
}

TEST(a_screenshot_is_upright_and_opaque) {
    host *screen = open_headless(1, 2, false);
    clear(1, 0, 0, 0);
    GL(ENABLE, Enable)(GL_SCISSOR_TEST);
    GL(SCISSOR, Scissor)(0, 0, 1, 1);
    clear(0, 0, 1, 0);
    scratch folder = scratch_new();
    kiln_error error;
    assert_ok(host_save_screenshot(screen, scratch_path(folder, "shot.png"), &error), error);
    int width, height;
    const uint8_t *pixels = scratch_read_png(folder, "shot.png", &width, &height);
    assert_int_equal(height, 2);
    assert_memory_equal(pixels, "\xff\0\0\xff\0\0\xff\xff", 8);
    host_close(screen);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_headless_screen_has_alpha_depth_and_stencil),
        cmocka_unit_test(each_host_keeps_its_own_picture),
        cmocka_unit_test(a_screenshot_is_upright_and_opaque),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
