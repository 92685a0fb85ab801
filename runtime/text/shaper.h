/* What a paragraph asks of a shaper. libkiln has the plain one, and libkiln-text the other. */
#ifndef KILN_TEXT_SHAPER_H
#define KILN_TEXT_SHAPER_H

#include "runtime/base/memory.h"
#include "runtime/base/object.h"

#include <kiln/paragraph.h>

/* A font with its pages, or only its description in a catalogue. */
typedef struct kiln_text_font {
    const kiln_font_info *info;
    const kiln_font *drawable;       /* or NULL, and then */
    const kiln_catalogue *catalogue; /* is not */
} kiln_text_font;

/* What a character is among its neighbours. */
typedef struct kiln_text_traits {
    uint32_t script;    /* in the shaper's own terms */
    uint8_t level;      /* of Unicode's bidirectional algorithm: odd is right to left */
    uint8_t base_level; /* of its line */
    bool starts_cluster;
    bool may_wrap; /* before it */
} kiln_text_traits;

/* All of a paragraph's characters. The last is always a line end. */
typedef struct kiln_characters {
    const uint32_t *codepoints;
    kiln_text_traits *traits;
    uint32_t count;
    const char *language; /* or NULL */
    kiln_text_direction direction;
} kiln_characters;

/* Whole clusters of one font and level, on one line, with no tab among them. */
typedef struct kiln_text_run {
    const kiln_characters *text;
    uint32_t start, end;
    const kiln_text_font *font;
} kiln_text_run;

typedef struct kiln_run_glyph {
    const kiln_glyph *glyph; /* or NULL, for room alone */
    uint32_t character;      /* the first of the clusters that it helps to draw */
    float advance;
    float x, y; /* from the pen */
} kiln_run_glyph;

struct kiln_shaper {
    kiln_object object;
    /* Fills in the traits. */
    bool (*analyse)(kiln_shaper *self, const kiln_characters *text, kiln_error *error);
    /* Appends kiln_run_glyphs by rising character, and those of one character from the left. */
    bool (*shape)(kiln_shaper *self, const kiln_text_run *run, kiln_buffer *glyphs,
                  const kiln_allocator *allocator, kiln_error *error);
};

/* The same two, for a paragraph that has no shaper. */
void kiln_plain_analyse(const kiln_characters *text);
bool kiln_plain_shape(const kiln_text_run *run, kiln_buffer *glyphs,
                      const kiln_allocator *allocator, kiln_error *error);

#endif
