/* An image's pixels in the order that kiln/image.h gives, from its faces. */
#ifndef COMPILER_KINDS_IMAGE_PIXELS_H
#define COMPILER_KINDS_IMAGE_PIXELS_H

#include "compiler/image/image.h"

/* Where row `y` of a layer, from the top, is stored within that layer. */
static inline uint32_t pixels_stored_row(const kiln_image_info *image, uint32_t y) {
    return image->cube || image->volume ? y : image->height - 1 - y;
}

/* Copies `source` to level 0, from layer `first` on. It is one layer, or a grid of them by rows. */
void pixels_set_layers(const kiln_image_info *image, uint8_t *pixels, uint32_t first,
                       const bitmap *source);

/* What level 0 comes to under the image's options. */
kiln_alpha_kind pixels_alpha_kind(const kiln_image_info *image, const uint8_t *pixels);

uint64_t pixels_content_hash(const kiln_image_info *image, const uint8_t *pixels);

#endif
