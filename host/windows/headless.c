/* A WGL pbuffer. A hidden window would not do: its pixels are undefined, and the screen limits its
 * size. But only a window's context can find the functions that make one. */
#include "host/private.h"

#include "runtime/base/windows.h"

/* From WGL_ARB_pixel_format, WGL_ARB_pbuffer and WGL_ARB_create_context. */
enum {
    DRAW_TO_PBUFFER = 0x202D,
    SUPPORT_OPENGL = 0x2010,
    DOUBLE_BUFFER = 0x2011,
    PIXEL_TYPE = 0x2013,
    TYPE_RGBA = 0x202B,
    COLOR_BITS = 0x2014,
    ALPHA_BITS = 0x201B,
    DEPTH_BITS = 0x2022,
    STENCIL_BITS = 0x2023,
    MAJOR_VERSION = 0x2091,
    MINOR_VERSION = 0x2092,
    FLAGS = 0x2094,
    PROFILE = 0x9126,
    PROFILE_CORE = 1,
    PROFILE_ES = 4,
};

static struct {
    BOOL(WINAPI *choose_format)(HDC, const int *, const FLOAT *, UINT, int *, UINT *);
    HANDLE(WINAPI *create_buffer)(HDC, int, int, int, const int *);
    HDC(WINAPI *get_display)(HANDLE);
    int(WINAPI *release_display)(HANDLE, HDC);
    BOOL(WINAPI *destroy_buffer)(HANDLE);
    HGLRC(WINAPI *create_context)(HDC, HGLRC, const int *);
} wgl;

#define LOAD(member, name) (wgl.member = (__typeof__(wgl.member))glfwGetProcAddress(name))

static bool load_functions(void) {
    return LOAD(choose_format, "wglChoosePixelFormatARB") &&
           LOAD(create_buffer, "wglCreatePbufferARB") && LOAD(get_display, "wglGetPbufferDCARB") &&
           LOAD(release_display, "wglReleasePbufferDCARB") &&
           LOAD(destroy_buffer, "wglDestroyPbufferARB") &&
           LOAD(create_context, "wglCreateContextAttribsARB");
}

static bool open_buffer(host *self, bool debug) {
    // clang-format off
    const int wanted[] = {
        DRAW_TO_PBUFFER, true, SUPPORT_OPENGL, true, DOUBLE_BUFFER, true, PIXEL_TYPE, TYPE_RGBA,
        COLOR_BITS, 24, ALPHA_BITS, 8, DEPTH_BITS, 24, STENCIL_BITS, 8, 0,
    };
    const int context[] = {
        MAJOR_VERSION, 3, MINOR_VERSION, host_is_es() ? 0 : 3,
        PROFILE, host_is_es() ? PROFILE_ES : PROFILE_CORE, FLAGS, debug, 0,
    };
    // clang-format on
    int format = 0;
    UINT count = 0;
    if (!wgl.choose_format(wglGetCurrentDC(), wanted, NULL, 1, &format, &count) || count == 0) {
        return false;
    }
    self->surface = wgl.create_buffer(wglGetCurrentDC(), format, (int)self->size.width,
                                      (int)self->size.height, (int[]){0});
    if (!self->surface) {
        return false;
    }
    self->display = wgl.get_display(self->surface);
    self->context = wgl.create_context(self->display, NULL, context);
    return true;
}

bool host_open_headless(host *self, const host_options *options, kiln_error *error) {
    GLFWwindow *window = NULL;
    if (glfwInit()) {
        glfwWindowHint(GLFW_VISIBLE, false);
        window = glfwCreateWindow(1, 1, "", NULL, NULL);
        glfwDefaultWindowHints();
    }
    if (window) {
        glfwMakeContextCurrent(window);
    }
    bool buffered = window && load_functions() && open_buffer(self, options->debug);
    glfwDestroyWindow(window);
    if (buffered && self->context && host_make_current(self)) {
        return true;
    }
    if (buffered) {
        host_close_headless(self);
    }
    return kiln_fail(error, KILN_ERROR_DEVICE, "the graphics driver gives no OpenGL %s context",
                     host_is_es() ? "ES 3.0" : "3.3 core");
}

void host_close_headless(host *self) {
    wglDeleteContext(self->context);
    wgl.release_display(self->surface, self->display);
    wgl.destroy_buffer(self->surface);
}

/* The driver gives all but the functions of OpenGL 1.1. */
host_function host_find_headless_function(const char *name) {
    PROC found = wglGetProcAddress(name);
    return (host_function)(found ? found : GetProcAddress(GetModuleHandleW(L"opengl32.dll"), name));
}

bool host_make_current(const host *self) {
    return wglMakeCurrent(self ? self->display : NULL, self ? self->context : NULL);
}
