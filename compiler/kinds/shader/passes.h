/* Materials with named passes, for the forward pipeline. The passes share the material's parameters
 * and values, and each one's resource declarations are flattened into a contract of its own. */
#ifndef COMPILER_KINDS_SHADER_PASSES_H
#define COMPILER_KINDS_SHADER_PASSES_H

#include "compiler/project/project.h"

/* Reads a declared material whose object has "passes", and has been closed. Pass i of its info
 * is member i of that map. */
void passes_read(project *project, asset *material);

/* Once the programs are checked: compares each pass with its program. False if a program was not
 * found. */
bool passes_check(project *project, const asset *material);

#endif
