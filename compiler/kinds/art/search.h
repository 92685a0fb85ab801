/* Finding the files of an art document's source. */
#ifndef COMPILER_KINDS_ART_SEARCH_H
#define COMPILER_KINDS_ART_SEARCH_H

#include "compiler/kinds/art/document.h"

/* Fills in `files`, `searched` and `folder` from the path and "exclude". False has been reported.
 */
bool art_source_search(project *project, art_source *source);

/* Whether "exclude" covers the file that has this name from the root, or a folder above it. */
bool art_source_excludes(const art_source *source, const char *name);

#endif
