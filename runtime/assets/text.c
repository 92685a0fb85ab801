#include "runtime/assets/text.h"

#include "runtime/assets/order.h"
#include "runtime/base/checked.h"
#include "runtime/base/utf8.h"

#include <math.h>

#define NARROWEST_TAB (1.0f / 1024) /* dividing by less could overflow */

enum {
    TAB_SPACES = 4,
};

bool kiln_is_invisible(uint32_t codepoint) {
    static const uint32_t ranges[][2] = {
        {KILN_SOFT_HYPHEN, KILN_SOFT_HYPHEN},
        {0x34F, 0x34F},     /* grapheme joiner */
        {0x61C, 0x61C},     /* Arabic letter mark */
        {0x115F, 0x1160},   /* Hangul fillers */
        {0x17B4, 0x17B5},   /* Khmer inherent vowels */
        {0x180B, 0x180F},   /* Mongolian variation selectors */
        {0x200B, 0x200F},   /* zero-width space and joiners, marks of direction */
        {0x202A, 0x202E},   /* embeddings and overrides of direction */
        {0x2060, 0x206F},   /* word joiner, invisible operators, isolates */
        {0x3164, 0x3164},   /* Hangul filler */
        {0xFE00, 0xFE0F},   /* variation selectors */
        {0xFEFF, 0xFEFF},   /* byte-order mark */
        {0xFFA0, 0xFFA0},   /* Hangul filler */
        {0xFFF0, 0xFFFB},   /* annotation */
        {0x1BCA0, 0x1BCA3}, /* shorthand */
        {0x1D173, 0x1D17A}, /* musical beams and phrases */
        {0xE0000, 0xE0FFF}, /* tags, more variation selectors */
    };
    for (size_t i = 0; i < KILN_COUNT(ranges) && codepoint >= ranges[i][0]; i++) {
        if (codepoint <= ranges[i][1]) {
            return true;
        }
    }
    return false;
}

bool kiln_is_line_end(uint32_t codepoint) {
    return (codepoint >= '\n' && codepoint <= '\r') || codepoint == 0x85 || codepoint == 0x2028 ||
           codepoint == 0x2029;
}

static bool is_space(uint32_t codepoint) {
    return codepoint == ' ' || codepoint == 0xA0 || (codepoint >= 0x2000 && codepoint <= 0x200A) ||
           codepoint == 0x202F || codepoint == 0x205F || codepoint == 0x3000;
}

bool kiln_is_breaking_space(uint32_t codepoint) {
    return is_space(codepoint) && codepoint != 0xA0 && codepoint != 0x2007 && codepoint != 0x202F;
}

const kiln_glyph *kiln_font_find_character(const kiln_font_info *font, uint32_t codepoint) {
    const kiln_character *found = kiln_search(&codepoint, font->characters, font->character_count,
                                              sizeof *found, kiln_order_by_number);
    return found ? &font->glyphs[found->glyph] : NULL;
}

const kiln_glyph *kiln_font_choose_glyph(const kiln_font_info *font, uint32_t codepoint) {
    const kiln_glyph *own = kiln_font_find_character(font, codepoint);
    if (own || is_space(codepoint)) {
        return own ? own : kiln_font_find_character(font, ' ');
    }
    bool hyphen = codepoint == 0x2010 || codepoint == 0x2011 || codepoint == 0x2212;
    const kiln_glyph *alike = hyphen ? kiln_font_find_character(font, '-') : NULL;
    return alike ? alike : &font->glyphs[font->fallback];
}

float kiln_font_space_width(const kiln_font_info *font) {
    const kiln_glyph *space = kiln_font_find_character(font, ' ');
    /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a font has glyphs */
    return space ? space->advance : font->glyphs[font->fallback].advance;
}

float kiln_font_kerning(const kiln_font_info *font, const kiln_glyph *left,
                        const kiln_glyph *right) {
    kiln_kerning pair = {(uint32_t)(left - font->glyphs), (uint32_t)(right - font->glyphs), 0};
    const kiln_kerning *found =
        kiln_search(&pair, font->kernings, font->kerning_count, sizeof pair, kiln_order_kernings);
    return found ? found->amount : 0;
}

float kiln_font_next_tab_stop(const kiln_font_info *font, float x) {
    float interval = TAB_SPACES * kiln_font_space_width(font);
    if (interval < NARROWEST_TAB) {
        return x;
    }
    /* The margin counts a pen that rounding has left just short of a stop as being on it. */
    return (floorf(x / interval + 1e-4f) + 1) * interval;
}

typedef enum step {
    STEP_GLYPH,
    STEP_NEW_LINE,
    STEP_OTHER,
} step;

/* Moves past one character. */
static step take_step(kiln_text_layout *layout, kiln_placed_glyph *placed) {
    const kiln_font_info *font = layout->font;
    uint32_t codepoint = kiln_utf8_next(layout->text, layout->length, &layout->position);
    if (kiln_is_invisible(codepoint)) {
        return STEP_OTHER;
    }
    const kiln_glyph *previous = layout->previous;
    layout->previous = NULL;
    if (codepoint == '\t') {
        layout->x = kiln_font_next_tab_stop(font, layout->x);
        return STEP_OTHER;
    }
    if (kiln_is_line_end(codepoint)) {
        bool more = layout->position < layout->length;
        layout->position += codepoint == '\r' && more && layout->text[layout->position] == '\n';
        layout->x = 0;
        layout->y -= font->line_height;
        return STEP_NEW_LINE;
    }
    const kiln_glyph *glyph = kiln_font_choose_glyph(font, codepoint);
    if (!glyph) {
        layout->x += kiln_font_space_width(font);
        return STEP_OTHER;
    }
    layout->x += previous ? kiln_font_kerning(font, previous, glyph) : 0;
    *placed = (kiln_placed_glyph){glyph, layout->x, layout->y};
    layout->x += glyph->advance;
    layout->previous = glyph;
    return STEP_GLYPH;
}

bool kiln_text_next(kiln_text_layout *layout, kiln_placed_glyph *placed) {
    while (layout->position < layout->length) {
        if (take_step(layout, placed) == STEP_GLYPH) {
            return true;
        }
    }
    return false;
}

kiln_text_size kiln_text_measure(const kiln_font_info *font, const char *text, size_t length) {
    kiln_text_layout layout = {.font = font, .text = text, .length = length};
    kiln_text_size size = {.line_count = 1};
    while (layout.position < length) {
        float line_width = layout.x;
        kiln_placed_glyph placed;
        if (take_step(&layout, &placed) == STEP_NEW_LINE) {
            size.width = fmaxf(size.width, line_width);
            size.line_count++;
        }
    }
    size.width = fmaxf(size.width, layout.x);
    size.height = (float)size.line_count * font->line_height;
    return size;
}
