/* Programs and materials against the --base catalogues. */
#ifndef COMPILER_KINDS_SHADER_BASES_H
#define COMPILER_KINDS_SHADER_BASES_H

#include "compiler/project/project.h"

/* A program that replaces a base's must fit the base's materials, and counts as used by them. */
void programs_check_bases(project *project);

void materials_check_bases(project *project);

#endif
