/* JSON laid out for people to read. */
#ifndef COMPILER_JSON_PRINT_H
#define COMPILER_JSON_PRINT_H

#include "compiler/support/memory.h"

#include <cJSON.h>
#include <stdio.h>

/* Indents by two spaces, keeps an object or array on one line where that fits in 100 columns, and
 * ends with a newline. */
char *json_print(kiln_arena *arena, const cJSON *root);

/* An object that is too large to hold, written a member or a list's item at a time, each on lines
 * of its own. Set `file`, and zero the rest. The functions delete the values that they are given.
 */
typedef struct json_stream {
    FILE *file;
    bool started, in_list, has_items;
} json_stream;

void json_stream_member(json_stream *stream, const char *name, cJSON *value);
/* The list lasts until the next member. */
void json_stream_list(json_stream *stream, const char *name);
void json_stream_item(json_stream *stream, cJSON *item);
void json_stream_end(json_stream *stream);

#endif
