/* JSON laid out for people to read. */
#ifndef COMPILER_JSON_PRINT_H
#define COMPILER_JSON_PRINT_H

#include "compiler/support/memory.h"

#include <cJSON.h>

/* Indents by two spaces, keeps an object or array on one line where that fits in 100 columns, and
 * ends with a newline. */
char *json_print(kiln_arena *arena, const cJSON *root);

#endif
