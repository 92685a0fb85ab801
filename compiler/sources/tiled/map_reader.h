/* What the files that read a map share. */
#ifndef COMPILER_SOURCES_TILED_MAP_READER_H
#define COMPILER_SOURCES_TILED_MAP_READER_H

#include "compiler/sources/tiled/map.h"
#include "compiler/sources/tiled/tileset.h"

typedef struct used_tileset {
    kiln_map_tileset info;
    const map_part *part; /* NULL after an error */
    const json *node;
    bool warned; /* of tiles that its image has lost */
} used_tileset;

typedef struct used_layer {
    kiln_map_layer info;
    const map_part *image; /* or NULL */
} used_layer;

typedef struct map_reader {
    art *art;
    tiled_library *library;
    kiln_arena scratch;
    kiln_map_info *info;
    kiln_map_grid grid;
    LIST(used_tileset) tilesets; /* by first tile */
    uint32_t listed_count;       /* the rest are only its templates' */
    LIST(used_layer) layers;
    uint64_t place_count, chunk_count, cell_count, pixel_count;
    bool full; /* a limit was reported, and nothing more is read */
} map_reader;

/* ---- map_tilesets.c ---- */

void map_read_tilesets(map_reader *self, const json *root);

/* Without the flags that mean nothing on this map. */
kiln_tile map_clean_tile(const map_reader *self, kiln_tile tile);
/* The listed tileset that a number of the file's would belong to, or NULL. */
used_tileset *map_find_tileset(const map_reader *self, uint32_t number);
/* What is wrong with such a number, or NULL. `*code` may be that of a warning. */
const char *map_judge_tile(map_reader *self, uint32_t number, report_code *code);
/* The map's tileset for a template's, which is added if need be. NULL has been reported. */
const used_tileset *map_adopt_tileset(map_reader *self, const map_part *part, uint32_t cell,
                                      const json *at);

/* ---- map_tiles.c, map_objects.c ---- */

void map_read_tiles(map_reader *self, const json *node, kiln_map_layer *layer);
void map_read_objects(map_reader *self, const json *node, kiln_map_layer *layer);

#endif
