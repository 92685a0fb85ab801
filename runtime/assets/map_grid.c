#include "runtime/assets/map_grid.h"

#include <math.h>

static bool staggers(kiln_map_orientation orientation) {
    return orientation == KILN_MAP_STAGGERED || orientation == KILN_MAP_HEXAGONAL;
}

/* Tiled halves in whole pixels, so a place may be a pixel smaller than the map says. */
static void stagger(kiln_map_grid *grid, const kiln_map_info *map) {
    int64_t side = map->orientation == KILN_MAP_HEXAGONAL ? map->hex_side : 0;
    int64_t side_x = map->stagger_x ? side : 0;
    int64_t side_y = side - side_x;
    int64_t slope_x = (grid->width - side_x) / 2;
    int64_t slope_y = (grid->height - side_y) / 2;
    grid->stagger_x = map->stagger_x;
    grid->stagger_even = map->stagger_even;
    grid->column_width = slope_x + side_x > 0 ? slope_x + side_x : 1;
    grid->row_height = slope_y + side_y > 0 ? slope_y + side_y : 1;
    grid->width = grid->column_width + slope_x;
    grid->height = grid->row_height + slope_y;
}

kiln_map_grid kiln_map_grid_of(const kiln_map_info *map) {
    kiln_map_grid grid = {
        .orientation = map->orientation,
        .width = map->tile_width,
        .height = map->tile_height,
        .origin_x = (int64_t)map->rows * map->tile_width / 2,
    };
    if (staggers(map->orientation)) {
        stagger(&grid, map);
    }
    grid.world_height = -kiln_grid_picture(&grid, 0, 0, map->columns, map->rows).bottom;
    return grid;
}

kiln_point kiln_grid_from_screen(const kiln_map_grid *grid, double x, double y) {
    return (kiln_point){(float)x, (float)(grid->world_height - y)};
}

kiln_point kiln_grid_from_pixels(const kiln_map_grid *grid, double x, double y) {
    if (grid->orientation != KILN_MAP_ISOMETRIC) {
        return kiln_grid_from_screen(grid, x, y);
    }
    double across = (x - y) * (double)grid->width / (double)(2 * grid->height);
    return kiln_grid_from_screen(grid, (double)grid->origin_x + across, (x + y) / 2);
}

static kiln_area area_of(const kiln_map_grid *grid, int64_t x, int64_t y, int64_t width,
                         int64_t height) {
    double top = grid->world_height - (double)y;
    return (kiln_area){(double)x, top - (double)height, (double)(x + width), top};
}

/* Rounds up, for either sign. */
static int64_t half_up(int64_t number) {
    return (number + (number > 0)) / 2;
}

kiln_area kiln_grid_bounds(const kiln_map_grid *grid, int64_t column, int64_t row) {
    int64_t x = column * grid->width;
    int64_t y = row * grid->height;
    if (grid->orientation == KILN_MAP_ISOMETRIC) {
        x = grid->origin_x - half_up((row - column) * grid->width) - grid->width / 2;
        y = half_up((column + row) * grid->height);
    } else if (grid->stagger_x) {
        x = column * grid->column_width;
        y = (2 * row + kiln_grid_shifts(grid, column)) * grid->row_height;
    } else if (staggers(grid->orientation)) {
        x = (2 * column + kiln_grid_shifts(grid, row)) * grid->column_width;
        y = row * grid->row_height;
    }
    return area_of(grid, x, y, grid->width, grid->height);
}

kiln_area kiln_grid_picture(const kiln_map_grid *grid, int32_t column, int32_t row,
                            uint32_t columns, uint32_t rows) {
    int64_t across = columns;
    int64_t down = rows;
    if (grid->orientation == KILN_MAP_ORTHOGONAL) {
        return area_of(grid, column * grid->width, row * grid->height, across * grid->width,
                       down * grid->height);
    }
    if (grid->orientation == KILN_MAP_ISOMETRIC) {
        return area_of(grid, (column - (row + down)) * grid->width / 2 + grid->origin_x,
                       ((int64_t)column + row) * grid->height / 2,
                       (across + down) * grid->width / 2, (across + down) * grid->height / 2);
    }
    if (grid->stagger_x) {
        int64_t shift = across == 1 && kiln_grid_shifts(grid, column);
        return area_of(grid, column * grid->column_width,
                       (2 * (int64_t)row + shift) * grid->row_height,
                       (across - 1) * grid->column_width + grid->width,
                       (2 * down + (across > 1)) * grid->row_height);
    }
    int64_t shift = down == 1 && kiln_grid_shifts(grid, row);
    return area_of(grid, (2 * (int64_t)column + shift) * grid->column_width, row * grid->row_height,
                   (2 * across + (down > 1)) * grid->column_width,
                   (down - 1) * grid->row_height + grid->height);
}

/* Rounds down. Whatever is too far, or no number, gives a place that no map has. */
static int32_t whole(double number) {
    return (int32_t)floor(fmin(fmax(number, -2.0 * KILN_MAX_MAP_REACH), 2.0 * KILN_MAX_MAP_REACH));
}

static kiln_tile_position on_diamonds(const kiln_map_grid *grid, double x, double y) {
    double across = (x - (double)grid->origin_x) / (double)grid->width;
    double down = y / (double)grid->height;
    return (kiln_tile_position){whole(down + across), whole(down - across)};
}

