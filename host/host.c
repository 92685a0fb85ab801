#include "host/private.h"

#include "compiler/os/process.h"
#include "runtime/base/os.h"

#include <stdlib.h>
#include <string.h>

bool host_is_es(void) {
    return strcmp(process_setting("KILN_API"), "es") == 0;
}

host *host_open(const host_options *options, kiln_error *error) {
    host *self = calloc(1, sizeof *self);
    if (!self) {
        kiln_fail(error, KILN_ERROR_MEMORY, "out of memory");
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
    host_function found = host_find_headless_function(name);
    return found || !glfwGetCurrentContext() ? found : glfwGetProcAddress(name);
}

host_size host_get_size(const host *self) {
    return self->size;
}

double host_get_time(void) {
    return kiln_now_ms() / 1000;
}

bool host_poll(host *self, double seconds) {
    if (self->window) {
        return host_poll_window(self, seconds) && !process_should_stop();
    }
    process_sleep((uint32_t)(seconds * 1000));
    return !process_should_stop();
}

bool host_restore_context(host *self) {
    (void)self;
    return false;
}

/* If they cannot be caught, they still end the process. */
void host_stop_on_signals(void) {
    process_catch_stop(0, NULL);
}
