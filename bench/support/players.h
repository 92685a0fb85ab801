/* Kiln and SDL2's renderer, set up to draw on a swarm's screen. */
#ifndef BENCH_SUPPORT_PLAYERS_H
#define BENCH_SUPPORT_PLAYERS_H

#include "bench/support/swarm.h"

#include <kiln/kiln.h>

#include <SDL.h>

typedef struct with_kiln {
    const swarm *scene;
    kiln_device *device;
    const kiln_generation *assets;
    kiln_frame *frame;
    kiln_error error;
} with_kiln;

with_kiln with_kiln_open(const swarm *scene, const char *catalogue);

/* Makes the scene's context current, and clears it. */
void with_kiln_clear(const with_kiln *self);

/* A frame of one pass. The second plays it and waits, or ends the benchmark if it was not `added`.
 */
kiln_pass *with_kiln_begin(with_kiln *self);
void with_kiln_finish(with_kiln *self, bool added);

typedef struct with_sdl {
    const swarm *scene;
    SDL_Window *window;
    SDL_GLContext context;
    SDL_Renderer *renderer;
} with_sdl;

/* Its context is current until with_sdl_leave, and again from with_sdl_clear. */
with_sdl with_sdl_open(const swarm *scene);
void with_sdl_clear(const with_sdl *self);
void with_sdl_leave(const with_sdl *self);

SDL_Texture *with_sdl_texture(const with_sdl *self, const void *pixels, int width, int height);

/* Draws what has been batched, and waits. */
void with_sdl_finish(const with_sdl *self);

#endif
