/* Sprites and tilesets: numbered cells, and what their artist said of them. None of this needs GL.
 */
#ifndef KILN_SHEET_H
#define KILN_SHEET_H

#include <kiln/autotile.h>
#include <kiln/clip.h>
#include <kiln/image.h>
#include <kiln/map_object.h>
#include <kiln/state.h>

#define KILN_MAX_CELLS 16777216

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

/* Where a cell lies. Its *frame* is the whole picture that the artist drew, and a page holds what
 * is left when the transparent edges are trimmed. All is in pixels from a top left, with Y down. */
typedef struct kiln_place {
    uint32_t page;                /* a position in the sheet's `pages` */
    uint32_t x, y, width, height; /* on the page; of no size if nothing is visible */
    uint32_t trim_x, trim_y;      /* where that rectangle lies in the frame */
    uint32_t frame_width, frame_height;
    float pivot_x, pivot_y; /* in the frame, or outside it */
} kiln_place;

/* What a cell's pixels on a page are, and what they were made from. */
typedef struct kiln_cell_digest {
    uint64_t content_hash; /* of those pixels and their options, wherever they lie */
    uint64_t source_hash;  /* of the source's frame and the tool: the build cache's key */
    bool opaque;           /* in the whole frame */
} kiln_cell_digest;

/* The edges of a nine-slice panel that do not stretch, in pixels. */
typedef struct kiln_borders {
    uint32_t left, top, right, bottom;
} kiln_borders;

/* A box in a run of cells, in pixels from the frame's top left, with Y down. */
typedef struct kiln_box_key {
    uint32_t first_cell, cell_count;
    float x, y, width, height;
    float point_x, point_y;
    kiln_borders borders;
} kiln_box_key;

/* A named box as it is stored. kiln_sheet_find_box gives it in a game's terms. */
typedef struct kiln_box_track {
    kiln_id name;
    const kiln_box_key *keys; /* by cell */
    uint32_t key_count;
    kiln_properties properties;
} kiln_box_track;

/* What the artist wrote on one cell. */
typedef struct kiln_cell_note {
    uint32_t cell;
    uint32_t event_count;
    const kiln_id *events; /* in the artist's order */
    kiln_properties properties;
    kiln_id class_name;
    const kiln_map_object *shapes; /* for collisions, in the artist's order */
    uint32_t shape_count;
} kiln_cell_note;

/* A sprite or a tileset. Lists are sorted by name, bytewise, unless they say otherwise. */
typedef struct kiln_sheet_info {
    kiln_id id;
    kiln_id image;           /* that `grid` lies on; zeroed if each frame is a picture of its own */
    kiln_id material;        /* zeroed for the built-in one */
    const char *description; /* or NULL */
    kiln_grid grid; /* with no image, it counts the cells and has the largest frame's size */
    float pivot_x, pivot_y; /* (0, 0) is the frame's top left, and (1, 1) its bottom right */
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
    kiln_filter filter; /* under a material that has no policy of its own */

    /* On an atlas, each cell has a place and its own pivot, and the image need not be baked. */
    const kiln_id *pages;               /* images, in no order */
    const kiln_place *places;           /* by cell */
    uint32_t page_count, place_count;   /* both 0 for a grid that is drawn from its image */
    uint32_t image_width, image_height; /* if there are both places and an image */

    const kiln_box_track *boxes; /* several may have one name */
    const kiln_cell_note *notes; /* by cell, for those that have any */
    uint32_t box_count, note_count;
    kiln_properties properties;
    kiln_id class_name;
    float shape_overhang; /* the farthest that any note's shape reaches past its cell's frame */

    const kiln_cell_digest *digests; /* one for each place, or none; only tools need them */
    uint32_t digest_count;
    const char *off_atlas_reason; /* NULL unless it asked to be on one, and could not */
} kiln_sheet_info;

/* ---- Cells ---- */

/* 0 for NULL. */
KILN_API uint32_t kiln_sheet_cell_count(const kiln_sheet_info *sheet);

/* What to draw for cell `index`: a rectangle of an image or page, which has no size if the cell was
 * trimmed to nothing. This and the next fail with KILN_ERROR_NOT_FOUND past the last cell. */
KILN_API bool kiln_sheet_cell(const kiln_sheet_info *sheet, uint32_t index, kiln_cell *cell,
                              kiln_error *error);

/* The same with its whole frame. A sheet with no pages gives page 0, which stands for its image. */
KILN_API bool kiln_sheet_place(const kiln_sheet_info *sheet, uint32_t index, kiln_place *place,
                               kiln_error *error);

KILN_API kiln_properties kiln_sheet_cell_properties(const kiln_sheet_info *sheet, uint32_t index);

/* ---- Boxes and points ---- */

struct kiln_placement;

/* A hit box, an attachment point or a panel, in one cell. With no placement it is in the sprite's
 * own space: pixels from the cell's pivot, with Y up. With one, it is where that draws it. */
typedef struct kiln_box {
    kiln_id name;
    float x, y;                     /* the point that the artist marked, else its centre */
    float left, bottom, right, top; /* the upright bounds of the corners */
    float corners[4][2];  /* the artist's bottom left, bottom right, top right and top left */
    kiln_borders borders; /* as the artist set them; zeroed unless it is a nine-slice */
    kiln_properties properties;
} kiln_box;

/* The first box of that name in a cell. It fails with KILN_ERROR_NOT_FOUND if the cell has none, as
 * most frames of an attack have no hit box. `placement` may be NULL. */
KILN_API bool kiln_sheet_find_box(const kiln_sheet_info *sheet, uint32_t cell, kiln_id name,
                                  const struct kiln_placement *placement, kiln_box *box,
                                  kiln_error *error);

/* Going through a cell's boxes. Set what you need of the first four members, and zero the rest. */
typedef struct kiln_box_search {
    const kiln_sheet_info *sheet;
    uint32_t cell;
    kiln_id name; /* zeroed, any */
    const struct kiln_placement *placement;
    uint32_t position;
} kiln_box_search;

/* False when there are no more. */
KILN_API bool kiln_box_next(kiln_box_search *search, kiln_box *box);

/* ---- Events ---- */

typedef struct kiln_event {
    kiln_id name;
    uint32_t frame; /* of the clip */
    uint32_t cell;
    kiln_properties properties; /* the cell's */
} kiln_event;

/* Going through the events of the frames that a cursor's last step entered, in the order that it
 * met them. Set the first three members, and zero the rest. */
typedef struct kiln_event_search {
    const kiln_sheet_info *sheet;
    const kiln_clip *clip;
    const kiln_cursor *cursor;
    uint32_t entered, position;
} kiln_event_search;

/* False when there are no more. */
KILN_API bool kiln_event_next(kiln_event_search *search, kiln_event *event);

/* How many of those have this name. */
KILN_API uint32_t kiln_cursor_passed(const kiln_cursor *cursor, const kiln_sheet_info *sheet,
                                     const kiln_clip *clip, kiln_id event);

/* ---- Lookups ---- */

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
