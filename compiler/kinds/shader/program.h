/* Programs: two GLSL files, and the macros that make them a variant. */
#ifndef COMPILER_KINDS_SHADER_PROGRAM_H
#define COMPILER_KINDS_SHADER_PROGRAM_H

#include "compiler/project/project.h"

/* Declares the program at `node`. Its GLSL is not read yet. */
void program_read(project *project, const document *document, const json *node);

/* The same for the "vertex", "fragment" and "defines" of `node`, which is the material's object or
 * one of its passes, and has been closed. NULL if it has none, as where it names a "program". */
const asset *program_read_own(project *project, const asset *material, const json *node);

/* And for those of a style's pass, whose vertex stage covers the screen. */
const asset *program_read_full_screen(project *project, const document *document, const json *node,
                                      const char *name);

/* Flattens, links and reflects every program, on all of the project's jobs. */
void programs_check(project *project);

/* Whether the program has its GLSL and reflection. If not, that has been reported. */
static inline bool program_is_linked(const asset *program) {
    return program->program->vertex.glsl != NULL;
}

#endif
