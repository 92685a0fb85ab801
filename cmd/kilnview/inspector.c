/* The right of the window: the cell as its material draws it, the facts, and the clips. */
#include "cmd/kilnview/browser.h"
#include "cmd/kilnview/subject.h"

#include <math.h>

#define PREVIEW_HEIGHT 240.0f
#define NAME_WIDTH 80.0f

box inspector_row(ui *ui, box *rest, const char *name) {
    box row = cut_top(rest, UI_ROW);
    ui_label(ui, cut_left(&row, NAME_WIDTH), COLOR_FAINT, "%s", name);
    return row;
}

static box fit(box room, const kiln_place *place) {
    float width = (float)place->frame_width, height = (float)place->frame_height;
    float zoom = fminf(room.width / width, room.height / height);
    zoom = zoom > 1 ? floorf(zoom) : zoom;
    width = fmaxf(floorf(width * zoom), 1);
    height = fmaxf(floorf(height * zoom), 1);
    return (box){floorf(room.x + (room.width - width) / 2),
                 floorf(room.y + (room.height - height) / 2), width, height};
}

static bool draw_subject(const browser *self, ui *ui, const kiln_sheet_info *sheet, box area,
                         kiln_error *error) {
    const entry *shown = browser_get_entry(self);
    kiln_id material = shown->view->kind == KILN_KIND_MATERIAL ? *shown->id : (kiln_id){0};
    subject subject;
    if (!subject_of_sheet(&subject, self->assets, sheet, self->cell, material, error)) {
        return false;
    }
    box cell = fit(inset(area, UI_GAP, UI_GAP), &subject.place);
    float scale = (float)ui->scale;
    kiln_rect viewport = {(int32_t)(cell.x * scale), (int32_t)(cell.y * scale),
                          (uint32_t)(cell.width * scale), (uint32_t)(cell.height * scale)};
    bool drawn = subject_draw(&subject, ui->device, ui->pass, viewport, true, error);
    kiln_pass_set_camera(ui->pass, &ui->camera);
    if (drawn && self->grid) {
        ui_outline(ui, inset(cell, -1, -1), COLOR_FAINT);
    }
    if (drawn && self->pivot) {
        ui_cross(ui, cell.x + sheet->pivot_x * cell.width, cell.y + sheet->pivot_y * cell.height,
                 COLOR_ACCENT);
    }
    return drawn;
}

static void draw_preview(const browser *self, ui *ui, const kiln_sheet_info *sheet, box area) {
    ui_checks(ui, area, self->light);
    kiln_error error;
    if (!draw_subject(self, ui, sheet, area, &error)) {
        ui_fill(ui, area, COLOR_CANVAS);
        area = inset(area, UI_GAP, UI_GAP);
        ui_paragraph(ui, &area, COLOR_ERROR,
                     error.code == KILN_ERROR_NOT_RESIDENT ? "It failed to load." : error.message);
    }
}

static void draw_clip(ui *ui, const void *user, uint32_t row, box area) {
    const kiln_clip *clip = (const kiln_clip *)user + row;
    double total_ms = 0;
    for (uint32_t i = 0; i < clip->frame_count; i++) {
        total_ms += clip->frames[i].duration_ms;
    }
    char length[64];
    snprintf(length, sizeof length, " %.0f ms %s", total_ms, clip->loop ? "loop" : "once");
    ui_label(ui, cut_right(&area, ui_measure(ui, length)), COLOR_FAINT, "%s", length);
    ui_label(ui, area, COLOR_TEXT, "%s %s", clip->name.text,
             clip->facing.hash ? clip->facing.text : "");
}

static void draw_clips(browser *self, ui *ui, const kiln_sheet_info *sheet, box area) {
    box heading = cut_top(&area, UI_ROW + 4);
    ui_fill(ui, heading, COLOR_RAISED);
    const kiln_clip *clip = browser_get_clip(self);
    if (clip) {
        ui_label(ui, inset(heading, UI_GAP, 0), COLOR_FAINT, "clips: frame %u of %u%s",
                 self->cursor.frame + 1, clip->frame_count, self->paused ? ", paused" : "");
    } else {
        ui_label(ui, inset(heading, UI_GAP, 0), COLOR_FAINT, "clips");
    }
    list clips = {.area = area,
                  .count = sheet->clip_count,
                  .selected = self->clip,
                  .first = &self->first_clip,
                  .reveal = self->reveal,
                  .draw_row = draw_clip,
                  .user = sheet->clips};
    if (ui_list(ui, &clips)) {
        browser_play_clip(self, clips.selected);
    }
}

void draw_inspector(browser *self, ui *ui, box area) {
    ui_clip(ui, area);
    ui_fill(ui, area, COLOR_PANEL);
    const entry *shown = browser_get_entry(self);
    const kiln_sheet_info *sheet = browser_get_sheet(self);
    if (!shown) {
        return;
    }
    if (sheet) {
        draw_preview(self, ui, sheet, cut_top(&area, fminf(PREVIEW_HEIGHT, area.height / 2)));
    }
    box text = inset(area, UI_GAP, UI_GAP);
    ui_paragraph(ui, &text, COLOR_ACCENT, shown->id->text);
    if (sheet && sheet->description && shown->view->sheet == OWN_SHEET) {
        ui_paragraph(ui, &text, COLOR_TEXT, sheet->description);
    }
    cut_top(&text, UI_GAP / 2);
    shown->view->describe(self, ui, &text, shown->id);
    if (sheet && sheet->clip_count) {
        draw_clips(self, ui, sheet, cut_bottom(&area, text.height));
    }
}
