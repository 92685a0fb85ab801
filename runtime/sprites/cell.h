/* Adding a sheet's cells to a pass: what sprites and tiles have in common. */
#ifndef KILN_SPRITES_CELL_H
#define KILN_SPRITES_CELL_H

#include "runtime/assets/sheet.h"
#include "runtime/sprites/quads.h"
#include "runtime/sprites/sheet.h"

static inline const kiln_texture *kiln_page_of(const kiln_sheet *sheet, uint32_t index) {
    return sheet->moved ? sheet->moved[index].page : sheet->source.texture;
}

/* Makes the pass ready for an instance of cell `index`. */
static inline bool kiln_use_cell(const kiln_quads *quads, const kiln_sheet *sheet, uint32_t index,
                                 const kiln_placement *placement, kiln_error *error) {
    if (index >= kiln_cell_count(sheet->info)) {
        return kiln_sheet_cell(sheet->info, index, &(kiln_cell){0}, error);
    }
    const kiln_quad_source *source = &sheet->source;
    kiln_quad_source page;
    if (sheet->moved && sheet->moved[index].page != source->texture) {
        page = *source;
        page.texture = sheet->moved[index].page;
        source = &page;
    }
    return kiln_quads_use(quads, source, error) && kiln_quads_check_z(quads, placement, error);
}

/* Finishes the pass's new instance, unless that is NULL. */
static inline bool kiln_cut_cell(const kiln_pass *pass, kiln_instance *instance,
                                 const kiln_sheet *sheet, uint32_t index,
                                 const kiln_placement *placement) {
    if (!instance) {
        return false;
    }
    if (sheet->source.cells == KILN_CELL_MOVED) {
        memcpy((char *)instance + pass->instance_size - sizeof(kiln_move),
               &sheet->moved[index].move, sizeof(kiln_move));
    }
    kiln_instance_cut(instance, kiln_sheet_cutout(sheet, index), placement);
    return true;
}

/* As kiln_use_cell, within one call, whose paint is resolved again only when `*page` changes. */
static inline bool kiln_use_next_cell(const kiln_quads *quads, const kiln_sheet *sheet,
                                      uint32_t index, const kiln_placement *placement,
                                      const kiln_texture **page, kiln_error *error) {
    if (index < kiln_cell_count(sheet->info) && *page == kiln_page_of(sheet, index)) {
        return kiln_quads_check_z(quads, placement, error);
    }
    if (!kiln_use_cell(quads, sheet, index, placement, error)) {
        return false;
    }
    *page = kiln_page_of(sheet, index);
    return true;
}

#endif
