/* The tree that `manifestc init` writes. Its documents are in starter/, and are linked in. */
#ifndef COMPILER_OUTPUT_STARTER_H
#define COMPILER_OUTPUT_STARTER_H

#include "compiler/report/report.h"

/* Writes into `root`/graphics, or into `root` if that is its name. If one of the files exists and
 * `force` is not set, it writes none. False has been reported. */
bool starter_write(const char *root, bool force, report *report);

#endif
