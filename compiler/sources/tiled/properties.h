/* Tiled's custom properties. */
#ifndef COMPILER_SOURCES_TILED_PROPERTIES_H
#define COMPILER_SOURCES_TILED_PROPERTIES_H

#include "compiler/sources/model/art.h"

/* Those of `owner`, which is in the art's file. A file's path comes to start at the root. */
kiln_properties tiled_properties(art *art, const json *owner);

/* The attributes of a text object's text, under Tiled's names. */
kiln_properties tiled_text_style(art *art, const json *text);

/* `own`, and those of `inherited` that it does not replace. */
kiln_properties properties_inherit(kiln_arena *arena, kiln_properties own,
                                   kiln_properties inherited);

/* The bytes that they take, for art_spend. */
uint64_t properties_size(kiln_properties properties);

#endif
