/* Clusters, wraps and directions, against values worked out by hand from the rules of UAX 29, 14
 * and 9, which the comments name. */
#include "tests/support/allocator.h"
#include "tests/support/typeset.h"

#include <math.h>

/* Escapes, so that an editor shows the tests in the order of their bytes. */
#define A "\u05D0"
#define B "\u05D1"
#define C "\u05D2"
#define D "\u05D3"
#define LAM "\u0644"
#define ALEF "\u0627"
#define RLO "\xE2\x80\xAE"
#define PDF "\xE2\x80\xAC"
#define RLI "\xE2\x81\xA7"
#define FSI "\xE2\x81\xA8"
#define PDI "\xE2\x81\xA9"

static const char *const pieces[] = {
    "a",
    "AV",
    "office",
    "word ",
    " ",
    "  ",
    "\t",
    "\n",
    "\r\n",
    "\r",
    "-",
    "(",
    ")",
    "12",
    ".",
    (A B),
    (C D " "),
    (LAM ALEF),
    "\u0645\u0631\u062D\u0628",
    "\u0661",
    "\u064E",
    "\u0301",
    "क्षि",
    "र्क",
    "्",
    "日本",
    "。",
    "「",
    "ょ",
    "\u00A0",
    "\u00AD",
    "\u200B",
    "\u200D",
    "\u200F",
    "\u2028",
    RLO,
    PDF,
    RLI,
    PDI,
    FSI,
    "\uFE0F",
    "😀",
    "🇯",
    "\xFF",
    "\xE2\x82",
    "\xED\xA0\x80",
    "\x01",
    "\x1C",
};

static kiln_catalogue *catalogue;
static kiln_shaper *shaper;
static kiln_paragraph *paragraph;
static const kiln_paragraph_info *info;
static kiln_error error;

static int bake(__attribute__((unused)) void **state) {
    catalogue = typeset_bake(tree_with_fonts(
        "'f': {'file': 'sans.ttf', 'size': 20, 'characters_from': ['words.txt'],"
        "      'hinting': 'none', 'fallback_faces': ['hindi.ttf', 'cjk.ttf']},"
        "'g': {'file': 'mono.ttf', 'size': 17, 'characters_from': ['words.txt']}",
        A B C D LAM ALEF "\u0645\u0631\u062D\u0628\u0661\u0662\u064E\u0301 क्षिर्क 日本語。「」ょ"));
    shaper = kiln_shaper_create(NULL, &error);
    return !shaper;
}

static int finish(__attribute__((unused)) void **state) {
    kiln_paragraph_destroy(paragraph);
    kiln_shaper_destroy(shaper);
    kiln_release(catalogue);
    return 0;
}

static const char *lay_out(kiln_paragraph_options options) {
    options.catalogue = catalogue;
    options.font_id = options.font_id.hash ? options.font_id : kiln_id_of("t:f");
    kiln_paragraph_destroy(paragraph);
    assert_ok(paragraph = kiln_paragraph_create(&options, &error), error);
    typeset_check(paragraph, &options);
    info = kiln_paragraph_get_info(paragraph);
    return options.text;
}

static const char *lines_of(kiln_paragraph_options options) {
    lay_out(options);
    return typeset_lines(paragraph, options.text);
}

static const char *seen_in(kiln_paragraph_options options) {
    lay_out(options);
    return typeset_seen(paragraph, options.text);
}

#define LINES(...) lines_of((kiln_paragraph_options){.text = __VA_ARGS__, .shaper = shaper})
#define SEEN(...) seen_in((kiln_paragraph_options){.text = __VA_ARGS__, .shaper = shaper})
#define CELLS(count) .font_id = kiln_id_of("t:g"), .width = 10 * (count)

static float caret_x(size_t offset, kiln_caret_side side) {
    return kiln_paragraph_get_caret(paragraph, offset, side).x;
}

TEST(clusters_are_what_a_reader_takes_for_characters) {
    static const char *const expected[] = {
        "e\u0301\u0323|x",                    /* GB9 */
        "कि|क्षि|र्क",                          /* GB9a, GB9c */
        "\u1112\u1161\u11AB|\uAC00\u11A8|한", /* GB6 to GB8 */
        "👩🏽\u200D🚀|a\u200D|🚀",    /* GB11 */
        "🇯🇵|🇮🇳|🇺",                            /* GB12, GB13 */
        "a|\xFF|\u0301|\xE2\x82|b",
    };
    for (size_t i = 0; i < sizeof expected / sizeof *expected; i++) {
        char text[64] = {0};
        for (size_t from = 0, to = 0; expected[i][from]; from++) {
            text[to] = expected[i][from];
            to += text[to] != '|';
        }
        assert_string_equal(LINES(text, .width = 0.001f), expected[i]);
    }
}

