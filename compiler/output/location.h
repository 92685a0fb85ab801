/* Where a path really leads, so that two spellings of one place can be compared. */
#ifndef COMPILER_OUTPUT_LOCATION_H
#define COMPILER_OUTPUT_LOCATION_H

#include "compiler/support/memory.h"

/* Absolute, with links followed as far as the path exists. */
const char *location_of(kiln_arena *arena, const char *path);

bool location_same(kiln_arena *arena, const char *path, const char *other);

#endif
