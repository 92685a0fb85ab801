/* The shaper from the inside. */
#ifndef KILN_SHAPING_PRIVATE_H
#define KILN_SHAPING_PRIVATE_H

#include "runtime/assets/text.h"
#include "runtime/text/shaper.h"

#include <hb.h>

enum {
    KILN_UNITS_PER_PIXEL = 1024, /* of HarfBuzz's positions */
    KILN_KEPT_FACES = 2 * KILN_MAX_FONT_FACES,
    /* No writing needs more characters, and HarfBuzz takes quadratic time over a heap of baseless
     * ones. */
    KILN_LONGEST_CLUSTER = 64,
};

/* HarfBuzz's view of a face. It has its own copy of the tables, so it outlives any font, and serves
 * the next generation's too if they are the same. */
typedef struct kiln_shaping_face {
    uint64_t key;
    uint64_t last_use;
    hb_font_t *font; /* NULL for a free place */
    /* Of the run that it was last opened for. */
    const kiln_font_info *info;
    uint32_t index;
    bool has_tables; /* or else a glyph's number is one more than its position in `info` */
} kiln_shaping_face;

typedef struct kiln_full_shaper {
    kiln_shaper base;
    kiln_allocator allocator;
    kiln_buffer scratch;
    hb_unicode_funcs_t *unicode;
    hb_font_funcs_t *baked_funcs;
    hb_buffer_t *buffer;
    kiln_shaping_face faces[KILN_KEPT_FACES];
    uint64_t uses;
} kiln_full_shaper;

/* Sets `starts_cluster` and `script`. */
void kiln_find_graphemes(hb_unicode_funcs_t *unicode, const kiln_characters *text);
void kiln_find_scripts(hb_unicode_funcs_t *unicode, const kiln_characters *text);
/* Sets `level` and `base_level`, and `may_wrap`. */
bool kiln_find_levels(kiln_full_shaper *self, const kiln_characters *text, kiln_error *error);
bool kiln_find_wraps(kiln_full_shaper *self, const kiln_characters *text, kiln_error *error);

/* A mark or an invisible character, which shaping looks past. */
bool kiln_is_baseless(hb_unicode_funcs_t *unicode, uint32_t codepoint);
bool kiln_is_pictograph(uint32_t codepoint);
bool kiln_is_flag_letter(uint32_t codepoint);
bool kiln_is_skin_tone(uint32_t codepoint);

/* Answers HarfBuzz's questions about glyphs from those that were baked. */
hb_font_funcs_t *kiln_create_baked_funcs(void);
/* Lent until the next is opened. An index past the font's faces has all its glyphs, and no tables.
 */
const kiln_shaping_face *kiln_open_face(kiln_full_shaper *self, const kiln_text_font *font,
                                        uint32_t index, kiln_error *error);
/* What HarfBuzz calls `number`, or NULL if it was not baked. */
const kiln_glyph *kiln_face_find_glyph(const kiln_shaping_face *face, hb_codepoint_t number);

/* Sets `*face` to the one that draws the cluster. On entry it is that of the cluster before. */
bool kiln_choose_face(kiln_full_shaper *self, const kiln_text_font *font, const uint32_t *cluster,
                      uint32_t length, uint32_t *face, kiln_error *error);

#endif
