/* What a font bakes for a translation, from its faces. */
#include "tests/compiler/bake/baked.h"
#include "tests/support/fonts.h"

#include <hb-ot.h>
#include <math.h>
#include <wchar.h>

#define FONT(file, members)                                                                        \
    "'f': {'file': '" file "', 'size': 16, 'characters_from': ['words.txt']" members "}"
#define SANS FONT("sans.ttf", "")

static const kiln_font_info *font_of(baked result) {
    return kiln_catalogue_get_contents(baked_catalogue(result))->fonts;
}

static const kiln_font_info *bake_font(const char *fonts, const char *words) {
    return font_of(bake_cleanly(tree_with_fonts(fonts, words)));
}

static const kiln_glyph *glyph_of(const kiln_font_info *font, wchar_t codepoint) {
    for (uint32_t i = 0; i < font->character_count; i++) {
        if (font->characters[i].codepoint == (uint32_t)codepoint) {
            return &font->glyphs[font->characters[i].glyph];
        }
    }
    return NULL;
}

static void assert_baked(const kiln_font_info *font, const wchar_t *present,
                         const wchar_t *absent) {
    for (; *present; present++) {
        require(glyph_of(font, *present), "U+%04X was not baked", (unsigned)*present);
    }
    for (; *absent; absent++) {
        require(!glyph_of(font, *absent), "U+%04X was baked", (unsigned)*absent);
    }
}

TEST(a_text_brings_its_characters_and_what_run_time_text_needs) {
    assert_baked(bake_font(SANS, "Жук «x é"), L"Жук«»ée\u0301 09Az~…‐−\u00A0◌", L"жèÿ€٣ć");
    assert_baked(bake_font(SANS, "سلام"), L"س٠٣٩٫", L"ب");
    assert_baked(bake_font(SANS, "e\u0301"), L"éćÁ", L"è");
    assert_baked(bake_font(FONT("sans.ttf", ", 'ranges': ['U+20AC']"), "Ж"), L"€Ж", L"ÿ");
}

TEST(escapes_stand_for_their_characters) {
    const char *json = "{\"a\": \"\\u0416 \\ud83d\\uDE00 \\\\u0417 \\ud83d \\u041\"}\n"
                       "\\u{418} \\U00000419 &#x41A; &#1051; &#1052 &#99999999; \\u";
    assert_baked(bake_font(SANS, json), L"Ж😀ИЙКЛ", L"ЗМ");
}

TEST(a_mark_and_line_ends_change_nothing) {
    assert_same_bytes(bake_cleanly(tree_with_fonts(SANS, "\xEF\xBB\xBF"
                                                         "a,Ж\r\nb,\tЯ\r\n")),
                      bake_cleanly(tree_with_fonts(SANS, "a,Ж\nb,Я")));
}

static const char *checked(scratch tree) {
    return run_manifestc(tree, "check", ".")->err;
}

TEST(a_character_that_no_face_has_is_a_warning_where_it_is_first_written) {
    scratch tree = tree_with_fonts(SANS, "one\r\ntwo\u200D\rЖ \\u65e5\n日");
    assert_diagnosed(tree, "missing-character words.txt", "\"日\" (U+65E5)");
    assert_contains(checked(tree), "words.txt:3:3");
}

TEST(text_that_is_not_utf8_is_refused_with_its_cause) {
    scratch tree = tree_with_fonts(SANS, "a\ncaf\xE9!");
    assert_diagnosed(tree, "invalid-text words.txt", "0xE9");
    assert_contains(checked(tree), "words.txt:2:4");
    scratch_write_bytes(tree, "graphics/words.txt", "\xFF\xFEh\0i\0", 6);
    assert_diagnosed(tree, "invalid-text words.txt", "UTF-16");
}

TEST(texts_and_fallback_faces_are_in_the_depfile) {
    scratch tree = tree_with_fonts(FONT("sans.ttf", ", 'fallback_faces': ['hindi.ttf']"), "a");
    run_manifestc(tree, "build", ".", "-o", OUTPUT, "--depfile", "out.d");
    assert_contains(scratch_read(tree, "out.d", NULL), "words.txt");
    assert_contains(scratch_read(tree, "out.d", NULL), "hindi.ttf");
}

