/* The built-in materials of distance fields, and of text with a look. */
#ifndef KILN_MATERIALS_LETTERING_H
#define KILN_MATERIALS_LETTERING_H

#include "runtime/gpu/device.h"

/* The shaders have these numbers too. */
enum {
    KILN_LOOK_PAGES = 4,
    KILN_LOOK_GLYPHS = 12,      /* what the varyings of GLES 3 leave room for */
    KILN_LOOK_STEPS = 32,       /* to a pixel */
    KILN_LOOK_MIDDLE = 1 << 17, /* the step at a square's bottom left */
};

typedef struct kiln_look_glyph {
    uint32_t across,
        up;         /* of its bottom left: 14 bits for the page's texel, then 18 for the step */
    uint32_t shape; /* 12 bits of width, 12 of height, 2 of page, and whether it is colored */
    uint32_t color; /* with red in the low byte */
} kiln_look_glyph;

/* An instance of the device's look_square. */
typedef struct kiln_look_square {
    float column, row, count;
    kiln_look_glyph glyphs[KILN_LOOK_GLYPHS];
} kiln_look_square;

/* Makes the device's distance_material, look_material and look_square. */
bool kiln_lettering_start(kiln_device *device, kiln_error *error);

#endif
