/* Text with an outline or a shadow. */
#ifndef KILN_SPRITES_LOOK_H
#define KILN_SPRITES_LOOK_H

#include "runtime/sprites/sheet.h"

/* NULL for a blank glyph. */
static inline const kiln_texture *kiln_page_of(const kiln_text_glyph *at) {
    return at->glyph->width > 0 && at->glyph->height > 0 ? at->font->pages[at->glyph->page] : NULL;
}

/* 0 for a glyph that is no distance field. */
static inline float kiln_spread_of(const kiln_text_glyph *at) {
    return at->glyph->colored ? 0 : (float)at->font->info->spread;
}

static inline bool kiln_look_has_outline(const kiln_text_look *look) {
    return look->outline != 0 && look->outline_color[3] > 0;
}

/* `look` may be NULL. */
static inline bool kiln_look_shows(const kiln_text_look *look) {
    return look && (kiln_look_has_outline(look) || look->shadow_color[3] > 0);
}

/* For checked glyphs, and a paint whose look shows. The caller undoes a failure. */
bool kiln_look_add(kiln_pass *pass, const kiln_text_glyph *glyphs, uint32_t count,
                   const kiln_placement *placement, const kiln_paint *paint, kiln_error *error);

#endif
