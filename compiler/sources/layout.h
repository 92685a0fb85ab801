/* Laying frames out as grids. A sheet's frames are first put side by side in its `cells`;
 * layout_finish then gives each cell its border, and gathers the grids on new images. */
#ifndef COMPILER_SOURCES_LAYOUT_H
#define COMPILER_SOURCES_LAYOUT_H

#include "compiler/image/filter.h"
#include "compiler/sources/draft.h"

/* Grows the sheet's frame size to hold a frame. False if it was another size already. */
bool layout_widen(draft_sheet *sheet, uint32_t width, uint32_t height);

/* Makes `count` transparent cells of the frame size in the sheet's grid, and fills in the rest of
 * the grid. False if they would not fit on one image, which has been reported. */
bool layout_begin(draft *draft, draft_sheet *sheet, uint32_t count);

/* Copies `area` of `image` to `x`, `y` within a cell, where it must fit. */
void layout_put(draft_sheet *sheet, uint32_t cell, uint32_t x, uint32_t y, const bitmap *image,
                rectangle area);

/* Lays the draft's one sheet out again from its image, with the same rows and columns. */
void layout_respace(draft *draft);

/* Every sheet of the draft must have begun. */
void layout_finish(draft *draft);

#endif
