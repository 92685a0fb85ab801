/* Kiln as a guest in an SDL2 game that has GL of its own: a sky before Kiln's sprites, and water
 * over them. The game sets its state once, and finds it unchanged in every frame, reloads included.
 * Only this example needs SDL2: `make deps build/bin/example-sdl-game`. */
#include "examples/support/command.h"

#include <kiln/gl.h>
#include <kiln/kiln.h>

#define GLAD_GL_IMPLEMENTATION
#include <glad/gl.h>

#include <SDL.h>
#include <math.h>
#include <stdio.h>

enum {
    WIDTH = 960,
    HEIGHT = 540,
};

/* A band across the screen, of a colour that changes from its bottom to its rippling top. */
static const char *const band_glsl[] = {
    "#version 330 core\n"
    "layout(location = 0) in vec2 corner;\n"
    "uniform float height;\n"
    "out vec2 place;\n"
    "void main() {\n"
    "    place = corner;\n"
    "    gl_Position = vec4(corner * vec2(2, 2 * height) - 1, 0, 1);\n"
    "}\n",

    "#version 330 core\n"
    "uniform vec4 colors[2];\n"
    "uniform float seconds;\n"
    "in vec2 place;\n"
    "out vec4 color;\n"
    "void main() {\n"
    "    if (place.y > 0.97 + 0.03 * sin(40 * place.x + 2 * seconds)) discard;\n"
    "    color = mix(colors[0], colors[1], place.y);\n"
    "}\n",
};

typedef struct game {
    GladGLContext gl;
    GLuint band;
    kiln_device *device;
    kiln_library *library;
    kiln_frame *frame;
    kiln_error error;
} game;

static kiln_gl_function get_proc_address(const char *name) {
    /* ISO C has no cast from an object's address to a function's. */
    union {
        void *object;
        kiln_gl_function function;
    } address = {SDL_GL_GetProcAddress(name)};
    return address.function;
}

/* These objects, and this state, last as long as the context. */
static void set_up_gl(game *self) {
    static const float corners[] = {0, 0, 1, 0, 0, 1, 1, 1};
    GladGLContext *gl = &self->gl;
    gladLoadGLContext(gl, get_proc_address);
    self->band = gl->CreateProgram();
    for (int i = 0; i < 2; i++) {
        GLuint shader = gl->CreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        gl->ShaderSource(shader, 1, &band_glsl[i], NULL);
        gl->CompileShader(shader);
        gl->AttachShader(self->band, shader);
    }
    gl->LinkProgram(self->band);
    gl->UseProgram(self->band);
    GLuint array, buffer;
    gl->GenVertexArrays(1, &array);
    gl->BindVertexArray(array);
    gl->GenBuffers(1, &buffer);
    gl->BindBuffer(GL_ARRAY_BUFFER, buffer);
    gl->BufferData(GL_ARRAY_BUFFER, sizeof corners, corners, GL_STATIC_DRAW);
    gl->VertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, NULL);
    gl->EnableVertexAttribArray(0);
    gl->Enable(GL_BLEND);
    gl->BlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE);
}

static void draw_band(const game *self, float height, const float colors[8], double time_ms) {
    const GladGLContext *gl = &self->gl;
    gl->Uniform1f(gl->GetUniformLocation(self->band, "height"), height);
    gl->Uniform1f(gl->GetUniformLocation(self->band, "seconds"), (float)(time_ms / 1000));
    gl->Uniform4fv(gl->GetUniformLocation(self->band, "colors"), 2, colors);
    gl->DrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

static bool draw_sprites(game *self, double time_ms) {
    const kiln_generation *assets = kiln_library_update(self->library);
    const kiln_sheet *hero =
        kiln_generation_find_sheet(assets, kiln_id_of("world:hero"), &self->error);
    const kiln_animation walk = {kiln_id_of("walk"), kiln_id_of("right"), time_ms};
    const kiln_placement wading = {.x = (float)fmod(time_ms / 8, WIDTH), .y = 120, .scale = 12};
    const kiln_camera camera = kiln_camera_2d(WIDTH, HEIGHT);
    kiln_frame_recycle(self->frame);
    kiln_pass *pass =
        kiln_frame_begin_pass(self->frame, &(kiln_pass_options){.camera = &camera}, &self->error);
    return kiln_pass_add_animation(pass, hero, &walk, &wading, NULL, &self->error) &&
           kiln_frame_play(self->frame, WIDTH, HEIGHT, &self->error);
}

static bool draw(game *self, double time_ms) {
    static const float sky[] = {0.99f, 0.85f, 0.62f, 1, 0.35f, 0.55f, 0.85f, 1};
    static const float water[] = {0.02f, 0.16f, 0.30f, 0.95f, 0.04f, 0.24f, 0.30f, 0.5f};
    self->gl.Clear(GL_COLOR_BUFFER_BIT);
    draw_band(self, 1.1f, sky, time_ms);
    bool drawn = draw_sprites(self, time_ms);
    draw_band(self, 0.33f, water, time_ms);
    return drawn;
}

static bool wants_to_quit(void) {
    bool quit = false;
    for (SDL_Event event; SDL_PollEvent(&event);) {
        quit |= event.type == SDL_QUIT ||
                (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE);
    }
    return quit;
}

static bool take_screenshot(game *self, const example_command *command) {
    static uint8_t pixels[HEIGHT][WIDTH][4];
    return draw(self, command->still_ms) &&
           kiln_device_read_pixels(self->device, NULL, WIDTH, HEIGHT, pixels, sizeof pixels,
                                   &self->error) &&
           example_save_screenshot(command, pixels, WIDTH, HEIGHT, &self->error);
}

static bool run(SDL_Window *window, const example_command *command) {
    game self = {0};
    set_up_gl(&self);
    self.device = kiln_gl_device_create(&(kiln_gl_options){.get_proc_address = get_proc_address},
                                        &self.error);
    const kiln_library_options options = {
        .device = self.device, .path = command->catalogue, .watch = !command->headless};
    self.library = self.device ? kiln_library_create(&options, &self.error) : NULL;
    self.frame = self.library ? kiln_frame_create(self.device, &self.error) : NULL;
    bool ok = self.frame && (!command->headless || take_screenshot(&self, command));
    while (ok && !command->headless && !wants_to_quit()) {
        ok = draw(&self, SDL_GetTicks());
        SDL_GL_SwapWindow(window);
    }
    if (!ok) {
        fprintf(stderr, "%s: error: %s\n", command->name, self.error.message);
    }
    kiln_frame_destroy(self.frame);
    kiln_library_destroy(self.library);
    kiln_device_destroy(self.device);
    return ok;
}

int main(int count, char **words) {
    const example_options options = {
        .summary = "Draws with Kiln between the GL calls of an SDL2 game.\n", .still_ms = 3800};
    const example_command command = example_parse(count, words, &options);
    if (command.headless) {
        SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
    }
    SDL_Window *window = NULL;
    if (SDL_Init(SDL_INIT_VIDEO) == 0) {
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
        SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
        window = SDL_CreateWindow(command.name, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                  WIDTH, HEIGHT, SDL_WINDOW_OPENGL);
    }
    SDL_GLContext context = window ? SDL_GL_CreateContext(window) : NULL;
    if (!context) {
        fprintf(stderr, "%s: error: %s\n", command.name, SDL_GetError());
    }
    SDL_GL_SetSwapInterval(1);
    bool ok = context && run(window, &command);
    SDL_GL_DeleteContext(context);
    SDL_Quit();
    return ok ? 0 : 1;
}
