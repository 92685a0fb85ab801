#include "compiler/kinds/font/repertoire.h"

#include "compiler/kinds/font/tables.h"
#include "runtime/base/checked.h"

#include <utf8proc.h>

#define DOTTED_CIRCLE 0x25CC

/* Declares `codepoint`. What is added to the set meanwhile may be visited too. */
#define SET_EACH(codepoint, set)                                                                   \
    for (hb_codepoint_t codepoint = HB_SET_VALUE_INVALID; hb_set_next(set, &(codepoint));)

typedef struct chooser {
    const asset *font;
    const font_request *request;
    const font_face *faces;
    character_list *maps; /* of each face */
    hb_unicode_funcs_t *unicode;
    hb_set_t *wanted; /* whether or not a face has them */
} chooser;

static const utf8proc_property_t *properties_of(uint32_t codepoint) {
    return utf8proc_get_property((utf8proc_int32_t)codepoint);
}

static bool is_mark(uint32_t codepoint) {
    int category = properties_of(codepoint)->category;
    return category >= UTF8PROC_CATEGORY_MN && category <= UTF8PROC_CATEGORY_ME;
}

/* Spaces, line ends, controls and joiners, which a layout can do without. */
static bool is_blank(uint32_t codepoint) {
    const utf8proc_property_t *known = properties_of(codepoint);
    return known->ignorable ||
           (known->category >= UTF8PROC_CATEGORY_ZS && known->category <= UTF8PROC_CATEGORY_CC);
}

/* Those that are emoji by default are the wide symbols, and the halves of flags. */
static bool is_emoji(uint32_t codepoint) {
    const utf8proc_property_t *known = properties_of(codepoint);
    return known->boundclass == UTF8PROC_BOUNDCLASS_REGIONAL_INDICATOR ||
           (known->charwidth == 2 &&
            (known->category == UTF8PROC_CATEGORY_SO || known->category == UTF8PROC_CATEGORY_SK));
}

/* From the first face that has it, or for an emoji from the first that has it in colour. */
static bool find(const chooser *self, uint32_t codepoint, chosen_character *found) {
    bool any = false;
    for (uint32_t i = 0; i < self->request->faces.count; i++) {
        const kiln_character *entry = characters_find(self->maps[i], codepoint);
        if (!entry) {
            continue;
        }
        bool best = FT_HAS_COLOR(self->faces[i].face) || !is_emoji(codepoint);
        if (best || !any) {
            *found = (chosen_character){codepoint, i, entry->glyph};
        }
        if (best) {
            return true;
        }
        any = true;
    }
    return any;
}

static bool has(const chooser *self, uint32_t codepoint) {
    return find(self, codepoint, &(chosen_character){0});
}

/* ---- Ranges ---- */

static bool add_range(const chooser *self, font_range range) {
    bool any = false;
    for (uint32_t face = 0; face < self->request->faces.count; face++) {
        character_list found = characters_in(self->maps[face], range);
        for (uint32_t i = 0; i < found.count; i++) {
            hb_set_add(self->wanted, found.items[i].codepoint);
        }
        any |= found.count > 0;
    }
    return any;
}

/* As in `"sans.ttf" has`. */
static const char *subject(kiln_arena *arena, const font_request *request) {
    return arena_format(arena, "\"%s\" %s", request->faces.items[0].file.path,
                        request->faces.count > 1 ? "and its fallback faces have" : "has");
}

static void add_ranges(kiln_arena *arena, const chooser *self) {
    const font_request *request = self->request;
    bool any = false;
    for (uint32_t i = 0; i < request->ranges.count; i++) {
        font_range range = request->ranges.items[i];
        bool filled = add_range(self, range);
        if (!filled && range.node) {
            json_report(range.node, CODE_EMPTY_RANGE, "%s no character in %s",
                        subject(arena, request), range.text);
        }
        any |= filled;
    }
    if (!any && request->ranges.count > 0 && !request->ranges.items[0].node) {
        json_report(self->font->node, CODE_EMPTY_RANGE,
                    "%s no character in the default ranges; state its \"ranges\"",
                    subject(arena, request));
    }
}

/* ---- What shaping reaches from written text ---- */

static bool is_hangul_syllable(uint32_t codepoint) {
    return codepoint >= 0xAC00 && codepoint <= 0xD7A3;
}

