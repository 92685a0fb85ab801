/* A tool's XML or JSON as one kind of tree. */
#ifndef COMPILER_SOURCES_TILED_PARSE_H
#define COMPILER_SOURCES_TILED_PARSE_H

#include "compiler/sources/model/art.h"

/* Parses the art's file, and adds it as an input. NULL has been reported; if the file is in neither
 * format, with `hint`.
 *
 * A layer's tiles would take 50 times their size as nodes. So where "data" is an array of plain
 * digits, its node has no items, and the digits are to be read from the document's text. */
const json *art_parse_text(art *art, const char *hint);

typedef enum tiled_file {
    TILED_OTHER,
    TILED_MAP,
    TILED_TILESET,
    TILED_TEMPLATE,
} tiled_file;

tiled_file tiled_file_of(const json *root);

#endif
