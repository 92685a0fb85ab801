/* Maps described in a few lines. They last until the test program exits. */
#ifndef TESTS_RUNTIME_MAPS_LEVEL_H
#define TESTS_RUNTIME_MAPS_LEVEL_H

#include "tests/runtime/library/game.h"

/* An orthogonal "w:level" with no layers. Tiles 1 to 4 are those of "w:tiles". */
kiln_map_info *level_new(uint32_t columns, uint32_t rows, uint32_t tile_side);

/* Adds a plain, visible layer in front. Its ID is the number of layers. */
kiln_map_layer *level_layer(kiln_map_info *map, const char *name, kiln_map_layer_type type);

void level_put(kiln_map_layer *layer, int32_t column, int32_t row, kiln_tile tile);

/* An upright rectangle, or with a tile a tile object, placed by its bottom left. */
kiln_map_object level_box(float x, float y, float width, float height, kiln_tile tile);
kiln_map_object *level_add(kiln_map_layer *layer, kiln_map_object object);

/* Places of 8 by 8 in any orientation, order and stagger, and one layer. It has tiles with any
 * flips in the columns and rows from LEVEL_FIRST to before LEVEL_END. */
kiln_map_info *level_random(uint64_t *seed);

enum {
    LEVEL_FIRST = -18,
    LEVEL_END = 21
};

#endif
