#include "runtime/assets/rules.h"

#include "runtime/assets/sheet.h"

static bool has_shape(const kiln_box_key *key) {
    return kiln_is_near(key->x) && kiln_is_near(key->y) && kiln_is_near(key->point_x) &&
           kiln_is_near(key->point_y) && kiln_is_near(key->width) && key->width >= 0 &&
           kiln_is_near(key->height) && key->height >= 0;
}

static bool borders_fit(const kiln_box_key *key) {
    const kiln_borders *borders = &key->borders;
    return kiln_range_fits(borders->left, borders->right, (uint32_t)key->width) &&
           kiln_range_fits(borders->top, borders->bottom, (uint32_t)key->height);
}

static bool check_track(const kiln_sheet_info *sheet, const kiln_box_track *track,
                        kiln_error *error) {
    uint32_t first_free = 0;
    for (uint32_t i = 0; i < track->key_count; i++) {
        const kiln_box_key *key = &track->keys[i];
        if (!kiln_rule(
                key->cell_count > 0 && key->first_cell >= first_free &&
                    kiln_range_fits(key->first_cell, key->cell_count, kiln_cell_count(sheet)),
                error, "its keys overlap, or are for cells that the sheet lacks") ||
            !kiln_rule(has_shape(key), error, "its size or position is out of range") ||
            !kiln_rule(borders_fit(key), error, "its borders are larger than it is")) {
            return false;
        }
        first_free = key->first_cell + key->cell_count;
    }
    return kiln_rule(track == sheet->boxes || kiln_order_by_name(track - 1, track) <= 0, error,
                     "it is out of order") &&
           kiln_properties_check(track->properties, error);
}

bool kiln_sheet_check_notes(const kiln_sheet_info *sheet, kiln_error *error) {
    for (uint32_t i = 0; i < sheet->box_count; i++) {
        if (!check_track(sheet, &sheet->boxes[i], error)) {
            return kiln_blame(error, "box", kiln_id_text(sheet->boxes[i].name));
        }
    }
    for (uint32_t i = 0; i < sheet->note_count; i++) {
        const kiln_cell_note *note = &sheet->notes[i];
        if (!kiln_rule(note->cell < kiln_cell_count(sheet), error,
                       "a note is for cell %u, which it lacks", (unsigned)note->cell) ||
            !kiln_properties_check(note->properties, error)) {
            return false;
        }
        for (uint32_t shape = 0; shape < note->shape_count; shape++) {
            if (!kiln_map_object_check(&note->shapes[shape], error)) {
                return false;
            }
        }
    }
    return kiln_rule(kiln_is_near(sheet->shape_overhang) && sheet->shape_overhang >= 0, error,
                     "its shapes' overhang is out of range") &&
           kiln_rising(sheet, notes, note_count, kiln_order_by_number, error) &&
           kiln_properties_check(sheet->properties, error);
}
