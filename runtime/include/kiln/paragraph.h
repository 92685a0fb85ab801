/* Text that is wrapped and aligned once, and then measured, drawn and pointed at.
 *
 * Units are pixels, Y is up, and the origin is the paragraph's top left, so its lines lie below 0.
 * Offsets count bytes of its text. A cluster is what a reader takes for one character, such as a
 * letter with its accents. Only laying out allocates. */
#ifndef KILN_PARAGRAPH_H
#define KILN_PARAGRAPH_H

#include <kiln/generation.h>

#define KILN_MAX_PARAGRAPH_BYTES (16 << 20)

typedef struct kiln_paragraph kiln_paragraph;
typedef struct kiln_shaper kiln_shaper; /* see kiln/shaping.h */

typedef enum kiln_text_align {
    KILN_ALIGN_START, /* the left, or the right for a line that reads from there */
    KILN_ALIGN_CENTER,
    KILN_ALIGN_END,
} kiln_text_align;

typedef enum kiln_text_direction {
    KILN_TEXT_AUTO_DIRECTION, /* that of the first letter, anew after each line end */
    KILN_TEXT_LEFT_TO_RIGHT,
    KILN_TEXT_RIGHT_TO_LEFT,
} kiln_text_direction;

/* The clusters that start from `start` and before `end`, in another colour or font. */
typedef struct kiln_text_span {
    size_t start, end;
    const float *color; /* RGBA, times the placement's tint; or NULL */
    const kiln_font *font;
    kiln_id font_id; /* in place of `font`: one of the options' catalogue */
} kiln_text_span;

typedef struct kiln_paragraph_options {
    const char *text; /* UTF-8; what is malformed gets the fallback glyph */
    const kiln_font *font;
    /* In place of `font`, to measure with no device. Such a paragraph cannot be added to a pass. */
    const kiln_catalogue *catalogue;
    kiln_id font_id;

    /* With none, each character has one glyph, from left to right, and lines wrap at spaces. With
     * one, a bracket or embedding of over 3,000 characters may lose its effect on direction. */
    kiln_shaper *shaper;
    const char *language; /* for the shaper: a BCP 47 tag such as "sr", or NULL */
    kiln_text_direction direction;

    float width; /* 0 does not wrap. A word that is wider breaks between clusters. */
    kiln_text_align align;
    float line_spacing; /* times the fonts' line height; 1 if it is unset */
    uint32_t max_lines; /* unless it is 0, an ellipsis stands for the text that needs more */

    const kiln_text_span *spans; /* in order, and not overlapping */
    uint32_t span_count;
    kiln_allocator allocator; /* read only by kiln_paragraph_create */
} kiln_paragraph_options;

/* Copies the text and holds on to the fonts and the shaper, so no reload disturbs it. */
KILN_API kiln_paragraph *kiln_paragraph_create(const kiln_paragraph_options *options,
                                               kiln_error *error);
KILN_API void kiln_paragraph_destroy(kiln_paragraph *paragraph);

/* Lays out something else, in the memory that it already has if that is enough. */
KILN_API bool kiln_paragraph_set(kiln_paragraph *paragraph, const kiln_paragraph_options *options,
                                 kiln_error *error);

/* Changes to the generation's fonts of the same IDs, and lays out again if they are other ones.
 * It is cheap enough for every frame. If it fails, the paragraph still draws as it did. */
KILN_API bool kiln_paragraph_follow(kiln_paragraph *paragraph, const kiln_generation *generation,
                                    kiln_error *error);

typedef struct kiln_text_line {
    size_t start, end; /* with the spaces or the line end that close it */
    float x, y;        /* the left end of its baseline */
    float width;       /* without the spaces that it wraps at */
    float ascent, descent;
    bool right_to_left;
} kiln_text_line;

typedef struct kiln_paragraph_info {
    float width; /* of the widest line */
    float height;
    const kiln_text_line *lines;
    uint32_t line_count;    /* at least 1 */
    uint32_t cluster_count; /* with spaces and line ends, and without what was cut */
    bool cut;               /* it ends in an ellipsis */
} kiln_paragraph_info;

/* This and the glyphs are lent until the paragraph is next laid out. */
KILN_API const kiln_paragraph_info *kiln_paragraph_get_info(const kiln_paragraph *paragraph);

/* The glyphs of the first `clusters` clusters, in the order of reading: for a renderer of your own,
 * or to move them before kiln_pass_add_text_glyphs. A ligature comes with its first cluster, and
 * the ellipsis with the last. */
KILN_API const kiln_text_glyph *kiln_paragraph_get_glyphs(const kiln_paragraph *paragraph,
                                                          uint32_t clusters, uint32_t *count);

/* With its top left at the placement. What kiln/sprite.h says of drawing holds here too. */
KILN_API bool kiln_pass_add_paragraph(kiln_pass *pass, const kiln_paragraph *paragraph,
                                      const kiln_placement *placement, const kiln_paint *paint,
                                      kiln_error *error);

/* Only its first `clusters` clusters, each where it is in the whole: a typewriter. */
KILN_API bool kiln_pass_add_paragraph_part(kiln_pass *pass, const kiln_paragraph *paragraph,
                                           uint32_t clusters, const kiln_placement *placement,
                                           const kiln_paint *paint, kiln_error *error);

/* Where a line wraps or the direction changes, one offset has two places. */
typedef enum kiln_caret_side {
    KILN_CARET_BEFORE, /* the cluster that starts there */
    KILN_CARET_AFTER,  /* the cluster that ends there, as when it has just been typed */
} kiln_caret_side;

typedef struct kiln_caret {
    size_t offset;
    kiln_caret_side side;
    /* The offsets one cluster away, for arrow keys and deleting; at either end, `offset` itself. */
    size_t previous, next;
    uint32_t cluster; /* how many lie before the offset */
    uint32_t line;
    float x, y;         /* on the baseline */
    bool right_to_left; /* the cluster that it touches is */
} kiln_caret;

/* An offset inside a cluster moves to its start, and one past the end to the end. */
KILN_API kiln_caret kiln_paragraph_get_caret(const kiln_paragraph *paragraph, size_t offset,
                                             kiln_caret_side side);

/* The caret nearest to a point, on the nearest line. */
KILN_API kiln_caret kiln_paragraph_find_caret(const kiln_paragraph *paragraph, float x, float y);

#endif
