/* Pair kerning, found by having HarfBuzz position each pair of glyphs that might have some. */
#ifndef COMPILER_KINDS_FONT_KERNING_H
#define COMPILER_KINDS_FONT_KERNING_H

#include "compiler/kinds/font/face.h"

typedef LIST(kiln_kerning) kerning_list;

/* Adds the pairs among `count` glyphs of the face, which lie at these rising `positions` of
 * `glyphs`. */
void kerning_read(kiln_arena *arena, const font_face *face, const kiln_glyph *glyphs,
                  const uint32_t *positions, uint32_t count, kerning_list *pairs);

#endif
