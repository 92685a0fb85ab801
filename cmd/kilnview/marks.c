#include "cmd/kilnview/marks.h"

#include "cmd/kilnview/browser.h"
#include "runtime/assets/sheet.h"

#include <math.h>

static void mark_borders(ui *ui, box area, kiln_borders borders, float zoom, uint32_t color) {
    const float across[] = {(float)borders.left * zoom, area.width - (float)borders.right * zoom};
    const float down[] = {(float)borders.top * zoom, area.height - (float)borders.bottom * zoom};
    for (int i = 0; i < 2; i++) {
        ui_fill(ui, (box){area.x + floorf(across[i]), area.y, 1, area.height}, color);
        ui_fill(ui, (box){area.x, area.y + floorf(down[i]), area.width, 1}, color);
    }
}

static void mark_box(ui *ui, const kiln_box_key *key, box frame, float zoom, uint32_t color) {
    box area = {frame.x + floorf(key->x * zoom), frame.y + floorf(key->y * zoom),
                ceilf(key->width * zoom), ceilf(key->height * zoom)};
    ui_outline(ui, inset(area, -1, -1), color);
    ui_outline(ui, area, color);
    ui_outline(ui, inset(area, 1, 1), with_alpha(COLOR_CANVAS, 0.6f));
    if (has_borders(key->borders)) {
        mark_borders(ui, area, key->borders, zoom, color);
    }
    /* A box whose point is only its centre is plainer without it. */
    bool centred =
        key->point_x == key->x + key->width / 2 && key->point_y == key->y + key->height / 2;
    if (!centred || fmaxf(key->width, key->height) <= 1) {
        ui_cross(ui, frame.x + key->point_x * zoom, frame.y + key->point_y * zoom, color);
    }
}

void mark_cell(const browser *self, ui *ui, const kiln_sheet_info *sheet, box frame) {
    kiln_place place = kiln_place_of(sheet, self->cell);
    float zoom = frame.width / (float)place.frame_width;
    for (uint32_t i = 0; self->outlines && i < sheet->box_count; i++) {
        const kiln_box_key *key = kiln_box_key_at(&sheet->boxes[i], self->cell);
        if (key) {
            mark_box(ui, key, frame, zoom, color_of_mark(i));
        }
    }
    const kiln_cell_note *note = kiln_note_of(sheet, self->cell);
    const projection onto_frame = {frame.x, frame.y + frame.height, zoom};
    for (uint32_t i = 0; self->outlines && i < note->shape_count; i++) {
        outline_shape(ui, onto_frame, &note->shapes[i], NULL, COLOR_COLLIDER);
    }
    if (self->pivot) {
        ui_cross(ui, frame.x + place.pivot_x * zoom, frame.y + place.pivot_y * zoom, COLOR_ACCENT);
    }
}

bool has_borders(kiln_borders borders) {
    return borders.left || borders.top || borders.right || borders.bottom;
}

/* ---- Shapes ---- */

enum {
    ARC_STEPS = 8 /* to a quarter turn */
};

kiln_point project(projection view, kiln_point point) {
    return (kiln_point){view.x + point.x * view.zoom, view.y - point.y * view.zoom};
}

static kiln_point point_of(projection view, const kiln_map_object *shape,
                           const kiln_collider *collider, uint32_t index) {
    return project(view, collider ? kiln_collider_point(collider, index) : shape->points[index]);
}

/* A box whose corners are arcs, with radii as parts of its sides. It may be skewed. */
static void outline_rounded(ui *ui, const kiln_point corners[4], kiln_point radius,
                            uint32_t color) {
    kiln_point last = {0};
    for (int step = 0; step <= 4 * (ARC_STEPS + 1); step++) {
        int quarter = step / (ARC_STEPS + 1) % 4;
        float angle =
            ((float)quarter + (float)(step % (ARC_STEPS + 1)) / ARC_STEPS) * (float)M_PI_2;
        float u = (quarter == 0 || quarter == 3 ? 1 - radius.x : radius.x) + radius.x * cosf(angle);
        float v = (quarter < 2 ? 1 - radius.y : radius.y) + radius.y * sinf(angle);
        kiln_point next = {
            corners[0].x + u * (corners[1].x - corners[0].x) + v * (corners[3].x - corners[0].x),
            corners[0].y + u * (corners[1].y - corners[0].y) + v * (corners[3].y - corners[0].y)};
        if (step > 0) {
            ui_line(ui, last, next, color);
        }
        last = next;
    }
}

void outline_shape(ui *ui, projection view, const kiln_map_object *shape,
                   const kiln_collider *collider, uint32_t color) {
    uint32_t count = shape->point_count;
    bool is_round = shape->shape == KILN_SHAPE_ELLIPSE || shape->shape == KILN_SHAPE_CAPSULE;
    if (count && shape->left == shape->right && shape->bottom == shape->top) {
        kiln_point point = point_of(view, shape, collider, 0);
        ui_cross(ui, point.x, point.y, color);
    } else if (is_round && count == 4) {
        kiln_point corners[4], radius = {0.5f, 0.5f};
        for (uint32_t i = 0; i < 4; i++) {
            corners[i] = point_of(view, shape, collider, i);
        }
        float side = fminf(shape->width, shape->height);
        if (shape->shape == KILN_SHAPE_CAPSULE && side > 0) {
            radius = (kiln_point){side / shape->width / 2, side / shape->height / 2};
        }
        outline_rounded(ui, corners, radius, color);
    } else {
        for (uint32_t i = shape->shape == KILN_SHAPE_POLYLINE; i < count; i++) {
            ui_line(ui, point_of(view, shape, collider, (i + count - 1) % count),
                    point_of(view, shape, collider, i), color);
        }
    }
}
