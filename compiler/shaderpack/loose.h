/* GLSL files that are named on a command line, and not by a document. Their includes may not leave
 * the nearest graphics folder, where there is one. */
#ifndef COMPILER_SHADERPACK_LOOSE_H
#define COMPILER_SHADERPACK_LOOSE_H

#include "compiler/glsl/check.h"

typedef struct loose_files {
    glsl_macros defines;
    kiln_arena arena;
    report *report;
    glsl_input inputs[GLSL_STAGE_COUNT];
    /* Each file's path from its graphics folder, or NULL if it lies in none. */
    const char *document_paths[GLSL_STAGE_COUNT];
} loose_files;

void loose_begin(loose_files *files, glsl_macros defines);
void loose_end(loose_files *files);

/* The text of one stage as the driver gets it. NULL has been reported. */
const char *loose_expand(loose_files *files, const char *path);

/* With a NULL `vertex` it takes the built-in stage. False has been reported. */
bool loose_link(loose_files *files, const char *vertex, const char *fragment,
                kiln_program_info *program);

#endif
