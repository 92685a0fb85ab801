/* Rectangles, and clipping in a UI's logical units. All are measured from the top left. */
#ifndef KILN_CLIPPING_H
#define KILN_CLIPPING_H

#include <kiln/core.h>

/* In pixels. */
typedef struct kiln_rect {
    int32_t x, y;
    uint32_t width, height;
} kiln_rect;

/* Finite, with left <= right and top <= bottom. Equal edges enclose nothing. */
typedef struct kiln_edges {
    float left, top, right, bottom;
} kiln_edges;

/* What a draw may touch. It does not follow the draw's placement. */
typedef struct kiln_clip_region {
    kiln_edges edges;
    float logical_width; /* of the whole viewport, whatever its pixels at playback; above 0 */
    float logical_height;
} kiln_clip_region;

/* What lies in both, for nested clips. */
KILN_API bool kiln_edges_intersect(kiln_edges a, kiln_edges b, kiln_edges *both, kiln_error *error);

/* The pixels that `region` leaves of a viewport of that size. Edges round outwards; a region that
 * encloses nothing gives a zeroed rectangle. */
KILN_API bool kiln_clip_region_resolve(const kiln_clip_region *region, uint32_t width,
                                       uint32_t height, kiln_rect *pixels, kiln_error *error);

#endif
