/* The swarm as a game would draw it by hand: indexed quads, streamed each frame, in one GL draw. */
#ifndef BENCH_SUPPORT_QUADS_H
#define BENCH_SUPPORT_QUADS_H

#include "bench/support/swarm.h"

typedef struct quads {
    const swarm *swarm;
    GLuint program, vertex_array, vertices, texture;
} quads;

quads quads_create(const swarm *scene);

/* `user` is a `quads`. */
void quads_draw(void *user);

#endif
