/* Changes to a stage on its way to GLSL ES. Each keeps the lines, and gives the text itself if
 * there is nothing to change. */
#ifndef COMPILER_GLSL_SCAN_LOWER_H
#define COMPILER_GLSL_SCAN_LOWER_H

#include "compiler/support/memory.h"

/* ES has none of the desktop's extensions, so a conditional that asks for one takes its other
 * branch. */
const char *glsl_hide_extensions(kiln_arena *arena, const char *text);

/* For a text with no macros. Makes it one from which glslang generates all that SPIRV-Cross needs:
 * every block is std140, since no other layout has offsets. */
const char *glsl_lower(kiln_arena *arena, const char *text);

#endif
