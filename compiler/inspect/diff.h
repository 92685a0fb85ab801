/* What differs between two catalogues. How assets are stored, such as their compression, is no
 * difference. */
#ifndef COMPILER_INSPECT_DIFF_H
#define COMPILER_INSPECT_DIFF_H

#include <kiln/catalogue.h>

#include <stdio.h>

/* Prints each difference as it is found, for people or as JSON. It fails, and stops short, if
 * pixels cannot be read. */
bool diff_print(const kiln_catalogue *before, const kiln_catalogue *after, bool as_json, FILE *file,
                bool *equal, kiln_error *error);

#endif
