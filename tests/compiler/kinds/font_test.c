#include "tests/compiler/bake/baked.h"

#include <ft2build.h>
#include FT_FREETYPE_H

#define FONT_FILE "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"
#define ASCII "'ranges': ['U+0020-007E']"

static char *font_bytes(size_t *size) {
    return scratch_read((scratch){"/"}, &FONT_FILE[1], size);
}

static scratch tree_with_font(const char *members) {
    scratch tree = scratch_new();
    size_t size;
    const char *bytes = font_bytes(&size);
    scratch_write_bytes(tree, "graphics/sans.ttf", bytes, size);
    tree_write_index(tree, "fonts.json");
    write_document(tree, "fonts.json", "font",
                   scratch_format("'fonts': {'f': {'file': 'sans.ttf', %s}}", members));
    return tree;
}

static const kiln_font_info *font_of(baked result) {
    return kiln_catalogue_get_contents(baked_catalogue(result))->fonts;
}

static const kiln_glyph *glyph_of(const kiln_font_info *font, uint32_t codepoint) {
    for (uint32_t i = 0; i < font->character_count; i++) {
        if (font->characters[i].codepoint == codepoint) {
            return &font->glyphs[font->characters[i].glyph];
        }
    }
    fail_msg("U+%04X was not baked", codepoint);
    abort();
}

static float width_of(const kiln_font_info *font, const char *text) {
    return kiln_text_measure(font, text, strlen(text)).width;
}

static FT_Face open_face(FT_Library *library, uint32_t size) {
    FT_Face face;
    require(!FT_Init_FreeType(library) && !FT_New_Face(*library, FONT_FILE, 0, &face) &&
                !FT_Set_Pixel_Sizes(face, 0, size),
            "cannot open " FONT_FILE);
    return face;
}

/* DejaVu Sans has 2048 units to the em. It rises 1901 and falls 483; A and V advance 1401, and
 * together they kern by -131. At 128 pixels a pixel is 16 units. */
TEST(unhinted_metrics_are_those_of_the_design) {
    const kiln_font_info *font =
        font_of(bake_cleanly(tree_with_font("'size': 128, 'hinting': 'none', " ASCII)));
    assert_string_equal(font->id.text, "t:f");
    assert_float_equal(font->size, 128, 0);
    assert_false(font->hinted);
    assert_float_equal(font->ascent, (1901 / 16.0), 1);
    assert_float_equal(font->descent, (483 / 16.0), 1);
    assert_float_equal(font->line_height, (2384 / 16.0), 1);
    assert_int_equal(font->character_count, 95);
    /* With the missing glyph, and the few that ligatures and the like make of those. */
    assert_in_range(font->glyph_count, 97, 130);
    assert_float_equal(width_of(font, "A"), (1401 / 16.0), 0.001);
    assert_float_equal(width_of(font, "AV"), ((2 * 1401 - 131) / 16.0), 0.001);
    assert_int_equal(glyph_of(font, ' ')->width, 0);
    assert_float_equal(glyph_of(font, 'H')->offset_y, 0, 0);
    assert_true(glyph_of(font, 'p')->offset_y < -20);
}

TEST(hinted_text_advances_by_whole_pixels) {
    const kiln_font_info *font = font_of(bake_cleanly(tree_with_font("'size': 17, " ASCII)));
    assert_true(font->hinted);
    assert_false(font->pixelated);
    assert_float_equal(width_of(font, "AV"), (12 + 12 - 1), 0);
    for (uint32_t i = 0; i < font->glyph_count; i++) {
        assert_float_equal(font->glyphs[i].advance, (int)font->glyphs[i].advance, 0);
    }
}

