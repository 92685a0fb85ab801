#include "runtime/assets/sheet.h"

#include "runtime/assets/order.h"

static bool check_cell(const kiln_sheet_info *sheet, uint32_t index, kiln_error *error) {
    if (!kiln_have(sheet, "the sheet", error)) {
        return false;
    }
    uint32_t count = kiln_cell_count(sheet);
    if (index < count) {
        return true;
    }
    kiln_fail(error, KILN_ERROR_NOT_FOUND, "there is no cell %u; the last is %u", (unsigned)index,
              (unsigned)(count - 1));
    return kiln_sheet_blame(sheet, error);
}

uint32_t kiln_sheet_cell_count(const kiln_sheet_info *sheet) {
    return sheet ? kiln_cell_count(sheet) : 0;
}

bool kiln_sheet_place(const kiln_sheet_info *sheet, uint32_t index, kiln_place *place,
                      kiln_error *error) {
    if (!check_cell(sheet, index, error)) {
        return false;
    }
    *place = kiln_place_of(sheet, index);
    return true;
}

bool kiln_sheet_cell(const kiln_sheet_info *sheet, uint32_t index, kiln_cell *cell,
                     kiln_error *error) {
    if (!check_cell(sheet, index, error)) {
        return false;
    }
    kiln_place place = kiln_place_of(sheet, index);
    *cell = (kiln_cell){
        .image = sheet->place_count ? sheet->pages[place.page] : sheet->image,
        .x = place.x,
        .y = place.y,
        .width = place.width,
        .height = place.height,
        .offset_x = (float)place.trim_x - place.pivot_x,
        .offset_y = place.pivot_y - (float)(place.trim_y + place.height),
    };
    return true;
}

static const void *found_or_fail(const void *found, const kiln_sheet_info *sheet, const char *what,
                                 kiln_id name, kiln_error *error) {
    if (!found) {
        kiln_fail(error, KILN_ERROR_NOT_FOUND, "there is no %s \"%s\"", what, kiln_id_text(name));
        kiln_sheet_blame(sheet, error);
    }
    return found;
}

const kiln_view *kiln_sheet_find_view(const kiln_sheet_info *sheet, kiln_id name,
                                      kiln_error *error) {
    if (!kiln_have(sheet, "the sheet", error)) {
        return NULL;
    }
    const void *found = kiln_find_named(sheet->views, sheet->view_count, sizeof(kiln_view), name);
    return found_or_fail(found, sheet, "view", name, error);
}

const kiln_orientation *kiln_sheet_find_orientation(const kiln_sheet_info *sheet, kiln_id name,
                                                    kiln_error *error) {
    if (!kiln_have(sheet, "the sheet", error)) {
        return NULL;
    }
    const void *found = kiln_find_named(sheet->orientations, sheet->orientation_count,
                                        sizeof(kiln_orientation), name);
    return found_or_fail(found, sheet, "orientation", name, error);
}

const kiln_autotile *kiln_sheet_find_autotile(const kiln_sheet_info *sheet, kiln_id name,
                                              kiln_error *error) {
    if (!kiln_have(sheet, "the sheet", error)) {
        return NULL;
    }
    const void *found =
        kiln_find_named(sheet->autotiles, sheet->autotile_count, sizeof(kiln_autotile), name);
    return found_or_fail(found, sheet, "autotile", name, error);
}

/* The next clip, if it has the same name. */
static const kiln_clip *next_facing(const kiln_sheet_info *sheet, const kiln_clip *clip) {
    bool last = clip == &sheet->clips[sheet->clip_count - 1];
    return !last && clip[1].name.hash == clip->name.hash ? clip + 1 : NULL;
}

const kiln_clip *kiln_sheet_find_clip(const kiln_sheet_info *sheet, kiln_id name, kiln_id facing,
                                      kiln_error *error) {
    if (!kiln_have(sheet, "the sheet", error)) {
        return NULL;
    }
    const kiln_clip *first =
        kiln_find_named(sheet->clips, sheet->clip_count, sizeof(kiln_clip), name);
    if (!found_or_fail(first, sheet, "clip", name, error)) {
        return NULL;
    }
    for (const kiln_clip *clip = first; clip; clip = next_facing(sheet, clip)) {
        if (clip->facing.hash == facing.hash) {
            return clip;
        }
    }
    if (facing.hash) {
        kiln_fail(error, KILN_ERROR_NOT_FOUND, "clip \"%s\" has no facing \"%s\"",
                  kiln_id_text(first->name), kiln_id_text(facing));
    } else if (next_facing(sheet, first)) {
        kiln_fail(error, KILN_ERROR_AMBIGUOUS,
                  "clip \"%s\" has several facings; name one, such as \"%s\"",
                  kiln_id_text(first->name), kiln_id_text(first->facing));
    } else {
        return first;
    }
    kiln_sheet_blame(sheet, error);
    return NULL;
}

bool kiln_sheet_tile_at(const kiln_sheet_info *sheet, uint32_t base, double time_ms, uint32_t *cell,
                        kiln_error *error) {
    if (!check_cell(sheet, base, error)) {
        return false;
    }
    const kiln_clip_frame only = {base, 1};
    const kiln_clip still = {.target = base, .frames = &only, .frame_count = 1};
    const kiln_clip *clip =
        kiln_search(&still, sheet->clips, sheet->tileset ? sheet->clip_count : 0, sizeof still,
                    kiln_order_tile_clips);
    return kiln_clip_cell_at(clip ? clip : &still, time_ms, cell, error) ||
           kiln_sheet_blame(sheet, error);
}
