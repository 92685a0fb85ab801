/* Pair kerning. FreeType reads only the old `kern` table, and one pair at a time, while most fonts
 * have their pairs in `GPOS` alone. So both tables are read here. */
#ifndef COMPILER_KINDS_FONT_KERNING_H
#define COMPILER_KINDS_FONT_KERNING_H

#include "compiler/kinds/font/face.h"

/* Fills the font's `kernings` for the `glyphs` that it has. Where a table is damaged, pairs are
 * lost or wrong, and nothing worse. */
void kerning_read(kiln_arena *arena, const font_face *face, kiln_font_info *font);

#endif
