/* One stage from SPIR-V to GLSL ES 3.00, through SPIRV-Cross, in a form that links with the other
 * stage and that the runtime finds its names in. */
#ifndef COMPILER_GLSL_CROSS_H
#define COMPILER_GLSL_CROSS_H

#include "compiler/glsl/stages.h"

typedef struct glsl_crossing {
    const glsl_stages *stages;
    glsl_stage stage;
    glsl_spirv spirv;
    /* Each line ends in a comment with the number of the one that it came from. This spoils the
     * form of loops, so it is only for finding where a fault is. */
    bool numbered;
} glsl_crossing;

/* Returns why it cannot be done, or NULL. */
const char *glsl_cross(kiln_arena *arena, const glsl_crossing *crossing, const char **text);

/* Where `line` of a numbered text came from, or 0. */
uint32_t glsl_crossed_from(const char *text, uint32_t line);

#endif
