#include "runtime/maps/chunks.h"
#include "runtime/maps/tile_pose.h"

#include <kiln/catalogue.h>

static kiln_area area_of(const kiln_area_search *search) {
    return (kiln_area){(double)search->left, (double)search->bottom, (double)search->right,
                       (double)search->top};
}

static kiln_area bounds_of(const kiln_area_search *search, const kiln_map_grid *grid,
                           const kiln_placed_tile *tile) {
    return kiln_area_move(kiln_grid_bounds(grid, tile->column, tile->row),
                          (double)search->layer->offset_x, (double)search->layer->offset_y);
}

/* `reach` is what is sought, from the bottom left of a place. */
static void start(kiln_area_search *search, const kiln_map_grid *grid, kiln_area reach) {
    kiln_area area = kiln_area_move(area_of(search), (double)-search->layer->offset_x,
                                    (double)-search->layer->offset_y);
    kiln_tile_range range = kiln_grid_range(grid, kiln_area_reached_from(area, reach));
    search->progress.started = true;
    search->progress.first_column = range.first_column;
    search->progress.last_column = range.last_column;
    search->progress.first_row = range.first_row;
    search->progress.last_row = range.last_row;
    search->progress.chunk = kiln_range_start(range);
}

/* Moves `*place` on to the first of the chunk's tiles that is in the range. */
static bool seek_in_chunk(const kiln_map_info *map, const kiln_live_chunk *chunk,
                          kiln_tile_range range, uint32_t *place, kiln_placed_tile *tile) {
    while (*place < KILN_CHUNK_TILES) {
        tile->column = chunk->column + (int32_t)(*place % KILN_CHUNK_SIDE);
        tile->row = chunk->row + (int32_t)(*place / KILN_CHUNK_SIDE);
        if (tile->row < range.first_row || tile->row > range.last_row ||
            tile->column > range.last_column) {
            *place += KILN_CHUNK_SIDE - *place % KILN_CHUNK_SIDE;
            continue;
        }
        tile->tile = tile->column < range.first_column ? 0 : kiln_chunk_tile(map, chunk, *place);
        if (tile->tile) {
            return true;
        }
        ++*place;
    }
    return false;
}

/* The tile that the search has come to, or the next. */
static bool seek_tile(kiln_area_search *search, kiln_placed_tile *tile) {
    kiln_tile_range range = {search->progress.first_column, search->progress.last_column,
                             search->progress.first_row, search->progress.last_row};
    kiln_tile_position *from = &search->progress.chunk;
    kiln_live_chunk chunk;
    while (kiln_chunk_seek(search->layer, search->edits, range, *from, &chunk)) {
        *from = (kiln_tile_position){chunk.column, chunk.row};
        if (seek_in_chunk(search->map, &chunk, range, &search->progress.place, tile)) {
            return true;
        }
        from->column += KILN_CHUNK_SIDE;
        search->progress.place = 0;
    }
    return false;
}

bool kiln_tile_next(kiln_area_search *search, kiln_placed_tile *found) {
    if (!search || !search->map || !search->layer) {
        return false;
    }
    kiln_map_grid grid = kiln_map_grid_of(search->map);
    if (!search->progress.started) {
        start(search, &grid, (kiln_area){0, 0, (double)grid.width, (double)grid.height});
    }
    for (kiln_placed_tile tile; seek_tile(search, &tile);) {
        search->progress.place++;
        kiln_area bounds = bounds_of(search, &grid, &tile);
        if (kiln_areas_overlap(bounds, area_of(search))) {
            *found =
                (kiln_placed_tile){tile.tile,          tile.column,          tile.row,
                                   (float)bounds.left, (float)bounds.bottom, (float)bounds.right,
                                   (float)bounds.top};
            return true;
        }
    }
    return false;
}

kiln_point kiln_collider_point(const kiln_collider *collider, uint32_t index) {
    if (index >= collider->shape->point_count) {
        return collider->origin;
    }
    kiln_point own = collider->shape->points[index];
    return (kiln_point){
        collider->origin.x + (own.x * collider->x_axis.x + own.y * collider->y_axis.x),
        collider->origin.y + (own.x * collider->x_axis.y + own.y * collider->y_axis.y)};
}

