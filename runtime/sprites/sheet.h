/* Sheets and fonts from the inside. */
#ifndef KILN_SPRITES_SHEET_H
#define KILN_SPRITES_SHEET_H

#include "runtime/gpu/device.h"

#include <kiln/sprite.h>

struct kiln_sheet {
    kiln_resource resource;
    const kiln_sheet_info *info;
    const kiln_texture *texture;
    const kiln_material *material; /* or NULL */
};

struct kiln_font {
    kiln_resource resource;
    const kiln_font_info *info;
    const kiln_texture **pages;
};

#endif
