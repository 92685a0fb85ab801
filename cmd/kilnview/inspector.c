/* The right of the window: a preview, the facts, and the clips or layers. */
#include "cmd/kilnview/browser.h"

#include <inttypes.h>
#include <math.h>

#define NAME_WIDTH 80.0f
#define COLOR_PROPERTY 0x6CB8DCFFu
#define INDENT 12.0f
#define TALLEST_FACTS 100000.0f

box inspector_row(ui *ui, box *rest, const char *name) {
    box row = cut_top(rest, UI_ROW);
    ui_label(ui, cut_left(&row, NAME_WIDTH), COLOR_FAINT, "%s", name);
    return row;
}

void inspector_section(ui *ui, box *rest, uint32_t color, const char *noun, const char *name) {
    cut_top(rest, UI_GAP / 2);
    ui_fill(ui, cut_top(rest, 1), COLOR_RAISED);
    cut_top(rest, UI_GAP / 2);
    ui_label(ui, inspector_row(ui, rest, noun), color, "%s", name);
}

static void draw_value(ui *ui, box *rest, box row, const kiln_property *property) {
    switch (property->type) {
    case KILN_PROPERTY_TEXT:
    case KILN_PROPERTY_FILE: {
        const char *text = property->text ? property->text : "";
        if (ui_measure(ui, text) <= row.width) {
            ui_label(ui, row, COLOR_TEXT, "%s", text);
        } else {
            ui_paragraph(ui, rest, COLOR_TEXT, text);
        }
        break;
    }
    case KILN_PROPERTY_INTEGER:
    case KILN_PROPERTY_OBJECT:
        ui_label(ui, row, COLOR_TEXT, "%s%" PRId64,
                 property->type == KILN_PROPERTY_OBJECT ? "object " : "", property->integer);
        break;
    case KILN_PROPERTY_NUMBER:
        ui_label(ui, row, COLOR_TEXT, "%.9g", property->number);
        break;
    case KILN_PROPERTY_BOOL:
        ui_label(ui, row, COLOR_TEXT, "%s", property->integer ? "true" : "false");
        break;
    case KILN_PROPERTY_COLOR:
        ui_fill(ui, inset(cut_left(&row, UI_ROW), 4, 4), (uint32_t)property->integer);
        ui_label(ui, row, COLOR_TEXT, "#%08" PRIX64, (uint64_t)property->integer);
        break;
    case KILN_PROPERTY_MAP:
    case KILN_PROPERTY_LIST:
        ui_label(ui, row, COLOR_FAINT, "%s", property->type_name ? property->type_name : "");
        break;
    }
}

/* A catalogue's properties are at most KILN_MAX_PROPERTY_DEPTH deep. */
void inspector_properties(ui *ui, box *rest, kiln_properties properties) {
    for (uint32_t i = 0; i < properties.count && rest->height > 0; i++) {
        const kiln_property *property = &properties.items[i];
        const char *name = property->name.hash ? property->name.text : "•";
        box row = cut_top(rest, UI_ROW);
        float width = fminf(ui_measure(ui, name) + UI_GAP, floorf(row.width * 0.6f));
        ui_label(ui, cut_left(&row, fmaxf(width, NAME_WIDTH)), COLOR_PROPERTY, "%s", name);
        box within = *rest;
        cut_left(&within, INDENT);
        draw_value(ui, &within, row, property);
        inspector_properties(ui, &within, property->members);
        cut_top(rest, rest->height - within.height);
    }
}

void inspector_class(ui *ui, box *rest, kiln_id class_name, kiln_properties properties) {
    if (class_name.hash) {
        ui_label(ui, inspector_row(ui, rest, "class"), COLOR_TEXT, "%s", class_name.text);
    }
    inspector_properties(ui, rest, properties);
}

static void draw_clip(ui *ui, const void *user, uint32_t row, box area) {
    const kiln_clip *clip = (const kiln_clip *)user + row;
    char length[64];
    snprintf(length, sizeof length, " %.0f ms %s", kiln_clip_length(clip),
             clip->loop ? "loop" : "once");
    ui_label(ui, cut_right(&area, ui_measure(ui, length)), COLOR_FAINT, "%s", length);
    ui_label(ui, area, COLOR_TEXT, "%s %s", clip->name.text,
             clip->facing.hash ? clip->facing.text : "");
}

static void draw_clips(browser *self, ui *ui, const kiln_sheet_info *sheet, box area) {
    box heading = cut_top(&area, UI_HEADING);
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

/* They scroll, by the height that they had in the last frame. */
static void draw_facts(browser *self, ui *ui, const entry *shown, box area) {
    if (ui_is_over(ui, area)) {
        self->facts_scroll -= ui->pointer.wheel * 3 * UI_ROW;
    }
    float hidden = fmaxf(self->facts_height - area.height, 0);
    self->facts_scroll = fminf(fmaxf(self->facts_scroll, 0), hidden);
    ui_clip(ui, area);
    box text = inset(area, UI_GAP, UI_GAP);
    text.y -= roundf(self->facts_scroll);
    text.height = TALLEST_FACTS;
    ui_paragraph(ui, &text, COLOR_ACCENT, shown->id->text);
    const kiln_sheet_info *sheet = browser_get_sheet(self);
    if (sheet && sheet->description && shown->view->sheet == OWN_SHEET) {
        ui_paragraph(ui, &text, COLOR_TEXT, sheet->description);
    }
    cut_top(&text, UI_GAP / 2);
    shown->view->describe(self, ui, &text, shown->id);
    ui_scroll_bar(ui, area, self->facts_scroll, area.height, self->facts_height);
    self->facts_height = TALLEST_FACTS - text.height + 2 * UI_GAP;
}

void draw_inspector(browser *self, ui *ui, box area) {
    ui_clip(ui, area);
    ui_fill(ui, area, COLOR_PANEL);
    const entry *shown = browser_get_entry(self);
    const kiln_sheet_info *sheet = browser_get_sheet(self);
    const kiln_map_info *map = browser_get_map(self);
    if (!shown) {
        return;
    }
    if (sheet) {
        draw_preview(self, ui, sheet, &area);
    }
    /* The list keeps to the bottom, since the facts change from cell to cell. */
    uint32_t rows = sheet ? sheet->clip_count : map ? map->layer_count : 0;
    float fitting = fminf((float)rows, floorf(area.height * 0.4f / UI_ROW));
    box bottom = cut_bottom(&area, rows ? UI_HEADING + fitting * UI_ROW : 0);
    draw_facts(self, ui, shown, area);
    ui_clip(ui, bottom);
    if (rows && sheet) {
        draw_clips(self, ui, sheet, bottom);
    } else if (rows) {
        draw_layers(self, ui, map, bottom);
    }
}
