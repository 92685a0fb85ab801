/* The host in a browser, in place of the rest of host/: the canvas that the page has sized, with
 * WebGL 2, and the keyboard. A wait for the display returns to the browser through Asyncify, so a
 * program keeps its own loop. */
#include "host/host.h"

#include "runtime/base/error.h"

#include <emscripten.h>
#include <emscripten/html5.h>

#include <stdlib.h>
#include <string.h>

enum {
    EVENT_LIMIT = 64
};

typedef struct event_list {
    host_event items[EVENT_LIMIT];
    uint32_t count;
} event_list;

struct host {
    EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context;
    host_size size;
    bool headless;
    bool down[GLFW_KEY_LAST + 1];
    event_list arriving, polled;
};

// clang-format off
EM_ASYNC_JS(void, wait_for_display, (void), { await new Promise(requestAnimationFrame); })
// clang-format on

/* `code` names a place on the keyboard, as GLFW's keys do. Escape is left to the browser. */
static int key_of(const char *code) {
    static const struct {
        const char *code;
        int key;
    } named[] = {
        {"Space", GLFW_KEY_SPACE},      {"Enter", GLFW_KEY_ENTER}, {"ArrowLeft", GLFW_KEY_LEFT},
        {"ArrowRight", GLFW_KEY_RIGHT}, {"ArrowUp", GLFW_KEY_UP},  {"ArrowDown", GLFW_KEY_DOWN},
    };
    for (size_t i = 0; i < sizeof named / sizeof *named; i++) {
        if (strcmp(code, named[i].code) == 0) {
            return named[i].key;
        }
    }
    const size_t length = strlen(code);
    const bool is_character = (length == sizeof "Key" && strncmp(code, "Key", 3) == 0) ||
                              (length == sizeof "Digit" && strncmp(code, "Digit", 5) == 0);
    return is_character ? (unsigned char)code[length - 1] : GLFW_KEY_UNKNOWN;
}

static void release_keys(host *self) {
    memset(self->down, 0, sizeof self->down);
}

static EM_BOOL on_key(int type, const EmscriptenKeyboardEvent *event, void *user) {
    host *self = user;
    const int key = key_of(event->code);
    if (event->metaKey) { /* macOS reports no release while Command is down */
        release_keys(self);
    } else if (key != GLFW_KEY_UNKNOWN) {
        self->down[key] = type == EMSCRIPTEN_EVENT_KEYDOWN && !event->ctrlKey && !event->altKey;
        if (self->down[key] && self->arriving.count < EVENT_LIMIT) {
            self->arriving.items[self->arriving.count++] =
                (host_event){.kind = HOST_KEY, .code = key};
        }
    }
    return EM_FALSE;
}

/* Whatever takes the focus also gets the keys' releases. */
static EM_BOOL on_blur(int type, const EmscriptenFocusEvent *event, void *user) {
    (void)type, (void)event;
    release_keys(user);
    return EM_FALSE;
}

/* NULL stops listening. */
static void listen_for(host *self) {
    const char *window = EMSCRIPTEN_EVENT_TARGET_WINDOW;
    emscripten_set_keydown_callback(window, self, false, self ? on_key : NULL);
    emscripten_set_keyup_callback(window, self, false, self ? on_key : NULL);
    emscripten_set_blur_callback(window, self, false, self ? on_blur : NULL);
}

/* It is opaque, as a window is. */
static bool open_context(host *self) {
    EmscriptenWebGLContextAttributes wanted;
    emscripten_webgl_init_context_attributes(&wanted);
    wanted.majorVersion = 2;
    wanted.alpha = false;
    wanted.stencil = true;
    wanted.antialias = false;
    self->context = emscripten_webgl_create_context("#canvas", &wanted);
    return self->context > 0 &&
           emscripten_webgl_make_context_current(self->context) == EMSCRIPTEN_RESULT_SUCCESS;
}

static void measure(host *self) {
    int width = 0, height = 0;
    emscripten_webgl_get_drawing_buffer_size(self->context, &width, &height);
    if (width > 0 && height > 0) {
        self->size = (host_size){(uint32_t)width, (uint32_t)height};
    }
}

host *host_open(const host_options *options, kiln_error *error) {
    host *self = calloc(1, sizeof *self);
    if (!self) {
        kiln_fail(error, KILN_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    if (!open_context(self)) {
        kiln_fail(error, KILN_ERROR_DEVICE, "the browser gives no WebGL 2 context");
        free(self);
        return NULL;
    }
    self->headless = options->headless;
    self->size = (host_size){1, 1};
    measure(self);
    listen_for(self);
    return self;
}

void host_close(host *self) {
    if (self) {
        listen_for(NULL);
        emscripten_webgl_destroy_context(self->context);
        free(self);
    }
}

/* The page has asked the browser to restore it. Opening it again turns its extensions back on. */
bool host_restore_context(host *self) {
    do {
        wait_for_display();
    } while (emscripten_is_webgl_context_lost(self->context));
    emscripten_webgl_destroy_context(self->context);
    return open_context(self);
}

host_function host_get_proc_address(const char *name) {
    return (host_function)(uintptr_t)emscripten_webgl_get_proc_address(name);
}

host_size host_get_size(const host *self) {
    return self->size;
}

double host_get_time(void) {
    return emscripten_get_now() / 1000;
}

bool host_poll(host *self, double seconds) {
    if (seconds > 0) {
        wait_for_display();
    }
    self->polled = self->arriving;
    self->arriving.count = 0;
    measure(self);
    return true;
}

const host_event *host_get_events(const host *self, uint32_t *count) {
    *count = self->polled.count;
    return self->polled.items;
}

bool host_is_key_down(const host *self, int key) {
    return self->down[key];
}

/* A page gets none. */
void host_stop_on_signals(void) {
}

void host_present(host *self) {
    if (!self->headless) {
        wait_for_display();
    }
}

/* A page has nowhere to save it, so the picture stays on the canvas. */
bool host_save_screenshot(const host *self, const char *path, kiln_error *error) {
    (void)self, (void)path, (void)error;
    return true;
}
