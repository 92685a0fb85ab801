#include "tests/runtime/maps/level.h"

enum {
    MOST = 64 /* of any list */
};

kiln_map_info *level_new(uint32_t columns, uint32_t rows, uint32_t tile_side) {
    kiln_map_tileset *tilesets = scratch_allocate(MOST * sizeof *tilesets);
    *tilesets = (kiln_map_tileset){ID("w:tiles"), .first_tile = 1, .tile_count = 4};
    kiln_map_info *map = scratch_allocate(sizeof *map);
    *map = (kiln_map_info){
        .id = ID("w:level"),
        .columns = columns,
        .rows = rows,
        .tile_width = tile_side,
        .tile_height = tile_side,
        .tilesets = tilesets,
        .tileset_count = 1,
        .layers = scratch_allocate(MOST * sizeof *map->layers),
    };
    return map;
}

kiln_map_layer *level_layer(kiln_map_info *map, const char *name, kiln_map_layer_type type) {
    require(map->layer_count < MOST, "too many layers");
    kiln_map_layer *layer = (kiln_map_layer *)&map->layers[map->layer_count++];
    *layer = (kiln_map_layer){
        .id = map->layer_count,
        .name = ID(name),
        .type = type,
        .visible = true,
        .opacity = 1,
        .tint = {1, 1, 1, 1},
        .parallax_x = 1,
        .parallax_y = 1,
        .chunks = scratch_allocate(MOST * sizeof *layer->chunks),
        .objects = scratch_allocate(MOST * sizeof *layer->objects),
    };
    return layer;
}

void level_put(kiln_map_layer *layer, int32_t column, int32_t row, kiln_tile tile) {
    int32_t x = (column % 16 + 16) % 16;
    int32_t y = (row % 16 + 16) % 16;
    kiln_tile_chunk *chunk = (kiln_tile_chunk *)layer->chunks;
    kiln_tile_chunk *end = chunk + layer->chunk_count;
    while (chunk < end &&
           (chunk->row < row - y || (chunk->row == row - y && chunk->column < column - x))) {
        chunk++;
    }
    if (chunk == end || chunk->row != row - y || chunk->column != column - x) {
        require(layer->chunk_count++ < MOST, "too many chunks");
        memmove(chunk + 1, chunk, (size_t)(end - chunk) * sizeof *chunk);
        *chunk = (kiln_tile_chunk){column - x, row - y, scratch_allocate(256 * sizeof tile), 256};
    }
    ((kiln_tile *)chunk->tiles)[y * 16 + x] = tile;
}

kiln_map_object level_box(float x, float y, float width, float height, kiln_tile tile) {
    const kiln_point corners[] = {{x, y}, {x + width, y}, {x + width, y + height}, {x, y + height}};
    return (kiln_map_object){
        .shape = tile ? KILN_SHAPE_TILE : KILN_SHAPE_RECTANGLE,
        .x = x,
        .y = y,
        .width = width,
        .height = height,
        .left = x,
        .bottom = y,
        .right = x + width,
        .top = y + height,
        .points = memcpy(scratch_allocate(sizeof corners), corners, sizeof corners),
        .point_count = 4,
        .tile = tile,
        .opacity = 1,
        .visible = true,
    };
}

kiln_map_object *level_add(kiln_map_layer *layer, kiln_map_object object) {
    require(layer->object_count < MOST, "too many objects");
    object.id = 100 * layer->id + layer->object_count;
    return memcpy((void *)&layer->objects[layer->object_count++], &object, sizeof object);
}

kiln_map_info *level_random(uint64_t *seed) {
    kiln_map_info *map = level_new(10, 10, 8);
    map->infinite = true;
    map->orientation = (kiln_map_orientation)random_below(seed, 4);
    map->right_to_left = random_below(seed, 2);
    map->bottom_to_top = random_below(seed, 2);
    map->stagger_x = random_below(seed, 2);
    map->stagger_even = random_below(seed, 2);
    map->hex_side = 4;
    kiln_map_layer *layer = level_layer(map, "ground", KILN_MAP_LAYER_TILES);
    layer->offset_x = (float)random_below(seed, 41) - 20;
    layer->offset_y = (float)random_below(seed, 41) - 20;
    uint32_t flags = map->orientation == KILN_MAP_HEXAGONAL ? 0xC0000000 : 0xE0000000;
    for (int32_t row = LEVEL_FIRST; row < LEVEL_END; row++) {
        for (int32_t column = LEVEL_FIRST; column < LEVEL_END; column++) {
            kiln_tile number = random_below(seed, 5);
            if (number != 0) {
                level_put(layer, column, row, number | (random_below(seed, 8) << 29 & flags));
            }
        }
    }
    return map;
}
