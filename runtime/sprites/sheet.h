/* Sheets and fonts from the inside. */
#ifndef KILN_SPRITES_SHEET_H
#define KILN_SPRITES_SHEET_H

#include "runtime/draw/pass.h"

#include <kiln/sprite.h>

/* A kiln_place, ready to draw. */
typedef struct kiln_moved_cell {
    const kiln_texture *page;
    kiln_cutout cutout;
    kiln_move move;
} kiln_moved_cell;

struct kiln_sheet {
    kiln_resource resource;
    const kiln_sheet_info *info;
    kiln_quad_source source;      /* on an atlas, with the first page */
    kiln_cutout first;            /* of a grid, with a last level that suits every cell */
    uint32_t steps[2];            /* what a column adds to its texels, and what a row takes away */
    uint64_t per_column;          /* for kiln_row_of */
    float reach;                  /* no frame has a point farther along an axis from its pivot */
    const kiln_moved_cell *moved; /* by cell; NULL unless it is on an atlas */
};

/* Divides by the columns, with no slow division. It is exact for any grid that fits an image. */
static inline uint32_t kiln_row_of(const kiln_sheet *sheet, uint32_t index) {
    return (uint32_t)(index * sheet->per_column >> 40);
}

static inline kiln_cutout kiln_sheet_cutout(const kiln_sheet *sheet, uint32_t index) {
    if (sheet->moved) {
        return sheet->moved[index].cutout;
    }
    kiln_cutout cutout = sheet->first;
    uint32_t row = kiln_row_of(sheet, index);
    cutout.texels[0] += (index - row * sheet->info->grid.columns) * sheet->steps[0];
    cutout.texels[1] -= row * sheet->steps[1];
    return cutout;
}

struct kiln_font {
    kiln_resource resource;
    const kiln_font_info *info;
    const kiln_texture **pages;
    const kiln_catalogue *catalogue; /* or NULL */
    /* Once they have been asked for. The device's mutex guards these two, and the arena. */
    void *tables;
    bool tables_read;
};

#endif
