/* Font files of the less usual kinds: collections, and maps of characters that are not Unicode's.
 */
#include "tests/compiler/bake/baked.h"

#include "compiler/image/bytes.h"

#define WIDE "'ranges': ['U+0-FFFF']"

typedef struct font_bytes {
    uint8_t *at;
    size_t size;
} font_bytes;

static font_bytes dejavu(void) {
    font_bytes font;
    font.at = (uint8_t *)scratch_read((scratch){"/usr/share/fonts/truetype/dejavu"},
                                      "DejaVuSans.ttf", &font.size);
    return font;
}

static scratch tree_with(font_bytes font, const char *members) {
    scratch tree = scratch_new();
    scratch_write_bytes(tree, "graphics/font", font.at, font.size);
    tree_write_index(tree, "fonts.json");
    write_document(tree, "fonts.json", "font",
                   scratch_format("'fonts': {'f': {'file': 'font', 'size': 8, %s}}", members));
    return tree;
}

/* Each character, and its glyph's index in the file. */
static const char *baked_characters(font_bytes file, const char *members) {
    const kiln_font_info *font =
        kiln_catalogue_get_contents(baked_catalogue(bake_cleanly(tree_with(file, members))))->fonts;
    const char *text = "";
    for (uint32_t i = 0; i < font->character_count; i++) {
        text = scratch_format("%s%s%X:%u", text, i ? " " : "", font->characters[i].codepoint,
                              font->glyphs[font->characters[i].glyph].index);
    }
    return text;
}

static void put16(uint8_t *at, uint32_t value) {
    at[0] = (uint8_t)(value >> 8);
    at[1] = (uint8_t)value;
}

static uint8_t *table_of(font_bytes font, const char *tag) {
    return font.at + big32((uint8_t *)memmem(font.at, 512, tag, 4) + 8);
}

/* DejaVu Sans with one map, of two codes from `first` to its glyphs 36 and 37, and no names. */
static font_bytes with_map(uint32_t platform, uint32_t encoding, uint32_t first) {
    font_bytes font = dejavu();
    const uint32_t map[] = {0, 1, platform, encoding, 0, 12, 6, 14, 0, first, 2, 36, 37};
    for (size_t i = 0; i < sizeof map / sizeof *map; i++) {
        put16(table_of(font, "cmap") + 2 * i, map[i]);
    }
    put16(table_of(font, "post"), 3);
    return font;
}

TEST(a_symbol_font_answers_to_plain_and_to_private_characters) {
    const char *expected = "41:36 42:37 F041:36 F042:37";
    assert_string_equal(baked_characters(with_map(3, 0, 0xF041), WIDE), expected);
    assert_string_equal(baked_characters(with_map(3, 0, 0x41), WIDE), expected);
    assert_string_equal(baked_characters(with_map(3, 0, 0xF041), "'fallback': 'U+42'"),
                        "41:36 42:37");
}

TEST(older_maps_of_truetype_become_unicode) {
    assert_string_equal(baked_characters(with_map(1, 0, 0xD2), WIDE), "201C:36 201D:37");
    assert_string_equal(baked_characters(with_map(3, 2, 0x82A0), WIDE), "3042:36 3043:37");
    assert_string_equal(baked_characters(with_map(3, 3, 0xB0A1), WIDE), "554A:36 963F:37");
    assert_string_equal(baked_characters(with_map(3, 4, 0xA440), WIDE), "4E00:36 4E59:37");
    assert_string_equal(baked_characters(with_map(3, 5, 0xB0A1), WIDE), "AC00:36 AC01:37");
}

TEST(a_font_with_nothing_in_the_default_ranges_gets_one_warning) {
    assert_diagnosed(tree_with(with_map(3, 1, 0xE000), "'hinting': 'none'"),
                     "empty-range fonts.json /fonts/f", "default ranges");
}

