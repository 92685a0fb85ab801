/* Baked fonts, and text laid out in them. Units are pixels, Y is up, and the origin is the start
 * of the first line's baseline. None of this needs GL or allocates. */
#ifndef KILN_FONT_H
#define KILN_FONT_H

#include <kiln/image.h>

typedef struct kiln_glyph {
    uint32_t index; /* in its face's file, as a shaper gives it */
    uint32_t page;
    uint32_t x, y;          /* on the page, from its top left */
    uint32_t width, height; /* 0 for a blank glyph */
    float offset_x;         /* from the pen to the bottom left */
    float offset_y;
    float advance;
    uint32_t face;
    bool colored; /* as an emoji is: it takes only the alpha of a tint */
} kiln_glyph;

typedef struct kiln_character {
    uint32_t codepoint;
    uint32_t glyph; /* a position in the font's `glyphs` */
} kiln_character;

typedef struct kiln_kerning {
    uint32_t left, right; /* positions in the font's `glyphs` */
    float amount;
} kiln_kerning;

/* Where a named instance lies on one axis of a variable font. */
typedef struct kiln_font_axis {
    uint32_t tag; /* such as "wght", with its first letter in the highest byte */
    float value;  /* in the design's units, such as 700 */
} kiln_font_axis;

/* One of the files that a font's glyphs come from. */
typedef struct kiln_font_face {
    uint32_t units_per_em;             /* of its tables: a unit is the font's size over this */
    uint32_t first_glyph, glyph_count; /* among the font's `glyphs` */
    /* Its part of the font's tables: an OpenType font with no outlines, cut down to what was baked,
     * whose glyphs keep their indices. Fonts of other formats have none. */
    uint32_t tables_offset, tables_size;
    const kiln_font_axis *axes;
    uint32_t axis_count;
    bool colored; /* it is a font of emoji, or the like */
} kiln_font_face;

typedef struct kiln_font_info {
    kiln_id id;
    float size;
    float ascent;
    float descent; /* positive, below the baseline */
    float line_height;
    uint32_t fallback;    /* the position in `glyphs` of what stands in for a missing character */
    const kiln_id *pages; /* images with no mips: white with coverage as alpha, or in colour */
    uint32_t page_count;
    const kiln_glyph *glyphs; /* by face, then by rising index */
    uint32_t glyph_count;
    const kiln_character *characters; /* by rising codepoint */
    uint32_t character_count;
    const kiln_kerning *kernings; /* by left, then right */
    uint32_t kerning_count;
    bool hinted;    /* its glyphs are fitted to whole pixels, and blur anywhere between them */
    bool pixelated; /* a bitmap font, or one with no antialiasing: it is sampled as pixel art */
    /* Unless it is 0, white pages hold distance: an alpha of 0.5 is a glyph's edge, and 0 is this
     * many pixels outside it. Each glyph's rectangle has that margin. */
    uint32_t spread;
    const kiln_font_face *faces; /* the first, then its fallbacks; format 1 lists none */
    uint32_t face_count;
    /* What a shaper needs of all the faces. It is read only when it is asked for. */
    uint32_t tables_size;
    uint64_t tables_hash;
    uint64_t source_hash; /* of the files, the document and the characters: the build cache's key */
    kiln_payload tables;
} kiln_font_info;

/* The glyph of a face that a shaper calls `index`, or NULL if it was not baked. */
KILN_API const kiln_glyph *kiln_font_find_face_glyph(const kiln_font_info *font, uint32_t face,
                                                     uint32_t index);
/* The same for the first face. */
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
