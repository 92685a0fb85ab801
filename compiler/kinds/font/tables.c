#include "compiler/kinds/font/tables.h"

#include "compiler/image/bytes.h"
#include "runtime/base/checked.h"
#include "runtime/base/hash.h"

#include FT_TRUETYPE_TABLES_H

#include <hb-ot.h>
#include <hb-subset.h>
#include <stdlib.h>

#define FRACTION_SLASH 0x2044

static hb_tag_t tag_of(const char *name) {
    return hb_tag_from_string(name, -1);
}

hb_blob_t *table_load(const font_face *face, hb_tag_t tag) {
    FT_ULong size = 0;
    if (FT_Load_Sfnt_Table(face->face, tag, 0, NULL, &size) != 0 || size == 0) {
        return hb_blob_get_empty();
    }
    FT_Byte *bytes = must(calloc(size, 1));
    FT_Load_Sfnt_Table(face->face, tag, 0, bytes, &size);
    return hb_blob_create((char *)bytes, (unsigned)size, HB_MEMORY_MODE_WRITABLE, bytes, free);
}

bool tables_can_shape(const font_face *face) {
    for (int i = 0; i < face->face->num_charmaps; i++) {
        FT_CharMap map = face->face->charmaps[i];
        if (map->encoding == FT_ENCODING_UNICODE && FT_Get_CMap_Format(map) >= 0) {
            return true;
        }
    }
    return false;
}

bool tables_join_arabic(const font_face *face) {
    const hb_tag_t scripts[] = {tag_of("arab"), HB_TAG_NONE};
    const hb_tag_t features[] = {tag_of("fina"), HB_TAG_NONE};
    hb_blob_t *table = table_load(face, HB_OT_TAG_GSUB);
    hb_face_t *holder = hb_face_builder_create();
    hb_set_t *found = hb_set_create();
    hb_face_builder_add_table(holder, HB_OT_TAG_GSUB, table);
    hb_ot_layout_collect_features(holder, HB_OT_TAG_GSUB, scripts, NULL, features, found);
    bool joins = !hb_set_is_empty(found);
    hb_set_destroy(found);
    hb_face_destroy(holder);
    hb_blob_destroy(table);
    return joins;
}

/* ---- Damage ---- */

typedef enum soundness {
    TABLE_SOUND,
    TABLE_MENDED,
    TABLE_LOST,
} soundness;

/* Microsoft's table of pairs, which a search needs in order. A subtable's own length is not
 * trusted, since it overflows in large fonts. Other forms are not looked into. */
static bool has_sound_pairs(const uint8_t *bytes, size_t size) {
    enum {
        HEADER_SIZE = 14,
        PAIR_SIZE = 6
    };
    if (size < 4 || big16(bytes) != 0) {
        return size >= 8 && big32(bytes) == 0x00010000;
    }
    size_t at = 4;
    for (uint32_t left = big16(bytes + 2); left > 0; left--) {
        if (!kiln_range_fits(at, HEADER_SIZE, size) || bytes[at + 4] != 0) {
            return kiln_range_fits(at, HEADER_SIZE, size) && bytes[at + 4] <= 3;
        }
        size_t pairs_size = (size_t)big16(bytes + at + 6) * PAIR_SIZE;
        const uint8_t *pairs = bytes + at + HEADER_SIZE;
        if (!kiln_range_fits(at + HEADER_SIZE, pairs_size, size)) {
            return false;
        }
        for (size_t i = PAIR_SIZE; i < pairs_size; i += PAIR_SIZE) {
            if (big32(pairs + i - PAIR_SIZE) > big32(pairs + i)) {
                return false;
            }
        }
        size_t length = big16(bytes + at + 2);
        at += length > HEADER_SIZE + pairs_size ? length : HEADER_SIZE + pairs_size;
    }
    return true;
}

/* HarfBuzz mends a table in place, by zeroing the offsets of what is unsound. */
static soundness examine(hb_blob_t *table, hb_tag_t tag) {
    unsigned size;
    const uint8_t *bytes = (const uint8_t *)hb_blob_get_data(table, &size);
    if (size == 0 || tag == TAG_KERN) {
        return size == 0 || has_sound_pairs(bytes, size) ? TABLE_SOUND : TABLE_MENDED;
    }
    uint64_t before = kiln_hash(bytes, size, 0);
    bool known = size >= 2 && big16(bytes) == 1;
    hb_face_t *face = hb_face_builder_create();
    hb_face_builder_add_table(face, tag, table);
    bool kept = tag == HB_OT_TAG_GPOS ? hb_ot_layout_has_positioning(face)
                                      : hb_ot_layout_has_substitution(face);
    hb_face_destroy(face);
    if (!kept || !known) {
        return TABLE_LOST;
    }
    return kiln_hash(bytes, size, 0) == before ? TABLE_SOUND : TABLE_MENDED;
}