/* Its one glyph has the index 1. */
static font_bytes bdf(const char *registry, const char *part, uint32_t code) {
    char *text = scratch_format(
        "STARTFONT 2.1\nFONT tiny\nSIZE 8 72 72\nFONTBOUNDINGBOX 1 1 0 0\nSTARTPROPERTIES 5\n"
        "PIXEL_SIZE 8\nFONT_ASCENT 6\nFONT_DESCENT 2\n%sREGISTRY \"%s\"\nCHARSET_ENCODING \"%s\"\n"
        "ENDPROPERTIES\nCHARS 1\nSTARTCHAR x\nENCODING %u\nSWIDTH 500 0\nDWIDTH 4 0\nBBX 1 1 0 0\n"
        "BITMAP\n80\nENDCHAR\nENDFONT\n",
        *registry ? "CHARSET_" : "NO_", registry, part, code);
    return (font_bytes){(uint8_t *)text, strlen(text)};
}

TEST(a_bitmap_font_is_read_in_the_encoding_that_it_names) {
    assert_string_equal(baked_characters(bdf("ISO8859", "15", 0xA4), WIDE), "20AC:1");
    assert_string_equal(baked_characters(bdf("koi8", "r", 0xC1), WIDE), "430:1");
    assert_string_equal(baked_characters(bdf("IBM", "CP437", 0xDB), WIDE), "2588:1");
    assert_string_equal(baked_characters(bdf("Microsoft", "cp1255", 0xE0), WIDE), "5D0:1");
    assert_string_equal(baked_characters(bdf("JISX0208.1983", "0", 0x2422), WIDE), "3042:1");
    assert_string_equal(baked_characters(bdf("Misc", "FontSpecific", 'A'), WIDE), "41:1 F041:1");
    assert_string_equal(baked_characters(bdf("", "", 'A'), WIDE), "41:1 F041:1");
    assert_diagnosed(tree_with(bdf("IBM", "CP9", 'A'), WIDE), "invalid-font", "code page 9");
}

TEST(a_cut_bitmap_font_is_refused) {
    font_bytes font = bdf("ISO10646", "1", 'A');
    for (font.size -= 2; font.size > 200; font.size -= 3) {
        assert_diagnosed(tree_with(font, WIDE), "invalid-font", "damaged");
    }
}

/* The header of the collection takes the place of the font's, which moves to the end. */
static font_bytes collection(void) {
    font_bytes font = dejavu();
    size_t header = 12 + 16 * big16(font.at + 4);
    font_bytes both = {scratch_allocate(font.size + header + 4), font.size + header + 4};
    memcpy(both.at, font.at, font.size);
    memcpy(both.at + font.size, font.at, header);
    memcpy(both.at, (uint8_t[16]){'t', 't', 'c', 'f', 0, 1, 0, 0, 0, 0, 0, 1}, 16);
    put16(both.at + 12, (uint32_t)font.size >> 16);
    put16(both.at + 14, (uint32_t)font.size);
    /* Its first table, which is of no use here, becomes the last four bytes. */
    uint8_t *entry = both.at + font.size + 12;
    const uint32_t place[] = {(uint32_t)(both.size - 4) >> 16, (uint32_t)both.size - 4, 0, 4};
    for (size_t i = 0; i < 4; i++) {
        put16(entry + 8 + 2 * i, place[i]);
    }
    return both;
}

TEST(a_cut_collection_is_refused) {
    font_bytes font = collection();
    assert_string_equal(baked_characters(font, "'ranges': ['U+41']"), "20:3 41:36");
    font.size--;
    assert_diagnosed(tree_with(font, WIDE), "invalid-font fonts.json /fonts/f/file", "cut short");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_symbol_font_answers_to_plain_and_to_private_characters),
        cmocka_unit_test(older_maps_of_truetype_become_unicode),
        cmocka_unit_test(a_font_with_nothing_in_the_default_ranges_gets_one_warning),
        cmocka_unit_test(a_bitmap_font_is_read_in_the_encoding_that_it_names),
        cmocka_unit_test(a_cut_bitmap_font_is_refused),
        cmocka_unit_test(a_cut_collection_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
