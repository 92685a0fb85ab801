/* Drawing every asset of a generation, in each way that suits its kind, whatever it holds. */
#ifndef TESTS_SUPPORT_SHOWCASE_H
#define TESTS_SUPPORT_SHOWCASE_H

#include "tests/support/gpu.h"

/* An asset may not suit a way of drawing, so a call that fails is only counted. */
typedef struct showcase_tally {
    uint32_t drawn;
    uint32_t refused;
    uint32_t out_of_memory;
} showcase_tally;

/* Plays several frames on the screen, and keeps nothing. `allocator` is for the forward pipeline
 * and the styles. */
showcase_tally showcase_draw(const gpu *screen, const kiln_generation *generation,
                             kiln_allocator allocator);

#endif
