/* Telling the author beforehand whether a material's sprites merge into one draw. */
#ifndef COMPILER_KINDS_SHADER_MERGING_H
#define COMPILER_KINDS_SHADER_MERGING_H

#include "compiler/project/project.h"

/* Sets each material's unmerged_reason, by deriving the program that the runtime will and linking
 * it. For a project without errors. */
void materials_try_merging(project *project);

/* Why the material's reads of its image cannot be led to an atlas page, or NULL if they can. After
 * an error it may not be known. */
const char *material_unconverted_cause(project *project, const asset *material);

#endif
