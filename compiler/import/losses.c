#include "compiler/import/losses.h"

#include <math.h>

#define KEPT_BY_ART "\nan art document keeps this"

/* Every label has a colour, whether or not the artist chose it. */
static bool says_anything(kiln_properties properties) {
    for (uint32_t i = 0; i < properties.count; i++) {
        const kiln_property *item = &properties.items[i];
        if (item->type == KILN_PROPERTY_MAP ? says_anything(item->members)
                                            : item->type != KILN_PROPERTY_COLOR) {
            return true;
        }
    }
    return false;
}

static void report_box(draft *draft, const art_sheet *sheet, const art_box *box) {
    bool bordered = false;
    for (uint32_t i = 0; i < box->track.key_count; i++) {
        const kiln_borders *borders = &box->track.keys[i].borders;
        bordered = bordered || borders->left || borders->top || borders->right || borders->bottom;
    }
    const char *lost = !box->gives_pivot                      ? ""
                       : bordered                             ? "nine-patch of the "
                       : says_anything(box->track.properties) ? "user data of the "
                                                              : NULL;
    if (lost) {
        report_sheet(draft, sheet, box->at, CODE_NOT_CARRIED,
                     "the %sbox \"%s\" is left out" KEPT_BY_ART, lost, box->track.name.text);
    }
}

static void report_user_data(draft *draft, const art_sheet *sheet) {
    place at = {.file = sheet->file};
    if (says_anything(sheet->properties)) {
        report_add(draft->report, CODE_NOT_CARRIED, at,
                   "the user data of the sprite and its layers is left out" KEPT_BY_ART);
    }
    for (uint32_t i = 0; i < sheet->clips.count; i++) {
        const kiln_clip *clip = &sheet->clips.items[i];
        bool colored = kiln_properties_color(clip->properties, kiln_id_of("color"), 0) != 0;
        if (clip->properties.count > (uint32_t)colored + (clip->description != NULL)) {
            report_add(draft->report, CODE_NOT_CARRIED, at,
                       "the properties of the clip \"%s\" are left out" KEPT_BY_ART,
                       clip->name.text);
        }
    }
    for (uint32_t i = 0; i < sheet->notes.count; i++) {
        if (says_anything(sheet->notes.items[i].properties)) {
            report_add(
                draft->report, CODE_NOT_CARRIED, at,
                "the events and properties of frames are left out, from frame %u" KEPT_BY_ART,
                sheet->notes.items[i].cell);
            return;
        }
    }
}

static void report_untimed_frames(draft *draft, const art_sheet *sheet) {
    bool *played = arena_new(&draft->arena, bool, sheet->frames.count);
    for (uint32_t i = 0; i < sheet->clips.count; i++) {
        const kiln_clip *clip = &sheet->clips.items[i];
        for (uint32_t frame = 0; frame < clip->frame_count; frame++) {
            played[clip->frames[frame].cell] = true;
        }
    }
    uint32_t count = 0;
    uint32_t first = 0;
    for (uint32_t cell = 0; cell < sheet->frames.count; cell++) {
        if (!played[cell] && sheet->frames.items[cell].duration_ms && count++ == 0) {
            first = cell;
        }
    }
    if (count) {
        report_add(draft->report, CODE_NOT_CARRIED, (place){.file = sheet->file},
                   "frames that are in no tag become cells without their durations: frame %u is "
                   "the first of %u",
                   first, count);
    }
}

void report_losses(draft *draft, const art_sheet *sheet) {
    for (uint32_t i = 0; i < sheet->boxes.count; i++) {
        report_box(draft, sheet, &sheet->boxes.items[i]);
    }
    report_user_data(draft, sheet);
    if (!sheet->image && sheet->clips.count) {
        report_untimed_frames(draft, sheet);
    }
}

void keep_pivot_inside(draft *draft, draft_sheet *sheet) {
    pivot wanted = sheet->pivot;
    sheet->pivot =
        (pivot){wanted.x > 0 ? fmin(wanted.x, 1) : 0, wanted.y > 0 ? fmin(wanted.y, 1) : 0};
    if (sheet->pivot.x != wanted.x || sheet->pivot.y != wanted.y) {
        const kiln_grid *grid = &sheet->grid;
        report_sheet(draft, sheet->source, sheet->source->pivot_at, CODE_NOT_CARRIED,
                     "the %s lies outside the %ux%u cell, so the pivot is on the nearest edge\n"
                     "to match the source, draw it %+g pixels to the right and %+g pixels down",
                     sheet->source->tileset ? "tile offset's origin" : "source's pivot",
                     grid->frame_width, grid->frame_height,
                     (sheet->pivot.x - wanted.x) * grid->frame_width,
                     (sheet->pivot.y - wanted.y) * grid->frame_height);
    }
}