/* Gives it its bounds, and then hands it over if it is in the search's rectangle. */
static bool offer(const kiln_area_search *search, kiln_collider collider, kiln_collider *found) {
    collider.left = collider.bottom = INFINITY;
    collider.right = collider.top = -INFINITY;
    for (uint32_t i = 0; i < collider.shape->point_count; i++) {
        kiln_point point = kiln_collider_point(&collider, i);
        collider.left = fminf(collider.left, point.x);
        collider.bottom = fminf(collider.bottom, point.y);
        collider.right = fmaxf(collider.right, point.x);
        collider.top = fmaxf(collider.top, point.y);
    }
    bool within = collider.left < search->right && collider.right > search->left &&
                  collider.bottom < search->top && collider.top > search->bottom;
    if (within) {
        *found = collider;
    }
    return within;
}

static void mirror(kiln_point *origin, kiln_point *axis, float size) {
    *origin = (kiln_point){origin->x + axis->x * size, origin->y + axis->y * size};
    *axis = (kiln_point){-axis->x, -axis->y};
}

/* The next shape of the collider's tile. Its origin comes as its place's corner, or zeroed. */
static bool next_shape(kiln_area_search *search, kiln_collider collider, kiln_collider *found) {
    const kiln_cell_note *note = kiln_map_get_note(search->map, search->catalogue, collider.tile);
    if (search->progress.shape >= note->shape_count) {
        return false;
    }
    const kiln_map_tileset *tileset = kiln_map_get_tileset(search->map, collider.tile, NULL);
    const kiln_sheet_info *sheet =
        kiln_catalogue_find_sheet(search->catalogue, tileset->sheet, NULL);
    kiln_tile_use use = {search->map, tileset, sheet, collider.tile, note->cell, note->cell};
    kiln_tile_pose pose =
        collider.object ? kiln_pose_as_object(&use, collider.object) : kiln_pose_on_grid(&use);
    if (pose.flip_x) {
        mirror(&pose.origin, &pose.x_axis, pose.width);
    }
    if (pose.flip_y) {
        mirror(&pose.origin, &pose.y_axis, pose.height);
    }
    collider.origin.x += pose.origin.x;
    collider.origin.y += pose.origin.y;
    collider.x_axis = pose.x_axis;
    collider.y_axis = pose.y_axis;
    while (search->progress.shape < note->shape_count) {
        collider.shape = &note->shapes[search->progress.shape++];
        if (offer(search, collider, found)) {
            return true;
        }
    }
    return false;
}

static void step(kiln_area_search *search) {
    search->progress.place++;
    search->progress.shape = 0;
}

static bool next_of_objects(kiln_area_search *search, kiln_collider *found) {
    for (; search->progress.place < search->layer->object_count; step(search)) {
        const kiln_map_object *object = &search->layer->objects[search->progress.place];
        kiln_collider collider = {
            .shape = object, .object = object, .x_axis = {1, 0}, .y_axis = {0, 1}};
        if (object->shape == KILN_SHAPE_TILE) {
            collider.tile = object->tile;
            if (next_shape(search, collider, found)) {
                return true;
            }
        } else if (object->shape != KILN_SHAPE_TEXT && offer(search, collider, found)) {
            step(search);
            return true;
        }
    }
    return false;
}

static kiln_area reach_of_shapes(const kiln_area_search *search) {
    const kiln_map_info *map = search->map;
    kiln_area reach = {0};
    for (uint32_t i = 0; i < map->tileset_count; i++) {
        if (!kiln_layer_may_use(map, search->layer, search->edits, &map->tilesets[i])) {
            continue;
        }
        const kiln_sheet_info *sheet =
            kiln_catalogue_find_sheet(search->catalogue, map->tilesets[i].sheet, NULL);
        if (sheet && sheet->note_count > 0) {
            reach = kiln_area_join(
                reach, kiln_tileset_reach(map, &map->tilesets[i], sheet, sheet->shape_overhang));
        }
    }
    return reach;
}

bool kiln_collider_next(kiln_area_search *search, kiln_collider *found) {
    if (!search || !search->map || !search->layer) {
        return false;
    }
    if (search->layer->type == KILN_MAP_LAYER_OBJECTS) {
        return next_of_objects(search, found);
    }
    kiln_map_grid grid = kiln_map_grid_of(search->map);
    if (!search->progress.started) {
        start(search, &grid, reach_of_shapes(search));
    }
    for (kiln_placed_tile tile; seek_tile(search, &tile); step(search)) {
        kiln_area bounds = bounds_of(search, &grid, &tile);
        kiln_collider collider = {.tile = tile.tile,
                                  .column = tile.column,
                                  .row = tile.row,
                                  .origin = {(float)bounds.left, (float)bounds.bottom}};
        if (next_shape(search, collider, found)) {
            return true;
        }
    }
    return false;
}
