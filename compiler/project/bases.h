/* The --base catalogues that this one will be layered over. Its assets replace theirs, and each
 * kind checks that those which stay can use the replacements. */
#ifndef COMPILER_PROJECT_BASES_H
#define COMPILER_PROJECT_BASES_H

#include "compiler/project/project.h"

void bases_open(project *project, const char *const *paths, uint32_t count);

/* The image of the last base that has this path, in either spelling; or NULL. */
const kiln_image_info *bases_find_image(const project *project, kiln_id path);

/* The same, or else the kiln_image_under a base's grid that moved to an atlas. */
const kiln_image_info *bases_find_source(const project *project, kiln_id path);

/* False with no base, and after a fault that leaves it unknown what is replaced. */
bool bases_comparable(const project *project);

#endif
