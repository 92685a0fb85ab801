/* What differs between two catalogues. How assets are stored, such as their compression, is no
 * difference. */
#ifndef COMPILER_INSPECT_DIFF_H
#define COMPILER_INSPECT_DIFF_H

#include <kiln/catalogue.h>

#include <cJSON.h>
#include <stdio.h>

/* The document of `diff --json`, which the caller deletes. NULL if pixels could not be read. */
cJSON *diff_catalogues(const kiln_catalogue *before, const kiln_catalogue *after,
                       kiln_error *error);

bool diff_is_empty(const cJSON *diff);

/* The same for people to read. */
void diff_print(const cJSON *diff, FILE *stream);

#endif
