#ifndef KILN_LAYERS_IMAGES_H
#define KILN_LAYERS_IMAGES_H

#include "runtime/layers/overlay.h"

/* Fills the overlay's list of images, which has room for all of the layers', once it has its other
 * assets. The first version of a path keeps that name, whatever replaces its pixels. Another that
 * is in use gets a name of its own, and so do the references to it. */
bool kiln_overlay_images(kiln_overlay *overlay, const kiln_layers *layers, kiln_error *error);

#endif