/* Each glyph's rectangle, and a ring of one pixel around it that is empty. */
static void assert_drawn_as(const kiln_glyph *glyph, const bitmap *page, FT_GlyphSlot slot) {
    assert_int_equal(glyph->width, slot->bitmap.width);
    assert_int_equal(glyph->height, slot->bitmap.rows);
    assert_float_equal(glyph->offset_x, slot->bitmap_left, 0);
    assert_float_equal((glyph->offset_y + glyph->height), slot->bitmap_top, 0);
    require(glyph->x > 0 && glyph->y > 0 && glyph->x + glyph->width < page->width &&
                glyph->y + glyph->height < page->height,
            "glyph %u touches the page's edge", glyph->index);
    for (int y = -1; y <= (int)glyph->height; y++) {
        for (int x = -1; x <= (int)glyph->width; x++) {
            bool inside = (uint32_t)x < glyph->width && (uint32_t)y < glyph->height;
            const uint8_t *row = slot->bitmap.buffer + (inside ? y * slot->bitmap.pitch : 0);
            bool mono = slot->bitmap.pixel_mode == FT_PIXEL_MODE_MONO;
            uint8_t alpha = !inside ? 0 : mono ? (row[x / 8] >> (7 - x % 8) & 1) * 255 : row[x];
            const uint8_t *pixel = bitmap_at(page, glyph->x + x, glyph->y + y);
            require(memcmp(pixel, (uint8_t[]){255, 255, 255, alpha}, 4) == 0,
                    "glyph %u differs at %d, %d", glyph->index, x, y);
        }
    }
}

static const kiln_font_info *assert_pages_hold_glyphs(const char *members, FT_Int32 flags) {
    baked result = bake_cleanly(tree_with_font(members));
    const kiln_font_info *font = font_of(result);
    FT_Library library;
    FT_Face face = open_face(&library, (uint32_t)font->size);
    for (uint32_t page = 0; page < font->page_count; page++) {
        bitmap image = baked_level(result, font->pages[page].text, 0);
        for (const kiln_glyph *at = font->glyphs; at < font->glyphs + font->glyph_count; at++) {
            if (at->page == page && at->width > 0) {
                assert_int_equal(FT_Load_Glyph(face, at->index, flags | FT_LOAD_RENDER), 0);
                assert_drawn_as(at, &image, face->glyph);
            }
        }
    }
    FT_Done_FreeType(library);
    return font;
}

TEST(pages_hold_what_freetype_draws) {
    assert_pages_hold_glyphs("'size': 15, 'ranges': ['U+21-7E', 'U+C0-FF']", FT_LOAD_TARGET_LIGHT);
    assert_pages_hold_glyphs("'size': 11, 'hinting': 'mono', " ASCII, FT_LOAD_TARGET_MONO);
}

TEST(a_large_font_takes_several_pages) {
    const kiln_font_info *font =
        assert_pages_hold_glyphs("'size': 360, 'hinting': 'none', " ASCII, FT_LOAD_NO_HINTING);
    assert_int_equal(font->page_count, 2);
    assert_string_equal(font->pages[1].text, "t:f#1");
}

/* DejaVu has the same pairs in both tables, and FreeType reads the old one. */
TEST(either_kerning_table_gives_the_pairs_that_freetype_finds) {
    FT_Library library;
    FT_Face face = open_face(&library, 64);
    const char *const hidden_tables[] = {"kern", "GPOS"};
    for (size_t i = 0; i < 2; i++) {
        scratch tree = tree_with_font("'size': 64, 'hinting': 'none', 'ranges': ['U+20-FF']");
        size_t size;
        char *bytes = font_bytes(&size);
        ((char *)memmem(bytes, 512, hidden_tables[i], 4))[3] = 'X';
        scratch_write_bytes(tree, "graphics/sans.ttf", bytes, size);
        const kiln_font_info *font = font_of(bake_cleanly(tree));
        uint32_t found = 0;
        for (uint32_t pair = 0; pair < font->glyph_count * font->glyph_count; pair++) {
            uint32_t left = pair / font->glyph_count;
            uint32_t right = pair % font->glyph_count;
            FT_Vector kerning;
            FT_Get_Kerning(face, font->glyphs[left].index, font->glyphs[right].index,
                           FT_KERNING_UNFITTED, &kerning);
            if (kerning.x != 0) {
                kiln_kerning expected = {left, right, (float)kerning.x / 64};
                require(found < font->kerning_count, "pairs are missing");
                assert_memory_equal(&font->kernings[found++], &expected, sizeof expected);
            }
        }
        assert_int_equal(font->kerning_count, found);
        assert_true(found > 500);
    }
    FT_Done_FreeType(library);
}