TEST(lines_break_where_unicode_allows) {
    assert_string_equal(LINES("a well-made jug", CELLS(8)), "a well-|made jug"); /* LB21 */
    assert_string_equal(LINES("a b 10\u00A0kg", CELLS(7)), "a b |10\u00A0kg");   /* LB12 */
    assert_string_equal(LINES("ah oui !", CELLS(7)), "ah |oui !");               /* LB13 */
    assert_string_equal(LINES("see ( it )", CELLS(7)), "see |( it )");           /* LB14 */
    assert_string_equal(LINES("at $1,234.50", CELLS(10)), "at |$1,234.50");      /* LB25 */
    assert_string_equal(LINES("one\u200Btwo", CELLS(5)), "one\u200B|two");       /* LB8 */
    assert_string_equal(LINES("yes/no\u2028so", CELLS(5)), "yes/|no\u2028|so");  /* LB4, LB31 */
    assert_string_equal(LINES("日本語日本", .width = 60), "日本語|日本");        /* LB31 */
    assert_string_equal(LINES("日本語。日", .width = 60), "日本|語。日");        /* LB13 */
    assert_string_equal(LINES("日本「語」", .width = 60), "日本|「語」");        /* LB14 */
    assert_string_equal(LINES("日本語ょ", .width = 60), "日本|語ょ");            /* LB21 */
}

TEST(directions_mix_as_unicode_says) {
    assert_string_equal(SEEN("ab " A B " " C D " cd"), "ab " D C " " B A " cd"); /* N1, L2 */
    assert_false(info->lines[0].right_to_left);
    assert_string_equal(SEEN(A B " ab cd " C "!"), "!" C " ab cd " B A); /* P2, N2 */
    assert_true(info->lines[0].right_to_left);
    assert_string_equal(SEEN(A " 12.5% " B), B " 12.5% " A);          /* W4, W5, I2 */
    assert_string_equal(SEEN(LAM " 1-2"), "2-1 " LAM);                /* W2 */
    assert_string_equal(SEEN(A " b(c) " B), B " b(c) " A);            /* N0 */
    assert_string_equal(SEEN("a " RLO "bcd" PDF " e"), "a dcb e");    /* X4 */
    assert_string_equal(SEEN("a " RLI A "!" PDI " 1"), "a !" A " 1"); /* X5a */
    assert_string_equal(SEEN("a " A "\t" B), "a " A "\t" B);          /* L1 */
    assert_string_equal(SEEN(A " b\nc " B), "b " A "|c " B);          /* P1 */
    assert_string_equal(SEEN(RLI A PDI " b!"), A " b!");              /* P2 */
    assert_string_equal(SEEN(A " " FSI "b!" PDI " 1 " FSI B "?" PDI), "?" B " 1 b! " A); /* X5c */
    assert_string_equal(SEEN("a" RLI A FSI "b " B PDI C), "a" C "b " B A);               /* BD9 */
    assert_string_equal(SEEN("a" RLI A " " PDI), "a" A " ");                             /* L1 */
    assert_string_equal(SEEN("ab!", .direction = KILN_TEXT_RIGHT_TO_LEFT), "!ab");
    assert_string_equal(SEEN(A B "!", .direction = KILN_TEXT_LEFT_TO_RIGHT), B A "!");
}

TEST(a_long_paragraph_is_ordered_as_its_parts_are) {
    enum {
        COUNT = 700
    };
    const char *phrase = A " b(c) 1, " RLO "de" PDF " [" B " f]! " RLI "g?" PDI " ";
    size_t length = strlen(phrase);
    char *text = scratch_allocate(length * COUNT + 1);
    for (size_t i = 0; i < length * COUNT; i++) {
        text[i] = phrase[i % length];
    }
    const kiln_paragraph_options options = {text, .catalogue = catalogue, kiln_id_of("t:g"),
                                            shaper};
    kiln_paragraph_destroy(paragraph);
    assert_ok(paragraph = kiln_paragraph_create(&options, &error), error);
    float step = caret_x(length, KILN_CARET_BEFORE) - caret_x(0, KILN_CARET_BEFORE);
    for (size_t i = length; i < length * (COUNT - 1); i++) {
        assert_near(caret_x(i, KILN_CARET_BEFORE) - caret_x(i - length, KILN_CARET_BEFORE), step);
    }
}

TEST(each_line_is_reordered_by_itself_and_starts_on_its_side) {
    assert_string_equal(SEEN("abc " A B " " C D " ef", CELLS(7)), "abc " B A "|" D C " ef");
    assert_string_equal(SEEN(A B " abc def " C, CELLS(7)), "abc " B A "|" C " def");
    assert_near(info->lines[1].x, 20);
    assert_string_equal(LINES(A B C D " " A B C D, CELLS(4), .max_lines = 1), A B C);
    uint32_t count;
    const kiln_text_glyph *glyphs = kiln_paragraph_get_glyphs(paragraph, UINT32_MAX, &count);
    assert_near(glyphs[count - 1].x, 0);
}

TEST(a_change_of_direction_has_two_carets) {
    LINES("ab" A B C "c", CELLS(9));
    assert_near(caret_x(2, KILN_CARET_AFTER), 20);
    assert_near(caret_x(2, KILN_CARET_BEFORE), 50);
    assert_near(caret_x(4, KILN_CARET_BEFORE), 40);
    assert_near(caret_x(8, KILN_CARET_AFTER), 20);
    assert_near(caret_x(8, KILN_CARET_BEFORE), 50);
    assert_int_equal(kiln_paragraph_find_caret(paragraph, 19, 0).offset, 2);
    assert_int_equal(kiln_paragraph_find_caret(paragraph, 21, 0).offset, 8);
    assert_int_equal(kiln_paragraph_find_caret(paragraph, 33, 0).offset, 6);
}

