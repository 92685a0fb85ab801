#include "compiler/import/layout.h"

#include "compiler/image/extrude.h"
#include "compiler/image/packing.h"

#include <math.h>

/* Grids share images of up to this size, which any GPU takes. A larger grid has its own. */
#define PAGE_SIDE 2048

#define DEFAULT_BORDER 2

static uint32_t border_of(const draft *draft) {
    return draft->options.border ? draft->options.border : DEFAULT_BORDER;
}

static uint32_t divide_up(uint32_t count, uint32_t parts) {
    return (count + parts - 1) / parts;
}

/* One row where that fits a page, else as few rows as keep the grid near a page's width or square.
 */
static bool plan_grid(kiln_grid *grid, uint32_t count, uint32_t border) {
    kiln_grid_move move = {.from = *grid};
    move.from.rows = move.from.columns = 1;
    extrusion slot = {.border = border, .moves = &move, .move_count = 1};
    if (!extrusion_plan(&slot)) {
        return false;
    }
    uint32_t most_columns = KILN_MAX_IMAGE_SIDE / slot.width;
    uint32_t most_rows = KILN_MAX_IMAGE_SIDE / slot.height;
    if (count > most_columns * most_rows) {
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
                   "sheet; the limit is %d pixels a side",
                   sheet->name, count, grid->frame_width, grid->frame_height, border_of(draft),
                   KILN_MAX_IMAGE_SIDE);
        return false;
    }
    sheet->cells =
        bitmap_create(grid->columns * grid->frame_width, grid->rows * grid->frame_height);
    return true;
}

static void add_borders(draft_sheet *sheet, uint32_t border) {
    kiln_grid_move move = {.from = sheet->grid};
    extrusion plan = {.border = border, .moves = &move, .move_count = 1};
    extrusion_plan(&plan); /* it is known to fit */
    bitmap bordered = extrusion_apply(&plan, &sheet->cells, false);
    must(bordered.pixels);
    bitmap_free(&sheet->cells);
    sheet->cells = bordered;
    sheet->grid = move.to;
}

static void move_to_image(draft_sheet *sheet, packing_item block, const bitmap *image) {
    rectangle whole = {.width = block.width, .height = block.height};
    bitmap_copy(image, block.x, block.y, &sheet->cells, whole);
    bitmap_free(&sheet->cells);
    sheet->grid.origin_x += block.x;
    sheet->grid.origin_y += block.y;
}

void layout_finish(draft *draft) {
    uint32_t count = draft->sheets.count;
    draft_sheet **sheets = draft->sheets.items;
    packing_item *blocks = arena_new(&draft->arena, packing_item, count);
    for (uint32_t i = 0; i < count; i++) {
        add_borders(sheets[i], border_of(draft));
        blocks[i].width = sheets[i]->cells.width;
        blocks[i].height = sheets[i]->cells.height;
    }
    packing_pages pages =
        pack_rectangles(&draft->arena, blocks, count, (packing_options){.side = PAGE_SIDE});
    uint32_t first = draft->images.count;
    for (const packing_page *page = pages.items; page < pages.items + pages.count; page++) {
        *list_add(&draft->arena, &draft->images) =
            (draft_image){.made = true, .pixels = bitmap_create(page->width, page->height)};
    }
    for (uint32_t i = 0; i < count; i++) {
        sheets[i]->image = first + blocks[i].page;
        move_to_image(sheets[i], blocks[i], &draft->images.items[sheets[i]->image].pixels);
    }
}

void layout_respace(draft *draft) {
    draft_sheet *sheet = draft->sheets.items[0];
    kiln_grid_move move = {.from = sheet->grid};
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
