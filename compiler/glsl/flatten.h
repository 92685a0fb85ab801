/* A stage's file and its includes as one preprocessed text, with a map back to the lines that were
 * written. */
#ifndef COMPILER_GLSL_FLATTEN_H
#define COMPILER_GLSL_FLATTEN_H

#include "compiler/glsl/scan/message.h"
#include "compiler/project/tree.h"

#include <kiln/shader.h>

#define GLSL_MAX_SIZE (16 << 20)
#define GLSL_MAX_DEPTH 32

typedef struct glsl_macro {
    const char *name;
    const char *value;
} glsl_macro;

typedef LIST(glsl_macro) glsl_macros;

/* Why `macro` cannot be one #define line, or NULL. */
const char *glsl_macro_fault(glsl_macro macro);

/* A stage's first file, and what it is read with. */
typedef struct glsl_input {
    tree *tree;
    const char *graphics; /* the folder that includes may not leave, named from the root */
    tree_file file;
    glsl_macros defines;  /* to put after #version */
    const char *built_in; /* for glsl_check: text of Kiln's own, in place of a file */
    bool es;              /* for glsl_check, of the fragment stage: translate the program too */
} glsl_input;

typedef struct glsl_text {
    kiln_stage stage; /* its `glsl` is NULL if flattening failed, which has been reported */
    tree_file file;
    bool has_version;
    kiln_table sources;
    LIST(const char *) sought; /* the name of every file that was looked for, in that order */
} glsl_text;

/* Any thread may call it, with an arena of its own. */
glsl_text glsl_flatten(kiln_arena *arena, report *report, const glsl_input *input);

/* Where `line` of the flattened text was written, at `word` if that is not NULL and is on the line.
 * Line 0 gives the stage's first file. */
place glsl_place(const glsl_text *text, uint32_t line, const char *word);

#endif
