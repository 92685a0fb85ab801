/* A catalogue's images as pictures again. */
#ifndef COMPILER_KINDS_IMAGE_EXTRACT_H
#define COMPILER_KINDS_IMAGE_EXTRACT_H

#include "compiler/image/image.h"

#include <kiln/catalogue.h>

/* By its path from the asset root. A failure's message offers the nearest path. */
const kiln_image_info *extract_find(const kiln_catalogue *catalogue, const char *path,
                                    kiln_error *error);

/* Level 0, upright; its layers one below the other. The caller frees the bitmap. */
bool extract_picture(const kiln_catalogue *catalogue, const kiln_image_info *image, bitmap *picture,
                     kiln_error *error);

#endif