TEST(rewording_draws_nothing_and_a_new_character_does) {
    scratch tree = tree_with_fonts(SANS, "Жук");
    baked first = bake_cleanly(tree);
    scratch_write(tree, "graphics/words.txt", "кук, Ж!");
    baked reworded = bake_cleanly(tree);
    assert_int_equal(reworded.reused, 1);
    assert_same_bytes(reworded, first);
    scratch_write(tree, "graphics/words.txt", "Жуки");
    assert_same_bytes(bake_cleanly(tree), bake_cleanly(tree_with_fonts(SANS, "икуЖ")));
}

#define MANY_FACES                                                                                 \
    FONT("sans.ttf", ", 'fallback_faces': ['cjk.ttf', {'file': 'hindi.ttf'}, 'emoji.ttf']")

TEST(a_character_is_of_the_first_face_that_has_it_and_an_emoji_is_in_colour) {
    const kiln_font_info *font = bake_font(MANY_FACES, "日क😀❤");
    const wchar_t *characters = L"a1❤日क३😀";
    const uint32_t faces[] = {0, 0, 0, 1, 2, 2, 3};
    for (size_t i = 0; characters[i]; i++) {
        const kiln_glyph *glyph = glyph_of(font, characters[i]);
        assert_int_equal(glyph->face, faces[i]);
        assert_int_equal(glyph->colored, faces[i] == 3);
        assert_int_equal(glyph->page, faces[i] == 3);
        assert_ptr_equal(kiln_font_find_face_glyph(font, glyph->face, glyph->index), glyph);
    }
    /* Noto's pictures advance 136 pixels at a size of 109. */
    assert_float_equal(glyph_of(font, L'😀')->advance, 20, 0);
    assert_float_equal(glyph_of(font, L'日')->advance, 16, 0);
}

static hb_buffer_t *shape(hb_blob_t *file, const kiln_font_face *face, const char *text) {
    hb_face_t *opened = hb_face_create(file, 0);
    hb_font_t *font = hb_font_create(opened);
    hb_variation_t variations[8];
    for (uint32_t i = 0; i < face->axis_count; i++) {
        variations[i] = (hb_variation_t){face->axes[i].tag, face->axes[i].value};
    }
    hb_font_set_variations(font, variations, face->axis_count);
    hb_buffer_t *buffer = hb_buffer_create();
    hb_buffer_add_utf8(buffer, text, -1, 0, -1);
    hb_buffer_guess_segment_properties(buffer);
    hb_shape(font, buffer, NULL, 0);
    hb_font_destroy(font);
    hb_face_destroy(opened);
    hb_blob_destroy(file);
    return buffer;
}

static void assert_shapes_alike(baked result, uint32_t number, const char *file, const char *text) {
    const kiln_catalogue *catalogue = baked_catalogue(result);
    const kiln_font_info *font = kiln_catalogue_get_contents(catalogue)->fonts;
    const kiln_font_face *face = &font->faces[number];
    char *tables = scratch_allocate(font->tables_size);
    kiln_error error;
    assert_fails(kiln_catalogue_read_font_tables(catalogue, font, tables, 4, &error), error,
                 KILN_ERROR_ARGUMENT);
    assert_ok(kiln_catalogue_read_font_tables(catalogue, font, tables, font->tables_size, &error),
              error);
    hb_buffer_t *whole = shape(hb_blob_create_from_file(system_font(file)), face, text);
    hb_buffer_t *cut = shape(hb_blob_create(tables + face->tables_offset, face->tables_size,
                                            HB_MEMORY_MODE_READONLY, NULL, NULL),
                             face, text);
    require(hb_buffer_diff(cut, whole, UINT32_MAX, 0) == 0, "\"%s\" is shaped differently", text);
    unsigned count;
    const hb_glyph_info_t *glyphs = hb_buffer_get_glyph_infos(whole, &count);
    for (unsigned i = 0; i < count; i++) {
        require(kiln_font_find_face_glyph(font, number, glyphs[i].codepoint),
                "glyph %u of \"%s\" was not baked", glyphs[i].codepoint, text);
    }
    hb_buffer_destroy(whole);
    hb_buffer_destroy(cut);
}

/* None of these texts is what was written. */
TEST(the_tables_shape_as_the_files_do_and_every_glyph_is_there) {
    baked result =
        bake_cleanly(tree_with_fonts(MANY_FACES, "م ر ح ب ا ل َ ש ָ ל « é क ि ष ् र द ह न ी が 本 "
                                                 "👩💻\u200D🇯🇵❤️"));
    const char *const *sans = WORDS("مَرحبا لا «لم»", "שָל", "cafe\u0301 office AVATAR x\u0301");
    for (; *sans; sans++) {
        assert_shapes_alike(result, 0, "sans.ttf", *sans);
    }
    assert_shapes_alike(result, 1, "cjk.ttf", "本か\u3099");
    assert_shapes_alike(result, 2, "hindi.ttf", "हिन्दी क्षि र्क द्र ि १२");
    assert_shapes_alike(result, 3, "emoji.ttf", "👩\u200D💻🇯🇵❤️");
    assert_true(font_of(result)->glyph_count < 600);
}

