/* Which characters a font bakes, and which of its faces gives each. */
#ifndef COMPILER_KINDS_FONT_REPERTOIRE_H
#define COMPILER_KINDS_FONT_REPERTOIRE_H

#include "compiler/kinds/font/characters.h"
#include "compiler/kinds/font/written.h"

#include <hb.h>

typedef struct chosen_character {
    uint32_t codepoint;
    uint32_t face;
    uint32_t index; /* of its glyph, in that face's file */
} chosen_character;

typedef struct repertoire {
    LIST(chosen_character) characters; /* by rising codepoint */
    chosen_character fallback;
} repertoire;

/* `faces` are all of one font's, and `written` is what its texts use. It warns of what no face has.
 * False has been reported. */
bool repertoire_choose(kiln_arena *arena, const font_face *faces, written_list written,
                       repertoire *chosen);

/* The characters that a shaper may ask of one face: its own, and those that cling to them. */
void repertoire_of_face(const repertoire *chosen, const font_face *faces, uint32_t face,
                        hb_set_t *characters);

#endif
