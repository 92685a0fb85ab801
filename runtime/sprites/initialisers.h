/* A global's initialiser runs before main, and so before a merged program has read its sprite. */
#ifndef KILN_SPRITES_INITIALISERS_H
#define KILN_SPRITES_INITIALISERS_H

#include <kiln/core.h>

/* Fails with KILN_ERROR_INTERFACE unless it is plain that no initialiser in the stage reads one of
 * the `count` variables in `names`, some of which may be NULL. */
bool kiln_initialisers_check(const char *glsl, const char *const *names, size_t count,
                             const kiln_allocator *allocator, kiln_error *error);

#endif
