/* Making an image's smaller levels. */
#ifndef COMPILER_IMAGE_MIPS_H
#define COMPILER_IMAGE_MIPS_H

#include "compiler/image/image.h"

/* Those of an image at the size limit. */
#define MAX_LEVEL_COUNT 15

typedef enum mip_filter {
    /* Colour is weighted by alpha. Where all is transparent the colours count equally, so that bled
     * colour survives. */
    MIP_COLOR,
    MIP_LIGHT, /* the same, of light and not of sRGB values */
    MIP_DATA,  /* each channel by itself */
} mip_filter;

/* Fills every level but the first. Each has half the sides of the one before, rounded down but at
 * least 1. A texel is the mean of the area of level 0 that it covers, and holds nothing from
 * outside that area, which clamping to a cell relies on. */
void mips_make(const bitmap *levels, uint32_t count, mip_filter filter);

#endif
