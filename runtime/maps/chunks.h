/* A layer's chunks as a game sees them: the map's own, under its edits. */
#ifndef KILN_MAPS_CHUNKS_H
#define KILN_MAPS_CHUNKS_H

#include "runtime/assets/map_grid.h"

/* A tileset's numbers shift when one before it grows, so an edit keeps its sheet and cell. */
typedef struct kiln_tile_edit {
    uint64_t sheet; /* its ID's hash, or 0 for an emptied place */
    uint32_t cell;  /* with the tile's flags */
    bool made;
} kiln_tile_edit;

typedef struct kiln_edited_chunk {
    int32_t column, row;
    kiln_tile_edit *places;
} kiln_edited_chunk;

/* In the order of a layer's own. */
const kiln_edited_chunk *kiln_edited_chunks(const kiln_tile_edits *edits, uint32_t layer_id,
                                            uint32_t *count);

/* False only if neither the layer nor its edits have a tile of this one of the map's tilesets. */
bool kiln_layer_may_use(const kiln_map_info *map, const kiln_map_layer *layer,
                        const kiln_tile_edits *edits, const kiln_map_tileset *tileset);

typedef struct kiln_live_chunk {
    int32_t column, row;
    const kiln_tile *tiles;      /* the map's own */
    const kiln_tile_edit *edits; /* or NULL */
} kiln_live_chunk;

/* The column or row of the chunk that a tile's is in. */
static inline int32_t kiln_chunk_start(int32_t index) {
    return index - (int32_t)((uint32_t)index % KILN_CHUNK_SIDE);
}

static inline uint32_t kiln_chunk_place(int32_t column, int32_t row) {
    return (uint32_t)row % KILN_CHUNK_SIDE * KILN_CHUNK_SIDE + (uint32_t)column % KILN_CHUNK_SIDE;
}

static inline kiln_tile_position kiln_range_start(kiln_tile_range range) {
    return (kiln_tile_position){kiln_chunk_start(range.first_column),
                                kiln_chunk_start(range.first_row)};
}

/* The first chunk in `range` that is not before `from`. It steps over empty space at no cost. */
bool kiln_chunk_seek(const kiln_map_layer *layer, const kiln_tile_edits *edits,
                     kiln_tile_range range, kiln_tile_position from, kiln_live_chunk *chunk);

kiln_tile kiln_chunk_edited_tile(const kiln_map_info *map, const kiln_live_chunk *chunk,
                                 uint32_t place);

static inline kiln_tile kiln_chunk_tile(const kiln_map_info *map, const kiln_live_chunk *chunk,
                                        uint32_t place) {
    return chunk->edits ? kiln_chunk_edited_tile(map, chunk, place) : chunk->tiles[place];
}

static inline bool kiln_map_has_place(const kiln_map_info *map, int32_t column, int32_t row) {
    if (map->infinite) {
        return column >= -KILN_MAX_MAP_REACH && column <= KILN_MAX_MAP_REACH &&
               row >= -KILN_MAX_MAP_REACH && row <= KILN_MAX_MAP_REACH;
    }
    return (uint32_t)column < map->columns && (uint32_t)row < map->rows;
}

#endif