TEST(thousands_of_scattered_ideographs_keep_their_tables) {
    char words[3 * 2000 + 1] = {0}, *at = words;
    for (uint32_t ideograph = 0x4E00; at < words + sizeof words - 1; ideograph += 7) {
        *at++ = (char)(0xE0 | ideograph >> 12);
        *at++ = (char)(0x80 | (ideograph >> 6 & 0x3F));
        *at++ = (char)(0x80 | (ideograph & 0x3F));
    }
    baked result =
        bake_cleanly(tree_with_fonts(FONT("cjk.ttf", ""), scratch_format("%sか\u3099", words)));
    assert_shapes_alike(result, 0, "cjk.ttf", "一万か\u3099");
    assert_true(font_of(result)->glyph_count < 2200);
}

TEST(a_named_instance_has_its_own_widths_kerning_and_tables) {
    baked result = bake_cleanly(
        tree_with_fonts(FONT("variable.ttf", ", 'instance': 'Black', 'hinting': 'none'"), "a"));
    const kiln_font_info *font = font_of(result);
    assert_int_equal(font->faces->axes->tag, HB_TAG('w', 'g', 'h', 't'));
    assert_float_equal(font->faces->axes->value, 900, 0);
    assert_shapes_alike(result, 0, "variable.ttf", "AVATAR Tokyo");
    hb_buffer_t *shaped =
        shape(hb_blob_create_from_file(system_font("variable.ttf")), font->faces, "AVAVATo");
    float width = 0;
    for (int i = 0; i < 7; i++) {
        width += (float)hb_buffer_get_glyph_positions(shaped, NULL)[i].x_advance;
    }
    hb_buffer_destroy(shaped);
    width *= 16 / (float)font->faces->units_per_em;
    assert_float_equal(kiln_text_measure(font, "AVAVATo", 7).width, width, 0.1);
}

