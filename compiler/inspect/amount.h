/* Counts, sizes and times as people read them. */
#ifndef COMPILER_INSPECT_AMOUNT_H
#define COMPILER_INSPECT_AMOUNT_H

#include "compiler/support/memory.h"

#include <kiln/catalogue.h>

/* "1 error", "2 errors". */
const char *amount_of(kiln_arena *arena, uint64_t count, const char *noun);
/* "1 material, 3 sprites, 2 images": images last, and no kind of which there is none. */
const char *amount_of_assets(kiln_arena *arena, const kiln_contents *contents);
/* "512 B", "1.5 MiB". */
const char *amount_of_bytes(kiln_arena *arena, uint64_t size);
/* "12 ms", "1.5 s". */
const char *amount_of_time(kiln_arena *arena, double milliseconds);

#endif
