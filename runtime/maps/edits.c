#include "runtime/base/error.h"
#include "runtime/base/memory.h"
#include "runtime/maps/chunks.h"

#include <string.h>

typedef struct edited_layer {
    uint32_t id;
    uint64_t sheets;    /* the bits of all that it has had tiles of; two sheets may share one */
    kiln_buffer chunks; /* of kiln_edited_chunk */
} edited_layer;

struct kiln_tile_edits {
    kiln_arena arena;   /* of the chunks' places */
    kiln_buffer layers; /* of edited_layer */
};

kiln_tile_edits *kiln_tile_edits_create(const kiln_allocator *allocator, kiln_error *error) {
    kiln_allocator chosen = allocator ? *allocator : (kiln_allocator){0};
    kiln_tile_edits *edits = kiln_allocate(&chosen, 1, sizeof *edits, error);
    if (edits) {
        edits->arena.allocator = chosen;
    }
    return edits;
}

static size_t layer_count(const kiln_tile_edits *edits) {
    return edits ? edits->layers.size / sizeof(edited_layer) : 0;
}

static edited_layer *layer_at(const kiln_tile_edits *edits, size_t position) {
    return (edited_layer *)edits->layers.data + position;
}

void kiln_tile_edits_clear(kiln_tile_edits *edits) {
    if (!edits) {
        return;
    }
    for (size_t i = 0; i < layer_count(edits); i++) {
        kiln_buffer_free(&layer_at(edits, i)->chunks, &edits->arena.allocator);
    }
    edits->layers.size = 0;
    kiln_arena_free(&edits->arena);
}

void kiln_tile_edits_destroy(kiln_tile_edits *edits) {
    if (edits) {
        kiln_allocator allocator = edits->arena.allocator;
        kiln_tile_edits_clear(edits);
        kiln_buffer_free(&edits->layers, &allocator);
        kiln_free(&allocator, edits);
    }
}

static edited_layer *find_layer(const kiln_tile_edits *edits, uint32_t id) {
    for (size_t i = 0; i < layer_count(edits); i++) {
        if (layer_at(edits, i)->id == id) {
            return layer_at(edits, i);
        }
    }
    return NULL;
}

const kiln_edited_chunk *kiln_edited_chunks(const kiln_tile_edits *edits, uint32_t layer_id,
                                            uint32_t *count) {
    const edited_layer *layer = find_layer(edits, layer_id);
    *count = layer ? (uint32_t)(layer->chunks.size / sizeof(kiln_edited_chunk)) : 0;
    return layer ? layer->chunks.data : NULL;
}

static uint64_t sheet_bit(const kiln_map_tileset *tileset) {
    return tileset ? UINT64_C(1) << tileset->sheet.hash % 64 : 0;
}

bool kiln_layer_may_use(const kiln_map_info *map, const kiln_map_layer *layer,
                        const kiln_tile_edits *edits, const kiln_map_tileset *tileset) {
    if (!(layer->unused_tilesets & kiln_tileset_bit(map, tileset))) {
        return true;
    }
    const edited_layer *edited = find_layer(edits, layer->id);
    return edited && (edited->sheets & sheet_bit(tileset)) != 0;
}

/* The edits of the chunk that has this place, or NULL. */
static kiln_tile_edit *find_chunk(const kiln_tile_edits *edits, uint32_t layer_id, int32_t column,
                                  int32_t row) {
    kiln_tile_position start = {kiln_chunk_start(column), kiln_chunk_start(row)};
    uint32_t count = 0;
    const kiln_edited_chunk *chunk = kiln_edited_chunks(edits, layer_id, &count);
    chunk = kiln_search(&start, chunk, count, sizeof *chunk, kiln_order_chunks);
    return chunk ? chunk->places : NULL;
}

static kiln_tile_edit *add_chunk(kiln_tile_edits *edits, uint32_t layer_id, int32_t column,
                                 int32_t row, kiln_error *error) {
    const kiln_allocator *allocator = &edits->arena.allocator;
    if (!find_layer(edits, layer_id) &&
        !kiln_buffer_append(&edits->layers, allocator, &(edited_layer){.id = layer_id},
                            sizeof(edited_layer), error)) {
        return NULL;
    }
    kiln_buffer *list = &find_layer(edits, layer_id)->chunks;
    kiln_edited_chunk chunk = {
        kiln_chunk_start(column), kiln_chunk_start(row),
        kiln_arena_allocate(&edits->arena, KILN_CHUNK_TILES, sizeof *chunk.places, error)};
    uint32_t count = (uint32_t)(list->size / sizeof chunk);
    if (!chunk.places || !kiln_buffer_extend(list, allocator, sizeof chunk, error)) {
        return NULL;
    }
    kiln_edited_chunk *chunks = list->data;
    uint32_t position = kiln_lower_bound(&chunk, chunks, count, sizeof chunk, kiln_order_chunks);
    memmove(chunks + position + 1, chunks + position, (count - position) * sizeof chunk);
    chunks[position] = chunk;
    return chunk.places;
}

static bool check_edit(const kiln_map_info *map, const kiln_map_layer *layer, int32_t column,
                       int32_t row, kiln_tile tile, kiln_error *error) {
    if (layer->type != KILN_MAP_LAYER_TILES) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT, "layer \"%s\" is no tile layer",
                         kiln_id_text(layer->name));
    }
    if (!kiln_map_has_place(map, column, row)) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT, "column %d, row %d is outside it", (int)column,
                         (int)row);
    }
    return tile == 0 || kiln_map_get_tileset(map, tile, NULL) ||
           kiln_fail(error, KILN_ERROR_NOT_FOUND, "has no tile %u",
                     (unsigned)(tile & KILN_TILE_NUMBER));
}

bool kiln_tile_edits_set(kiln_tile_edits *edits, const kiln_map_info *map,
                         const kiln_map_layer *layer, int32_t column, int32_t row, kiln_tile tile,
                         kiln_error *error) {
    if (!kiln_have(edits, "the set of edits", error) || !kiln_have(map, "the map", error) ||
        !kiln_have(layer, "the layer", error)) {
        return false;
    }
    if (!check_edit(map, layer, column, row, tile, error)) {
        return kiln_blame(error, "map", kiln_id_text(map->id));
    }
    kiln_tile_edit *places = find_chunk(edits, layer->id, column, row);
    places = places ? places : add_chunk(edits, layer->id, column, row, error);
    if (!places) {
        return false;
    }
    uint32_t cell = 0;
    const kiln_map_tileset *tileset = kiln_map_get_tileset(map, tile, &cell);
    find_layer(edits, layer->id)->sheets |= sheet_bit(tileset);
    places[kiln_chunk_place(column, row)] = (kiln_tile_edit){
        tileset ? tileset->sheet.hash : 0, cell | (tile & ~KILN_TILE_NUMBER), true};
    return true;
}

void kiln_tile_edits_revert(kiln_tile_edits *edits, const kiln_map_layer *layer, int32_t column,
                            int32_t row) {
    kiln_tile_edit *places = layer ? find_chunk(edits, layer->id, column, row) : NULL;
    if (places) {
        places[kiln_chunk_place(column, row)].made = false;
    }
}
