/* Which page each cell goes on, and where.
 *
 * The layout may depend on nothing but the tree, and yet a repainted frame should change only its
 * own page. So cells are not packed together and spilt onto further pages. They stay in order, a
 * run that does not fit on one page is split in two at a place that no pixel has a say in, and each
 * page is packed by itself and cut to what it uses. */
#ifndef COMPILER_KINDS_ATLAS_LAYOUT_H
#define COMPILER_KINDS_ATLAS_LAYOUT_H

#include "compiler/kinds/atlas/cuts.h"

/* A run of draws ends where the page changes, so pages are as large as every device takes. */
#define ATLAS_PAGE_SIDE 4096

/* A picture on a page. */
typedef struct piece {
    const cut *cut;
    uint32_t x, y;
    rectangle slot; /* around it; the rest of this repeats its edge */
    struct page *page;
} piece;

typedef struct page {
    uint32_t width, height;
    LIST(piece *) pieces;
    kiln_id id;                 /* for the caller */
    const kiln_image_info *old; /* of the previous catalogue, if the page stays as that is */
} page;

typedef LIST(page *) page_list;

typedef struct atlas_cell {
    const atlas_sheet *sheet;
    uint32_t index;
    const cut *cut;
    const piece *piece; /* the result; NULL if it shows nothing */
} atlas_cell;

/* For the measured cells of one atlas, with one set of options, sheet by sheet. Those that
 * have a piece keep it. */
page_list atlas_lay_out(kiln_arena *arena, cache *cache, atlas_cell *cells, uint32_t count);

/* The slot that a cell had on its cut's old page. */
rectangle atlas_old_slot(const atlas_cell *cell);

#endif
