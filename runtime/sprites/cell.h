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

/* By its bits, so that the zero of kiln_scale is not taken for a field that is left out. */
static inline bool kiln_only_moves(const kiln_placement *placement) {
    _Static_assert(offsetof(kiln_placement, matrix) - offsetof(kiln_placement, z) == 24,
                   "these are all its floats after X and Y");
    const char *floats = (const char *)placement + offsetof(kiln_placement, z);
    return !(kiln_two_words(floats) | kiln_two_words(floats + 8) | kiln_two_words(floats + 16) |
             (uintptr_t)placement->matrix | (uintptr_t)placement->tint);
}

/* Most sprites have no paint, are only moved, and go where the one before did. Those join the
 * plain run, which there must be, by shorter ways. */
static inline bool kiln_is_like_the_last(const kiln_pass *pass, const kiln_sheet *sheet,
                                         uint32_t cell, const kiln_placement *placement) {
    const kiln_quad_source *last = &pass->last_key.source;
    return pass->plain_run->count < UINT32_MAX && kiln_only_moves(placement) &&
           cell < kiln_cell_count(sheet->info) && last->texture == kiln_page_of(sheet, cell) &&
           last->material == sheet->source.material && kiln_cuts_alike(last, &sheet->source) &&
           kiln_pass_has_room(pass, sizeof(kiln_whole_instance));
}

/* kiln_pass_add_sprite, for all that is no spot. */
bool kiln_add_whole_sprite(kiln_pass *pass, const kiln_sheet *sheet, uint32_t cell,
                           const kiln_placement *placement, const kiln_paint *paint,
                           kiln_error *error);

#endif
