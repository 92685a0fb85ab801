#include <kiln/font.h>

#include "runtime/assets/order.h"

const kiln_glyph *kiln_font_find_face_glyph(const kiln_font_info *font, uint32_t face,
                                            uint32_t index) {
    const kiln_glyph wanted = {.index = index, .face = face};
    return kiln_search(&wanted, font->glyphs, font->glyph_count, sizeof wanted, kiln_order_glyphs);
}

const kiln_glyph *kiln_font_find_glyph(const kiln_font_info *font, uint32_t index) {
    return kiln_font_find_face_glyph(font, 0, index);
}
