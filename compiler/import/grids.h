/* A document knows only grids, with one cell size and one pivot. */
#ifndef COMPILER_IMPORT_GRIDS_H
#define COMPILER_IMPORT_GRIDS_H

#include "compiler/import/draft.h"

/* Gives each of the draft's sheets a grid and an image: the artist's own where that has the grid
 * already, unless the frames are `loose` files, and otherwise a new one. */
void grids_make(draft *draft, bool loose);

#endif
