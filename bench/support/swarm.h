/* The scene of the drawing benchmarks: many moving sprites of one sheet. */
#ifndef BENCH_SUPPORT_SWARM_H
#define BENCH_SUPPORT_SWARM_H

#include "bench/support/bench.h"
#include "host/host.h"
#include "runtime/opengl/context.h"

enum {
    SWARM_COUNT = 100000,
    SWARM_WIDTH = 1280,
    SWARM_HEIGHT = 720,
    CELL_SIDE = 8,
    SHEET_COLUMNS = 4, /* and as many rows */
    SHEET_SIDE = CELL_SIDE * SHEET_COLUMNS,
    CELL_COUNT = SHEET_COLUMNS * SHEET_COLUMNS,
};

typedef struct mote {
    float x, y; /* of its bottom left corner, on whole pixels with Y up */
    uint32_t cell;
} mote;

typedef struct swarm {
    mote motes[SWARM_COUNT];
    uint8_t sheet[SHEET_SIDE][SHEET_SIDE][4]; /* top row first */
    kiln_camera camera;
    bool discard; /* the rasteriser is to be switched off */
    host *host;
    GladGLContext gl;
} swarm;

/* An ordinary "2.0" sprite shader. */
extern const char swarm_vertex[];
extern const char swarm_fragment[];

/* With a headless context of the screen's size. */
swarm *swarm_open(void);

/* Moves and animates every sprite. */
void swarm_step(swarm *self);

/* Clears the current context, and sets its rasteriser as `discard` says. */
void swarm_clear(const swarm *self);

/* Ends the benchmark unless all the contenders draw the first one's picture. */
void swarm_compare(const swarm *self, const contender *contenders, size_t count);

/* Prints each median. */
void swarm_print(const contender *contenders, size_t count);

/* A hand-written way to draw it. Its texture is uploaded top row first. */
typedef struct by_hand {
    const swarm *swarm;
    GLuint program, vertex_array, buffer, texture;
    GLint model;
} by_hand;

/* Leaves its vertex array and buffer bound, for the caller to describe. */
by_hand by_hand_create(const swarm *scene, const char *vertex, const char *fragment);

/* Sets all that does not change between sprites. */
void by_hand_bind(const by_hand *self);

/* The baseline: one GL draw for each sprite, which sets only its model matrix. */
by_hand one_by_one_create(const swarm *scene);
void one_by_one_draw(void *user);

/* A cell's corners as a strip of position3_uv2 vertices. */
void swarm_cell_vertices(uint32_t cell, float vertices[4][5]);

#endif
