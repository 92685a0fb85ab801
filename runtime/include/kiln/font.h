/* Baked fonts, and text laid out in them. Units are pixels, Y is up, and the origin is the start
 * of the first line's baseline. None of this needs GL or allocates. */
#ifndef KILN_FONT_H
#define KILN_FONT_H

#include <kiln/image.h>

typedef struct kiln_glyph {
    uint32_t index; /* in the font file, as a shaper gives it */
    uint32_t page;
    uint32_t x, y;          /* on the page, from its top left */
    uint32_t width, height; /* 0 for a blank glyph */
    float offset_x;         /* from the pen to the bottom left */
    float offset_y;
    float advance;
} kiln_glyph;

typedef struct kiln_character {
    uint32_t codepoint;
    uint32_t glyph; /* a position in the font's `glyphs` */
} kiln_character;

typedef struct kiln_kerning {
    uint32_t left, right; /* positions in the font's `glyphs` */
    float amount;
} kiln_kerning;

typedef struct kiln_font_info {
    kiln_id id;
    float size;
    float ascent;
    float descent; /* positive, below the baseline */
    float line_height;
    uint32_t fallback;    /* the position in `glyphs` of what stands in for a missing character */
    const kiln_id *pages; /* images: white, with coverage as alpha, and no mips */
    uint32_t page_count;
    const kiln_glyph *glyphs; /* by rising index */
    uint32_t glyph_count;
    const kiln_character *characters; /* by rising codepoint */
    uint32_t character_count;
    const kiln_kerning *kernings; /* by left, then right */
    uint32_t kerning_count;
    bool hinted;    /* its glyphs are fitted to whole pixels, and blur anywhere between them */
    bool pixelated; /* a bitmap font, or one with no antialiasing: it is sampled as pixel art */
} kiln_font_info;

/* The glyph that a shaper calls `index`, or NULL if it was not baked. */
KILN_API const kiln_glyph *kiln_font_find_glyph(const kiln_font_info *font, uint32_t index);

typedef struct kiln_placed_glyph {
    const kiln_glyph *glyph;
    float x, y; /* the pen */
} kiln_placed_glyph;

/* Walks through UTF-8 text. Set the first three fields and zero the rest. */
typedef struct kiln_text_layout {
    const kiln_font_info *font;
    const char *text;
    size_t length;
    size_t position;            /* of the next byte */
    float x, y;                 /* the pen */
    const kiln_glyph *previous; /* for kerning */
} kiln_text_layout;

/* Places the next glyph, blank ones included; false at the end. LF, CRLF, CR and Unicode's other
 * line ends start a line, and a tab moves to the next stop of four spaces. Zero-width and
 * formatting characters, such as a soft hyphen or a byte-order mark, are skipped. A kind of space
 * or hyphen that the font lacks gets the plain one; anything else, and malformed UTF-8, the
 * fallback glyph. */
KILN_API bool kiln_text_next(kiln_text_layout *layout, kiln_placed_glyph *placed);

typedef struct kiln_text_size {
    float width;         /* the advance of the longest line */
    float height;        /* line_count lines */
    uint32_t line_count; /* one more than the line ends, so 1 for empty text */
} kiln_text_size;

/* The room that kiln_text_next would give `length` bytes of `text`. */
KILN_API kiln_text_size kiln_text_measure(const kiln_font_info *font, const char *text,
                                          size_t length);

#endif
