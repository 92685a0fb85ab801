/* Paths that the file system has a say in. path.h treats them as text. */
#ifndef COMPILER_OS_LOCATION_H
#define COMPILER_OS_LOCATION_H

#include "compiler/support/memory.h"

/* Where the file is, or would be if it were written: absolute, and with every link followed. */
const char *location_of(kiln_arena *arena, const char *path);

/* Absolute and normalised, with links left as the user named them. */
const char *location_as_named(kiln_arena *arena, const char *path);

#endif
