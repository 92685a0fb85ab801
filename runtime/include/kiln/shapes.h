/* Rectangles, lines and circles of one colour. They need no assets, and neighbours share a draw.
 *
 * No pixel of a shape is drawn twice, so a translucent one is even. `paint` may be NULL, and cannot
 * have a material. A call that fails adds nothing. */
#ifndef KILN_SHAPES_H
#define KILN_SHAPES_H

#include <kiln/frame.h>

typedef struct kiln_ink {
    float color[4]; /* RGBA, with straight alpha */
    /* The thickness of a line, or of an outline, which lies inside its shape. With 0 a shape is
     * filled, and a line is one unit thick. */
    float width;
    bool crisp;                      /* a circle's edges are not smoothed; the others' never are */
    const kiln_placement *placement; /* of the space that the coordinates are in, or NULL */
} kiln_ink;

/* From the corner (x, y). A negative size extends to the left, or down. */
KILN_API bool kiln_pass_add_rectangle(kiln_pass *pass, float x, float y, float width, float height,
                                      const kiln_ink *ink, const kiln_paint *paint,
                                      kiln_error *error);

/* It ends squarely at its two points. */
KILN_API bool kiln_pass_add_line(kiln_pass *pass, float from_x, float from_y, float to_x,
                                 float to_y, const kiln_ink *ink, const kiln_paint *paint,
                                 kiln_error *error);

/* A radius of 0 or less draws nothing. */
KILN_API bool kiln_pass_add_circle(kiln_pass *pass, float x, float y, float radius,
                                   const kiln_ink *ink, const kiln_paint *paint, kiln_error *error);

#endif
