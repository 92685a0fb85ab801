/* What a "2.0+kiln" document can ask to have done to an image. */
#ifndef COMPILER_IMAGE_OPTIONS_H
#define COMPILER_IMAGE_OPTIONS_H

#include <kiln/image.h>

#define IMAGE_MAX_EXTRUDE 64

/* Whether transparent pixels take the colour of the nearest visible ones. */
typedef enum image_bleed {
    BLEED_DEFAULT, /* where they carry no data */
    BLEED_ALWAYS,
    BLEED_NEVER,
} image_bleed;

/* Zero is the default. */
typedef struct image_options {
    bool premultiply;
    image_bleed bleed;
    bool no_mipmaps;
    bool linear_light; /* mips average light, and not sRGB values */
    kiln_color_space color_space;
    /* A power of two, or 0. Each cell of the image's grids gets a border this wide of its own edge
     * pixels, and the mip chain ends where that border is one texel. */
    uint32_t extrude;
} image_options;

/* Equal for equal options. */
static inline uint64_t image_options_key(const image_options *options) {
    return (uint64_t)options->premultiply | (uint64_t)options->bleed << 4 |
           (uint64_t)options->no_mipmaps << 2 | (uint64_t)options->linear_light << 3 |
           (uint64_t)options->color_space << 8 | (uint64_t)options->extrude << 32;
}

#endif
