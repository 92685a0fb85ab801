/* Paragraphs with no shaper and no device. Each glyph of t:mono is 10 wide, and of t:big 20. */
#include "tests/support/allocator.h"
#include "tests/support/typeset.h"

#include <math.h>

static kiln_catalogue *catalogue;
static kiln_paragraph *paragraph;
static const kiln_paragraph_info *info;
static const kiln_font_info *mono, *big;
static const kiln_text_glyph *glyphs;
static uint32_t glyph_count;
static kiln_error error;

static int bake(__attribute__((unused)) void **state) {
    catalogue = typeset_bake(
        tree_with_fonts("'mono': {'file': 'mono.ttf', 'size': 17},"
                        "'big': {'file': 'mono.ttf', 'size': 33},"
                        "'ascii': {'file': 'mono.ttf', 'size': 17, 'ranges': ['U+0020-007E']},"
                        "'sans': {'file': 'sans.ttf', 'size': 17, 'hinting': 'none'}",
                        ""));
    mono = kiln_catalogue_find_font(catalogue, kiln_id_of("t:mono"), NULL);
    big = kiln_catalogue_find_font(catalogue, kiln_id_of("t:big"), NULL);
    return 0;
}

static int finish(__attribute__((unused)) void **state) {
    kiln_paragraph_destroy(paragraph);
    kiln_release(catalogue);
    return 0;
}

static const char *lay_out(kiln_paragraph_options options) {
    options.catalogue = catalogue;
    options.font_id = options.font_id.hash ? options.font_id : mono->id;
    kiln_paragraph_destroy(paragraph);
    assert_ok(paragraph = kiln_paragraph_create(&options, &error), error);
    typeset_check(paragraph, &options);
    info = kiln_paragraph_get_info(paragraph);
    glyphs = kiln_paragraph_get_glyphs(paragraph, UINT32_MAX, &glyph_count);
    return typeset_lines(paragraph, options.text);
}

#define LINES(...) lay_out((kiln_paragraph_options){.text = __VA_ARGS__})

static const kiln_glyph *glyph_of(const kiln_font_info *font, const char *character) {
    kiln_text_layout layout = {font, character, .length = strlen(character)};
    kiln_placed_glyph placed;
    assert_true(kiln_text_next(&layout, &placed));
    return placed.glyph;
}

TEST(with_no_width_it_is_the_layout_of_plain_text) {
    const char *text = "\uFEFFAVA\tTo\u200BV \r\n\rwa\xFFy\u2028\xE2\x82 窯 \n";
    const kiln_font_info *sans = kiln_catalogue_find_font(catalogue, kiln_id_of("t:sans"), NULL);
    LINES(text, .font_id = sans->id);
    kiln_text_layout plain = {sans, text, .length = strlen(text)};
    uint32_t count = 0;
    for (kiln_placed_glyph placed; kiln_text_next(&plain, &placed); count++) {
        assert_true(count < glyph_count);
        assert_ptr_equal(glyphs[count].glyph, placed.glyph);
        assert_near(glyphs[count].x, placed.x);
        assert_near(glyphs[count].y, placed.y - sans->ascent);
    }
    assert_int_equal(glyph_count, count);
    kiln_text_size size = kiln_text_measure(sans, text, strlen(text));
    assert_int_equal(info->line_count, size.line_count);
    assert_near(info->width, size.width);
    assert_near(info->height, size.height);

    LINES("AVA To you", .font_id = sans->id);
    assert_string_equal(LINES("AVA To you", .font_id = sans->id, .width = info->width),
                        "AVA To you");
}

TEST(lines_wrap_at_spaces_which_then_take_no_room) {
    assert_string_equal(LINES("one two   three four", .width = 70), "one two   |three |four");
    assert_near(info->lines[0].width, 70);
    assert_near(info->height, 3 * mono->line_height);
    assert_string_equal(LINES("a 10\u00A0kg well-made", .width = 60), "a |10\u00A0kg |well-m|ade");
    assert_string_equal(LINES("  abcdef", .width = 50), "  abc|def");
    assert_string_equal(LINES("a\tb\tc d", .width = 80), "a\tb\t|c d");
    assert_string_equal(LINES("ab \n\ncd\n", .width = 80), "ab \n|\n|cd\n|");
    assert_near(info->lines[0].width, 30);
    assert_string_equal(LINES("", .width = 80), "");
    assert_near(info->height, mono->line_height);
}

