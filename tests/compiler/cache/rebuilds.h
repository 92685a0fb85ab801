/* A tree with every kind of source, and builds of it that use the cache as the commands do. */
#ifndef TESTS_COMPILER_CACHE_REBUILDS_H
#define TESTS_COMPILER_CACHE_REBUILDS_H

#include "compiler/output/build.h"
#include "tests/compiler/maps/levels.h"

#define CACHE "." OUTPUT ".kiln-cache"

/* tree_sample, and in graphics/: common.glsl, which lit.frag includes; run.ase; frames/walk-0.png
 * and walk-1.png; level.tmx, ground.tsx and ground.png; and sans.ttf. */
scratch varied_tree(void);

/* Waits until the files' stamps can be trusted. */
void settle(void);

typedef struct rebuilt {
    baked baked; /* whose `said` has places and excerpts too */
    bake_summary output;
    bool by_receipt;
} rebuilt;

/* As `build` does it, unless `options` has a resident cache. By default the output is OUTPUT. */
rebuilt rebuild(scratch tree, compile_options options);

/* Notes which files of graphics/ and its frames/ are opened. */
int begin_noting_opens(scratch tree);
/* Their names, sorted, each followed by a space. */
const char *end_noting_opens(int notes);

#endif
