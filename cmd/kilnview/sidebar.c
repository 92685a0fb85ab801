/* The filter and the list of assets. */
#include "cmd/kilnview/browser.h"

static void draw_entry(ui *ui, const void *user, uint32_t row, box area) {
    const entry *shown = (const entry *)user + row;
    badge kind = shown->view->choose_badge(shown->id);
    ui_label(ui, cut_right(&area, ui_measure(ui, kind.noun)), kind.color, "%s", kind.noun);
    cut_right(&area, UI_GAP);
    ui_label(ui, area, COLOR_TEXT, "%s", shown->id->text);
}

static void draw_filter(browser *self, ui *ui, box area) {
    if (ui->pointer.clicked) {
        self->typing = ui_is_over(ui, area);
    }
    ui_fill(ui, area, COLOR_CANVAS);
    ui_outline(ui, area, self->typing ? COLOR_ACCENT : COLOR_RAISED);
    area = inset(area, UI_GAP, 0);
    char count[16];
    snprintf(count, sizeof count, " %u", self->entry_count);
    ui_label(ui, cut_right(&area, ui_measure(ui, count)), COLOR_FAINT, "%s", count);
    if (self->typing || *self->filter) {
        ui_label(ui, area, COLOR_TEXT, "%s%s", self->filter, self->typing ? "_" : "");
    } else {
        ui_label(ui, area, COLOR_FAINT, "/ to filter");
    }
}

void draw_sidebar(browser *self, ui *ui, box area) {
    ui_clip(ui, area);
    ui_fill(ui, area, COLOR_PANEL);
    draw_filter(self, ui, inset(cut_top(&area, 2 * UI_ROW), 8, 8));
    list entries = {.area = area,
                    .count = self->entry_count,
                    .selected = self->position,
                    .first = &self->first_entry,
                    .reveal = self->reveal,
                    .draw_row = draw_entry,
                    .user = self->entries};
    if (ui_list(ui, &entries)) {
        browser_select(self, entries.selected);
    }
}
