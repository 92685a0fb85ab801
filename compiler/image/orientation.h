/* How a file's stored pixels are turned to be shown. */
#ifndef COMPILER_IMAGE_ORIENTATION_H
#define COMPILER_IMAGE_ORIENTATION_H

#include "compiler/image/image.h"

/* The stored axes are reversed first, and then swapped. Zeroed, it changes nothing. */
typedef struct orientation {
    bool mirror_x, mirror_y;
    bool transpose;
} orientation;

/* From Exif data, with or without the "Exif" that JPEG puts first. Damage counts as upright. */
orientation orientation_from_exif(const uint8_t *exif, size_t size);

/* Replaces the image. False if memory ran out. */
bool bitmap_orient(bitmap *image, orientation turn);

#endif
