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
    KILN_LOOK_FULL_TINT = 4096,
    KILN_LOOK_TRAITS = 2, /* which of the material's parameters has the pages' traits */
};

typedef struct kiln_look_glyph {
    uint32_t across,
        up;         /* of its bottom left: 14 bits for the page's texel, then 18 for the step */
    uint32_t shape; /* 12 bits of width, 12 of height, 2 of page, and whether it is colored */
    uint32_t color; /* with red in the low byte */
} kiln_look_glyph;

/* An instance of the device's look_square. It has its text's placement, so that pieces of text
 * can share a draw, and that in three attributes, which is all that the glyphs leave. */
typedef struct kiln_look_square {
    int32_t left, bottom;
    uint32_t tint[2]; /* kiln_pairs */
    float linear[4];  /* these two as a kiln_instance's */
    float origin[3];
    float form; /* a whole number: a bit for each flip, 4 for the count of glyphs, then the side */
    kiln_look_glyph glyphs[KILN_LOOK_GLYPHS];
} kiln_look_square;

/* Makes the device's distance_material, look_material and look_square. */
bool kiln_lettering_start(kiln_device *device, kiln_error *error);

#endif
