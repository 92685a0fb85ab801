#include "examples/support/example.h"

#include <kiln/gl.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void report_refusal(void *user, const kiln_error *error) {
    const example *app = user;
    if (app->number > 0) {
        fprintf(stderr, "%s: not reloaded: %s\n", app->command.name, error->message);
    }
}

static bool open_library(example *app) {
    const kiln_layer layers[] = {{.path = app->command.assets}, {.path = app->command.catalogue}};
    const bool layered = app->command.assets[0];
    const kiln_library_options options = {
        .device = app->device,
        .layers = layered ? layers : layers + 1,
        .layer_count = layered ? 2 : 1,
        .watch = !app->command.headless,
        .refused = report_refusal,
        .user = app,
    };
    app->library = kiln_library_create(&options, &app->error);
    if (!app->library) {
        return false;
    }
    app->assets = kiln_library_update(app->library);
    /* A library that watches would wait for a good file, but an example needs its assets now. */
    const kiln_error *refusal = kiln_library_get_error(app->library);
    if (refusal) {
        app->error = *refusal;
    }
    return !refusal;
}

static bool fit_camera(example *app) {
    host_size size = host_get_size(app->host);
    return kiln_camera_set_size(&app->camera, (int32_t)size.width, (int32_t)size.height,
                                &app->error);
}

static bool open_device(example *app) {
    app->device = kiln_gl_device_create(
        &(kiln_gl_options){.get_proc_address = host_get_proc_address}, &app->error);
    app->frame = app->device ? kiln_frame_create(app->device, &app->error) : NULL;
    return app->frame != NULL;
}

static void close_device(example *app) {
    kiln_frame_destroy(app->frame);
    kiln_library_destroy(app->library);
    kiln_device_destroy(app->device);
    app->frame = NULL;
    app->library = NULL;
    app->device = NULL;
}

/* A lost context takes the device with it, and a new one loads the catalogue again. */
static bool recover(example *app) {
    bool watching = false;
    while (app->recovers && app->error.code == KILN_ERROR_CONTEXT_LOST) {
        close_device(app);
        if (!host_restore_context(app->host)) {
            return false;
        }
        app->error.code = KILN_OK;
        watching = open_device(app) && (open_library(app) || app->library);
    }
    return watching;
}

bool example_start(example *app, int count, char **words, const example_options *options) {
    *app = (example){.command = example_parse(count, words, options),
                     .recovers = options->recovers,
                     .camera = kiln_camera_2d(0, 0)};
    host_stop_on_signals();
    app->host =
        host_open(&(host_options){.headless = app->command.headless, .title = app->command.name},
                  &app->error);
    return app->host && fit_camera(app) &&
           ((open_device(app) && (options->own_library || open_library(app))) || recover(app));
}

/* False once there is no more to show. */
static bool show_frame(example *app) {
    host_size size = host_get_size(app->host);
    if (!kiln_frame_play(app->frame, size.width, size.height, &app->error)) {
        return false;
    }
    if (app->command.headless && app->number == 2) {
        host_save_screenshot(app->host, app->command.screenshot, &app->error);
        return false;
    }
    host_present(app->host);
    kiln_frame_recycle(app->frame);
    return true;
}

static void advance_clock(example *app) {
    if (app->number++ == 0) {
        app->started = host_get_time();
        return;
    }
    double now_ms =
        app->command.headless ? app->command.still_ms : (host_get_time() - app->started) * 1000;
    app->step_ms = now_ms - app->time_ms;
    app->time_ms = now_ms;
}

bool example_next_frame(example *app) {
    /* An error that the example has got past is no failure. */
    app->error.code = KILN_OK;
    if (app->number > 0 && !show_frame(app) && !recover(app)) {
        return false;
    }
    if (!host_poll(app->host, 0) || example_was_pressed(app, GLFW_KEY_ESCAPE)) {
        return false;
    }
    advance_clock(app);
    if (app->library) {
        app->assets = kiln_library_update(app->library);
    }
    return fit_camera(app);
}

bool example_carry_on(example *app) {
    if (app->command.headless) {
        return false;
    }
    if (strcmp(app->error.message, app->reported.message) != 0) {
        fprintf(stderr, "%s: not drawn: %s\n", app->command.name, app->error.message);
        app->reported = app->error;
    }
    return true;
}

bool example_was_pressed(const example *app, int key) {
    uint32_t count;
    const host_event *events = host_get_events(app->host, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (events[i].kind == HOST_KEY && events[i].code == key) {
            return true;
        }
    }
    return false;
}

int example_finish(example *app) {
    close_device(app);
    host_close(app->host);
    const bool failed = app->error.code != KILN_OK;
    if (failed) {
        fprintf(stderr, "%s: error: %s\n", app->command.name, app->error.message);
    }
#ifdef __EMSCRIPTEN__
    exit(failed); /* Asyncify drops what main returns. */
#endif
    return failed;
}
