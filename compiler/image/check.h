/* The checks that stb_image leaves out. */
#ifndef COMPILER_IMAGE_CHECK_H
#define COMPILER_IMAGE_CHECK_H

#include "compiler/image/header.h"

/* Checks the structure of a file whose header has been read, and a PNG's checksums. stb_image gives
 * colours past the end of a palette whatever its stack holds, so a file with a short palette is
 * copied to the empty `padded` with those colours black, as browsers show them. */
bool image_check(image_format format, const uint8_t *bytes, size_t size, kiln_buffer *padded,
                 kiln_error *error);

#endif
