/* What a kind's `link` is given. Any reference may cross layers, so each is resolved and checked
 * anew for every generation. */
#ifndef KILN_LIBRARY_LINK_H
#define KILN_LIBRARY_LINK_H

#include "runtime/library/generation.h"

typedef struct kiln_linker {
    kiln_generation *generation;
    kiln_asset *asset; /* the one being linked */
    kiln_error *error; /* never NULL */
} kiln_linker;

/* Finds what the asset refers to, which then counts in its hash and is resident with it. */
const kiln_asset *kiln_linker_follow(kiln_linker *self, kiln_kind kind, kiln_id id);

/* Adds to a failure what the asset did not fit, and which layer that came from. Returns false. */
bool kiln_linker_blame(kiln_linker *self, kiln_kind kind, const kiln_asset *other);

#endif
