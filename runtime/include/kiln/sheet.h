/* Sprites and tilesets: grids of cells on an image. None of this needs GL. */
#ifndef KILN_SHEET_H
#define KILN_SHEET_H

#include <kiln/autotile.h>
#include <kiln/clip.h>
#include <kiln/image.h>

#define KILN_MAX_CELLS 16777216

/* In pixels from the image's top left. Cell i is at row i / columns, column i % columns. */
typedef struct kiln_grid {
    uint32_t origin_x, origin_y;
    uint32_t frame_width, frame_height;
    uint32_t spacing_x, spacing_y;
    uint32_t rows, columns;
} kiln_grid;

/* A named block of cells. */
typedef struct kiln_view {
    kiln_id name;
    const char *description; /* or NULL */
    uint32_t row, column;
    uint32_t rows, columns;
} kiln_view;

/* A named cell. */
typedef struct kiln_orientation {
    kiln_id name;
    uint32_t cell;
} kiln_orientation;

/* A sprite or a tileset. Lists are sorted by name, bytewise, unless they say otherwise. */
typedef struct kiln_sheet_info {
    kiln_id id;
    kiln_id image;
    kiln_id material;        /* zeroed for the built-in one */
    const char *description; /* or NULL */
    kiln_grid grid;
    float pivot_x, pivot_y; /* from 0 to 1, from the frame's top left */
    const kiln_view *views;
    const kiln_orientation *orientations;
    /* A sprite's by name, then by facing with the explicit one first; a tileset's by target. */
    const kiln_clip *clips;
    const kiln_autotile *autotiles;
    uint32_t view_count;
    uint32_t orientation_count;
    uint32_t clip_count;
    uint32_t autotile_count;
    bool tileset;
} kiln_sheet_info;

/* Where cell `index` lies on the image. Fails with KILN_ERROR_NOT_FOUND past the grid's end. */
KILN_API bool kiln_sheet_cell(const kiln_sheet_info *sheet, uint32_t index, kiln_cell *cell,
                              kiln_error *error);

/* With a zeroed `facing`: the explicit clip of that name, else the only faced one; several are
 * KILN_ERROR_AMBIGUOUS. This and the next three fail with KILN_ERROR_NOT_FOUND, allocate nothing
 * and return a part of `sheet`. */
KILN_API const kiln_clip *kiln_sheet_find_clip(const kiln_sheet_info *sheet, kiln_id name,
                                               kiln_id facing, kiln_error *error);

KILN_API const kiln_view *kiln_sheet_find_view(const kiln_sheet_info *sheet, kiln_id name,
                                               kiln_error *error);

KILN_API const kiln_orientation *kiln_sheet_find_orientation(const kiln_sheet_info *sheet,
                                                             kiln_id name, kiln_error *error);

KILN_API const kiln_autotile *kiln_sheet_find_autotile(const kiln_sheet_info *sheet, kiln_id name,
                                                       kiln_error *error);

/* The cell that tile `base` shows at `time_ms`: a frame of the clip that targets it, else itself.
 */
KILN_API bool kiln_sheet_tile_at(const kiln_sheet_info *sheet, uint32_t base, double time_ms,
                                 uint32_t *cell, kiln_error *error);

#endif
