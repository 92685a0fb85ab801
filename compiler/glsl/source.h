/* One GLSL file, cleaned of how it was saved, with its preprocessor lines found. */
#ifndef COMPILER_GLSL_SOURCE_H
#define COMPILER_GLSL_SOURCE_H

#include "compiler/os/file.h"
#include "compiler/project/tree.h"

/* In one expression, or in one argument of it. */
#define GLSL_MAX_OPERATORS 10000
#define GLSL_MAX_PARENTHESES 256

typedef enum directive_kind {
    DIRECTIVE_OTHER,
    DIRECTIVE_VERSION,
    DIRECTIVE_INCLUDE,
    DIRECTIVE_UNDEF,
    DIRECTIVE_IF, /* #ifdef and #ifndef too */
    DIRECTIVE_ELSE,
    DIRECTIVE_ENDIF,
    DIRECTIVE_ONCE,
    DIRECTIVE_DROPPED, /* #line, and the #extension lines that ask for #include */
} directive_kind;

typedef struct directive {
    directive_kind kind;
    uint32_t start, end; /* the whole lines that it takes, with its comments */
    uint32_t line;       /* of its # */
    uint32_t next_line;  /* the one that starts at `end` */
    const char *code;    /* from its #, as one line without comments */
    const char *operand; /* what follows its word in `code` */
} directive;

typedef struct glsl_source {
    tree_file file;
    const char *text; /* UTF-8 with no byte-order mark; every line ends in \n */
    uint32_t size;
    LIST(directive) directives;
    bool blank;        /* it holds nothing but space and comments */
    bool once;         /* it says #pragma once */
    const char *guard; /* the macro of an include guard around all of it, or NULL */
} glsl_source;

/* False has been reported: the encoding is wrong, an expression is past a limit, or a comment or an
 * #if is still open at the end. */
bool glsl_source_scan(kiln_arena *arena, report *report, tree_file file, file_data data,
                      glsl_source *source);

/* The length of the identifier at `text`, or 0. */
size_t glsl_identifier_length(const char *text);

/* Where the identifier or operator `word` first stands in the line at `text`, or NULL. */
const char *glsl_find_word(const char *text, const char *word);

#endif
