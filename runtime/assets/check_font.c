#include "runtime/assets/pixels.h"
#include "runtime/assets/rules.h"
#include "runtime/assets/text.h"

#include <math.h>

enum {
    LAST_CODEPOINT = 0x10FFFF,
    MAX_UNITS_PER_EM = 65535,
    MAX_SPREAD = 255,
    MAX_AXES = 1024,
    MAX_TABLES_SIZE = 256 << 20,
};

/* Bounded, so that no sum of lengths in a layout can reach infinity. */
static bool is_length(float pixels) {
    return fabsf(pixels) <= 1 << 20;
}

static bool glyph_fits(const kiln_glyph *glyph, uint32_t width, uint32_t height) {
    return kiln_range_fits(glyph->x, glyph->width, width) &&
           kiln_range_fits(glyph->y, glyph->height, height);
}

static bool check_glyph(const kiln_font_info *font, const kiln_glyph *glyph, kiln_error *error) {
    /* A font of blank glyphs alone needs no page. */
    bool pageless = glyph->page == 0 && glyph->width == 0 && glyph->height == 0;
    return kiln_rule(glyph->face == 0 || glyph->face < font->face_count, error,
                     "glyph %u is of no face", (unsigned)glyph->index) &&
           kiln_rule(pageless || glyph->page < font->page_count, error, "glyph %u is on no page",
                     (unsigned)glyph->index) &&
           kiln_rule(glyph_fits(glyph, KILN_MAX_IMAGE_SIDE, KILN_MAX_IMAGE_SIDE) &&
                         is_length(glyph->offset_x) && is_length(glyph->offset_y) &&
                         is_length(glyph->advance),
                     error, "glyph %u is too large", (unsigned)glyph->index);
}

bool kiln_glyph_check_page(const kiln_glyph *glyph, const kiln_image_info *page,
                           kiln_error *error) {
    return kiln_rule(kiln_image_is_flat(page), error, "its page \"%s\" is %s", page->id.text,
                     kiln_image_noun(page)) &&
           kiln_rule(glyph_fits(glyph, page->width, page->height), error,
                     "glyph %u does not fit in \"%s\", which is %u x %u pixels",
                     (unsigned)glyph->index, page->id.text, (unsigned)page->width,
                     (unsigned)page->height);
}

/* The glyphs are known to be in order, so a face's first and last ones speak for the rest. */
static bool check_faces(const kiln_font_info *font, kiln_error *error) {
    /* A shaper may try every face for each cluster. */
    if (font->face_count > KILN_MAX_FONT_FACES) {
        return kiln_fail(error, KILN_ERROR_DAMAGED, "it has over %d faces", KILN_MAX_FONT_FACES);
    }
    uint32_t next = 0;
    for (uint32_t i = 0; i < font->face_count; i++) {
        const kiln_font_face *face = &font->faces[i];
        uint32_t count = face->glyph_count;
        bool own = face->first_glyph == next && kiln_range_fits(next, count, font->glyph_count) &&
                   (count == 0 ||
                    (font->glyphs[next].face == i && font->glyphs[next + count - 1].face == i));
        if (!own || face->units_per_em == 0 || face->units_per_em > MAX_UNITS_PER_EM ||
            face->axis_count > MAX_AXES ||
            !kiln_range_fits(face->tables_offset, face->tables_size, font->tables_size)) {
            return kiln_fail(error, KILN_ERROR_DAMAGED, "face %u is out of range", (unsigned)i);
        }
        next += count;
    }
    return kiln_rule(font->face_count == 0 || next == font->glyph_count, error,
                     "its faces leave glyphs out") &&
           kiln_rule(font->tables_size <= MAX_TABLES_SIZE, error, "its tables are too large");
}

bool kiln_font_check(const kiln_font_info *font, kiln_error *error) {
    uint32_t glyphs = font->glyph_count;
    bool sound = kiln_rule(font->size > 0 && is_length(font->size) && is_length(font->ascent) &&
                               is_length(font->descent) && is_length(font->line_height) &&
                               font->spread <= MAX_SPREAD,
                           error, "its metrics are out of range") &&
                 kiln_rule(font->fallback < glyphs, error, "it lacks its fallback glyph") &&
                 kiln_rising(font, glyphs, glyph_count, kiln_order_glyphs, error) &&
                 check_faces(font, error) &&
                 kiln_rising(font, characters, character_count, kiln_order_by_number, error) &&
                 kiln_rising(font, kernings, kerning_count, kiln_order_kernings, error);
    for (uint32_t i = 0; sound && i < glyphs; i++) {
        sound = check_glyph(font, &font->glyphs[i], error);
    }
    for (uint32_t i = 0; sound && i < font->character_count; i++) {
        const kiln_character *character = &font->characters[i];
        sound = kiln_rule(character->codepoint <= LAST_CODEPOINT && character->glyph < glyphs,
                          error, "character %u is out of range", (unsigned)i);
    }
    for (uint32_t i = 0; sound && i < font->kerning_count; i++) {
        const kiln_kerning *pair = &font->kernings[i];
        sound = kiln_rule(pair->left < glyphs && pair->right < glyphs && is_length(pair->amount),
                          error, "kerning pair %u is out of range", (unsigned)i);
    }
    return sound;
}
