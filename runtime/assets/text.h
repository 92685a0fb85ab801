/* The rules of kiln_text_next, for paragraphs and shapers to share. */
#ifndef KILN_ASSETS_TEXT_H
#define KILN_ASSETS_TEXT_H

#include <kiln/font.h>

#define KILN_MAX_FONT_FACES 64

enum {
    KILN_SOFT_HYPHEN = 0xAD,
    KILN_ZERO_WIDTH_SPACE = 0x200B,
    KILN_ZERO_WIDTH_NON_JOINER = 0x200C,
    KILN_ZERO_WIDTH_JOINER = 0x200D,
};

/* Unicode's Default_Ignorable_Code_Point, with the three marks of interlinear annotation. */
bool kiln_is_invisible(uint32_t codepoint);
/* LF, VT, FF, CR, NEL, and the separators of lines and paragraphs. */
bool kiln_is_line_end(uint32_t codepoint);
/* A space, unless it is one of those that hold two words together. */
bool kiln_is_breaking_space(uint32_t codepoint);

/* NULL if it was not baked. */
const kiln_glyph *kiln_font_find_character(const kiln_font_info *font, uint32_t codepoint);
/* Its glyph or what stands in for it. NULL for a space, in a font that has none at all. */
const kiln_glyph *kiln_font_choose_glyph(const kiln_font_info *font, uint32_t codepoint);

float kiln_font_space_width(const kiln_font_info *font);
float kiln_font_kerning(const kiln_font_info *font, const kiln_glyph *left,
                        const kiln_glyph *right);
float kiln_font_next_tab_stop(const kiln_font_info *font, float x);

#endif
