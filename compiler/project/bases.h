/* What a catalogue does to the --base catalogues below it. Its materials and images replace theirs,
 * and the layers load only if the sheets that stay can use the replacements. */
#ifndef COMPILER_PROJECT_BASES_H
#define COMPILER_PROJECT_BASES_H

#include "compiler/project/project.h"

void bases_open(project *project, const char *const *paths, uint32_t count);

/* Call it once the images have been probed. */
void bases_check(project *project);

#endif
