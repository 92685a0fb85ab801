/* Baking one page of an atlas. */
#ifndef COMPILER_KINDS_ATLAS_PAGE_H
#define COMPILER_KINDS_ATLAS_PAGE_H

#include "compiler/kinds/atlas/layout.h"

/* Adds the image for a page that has its ID, and its job if there is an output. `sheet` is one of
 * those on it. */
void page_add(project *project, baker *baker, const cut_set *cuts, const page *page,
              const atlas_sheet *sheet);

#endif
