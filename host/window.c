/* A GLFW window, and its input as a list of events. */
#include "host/private.h"

#include <math.h>

static void add_event(GLFWwindow *window, host_event event) {
    host *self = glfwGetWindowUserPointer(window);
    int width, height;
    glfwGetWindowSize(window, &width, &height);
    /* On some displays the window's unit is not the pixel. */
    double pixels = width > 0 ? self->size.width / (double)width : 1;
    event.x = (float)(self->pointer_x * pixels);
    event.y = (float)(self->pointer_y * pixels);
    host_event *end = self->events + self->event_count;
    if (event.kind == HOST_MOVE && self->event_count && end[-1].kind == HOST_MOVE) {
        end[-1] = event;
    } else if (self->event_count < HOST_EVENT_LIMIT) {
        self->events[self->event_count++] = event;
    }
}

static void on_key(GLFWwindow *window, int key, int scancode, int action, int modifiers) {
    (void)scancode, (void)modifiers;
    if (action != GLFW_RELEASE) {
        add_event(window, (host_event){.kind = HOST_KEY, .code = key});
    }
}

static void on_text(GLFWwindow *window, unsigned code_point) {
    add_event(window, (host_event){.kind = HOST_TEXT, .code = (int)code_point});
}

static void on_button(GLFWwindow *window, int button, int action, int modifiers) {
    (void)modifiers;
    host_event_kind kind = action == GLFW_PRESS ? HOST_PRESS : HOST_RELEASE;
    add_event(window, (host_event){.kind = kind, .code = button});
}

static void on_move(GLFWwindow *window, double x, double y) {
    host *self = glfwGetWindowUserPointer(window);
    self->pointer_x = x;
    self->pointer_y = y;
    add_event(window, (host_event){.kind = HOST_MOVE});
}

static void on_scroll(GLFWwindow *window, double across, double along) {
    (void)across;
    add_event(window, (host_event){.kind = HOST_SCROLL, .steps = (float)along});
}

static void measure(host *self) {
    int width, height;
    glfwGetFramebufferSize(self->window, &width, &height);
    if (width > 0 && height > 0) {
        self->size = (host_size){(uint32_t)width, (uint32_t)height};
    }
}

bool host_open_window(host *self, const host_options *options, kiln_error *error) {
    if (glfwInit()) {
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, host_is_es() ? 0 : 3);
        glfwWindowHint(GLFW_CLIENT_API, host_is_es() ? GLFW_OPENGL_ES_API : GLFW_OPENGL_API);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHint(GLFW_OPENGL_DEBUG_CONTEXT, options->debug);
        glfwWindowHint(GLFW_SCALE_TO_MONITOR, options->scaled);
        self->window = glfwCreateWindow((int)self->size.width, (int)self->size.height,
                                        options->title ? options->title : "Kiln", NULL, NULL);
    }
    if (!self->window) {
        const char *cause = NULL;
        glfwGetError(&cause);
        kiln_fail(error, KILN_ERROR_DEVICE, "cannot open a window (%s); --headless needs none",
                  cause ? cause : "GLFW gives no reason");
        glfwTerminate();
        return false;
    }
    glfwSetWindowUserPointer(self->window, self);
    glfwSetKeyCallback(self->window, on_key);
    glfwSetCharCallback(self->window, on_text);
    glfwSetMouseButtonCallback(self->window, on_button);
    glfwSetCursorPosCallback(self->window, on_move);
    glfwSetScrollCallback(self->window, on_scroll);
    glfwGetCursorPos(self->window, &self->pointer_x, &self->pointer_y);
    glfwMakeContextCurrent(self->window);
    glfwSwapInterval(1);
    measure(self);
    return true;
}

bool host_poll_window(host *self, double seconds) {
    self->event_count = 0;
    if (seconds > 0) {
        glfwWaitEventsTimeout(seconds);
    } else {
        glfwPollEvents();
    }
    measure(self);
    return !glfwWindowShouldClose(self->window);
}

uint32_t host_get_scale(const host *self) {
    float scale = 1;
    if (self->window) {
        glfwGetWindowContentScale(self->window, &scale, NULL);
    }
    return scale > 1 ? (uint32_t)lroundf(scale) : 1;
}

const host_event *host_get_events(const host *self, uint32_t *count) {
    *count = self->event_count;
    return self->events;
}

bool host_is_key_down(const host *self, int key) {
    return self->window && glfwGetKey(self->window, key) == GLFW_PRESS;
}

void host_present(host *self) {
    if (self->window) {
        glfwSwapBuffers(self->window);
    }
}
