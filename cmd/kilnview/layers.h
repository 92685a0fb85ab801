/* The layers of a cube, an array or a volume, as a picture that can be drawn flat. */
#ifndef CMD_KILNVIEW_LAYERS_H
#define CMD_KILNVIEW_LAYERS_H

#include <kiln/kiln.h>

/* `count` layers from `first`, upright and in rows. The caller releases it. */
kiln_texture *layers_flatten(kiln_device *device, const kiln_catalogue *catalogue,
                             const kiln_image_info *image, uint32_t first, uint32_t count,
                             kiln_error *error);

#endif
