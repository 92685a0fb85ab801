/* Rewriting a strip of pixels so that it compresses better, by a method of format/small.h. */
#ifndef COMPILER_BAKE_STRIP_H
#define COMPILER_BAKE_STRIP_H

#include "runtime/pixels/bitmap.h"

/* `filtered` holds the strip's size and KILN_PALETTE_SIZE more. Returns the bytes written, or 0 if
 * there are too many colours for a palette. */
size_t strip_filter(const kiln_bitmap *strip, uint8_t method, uint8_t *filtered);

#endif
