/* Laying frames out as grids. A sheet's frames are first put side by side in its `cells`;
 * layout_finish then gives each cell its border, and gathers the grids on new images. */
#ifndef COMPILER_IMPORT_LAYOUT_H
#define COMPILER_IMPORT_LAYOUT_H

#include "compiler/import/draft.h"

/* Makes `count` transparent cells of the frame size in the sheet's grid, and fills in the rest of
 * the grid. False if they would not fit on one image, which has been reported. */
bool layout_begin(draft *draft, draft_sheet *sheet, uint32_t count);

/* Lays the draft's one sheet out again from its image, with the same rows and columns. */
void layout_respace(draft *draft);

/* Every sheet of the draft must have begun. */
void layout_finish(draft *draft);

#endif
