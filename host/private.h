/* What the files of host/ share. */
#ifndef HOST_PRIVATE_H
#define HOST_PRIVATE_H

#include "host/host.h"
#include "runtime/base/error.h"

enum {
    HOST_EVENT_LIMIT = 256
};

struct host {
    host_size size;
    /* Headless: EGL's, or WGL's. */
    void *display, *surface, *context;
    /* Otherwise. */
    GLFWwindow *window;
    double pointer_x, pointer_y; /* as of the last event: by now it may have moved on */
    host_event events[HOST_EVENT_LIMIT];
    uint32_t event_count;
};

bool host_open_headless(host *self, const host_options *options, kiln_error *error);
void host_close_headless(host *self);
/* For the current context; NULL if only GLFW can find it. */
host_function host_find_headless_function(const char *name);

bool host_open_window(host *self, const host_options *options, kiln_error *error);
bool host_poll_window(host *self, double seconds);

#endif
