/* The least that a game needs in a browser: a context, a function for each frame, and a new device
 * when the context has been lost. The page keeps the canvas the size of the window. */
#include <kiln/gl.h>
#include <kiln/kiln.h>

#include <emscripten.h>
#include <emscripten/html5.h>

#include <stdio.h>

typedef struct game {
    EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context;
    kiln_device *device;
    kiln_library *library;
    kiln_frame *frame;
} game;

static kiln_gl_function get_proc_address(const char *name) {
    return (kiln_gl_function)(uintptr_t)emscripten_webgl_get_proc_address(name);
}

/* Asking again for a context that was restored turns its extensions back on. */
static bool start(game *g, kiln_error *error) {
    EmscriptenWebGLContextAttributes wanted;
    emscripten_webgl_init_context_attributes(&wanted);
    wanted.majorVersion = 2;
    wanted.alpha = wanted.antialias = false;
    if (g->context) {
        emscripten_webgl_destroy_context(g->context);
    }
    g->context = emscripten_webgl_create_context("#canvas", &wanted);
    emscripten_webgl_make_context_current(g->context);

    const kiln_gl_options gl = {.get_proc_address = get_proc_address};
    kiln_library_options files = {.path = "game.kcat", .watch = true};
    return (files.device = g->device = kiln_gl_device_create(&gl, error)) &&
           (g->library = kiln_library_create(&files, error)) &&
           (g->frame = kiln_frame_create(g->device, error));
}

static void stop(game *g) {
    kiln_frame_destroy(g->frame);
    kiln_library_destroy(g->library);
    kiln_device_destroy(g->device);
    *g = (game){.context = g->context};
}

static bool draw(game *g, kiln_error *error) {
    const kiln_generation *assets = kiln_library_update(g->library);
    int width, height;
    emscripten_webgl_get_drawing_buffer_size(g->context, &width, &height);
    const kiln_camera camera = kiln_camera_2d(width, height);
    const kiln_pass_options night = {.camera = &camera,
                                     .clear = {KILN_CLEAR_COLOR, .color = {0, 0, 0.2f, 1}}};
    kiln_frame_recycle(g->frame);
    kiln_pass *pass = kiln_frame_begin_pass(g->frame, &night, error);
    const kiln_sheet *flame = kiln_generation_find_sheet(assets, kiln_id_of("game:flame"), error);
    const kiln_animation burn = {kiln_id_of("burn"), .time_ms = emscripten_get_now()};
    const kiln_placement middle = {.x = (float)width / 2, .y = (float)height / 2, .scale = 8};
    return pass && flame && kiln_pass_add_animation(pass, flame, &burn, &middle, NULL, error) &&
           kiln_frame_play(g->frame, (uint32_t)width, (uint32_t)height, error);
}

static void play_frame(void *user) {
    game *g = user;
    kiln_error error;
    if (g->context && emscripten_is_webgl_context_lost(g->context)) {
        stop(g);
    } else if (!(g->frame || start(g, &error)) || !draw(g, &error)) {
        if (error.code == KILN_ERROR_CONTEXT_LOST) {
            stop(g);
        } else {
            fprintf(stderr, "%s\n", error.message); /* which the page shows */
            emscripten_force_exit(1);
        }
    }
}

int main(void) {
    static game g;
    emscripten_set_main_loop_arg(play_frame, &g, 0, false);
}
