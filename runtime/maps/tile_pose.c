#include "runtime/maps/tile_pose.h"

#include "runtime/assets/sheet.h"
#include "runtime/base/length.h"

static kiln_point frame_size(const kiln_sheet_info *sheet, uint32_t cell) {
    if (sheet->place_count) {
        const kiln_place *place = &sheet->places[cell];
        return (kiln_point){(float)place->frame_width, (float)place->frame_height};
    }
    return (kiln_point){(float)sheet->grid.frame_width, (float)sheet->grid.frame_height};
}

static kiln_point scale_to(const kiln_map_tileset *tileset, kiln_point frame, kiln_point box) {
    kiln_point scale = {frame.x > 0 ? box.x / frame.x : 1, frame.y > 0 ? box.y / frame.y : 1};
    if (tileset->keep_aspect) {
        scale.x = scale.y = fminf(scale.x, scale.y);
    }
    return scale;
}

/* In a box of this size, from its bottom left. */
static kiln_tile_pose pose_in(const kiln_tile_use *use, kiln_point box) {
    static const kiln_point sixths[] = {{1, 0}, {0.5f, -0.8660254f}, {-0.5f, -0.8660254f}, {-1, 0}};
    kiln_point frame = frame_size(use->sheet, use->shown);
    kiln_point scale = scale_to(use->tileset, frame, box);
    kiln_point centre = {box.x / 2 + use->tileset->offset_x * scale.x,
                         box.y / 2 + use->tileset->offset_y * scale.y};
    bool flip_x = (use->tile & KILN_TILE_FLIP_X) != 0;
    bool flip_y = (use->tile & KILN_TILE_FLIP_Y) != 0;
    bool diagonal = (use->tile & KILN_TILE_FLIP_DIAGONAL) != 0;
    kiln_tile_pose pose = {.width = frame.x, .height = frame.y, .flip_x = flip_x, .flip_y = flip_y};
    kiln_point turn = sixths[0];
    if (use->map->orientation == KILN_MAP_HEXAGONAL) {
        turn = sixths[diagonal + (use->tile & KILN_TILE_TURN_120 ? 2 : 0)];
    } else if (diagonal) {
        /* That flip is a mirror and a quarter turn, after which the box keeps its bottom left. */
        turn = (kiln_point){0, -1};
        pose.flip_x = flip_y;
        pose.flip_y = !flip_x;
        centre.x += (box.y - box.x) / 2;
        centre.y -= (box.y - box.x) / 2;
    }
    pose.x_axis = (kiln_point){turn.x * scale.x, turn.y * scale.x};
    pose.y_axis = (kiln_point){-turn.y * scale.y, turn.x * scale.y};
    pose.origin.x = centre.x - (pose.x_axis.x * frame.x + pose.y_axis.x * frame.y) / 2;
    pose.origin.y = centre.y - (pose.x_axis.y * frame.x + pose.y_axis.y * frame.y) / 2;
    return pose;
}

static kiln_point grid_size(const kiln_map_info *map) {
    return (kiln_point){(float)map->tile_width, (float)map->tile_height};
}

kiln_tile_pose kiln_pose_on_grid(const kiln_tile_use *use) {
    return pose_in(use, use->tileset->fit_grid ? grid_size(use->map)
                                               : frame_size(use->sheet, use->cell));
}

/* The direction of an edge of an object's box, and its length. */
static kiln_point direction(kiln_point from, kiln_point to, float *length) {
    *length = kiln_length(to.x - from.x, to.y - from.y);
    return *length > 0 ? (kiln_point){(to.x - from.x) / *length, (to.y - from.y) / *length}
                       : (kiln_point){0};
}

static kiln_point along(kiln_point point, kiln_point across, kiln_point up) {
    return (kiln_point){point.x * across.x + point.y * up.x, point.x * across.y + point.y * up.y};
}

kiln_tile_pose kiln_pose_as_object(const kiln_tile_use *use, const kiln_map_object *object) {
    const kiln_point *corners = object->points;
    kiln_point box;
    kiln_point across = direction(corners[0], corners[1], &box.x);
    kiln_point up = direction(corners[0], corners[3], &box.y);
    kiln_tile_pose pose = pose_in(use, box);
    pose.x_axis = along(pose.x_axis, across, up);
    pose.y_axis = along(pose.y_axis, across, up);
    pose.origin = along(pose.origin, across, up);
    pose.origin.x += corners[0].x;
    pose.origin.y += corners[0].y;
    return pose;
}

kiln_area kiln_pose_bounds(const kiln_tile_pose *pose) {
    kiln_point a = {pose->x_axis.x * pose->width, pose->x_axis.y * pose->width};
    kiln_point b = {pose->y_axis.x * pose->height, pose->y_axis.y * pose->height};
    kiln_point middle = {pose->origin.x + (a.x + b.x) / 2, pose->origin.y + (a.y + b.y) / 2};
    double across = (double)(fabsf(a.x) + fabsf(b.x)) / 2;
    double up = (double)(fabsf(a.y) + fabsf(b.y)) / 2;
    return kiln_area_move((kiln_area){-across, -up, across, up}, (double)middle.x,
                          (double)middle.y);
}

/* The most that any frame is enlarged: to the grid, or to the tile whose animation it is in. */
static float largest_scale(const kiln_sheet_info *sheet, float side) {
    float least =
        (float)(sheet->grid.frame_width < sheet->grid.frame_height ? sheet->grid.frame_width
                                                                   : sheet->grid.frame_height);
    for (uint32_t i = 0; i < sheet->place_count; i++) {
        kiln_point frame = frame_size(sheet, i);
        least = frame.x > 0 && frame.y > 0 ? fminf(least, fminf(frame.x, frame.y)) : least;
    }
    return fmaxf(1, side / least);
}

kiln_area kiln_tileset_reach(const kiln_map_info *map, const kiln_map_tileset *tileset,
                             const kiln_sheet_info *sheet, float margin) {
    kiln_point box = tileset->fit_grid ? grid_size(map)
                                       : (kiln_point){(float)sheet->grid.frame_width,
                                                      (float)sheet->grid.frame_height};
    float side = fmaxf(box.x, box.y);
    float slack = margin + fmaxf(fabsf(tileset->offset_x), fabsf(tileset->offset_y));
    if (slack > 0 && (tileset->fit_grid || (sheet->clip_count > 0 && sheet->image.hash == 0))) {
        slack *= largest_scale(sheet, side);
    }
    if (map->orientation == KILN_MAP_HEXAGONAL) {
        slack = slack * 1.5f + side * 0.75f; /* for turns */
    }
    return (kiln_area){(double)-slack, (double)-slack, (double)(side + slack),
                       (double)(side + slack)};
}
