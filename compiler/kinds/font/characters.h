/* Which glyph a font has for each Unicode character, whatever maps its file has. */
#ifndef COMPILER_KINDS_FONT_CHARACTERS_H
#define COMPILER_KINDS_FONT_CHARACTERS_H

#include "compiler/kinds/font/face.h"

/* By rising codepoint. Each `glyph` is an index in the file. */
typedef LIST(kiln_character) character_list;

/* What fails has been reported at the font's node. */
bool characters_read(kiln_arena *arena, const font_face *face, character_list *characters);

/* The entry for one character, or NULL. */
const kiln_character *characters_find(character_list characters, uint32_t codepoint);

/* Those in the range. The result borrows the list. */
character_list characters_in(character_list characters, font_range range);

#endif
