/* A catalogue for people to read: a line for each asset, and then where the bytes go. */
#ifndef COMPILER_INSPECT_OVERVIEW_H
#define COMPILER_INSPECT_OVERVIEW_H

#include "compiler/support/memory.h"

#include <kiln/catalogue.h>

#include <stdio.h>

void overview_print(const kiln_catalogue *catalogue, FILE *stream);

/* "1 material, 3 sprites, 2 images", with no kind of which there is none. */
const char *overview_of_assets(kiln_arena *arena, const kiln_contents *contents);

#endif