static uint32_t big32(const char *at) {
    const uint8_t *bytes = (const uint8_t *)at;
    return (uint32_t)bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
}

/* DejaVu numbers these glyphs as ASCII does, less 29. */
enum {
    GLYPH_A = 'A' - 29,
    GLYPH_B,
    GLYPH_C
};

/* clang-format off */
static const int16_t handmade_gpos[] = {
    /*   0 header */        1, 0, 10, 30, 46,
    /*  10 scripts */       1, 0x4446, 0x4C54, 8, /* DFLT */ 4, 0, /* its language */ 0, -1, 1, 0,
    /*  30 features */      1, 0x6B65, 0x726E, 8, /* kern */ 0, 2, 0, 1,
    /*  46 lookups */       2, 6, 16,
    /*  52 lookup 0 */      2, 0, 2, 26, 46,
    /*  62 lookup 1 */      9, 0, 1, 8, /* an extension */ 1, 2, 0, 8,
    /*  78 listed pairs */  1, 58, 5, 0, 1, 12, /* A B: placed 999, advanced -100 */ 1, GLYPH_B, 999, -100,
    /*  98 class pairs */   2, 38, 4, 4, 0, 28, 1, 2, /* A with class 0, and with 1 */ 0, 0, -300, 7, 0, 0,
    /* 126 classes */       1, GLYPH_B, 2, 1, 1,
    /* 136 coverage */      2, 1, GLYPH_A, GLYPH_A, 0,
};
/* clang-format on */

/* Both lookups list A B, and the first also has a class for B and C that the listed pair hides. */
TEST(kerning_lookups_add_up_and_the_first_subtable_of_each_decides) {
    scratch tree = tree_with_font("'size': 32, 'hinting': 'none', " ASCII);
    size_t size;
    char *bytes = font_bytes(&size);
    char *table = bytes + big32((char *)memmem(bytes, 512, "GPOS", 4) + 8);
    for (size_t i = 0; i < sizeof handmade_gpos / sizeof *handmade_gpos; i++) {
        table[2 * i] = (char)(handmade_gpos[i] >> 8);
        table[2 * i + 1] = (char)handmade_gpos[i];
    }
    scratch_write_bytes(tree, "graphics/sans.ttf", bytes, size);
    const kiln_font_info *font = font_of(bake_cleanly(tree));
    /* At 32 pixels a pixel is 64 units, and glyph 0 is followed by the space. */
    const kiln_kerning expected[] = {{'A' - 31, 'B' - 31, -200 / 64.0f},
                                     {'A' - 31, 'C' - 31, -300 / 64.0f}};
    assert_int_equal(font->kerning_count, 2);
    assert_memory_equal(font->kernings, expected, sizeof expected);
}

TEST(a_damaged_kerning_table_still_gives_a_sound_catalogue) {
    scratch tree = tree_with_font("'size': 12, 'hinting': 'none', " ASCII);
    uint64_t seed = 11;
    size_t size;
    char *bytes = font_bytes(&size);
    const char *entry = memmem(bytes, 512, "GPOS", 4);
    for (int round = 0; round < 40; round++) {
        for (int i = 0; i < 20; i++) {
            uint32_t at = random_below(&seed, i > 0 ? big32(entry + 12) : 1024);
            bytes[big32(entry + 8) + at] = (char)random_below(&seed, 256);
        }
        scratch_write_bytes(tree, "graphics/sans.ttf", bytes, size);
        baked result = bake_with(tree, (compile_options){0});
        baked_catalogue(result);
        require(round < 39 || strstr(result.said, "damaged-font-table"), "it said %s", result.said);
    }
}

TEST(ranges_may_overlap_in_any_order_and_a_space_is_always_there) {
    const kiln_font_info *font = font_of(bake_cleanly(
        tree_with_font("'size': 12, 'ranges': ['U+1f600', 'U+42-45', 'U+0041-0043', 'U+43']")));
    const uint32_t expected[] = {' ', 'A', 'B', 'C', 'D', 'E', 0x1F600};
    assert_int_equal(font->character_count, 7);
    for (uint32_t i = 0; i < 7; i++) {
        assert_int_equal(font->characters[i].codepoint, expected[i]);
    }
    assert_int_equal(font->glyphs[font->fallback].index, 0);
}

