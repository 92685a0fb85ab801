/* Artists' names, made into those that a document allows. */
#ifndef COMPILER_SOURCES_MODEL_NAMES_H
#define COMPILER_SOURCES_MODEL_NAMES_H

#include "compiler/support/memory.h"

/* A valid name stays as it is. In any other, letters go to lower case and Latin ones lose their
 * accents, other scripts are spelt as code points, and each run of anything else becomes one `-`,
 * or nothing at either end. The result is "" if nothing is left. */
const char *name_from_text(kiln_arena *arena, const char *text);

/* The last part of `path`, without its extension. */
char *file_stem(kiln_arena *arena, const char *path);

/* Whether it ends as a PNG, JPEG, BMP or TGA file's does. */
bool has_image_extension(const char *name);

/* Finds the number at the end of "walk_01", "walk2" or "walk (3)". Returns its digits without
 * leading zeros, and cuts `stem` down to "walk"; or returns NULL. */
const char *cut_frame_number(kiln_arena *arena, char *stem);

#endif
