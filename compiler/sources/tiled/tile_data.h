/* A block of a layer's tiles, in each of Tiled's encodings. */
#ifndef COMPILER_SOURCES_TILED_TILE_DATA_H
#define COMPILER_SOURCES_TILED_TILE_DATA_H

#include "compiler/json/json.h"

#include <kiln/map_object.h>

typedef enum tile_encoding {
    TILES_LISTED, /* as CSV, XML elements or a JSON array */
    TILES_BASE64,
    TILES_ZLIB,
    TILES_GZIP,
    TILES_ZSTD,
} tile_encoding;

typedef struct tile_block {
    const json *data;
    tile_encoding encoding;
    uint32_t width, height;
} tile_block;

/* False has been reported. */
bool tile_encoding_read(const json *layer, tile_encoding *encoding);

/* Fills in exactly the block's tiles, row by row. False has been reported. */
bool tile_block_decode(const tile_block *block, kiln_tile *tiles);

/* Reports at one tile, or at the whole block if its encoding gives a tile no place. */
void tile_block_report(const tile_block *block, size_t index, report_code code,
                       const char *message);

#endif
