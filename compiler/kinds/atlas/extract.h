/* Sheets as pictures again, with their cells taken back off the pages. */
#ifndef COMPILER_KINDS_ATLAS_EXTRACT_H
#define COMPILER_KINDS_ATLAS_EXTRACT_H

#include "compiler/image/image.h"

#include <kiln/catalogue.h>

/* `name` is an image, a sheet, or the path of an image whose grids moved to an atlas. A grid's
 * cells lie where they did, and frames lie in rows. The caller frees the bitmap, even after a
 * failure. */
bool extract_named(const kiln_catalogue *catalogue, const char *name, bitmap *picture,
                   kiln_error *error);

#endif