TEST(a_long_word_breaks_between_clusters) {
    assert_string_equal(LINES("a bcdefghi j", .width = 35), "a |bcd|efg|hi |j");
    assert_string_equal(LINES("ae\u0301 b", .width = 1), "a|e\u0301 |b");
}

TEST(a_soft_hyphen_shows_only_where_the_line_wraps) {
    assert_string_equal(LINES("ab\u00ADcd\u00ADef", .width = 50), "ab\u00ADcd\u00AD|ef");
    assert_int_equal(glyph_count, 7);
    assert_ptr_equal(glyphs[4].glyph, glyph_of(mono, "-"));
    assert_near(glyphs[4].x, 40);
    assert_string_equal(LINES("ab\u00ADcd\u00ADef", .width = 40), "ab\u00AD|cd\u00ADef");
}

TEST(alignment_follows_the_direction) {
    static const float lefts[][3] = {{0, 35, 70}, {70, 35, 0}};
    for (int from_right = 0; from_right < 2; from_right++) {
        for (int align = KILN_ALIGN_START; align <= KILN_ALIGN_END; align++) {
            LINES("abc defghijk", .width = 100, .align = (kiln_text_align)align,
                  .direction = from_right ? KILN_TEXT_RIGHT_TO_LEFT : KILN_TEXT_AUTO_DIRECTION);
            assert_near(glyphs[0].x, lefts[from_right][align]);
        }
    }
    LINES("abcdef\nab", .align = KILN_ALIGN_END);
    assert_near(info->lines[1].x, 40);
}

TEST(spacing_moves_lines_and_leaves_the_last_its_height) {
    LINES("a\nb\nc", .line_spacing = 2);
    assert_near(glyphs[2].y, -4 * mono->line_height - mono->ascent);
    assert_near(info->height, 5 * mono->line_height);
}

TEST(an_ellipsis_stands_for_what_needs_more_lines) {
    assert_string_equal(LINES("one two three four", .width = 70, .max_lines = 2), "one two |three");
    assert_true(info->cut);
    assert_ptr_equal(glyphs[glyph_count - 1].glyph, glyph_of(mono, "…"));
    assert_near(glyphs[glyph_count - 1].x, 50);
    assert_string_equal(LINES("one two three", .width = 70, .max_lines = 1), "one tw");
    assert_string_equal(LINES("one\ntwo", .max_lines = 1), "one");
    assert_near(info->width, 40);
    assert_string_equal(
        LINES("one two three", .width = 60, .max_lines = 1, .font_id = kiln_id_of("t:ascii")),
        "one");
    assert_int_equal(glyph_count, 6);
    assert_string_equal(LINES("one two\n \n", .width = 70, .max_lines = 1), "one two");
    assert_false(info->cut);
}

TEST(spans_change_colour_and_font_and_a_larger_font_makes_room) {
    float red[] = {1, 0, 0, 1};
    const kiln_text_span spans[] = {
        {1, 2, .color = red}, {2, 2, .color = red}, {5, 7, .font_id = big->id}};
    assert_string_equal(LINES("abc deFg h", .width = 60, .spans = spans, .span_count = 3),
                        "abc |deFg |h");
    red[0] = 0;
    assert_true(!glyphs[0].color && glyphs[1].color[0] == 1 && !glyphs[2].color);
    assert_ptr_equal(glyphs[5].glyph, glyph_of(big, "F"));
    assert_near(glyphs[6].x, 50);
    assert_near(info->lines[1].y, -mono->line_height - big->ascent);
    assert_near(info->height, 2 * mono->line_height + big->line_height);
}

TEST(a_typewriter_counts_clusters) {
    LINES("é\r\ne\u0301 x", .width = 20);
    static const uint32_t shown[] = {0, 1, 1, 3, 3, 4, 4};
    assert_int_equal(info->cluster_count, 5);
    for (uint32_t i = 0; i < sizeof shown / sizeof *shown; i++) {
        assert_ptr_equal(kiln_paragraph_get_glyphs(paragraph, i, &glyph_count), glyphs);
        assert_int_equal(glyph_count, shown[i]);
    }
}