/* With its mirror image, and the parts that a shaper may split it into. */
static void add_character(const chooser *self, uint32_t codepoint) {
    /* Vowels of Thai, Lao and Khmer, which Unicode does not split. */
    static const uint32_t splits[][3] = {
        {0xE33, 0xE4D, 0xE32}, {0xEB3, 0xECD, 0xEB2}, {0x17BE, 0x17C1}, {0x17BF, 0x17C1},
        {0x17C0, 0x17C1},      {0x17C4, 0x17C1},      {0x17C5, 0x17C1},
    };
    hb_set_add(self->wanted, codepoint);
    hb_set_add(self->wanted, hb_unicode_mirroring(self->unicode, codepoint));
    hb_codepoint_t parts[2] = {0};
    if ((is_hangul_syllable(codepoint) && has(self, codepoint)) ||
        !hb_unicode_decompose(self->unicode, codepoint, &parts[0], &parts[1])) {
        parts[0] = 0;
    }
    for (size_t i = 0; i < KILN_COUNT(splits); i++) {
        if (splits[i][0] == codepoint) {
            parts[0] = splits[i][1];
            parts[1] = splits[i][2];
        }
    }
    for (int i = 0; i < 2 && parts[i]; i++) {
        add_character(self, parts[i]);
    }
}

/* Text that is made at run time may put a written mark on any letter, and marks on those. */
static void add_compositions(const chooser *self, written_list written) {
    hb_set_t *marks = hb_set_create();
    for (uint32_t i = 0; i < written.count; i++) {
        if (is_mark(written.items[i].codepoint)) {
            hb_set_add(marks, written.items[i].codepoint);
        }
    }
    for (unsigned before = 0; before != hb_set_get_population(self->wanted);) {
        before = hb_set_get_population(self->wanted);
        SET_EACH(mark, marks) {
            SET_EACH(base, self->wanted) {
                hb_codepoint_t composed;
                if (hb_unicode_compose(self->unicode, base, mark, &composed)) {
                    hb_set_add(self->wanted, composed);
                }
            }
        }
    }
    hb_set_destroy(marks);
}

/* What names, numbers, broken words and shortened lines need, in the scripts that are written. */
static void add_for_run_time(const chooser *self, written_list written) {
    static const uint32_t signs[] = {0xA0,   0x66A,  0x66B,  0x66C,  0x2010,
                                     0x2011, 0x2026, 0x202F, 0x2212, DOTTED_CIRCLE};
    hb_set_t *scripts = hb_set_create();
    for (uint32_t i = 0; i < written.count; i++) {
        hb_set_add(scripts, hb_unicode_script(self->unicode, written.items[i].codepoint));
    }
    hb_set_del(scripts, HB_SCRIPT_COMMON);
    hb_set_add_range(self->wanted, ' ', '~');
    for (size_t i = 0; i < KILN_COUNT(signs); i++) {
        hb_script_t script = hb_unicode_script(self->unicode, signs[i]);
        if (script == HB_SCRIPT_COMMON || hb_set_has(scripts, script)) {
            hb_set_add(self->wanted, signs[i]);
        }
    }
    for (uint32_t face = 0; face < self->request->faces.count; face++) {
        for (uint32_t i = 0; i < self->maps[face].count; i++) {
            uint32_t codepoint = self->maps[face].items[i].codepoint;
            if (properties_of(codepoint)->category == UTF8PROC_CATEGORY_ND &&
                hb_set_has(scripts, hb_unicode_script(self->unicode, codepoint))) {
                hb_set_add(self->wanted, codepoint);
            }
        }
    }
    hb_set_destroy(scripts);
}

/* Where a face does not join Arabic, HarfBuzz does so through Unicode's presentation forms. The
 * hundreds of optional ligatures among them are left out: HarfBuzz 6 puts some for one letter. */
static void add_arabic_forms(const chooser *self, uint32_t face, uint32_t first, uint32_t last) {
    character_list forms =
        characters_in(self->maps[face], (font_range){.first = first, .last = last});
    if (forms.count == 0 || tables_join_arabic(&self->faces[face])) {
        return;
    }
    for (uint32_t i = 0; i < forms.count; i++) {
        utf8proc_int32_t parts[4];
        utf8proc_ssize_t count =
            utf8proc_decompose_char((utf8proc_int32_t)forms.items[i].codepoint, parts,
                                    KILN_COUNT(parts), UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT, NULL);
        bool reached = count > 0 && count <= (utf8proc_ssize_t)KILN_COUNT(parts) &&
                       hb_unicode_script(self->unicode, (uint32_t)parts[0]) == HB_SCRIPT_ARABIC;
        for (utf8proc_ssize_t part = 0; reached && part < count; part++) {
            reached = hb_set_has(self->wanted, (uint32_t)parts[part]);
        }
        chosen_character letter;
        if (reached && find(self, (uint32_t)parts[0], &letter) && letter.face == face) {
            hb_set_add(self->wanted, forms.items[i].codepoint);
        }
    }
}

