/* Tiled's XML, translated to the shape of its JSON, so that one reader serves .tsx and .tsj. */
#ifndef COMPILER_SOURCES_TILED_XML_H
#define COMPILER_SOURCES_TILED_XML_H

#include "compiler/json/json.h"

/* A NUL follows `text`. The nodes lie in the arena, and know their places in the XML. NULL has
 * been reported. */
const json *xml_read_tileset(kiln_arena *arena, report *report, const char *file, const char *text,
                             size_t size);

#endif
