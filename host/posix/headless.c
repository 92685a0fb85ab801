/* A pbuffer on an EGL device. Mesa and NVIDIA both list their devices, GPUs before software. */
#include "host/private.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

enum {
    DEVICE_LIMIT = 16
};

static bool bind_api(void) {
    return eglBindAPI(host_is_es() ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
}

static bool choose_config(EGLDisplay display, EGLConfig *config) {
    // clang-format off
    const EGLint wanted[] = {
        EGL_SURFACE_TYPE, EGL_PBUFFER_BIT,
        EGL_RENDERABLE_TYPE, host_is_es() ? EGL_OPENGL_ES3_BIT : EGL_OPENGL_BIT,
        EGL_RED_SIZE, 8, EGL_GREEN_SIZE, 8, EGL_BLUE_SIZE, 8, EGL_ALPHA_SIZE, 8,
        EGL_DEPTH_SIZE, 24, EGL_STENCIL_SIZE, 8, EGL_NONE,
    };
    // clang-format on
    EGLConfig configs[64];
    EGLint count = 0;
    eglChooseConfig(display, wanted, configs, 64, &count);
    /* Those sizes are minimums, and deeper colour sorts first. */
    for (EGLint i = 0; i < count; i++) {
        EGLint bits = 0;
        if (eglGetConfigAttrib(display, configs[i], EGL_BUFFER_SIZE, &bits) && bits == 32) {
            *config = configs[i];
            return true;
        }
    }
    return false;
}

static bool open_on_device(host *self, EGLDeviceEXT device, bool debug) {
    const EGLint surface[] = {EGL_WIDTH, (EGLint)self->size.width, EGL_HEIGHT,
                              (EGLint)self->size.height, EGL_NONE};
    // clang-format off
    const EGLint desktop[] = {
        EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3,
        EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
        EGL_CONTEXT_OPENGL_DEBUG, debug, EGL_NONE,
    };
    // clang-format on
    const EGLint es[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_OPENGL_DEBUG, debug, EGL_NONE};
    EGLConfig config;
    self->display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, NULL);
    if (!eglInitialize(self->display, NULL, NULL) || !bind_api() ||
        !choose_config(self->display, &config)) {
        return false;
    }
    self->surface = eglCreatePbufferSurface(self->display, config, surface);
    self->context =
        eglCreateContext(self->display, config, EGL_NO_CONTEXT, host_is_es() ? es : desktop);
    if (self->surface && self->context && host_make_current(self)) {
        return true;
    }
    host_close_headless(self);
    return false;
}

bool host_open_headless(host *self, const host_options *options, kiln_error *error) {
    PFNEGLQUERYDEVICESEXTPROC list_devices =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLDeviceEXT devices[DEVICE_LIMIT];
    EGLint count = 0;
    if (list_devices) {
        list_devices(DEVICE_LIMIT, devices, &count);
    }
    for (EGLint i = 0; i < count; i++) {
        if (open_on_device(self, devices[i], options->debug)) {
            return true;
        }
    }
    return kiln_fail(error, KILN_ERROR_DEVICE,
                     "no EGL device gives an OpenGL %s context (%d found); with no GPU, "
                     "install Mesa: libegl-mesa0 and libgl1-mesa-dri",
                     host_is_es() ? "ES 3.0" : "3.3 core", count);
}

void host_close_headless(host *self) {
    if (eglGetCurrentContext() == self->context) {
        host_make_current(NULL);
    }
    eglDestroyContext(self->display, self->context);
    eglDestroySurface(self->display, self->surface);
}

host_function host_find_headless_function(const char *name) {
    return eglGetCurrentContext() ? eglGetProcAddress(name) : NULL;
}

bool host_make_current(const host *self) {
    if (!self) {
        return eglReleaseThread();
    }
    return bind_api() && eglMakeCurrent(self->display, self->surface, self->surface, self->context);
}
