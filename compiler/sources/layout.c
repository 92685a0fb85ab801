#include "compiler/sources/layout.h"

#include "compiler/image/extrude.h"
#include "compiler/image/shelves.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Grids share images of up to this size, which any GPU takes. A larger grid has its own. */
#define PAGE_SIDE 2048

#define DEFAULT_BORDER 2

static uint32_t border_of(const draft *draft) {
    return draft->options.border ? draft->options.border : DEFAULT_BORDER;
}

static void copy_area(const bitmap *to, uint32_t x, uint32_t y, const bitmap *from,
                      rectangle area) {
    for (uint32_t row = 0; row < area.height; row++) {
        memcpy(bitmap_at(to, x, y + row), bitmap_at(from, area.x, area.y + row),
               (size_t)area.width * 4);
    }
}

bool layout_widen(draft_sheet *sheet, uint32_t width, uint32_t height) {
    kiln_grid *grid = &sheet->grid;
    bool alike = !grid->frame_width || (grid->frame_width == width && grid->frame_height == height);
    grid->frame_width = width > grid->frame_width ? width : grid->frame_width;
    grid->frame_height = height > grid->frame_height ? height : grid->frame_height;
    return alike;
}

static uint32_t divide_up(uint32_t count, uint32_t parts) {
    return (count + parts - 1) / parts;
}

/* One row where that fits a page, else as few rows as keep the grid near a page's width or square.
 */
static bool plan_grid(kiln_grid *grid, uint32_t count, uint32_t border) {
    grid_move move = {.from = *grid};
    move.from.rows = move.from.columns = 1;
    extrusion slot = {.border = border, .moves = &move, .move_count = 1};
    if (!extrusion_plan(&slot)) {
        return false;
    }
    uint32_t most_columns = KILN_MAX_IMAGE_SIDE / slot.width;
    uint32_t most_rows = KILN_MAX_IMAGE_SIDE / slot.height;
    if (count > most_columns * most_rows || count > IMPORT_MAX_FRAMES) {
        return false;
    }
    double width = fmax(PAGE_SIDE, sqrt((double)count * slot.width * slot.height));
    double columns = fmax(floor(width / slot.width), divide_up(count, most_rows));
    grid->rows = divide_up(count, (uint32_t)fmin(columns, most_columns));
    grid->columns = divide_up(count, grid->rows);
    return true;
}

bool layout_begin(draft *draft, draft_sheet *sheet, uint32_t count) {
    kiln_grid *grid = &sheet->grid;
    *grid = (kiln_grid){.frame_width = grid->frame_width, .frame_height = grid->frame_height};
    if (!plan_grid(grid, count, border_of(draft))) {
        report_add(draft->report, CODE_LIMIT, draft_place(draft),
                   "the frames of \"%s\", %u of %ux%u with borders of %u, are too much for one "
                   "sheet; the limits are %d pixels a side and %d frames",
                   sheet->name, count, grid->frame_width, grid->frame_height, border_of(draft),
                   KILN_MAX_IMAGE_SIDE, IMPORT_MAX_FRAMES);
        return false;
    }
    sheet->cells =
        bitmap_create(grid->columns * grid->frame_width, grid->rows * grid->frame_height);
    return true;
}

void layout_put(draft_sheet *sheet, uint32_t cell, uint32_t x, uint32_t y, const bitmap *image,
                rectangle area) {
    const kiln_grid *grid = &sheet->grid;
    copy_area(&sheet->cells, cell % grid->columns * grid->frame_width + x,
              cell / grid->columns * grid->frame_height + y, image, area);
}

static void add_borders(draft_sheet *sheet, uint32_t border) {
    grid_move move = {.from = sheet->grid};
    extrusion plan = {.border = border, .moves = &move, .move_count = 1};
    extrusion_plan(&plan); /* it is known to fit */
    bitmap bordered = extrusion_apply(&plan, &sheet->cells, false);
    bitmap_free(&sheet->cells);
    sheet->cells = bordered;
    sheet->grid = move.to;
}

static int tallest_first(const void *left, const void *right) {
    const draft_sheet *a = *(draft_sheet *const *)left;
    const draft_sheet *b = *(draft_sheet *const *)right;
    return a->cells.height != b->cells.height ? (a->cells.height > b->cells.height ? -1 : 1)
                                              : strcmp(a->name, b->name);
}

/* Makes an image of as many of `sheets` as fit on one, and returns how many that is. */
static uint32_t fill_page(draft *draft, draft_sheet **sheets, rectangle *blocks, uint32_t count) {
    shelves room = {.width = blocks->width > PAGE_SIDE ? blocks->width : PAGE_SIDE,
                    .height = blocks->height > PAGE_SIDE ? blocks->height : PAGE_SIDE};
    uint32_t placed = 0;
    while (placed < count && shelves_place(&room, &blocks[placed])) {
        placed++;
    }
    bitmap page = bitmap_create(room.used_width, room.used_height);
    for (uint32_t i = 0; i < placed; i++) {
        draft_sheet *sheet = sheets[i];
        rectangle whole = {.width = blocks[i].width, .height = blocks[i].height};
        copy_area(&page, blocks[i].x, blocks[i].y, &sheet->cells, whole);
        bitmap_free(&sheet->cells);
        sheet->image = draft->images.count;
        sheet->grid.origin_x += blocks[i].x;
        sheet->grid.origin_y += blocks[i].y;
    }
    *list_add(&draft->arena, &draft->images) = (draft_image){.made = true, .pixels = page};
    return placed;
}

void layout_finish(draft *draft) {
    uint32_t count = draft->sheets.count;
    draft_sheet **sheets = arena_new(&draft->arena, draft_sheet *, count);
    rectangle *blocks = arena_new(&draft->arena, rectangle, count);
    for (uint32_t i = 0; i < count; i++) {
        sheets[i] = draft->sheets.items[i];
        add_borders(sheets[i], border_of(draft));
    }
    qsort(sheets, count, sizeof *sheets, tallest_first);
    for (uint32_t i = 0; i < count; i++) {
        blocks[i] = (rectangle){.width = sheets[i]->cells.width, .height = sheets[i]->cells.height};
    }
    for (uint32_t done = 0; done < count;) {
        done += fill_page(draft, sheets + done, blocks + done, count - done);
    }
}

void layout_respace(draft *draft) {
    draft_sheet *sheet = draft->sheets.items[0];
    grid_move move = {.from = sheet->grid};
    if (!extrusion_plan(
            &(extrusion){.border = border_of(draft), .moves = &move, .move_count = 1})) {
        report_add(draft->report, CODE_LIMIT, draft_place(draft),
                   "with borders of %u the sheet would be past the limit of %d pixels a side",
                   border_of(draft), KILN_MAX_IMAGE_SIDE);
        return;
    }
    bitmap *pixels = &draft->images.items[sheet->image].pixels;
    sheet->cells = *pixels;
    *pixels = (bitmap){0};
    layout_finish(draft);
}
