/* What an image file's first bytes say, and the checks that stb_image leaves out. */
#ifndef COMPILER_IMAGE_HEADER_H
#define COMPILER_IMAGE_HEADER_H

#include "runtime/base/memory.h"

/* Enough for every format but JPEG, whose size may lie anywhere in the file. */
#define IMAGE_HEADER_SIZE 64

typedef enum image_format {
    IMAGE_PNG,
    IMAGE_JPEG,
    IMAGE_BMP,
    IMAGE_TGA,
} image_format;

typedef struct image_header {
    image_format format;
    const char *name; /* of the format */
    uint32_t width;
    uint32_t height;
} image_header;

bool image_is_jpeg(const uint8_t *bytes, size_t size);

/* Fails for another format, and for a size of 0 or past the limit. */
bool image_header_read(const uint8_t *bytes, size_t size, image_header *header, kiln_error *error);

/* Checks that a PNG file's chunks are whole and match their checksums. stb_image gives colours
 * past the end of a palette whatever its stack holds, so a file with a short palette is copied to
 * `padded` with those colours black, as browsers show them. */
bool png_check(const uint8_t *bytes, size_t size, kiln_buffer *padded, kiln_error *error);

#endif
