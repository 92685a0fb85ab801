/* One cell of a sheet, or a whole image, and the material to draw it through. */
#ifndef CMD_KILNVIEW_SUBJECT_H
#define CMD_KILNVIEW_SUBJECT_H

#include <kiln/kiln.h>

/* It borrows from a generation. */
typedef struct subject {
    const kiln_sheet *sheet; /* NULL for an image */
    const kiln_texture *texture;
    uint32_t index;
    kiln_place place;              /* what is drawn is its whole frame */
    const kiln_material *material; /* both NULL for the built-in one */
    const kiln_material_info *material_info;
} subject;

/* A zeroed `material` is the sheet's own, or the built-in one. */
bool subject_of_sheet(subject *found, const kiln_generation *assets, const kiln_sheet_info *sheet,
                      uint32_t cell, kiln_id material, kiln_error *error);
bool subject_of_image(subject *found, const kiln_generation *assets, const kiln_image_info *image,
                      kiln_id material, kiln_error *error);

/* Fills `viewport` with it, with no anisotropy, depth or stencil. Changes the pass's camera. */
bool subject_draw(const subject *self, kiln_device *device, kiln_pass *pass, kiln_rect viewport,
                  bool blended, kiln_error *error);

#endif
