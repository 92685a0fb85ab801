/* How much memory this process may have, and how its heap holds it. */
#ifndef COMPILER_OS_HEAP_H
#define COMPILER_OS_HEAP_H

#include <stddef.h>

/* The bytes that it can still take: the least that its own limits, its container's and the machine
 * allow. */
size_t heap_available(void);

/* Touching fresh pages costs as much as compressing them, so where memory is plentiful the heap
 * keeps what one job frees for the next. Otherwise it gives all back. Call it before any thread. */
void heap_tune(void);

#endif
