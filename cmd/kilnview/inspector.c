/* The right of the window: the cell as its material draws it, the facts, and the clips. */
#include "cmd/kilnview/browser.h"
#include "cmd/kilnview/subject.h"

#include <math.h>

#define PREVIEW_HEIGHT 240.0f
#define NAME_WIDTH 80.0f

/* Labels a row, and returns the place for its value. */
static box fact(ui *ui, box *rest, const char *name) {
    box row = cut_top(rest, UI_ROW);
    ui_label(ui, cut_left(&row, NAME_WIDTH), COLOR_FAINT, "%s", name);
    return row;
}

static box fit(box room, const kiln_cell *cell) {
    float width = (float)cell->width, height = (float)cell->height;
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
    kiln_id material = shown->kind == ENTRY_MATERIAL ? shown->id : (kiln_id){0};
    subject subject;
    if (!subject_find(&subject, self->assets, sheet->id, self->cell, material, error)) {
        return false;
    }
    box cell = fit(inset(area, UI_GAP, UI_GAP), &subject.cell);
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
        ui_fill(ui, area, COLOR_STAGE);
        area = inset(area, UI_GAP, UI_GAP);
        ui_paragraph(ui, &area, COLOR_ERROR,
                     error.code == KILN_ERROR_NOT_RESIDENT ? "It failed to load." : error.message);
    }
}

static void describe_sheet(const browser *self, ui *ui, const kiln_sheet_info *sheet, box *rest) {
    const kiln_grid *grid = &sheet->grid;
    ui_label(ui, fact(ui, rest, "image"), COLOR_TEXT, "%s", sheet->image.text);
    ui_label(ui, fact(ui, rest, "material"), COLOR_TEXT, "%s",
             sheet->material.hash ? sheet->material.text : "built in");
    ui_label(ui, fact(ui, rest, "grid"), COLOR_TEXT, "%u × %u of %u × %u px", grid->columns,
             grid->rows, grid->frame_width, grid->frame_height);
    ui_label(ui, fact(ui, rest, "pivot"), COLOR_TEXT, "%g, %g", sheet->pivot_x, sheet->pivot_y);
    ui_label(ui, fact(ui, rest, "cell"), COLOR_TEXT, "%u: row %u, column %u", self->cell,
             self->cell / grid->columns, self->cell % grid->columns);
    const char *name = "none";
    for (uint32_t i = 0; i < sheet->orientation_count; i++) {
        name = sheet->orientations[i].cell == self->cell ? sheet->orientations[i].name.text : name;
    }
    if (sheet->orientation_count) {
        ui_label(ui, fact(ui, rest, "its name"), COLOR_TEXT, "%s", name);
    }
    for (uint32_t i = 0; i < sheet->autotile_count; i++) {
        const kiln_autotile *rule = &sheet->autotiles[i];
        ui_label(ui, fact(ui, rest, i ? "" : "autotile"), COLOR_TEXT, "%s, %u tiles",
                 rule->name.text, rule->tile_count + rule->case_count);
    }
}

static void describe_material(ui *ui, const kiln_material_info *material, box *rest) {
    ui_label(ui, fact(ui, rest, "program"), COLOR_TEXT, "%s", material->program.text);
    for (uint32_t i = 0; i < material->contract.parameter_count; i++) {
        ui_label(ui, fact(ui, rest, i ? "" : "takes"), COLOR_TEXT, "%s",
                 material->contract.parameters[i].key.text);
    }
}

static void describe_font(ui *ui, const kiln_font_info *font, box *rest) {
    ui_label(ui, fact(ui, rest, "size"), COLOR_TEXT, "%g px", font->size);
    ui_label(ui, fact(ui, rest, "line"), COLOR_TEXT, "%g px", font->line_height);
    ui_label(ui, fact(ui, rest, "glyphs"), COLOR_TEXT, "%u", font->glyph_count);
    ui_label(ui, fact(ui, rest, "kerning"), COLOR_TEXT, "%u pairs", font->kerning_count);
    ui_label(ui, fact(ui, rest, "pages"), COLOR_TEXT, "%u", font->page_count);
}

static void describe_image(ui *ui, const kiln_image_info *image, box *rest) {
    static const char *const alphas[] = {
        [KILN_ALPHA_STRAIGHT] = "straight",
        [KILN_ALPHA_PREMULTIPLIED] = "premultiplied",
        [KILN_ALPHA_OPAQUE] = "opaque",
    };
    ui_label(ui, fact(ui, rest, "size"), COLOR_TEXT, "%u × %u px%s", image->width, image->height,
             image->cube ? ", a cube" : "");
    ui_label(ui, fact(ui, rest, "levels"), COLOR_TEXT, "%u", image->level_count);
    ui_label(ui, fact(ui, rest, "alpha"), COLOR_TEXT, "%s", alphas[image->alpha]);
    ui_label(ui, fact(ui, rest, "stored"), COLOR_TEXT, "%.1f KiB",
             (double)image->payload.size / 1024);
    ui_label(ui, fact(ui, rest, "decoded"), COLOR_TEXT, "%.1f KiB",
             (double)kiln_image_size(image) / 1024);
}

static void describe(const browser *self, ui *ui, const entry *shown, box *rest) {
    const kiln_catalogue *all = self->catalogue;
    switch (shown->kind) {
    case ENTRY_MATERIAL:
        describe_material(ui, kiln_catalogue_find_material(all, shown->id, NULL), rest);
        break;
    case ENTRY_FONT:
        describe_font(ui, kiln_catalogue_find_font(all, shown->id, NULL), rest);
        break;
    case ENTRY_IMAGE:
        describe_image(ui, kiln_catalogue_find_image(all, shown->id, NULL), rest);
        break;
    default:
        describe_sheet(self, ui, kiln_catalogue_find_sheet(all, shown->id, NULL), rest);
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
    ui_paragraph(ui, &text, COLOR_ACCENT, shown->id.text);
    if (sheet && sheet->description && shown->kind != ENTRY_MATERIAL) {
        ui_paragraph(ui, &text, COLOR_TEXT, sheet->description);
    }
    cut_top(&text, UI_GAP / 2);
    describe(self, ui, shown, &text);
    if (sheet && sheet->clip_count) {
        draw_clips(self, ui, sheet, cut_bottom(&area, text.height));
    }
}
