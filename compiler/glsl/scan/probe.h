/* The text whose SPIR-V is reflected. It declares and uses what the author's does, on the same
 * lines, but steers clear of what glslang's generator drops, is slow at or crashes on. */
#ifndef COMPILER_GLSL_SCAN_PROBE_H
#define COMPILER_GLSL_SCAN_PROBE_H

#include "compiler/support/memory.h"

typedef struct glsl_probe {
    const char *text; /* the author's own, if nothing had to change */
    bool faithful;    /* if it compiles, so does the author's, and the two do the same */
} glsl_probe;

/* `original` has no macros. */
glsl_probe glsl_probe_of(kiln_arena *arena, const char *original);

#endif
