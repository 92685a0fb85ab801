/* What a program declares, for `shaderpack reflect`. */
#ifndef COMPILER_SHADERPACK_REFLECT_H
#define COMPILER_SHADERPACK_REFLECT_H

#include <kiln/shader.h>

#include <stdio.h>

/* As GLSL declarations, one a line. */
void reflect_print(const kiln_program_info *program, FILE *stream);

/* The program's "reflection" of `manifestc inspect --json`, with its "glsl_version". */
void reflect_print_json(const kiln_program_info *program, FILE *stream);

#endif
