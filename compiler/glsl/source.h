/* One GLSL file, cleaned of how it was saved. */
#ifndef COMPILER_GLSL_SOURCE_H
#define COMPILER_GLSL_SOURCE_H

#include "compiler/os/file.h"
#include "compiler/project/tree.h"

typedef struct glsl_source {
    tree_file file;
    const char *text; /* UTF-8 with no byte-order mark; every line ends in \n */
    const char *code; /* the same, with spaces for the directives that only other tools need */
    size_t size;
    size_t version_end;    /* past the last token of a #version that comes first, or 0 */
    uint32_t version_line; /* of that token */
    bool blank;            /* it holds nothing but space and comments */
    bool once;             /* it says #pragma once */
    const char *guard;     /* the macro of an include guard around all of it, or NULL */
} glsl_source;

/* False has been reported: the encoding is wrong. */
bool glsl_source_scan(kiln_arena *arena, report *report, tree_file file, file_data data,
                      glsl_source *source);

/* Where the identifier or operator `word` first stands in the line at `text`, or NULL. */
const char *glsl_find_word(const char *text, const char *word);

#endif
