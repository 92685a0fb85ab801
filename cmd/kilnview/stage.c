/* The middle of the window: a whole image or a font's specimen, to zoom and pan. */
#include "cmd/kilnview/browser.h"

#include <math.h>
#include <string.h>

#define COLOR_GRID 0x8B8FA380u
#define MARGIN 24.0f
#define SMALLEST_RULED_CELL 6.0f

static const char specimen[] = "Sphinx of black quartz, judge my vow.\n"
                               "ABCDEFGHIJKLMNOPQRSTUVWXYZ\n"
                               "abcdefghijklmnopqrstuvwxyz\n"
                               "0123456789 !?&@#%()[]{}.,:;";

/* Whole numbers above 1, so that texels stay square. */
static const float zooms[] = {1.0f / 64, 1.0f / 32, 1.0f / 16, 0.125f, 0.25f, 0.5f, 1,  2,  3,
                              4,         5,         6,         8,      12,    16,   24, 32, 64};
enum {
    ZOOM_COUNT = sizeof zooms / sizeof *zooms
};

/* The listed zoom that is `steps` past the greatest one within `limit`. */
static float choose_zoom(float limit, int steps) {
    int level = 0;
    while (level + 1 < ZOOM_COUNT && zooms[level + 1] <= limit) {
        level++;
    }
    level += steps;
    return zooms[level < 0 ? 0 : level < ZOOM_COUNT ? level : ZOOM_COUNT - 1];
}

/* What is at (x, y) from the stage's centre stays there. A touchpad's small steps add up. */
static void zoom_about(browser *self, float x, float y) {
    float steps = truncf(self->zoom_steps);
    self->zoom_steps -= steps;
    float zoom = choose_zoom(self->zoom, (int)steps);
    self->pan_x = x + (self->pan_x - x) * zoom / self->zoom;
    self->pan_y = y + (self->pan_y - y) * zoom / self->zoom;
    self->zoom = zoom;
    self->fitted &= steps == 0;
}

/* Applies the pointer to the view, and returns where a picture of that size goes. */
static box place(browser *self, const ui *ui, box stage, float width, float height) {
    const pointer *mouse = &ui->pointer;
    float center_x = stage.x + stage.width / 2, center_y = stage.y + stage.height / 2;
    if (self->fitted) {
        box room = inset(stage, MARGIN, MARGIN);
        self->zoom = choose_zoom(fminf(fminf(room.width / width, room.height / height), 16), 0);
        self->pan_x = self->pan_y = 0;
    }
    zoom_about(self, 0, 0);
    if (ui_is_over(ui, stage)) {
        self->zoom_steps += mouse->wheel;
        zoom_about(self, mouse->x - center_x, mouse->y - center_y);
    }
    if (box_contains(stage, mouse->pressed_x, mouse->pressed_y)) {
        self->pan_x += mouse->drag_x;
        self->pan_y += mouse->drag_y;
        self->fitted &= mouse->drag_x == 0 && mouse->drag_y == 0;
    }
    width *= self->zoom;
    height *= self->zoom;
    return (box){roundf(center_x + self->pan_x - width / 2),
                 roundf(center_y + self->pan_y - height / 2), width, height};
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

static void draw_cells(browser *self, ui *ui, const kiln_sheet_info *sheet, box stage,
                       box picture) {
    uint32_t pointed = rule_grid(self, ui, sheet, picture);
    if (pointed != KILN_NO_CELL && ui_is_over(ui, stage)) {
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

/* What failed to load is left out, here and in the specimen; the window shows why. */
static void draw_picture(browser *self, ui *ui, box stage, kiln_id image) {
    const kiln_texture *texture = kiln_generation_find_texture(self->assets, image, NULL);
    const kiln_texture_info *info = texture ? kiln_texture_get_info(texture) : NULL;
    if (!info || info->cube) {
        return;
    }
    box picture = place(self, ui, stage, (float)info->width, (float)info->height);
    ui_checks(ui, picture, self->light);
    ui_image(ui, texture, picture);
    const kiln_sheet_info *sheet = browser_get_sheet(self);
    if (sheet) {
        draw_cells(self, ui, sheet, stage, picture);
    }
}

static void draw_specimen(browser *self, ui *ui, box stage, kiln_id id) {
    const kiln_font *font = kiln_generation_find_font(self->assets, id, NULL);
    if (!font) {
        return;
    }
    const kiln_font_info *info = kiln_font_get_info(font);
    kiln_text_size size = kiln_text_measure(info, specimen, strlen(specimen));
    box area = place(self, ui, stage, fmaxf(size.width, 1), fmaxf(size.height, 1));
    ui_checks(ui, inset(area, -UI_GAP, -UI_GAP), self->light);
    float shade = self->light ? 0 : 1;
    const kiln_placement placement = {
        .x = area.x,
        .y = (float)ui->camera.height - area.y - roundf(info->ascent) * self->zoom,
        .scale = self->zoom,
        .tint = (float[]){shade, shade, shade, 1},
    };
    const kiln_paint paint = {.clip = &ui->clip, .sampler = self->zoom < 1 ? NULL : ui->nearest};
    kiln_pass_add_text(ui->pass, font, specimen, &placement, &paint, &ui->error);
}

void draw_stage(browser *self, ui *ui, box area) {
    ui_clip(ui, area);
    const entry *shown = browser_get_entry(self);
    const kiln_sheet_info *sheet = browser_get_sheet(self);
    if (!shown) {
        ui_label(ui, inset(area, MARGIN, 0), COLOR_FAINT, "%s",
                 *self->filter ? "Nothing matches the filter. Escape clears it."
                               : "There is nothing to show yet.");
    } else if (shown->kind == ENTRY_FONT) {
        draw_specimen(self, ui, area, shown->id);
    } else if (sheet || shown->kind == ENTRY_IMAGE) {
        draw_picture(self, ui, area, sheet ? sheet->image : shown->id);
    }
}
