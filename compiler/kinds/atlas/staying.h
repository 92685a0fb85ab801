/* Under `watch`, a large page is not drawn and uploaded again for the sake of one repainted cell.
 * It stays as it is, with the cells that are unchanged, and the others are laid out on new pages.
 */
#ifndef COMPILER_KINDS_ATLAS_STAYING_H
#define COMPILER_KINDS_ATLAS_STAYING_H

#include "compiler/kinds/atlas/layout.h"

/* Gives pieces to the cells that stay where they were, and returns their pages. `prefix` starts the
 * IDs of this atlas's pages. */
page_list atlas_keep_pages(kiln_arena *arena, atlas_cell *cells, uint32_t count,
                           const char *prefix);

#endif