TEST(mistakes_in_faces_and_fields_are_located) {
    const char *const cases[][3] = {
        {FONT("variable.ttf", ", 'instance': 'Fat'"), "/fonts/f/instance", "\"Bold\", \"Extra"},
        {FONT("sans.ttf", ", 'instance': 'Bold'"), "/fonts/f/instance", "only variable fonts"},
        {FONT("sans.ttf", ", 'fallback_faces': ['words.txt']"), "/fallback_faces/0", "not a font"},
        {FONT("sans.ttf", ", 'fallback_faces': [{'file': 'sans.ttf', 'face': 1}]"),
         "/fallback_faces/0/face", "no face 1"},
        {FONT("sans.ttf", ", 'fallback_faces': [3]"), "/fallback_faces/0", "wrong-type"},
        {FONT("sans.ttf", ", 'fallback_faces': ['no.ttf']"), "/fallback_faces/0", "no.ttf"},
        {FONT("sans.ttf", ", 'spread': 4"), "/fonts/f/spread", "distance_field"},
        {FONT("sans.ttf", ", 'distance_field': true, 'hinting': 'mono'"), "/hinting", "none"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_diagnosed(tree_with_fonts(cases[i][0], "a"), cases[i][1], cases[i][2]);
    }
}

/* ---- Faces that are made here, from DejaVu Sans ---- */

typedef struct table {
    const char *tag;
    const void *bytes;
    size_t size;
} table;

static scratch tree_with_tables(const char *fonts, const table *tables, size_t count) {
    hb_blob_t *file = hb_blob_create_from_file(system_font("sans.ttf"));
    hb_face_t *source = hb_face_create(file, 0);
    hb_face_t *builder = hb_face_builder_create();
    hb_tag_t tags[64];
    unsigned tag_count = 64;
    hb_face_get_table_tags(source, 0, &tag_count, tags);
    for (size_t i = 0; i < tag_count + count; i++) {
        const table *own = i < tag_count ? NULL : &tables[i - tag_count];
        hb_blob_t *blob = own ? hb_blob_create(own->bytes, (unsigned)own->size,
                                               HB_MEMORY_MODE_READONLY, NULL, NULL)
                              : hb_face_reference_table(source, tags[i]);
        hb_face_builder_add_table(builder, own ? hb_tag_from_string(own->tag, 4) : tags[i], blob);
        hb_blob_destroy(blob);
    }
    hb_blob_t *built = hb_face_reference_blob(builder);
    scratch tree = tree_with_fonts(fonts, "a");
    scratch_write_bytes(tree, "graphics/sans.ttf", hb_blob_get_data(built, NULL),
                        hb_blob_get_length(built));
    hb_blob_destroy(built);
    hb_face_destroy(builder);
    hb_face_destroy(source);
    hb_blob_destroy(file);
    return tree;
}

TEST(a_damaged_table_of_kerning_is_a_warning) {
    const uint8_t lost[] = {0, 7, 0, 0, 0, 0, 0, 0, 0, 0};
    const uint8_t astray[] = {0, 1, 0, 0, 0, 0, 0, 0, 0xF0, 0};
    const uint8_t short_of_pairs[] = {0, 0, 0, 1, 0, 0, 0, 20, 0, 1, 0, 9, 0, 0, 0, 0, 0, 0};
    const table tables[] = {{"GPOS", lost, sizeof lost},
                            {"GPOS", astray, sizeof astray},
                            {"kern", short_of_pairs, sizeof short_of_pairs}};
    for (size_t i = 0; i < 3; i++) {
        assert_diagnosed(tree_with_tables(SANS, &tables[i], 1),
                         "damaged-font-table fonts.json /fonts/f/file", tables[i].tag);
    }
}

/* Glyph 44, the I, is one layer of itself in the palette's one colour. */
TEST(a_face_whose_substitutions_do_not_join_arabic_has_the_presentation_forms) {
    const uint8_t no_features[] = {0, 1, 0, 0, 0, 10, 0, 10, 0, 10, 0, 0};
    const table substitutions = {"GSUB", no_features, sizeof no_features};
    const char *beh = FONT("sans.ttf", ", 'ranges': ['U+0628']");
    assert_baked(font_of(bake_cleanly(tree_with_tables(beh, &substitutions, 1))),
                 L"\uFE8F\uFE90\uFE91\uFE92", L"\uFE97");
    assert_baked(bake_font(beh, "a"), L"\u0628", L"\uFE91");
}

TEST(layers_of_colour_are_drawn_in_colour) {
    const uint8_t layers[] = {0, 0, 0, 1,  0, 0, 0, 14, 0, 0,  0, 20,
                              0, 1, 0, 44, 0, 0, 0, 1,  0, 44, 0, 0};
    const uint8_t palette[] = {0, 0, 0, 1, 0, 1, 0, 1, 0, 0, 0, 14, 0, 0, 10, 120, 250, 255};
    const table tables[] = {{"COLR", layers, sizeof layers}, {"CPAL", palette, sizeof palette}};
    baked result = bake_cleanly(tree_with_tables(
        "'f': {'file': 'sans.ttf', 'size': 40, 'ranges': ['U+48-49']}", tables, 2));
    const kiln_glyph *glyph = glyph_of(font_of(result), 'I');
    assert_false(glyph_of(font_of(result), 'H')->colored);
    bitmap page = baked_level(result, "t:f#1", 0);
    assert_memory_equal(bitmap_at(&page, glyph->x + glyph->width / 2, glyph->y + 9),
                        ((uint8_t[]){250, 120, 10, 255}), 4);
}

static void put32(uint8_t *at, size_t value) {
    for (int i = 0; i < 4; i++) {
        at[i] = (uint8_t)(value >> (24 - 8 * i));
    }
}

/* One strike of 32 pixels to the em, in which only the I has a picture. */
TEST(pictures_are_scaled_to_the_size) {
    enum {
        GLYPHS = 6253,
        STRIKE = 12,
        PICTURE = STRIKE + 4 + 4 * (GLYPHS + 1)
    };
    scratch folder = scratch_new();
    scratch_write_solid_png(folder, "i.png", 8, 12, 0xFF8000FF);
    size_t size;
    const char *png = scratch_read(folder, "i.png", &size);
    uint8_t *bytes = scratch_allocate(PICTURE + 8 + size);
    memcpy(bytes, (uint8_t[]){0, 1, 0, 1, 0, 0, 0, 1, 0, 0, 0, STRIKE, 0, 32, 0, 72}, 16);
    for (size_t glyph = 0; glyph <= GLYPHS; glyph++) {
        put32(bytes + STRIKE + 4 + 4 * glyph, PICTURE - STRIKE + (glyph > 44 ? 8 + size : 0));
    }
    put32(bytes + PICTURE + 4, HB_TAG('p', 'n', 'g', ' '));
    memcpy(bytes + PICTURE + 8, png, size);
    baked result =
        bake_cleanly(tree_with_tables("'f': {'file': 'sans.ttf', 'size': 16, 'ranges': ['U+49']}",
                                      &(table){"sbix", bytes, PICTURE + 8 + size}, 1));
    const kiln_glyph *glyph = glyph_of(font_of(result), 'I');
    /* It starts at the outline's bearing, which is a pixel and a half. */
    assert_true(glyph->colored && glyph->width == 5 && glyph->height == 6);
    assert_float_equal(glyph->advance, 5, 0);
    bitmap page = baked_level(result, font_of(result)->pages[glyph->page].text, 0);
    assert_memory_equal(bitmap_at(&page, glyph->x, glyph->y), ((uint8_t[]){128, 64, 0, 128}), 4);
    assert_memory_equal(bitmap_at(&page, glyph->x + 1, glyph->y), ((uint8_t[]){255, 128, 0, 255}),
                        4);
}

/* DejaVu's I is the rectangle from 201 to 403 and up to 1493, of 2048 to the em. Its corners are
 * cut by at most one pixel of the finer drawing. */
TEST(a_distance_field_holds_the_distance_to_the_outline) {
    baked result = bake_cleanly(tree_with_fonts(
        "'f': {'file': 'sans.ttf', 'size': 64, 'distance_field': true, 'ranges': ['U+49']}", ""));
    const kiln_font_info *font = font_of(result);
    assert_int_equal(font->spread, 10);
    const kiln_glyph *glyph = glyph_of(font, 'I');
    bitmap page = baked_level(result, "t:f#0", 0);
    for (uint32_t y = 0; y < glyph->height; y++) {
        for (uint32_t x = 0; x < glyph->width; x++) {
            float across = fabsf(glyph->offset_x + (float)x + 0.5f - 302 / 32.0f) - 101 / 32.0f;
            float up = fabsf(glyph->offset_y + (float)y + 0.5f - 746.5f / 32) - 746.5f / 32;
            float outside = hypotf(fmaxf(across, 0), fmaxf(up, 0)) + fminf(fmaxf(across, up), 0);
            float alpha = bitmap_at(&page, glyph->x + x, glyph->y + glyph->height - 1 - y)[3];
            assert_float_equal(((127.5f - alpha) / 12.75f), fminf(outside, 10), 0.25);
        }
    }
}

TEST(any_number_of_jobs_draws_the_same) {
    const char *font = FONT("sans.ttf", ", 'distance_field': true");
    assert_same_bytes(bake_with(tree_with_fonts(font, "a"), (compile_options){.jobs = 1}),
                      bake_with(tree_with_fonts(font, "a"), (compile_options){.jobs = 4}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_text_brings_its_characters_and_what_run_time_text_needs),
        cmocka_unit_test(escapes_stand_for_their_characters),
        cmocka_unit_test(a_mark_and_line_ends_change_nothing),
        cmocka_unit_test(a_character_that_no_face_has_is_a_warning_where_it_is_first_written),
        cmocka_unit_test(text_that_is_not_utf8_is_refused_with_its_cause),
        cmocka_unit_test(texts_and_fallback_faces_are_in_the_depfile),
        cmocka_unit_test(rewording_draws_nothing_and_a_new_character_does),
        cmocka_unit_test(a_character_is_of_the_first_face_that_has_it_and_an_emoji_is_in_colour),
        cmocka_unit_test(the_tables_shape_as_the_files_do_and_every_glyph_is_there),
        cmocka_unit_test(thousands_of_scattered_ideographs_keep_their_tables),
        cmocka_unit_test(a_named_instance_has_its_own_widths_kerning_and_tables),
        cmocka_unit_test(mistakes_in_faces_and_fields_are_located),
        cmocka_unit_test(a_damaged_table_of_kerning_is_a_warning),
        cmocka_unit_test(a_face_whose_substitutions_do_not_join_arabic_has_the_presentation_forms),
        cmocka_unit_test(layers_of_colour_are_drawn_in_colour),
        cmocka_unit_test(pictures_are_scaled_to_the_size),
        cmocka_unit_test(a_distance_field_holds_the_distance_to_the_outline),
        cmocka_unit_test(any_number_of_jobs_draws_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
