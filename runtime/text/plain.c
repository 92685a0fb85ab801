/* The shaper that needs no library: kiln_text_next's glyphs, and wrapping at spaces. */
#include "runtime/assets/text.h"
#include "runtime/text/shaper.h"

static bool is_gap(uint32_t codepoint) {
    return kiln_is_breaking_space(codepoint) || codepoint == '\t' ||
           codepoint == KILN_ZERO_WIDTH_SPACE || codepoint == KILN_SOFT_HYPHEN;
}

/* The common accents, joiners and variation selectors. */
static bool is_attached(uint32_t codepoint) {
    return (codepoint >= 0x300 && codepoint <= 0x36F) ||
           (codepoint >= 0xFE00 && codepoint <= 0xFE0F) ||
           codepoint == KILN_ZERO_WIDTH_NON_JOINER || codepoint == KILN_ZERO_WIDTH_JOINER;
}

void kiln_plain_analyse(const kiln_characters *text) {
    bool from_right = text->direction == KILN_TEXT_RIGHT_TO_LEFT;
    for (uint32_t i = 0; i < text->count; i++) {
        uint32_t codepoint = text->codepoints[i];
        text->traits[i] = (kiln_text_traits){
            .level = from_right ? 2 : 0,
            .base_level = from_right,
            .starts_cluster = !is_attached(codepoint),
            .may_wrap = i > 0 && is_gap(text->codepoints[i - 1]) && !is_gap(codepoint),
        };
    }
}

bool kiln_plain_shape(const kiln_text_run *run, kiln_buffer *glyphs,
                      const kiln_allocator *allocator, kiln_error *error) {
    const kiln_font_info *font = run->font->info;
    size_t room = (run->end - run->start) * sizeof(kiln_run_glyph);
    if (!kiln_buffer_reserve(glyphs, allocator, room, error)) {
        return false;
    }
    kiln_run_glyph *previous = NULL;
    uint32_t cluster = run->start;
    for (uint32_t i = run->start; i < run->end; i++) {
        cluster = run->text->traits[i].starts_cluster ? i : cluster;
        if (kiln_is_invisible(run->text->codepoints[i])) {
            continue;
        }
        const kiln_glyph *glyph = kiln_font_choose_glyph(font, run->text->codepoints[i]);
        if (glyph && previous && previous->glyph) {
            previous->advance += kiln_font_kerning(font, previous->glyph, glyph);
        }
        previous = (kiln_run_glyph *)((char *)glyphs->data + glyphs->size);
        glyphs->size += sizeof *previous;
        *previous = (kiln_run_glyph){
            glyph, cluster, .advance = glyph ? glyph->advance : kiln_font_space_width(font)};
    }
    return true;
}
