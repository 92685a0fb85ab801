#include "compiler/kinds/font/kerning.h"

#include "compiler/kinds/font/tables.h"
#include "runtime/base/checked.h"

#include FT_MULTIPLE_MASTERS_H

#include <hb-ot.h>

/* HarfBuzz takes text, so each glyph is given a private-use character. */
#define FIRST_PRIVATE 0xF0000u
/* No font has this glyph. It parts the pairs, and stands for all that the kerning never names. */
#define STRANGER 0xFFFFu

/* The kerning of one script. */
typedef struct script {
    hb_language_t language;
    hb_set_t *named;        /* the glyphs that it mentions */
    LIST(uint32_t) numbers; /* of those of them that are kerned, among the reader's */
} script;

typedef struct reader {
    kiln_arena scratch;
    const font_face *face;
    const kiln_glyph *glyphs;
    const uint32_t *positions;
    uint32_t count;
    hb_font_t *font;
    hb_buffer_t *buffer;
    LIST(script) scripts;
} reader;

static uint32_t index_of(const reader *self, uint32_t number) {
    return self->glyphs[self->positions[number]].index;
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

/* An instance's kerning differs by amounts that GDEF holds. */
static void vary(const font_face *face, hb_font_t *font) {
    enum {
        MAX_AXES = 64
    };
    FT_Fixed fixed[MAX_AXES] = {0};
    int coordinates[MAX_AXES];
    FT_Get_Var_Blend_Coordinates(face->face, MAX_AXES, fixed);
    for (int i = 0; i < MAX_AXES; i++) {
        coordinates[i] = (int)(fixed[i] / 4); /* from 16.16 to 2.14 */
    }
    hb_font_set_var_coords_normalized(font, coordinates, MAX_AXES);
}

/* A font of this table alone, whose glyphs have no width: nothing is substituted, and whatever
 * moves a glyph is kerning, in the design's units. */
static void use_table(reader *self, hb_tag_t tag, hb_blob_t *table) {
    hb_face_t *face = hb_face_builder_create();
    hb_face_builder_add_table(face, tag, table);
    if (self->face->source->instance) {
        hb_blob_t *definitions = table_load(self->face, HB_OT_TAG_GDEF);
        hb_face_builder_add_table(face, HB_OT_TAG_GDEF, definitions);
        hb_blob_destroy(definitions);
    }
    hb_font_funcs_t *functions = hb_font_funcs_create();
    hb_font_funcs_set_nominal_glyph_func(functions, get_glyph, NULL, NULL);
    hb_font_funcs_set_glyph_h_advance_func(functions, get_advance, NULL, NULL);
    hb_font_destroy(self->font);
    self->font = hb_font_create(face);
    hb_font_set_funcs(self->font, functions, NULL, NULL);
    if (self->face->source->instance) {
        vary(self->face, self->font);
    }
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
    use_table(self, HB_OT_TAG_GPOS, table_load(self->face, HB_OT_TAG_GPOS));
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
    hb_blob_t *table = table_load(self->face, TAG_KERN);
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
    for (uint32_t i = 0; i < script->numbers.count; i++) {
        add_pair(buffer, left, index_of(self, script->numbers.items[i]));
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
    uint32_t count = script->numbers.count;
    for (uint32_t right = 0, pair = 0; right < self->count; right++) {
        bool named = pair < count && script->numbers.items[pair] == right;
        row[right] = row[right] ? row[right] : amount_of(pairs, named ? pair : count);
        pair += named;
    }
}

/* Text has no stated script here, so the first script that kerns a pair decides. */
static void list_pairs(reader *self, kiln_arena *arena, kerning_list *pairs) {
    FT_Fixed scale = self->face->face->size->metrics.x_scale;
    int32_t *row = arena_new(&self->scratch, int32_t, self->count);
    for (uint32_t left = 0; left < self->count; left++) {
        bool kerned = false;
        for (uint32_t i = 0; i < self->scripts.count; i++) {
            if (hb_set_has(self->scripts.items[i].named, index_of(self, left))) {
                kern_row(self, &self->scripts.items[i], index_of(self, left), row);
                kerned = true;
            }
        }
        for (uint32_t right = 0; kerned && right < self->count; right++) {
            float amount = row[right] ? face_pixels(self->face, FT_MulFix(row[right], scale)) : 0;
            row[right] = 0;
            if (amount != 0) {
                *list_add(arena, pairs) =
                    (kiln_kerning){self->positions[left], self->positions[right], amount};
            }
        }
    }
}

void kerning_read(kiln_arena *arena, const font_face *face, const kiln_glyph *glyphs,
                  const uint32_t *positions, uint32_t count, kerning_list *pairs) {
    reader self = {.face = face,
                   .glyphs = glyphs,
                   .positions = positions,
                   .count = count,
                   .buffer = hb_buffer_create()};
    list_gpos_scripts(&self);
    if (self.scripts.count == 0) {
        list_kern_table(&self);
    }
    for (script *at = self.scripts.items; at < self.scripts.items + self.scripts.count; at++) {
        for (uint32_t i = 0; i < count; i++) {
            if (hb_set_has(at->named, index_of(&self, i))) {
                *list_add(&self.scratch, &at->numbers) = i;
            }
        }
    }
    list_pairs(&self, arena, pairs);
    for (uint32_t i = 0; i < self.scripts.count; i++) {
        hb_set_destroy(self.scripts.items[i].named);
    }
    hb_buffer_destroy(self.buffer);
    hb_font_destroy(self.font);
    kiln_arena_free(&self.scratch);
}
