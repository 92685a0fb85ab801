#include "runtime/maps/chunks.h"

/* For either kind of chunk. */
static const void *seek(const void *chunks, uint32_t count, size_t size, kiln_tile_range range,
                        kiln_tile_position from) {
    int32_t first_column = kiln_chunk_start(range.first_column);
    for (;;) {
        uint32_t position = kiln_lower_bound(&from, chunks, count, size, kiln_order_chunks);
        if (position == count) {
            return NULL;
        }
        const int32_t *found = (const void *)((const char *)chunks + position * size);
        int32_t column = found[0];
        int32_t row = found[1];
        if (row > range.last_row) {
            return NULL;
        }
        if (column >= first_column && column <= range.last_column) {
            return found;
        }
        from.column = first_column;
        from.row = column < first_column ? row : row + KILN_CHUNK_SIDE;
    }
}

bool kiln_chunk_seek(const kiln_map_layer *layer, const kiln_tile_edits *edits,
                     kiln_tile_range range, kiln_tile_position from, kiln_live_chunk *chunk) {
    if (layer->type != KILN_MAP_LAYER_TILES) {
        return false;
    }
    uint32_t count = 0;
    const kiln_edited_chunk *edited = kiln_edited_chunks(edits, layer->id, &count);
    edited = seek(edited, count, sizeof *edited, range, from);
    const kiln_tile_chunk *own = seek(layer->chunks, layer->chunk_count, sizeof *own, range, from);
    int order = own && edited ? kiln_order_chunks(own, edited) : 0;
    if (own && order <= 0) {
        *chunk = (kiln_live_chunk){own->column, own->row, own->tiles,
                                   edited && order == 0 ? edited->places : NULL};
    } else if (edited) {
        static const kiln_tile none[KILN_CHUNK_SIDE * KILN_CHUNK_SIDE];
        *chunk = (kiln_live_chunk){edited->column, edited->row, none, edited->places};
    }
    return own || edited;
}

kiln_tile kiln_chunk_edited_tile(const kiln_map_info *map, const kiln_live_chunk *chunk,
                                 uint32_t place) {
    const kiln_tile_edit *edit = &chunk->edits[place];
    kiln_tile own = chunk->tiles[place];
    if (!edit->made || !kiln_map_has_place(map, chunk->column + (int32_t)(place % KILN_CHUNK_SIDE),
                                           chunk->row + (int32_t)(place / KILN_CHUNK_SIDE))) {
        return own;
    }
    if (edit->sheet == 0) {
        return 0;
    }
    kiln_tile number =
        kiln_map_tile_of(map, (kiln_id){.hash = edit->sheet}, edit->cell & KILN_TILE_NUMBER);
    return number ? number | (edit->cell & ~KILN_TILE_NUMBER) : own;
}

kiln_tile kiln_map_get_tile(const kiln_map_info *map, const kiln_map_layer *layer,
                            const kiln_tile_edits *edits, int32_t column, int32_t row) {
    kiln_tile_range range = {column, column, row, row};
    kiln_live_chunk chunk;
    return map && layer && kiln_chunk_seek(layer, edits, range, kiln_range_start(range), &chunk)
               ? kiln_chunk_tile(map, &chunk, kiln_chunk_place(column, row))
               : 0;
}
