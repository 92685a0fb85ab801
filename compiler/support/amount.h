/* Counts, sizes and times as people read them. */
#ifndef COMPILER_SUPPORT_AMOUNT_H
#define COMPILER_SUPPORT_AMOUNT_H

#include "compiler/support/memory.h"

/* "1 error", "2 errors". */
const char *amount_of(kiln_arena *arena, uint64_t count, const char *noun);
/* ", 2 errors", or "" for none. */
const char *amount_if_any(kiln_arena *arena, uint64_t count, const char *noun);
/* "512 B", "1.5 MiB". */
const char *amount_of_bytes(kiln_arena *arena, uint64_t size);
/* "12 ms", "1.5 s". */
const char *amount_of_time(kiln_arena *arena, double milliseconds);

#endif
