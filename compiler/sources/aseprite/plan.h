/* What one frame draws, where, and in which order. It takes no pixels to know. */
#ifndef COMPILER_SOURCES_ASEPRITE_PLAN_H
#define COMPILER_SOURCES_ASEPRITE_PLAN_H

#include "compiler/sources/aseprite/ase.h"

/* A cel; or a picture of its own, which is the whole frame or a group that is composed. */
typedef struct ase_step {
    const ase_layer *layer; /* NULL for the frame */
    const ase_cel *cel;
    ase_box box;   /* within the canvas; of no size only for a frame with nothing to draw */
    int64_t order; /* among its parent's steps */
    LIST(struct ase_step *) steps; /* from the back */
} ase_step;

const ase_step *ase_plan(kiln_arena *arena, const ase_file *file, const bool *shown,
                         uint32_t frame);

#endif
