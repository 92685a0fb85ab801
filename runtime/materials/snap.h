/* Moving quads onto the pixels of their target, by at most half of one.
 *
 * Only a quad whose texels are whole blocks of pixels is moved. Between pixels a linear filter
 * would blur it, and exactly halfway a nearest one would drop or double its rows. This waits for
 * playback, since only then is the screen's size known. */
#ifndef KILN_MATERIALS_SNAP_H
#define KILN_MATERIALS_SNAP_H

#include "runtime/materials/instance.h"

#include <kiln/clipping.h>

/* How a draw's camera shows the plane of its quads. */
typedef struct kiln_pixel_grid {
    bool tilted;            /* it foreshortens them */
    kiln_snapping snapping; /* never, unless the next three are set */
    float to_pixels[4];     /* by columns */
    float origin[2];
    float to_units[4];
} kiln_pixel_grid;

/* For quads that are drawn with these values, and with no full matrices. */
kiln_pixel_grid kiln_pixel_grid_of(const kiln_pipeline *pipeline, const void *values,
                                   kiln_rect viewport, kiln_snapping snapping);

/* Whether it is certain that no texel of these instances is smaller than a pixel. */
bool kiln_none_minified(const kiln_pixel_grid *grid, const void *instances, size_t size,
                        uint32_t count);

/* Whether each of the camera's matrices in the values only scales and moves along the axes. */
bool kiln_camera_is_upright(const kiln_pipeline *pipeline, const void *values);

/* Instances, and the X and Y of their origins, which stand in for their own. */
typedef struct kiln_snapped {
    const void *instances;
    size_t size; /* 0 if one serves for all */
    void *origins;
    size_t stride;
    uint32_t count;
    bool bare; /* none is turned, scaled or stretched */
} kiln_snapped;

/* Moves the origins. True if it is certain that every quad had its corner on a pixel's already. */
bool kiln_snap(const kiln_pixel_grid *grid, const kiln_snapped *quads);

#endif