kiln_tile_range kiln_grid_range(const kiln_map_grid *grid, kiln_area corners) {
    /* On the screen, where the top lefts may be. */
    double top = grid->world_height - corners.top - (double)grid->height;
    double bottom = grid->world_height - corners.bottom - (double)grid->height;
    if (grid->orientation == KILN_MAP_ISOMETRIC) {
        double left = corners.left + (double)grid->width / 2 - 1;
        double right = corners.right + (double)grid->width / 2 + 1;
        return (kiln_tile_range){
            on_diamonds(grid, left, top - 1).column, on_diamonds(grid, right, bottom).column,
            on_diamonds(grid, right, top - 1).row, on_diamonds(grid, left, bottom).row};
    }
    double across = (double)grid->width;
    double down = (double)grid->height;
    if (staggers(grid->orientation)) {
        across = (double)(grid->column_width * (grid->stagger_x ? 1 : 2));
        down = (double)(grid->row_height * (grid->stagger_x ? 2 : 1));
    }
    return (kiln_tile_range){whole(corners.left / across), whole(corners.right / across),
                             whole(top / down), whole(bottom / down)};
}

/* How far a point is from the centre of a diamond or hexagon, where its outline is at 1. */
static double distance_from(const kiln_map_grid *grid, kiln_tile_position place, double x,
                            double y) {
    kiln_area bounds = kiln_grid_bounds(grid, place.column, place.row);
    double across = fabs(2 * x - bounds.left - bounds.right) / 2;
    double up = fabs(2 * y - bounds.bottom - bounds.top) / 2;
    /* The outline is pointed along the stagger axis, and has its flat sides across that. */
    double point = (double)(grid->stagger_x ? grid->width : grid->height) / 2;
    double slope = (double)(grid->stagger_x ? grid->width - grid->column_width
                                            : grid->height - grid->row_height);
    double sideways =
        grid->stagger_x ? up / (double)grid->row_height : across / (double)grid->column_width;
    return fmax(sideways, ((grid->stagger_x ? across : up) + slope * sideways) / point);
}

static kiln_tile_position nearest_place(const kiln_map_grid *grid, double x, double y) {
    kiln_tile_range range =
        kiln_grid_range(grid, (kiln_area){x - (double)grid->width, y - (double)grid->height, x, y});
    kiln_tile_position best = {range.last_column, range.last_row};
    double least = HUGE_VAL;
    for (int32_t row = range.first_row; row <= range.last_row; row++) {
        for (int32_t column = range.first_column; column <= range.last_column; column++) {
            kiln_tile_position place = {column, row};
            double distance = distance_from(grid, place, x, y);
            if (distance < least) {
                least = distance;
                best = place;
            }
        }
    }
    return best;
}

kiln_tile_position kiln_map_from_world(const kiln_map_info *map, const kiln_map_layer *layer,
                                       float x, float y) {
    if (!map) {
        return (kiln_tile_position){0};
    }
    kiln_map_grid grid = kiln_map_grid_of(map);
    double across = (double)x - (layer ? (double)layer->offset_x : 0);
    double up = (double)y - (layer ? (double)layer->offset_y : 0);
    if (staggers(map->orientation)) {
        return nearest_place(&grid, across, up);
    }
    if (map->orientation == KILN_MAP_ISOMETRIC) {
        return on_diamonds(&grid, across, grid.world_height - up);
    }
    /* With Y up, a place has its bottom edge and not its top one. */
    return (kiln_tile_position){whole(across / (double)grid.width),
                                (int32_t)map->rows - 1 - whole(up / (double)grid.height)};
}

kiln_point kiln_map_to_world(const kiln_map_info *map, const kiln_map_layer *layer, int32_t column,
                             int32_t row) {
    if (!map) {
        return (kiln_point){0};
    }
    kiln_map_grid grid = kiln_map_grid_of(map);
    kiln_area bounds = kiln_grid_bounds(&grid, column, row);
    return (kiln_point){(float)((bounds.left + bounds.right) / 2) + (layer ? layer->offset_x : 0),
                        (float)((bounds.bottom + bounds.top) / 2) + (layer ? layer->offset_y : 0)};
}

kiln_point kiln_map_parallax(const kiln_map_info *map, const kiln_map_layer *layer, float x,
                             float y) {
    if (!map || !layer) {
        return (kiln_point){0};
    }
    return (kiln_point){(1 - layer->parallax_x) * (x - map->parallax_origin_x),
                        (1 - layer->parallax_y) * (y - map->parallax_origin_y)};
}

static int order_by_tiles(const void *key, const void *item) {
    kiln_tile number = *(const kiln_tile *)key;
    const kiln_map_tileset *tileset = item;
    return number < tileset->first_tile ? -1 : number - tileset->first_tile >= tileset->tile_count;
}

const kiln_map_tileset *kiln_map_get_tileset(const kiln_map_info *map, kiln_tile tile,
                                             uint32_t *cell) {
    kiln_tile number = tile & KILN_TILE_NUMBER;
    const kiln_map_tileset *tileset = map ? kiln_search(&number, map->tilesets, map->tileset_count,
                                                        sizeof *tileset, order_by_tiles)
                                          : NULL;
    if (tileset && cell) {
        *cell = number - tileset->first_tile;
    }
    return tileset;
}
