/* Which of a font's faces draws a cluster. It is one for the whole cluster, since only a letter's
 * own face knows where its marks go. If no face has it all, it is put together with no tables. */
#include "runtime/assets/text.h"
#include "runtime/shaping/private.h"

enum {
    KEYCAP = 0x20E3,
    TEXT_SELECTOR = 0xFE0E,
    EMOJI_SELECTOR = 0xFE0F,
};

static bool asks_for_color(const uint32_t *cluster, uint32_t length) {
    for (uint32_t i = 1; i < length; i++) {
        if (cluster[i] == EMOJI_SELECTOR || cluster[i] == KEYCAP || kiln_is_skin_tone(cluster[i]) ||
            (cluster[i - 1] == KILN_ZERO_WIDTH_JOINER && kiln_is_pictograph(cluster[i]))) {
            return true;
        }
    }
    return false;
}

static bool can_show(hb_unicode_funcs_t *unicode, const kiln_shaping_face *face,
                     hb_codepoint_t codepoint) {
    hb_codepoint_t number, base, mark;
    return kiln_is_invisible(codepoint) ||
           hb_font_get_nominal_glyph(face->font, codepoint, &number) ||
           (hb_unicode_decompose(unicode, codepoint, &base, &mark) &&
            can_show(unicode, face, base) && (!mark || can_show(unicode, face, mark)));
}

static bool covers(hb_unicode_funcs_t *unicode, const kiln_shaping_face *face,
                   const uint32_t *cluster, uint32_t length) {
    for (uint32_t i = 0; i < length; i++) {
        if (!can_show(unicode, face, cluster[i])) {
            return false;
        }
    }
    return true;
}

/* The character's glyph, or failing that the glyph of the letter that it is made from. */
static const kiln_glyph *find_base(hb_unicode_funcs_t *unicode, const kiln_font_info *info,
                                   hb_codepoint_t codepoint) {
    const kiln_glyph *glyph = kiln_font_find_character(info, codepoint);
    hb_codepoint_t mark;
    while (!glyph && hb_unicode_decompose(unicode, codepoint, &codepoint, &mark)) {
        glyph = kiln_font_find_character(info, codepoint);
    }
    return glyph;
}

/* The glyph of the one character that means the same as the cluster, or NULL. */
static const kiln_glyph *find_composed(hb_unicode_funcs_t *unicode, const kiln_font_info *info,
                                       const uint32_t *cluster, uint32_t length) {
    hb_codepoint_t composed = cluster[0];
    for (uint32_t i = 1; i < length; i++) {
        if (!hb_unicode_compose(unicode, composed, cluster[i], &composed)) {
            return NULL;
        }
    }
    return kiln_font_find_character(info, composed);
}

bool kiln_choose_face(kiln_full_shaper *self, const kiln_text_font *font, const uint32_t *cluster,
                      uint32_t length, uint32_t *face, kiln_error *error) {
    const kiln_font_info *info = font->info;
    if (info->face_count < 2 || (length == 1 && kiln_is_invisible(cluster[0]))) {
        return true;
    }
    const kiln_glyph *glyph = find_composed(self->unicode, info, cluster, length);
    bool settled = glyph || length == 1;
    glyph = glyph ? glyph : find_base(self->unicode, info, cluster[0]);
    uint32_t preferred = *face = glyph ? glyph->face : 0;
    if (settled) {
        return true;
    }
    for (uint32_t i = asks_for_color(cluster, length) ? info->face_count : 0; i-- > 0;) {
        preferred = info->faces[i].colored ? i : preferred;
    }
    /* First those with no colour, if they are asked for; then the preferred one; then all. */
    uint32_t plain = cluster[1] == TEXT_SELECTOR ? info->face_count : 0;
    for (uint32_t turn = 0; turn <= plain + info->face_count + 1; turn++) {
        if (turn < plain && info->faces[turn].colored) {
            continue;
        }
        uint32_t index = turn < plain ? turn : turn == plain ? preferred : turn - plain - 1;
        const kiln_shaping_face *candidate = kiln_open_face(self, font, index, error);
        if (!candidate) {
            return false;
        }
        if (covers(self->unicode, candidate, cluster, length)) {
            *face = index;
            break;
        }
    }
    return true;
}
