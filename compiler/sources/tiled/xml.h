/* Tiled's XML, translated to the shape of its JSON, so that one reader serves both. */
#ifndef COMPILER_SOURCES_TILED_XML_H
#define COMPILER_SOURCES_TILED_XML_H

#include "compiler/json/json.h"

/* A NUL follows `text`. The nodes lie in the arena, and know their places in the XML. The
 * root's "type" is its element's name, and tiles that are elements become CSV. NULL has been
 * reported. */
const json *xml_translate(kiln_arena *arena, report *report, const char *file, const char *text,
                          size_t size);

/* Moves a position in `text` on to `offset`. */
void position_advance(json_position *at, const char *text, size_t offset);

#endif
