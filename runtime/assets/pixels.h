/* What each pixel format takes in memory, and what it may be used for. */
#ifndef KILN_ASSETS_PIXELS_H
#define KILN_ASSETS_PIXELS_H

#include <kiln/image.h>

typedef struct kiln_pixel_traits {
    uint32_t block_width; /* in pixels: 1 by 1 unless the format is compressed */
    uint32_t block_height;
    uint32_t block_bytes;
    uint32_t read_bytes; /* of a pixel read back from a target; 0 if no target has that colour */
    bool baked;          /* a catalogue's image may have it */
} kiln_pixel_traits;

/* A value that is no kiln_pixel_format has the traits of rgba8. */
const kiln_pixel_traits *kiln_pixel_traits_of(kiln_pixel_format format);

/* The bytes of a rectangle, in whole blocks. */
uint64_t kiln_pixels_size(kiln_pixel_format format, uint32_t width, uint32_t height);

/* All that says how a checked image's bytes are read, as one number. */
uint64_t kiln_image_shape(const kiln_image_info *image);

#endif
