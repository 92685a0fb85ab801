/* Grids on an atlas, whose image a later layer repaints. */
#ifndef KILN_LAYERS_REPAINTING_H
#define KILN_LAYERS_REPAINTING_H

#include "runtime/layers/overlay.h"

/* Takes each such sheet off its pages, and lays it on the new image, which gets the pages' options.
 * The overlay's images are listed. Fails if the grid does not suit that image. */
bool kiln_overlay_repaint(kiln_overlay *overlay, const kiln_layers *layers, kiln_error *error);

#endif
