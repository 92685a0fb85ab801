/* A sprite or tileset: its whole image with the grid over it, or its frames side by side. */
#include "cmd/kilnview/browser.h"
#include "cmd/kilnview/capture.h"
#include "cmd/kilnview/marks.h"
#include "runtime/assets/sheet.h"

#include <math.h>

#define COLOR_GRID 0x8B8FA380u
#define SMALLEST_RULED_CELL 6.0f

static badge choose_badge(const void *info) {
    const kiln_sheet_info *sheet = info;
    return sheet->tileset ? (badge){"tiles", 0x88C558FF} : (badge){"sprite", 0xF09A52FF};
}

/* Frames that came from no one image get a grid of their own, which is about square. */
static kiln_grid lay_out(const kiln_sheet_info *sheet) {
    kiln_grid grid = sheet->grid;
    if (!sheet->image.hash) {
        uint32_t count = kiln_cell_count(sheet);
        double columns = ceil(sqrt((double)count * grid.frame_height / grid.frame_width));
        grid.columns = (uint32_t)fmin(columns, count);
        grid.rows = (count + grid.columns - 1) / grid.columns;
        grid.spacing_x = grid.spacing_y = 1 + (grid.frame_width + grid.frame_height) / 32;
    }
    return grid;
}

static box locate_slot(const kiln_grid *grid, uint32_t index, box picture, float zoom) {
    uint32_t column = index % grid->columns, row = index / grid->columns;
    float x = (float)grid->origin_x + (float)column * (float)(grid->frame_width + grid->spacing_x);
    float y = (float)grid->origin_y + (float)row * (float)(grid->frame_height + grid->spacing_y);
    return (box){picture.x + x * zoom, picture.y + y * zoom, (float)grid->frame_width * zoom,
                 (float)grid->frame_height * zoom};
}

/* A frame that is smaller than the others has the top left of its slot. */
static box locate_frame(const kiln_sheet_info *sheet, const kiln_grid *grid, uint32_t index,
                        box picture, float zoom) {
    box slot = locate_slot(grid, index, picture, zoom);
    kiln_place place = kiln_place_of(sheet, index);
    return (box){slot.x, slot.y, (float)place.frame_width * zoom, (float)place.frame_height * zoom};
}

/* Rules the columns and rows, rather than each cell, since there may be millions of those. Returns
 * the cell under the pointer, or KILN_NO_CELL. */
static uint32_t rule_grid(const browser *self, ui *ui, const kiln_grid *grid, box picture) {
    box first = locate_slot(grid, 0, picture, self->zoom);
    box last = locate_slot(grid, grid->rows * grid->columns - 1, picture, self->zoom);
    bool ruled = self->grid && fminf(first.width, first.height) >= SMALLEST_RULED_CELL;
    uint32_t column = KILN_NO_CELL, row = KILN_NO_CELL;
    for (uint32_t i = 0; i < grid->columns; i++) {
        box strip = locate_slot(grid, i, picture, self->zoom);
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
        box strip = locate_slot(grid, i * grid->columns, picture, self->zoom);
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

/* Puts each cell back in its frame. Returns the one under the pointer, or KILN_NO_CELL. */
static uint32_t draw_frames(const browser *self, ui *ui, const kiln_sheet_info *sheet,
                            const kiln_grid *grid, box canvas, box picture) {
    uint32_t pointed = KILN_NO_CELL;
    float zoom = self->zoom;
    for (uint32_t i = 0; i < sheet->place_count; i++) {
        const kiln_place *place = &sheet->places[i];
        box frame = locate_frame(sheet, grid, i, picture, zoom);
        if (!boxes_overlap(frame, canvas)) {
            continue;
        }
        pointed = ui_is_over(ui, frame) ? i : pointed;
        if (!sheet->image.hash) {
            ui_checks(ui, frame, self->light);
        }
        const kiln_texture *page =
            kiln_generation_find_texture(self->assets, sheet->pages[place->page], NULL);
        if (page && place->width) {
            ui_image(ui, page,
                     (kiln_rect){(int32_t)place->x, (int32_t)place->y, place->width, place->height},
                     (box){frame.x + (float)place->trim_x * zoom,
                           frame.y + (float)place->trim_y * zoom, (float)place->width * zoom,
                           (float)place->height * zoom});
        }
    }
    return pointed;
}

static void draw_sheet(browser *self, ui *ui, box canvas, const void *info) {
    const kiln_sheet_info *sheet = info;
    const kiln_grid grid = lay_out(sheet);
    box picture;
    if (sheet->place_count && sheet->image.hash) {
        picture =
            canvas_place(self, ui, canvas, (float)sheet->image_width, (float)sheet->image_height);
        ui_checks(ui, picture, self->light);
    } else if (sheet->place_count) {
        kiln_extent size = kiln_grid_extent(&grid);
        picture = canvas_place(self, ui, canvas, (float)size.width, (float)size.height);
    } else if (!canvas_draw_image(self, ui, canvas, sheet->image, &picture)) {
        return;
    }
    uint32_t pointed = draw_frames(self, ui, sheet, &grid, canvas, picture);
    if (sheet->image.hash) {
        pointed = rule_grid(self, ui, &grid, picture);
    }
    if (pointed != KILN_NO_CELL && ui_is_over(ui, canvas)) {
        box frame = locate_frame(sheet, &grid, pointed, picture, self->zoom);
        ui_outline(ui, inset(frame, -1, -1), COLOR_TEXT);
        if (ui->pointer.clicked) {
            browser_show_cell(self, pointed);
        }
    }
    box frame = locate_frame(sheet, &grid, self->cell, picture, self->zoom);
    ui_outline(ui, inset(frame, -1, -1), COLOR_ACCENT);
    ui_outline(ui, inset(frame, -2, -2), COLOR_ACCENT);
    mark_cell(self, ui, sheet, frame);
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
