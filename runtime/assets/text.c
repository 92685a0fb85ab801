#include <kiln/font.h>

#include "runtime/assets/order.h"

#include "runtime/base/utf8.h"

#include <math.h>

#define NARROWEST_TAB (1.0f / 1024) /* dividing by less could overflow */

enum {
    BYTE_ORDER_MARK = 0xFEFF,
    TAB_SPACES = 4,
};

const kiln_glyph *kiln_font_find_glyph(const kiln_font_info *font, uint32_t index) {
    return kiln_search(&index, font->glyphs, font->glyph_count, sizeof *font->glyphs,
                       kiln_order_by_number);
}

static const kiln_glyph *glyph_for(const kiln_font_info *font, uint32_t codepoint) {
    const kiln_character *found = kiln_search(&codepoint, font->characters, font->character_count,
                                              sizeof *found, kiln_order_by_number);
    return &font->glyphs[found ? found->glyph : font->fallback];
}

static float kerning(const kiln_font_info *font, const kiln_glyph *left, const kiln_glyph *right) {
    kiln_kerning pair = {(uint32_t)(left - font->glyphs), (uint32_t)(right - font->glyphs), 0};
    const kiln_kerning *found =
        kiln_search(&pair, font->kernings, font->kerning_count, sizeof pair, kiln_order_kernings);
    return found ? found->amount : 0;
}

static float next_tab_stop(const kiln_font_info *font, float x) {
    float interval = TAB_SPACES * glyph_for(font, ' ')->advance;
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
    if (codepoint == BYTE_ORDER_MARK) {
        return STEP_OTHER;
    }
    const kiln_glyph *previous = layout->previous;
    layout->previous = NULL;
    if (codepoint == '\t') {
        layout->x = next_tab_stop(font, layout->x);
        return STEP_OTHER;
    }
    if (codepoint == '\r' || codepoint == '\n') {
        if (codepoint == '\r') {
            layout->position += layout->position < layout->length && layout->text[layout->position] == '\n';
        }
        layout->x = 0;
        layout->y -= font->line_height;
        return STEP_NEW_LINE;
    }
    const kiln_glyph *glyph = glyph_for(font, codepoint);
    layout->x += previous ? kerning(font, previous, glyph) : 0;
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
