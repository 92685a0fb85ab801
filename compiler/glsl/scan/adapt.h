/* Changes to the text that glslang reads, never to the one that is kept, so that it judges as a
 * driver does. Each keeps the lines, and gives the text itself if there is nothing to change. */
#ifndef COMPILER_GLSL_SCAN_ADAPT_H
#define COMPILER_GLSL_SCAN_ADAPT_H

#include "compiler/support/memory.h"

/* Goes before each name that is changed. */
#define GLSL_RENAMED "kilnRenamed_"

/* For a text that glslang has refused. It renames what glslang reserves too early, and raises the
 * version to one in which glslang has what the text's version and extensions should give it. */
const char *glsl_relax(kiln_arena *arena, const char *text);

/* For a text with no macros. A function of the stage's own hides every built-in one of its name,
 * where glslang adds it to them; so it is renamed. */
const char *glsl_hide_built_ins(kiln_arena *arena, const char *text);

/* The core profile has texture2D and its kin, but only the other can generate them. */
const char *glsl_choose_profile(kiln_arena *arena, const char *text);

/* `text`, which may be NULL, with each name as the author wrote it. */
const char *glsl_restore_names(kiln_arena *arena, const char *text);

#endif
