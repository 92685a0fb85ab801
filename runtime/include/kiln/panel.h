/* Drawing art at another size: nine-slice panels, repeated backgrounds, and parts of a picture.
 * What kiln/sprite.h says of materials, placements and paints holds here too. */
#ifndef KILN_PANEL_H
#define KILN_PANEL_H

#include <kiln/sprite.h>

/* A rectangle that is filled with art. Corners keep their size, and edges their thickness, until
 * the panel is smaller than its borders: then those shrink to fit. */
typedef struct kiln_panel {
    float width, height; /* with 0 or less, nothing is drawn */

    /* The art. With all three zeroed it is the cell's first box that has borders, else all of it.
     */
    kiln_id box;          /* one of the cell's, by name */
    kiln_rect part;       /* in place of a box: from the top left of the frame or the image */
    kiln_borders borders; /* in place of the box's */

    bool repeat;              /* what lies between the borders is repeated, and not stretched */
    float scroll_x, scroll_y; /* how far the repeats are moved to the right, and up */
} kiln_panel;

/* With its bottom left at the placement. Repeats that the camera cannot see cost nothing, and one
 * call draws at most 1,048,576 pieces. */
KILN_API bool kiln_pass_add_panel(kiln_pass *pass, const kiln_sheet *sheet, uint32_t cell,
                                  const kiln_panel *panel, const kiln_placement *placement,
                                  const kiln_paint *paint, kiln_error *error);

/* The same from a texture, which has no boxes. */
KILN_API bool kiln_pass_add_image_panel(kiln_pass *pass, const kiln_texture *texture,
                                        const kiln_panel *panel, const kiln_placement *placement,
                                        const kiln_paint *paint, kiln_error *error);

/* A part of a cell's frame, just where kiln_pass_add_sprite would draw it: a gauge, say. Here and
 * in the next, `part` is measured from the top left, and one of no size draws nothing. */
KILN_API bool kiln_pass_add_sprite_part(kiln_pass *pass, const kiln_sheet *sheet, uint32_t cell,
                                        kiln_rect part, const kiln_placement *placement,
                                        const kiln_paint *paint, kiln_error *error);

/* A part of a texture, with its own bottom left at the placement. */
KILN_API bool kiln_pass_add_image_part(kiln_pass *pass, const kiln_texture *texture, kiln_rect part,
                                       const kiln_placement *placement, const kiln_paint *paint,
                                       kiln_error *error);

#endif
