/* Swarms: long runs of sprites that differ only in place and cell, and are kept as spots. */
#ifndef KILN_DRAW_SWARM_H
#define KILN_DRAW_SWARM_H

#include "runtime/draw/pass.h"

enum {
    /* A run of this many may become one. A sprite that is unlike them then starts another draw,
     * so they must be many. */
    KILN_SWARM = 2048
};

/* Gives the plain run spots, if they can stand for all its instances and there is memory. Its
 * cells have not moved. The instances stay, so that marks can still be gone back to. */
void kiln_swarm_begin(kiln_pass *pass);

/* Makes room for the next spot. Without it that sprite goes the long way, which says why. */
void kiln_swarm_grow(kiln_pass *pass);

#endif
