/* Which sheets go on atlas pages. */
#ifndef COMPILER_KINDS_SHEET_PAGING_H
#define COMPILER_KINDS_SHEET_PAGING_H

#include "compiler/project/project.h"

/* These read the member "atlas" or "filter" of `object`, which need not have it. */
const char *sheet_read_atlas(const document *document, const json *object, const char *inherited);
kiln_filter sheet_read_filter(const json *object, kiln_filter inherited);

/* Keeps off its atlas each sheet that could not be drawn from there, and takes the others off their
 * images. An image that nothing needs any more is dropped. */
void sheets_choose_pages(project *project);

void sheets_bake_pages(project *project, baker *baker);

#endif
