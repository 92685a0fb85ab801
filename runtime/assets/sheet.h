/* Reading a checked sheet, for a cell that is known to be one of its own. */
#ifndef KILN_ASSETS_SHEET_H
#define KILN_ASSETS_SHEET_H

#include "runtime/base/error.h"

#include <kiln/sheet.h>

/* The bound of a pivot's and a box's numbers. Floats hold every whole pixel up to here. */
#define KILN_FARTHEST 16777216

static inline bool kiln_is_near(float number) {
    return number >= -KILN_FARTHEST && number <= KILN_FARTHEST;
}

static inline uint32_t kiln_cell_count(const kiln_sheet_info *sheet) {
    return sheet->grid.rows * sheet->grid.columns;
}

typedef struct kiln_extent {
    uint64_t width, height;
} kiln_extent;

static inline uint64_t kiln_far_edge(uint32_t origin, uint32_t frame, uint32_t spacing,
                                     uint32_t count) {
    return origin + (uint64_t)count * frame + (uint64_t)(count - 1) * spacing;
}

/* The size of the smallest image that holds a grid of at most KILN_MAX_CELLS cells. */
static inline kiln_extent kiln_grid_extent(const kiln_grid *grid) {
    return (kiln_extent){
        kiln_far_edge(grid->origin_x, grid->frame_width, grid->spacing_x, grid->columns),
        kiln_far_edge(grid->origin_y, grid->frame_height, grid->spacing_y, grid->rows)};
}

static inline bool kiln_grid_fits(const kiln_grid *grid, uint64_t width, uint64_t height) {
    kiln_extent needed = kiln_grid_extent(grid);
    return needed.width <= width && needed.height <= height;
}

/* On the sheet's image, whether or not the cell has since moved to a page. */
static inline kiln_place kiln_grid_place(const kiln_sheet_info *sheet, uint32_t index) {
    const kiln_grid *grid = &sheet->grid;
    return (kiln_place){
        .x = grid->origin_x + index % grid->columns * (grid->frame_width + grid->spacing_x),
        .y = grid->origin_y + index / grid->columns * (grid->frame_height + grid->spacing_y),
        .width = grid->frame_width,
        .height = grid->frame_height,
        .frame_width = grid->frame_width,
        .frame_height = grid->frame_height,
        .pivot_x = sheet->pivot_x * (float)grid->frame_width,
        .pivot_y = sheet->pivot_y * (float)grid->frame_height,
    };
}

static inline kiln_place kiln_place_of(const kiln_sheet_info *sheet, uint32_t index) {
    return sheet->place_count ? sheet->places[index] : kiln_grid_place(sheet, index);
}

/* NULL if the box is not in that cell. */
const kiln_box_key *kiln_box_key_at(const kiln_box_track *track, uint32_t cell);

/* Never NULL: where nothing is noted, or `sheet` is NULL, the note is empty. */
const kiln_cell_note *kiln_note_of(const kiln_sheet_info *sheet, uint32_t cell);

static inline bool kiln_sheet_blame(const kiln_sheet_info *sheet, kiln_error *error) {
    return kiln_blame(error, sheet->tileset ? "tileset" : "sprite", kiln_id_text(sheet->id));
}

#endif
