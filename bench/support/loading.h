/* What the loading benchmarks share: a baked tree of art, a GL context and a device. */
#ifndef BENCH_SUPPORT_LOADING_H
#define BENCH_SUPPORT_LOADING_H

#include "bench/support/bench.h"
#include "bench/support/tree.h"
#include "host/host.h"
#include "runtime/opengl/context.h"

#include <kiln/kiln.h>

typedef struct loading {
    tree files;
    host *host;
    GladGLContext gl; /* for the baselines */
    kiln_device *device;
    kiln_library *library; /* during a run of loading_everything */
} loading;

loading loading_start(const char *name);
/* The same for a tree that is baked already, which it takes. */
loading loading_start_with(tree files);
void loading_stop(loading *scene);

/* Gives freed memory back to the system. A game loads into fresh pages, which cost as much as the
 * upload itself; without this, which contender gets used ones is left to malloc's heuristics. */
void loading_forget_memory(void);

/* A library of the tree's catalogue, with default options and every image uploaded. */
kiln_library *loading_create_library(const loading *scene, bool watch);

/* Times that. */
contender loading_everything(loading *scene);

#endif
