/* Pair kerning, found by having HarfBuzz position each pair of glyphs that might have some. */
#ifndef COMPILER_KINDS_FONT_KERNING_H
#define COMPILER_KINDS_FONT_KERNING_H

#include "compiler/kinds/font/face.h"

/* Fills the font's `kernings` for the `glyphs` that it has. */
void kerning_read(kiln_arena *arena, const font_face *face, kiln_font_info *font);

#endif
