/* A sprite or tileset: its whole image, with the grid over it. */
#include "cmd/kilnview/browser.h"
#include "cmd/kilnview/capture.h"

#include <math.h>

#define COLOR_GRID 0x8B8FA380u
#define SMALLEST_RULED_CELL 6.0f

static badge choose_badge(const void *info) {
    const kiln_sheet_info *sheet = info;
    return sheet->tileset ? (badge){"tiles", 0x88C558FF} : (badge){"sprite", 0xF09A52FF};
}

static box locate_cell(const kiln_sheet_info *sheet, uint32_t index, box picture, float zoom) {
    kiln_cell cell = {0};
    kiln_sheet_cell(sheet, index, &cell, NULL);
    return (box){picture.x + (float)cell.x * zoom, picture.y + (float)cell.y * zoom,
                 (float)cell.width * zoom, (float)cell.height * zoom};
}

/* Rules the columns and rows, rather than each cell, since there may be millions of those. Returns
 * the cell under the pointer, or KILN_NO_CELL. */
static uint32_t rule_grid(const browser *self, ui *ui, const kiln_sheet_info *sheet, box picture) {
    const kiln_grid *grid = &sheet->grid;
    box first = locate_cell(sheet, 0, picture, self->zoom);
    box last = locate_cell(sheet, grid->rows * grid->columns - 1, picture, self->zoom);
    bool ruled = self->grid && fminf(first.width, first.height) >= SMALLEST_RULED_CELL;
    uint32_t column = KILN_NO_CELL, row = KILN_NO_CELL;
    for (uint32_t i = 0; i < grid->columns; i++) {
        box strip = locate_cell(sheet, i, picture, self->zoom);
        strip.height = last.y + last.height - first.y;
        column = ui_is_over(ui, strip) ? i : column;
        if (ruled) {
            ui_fill(ui, (box){strip.x, strip.y, 1, strip.height}, COLOR_GRID);
        }
        if (ruled && (grid->spacing_x || i + 1 == grid->columns)) {
            ui_fill(ui, (box){strip.x + strip.width, strip.y, 1, strip.height}, COLOR_GRID);
        }
    }
    for (uint32_t i = 0; i < grid->rows; i++) {
        box strip = locate_cell(sheet, i * grid->columns, picture, self->zoom);
        strip.width = last.x + last.width - first.x;
        row = ui_is_over(ui, strip) ? i : row;
        if (ruled) {
            ui_fill(ui, (box){strip.x, strip.y, strip.width, 1}, COLOR_GRID);
        }
        if (ruled && (grid->spacing_y || i + 1 == grid->rows)) {
            ui_fill(ui, (box){strip.x, strip.y + strip.height, strip.width, 1}, COLOR_GRID);
        }
    }
    return column == KILN_NO_CELL || row == KILN_NO_CELL ? KILN_NO_CELL
                                                         : row * grid->columns + column;
}

static void draw_cells(browser *self, ui *ui, const kiln_sheet_info *sheet, box canvas,
                       box picture) {
    uint32_t pointed = rule_grid(self, ui, sheet, picture);
    if (pointed != KILN_NO_CELL && ui_is_over(ui, canvas)) {
        ui_outline(ui, inset(locate_cell(sheet, pointed, picture, self->zoom), -1, -1), COLOR_TEXT);
        if (ui->pointer.clicked) {
            browser_show_cell(self, pointed);
        }
    }
    box cell = locate_cell(sheet, self->cell, picture, self->zoom);
    ui_outline(ui, inset(cell, -1, -1), COLOR_ACCENT);
    ui_outline(ui, inset(cell, -2, -2), COLOR_ACCENT);
    if (self->pivot) {
        ui_cross(ui, cell.x + sheet->pivot_x * cell.width, cell.y + sheet->pivot_y * cell.height,
                 COLOR_ACCENT);
    }
}

static void draw_sheet(browser *self, ui *ui, box canvas, const void *info) {
    const kiln_sheet_info *sheet = info;
    box picture;
    if (canvas_draw_image(self, ui, canvas, sheet->image, &picture)) {
        draw_cells(self, ui, sheet, canvas, picture);
    }
}

static void describe_sheet(const browser *self, ui *ui, box *rest, const void *info) {
    const kiln_sheet_info *sheet = info;
    const kiln_grid *grid = &sheet->grid;
    ui_label(ui, inspector_row(ui, rest, "image"), COLOR_TEXT, "%s", sheet->image.text);
    ui_label(ui, inspector_row(ui, rest, "material"), COLOR_TEXT, "%s",
             sheet->material.hash ? sheet->material.text : "built in");
    ui_label(ui, inspector_row(ui, rest, "grid"), COLOR_TEXT, "%u × %u of %u × %u px",
             grid->columns, grid->rows, grid->frame_width, grid->frame_height);
    ui_label(ui, inspector_row(ui, rest, "pivot"), COLOR_TEXT, "%g, %g", sheet->pivot_x,
             sheet->pivot_y);
    ui_label(ui, inspector_row(ui, rest, "cell"), COLOR_TEXT, "%u: row %u, column %u", self->cell,
             self->cell / grid->columns, self->cell % grid->columns);
    const char *name = "none";
    for (uint32_t i = 0; i < sheet->orientation_count; i++) {
        name = sheet->orientations[i].cell == self->cell ? sheet->orientations[i].name.text : name;
    }
    if (sheet->orientation_count) {
        ui_label(ui, inspector_row(ui, rest, "its name"), COLOR_TEXT, "%s", name);
    }
    for (uint32_t i = 0; i < sheet->autotile_count; i++) {
        const kiln_autotile *rule = &sheet->autotiles[i];
        ui_label(ui, inspector_row(ui, rest, i ? "" : "autotile"), COLOR_TEXT, "%s, %u tiles",
                 rule->name.text, rule->tile_count + rule->case_count);
    }
}

static bool take_picture(capture *shot, const kiln_generation *assets, const void *info,
                         kiln_error *error) {
    subject subject;
    return subject_of_sheet(&subject, assets, info, shot->viewer->cell, shot->viewer->material,
                            error) &&
           capture_subject(shot, &subject, error);
}

const kind_view sheet_view =
    KIND_VIEW(KILN_KIND_SHEET, OWN_SHEET, choose_badge, draw_sheet, describe_sheet, take_picture);
