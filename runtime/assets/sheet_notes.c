/* What the artist said of a sheet's cells: boxes, events and properties. */
#include "runtime/assets/sheet.h"

#include "runtime/assets/scale.h"
#include "runtime/assets/search.h"

#include <kiln/frame.h>

#include <math.h>

/* ---- Boxes ---- */

static int order_cell_and_key(const void *cell, const void *item) {
    const kiln_box_key *key = item;
    uint32_t index = *(const uint32_t *)cell;
    return index < key->first_cell ? -1 : index - key->first_cell >= key->cell_count;
}

const kiln_box_key *kiln_box_key_at(const kiln_box_track *track, uint32_t cell) {
    return kiln_search(&cell, track->keys, track->key_count, sizeof *track->keys,
                       order_cell_and_key);
}

static float factor(float scale, bool flip) {
    return kiln_or_one(scale) * (flip ? -1.0f : 1.0f);
}

/* Takes points of the sprite's own space to where a pass would draw them. */
static void apply_placement(const kiln_placement *placement, float (*points)[2], size_t count) {
    float scale = factor(placement->scale, false);
    float across = scale * factor(placement->stretch_x, placement->flip_x);
    float up = scale * factor(placement->stretch_y, placement->flip_y);
    float sine = sinf(placement->rotation);
    float cosine = cosf(placement->rotation);
    const float *m = placement->matrix;
    for (float(*point)[2] = points; point < points + count; point++) {
        float x = placement->x + cosine * across * (*point)[0] - sine * up * (*point)[1];
        float y = placement->y + sine * across * (*point)[0] + cosine * up * (*point)[1];
        (*point)[0] = m ? m[0] * x + m[4] * y + m[8] * placement->z + m[12] : x;
        (*point)[1] = m ? m[1] * x + m[5] * y + m[9] * placement->z + m[13] : y;
    }
}

static kiln_box box_of(const kiln_box_search *search, const kiln_box_track *track,
                       const kiln_box_key *key) {
    kiln_place place = kiln_place_of(search->sheet, search->cell);
    float left = key->x - place.pivot_x;
    float top = place.pivot_y - key->y;
    float right = left + key->width;
    float bottom = top - key->height;
    float mark[1][2] = {{key->point_x - place.pivot_x, place.pivot_y - key->point_y}};
    kiln_box box = {.name = track->name,
                    .left = INFINITY,
                    .bottom = INFINITY,
                    .right = -INFINITY,
                    .top = -INFINITY,
                    .corners = {{left, bottom}, {right, bottom}, {right, top}, {left, top}},
                    .borders = key->borders,
                    .properties = track->properties};
    if (search->placement) {
        apply_placement(search->placement, box.corners, 4);
        apply_placement(search->placement, mark, 1);
    }
    box.x = mark[0][0];
    box.y = mark[0][1];
    for (int i = 0; i < 4; i++) {
        box.left = fminf(box.left, box.corners[i][0]);
        box.right = fmaxf(box.right, box.corners[i][0]);
        box.bottom = fminf(box.bottom, box.corners[i][1]);
        box.top = fmaxf(box.top, box.corners[i][1]);
    }
    return box;
}

bool kiln_box_next(kiln_box_search *search, kiln_box *box) {
    while (search->sheet && search->position < search->sheet->box_count) {
        const kiln_box_track *track = &search->sheet->boxes[search->position++];
        bool wanted = !search->name.hash || search->name.hash == track->name.hash;
        const kiln_box_key *key = wanted ? kiln_box_key_at(track, search->cell) : NULL;
        if (key) {
            *box = box_of(search, track, key);
            return true;
        }
    }
    return false;
}

bool kiln_sheet_find_box(const kiln_sheet_info *sheet, uint32_t cell, kiln_id name,
                         const kiln_placement *placement, kiln_box *box, kiln_error *error) {
    if (!kiln_have(sheet, "the sheet", error)) {
        return false;
    }
    kiln_box_search search = {sheet, cell, name, placement, 0};
    if (name.hash && kiln_box_next(&search, box)) {
        return true;
    }
    kiln_fail(error, KILN_ERROR_NOT_FOUND, "cell %u has no box \"%s\"", (unsigned)cell,
              kiln_id_text(name));
    return kiln_sheet_blame(sheet, error);
}

/* ---- Events and properties ---- */

const kiln_cell_note *kiln_note_of(const kiln_sheet_info *sheet, uint32_t cell) {
    static const kiln_cell_note empty = {0};
    const kiln_cell_note *note = sheet ? kiln_search(&cell, sheet->notes, sheet->note_count,
                                                     sizeof *note, kiln_order_by_number)
                                       : NULL;
    return note ? note : &empty;
}

kiln_properties kiln_sheet_cell_properties(const kiln_sheet_info *sheet, uint32_t index) {
    return kiln_note_of(sheet, index)->properties;
}

bool kiln_event_next(kiln_event_search *search, kiln_event *event) {
    if (!search->sheet || !search->clip) {
        return false;
    }
    for (; search->entered < search->cursor->entered; search->entered++, search->position = 0) {
        uint32_t frame = kiln_cursor_entered(search->cursor, search->clip, search->entered);
        const kiln_cell_note *note = kiln_note_of(search->sheet, search->clip->frames[frame].cell);
        if (search->position < note->event_count) {
            *event =
                (kiln_event){note->events[search->position++], frame, note->cell, note->properties};
            return true;
        }
    }
    return false;
}

uint32_t kiln_cursor_passed(const kiln_cursor *cursor, const kiln_sheet_info *sheet,
                            const kiln_clip *clip, kiln_id event) {
    kiln_event_search search = {.sheet = sheet, .clip = clip, .cursor = cursor};
    uint32_t count = 0;
    for (kiln_event found; kiln_event_next(&search, &found);) {
        count += found.name.hash == event.hash;
    }
    return count;
}
