/* Making an image's smaller levels. */
#ifndef KILN_PIXELS_MIPS_H
#define KILN_PIXELS_MIPS_H

#include "runtime/pixels/bitmap.h"

/* Those of an image at the size limit. */
#define KILN_MAX_LEVEL_COUNT 15

typedef enum kiln_mip_filter {
    /* Colour is weighted by alpha. Where all is transparent the colours count equally, so that bled
     * colour survives. */
    KILN_MIP_COLOR,
    KILN_MIP_LIGHT, /* the same, of light and not of sRGB values */
    KILN_MIP_DATA,  /* each channel by itself */
} kiln_mip_filter;

/* Fills every level but the first. Each has half the sides of the one before, rounded down but at
 * least 1. A texel is the mean of the area of level 0 that it covers, and holds nothing from
 * outside that area, which clamping to a cell relies on. Only a lack of memory fails. */
bool kiln_mips_make(const kiln_bitmap *levels, uint32_t count, kiln_mip_filter filter,
                    const kiln_allocator *allocator, kiln_error *error);

typedef struct kiln_volume {
    kiln_bitmap first; /* the other layers follow it */
    uint32_t layer_count;
} kiln_volume;

/* Fills the next level of a volume. A texel is the mean of the box of `whole` that it covers. */
void kiln_mips_halve_volume(const kiln_volume *whole, const kiln_volume *half,
                            kiln_mip_filter filter);

#endif
