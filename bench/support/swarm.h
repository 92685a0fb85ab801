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

/* With a headless context of the screen's size. */
swarm *swarm_open(void);

/* Moves and animates every sprite. */
void swarm_step(swarm *self);

/* Clears the current context, and sets its rasteriser as `discard` says. */
void swarm_clear(const swarm *self);

/* Ends the benchmark unless all the contenders draw the first one's picture. */
void swarm_compare(const swarm *self, const contender *contenders, size_t count);

#endif
