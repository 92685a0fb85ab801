#include "compiler/kinds/map/tiles.h"

#include "compiler/support/memory.h"
#include "runtime/assets/map_grid.h"
#include "runtime/base/hash.h"

/* One of the chunks may be NULL. */
static uint32_t count_differences(const kiln_tile_chunk *a, const kiln_tile_chunk *b) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < KILN_CHUNK_TILES; i++) {
        count += (a ? a->tiles[i] : 0) != (b ? b->tiles[i] : 0);
    }
    return count;
}

uint64_t layer_count_tiles(const kiln_map_layer *layer) {
    uint64_t count = 0;
    for (uint32_t i = 0; i < layer->chunk_count; i++) {
        count += count_differences(&layer->chunks[i], NULL);
    }
    return count;
}

uint64_t layer_hash_tiles(const kiln_map_layer *layer) {
    uint64_t hash = 0;
    for (uint32_t i = 0; i < layer->chunk_count; i++) {
        const kiln_tile_chunk *chunk = &layer->chunks[i];
        const int32_t place[] = {chunk->column, chunk->row};
        hash = kiln_hash(place, sizeof place, hash);
        hash = kiln_hash(chunk->tiles, chunk->tile_count * sizeof *chunk->tiles, hash);
    }
    return hash;
}

static uint64_t count_changes(const kiln_map_layer *before, const kiln_map_layer *after) {
    uint64_t count = 0;
    for (uint32_t old = 0, new = 0; old < before->chunk_count || new < after->chunk_count;) {
        int order = old == before->chunk_count ? 1
                    : new == after->chunk_count
                        ? -1
                        : kiln_order_chunks(&before->chunks[old], &after->chunks[new]);
        count += count_differences(order <= 0 ? &before->chunks[old] : NULL,
                                   order >= 0 ? &after->chunks[new] : NULL);
        old += order <= 0;
        new += order >= 0;
    }
    return count;
}

static uint64_t layer_key(const kiln_map_layer *layer) {
    return kiln_hash(&layer->id, sizeof layer->id, 0);
}

uint64_t map_count_changed_tiles(const kiln_map_info *before, const kiln_map_info *after) {
    kiln_arena arena = {0};
    kiln_table olds = {0};
    for (uint32_t i = 0; i < before->layer_count; i++) {
        map_put(&arena, &olds, layer_key(&before->layers[i]), &before->layers[i]);
    }
    uint64_t count = 0;
    for (uint32_t i = 0; i < after->layer_count; i++) {
        const kiln_map_layer *old = kiln_table_get(&olds, layer_key(&after->layers[i]));
        count += old ? count_changes(old, &after->layers[i]) : 0;
    }
    kiln_arena_free(&arena);
    return count;
}
