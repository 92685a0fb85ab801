#include "compiler/kinds/font/kerning.h"

#include "runtime/base/checked.h"

#include FT_TRUETYPE_TABLES_H

#include <hb-ot.h>

#define TAG_KERN HB_TAG('k', 'e', 'r', 'n')
/* HarfBuzz takes text, so each glyph is given a private-use character. */
#define FIRST_PRIVATE 0xF0000u
/* No font has this glyph. It parts the pairs, and stands for all that the kerning never names. */
#define STRANGER 0xFFFFu

/* The kerning of one script. */
typedef struct script {
    hb_language_t language;
    hb_set_t *named;          /* the glyphs that it mentions */
    LIST(uint32_t) positions; /* of those of them that are baked */
} script;

typedef struct reader {
    kiln_arena scratch;
    const font_face *face;
    const kiln_font_info *info;
    hb_font_t *font;
    hb_buffer_t *buffer;
    LIST(script) scripts;
} reader;

static hb_blob_t *load_table(reader *self, hb_tag_t tag) {
    FT_ULong size = 0;
    FT_Load_Sfnt_Table(self->face->face, tag, 0, NULL, &size);
    FT_Byte *bytes = arena_new(&self->scratch, FT_Byte, size);
    FT_Load_Sfnt_Table(self->face->face, tag, 0, bytes, &size);
    return hb_blob_create((char *)bytes, (unsigned)size, HB_MEMORY_MODE_WRITABLE, NULL, NULL);
}

static hb_bool_t get_glyph(hb_font_t *font, void *data, hb_codepoint_t character,
                           hb_codepoint_t *glyph, void *user) {
    (void)font, (void)data, (void)user;
    *glyph = character - FIRST_PRIVATE;
    return character >= FIRST_PRIVATE;
}

static hb_position_t get_advance(hb_font_t *font, void *data, hb_codepoint_t glyph, void *user) {
    (void)font, (void)data, (void)glyph, (void)user;
    return 0;
}

/* A font of this table alone, whose glyphs have no width: nothing is substituted, and whatever
 * moves a glyph is kerning, in the design's units. */
static void use_table(reader *self, hb_tag_t tag, hb_blob_t *table) {
    hb_face_t *face = hb_face_builder_create();
    hb_face_builder_add_table(face, tag, table);
    hb_font_funcs_t *functions = hb_font_funcs_create();
    hb_font_funcs_set_nominal_glyph_func(functions, get_glyph, NULL, NULL);
    hb_font_funcs_set_glyph_h_advance_func(functions, get_advance, NULL, NULL);
    hb_font_destroy(self->font);
    self->font = hb_font_create(face);
    hb_font_set_funcs(self->font, functions, NULL, NULL);
    hb_font_funcs_destroy(functions);
    hb_face_destroy(face);
    hb_blob_destroy(table);
}

/* The language picks the script's lookups. Naming the script itself would also bring its direction
 * and its rules for reordering. */
static hb_set_t *add_script(reader *self, hb_tag_t tag) {
    script *added = list_add(&self->scratch, &self->scripts);
    added->language = hb_language_from_string(arena_format(&self->scratch, "x-hbsc-%08x", tag), -1);
    added->named = hb_set_create();
    return added->named;
}

/* Those of the `kern` feature in the script's default language. Scripts mostly share their
 * lookups, and those that an earlier one had can add nothing. */
static void read_lookups(reader *self, unsigned script_index, hb_set_t *seen) {
    hb_face_t *face = hb_font_get_face(self->font);
    hb_tag_t tag;
    hb_ot_layout_table_get_script_tags(face, HB_OT_TAG_GPOS, script_index, &(unsigned){1}, &tag);
    unsigned feature;
    hb_ot_layout_language_find_feature(face, HB_OT_TAG_GPOS, script_index,
                                       HB_OT_LAYOUT_DEFAULT_LANGUAGE_INDEX, TAG_KERN, &feature);
    unsigned count = hb_ot_layout_feature_get_lookups(face, HB_OT_TAG_GPOS, feature, 0, NULL, NULL);
    hb_set_t *named = NULL;
    for (unsigned i = 0, lookup; i < count; i++) {
        hb_ot_layout_feature_get_lookups(face, HB_OT_TAG_GPOS, feature, i, &(unsigned){1}, &lookup);
        if (!hb_set_has(seen, lookup)) {
            hb_set_add(seen, lookup);
            named = named ? named : add_script(self, tag);
            hb_ot_layout_lookup_collect_glyphs(face, HB_OT_TAG_GPOS, lookup, named, named, named,
                                               NULL);
        }
    }
}

static void list_gpos_scripts(reader *self) {
    use_table(self, HB_OT_TAG_GPOS, load_table(self, HB_OT_TAG_GPOS));
    hb_face_t *face = hb_font_get_face(self->font);
    unsigned count = hb_ot_layout_table_get_script_tags(face, HB_OT_TAG_GPOS, 0, NULL, NULL);
    hb_set_t *seen = hb_set_create();
    for (unsigned i = 0; i < count; i++) {
        read_lookups(self, i, seen);
    }
    hb_set_destroy(seen);
}

