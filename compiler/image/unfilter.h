/* Undoing the row filters of a PNG, a pixel at a time. stb_image goes by bytes, and is slower. */
#ifndef COMPILER_IMAGE_UNFILTER_H
#define COMPILER_IMAGE_UNFILTER_H

#include <stddef.h>
#include <stdint.h>

/* Each row is a filter's number and then `width` pixels of 3 or 4 bytes; one more byte follows the
 * last. They are left with no filter, up to the first whose number is wrong. */
void png_unfilter(uint8_t *rows, size_t width, size_t height, size_t pixel_size);

#endif
