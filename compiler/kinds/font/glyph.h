/* Measuring and drawing one glyph: as coverage, as distance, or in colour. */
#ifndef COMPILER_KINDS_FONT_GLYPH_H
#define COMPILER_KINDS_FONT_GLYPH_H

#include "compiler/image/image.h"
#include "compiler/kinds/font/face.h"

/* Fills in all but the place of the glyph whose `index` is set. */
bool glyph_measure(const font_face *face, kiln_glyph *glyph);

/* Writes a placed glyph to the alpha of `page`, and to its colour too if it is `colored`. */
bool glyph_draw(const font_face *face, const kiln_glyph *glyph, const bitmap *page);

#endif
