/* Tiled's tilesets, in the shape of their JSON form. */
#ifndef COMPILER_SOURCES_TILED_TILESET_H
#define COMPILER_SOURCES_TILED_TILESET_H

#include "compiler/sources/model/source.h"

#define TILED_MAP_MESSAGE                                                                          \
    "this is a Tiled map, and not a tileset\n"                                                     \
    "give its .tsx or .tsj file; Tiled's \"Export Tileset As\" makes one of an embedded tileset"

void tiled_read(art *art, const json *root);

/* The rest is shared with wang.c. */

typedef struct tile_entry {
    const json *node;
    double probability;
    bool in_wang_set;
} tile_entry;

typedef struct tileset {
    source source;
    art_sheet *sheet; /* its grid is zeroed after an error in the image or the sizes */
    kiln_map tiles;   /* of tile_entry, for those that the file describes */
} tileset;

/* The cell that the tile ID at `node` names, or KILN_NO_CELL after an error. */
uint32_t tileset_cell(const tileset *set, const json *node);
tile_entry *tileset_find_tile(const tileset *set, uint32_t id);

/* #RRGGBB or #AARRGGBB, with or without the #, as 0xRRGGBBAA. False if there is none. */
bool tiled_color(const json *node, uint32_t *color);

void wang_set_read(tileset *set, const json *node);

#endif