static bool can_show(const chooser *self, uint32_t codepoint) {
    hb_codepoint_t base, mark;
    return has(self, codepoint) || is_blank(codepoint) ||
           (hb_unicode_decompose(self->unicode, codepoint, &base, &mark) && can_show(self, base) &&
            (!mark || can_show(self, mark)));
}

static void add_written(const chooser *self, written_list written) {
    for (uint32_t i = 0; i < written.count; i++) {
        const written_character *at = &written.items[i];
        add_character(self, at->codepoint);
        if (!at->implied && !can_show(self, at->codepoint)) {
            utf8proc_uint8_t text[5] = {0};
            utf8proc_encode_char((utf8proc_int32_t)at->codepoint, text);
            report_add(self->font->node->document->report, CODE_MISSING_CHARACTER, at->at,
                       "no face of the font \"%s\" has \"%s\" (U+%04X)\n"
                       "list a face that has it in \"fallback_faces\"",
                       kiln_id_text(self->font->id), (const char *)text, at->codepoint);
        }
    }
    add_for_run_time(self, written);
    add_compositions(self, written);
}

/* ---- The whole ---- */

static bool choose_fallback(kiln_arena *arena, const chooser *self, repertoire *chosen) {
    font_range fallback = self->request->fallback;
    if (fallback.node && !find(self, fallback.first, &chosen->fallback)) {
        json_report(fallback.node, CODE_INVALID_FONT, "%s no character %s to fall back on",
                    subject(arena, self->request), fallback.text);
        return false;
    }
    return true;
}

bool repertoire_choose(kiln_arena *arena, const font_face *faces, written_list written,
                       repertoire *chosen) {
    const font_request *request = faces->request;
    chooser self = {faces->font, request, faces,
                    arena_new(arena, character_list, request->faces.count),
                    .unicode = hb_unicode_funcs_get_default()};
    for (uint32_t i = 0; i < request->faces.count; i++) {
        if (!characters_read(arena, &faces[i], &self.maps[i])) {
            return false;
        }
    }
    self.wanted = hb_set_create();
    if (request->texts.count > 0) {
        add_written(&self, written);
    }
    add_ranges(arena, &self);
    for (uint32_t i = 0; i < request->faces.count; i++) {
        add_arabic_forms(&self, i, 0xFB50, 0xFBFF);
        add_arabic_forms(&self, i, 0xFE70, 0xFEFC);
    }
    /* Tabs are measured in spaces. */
    hb_set_add(self.wanted, ' ');
    *chosen = (repertoire){0};
    SET_EACH(codepoint, self.wanted) {
        chosen_character found;
        if (find(&self, codepoint, &found)) {
            *list_add(arena, &chosen->characters) = found;
        }
    }
    hb_set_destroy(self.wanted);
    return choose_fallback(arena, &self, chosen);
}

/* A cluster is shaped in one face, and a sequence of emoji may take in plain symbols and digits.
 * U+FE0E asks for an emoji from a face with no colour. */
void repertoire_of_face(const repertoire *chosen, const font_face *faces, uint32_t face,
                        hb_set_t *characters) {
    for (uint32_t i = 0; i < chosen->characters.count; i++) {
        uint32_t codepoint = chosen->characters.items[i].codepoint;
        uint32_t own = chosen->characters.items[i].face;
        if (own == face || FT_HAS_COLOR(faces[face].face) || FT_HAS_COLOR(faces[own].face) ||
            is_mark(codepoint) || is_blank(codepoint) || codepoint == DOTTED_CIRCLE) {
            hb_set_add(characters, codepoint);
        }
    }
    /* Variation selectors have no glyphs of their own, and choose those of others. */
    hb_set_add_range(characters, 0xFE00, 0xFE0F);
    hb_set_add_range(characters, 0xE0100, 0xE01EF);
}
