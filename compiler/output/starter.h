/* The tree that `manifestc init` writes. Its documents are in starter/, and are linked in. */
#ifndef COMPILER_OUTPUT_STARTER_H
#define COMPILER_OUTPUT_STARTER_H

#include <kiln/core.h>

/* Writes into `root`/graphics, or into `root` if that is its name. If one of the files exists, it
 * fails before it has written any. */
bool starter_write(const char *root, kiln_error *error);

#endif
