#include "host/private.h"

#include <poll.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

/* Atomic, since any thread may take the signal. */
static atomic_bool signalled;

bool host_fail(kiln_error *error, kiln_code code, const char *format, ...) {
    if (error) {
        *error = (kiln_error){.code = code};
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(error->message, sizeof error->message, format, arguments);
        va_end(arguments);
    }
    return false;
}

host *host_open(const host_options *options, kiln_error *error) {
    host *self = calloc(1, sizeof *self);
    if (!self) {
        host_fail(error, KILN_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    self->size = options->size.width ? options->size : (host_size){960, 540};
    if (!(options->headless ? host_open_headless : host_open_window)(self, options, error)) {
        free(self);
        return NULL;
    }
    return self;
}

/* GLFW and EGL stay initialised: unloading Mesa's driver makes its globals look like leaks. */
void host_close(host *self) {
    if (self && self->window) {
        glfwDestroyWindow(self->window);
    } else if (self) {
        host_close_headless(self);
    }
    free(self);
}

host_function host_get_proc_address(const char *name) {
    return eglGetCurrentContext() ? eglGetProcAddress(name) : glfwGetProcAddress(name);
}

host_size host_get_size(const host *self) {
    return self->size;
}

double host_get_time(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

bool host_poll(host *self, double seconds) {
    if (self->window) {
        return host_poll_window(self, seconds) && !signalled;
    }
    poll(NULL, 0, (int)(seconds * 1000));
    return !signalled;
}

static void note_signal(int number) {
    (void)number;
    signalled = true;
}

void host_stop_on_signals(void) {
    const struct sigaction action = {.sa_handler = note_signal, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGHUP, &action, NULL);
}