TEST(carets_share_a_ligature_evenly) {
    uint32_t count;
    LINES("ffi");
    kiln_paragraph_get_glyphs(paragraph, UINT32_MAX, &count);
    assert_int_equal(count, 1);
    assert_near(caret_x(1, KILN_CARET_BEFORE), info->width / 3);
    assert_int_equal(kiln_paragraph_find_caret(paragraph, info->width * 0.6f, 0).offset, 2);

    LINES(LAM ALEF);
    assert_near(kiln_paragraph_get_glyphs(paragraph, UINT32_MAX, &count)->x, 0);
    assert_int_equal(count, 1);
    assert_near(caret_x(0, KILN_CARET_BEFORE), info->width);
    assert_near(caret_x(2, KILN_CARET_BEFORE), info->width / 2);
    assert_int_equal(kiln_paragraph_find_caret(paragraph, 1, 0).offset, 4);
}

TEST(any_text_keeps_the_promises_of_lines_and_carets) {
    uint64_t seed = 18;
    for (int turn = 0; turn < 4000; turn++) {
        const char *text = "";
        for (uint32_t count = random_below(&seed, 24); count > 0; count--) {
            text = scratch_format("%s%s", text,
                                  pieces[random_below(&seed, sizeof pieces / sizeof *pieces)]);
        }
        kiln_text_span span = {random_below(&seed, 30), .font_id = kiln_id_of("t:g")};
        span.end = span.start + random_below(&seed, 30);
        kiln_paragraph_options options = {text, .shaper = turn % 4 ? shaper : NULL, .spans = &span,
                                          1};
        options.direction = (kiln_text_direction)random_below(&seed, 3);
        options.align = (kiln_text_align)random_below(&seed, 3);
        options.width = (float)random_below(&seed, 150);
        options.max_lines = turn % 3 ? 0 : random_below(&seed, 4);
        lay_out(options);
    }
}

/* The libraries have assertions of their own, which no text may reach. */
TEST(every_character_of_the_planes_in_use_is_laid_out) {
    enum {
        BLOCK = 0x400
    };
    for (uint32_t first = 0; first < 0xE1000; first += first == 0x20000 ? 0xC0000 : BLOCK) {
        char text[BLOCK * 4 + 1], *end = text;
        for (uint32_t code = first ? first : 1; code < first + BLOCK; code++) {
            static const uint32_t leads[] = {0, 0xC0, 0xE0, 0xF0};
            int trailing = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
            *end++ = (char)(leads[trailing] | code >> 6 * trailing);
            while (trailing-- > 0) {
                *end++ = (char)(0x80 | (code >> 6 * trailing & 0x3F));
            }
        }
        *end = '\0';
        const kiln_paragraph_options options = {text, .catalogue = catalogue, kiln_id_of("t:f"),
                                                shaper, .width = 300};
        kiln_paragraph *block = kiln_paragraph_create(&options, &error);
        assert_ok(block, error);
        assert_int_equal(kiln_paragraph_get_caret(block, SIZE_MAX, KILN_CARET_BEFORE).offset,
                         end - text);
        kiln_paragraph_destroy(block);
    }
}

TEST(each_allocation_of_the_shaper_may_fail) {
    allocations counts = {0};
    const kiln_allocator allocator = counting_allocator(&counts);
    bool done = false;
    for (size_t turn = 1; !done; turn++) {
        counts.fail_at = counts.made + turn;
        kiln_shaper *own = kiln_shaper_create(&allocator, &error);
        const kiln_paragraph_options options = {"ab " A B " क्षि 日本", .catalogue = catalogue,
                                                kiln_id_of("t:f"), own, .allocator = allocator};
        kiln_paragraph *made = own ? kiln_paragraph_create(&options, &error) : NULL;
        done = made != NULL;
        assert_true(done ? counts.made < counts.fail_at : error.code == KILN_ERROR_MEMORY);
        kiln_shaper_destroy(own);
        kiln_paragraph_destroy(made);
        assert_int_equal(counts.live, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clusters_are_what_a_reader_takes_for_characters),
        cmocka_unit_test(lines_break_where_unicode_allows),
        cmocka_unit_test(directions_mix_as_unicode_says),
        cmocka_unit_test(a_long_paragraph_is_ordered_as_its_parts_are),
        cmocka_unit_test(each_line_is_reordered_by_itself_and_starts_on_its_side),
        cmocka_unit_test(a_change_of_direction_has_two_carets),
        cmocka_unit_test(carets_share_a_ligature_evenly),
        cmocka_unit_test(any_text_keeps_the_promises_of_lines_and_carets),
        cmocka_unit_test(every_character_of_the_planes_in_use_is_laid_out),
        cmocka_unit_test(each_allocation_of_the_shaper_may_fail),
    };
    return cmocka_run_group_tests(tests, bake, finish);
}
