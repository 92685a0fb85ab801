/* Tiled's tilesets, in the shape of their JSON form. */
#ifndef COMPILER_SOURCES_TILED_TILESET_H
#define COMPILER_SOURCES_TILED_TILESET_H

#include "compiler/sources/tiled/object.h"
#include "compiler/sources/tiled/values.h"

/* Gives the art its `tileset`, and one sheet unless that has no tiles. */
void tiled_read(art *art, const json *root);

/* The rest is shared within this folder. */

typedef struct tile_entry {
    const json *node;
    uint32_t id;
    double probability;
    bool in_wang_set;
    art_frame frame; /* in a collection; zeroed if it has no image */
    kiln_cell_note note;
} tile_entry;

typedef struct tileset {
    source source;
    art_sheet *sheet; /* its grid is zeroed after an error in the image or the sizes */
    kiln_table tiles; /* of tile_entry, for those that the file describes */
    LIST(tile_entry *) entries;
    bool collection;
    uint32_t saved_count;   /* the tiles that its image had when it was saved */
    kiln_map_tileset style; /* all but the sheet and the first tile */
    uint32_t alignment;
} tileset;

typedef enum tile_state {
    TILE_PRESENT,
    TILE_LOST, /* to an image that has shrunk */
    TILE_ABSENT,
} tile_state;

tile_state tileset_tile_state(const tileset *set, uint32_t id);
tile_entry *tileset_find_tile(const tileset *set, uint32_t id);
/* The cell that the tile ID at `node` names; KILN_NO_CELL if it is lost, or after an error. */
uint32_t tileset_cell(const tileset *set, const json *node);
tiled_point tileset_tile_size(const tileset *set, uint32_t id);
/* For a tiled_object. */
tiled_point tileset_anchor(const tileset *set, kiln_map_orientation orientation);

/* The image that `owner` names. False if it names none, or after an error. */
bool tiled_find_image(art *art, const json *owner, tree_file *file, uint32_t *color_key);

/* ---- tileset_images.c ---- */

void tileset_read_grid(tileset *set, const json *root);
void tileset_read_collection(tileset *set);

/* ---- tileset_tiles.c ---- */

void tileset_list_tiles(tileset *set, const json *root);
/* Their animations, classes, properties and shapes, once the sheet has its cells. */
void tileset_describe_tiles(tileset *set, const json *root);

/* ---- wang.c ---- */

void wang_set_read(tileset *set, const json *node);

#endif
