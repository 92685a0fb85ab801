#include "tests/runtime/catalogue/sample.h"

#include <utf8proc.h>

/* Each glyph's index is a letter that stands for it below. */
static const kiln_font_info font = {
    .line_height = 20,
    .fallback = 0,
    ITEMS(glyphs, glyph_count, kiln_glyph, {'?', .advance = 7}, {'A', .advance = 10},
          {'V', .advance = 9}, {'_', .advance = 4}, {'c', .advance = 8}, {'e', .advance = 6},
          {'s', .advance = 16}),
    ITEMS(characters, character_count, kiln_character, {' ', 3}, {'A', 1}, {'V', 2}, {0xE9, 5},
          {0x20AC, 4}, {0x1F600, 6}),
    ITEMS(kernings, kerning_count, kiln_kerning, {1, 2, -1.5f}, {2, 5, -1}),
};

static const char *laid_out(const char *text, size_t length, bool with_places) {
    /* A block of its own, so that a sanitizer sees a read past the end. */
    char *exact = malloc(length + !length);
    kiln_text_layout layout = {&font, memcpy(exact, text, length), .length = length};
    const char *result = "";
    for (kiln_placed_glyph placed; kiln_text_next(&layout, &placed);) {
        result = scratch_format("%s%c%s", result, placed.glyph->index,
                                with_places ? scratch_format("%g,%g ", placed.x, placed.y) : "");
    }
    free(exact);
    return result;
}

#define assert_places(text, expected)                                                              \
    assert_string_equal(laid_out(text, sizeof text - 1, 1), expected)
#define assert_glyphs(text, expected)                                                              \
    assert_string_equal(laid_out(text, sizeof text - 1, 0), expected)

TEST(glyphs_advance_and_pairs_are_kerned) {
    assert_places("AVA V", "A0,0 V8.5,0 A17.5,0 _27.5,0 V31.5,0 ");
    assert_places("", "");
}

TEST(each_kind_of_line_end_starts_one_line_and_stops_kerning) {
    assert_places("A\nV\r\nA\rV\n\rA", "A0,0 V0,-20 A0,-40 V0,-60 A0,-100 ");
}

TEST(a_tab_moves_to_the_next_stop_of_four_spaces) {
    assert_places("A\tV\t\tA", "A0,0 V16,0 A48,0 ");
    assert_places("    \tA", "_0,0 _4,0 _8,0 _12,0 A32,0 ");
}

TEST(a_tab_after_spaces_that_round_down_still_moves_a_whole_stop) {
    kiln_glyph space = {0};
    kiln_font_info narrow = {.glyphs = &space, .glyph_count = 1};
    for (int tenths = 1; tenths < 100; tenths++) {
        space.advance = (float)tenths / 10;
        assert_float_equal(kiln_text_measure(&narrow, "            \t", 13).width, 1.6 * tenths,
                           0.01);
    }
    space.advance = 1e-40f;
    assert_true(kiln_text_measure(&narrow, "\t", 1).width == 0);
}

TEST(sequences_of_each_length_decode_and_a_byte_order_mark_is_skipped) {
    assert_places("\xEF\xBB\xBFVé€😀", "V0,0 e8,0 c14,0 s22,0 ");
}

TEST(what_the_font_lacks_gets_one_fallback_glyph) {
    assert_glyphs("Aß\0語V", "A???V");
}

TEST(unicodes_other_line_ends_start_a_line_too) {
    assert_places("A\vA\fA\xC2\x85V\u2028V\u2029V", "A0,0 A0,-20 A0,-40 V0,-60 V0,-80 V0,-100 ");
}

TEST(characters_that_unicode_ignores_take_no_room_and_keep_the_kerning) {
    for (int32_t at = 0xA0; at <= 0xE0FFF; at++) {
        const utf8proc_property_t *about = utf8proc_get_property(at);
        if (about->category == UTF8PROC_CATEGORY_CN) {
            continue;
        }
        char text[8] = "A";
        size_t length = 1 + (size_t)utf8proc_encode_char(at, (uint8_t *)text + 1);
        text[length++] = 'V';
        bool hidden = about->ignorable || (at >= 0xFFF9 && at <= 0xFFFB);
        require(hidden == (kiln_text_measure(&font, text, length).width == 17.5f), "U+%04X", at);
    }
    assert_places("A\u00AD\u200D\uFE0FV", "A0,0 V8.5,0 ");
}

TEST(a_space_or_hyphen_that_the_font_lacks_is_never_a_box) {
    assert_glyphs("A\u00A0V\u202FV\u2009V\u3000", "A_V_V_V_");
    const kiln_font_info dashes = {
        ITEMS(glyphs, glyph_count, kiln_glyph, {'?', .advance = 7}, {'-', .advance = 3}),
        ITEMS(characters, character_count, kiln_character, {'-', 1}),
    };
    kiln_text_layout layout = {&dashes, " \u2011", .length = 4};
    kiln_placed_glyph placed;
    assert_true(kiln_text_next(&layout, &placed) && placed.glyph->index == '-' && placed.x == 7);
    assert_false(kiln_text_next(&layout, &placed));
}

TEST(each_maximal_part_of_a_broken_sequence_gets_one_fallback_glyph) {
    assert_glyphs("\xE2\x82V", "?V");
    assert_glyphs("V\xF0\x9F\x98", "V?");
    assert_glyphs("\x80\xBFV", "??V");
    assert_glyphs("\xC1\x81", "??");
    assert_glyphs("\xE0\x81\x81", "???");
    assert_glyphs("\xF0\x80\x81\x81", "????");
    assert_glyphs("\xED\xA0\x80", "???");
    assert_glyphs("\xF4\x90\x80\x80", "????");
    assert_glyphs("\xE2é", "?e");
}

TEST(measuring_gives_the_longest_line_and_counts_empty_ones) {
    kiln_text_size size = kiln_text_measure(&font, "A\r\nAV\t\nV\n", 9);
    assert_true(size.width == 32 && size.height == 80 && size.line_count == 4);
    size = kiln_text_measure(&font, "AVAV", 2);
    assert_true(size.width == 17.5f && size.line_count == 1);
    size = kiln_text_measure(&font, NULL, 0);
    assert_true(size.width == 0 && size.height == 20 && size.line_count == 1);
}

TEST(a_shaper_finds_glyphs_by_index) {
    assert_ptr_equal(kiln_font_find_glyph(&font, 'e'), &font.glyphs[5]);
    assert_null(kiln_font_find_glyph(&font, 'd'));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(glyphs_advance_and_pairs_are_kerned),
        cmocka_unit_test(each_kind_of_line_end_starts_one_line_and_stops_kerning),
        cmocka_unit_test(a_tab_moves_to_the_next_stop_of_four_spaces),
        cmocka_unit_test(a_tab_after_spaces_that_round_down_still_moves_a_whole_stop),
        cmocka_unit_test(sequences_of_each_length_decode_and_a_byte_order_mark_is_skipped),
        cmocka_unit_test(what_the_font_lacks_gets_one_fallback_glyph),
        cmocka_unit_test(unicodes_other_line_ends_start_a_line_too),
        cmocka_unit_test(characters_that_unicode_ignores_take_no_room_and_keep_the_kerning),
        cmocka_unit_test(a_space_or_hyphen_that_the_font_lacks_is_never_a_box),
        cmocka_unit_test(each_maximal_part_of_a_broken_sequence_gets_one_fallback_glyph),
        cmocka_unit_test(measuring_gives_the_longest_line_and_counts_empty_ones),
        cmocka_unit_test(a_shaper_finds_glyphs_by_index),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