/* HarfBuzz cannot list the glyphs of the older table, but they are among its 16-bit numbers. */
static void list_kern_table(reader *self) {
    hb_blob_t *table = load_table(self, TAG_KERN);
    unsigned size;
    const uint8_t *bytes = (const uint8_t *)hb_blob_get_data(table, &size);
    hb_set_t *named = add_script(self, HB_OT_TAG_DEFAULT_SCRIPT);
    for (unsigned at = 0; at + 1 < size; at += 2) {
        hb_set_add(named, (hb_codepoint_t)bytes[at] << 8 | bytes[at + 1]);
    }
    use_table(self, TAG_KERN, table);
}

static void add_pair(hb_buffer_t *buffer, uint32_t left, uint32_t right) {
    hb_buffer_add(buffer, FIRST_PRIVATE + left, 0);
    hb_buffer_add(buffer, FIRST_PRIVATE + right, 0);
    hb_buffer_add(buffer, FIRST_PRIVATE + STRANGER, 0);
}

/* Gives three positions for each of the script's glyphs after `left`, and last for a stranger. */
static const hb_glyph_position_t *position_pairs(const reader *self, const script *script,
                                                 uint32_t left) {
    static const hb_feature_t others[] = {
        {HB_TAG('a', 'b', 'v', 'm'), 0, 0, HB_FEATURE_GLOBAL_END},
        {HB_TAG('b', 'l', 'w', 'm'), 0, 0, HB_FEATURE_GLOBAL_END},
        {HB_TAG('c', 'u', 'r', 's'), 0, 0, HB_FEATURE_GLOBAL_END},
        {HB_TAG('d', 'i', 's', 't'), 0, 0, HB_FEATURE_GLOBAL_END},
        {HB_TAG('m', 'a', 'r', 'k'), 0, 0, HB_FEATURE_GLOBAL_END},
        {HB_TAG('m', 'k', 'm', 'k'), 0, 0, HB_FEATURE_GLOBAL_END},
    };
    hb_buffer_t *buffer = self->buffer;
    hb_buffer_clear_contents(buffer);
    hb_buffer_set_content_type(buffer, HB_BUFFER_CONTENT_TYPE_UNICODE);
    hb_buffer_set_direction(buffer, HB_DIRECTION_LTR);
    hb_buffer_set_language(buffer, script->language);
    for (uint32_t i = 0; i < script->positions.count; i++) {
        add_pair(buffer, left, self->info->glyphs[script->positions.items[i]].index);
    }
    add_pair(buffer, left, STRANGER);
    must(hb_buffer_allocation_successful(buffer) ? buffer : NULL);
    hb_shape(self->font, buffer, others, KILN_COUNT(others));
    return hb_buffer_get_glyph_positions(buffer, NULL);
}

static int32_t amount_of(const hb_glyph_position_t *pairs, size_t pair) {
    return pairs[3 * pair].x_advance + pairs[3 * pair + 1].x_offset;
}

/* Sets those of `row`, which has an amount for each glyph on the right, that are still 0. */
static void kern_row(const reader *self, const script *script, uint32_t left, int32_t *row) {
    const hb_glyph_position_t *pairs = position_pairs(self, script, left);
    uint32_t count = script->positions.count;
    for (uint32_t right = 0, pair = 0; right < self->info->glyph_count; right++) {
        bool named = pair < count && script->positions.items[pair] == right;
        row[right] = row[right] ? row[right] : amount_of(pairs, named ? pair : count);
        pair += named;
    }
}

/* Text has no stated script here, so the first script that kerns a pair decides. */
static void list_pairs(reader *self, kiln_arena *arena, kiln_font_info *info) {
    FT_Fixed scale = self->face->face->size->metrics.x_scale;
    int32_t *row = arena_new(&self->scratch, int32_t, info->glyph_count);
    LIST(kiln_kerning) found = {0};
    for (uint32_t left = 0; left < info->glyph_count; left++) {
        bool kerned = false;
        for (uint32_t i = 0; i < self->scripts.count; i++) {
            if (hb_set_has(self->scripts.items[i].named, info->glyphs[left].index)) {
                kern_row(self, &self->scripts.items[i], info->glyphs[left].index, row);
                kerned = true;
            }
        }
        for (uint32_t right = 0; kerned && right < info->glyph_count; right++) {
            float amount = row[right] ? face_pixels(self->face, FT_MulFix(row[right], scale)) : 0;
            row[right] = 0;
            if (amount != 0) {
                *list_add(arena, &found) = (kiln_kerning){left, right, amount};
            }
        }
    }
    info->kernings = found.items;
    info->kerning_count = found.count;
}

void kerning_read(kiln_arena *arena, const font_face *face, kiln_font_info *font) {
    reader self = {.face = face, .info = font, .buffer = hb_buffer_create()};
    list_gpos_scripts(&self);
    if (self.scripts.count == 0) {
        list_kern_table(&self);
    }
    for (script *at = self.scripts.items; at < self.scripts.items + self.scripts.count; at++) {
        for (uint32_t i = 0; i < font->glyph_count; i++) {
            if (hb_set_has(at->named, font->glyphs[i].index)) {
                *list_add(&self.scratch, &at->positions) = i;
            }
        }
    }
    list_pairs(&self, arena, font);
    for (uint32_t i = 0; i < self.scripts.count; i++) {
        hb_set_destroy(self.scripts.items[i].named);
    }
    hb_buffer_destroy(self.buffer);
    hb_font_destroy(self.font);
    kiln_arena_free(&self.scratch);
}
