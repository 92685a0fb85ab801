#include "runtime/assets/map_grid.h"
#include "runtime/assets/rules.h"
#include "runtime/base/names.h"

static bool all_within(const float *numbers, size_t count, float least, float most) {
    bool within = true;
    for (size_t i = 0; i < count; i++) {
        within &= numbers[i] >= least && numbers[i] <= most;
    }
    return within;
}

#define WITHIN(least, most, ...)                                                                   \
    all_within((const float[]){__VA_ARGS__}, KILN_COUNT(((const float[]){__VA_ARGS__})), least,    \
               most)
#define NEARBY(...) WITHIN(-KILN_MAP_FARTHEST, KILN_MAP_FARTHEST, __VA_ARGS__)

static bool has_its_points(const kiln_map_object *object) {
    return object->shape == KILN_SHAPE_POLYGON || object->shape == KILN_SHAPE_POLYLINE ||
           object->point_count == (object->shape == KILN_SHAPE_POINT ? 1u : 4u);
}

bool kiln_map_object_check(const kiln_map_object *object, kiln_error *error) {
    bool nearby = NEARBY(object->x, object->y, object->width, object->height, object->rotation,
                         object->left, object->bottom, object->right, object->top);
    for (uint32_t i = 0; i < object->point_count; i++) {
        nearby &= NEARBY(object->points[i].x, object->points[i].y);
    }
    unsigned id = object->id;
    return kiln_name_check(&kiln_object_shape_names, object->shape, KILN_ERROR_DAMAGED, error) &&
           kiln_rule(has_its_points(object), error, "object %u has the wrong number of points",
                     id) &&
           kiln_rule(nearby && WITHIN(0, 1, object->opacity), error,
                     "a number of object %u is out of range", id) &&
           kiln_properties_check(object->text_style, error) &&
           kiln_properties_check(object->properties, error);
}

static bool check_tiles(const kiln_map_info *map, const kiln_tile *tiles, uint32_t count,
                        kiln_error *error) {
    const kiln_map_tileset *last = NULL;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t number = tiles[i] & KILN_TILE_NUMBER;
        if (tiles[i] != 0 && (!last || number - last->first_tile >= last->tile_count)) {
            last = kiln_map_get_tileset(map, number, NULL);
            if (!kiln_rule(last, error, "no tileset has tile %u", (unsigned)number)) {
                return false;
            }
        }
    }
    return true;
}

static bool starts_chunk(int32_t index) {
    return index % KILN_CHUNK_SIDE == 0 && index >= -KILN_MAX_MAP_REACH &&
           index <= KILN_MAX_MAP_REACH;
}

static bool check_contents(const kiln_map_info *map, const kiln_map_layer *layer,
                           kiln_error *error) {
    for (uint32_t i = 0; i < layer->chunk_count; i++) {
        const kiln_tile_chunk *chunk = &layer->chunks[i];
        if (!kiln_rule(starts_chunk(chunk->column) && starts_chunk(chunk->row) &&
                           chunk->tile_count == KILN_CHUNK_TILES,
                       error, "a chunk is out of place, or of the wrong size") ||
            !check_tiles(map, chunk->tiles, chunk->tile_count, error)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < layer->object_count; i++) {
        const kiln_map_object *object = &layer->objects[i];
        if (!kiln_map_object_check(object, error) || !check_tiles(map, &object->tile, 1, error)) {
            return false;
        }
    }
    return kiln_rising(layer, chunks, chunk_count, kiln_order_chunks, error);
}

static bool fits_its_type(const kiln_map_layer *layer) {
    return (layer->type == KILN_MAP_LAYER_TILES || layer->chunk_count == 0) &&
           (layer->type == KILN_MAP_LAYER_OBJECTS || layer->object_count == 0) &&
           (layer->type == KILN_MAP_LAYER_IMAGE || layer->sheet.hash == 0) &&
           (layer->type == KILN_MAP_LAYER_GROUP || layer->descendant_count == 0);
}

static bool check_layer(const kiln_map_info *map, uint32_t position, kiln_error *error) {
    const kiln_map_layer *layer = &map->layers[position];
    return kiln_name_check(&kiln_layer_type_names, layer->type, KILN_ERROR_DAMAGED, error) &&
           kiln_rule(layer->id != 0, error, "it has no ID") &&
           kiln_rule(fits_its_type(layer), error, "it has what only another type of layer may") &&
           kiln_rule(layer->descendant_count < map->layer_count - position, error,
                     "it holds more layers than follow it") &&
           kiln_rule(WITHIN(0, 1, layer->opacity) && all_within(layer->tint, 4, 0, 1), error,
                     "its opacity or tint is not from 0 to 1") &&
           kiln_rule(NEARBY(layer->offset_x, layer->offset_y, layer->parallax_x, layer->parallax_y,
                            layer->image_top),
                     error, "its offset or parallax is out of range") &&
           check_contents(map, layer, error) && kiln_properties_check(layer->properties, error);
}

static bool check_tilesets(const kiln_map_info *map, kiln_error *error) {
    uint32_t first_free = 1;
    for (uint32_t i = 0; i < map->tileset_count; i++) {
        const kiln_map_tileset *tileset = &map->tilesets[i];
        if (!kiln_rule(
                tileset->first_tile >= first_free &&
                    kiln_range_fits(tileset->first_tile, tileset->tile_count, KILN_TILE_NUMBER + 1),
                error, "its numbers overlap another's, or are out of range") ||
            !kiln_rule(NEARBY(tileset->offset_x, tileset->offset_y), error,
                       "its offset is out of range")) {
            return kiln_blame(error, "tileset", kiln_id_text(tileset->sheet));
        }
        first_free = tileset->first_tile + tileset->tile_count;
    }
    return true;
}

static bool has_a_grid(const kiln_map_info *map) {
    return map->tile_width > 0 && map->tile_width <= KILN_MAX_TILE_SIDE && map->tile_height > 0 &&
           map->tile_height <= KILN_MAX_TILE_SIDE && map->hex_side <= KILN_MAX_TILE_SIDE &&
           map->columns <= KILN_MAX_MAP_REACH && map->rows <= KILN_MAX_MAP_REACH;
}

bool kiln_map_check(const kiln_map_info *map, kiln_error *error) {
    if (!kiln_name_check(&kiln_map_orientation_names, map->orientation, KILN_ERROR_DAMAGED,
                         error) ||
        !kiln_rule(has_a_grid(map), error, "its size, or that of its tiles, is out of range") ||
        !kiln_rule(NEARBY(map->parallax_origin_x, map->parallax_origin_y, map->left, map->bottom,
                          map->right, map->top),
                   error, "its bounds or parallax origin are out of range") ||
        !check_tilesets(map, error)) {
        return false;
    }
    for (uint32_t i = 0; i < map->layer_count; i++) {
        if (!check_layer(map, i, error)) {
            return kiln_blame(error, "layer", kiln_id_text(map->layers[i].name));
        }
    }
    return kiln_properties_check(map->properties, error);
}