TEST(a_wrap_has_a_caret_on_each_line) {
    assert_string_equal(LINES("abécd\nx", .width = 30), "abé|cd\n|x");
    kiln_caret before = kiln_paragraph_get_caret(paragraph, 4, KILN_CARET_BEFORE);
    kiln_caret after = kiln_paragraph_get_caret(paragraph, 4, KILN_CARET_AFTER);
    assert_true(before.line == 1 && before.x == 0 && before.cluster == 3);
    assert_true(after.line == 0 && after.x == 30 && after.cluster == 3);
    assert_int_equal(kiln_paragraph_get_caret(paragraph, 3, KILN_CARET_BEFORE).offset, 2);
    assert_int_equal(kiln_paragraph_get_caret(paragraph, 7, KILN_CARET_AFTER).line, 2);
    assert_int_equal(kiln_paragraph_get_caret(paragraph, SIZE_MAX, KILN_CARET_BEFORE).offset, 8);
    assert_int_equal(kiln_paragraph_find_caret(paragraph, 14, 99).offset, 1);
    assert_int_equal(kiln_paragraph_find_caret(paragraph, 16, 99).offset, 2);
    assert_int_equal(kiln_paragraph_find_caret(paragraph, 999, before.y).offset, 6);
    assert_int_equal(kiln_paragraph_find_caret(paragraph, -9, -999).offset, 7);
}

TEST(wrong_options_are_refused_and_change_nothing) {
    LINES("kept");
    const kiln_text_span crossed[] = {{0, .end = 2}, {1, .end = 3}};
    const kiln_paragraph_options wrong[] = {
        {.catalogue = catalogue, mono->id},
        {.text = "a"},
        {"a", .catalogue = catalogue, mono->id, .width = NAN},
        {"a", .catalogue = catalogue, mono->id, .line_spacing = -1},
        {"a", .catalogue = catalogue, mono->id, .span_count = 1},
        {"a", .catalogue = catalogue, mono->id, .spans = crossed, 2},
    };
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++) {
        assert_fails(kiln_paragraph_set(paragraph, &wrong[i], &error), error, KILN_ERROR_ARGUMENT);
    }
    kiln_paragraph_options options = {"a", .catalogue = catalogue, kiln_id_of("t:none")};
    assert_fails(kiln_paragraph_set(paragraph, &options, &error), error, KILN_ERROR_NOT_FOUND);
    options.text =
        memset(scratch_allocate(KILN_MAX_PARAGRAPH_BYTES + 2), 'a', KILN_MAX_PARAGRAPH_BYTES + 1);
    assert_fails(kiln_paragraph_set(paragraph, &options, &error), error, KILN_ERROR_LIMIT);
    assert_near(info->width, 40);
}

TEST(each_allocation_may_fail_and_new_text_then_needs_none) {
    allocations counts = {0};
    kiln_paragraph_options options = {"Score: 0",       .catalogue = catalogue,
                                      mono->id,         .width = 50,
                                      .language = "en", .allocator = counting_allocator(&counts)};
    kiln_paragraph *score = NULL;
    for (size_t turn = 1; !score; turn++) {
        assert_int_equal(counts.live, 0);
        counts.fail_at = counts.made + turn;
        score = kiln_paragraph_create(&options, &error);
    }
    options.text = "Score: 12";
    for (counts.fail_at = counts.made + 1; !kiln_paragraph_set(score, &options, &error);
         counts.fail_at = counts.made + 2) {
        assert_int_equal(error.code, KILN_ERROR_MEMORY);
        assert_int_equal(kiln_paragraph_get_info(score)->cluster_count, 8);
    }
    counts.fail_at = 0;
    options.text = "Score: 23";
    assert_ok(kiln_paragraph_set(score, &options, &error), error);
    size_t made = counts.made;
    options.text = "Score: 34";
    assert_ok(kiln_paragraph_set(score, &options, &error), error);
    assert_int_equal(counts.made, made);
    kiln_paragraph_destroy(score);
    assert_int_equal(counts.live, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_no_width_it_is_the_layout_of_plain_text),
        cmocka_unit_test(lines_wrap_at_spaces_which_then_take_no_room),
        cmocka_unit_test(a_long_word_breaks_between_clusters),
        cmocka_unit_test(a_soft_hyphen_shows_only_where_the_line_wraps),
        cmocka_unit_test(alignment_follows_the_direction),
        cmocka_unit_test(spacing_moves_lines_and_leaves_the_last_its_height),
        cmocka_unit_test(an_ellipsis_stands_for_what_needs_more_lines),
        cmocka_unit_test(spans_change_colour_and_font_and_a_larger_font_makes_room),
        cmocka_unit_test(a_typewriter_counts_clusters),
        cmocka_unit_test(a_wrap_has_a_caret_on_each_line),
        cmocka_unit_test(wrong_options_are_refused_and_change_nothing),
        cmocka_unit_test(each_allocation_may_fail_and_new_text_then_needs_none),
    };
    return cmocka_run_group_tests(tests, bake, finish);
}
