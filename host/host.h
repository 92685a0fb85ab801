/* A context for Kiln's own programs and tests: a window, or with no display at all. Either way,
 * framebuffer 0 has 8-bit colour and alpha, depth and stencil. A game has its own means of doing
 * this, so it is no part of the library. */
#ifndef HOST_HOST_H
#define HOST_HOST_H

#include <kiln/core.h>

/* Keys and buttons have GLFW's names. */
#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

typedef struct host host;

typedef struct host_size {
    uint32_t width, height;
} host_size;

typedef struct host_options {
    bool headless;
    host_size size;    /* zeroed, 960 by 540 */
    bool scaled;       /* the window is enlarged by the display's scale */
    const char *title; /* of the window */
    bool debug;        /* asks for a debug context */
} host_options;

/* Contexts are OpenGL 3.3 core, or OpenGL ES 3.0 if the environment has KILN_API=es. */
bool host_is_es(void);

/* The new context is current on the calling thread. A process may have several headless hosts, or
 * one window. */
host *host_open(const host_options *options, kiln_error *error);
/* NULL is allowed. */
void host_close(host *self);

/* For a headless host, on the calling thread. NULL leaves the thread with no context. */
bool host_make_current(const host *self);

/* Looks a function up for the current context, as kiln_gl_options wants. */
typedef void (*host_function)(void);
host_function host_get_proc_address(const char *name);

/* Of framebuffer 0, in pixels. A minimised window keeps its last size. */
host_size host_get_size(const host *self);

/* The display's scale where the window is now, to the nearest whole number; 1 for most. */
uint32_t host_get_scale(const host *self);

/* Seconds on a steady clock. */
double host_get_time(void);

typedef enum host_event_kind {
    HOST_KEY,     /* went down or repeated; `code` is a GLFW_KEY_ */
    HOST_TEXT,    /* `code` is a Unicode code point */
    HOST_PRESS,   /* `code` is a GLFW_MOUSE_BUTTON_ */
    HOST_RELEASE, /* the same */
    HOST_MOVE,
    HOST_SCROLL,
} host_event_kind;

typedef struct host_event {
    host_event_kind kind;
    int code;
    float x, y;  /* the pointer, in the framebuffer's pixels from its top left */
    float steps; /* of the wheel; away from the user is positive */
} host_event;

/* Gathers input, and waits up to `seconds` for some. False once the window has been closed, or a
 * signal has come that host_stop_on_signals catches. */
bool host_poll(host *self, double seconds);
/* What the last poll gathered, in order. */
const host_event *host_get_events(const host *self, uint32_t *count);
bool host_is_key_down(const host *self, int key);

/* Makes SIGINT, SIGTERM and SIGHUP end the loop of host_poll instead of the process. */
void host_stop_on_signals(void);

/* Shows what was drawn, at the display's pace. Headless, it does nothing. */
void host_present(host *self);

/* After KILN_ERROR_CONTEXT_LOST, waits for a new context. False but in a browser. */
bool host_restore_context(host *self);

/* Saves framebuffer 0, opaque as a window shows it. Call it before host_present. */
bool host_save_screenshot(const host *self, const char *path, kiln_error *error);

#endif
