/* The tilesets, images and templates that maps use, each read once. For one thread. */
#ifndef COMPILER_SOURCES_TILED_LIBRARY_H
#define COMPILER_SOURCES_TILED_LIBRARY_H

#include "compiler/sources/tiled/object.h"

/* A tileset, or the image of an image layer. */
typedef struct map_part {
    const art *art;
    const art_sheet *sheet; /* NULL after an error, and for a tileset with no tiles */
    const char *title;      /* of a tileset that is embedded in the art's file; else NULL */
    uint32_t position;      /* of that one among its map's */
} map_part;

typedef struct tiled_template {
    tiled_object object;     /* its tile is a cell of `tileset`, with the flags */
    const map_part *tileset; /* or NULL */
    const art *art;
} tiled_template;

/* Set the first two, and zero the rest. */
typedef struct tiled_library {
    tree *tree;
    report *report;
    kiln_arena arena;
    kiln_table files;
    LIST(art *) arts;
} tiled_library;

void library_free(tiled_library *library);

/* Offers a source that has been read, so that maps share it. The first of a file holds. */
void library_offer(tiled_library *library, const art *art);

/* Each takes a node in the file of `from`: a tileset or a reference to one, an image layer, and a
 * template's path. NULL has been reported, or is for an image layer that has no image. */
const map_part *library_tileset(tiled_library *library, art *from, const json *node);
const map_part *library_image(tiled_library *library, art *from, const json *layer);
const tiled_template *library_template(tiled_library *library, art *from, const json *path);

#endif
