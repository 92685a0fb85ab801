/* Tile layers. Whatever blocks the file has become chunks, and only those that hold a tile. */
#include "compiler/sources/tiled/map_reader.h"

#include "compiler/sources/tiled/tile_data.h"
#include "runtime/base/hash.h"

#include <stdlib.h>
#include <string.h>

typedef struct layer_reader {
    map_reader *map;
    const json *node;
    tile_encoding encoding;
    kiln_arena scratch;
    kiln_table tiles; /* of each chunk, by its position */
    LIST(kiln_tile_chunk) chunks;
} layer_reader;

static int32_t chunk_start(int32_t index) {
    return index - (int32_t)((uint32_t)index % KILN_CHUNK_SIDE);
}

/* NULL has been reported. */
static kiln_tile *find_chunk(layer_reader *self, kiln_tile_position start) {
    uint64_t key = kiln_hash(&start, sizeof start, 0);
    kiln_tile *tiles = kiln_table_get(&self->tiles, key);
    if (tiles) {
        return tiles;
    }
    if (++self->map->chunk_count > MAP_MAX_CHUNKS) {
        json_report(self->node, CODE_LIMIT,
                    "the map's tiles lie in more than %u squares of %d by %d, which is the limit",
                    MAP_MAX_CHUNKS, KILN_CHUNK_SIDE, KILN_CHUNK_SIDE);
        self->map->full = true;
        return NULL;
    }
    kiln_arena *arena = &self->map->art->arena;
    tiles = arena_new(arena, kiln_tile, (size_t)KILN_CHUNK_TILES);
    map_put(&self->scratch, &self->tiles, key, tiles);
    *list_add(arena, &self->chunks) =
        (kiln_tile_chunk){start.column, start.row, tiles, KILN_CHUNK_TILES};
    return tiles;
}

static bool store_row(layer_reader *self, const kiln_tile *tiles, uint32_t count,
                      kiln_tile_position at) {
    kiln_tile *chunk = NULL;
    for (uint32_t i = 0; i < count; i++, at.column++) {
        kiln_tile_position start = {chunk_start(at.column), chunk_start(at.row)};
        kiln_tile tile = map_clean_tile(self->map, tiles[i]);
        chunk = at.column == start.column ? NULL : chunk;
        if (!tile) {
            continue;
        }
        chunk = chunk ? chunk : find_chunk(self, start);
        if (!chunk) {
            return false;
        }
        chunk[(at.row - start.row) * KILN_CHUNK_SIDE + (at.column - start.column)] = tile;
    }
    return true;
}

/* It stops at the first error, since one stale tileset would give thousands. */
static bool check_tiles(map_reader *map, const tile_block *block, const kiln_tile *tiles,
                        kiln_tile_position corner) {
    uint32_t last = 0;
    for (size_t i = 0; i < (size_t)block->width * block->height; i++) {
        uint32_t number = tiles[i] & KILN_TILE_NUMBER;
        report_code code;
        const char *fault = number && number != last ? map_judge_tile(map, number, &code) : NULL;
        last = number;
        if (fault) {
            tile_block_report(block, i, code,
                              arena_format(&map->scratch, "at column %d, row %d: %s",
                                           corner.column + (int32_t)(i % block->width),
                                           corner.row + (int32_t)(i / block->width), fault));
            if (code_table[code].severity == SEVERITY_ERROR) {
                return false;
            }
        }
    }
    return true;
}

static int32_t read_index(const json *node, const char *key) {
    return (int32_t)json_integer(json_get(node, key), -KILN_MAX_MAP_REACH, KILN_MAX_MAP_REACH);
}

static bool check_room(map_reader *map, const json *node, const tile_block *block,
                       kiln_tile_position corner) {
    map->place_count += (uint64_t)block->width * block->height;
    if (map->place_count > MAP_MAX_PLACES) {
        json_report(node, CODE_LIMIT,
                    "the map's layers come to more than %u places, which is the limit",
                    MAP_MAX_PLACES);
        map->full = true;
    } else if (corner.column < -KILN_MAX_MAP_REACH || corner.row < -KILN_MAX_MAP_REACH ||
               corner.column + (int32_t)block->width > KILN_MAX_MAP_REACH ||
               corner.row + (int32_t)block->height > KILN_MAX_MAP_REACH) {
        json_report(node, CODE_LIMIT, "these tiles lie beyond the limit of %d columns or rows",
                    KILN_MAX_MAP_REACH);
    }
    return json_valid(node);
}

/* `node` is a chunk or the whole layer. */
static void read_block(layer_reader *self, const json *node, kiln_tile_position corner) {
    tile_block block = {
        .data = source_need(json_map(node, 0), "data"),
        .encoding = self->encoding,
        .width = json_uint(source_need(node, "width"), 0, KILN_MAX_MAP_REACH),
        .height = json_uint(source_need(node, "height"), 0, KILN_MAX_MAP_REACH),
    };
    corner.column += read_index(node, "x");
    corner.row += read_index(node, "y");
    if (!json_valid(node) || !check_room(self->map, node, &block, corner)) {
        return;
    }
    kiln_tile *tiles = must(malloc(((size_t)block.width * block.height + 1) * sizeof *tiles));
    bool sound = tile_block_decode(&block, tiles) && check_tiles(self->map, &block, tiles, corner);
    for (uint32_t row = 0; sound && block.width && row < block.height; row++, corner.row++) {
        sound = store_row(self, tiles + (size_t)row * block.width, block.width, corner);
    }
    free(tiles);
}

/* An empty layer of an infinite map has a size, and data with nothing in it. */
static bool has_whole_data(const map_reader *map, const json *node) {
    const json *data = json_get(node, "data");
    const char *text = json_string(data);
    return data && !(map->info->infinite && text && !text[strspn(text, " \t\r\n")]);
}

void map_read_tiles(map_reader *self, const json *node, kiln_map_layer *layer) {
    layer_reader reader = {.map = self, .node = node};
    if (!tile_encoding_read(node, &reader.encoding)) {
        return;
    }
    const json *chunks = source_list(node, "chunks");
    if (chunks) {
        kiln_tile_position corner = {read_index(node, "x"), read_index(node, "y")};
        for (const json *chunk = chunks->first; chunk && json_valid(node); chunk = chunk->next) {
            read_block(&reader, chunk, corner);
        }
    } else if (has_whole_data(self, node)) {
        read_block(&reader, node, (kiln_tile_position){0, 0});
    }
    list_sort(&reader.chunks, kiln_order_chunks);
    layer->chunks = reader.chunks.items;
    layer->chunk_count = reader.chunks.count;
    kiln_arena_free(&reader.scratch);
}
