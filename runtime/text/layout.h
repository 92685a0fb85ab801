/* A paragraph from the inside. Its text is cut into clusters (clusters.c), which are given glyphs
 * (runs.c), broken into lines (wrap.c) and put in their places (place.c). */
#ifndef KILN_TEXT_LAYOUT_H
#define KILN_TEXT_LAYOUT_H

#include "runtime/text/shaper.h"

/* A span, or as the first of a layout's, what lies outside them. It retains its font. */
typedef struct kiln_text_style {
    size_t start, end;
    kiln_text_font font;
    bool colored;
    float color[4];
} kiln_text_style;

typedef enum kiln_cluster_kind {
    KILN_CLUSTER_TEXT,
    KILN_CLUSTER_MALFORMED,
    KILN_CLUSTER_SPACE,
    KILN_CLUSTER_TAB,
    KILN_CLUSTER_INVISIBLE,
    KILN_CLUSTER_SOFT_HYPHEN,
    KILN_CLUSTER_LINE_END,
} kiln_cluster_kind;

typedef struct kiln_cluster {
    uint32_t offset;
    uint32_t character;
    uint32_t style;
    uint32_t first_glyph; /* its glyphs end where the next cluster's start */
    uint32_t line;
    float x;       /* of its left edge */
    float advance; /* the clusters of a ligature share it evenly */
    uint8_t kind;
    uint8_t level, base_level;
    bool may_wrap; /* before it */
} kiln_cluster;

typedef struct kiln_typeset {
    /* What was asked for. */
    kiln_buffer text;     /* with its NUL */
    kiln_buffer language; /* likewise, or empty */
    kiln_buffer styles;
    kiln_shaper *shaper; /* retained, or NULL */
    kiln_text_direction direction;
    kiln_text_align align;
    float width, line_spacing;
    uint32_t max_lines;

    /* The result. One more cluster than `info` counts, a line end, closes the last line and has the
     * ellipsis. Until they are placed, glyphs are measured from their cluster's left edge. */
    kiln_buffer clusters;
    kiln_buffer lines;
    kiln_buffer glyphs;
    kiln_paragraph_info info;
} kiln_typeset;

struct kiln_paragraph {
    kiln_allocator allocator;
    kiln_typeset shown;
    kiln_typeset draft; /* apart, so that a failure changes nothing */
    /* Only while laying out. They are here so that the next time has them. */
    kiln_buffer codepoints, traits, run_glyphs, order;
    kiln_characters characters;
};

static inline uint32_t kiln_typeset_count_glyphs(const kiln_typeset *layout) {
    return (uint32_t)(layout->glyphs.size / sizeof(kiln_text_glyph));
}

static inline const kiln_text_style *kiln_typeset_style(const kiln_typeset *layout,
                                                        uint32_t index) {
    return (const kiln_text_style *)layout->styles.data + index;
}

/* The steps, each on the draft. */
bool kiln_draft_find_clusters(kiln_paragraph *self, kiln_error *error);
bool kiln_draft_wrap(kiln_paragraph *self, kiln_error *error);
bool kiln_draft_place(kiln_paragraph *self, kiln_error *error);

/* Appends the glyphs of the clusters from `start` and before `end`, and sets their advances. */
bool kiln_draft_shape(kiln_paragraph *self, uint32_t start, uint32_t end, kiln_error *error);
/* Appends one glyph, `x` from the left of its cluster. */
bool kiln_draft_add_glyph(kiln_paragraph *self, uint32_t style, const kiln_glyph *glyph, float x,
                          float y, kiln_error *error);

#endif
