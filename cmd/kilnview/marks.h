/* What an artist or designer said of a picture, drawn over it. */
#ifndef CMD_KILNVIEW_MARKS_H
#define CMD_KILNVIEW_MARKS_H

#include "cmd/kilnview/kind.h"

#define COLOR_EVENT 0xFFE9A8FFu
#define COLOR_COLLIDER 0xFF5070FFu

/* The pivot, boxes and collision shapes of the cell on show, whose frame is drawn in `frame`. */
void mark_cell(const browser *self, ui *ui, const kiln_sheet_info *sheet, box frame);

bool has_borders(kiln_borders borders);

/* From a space with Y up to the window's. */
typedef struct projection {
    float x, y; /* where that space's origin is */
    float zoom;
} projection;

kiln_point project(projection view, kiln_point point);

/* Where `collider` puts the shape, or with NULL at its own points. */
void outline_shape(ui *ui, projection view, const kiln_map_object *shape,
                   const kiln_collider *collider, uint32_t color);

#endif
