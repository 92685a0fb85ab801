/* Putting a later layer's image in the place of an earlier one, for the assets that were made for
 * that. It gets the earlier one's layout, and its options but for those that it states itself. */
#ifndef KILN_LAYERS_REPLACEMENT_H
#define KILN_LAYERS_REPLACEMENT_H

#include "runtime/layers/versions.h"

/* Makes `image` stand for one of the images of a version that has a replacement; its ID is still
 * the replacement's. Fails with KILN_ERROR_DAMAGED if those assets would draw the wrong pixels. */
bool kiln_replace_image(kiln_overlay *overlay, const kiln_version *version, kiln_image_role role,
                        kiln_asset *image, kiln_error *error);

#endif
