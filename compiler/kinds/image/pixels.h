/* An image's pixels in the order that kiln/image.h gives, from its faces. */
#ifndef COMPILER_KINDS_IMAGE_PIXELS_H
#define COMPILER_KINDS_IMAGE_PIXELS_H

#include "compiler/image/image.h"

#define CUBE_FACE_COUNT 6

static inline uint32_t pixels_face_count(const kiln_image_info *image) {
    return image->cube ? CUBE_FACE_COUNT : 1;
}

/* Copies `source`, of the image's size, to its place in level 0. */
void pixels_set_face(const kiln_image_info *image, uint8_t *pixels, uint32_t face,
                     const bitmap *source);

/* What level 0 comes to under the image's options. */
kiln_alpha_kind pixels_alpha_kind(const kiln_image_info *image, const uint8_t *pixels);

uint64_t pixels_content_hash(const kiln_image_info *image, const uint8_t *pixels);

#endif