TEST(with_no_ranges_a_font_has_latin_1_and_typographic_punctuation) {
    const kiln_font_info *font = font_of(bake_cleanly(tree_with_font("'size': 12")));
    for (const wchar_t *at = L" ~¡ÿœ‘’‚“”„‹›–—…•€™−"; *at; at++) {
        assert_int_not_equal(glyph_of(font, (uint32_t)*at)->index, 0);
    }
    assert_in_range(font->character_count, 200, 260);
}

TEST(the_fallback_can_be_any_character_of_the_font) {
    const kiln_font_info *font =
        font_of(bake_cleanly(tree_with_font("'size': 12, 'fallback': 'U+003F', " ASCII)));
    assert_ptr_equal(&font->glyphs[font->fallback], glyph_of(font, '?'));
    assert_null(kiln_font_find_glyph(font, 0));
}

TEST(all_glyphs_serves_a_shaper) {
    const kiln_font_info *font = font_of(
        bake_cleanly(tree_with_font("'size': 4, 'hinting': 'none', 'all_glyphs': true, " ASCII)));
    FT_Library library;
    assert_int_equal(font->glyph_count, open_face(&library, 4)->num_glyphs);
    FT_Done_FreeType(library);
    assert_int_equal(font->character_count, 95);
}

TEST(a_bitmap_font_bakes_at_its_own_size_only) {
    const char *bdf = "STARTFONT 2.1\nFONT tiny\nSIZE 8 72 72\nFONTBOUNDINGBOX 3 2 0 0\n"
                      "STARTPROPERTIES 5\nPIXEL_SIZE 8\nFONT_ASCENT 6\nFONT_DESCENT 2\n"
                      "CHARSET_REGISTRY \"ISO10646\"\nCHARSET_ENCODING \"1\"\nENDPROPERTIES\n"
                      "CHARS 1\nSTARTCHAR A\nENCODING 65\nSWIDTH 500 0\nDWIDTH 4 0\nBBX 3 2 1 -1\n"
                      "BITMAP\nA0\n40\nENDCHAR\nENDFONT\n";
    scratch tree = tree_with_font("'size': 8, " ASCII);
    scratch_write(tree, "graphics/sans.ttf", bdf);
    baked result = bake_cleanly(tree);
    const kiln_glyph *glyph = glyph_of(font_of(result), 'A');
    assert_true(font_of(result)->pixelated);
    assert_float_equal(glyph->advance, 4, 0);
    assert_float_equal(glyph->offset_y, -1, 0);
    bitmap page = baked_level(result, "t:f#0", 0);
    for (uint32_t i = 0; i < 6; i++) {
        assert_int_equal(bitmap_at(&page, glyph->x + i % 3, glyph->y + i / 3)[3], i % 2 ? 0 : 255);
    }

    tree = tree_with_font("'size': 9, " ASCII);
    scratch_write(tree, "graphics/sans.ttf", bdf);
    assert_diagnosed(tree, "invalid-font fonts.json /fonts/f/size", "it has 8");
}

TEST(an_unchanged_font_is_reused_and_gives_the_same_bytes) {
    scratch tree = tree_with_font("'size': 14, " ASCII);
    baked fresh = bake_cleanly(tree);
    baked cached = bake_cleanly(tree);
    assert_int_equal(cached.reused, 1);
    assert_same_bytes(cached, fresh);

    char *damaged = scratch_read(tree, OUTPUT, NULL);
    damaged[baked_image(fresh, "t:f#0")->payload.offset + 9] ^= 1;
    scratch_write_bytes(tree, OUTPUT, damaged, fresh.size);
    assert_same_bytes(bake_cleanly(tree), fresh);
}

TEST(any_change_to_a_font_bakes_it_again) {
    baked before = bake_cleanly(tree_with_font("'size': 14, " ASCII));
    const char *const changes[] = {"'size': 15, " ASCII, "'size': 14, 'ranges': ['U+0020-007D']",
                                   "'size': 14, 'hinting': 'none', " ASCII,
                                   "'size': 14, 'fallback': 'U+3F', " ASCII};
    for (size_t i = 0; i < sizeof changes / sizeof *changes; i++) {
        scratch tree = tree_with_font(changes[i]);
        baked fresh = bake_cleanly(tree);
        scratch_write_bytes(tree, OUTPUT, before.bytes, before.size);
        baked cached = bake_cleanly(tree);
        assert_int_equal(cached.reused, 0);
        assert_same_bytes(cached, fresh);
    }
}

