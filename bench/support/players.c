#include "bench/support/players.h"

#include <string.h>

static PFNGLDISABLEPROC disable;

/* Kiln switches the rasteriser on with each playback; the benchmark has the last word. */
static void GLAD_API_PTR disable_but_discard(GLenum capability) {
    if (capability != GL_RASTERIZER_DISCARD) {
        disable(capability);
    }
}

static kiln_gl_function get_proc_address(const char *name) {
    return strcmp(name, "glDisable") == 0 ? (kiln_gl_function)disable_but_discard
                                          : host_get_proc_address(name);
}

with_kiln with_kiln_open(const swarm *scene, const char *catalogue) {
    with_kiln self = {.scene = scene};
    disable = scene->gl.Disable;
    self.device = kiln_gl_device_create(&(kiln_gl_options){.get_proc_address = get_proc_address},
                                        &self.error);
    self.frame = self.device ? kiln_frame_create(self.device, &self.error) : NULL;
    kiln_library_options options = {self.device, .path = catalogue};
    kiln_library *library = self.frame ? kiln_library_create(&options, &self.error) : NULL;
    if (!library) {
        bench_fail("%s", self.error.message);
    }
    self.assets = kiln_library_update(library);
    return self;
}

void with_kiln_clear(const with_kiln *self) {
    host_make_current(self->scene->host);
    swarm_clear(self->scene);
}

kiln_pass *with_kiln_begin(with_kiln *self) {
    kiln_frame_recycle(self->frame);
    kiln_pass_options options = {.camera = &self->scene->camera};
    return kiln_frame_begin_pass(self->frame, &options, &self->error);
}

void with_kiln_finish(with_kiln *self, bool added) {
    if (!added || !kiln_frame_play(self->frame, SWARM_WIDTH, SWARM_HEIGHT, &self->error)) {
        bench_fail("%s", self->error.message);
    }
    self->scene->gl.Finish();
}

with_sdl with_sdl_open(const swarm *scene) {
    with_sdl self = {.scene = scene};
    SDL_SetHint(SDL_HINT_VIDEODRIVER, "offscreen");
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengl");
    /* Batching is the default, but naming a driver switches it off. */
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    if (SDL_Init(SDL_INIT_VIDEO) == 0) {
        self.window = SDL_CreateWindow("", 0, 0, SWARM_WIDTH, SWARM_HEIGHT, SDL_WINDOW_OPENGL);
    }
    self.renderer =
        self.window ? SDL_CreateRenderer(self.window, -1, SDL_RENDERER_ACCELERATED) : NULL;
    if (!self.renderer) {
        bench_fail("SDL: %s", SDL_GetError());
    }
    self.context = SDL_GL_GetCurrentContext();
    return self;
}

void with_sdl_clear(const with_sdl *self) {
    SDL_GL_MakeCurrent(self->window, self->context);
    swarm_clear(self->scene);
}

void with_sdl_leave(const with_sdl *self) {
    SDL_GL_MakeCurrent(self->window, NULL);
}

SDL_Texture *with_sdl_texture(const with_sdl *self, const void *pixels, int width, int height) {
    SDL_Texture *texture = SDL_CreateTexture(self->renderer, SDL_PIXELFORMAT_RGBA32,
                                             SDL_TEXTUREACCESS_STATIC, width, height);
    if (!texture || SDL_UpdateTexture(texture, NULL, pixels, 4 * width) != 0) {
        bench_fail("SDL: %s", SDL_GetError());
    }
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
    return texture;
}

void with_sdl_finish(const with_sdl *self) {
    SDL_RenderFlush(self->renderer);
    self->scene->gl.Finish();
}
