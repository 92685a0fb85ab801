/* Whether a grid still means the same on an image of another size. The compiler asks this of a mod
 * and its bases, and the library of its layers. */
#ifndef KILN_LAYERS_RESIZING_H
#define KILN_LAYERS_RESIZING_H

#include "runtime/assets/sheet.h"

#include <kiln/catalogue.h>

/* The size of the file that an image was baked from. */
kiln_extent kiln_source_size(const kiln_image_info *image);

/* Where a grid of `image` lay in that file. */
kiln_grid kiln_source_grid(const kiln_image_info *image, const kiln_grid *grid);

/* What a replacement needs to know of the file whose grid `sheet` moved to pages. It has no pixels,
 * and is marked as a page. */
kiln_image_info kiln_image_under(const kiln_catalogue *catalogue, const kiln_sheet_info *sheet);

static inline bool kiln_extents_equal(kiln_extent a, kiln_extent b) {
    return a.width == b.width && a.height == b.height;
}

typedef struct kiln_resizing {
    kiln_extent before, after; /* of the files */
    bool has_sheets;           /* the new image has sheets of its own */
    bool rescales;             /* and one of those replaces a sheet by kiln_grid_is_rescaled */
} kiln_resizing;

/* Whether the cells grew or shrank as the image did. */
bool kiln_grid_is_rescaled(const kiln_grid *before, const kiln_grid *after,
                           const kiln_resizing *resizing);

typedef enum kiln_grid_fate {
    KILN_GRID_KEPT,
    KILN_GRID_OUTGROWN,  /* it may be right, but the image has new pixels that nothing draws */
    KILN_GRID_MISPLACED, /* it would pick the wrong cells */
    KILN_GRID_CUT,       /* it does not fit */
} kiln_grid_fate;

/* For a grid of the old file that stays in use. */
kiln_grid_fate kiln_grid_fate_after(const kiln_grid *grid, const kiln_resizing *resizing);

#endif
