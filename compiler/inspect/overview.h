/* A catalogue for people to read: a line for each asset, and then where the bytes go. */
#ifndef COMPILER_INSPECT_OVERVIEW_H
#define COMPILER_INSPECT_OVERVIEW_H

#include <kiln/catalogue.h>

#include <stdio.h>

void overview_print(const kiln_catalogue *catalogue, FILE *stream);

#endif
