/* Cutting pieces out of a cell or a texture: what panels and parts have in common. */
#ifndef KILN_SPRITES_PICTURE_H
#define KILN_SPRITES_PICTURE_H

#include "runtime/sprites/quads.h"
#include "runtime/sprites/sheet.h"
#include "runtime/sprites/slices.h"

/* A cell's frame, or a texture. */
typedef struct kiln_picture {
    kiln_quad_source source;
    kiln_cutout cutout;
    const kiln_move *move; /* or NULL */
    uint32_t width, height;
} kiln_picture;

kiln_picture kiln_picture_of_texture(const kiln_texture *texture);

bool kiln_picture_of_cell(const kiln_sheet *sheet, uint32_t cell, kiln_picture *found,
                          kiln_error *error);

bool kiln_picture_check_part(const kiln_picture *art, kiln_rect part, kiln_error *error);

/* Makes the pass's new instance a cell of its own, which reads nothing of the rest of the picture,
 * and gives its cutout. The slices' texels are from the picture's bottom left. */
kiln_cutout kiln_picture_cut(const kiln_pass *pass, kiln_instance *instance,
                             const kiln_picture *art, kiln_slice across, kiln_slice up);

uint32_t kiln_picture_bottom_of(const kiln_picture *art, kiln_rect part);

#endif
