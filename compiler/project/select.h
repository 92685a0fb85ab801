/* Choosing what a build is made of: indexes, the documents that they list, and loose images. */
#ifndef COMPILER_PROJECT_SELECT_H
#define COMPILER_PROJECT_SELECT_H

#include "compiler/project/project.h"

#define INDEX_NAME "graphics-manifests.json"

/* Whether a full build may take a file with this name, though no document names it. */
bool selection_wants(const char *name);

/* Whether a pattern in an art document may. */
bool selection_may_be_art(const char *name);

/* Reads the given indexes and lists their documents in the project, by name. With none given it
 * takes every index under `root`, and asks for every PNG below a `graphics` folder too, but not
 * those behind a link that leaves the root. */
void select_documents(project *project, const char *root, const char *const *indexes,
                      uint32_t index_count);

#endif
