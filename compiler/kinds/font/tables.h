/* The OpenType tables that a shaper needs, cut down to the characters that are baked. */
#ifndef COMPILER_KINDS_FONT_TABLES_H
#define COMPILER_KINDS_FONT_TABLES_H

#include "compiler/kinds/font/face.h"

#include <hb.h>

#define TAG_KERN HB_TAG('k', 'e', 'r', 'n')

/* A copy of one of the face's tables, which is empty if it has none. The caller destroys it. */
hb_blob_t *table_load(const font_face *face, hb_tag_t tag);

/* Whether it is an OpenType font with a map from Unicode, as HarfBuzz needs. */
bool tables_can_shape(const font_face *face);

/* Whether its own substitutions give Arabic letters their joined forms. */
bool tables_join_arabic(const font_face *face);

/* Warns of each table of kerning or substitutions that HarfBuzz would drop, or mend by dropping. */
void tables_check(const font_face *face);

/* Makes a font with no outlines that shapes `characters` as the face does, with the same glyph
 * indices, and adds every glyph that it can give to `glyphs`. The result is empty if the face
 * cannot shape, or is too damaged. The caller destroys it. */
hb_blob_t *tables_subset(const font_face *face, const hb_set_t *characters, hb_set_t *glyphs);

#endif