void tables_check(const font_face *face) {
    static const char *const tables[][2] = {{"GPOS", "kerning and mark positions"},
                                            {"kern", "kerning pairs"},
                                            {"GSUB", "ligatures and joined forms"}};
    for (size_t i = 0; i < KILN_COUNT(tables); i++) {
        hb_blob_t *table = table_load(face, tag_of(tables[i][0]));
        soundness found = examine(table, tag_of(tables[i][0]));
        hb_blob_destroy(table);
        if (found != TABLE_SOUND) {
            json_report(face->source->file.node, CODE_DAMAGED_FONT_TABLE,
                        "the %s table of \"%s\" is damaged, so %s of its %s are lost", tables[i][0],
                        face->source->file.path, found == TABLE_LOST ? "all" : "some",
                        tables[i][1]);
        }
    }
}

/* ---- Cutting down ---- */

/* With no outlines, the subset is not given the parts of composite glyphs. */
static hb_face_t *gather(const font_face *face) {
    static const char *const names[] = {"cmap", "head", "hhea", "hmtx", "maxp", "OS/2", "GDEF",
                                        "GSUB", "GPOS", "kern", "fvar", "avar", "HVAR"};
    hb_face_t *builder = hb_face_builder_create();
    for (size_t i = 0; i < KILN_COUNT(names); i++) {
        hb_tag_t tag = tag_of(names[i]);
        hb_blob_t *table = table_load(face, tag);
        bool layout = tag == HB_OT_TAG_GSUB || tag == HB_OT_TAG_GPOS;
        if (hb_blob_get_length(table) > 0 && !(layout && examine(table, tag) == TABLE_LOST)) {
            hb_face_builder_add_table(builder, tag, table);
        }
        hb_blob_destroy(table);
    }
    hb_blob_t *file = hb_face_reference_blob(builder);
    hb_face_t *gathered = hb_face_create(file, 0);
    hb_blob_destroy(file);
    hb_face_destroy(builder);
    return gathered;
}

/* The features that HarfBuzz applies by itself, less those that this text cannot turn on. */
static void choose_features(hb_set_t *features, const hb_set_t *characters) {
    static const char *const vertical[] = {"vert", "vrt2", "valt", "vkrn", "vpal"};
    static const char *const fractions[] = {"frac", "numr", "dnom"};
    for (size_t i = 0; i < KILN_COUNT(vertical); i++) {
        hb_set_del(features, tag_of(vertical[i]));
    }
    for (size_t i = 0; !hb_set_has(characters, FRACTION_SLASH) && i < KILN_COUNT(fractions); i++) {
        hb_set_del(features, tag_of(fractions[i]));
    }
}

/* HarfBuzz cannot cut down the older kerning table. As glyphs keep their indices, it goes whole. */
static hb_subset_plan_t *plan_subset(hb_face_t *source, const hb_set_t *characters) {
    hb_subset_input_t *input = must(hb_subset_input_create_or_fail());
    hb_subset_input_set_flags(input, HB_SUBSET_FLAGS_RETAIN_GIDS);
    hb_set_union(hb_subset_input_unicode_set(input), characters);
    hb_set_del(hb_subset_input_set(input, HB_SUBSET_SETS_DROP_TABLE_TAG), TAG_KERN);
    hb_set_add(hb_subset_input_set(input, HB_SUBSET_SETS_NO_SUBSET_TABLE_TAG), TAG_KERN);
    choose_features(hb_subset_input_set(input, HB_SUBSET_SETS_LAYOUT_FEATURE_TAG), characters);
    hb_subset_plan_t *plan = hb_subset_plan_create_or_fail(source, input);
    hb_subset_input_destroy(input);
    return plan;
}

hb_blob_t *tables_subset(const font_face *face, const hb_set_t *characters, hb_set_t *glyphs) {
    if (!tables_can_shape(face)) {
        return hb_blob_get_empty();
    }
    hb_face_t *source = gather(face);
    hb_subset_plan_t *plan = plan_subset(source, characters);
    hb_face_t *subset = plan ? hb_subset_plan_execute_or_fail(plan) : NULL;
    /* HarfBuzz gives up on a table that grows much, as a few ranges of classes do when a thousand
     * ideographs are picked from them. The whole tables shape alike. */
    hb_blob_t *result =
        plan ? hb_face_reference_blob(subset ? subset : source) : hb_blob_get_empty();
    /* Glyph 0 is what a shaper gives for the missing, and the font has its own stand-in. */
    for (hb_codepoint_t index = 1; plan && index < (uint32_t)face->face->num_glyphs; index++) {
        if (hb_map_has(hb_subset_plan_old_to_new_glyph_mapping(plan), index)) {
            hb_set_add(glyphs, index);
        }
    }
    hb_face_destroy(subset);
    hb_subset_plan_destroy(plan);
    hb_face_destroy(source);
    return result;
}
