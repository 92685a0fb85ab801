/* What the inspector says of a sheet, its clip, and the cell on show. */
#include "cmd/kilnview/browser.h"
#include "cmd/kilnview/marks.h"
#include "runtime/assets/sheet.h"

static void describe_whole(ui *ui, box *rest, const kiln_sheet_info *sheet) {
    const kiln_grid *grid = &sheet->grid;
    if (sheet->image.hash) {
        ui_label(ui, inspector_row(ui, rest, "image"), COLOR_TEXT, "%s", sheet->image.text);
        ui_label(ui, inspector_row(ui, rest, "grid"), COLOR_TEXT, "%u × %u of %u × %u px",
                 grid->columns, grid->rows, grid->frame_width, grid->frame_height);
    }
    ui_label(ui, inspector_row(ui, rest, "material"), COLOR_TEXT, "%s",
             sheet->material.hash ? sheet->material.text : "built in");
    for (uint32_t i = 0; i < sheet->autotile_count; i++) {
        const kiln_autotile *rule = &sheet->autotiles[i];
        ui_label(ui, inspector_row(ui, rest, i ? "" : "autotile"), COLOR_TEXT, "%s, %u tiles",
                 rule->name.text, rule->tile_count + rule->case_count);
    }
    inspector_class(ui, rest, sheet->class_name, sheet->properties);
}

static void describe_cell(ui *ui, box *rest, const kiln_sheet_info *sheet, uint32_t cell) {
    char text[64];
    if (sheet->image.hash) {
        snprintf(text, sizeof text, "%u: row %u, column %u", cell, cell / sheet->grid.columns,
                 cell % sheet->grid.columns);
    } else {
        snprintf(text, sizeof text, "%u (0 to %u)", cell, kiln_cell_count(sheet) - 1);
    }
    inspector_section(ui, rest, COLOR_TEXT, "cell", text);
    for (uint32_t i = 0; i < sheet->orientation_count; i++) {
        if (sheet->orientations[i].cell == cell) {
            ui_label(ui, inspector_row(ui, rest, "its name"), COLOR_TEXT, "%s",
                     sheet->orientations[i].name.text);
        }
    }
    kiln_place place = kiln_place_of(sheet, cell);
    if (sheet->place_count) {
        ui_label(ui, inspector_row(ui, rest, "frame"), COLOR_TEXT, "%u × %u, kept %u × %u",
                 place.frame_width, place.frame_height, place.width, place.height);
        ui_label(ui, inspector_row(ui, rest, "page"), COLOR_TEXT, "%s",
                 sheet->pages[place.page].text);
    }
    ui_label(ui, inspector_row(ui, rest, "pivot"), COLOR_TEXT, "%g, %g px", place.pivot_x,
             place.pivot_y);
    const kiln_cell_note *note = kiln_note_of(sheet, cell);
    for (uint32_t i = 0; i < note->event_count; i++) {
        ui_label(ui, inspector_row(ui, rest, "event"), COLOR_EVENT, "%s", note->events[i].text);
    }
    inspector_class(ui, rest, note->class_name, note->properties);
}

static void describe_box(ui *ui, box *rest, const kiln_box_key *key) {
    ui_label(ui, inspector_row(ui, rest, "at"), COLOR_TEXT, "%g, %g, %g × %g px", key->x, key->y,
             key->width, key->height);
    ui_label(ui, inspector_row(ui, rest, "point"), COLOR_TEXT, "%g, %g", key->point_x,
             key->point_y);
    if (has_borders(key->borders)) {
        ui_label(ui, inspector_row(ui, rest, "borders"), COLOR_TEXT, "←%u ↑%u →%u ↓%u",
                 key->borders.left, key->borders.top, key->borders.right, key->borders.bottom);
    }
}

void describe_sheet(const browser *self, ui *ui, box *rest, const void *info) {
    const kiln_sheet_info *sheet = info;
    describe_whole(ui, rest, sheet);
    const kiln_clip *clip = browser_get_clip(self);
    if (clip && clip->properties.count) {
        inspector_section(ui, rest, COLOR_TEXT, "clip", clip->name.text);
        inspector_properties(ui, rest, clip->properties);
    }
    describe_cell(ui, rest, sheet, self->cell);
    for (uint32_t i = 0; i < sheet->box_count; i++) {
        const kiln_box_key *key = kiln_box_key_at(&sheet->boxes[i], self->cell);
        if (key) {
            inspector_section(ui, rest, color_of_mark(i), "box", sheet->boxes[i].name.text);
            describe_box(ui, rest, key);
            inspector_properties(ui, rest, sheet->boxes[i].properties);
        }
    }
}