TEST(mistakes_in_a_font_are_located) {
    const char *const cases[][3] = {
        {"'size': 0, " ASCII, "out-of-range", "/fonts/f/size"},
        {"'size': 513, " ASCII, "out-of-range", "512"},
        {ASCII, "missing-property", "size"},
        {"'size': 9, 'ranges': []", "wrong-length", "/fonts/f/ranges"},
        {"'size': 9, 'ranges': ['a-z']", "invalid-value", "U+0020-007E"},
        {"'size': 9, 'ranges': ['U+20-']", "invalid-value", "/fonts/f/ranges/0"},
        {"'size': 9, 'ranges': ['U+100000041']", "invalid-value", "/fonts/f/ranges/0"},
        {"'size': 9, 'ranges': ['U+42-41']", "out-of-range", "ends before it starts"},
        {"'size': 9, 'ranges': ['U+0-110000']", "out-of-range", "U+10FFFF"},
        {"'size': 9, 'ranges': ['U+41', 'U+AC00-D7A3']", "empty-range", "/fonts/f/ranges/1"},
        {"'size': 9, 'fallback': 'U+41-42', " ASCII, "invalid-value", "one character"},
        {"'size': 9, 'fallback': 'U+AC00', " ASCII, "invalid-font", "/fonts/f/fallback"},
        {"'size': 9, 'face': 1, " ASCII, "invalid-font", "/fonts/f/face"},
        {"'size': 9, 'hinting': 'full', " ASCII, "invalid-value", "/fonts/f/hinting"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_diagnosed(tree_with_font(cases[i][0]), cases[i][1], cases[i][2]);
    }
}

TEST(a_file_that_is_no_whole_font_is_refused) {
    scratch tree = tree_with_font("'size': 9, " ASCII);
    size_t size;
    const char *bytes = font_bytes(&size);
    /* The last ones lose only tables that FreeType can do without. */
    const size_t cuts[] = {0, 5, 100, size / 2, size - 20000, size - 4};
    for (size_t i = 0; i < sizeof cuts / sizeof *cuts; i++) {
        scratch_write_bytes(tree, "graphics/sans.ttf", bytes, cuts[i]);
        assert_diagnosed(tree, "invalid-font fonts.json /fonts/f/file", "damaged");
    }
    scratch_write(tree, "graphics/sans.ttf", "version https://git-lfs.github.com/spec/v1\n");
    assert_diagnosed(tree, "invalid-font", "Git LFS");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(unhinted_metrics_are_those_of_the_design),
        cmocka_unit_test(hinted_text_advances_by_whole_pixels),
        cmocka_unit_test(pages_hold_what_freetype_draws),
        cmocka_unit_test(a_large_font_takes_several_pages),
        cmocka_unit_test(either_kerning_table_gives_the_pairs_that_freetype_finds),
        cmocka_unit_test(kerning_lookups_add_up_and_the_first_subtable_of_each_decides),
        cmocka_unit_test(a_damaged_kerning_table_still_gives_a_sound_catalogue),
        cmocka_unit_test(ranges_may_overlap_in_any_order_and_a_space_is_always_there),
        cmocka_unit_test(with_no_ranges_a_font_has_latin_1_and_typographic_punctuation),
        cmocka_unit_test(the_fallback_can_be_any_character_of_the_font),
        cmocka_unit_test(all_glyphs_serves_a_shaper),
        cmocka_unit_test(a_bitmap_font_bakes_at_its_own_size_only),
        cmocka_unit_test(an_unchanged_font_is_reused_and_gives_the_same_bytes),
        cmocka_unit_test(any_change_to_a_font_bakes_it_again),
        cmocka_unit_test(mistakes_in_a_font_are_located),
        cmocka_unit_test(a_file_that_is_no_whole_font_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
