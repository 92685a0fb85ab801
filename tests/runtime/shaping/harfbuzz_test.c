/* Glyphs and positions, against hb-shape on the files that the fonts were baked from. */
#include "tests/support/typeset.h"

#include <math.h>

typedef struct text_sample {
    const char *file;
    uint32_t face; /* of t:all */
    const char *text, *language;
} text_sample;

static const text_sample samples[] = {
    {"sans.ttf", 0, .text = "AVATAR: To the office, fluffy cafe\u0301 q\u0323\u0307"},
    {"sans.ttf", 0, .text = "مرحبا بالعالم، لا إله (سلام)"},
    {"sans.ttf", 0, .text = "مَرْحَبًا بِكُمْ می\u200Cخواهم"},
    {"sans.ttf", 0, .text = "שָׁלוֹם [עולם]"},
    {"sans.ttf", 0, .text = "Ο τροχός γυρίζει"},
    {"sans.ttf", 0, .text = "брод", "ru"},
    {"sans.ttf", 0, .text = "брод", "sr"},
    {"hindi.ttf", 1, .text = "हिन्दीक्षत्रियकर्मश्रीद्धभट्ठीआख़िर"},
    {"cjk.ttf", 2, .text = "日本語のか\u3099ぎ。"},
    {"emoji.ttf", 3, .text = "👩🏽\u200D🚀🇯🇵❤\uFE0F1\uFE0F\u20E3"},
    {"emoji.ttf", 3, .text = "😀⚡"},
    {"sans.ttf", 0, .text = "😀\uFE0E⚡\uFE0E"},
    {"emoji.ttf", 3, .text = "🚀\uFE0E"},
};

static scratch tree;
static kiln_catalogue *catalogue;
static kiln_shaper *shaper;
static kiln_error error;

#define USED "'characters_from': ['words.txt']"

static int bake(__attribute__((unused)) void **state) {
    const char *words = "";
    for (size_t i = 0; i < sizeof samples / sizeof *samples; i++) {
        words = scratch_format("%s%s\n", words, samples[i].text);
    }
    tree = tree_with_fonts(
        "'all': {'file': 'sans.ttf', 'size': 32, 'hinting': 'none', " USED ","
        "        'fallback_faces': ['hindi.ttf', 'cjk.ttf', 'emoji.ttf']},"
        "'bold': {'file': 'variable.ttf', 'size': 32, 'hinting': 'none', 'instance': 'Bold'},"
        "'hinted': {'file': 'sans.ttf', 'size': 15}",
        words);
    catalogue = typeset_bake(tree);
    shaper = kiln_shaper_create(NULL, &error);
    return !shaper;
}

static int finish(__attribute__((unused)) void **state) {
    kiln_shaper_destroy(shaper);
    kiln_release(catalogue);
    return 0;
}

static kiln_paragraph *lay_out(const char *font, kiln_paragraph_options options) {
    options.catalogue = catalogue;
    options.font_id = kiln_id_of(font);
    options.shaper = shaper;
    kiln_paragraph *paragraph = kiln_paragraph_create(&options, &error);
    assert_ok(paragraph, error);
    return paragraph;
}

/* hb-shape prints [INDEX@X,Y|...], here in thousandths of a pixel and from the left. */
static void compare(const kiln_paragraph *paragraph, text_sample sample, const char *more) {
    process *run =
        run_program_in(tree.path, "env", "LC_ALL=C.UTF-8", "hb-shape", "--no-glyph-names", "--ned",
                       "--font-size=32000", "--remove-default-ignorables",
                       scratch_format("--language=%s", sample.language ? sample.language : "und"),
                       scratch_format("graphics/%s", sample.file), sample.text, more);
    assert_status(run, 0);
    /* The advance of a bitmap was rounded at its own size. */
    double slack = strcmp(sample.file, "emoji.ttf") == 0 ? 0.3 : 0.1;
    uint32_t count, matched = 0;
    const kiln_text_glyph *glyphs = kiln_paragraph_get_glyphs(paragraph, UINT32_MAX, &count);
    const kiln_text_line *line = kiln_paragraph_get_info(paragraph)->lines;
    for (char *next = (char *)run->out; *next != ']'; matched++) {
        unsigned long index = strtoul(next + 1, &next, 10);
        double x = *next == '@' ? strtod(next + 1, &next) / 1000 : 0;
        double y = *next == ',' ? strtod(next + 1, &next) / 1000 : 0;
        bool found = false;
        for (const kiln_text_glyph *each = glyphs; each < glyphs + count; each++) {
            found |= each->glyph->index == index && each->glyph->face == sample.face &&
                     fabs(each->x - line->x - x) < slack && fabs(each->y - line->y - y) < 0.1;
        }
        require(found, "\"%s\" lacks glyph %lu at %g, %g of %s", sample.text, index, x, y,
                run->out);
    }
    assert_int_equal(count, matched);
}

TEST(each_script_has_the_glyphs_and_positions_that_hb_shape_gives) {
    for (size_t i = 0; i < sizeof samples / sizeof *samples; i++) {
        kiln_paragraph *paragraph =
            lay_out("t:all", (kiln_paragraph_options){.text = samples[i].text,
                                                      .language = samples[i].language});
        compare(paragraph, samples[i], NULL);
        kiln_paragraph_destroy(paragraph);
    }
}

TEST(so_has_an_instance_of_a_variable_font) {
    const text_sample bold = {"variable.ttf", 0, .text = "AVATAR To You, 1->2"};
    kiln_paragraph *paragraph = lay_out("t:bold", (kiln_paragraph_options){.text = bold.text});
    compare(paragraph, bold, "--variations=wght=700");
    kiln_paragraph_destroy(paragraph);
}

TEST(a_colour_in_the_middle_of_a_word_leaves_it_joined) {
    const text_sample word = {"sans.ttf", 0, .text = "مرحبا"};
    const kiln_text_span span = {6, 8, .color = (float[]){1, 0, 0, 1}};
    kiln_paragraph *paragraph =
        lay_out("t:all", (kiln_paragraph_options){.text = word.text, .spans = &span, 1});
    compare(paragraph, word, NULL);
    const kiln_text_glyph *glyphs = kiln_paragraph_get_glyphs(paragraph, UINT32_MAX, NULL);
    assert_true(!glyphs[2].color && glyphs[3].color && !glyphs[4].color);
    kiln_paragraph_destroy(paragraph);
}

TEST(a_letter_takes_a_mark_that_only_another_face_has) {
    kiln_paragraph *paragraph = lay_out("t:all", (kiln_paragraph_options){.text = "日\u0301"});
    uint32_t count;
    const kiln_text_glyph *letter = kiln_paragraph_get_glyphs(paragraph, UINT32_MAX, &count);
    const kiln_text_glyph *mark = letter + 1;
    assert_int_equal(count, 2);
    assert_true(letter->glyph->face == 2 && mark->glyph->face == 0 && mark->glyph->index != 0);
    float left = mark->x + mark->glyph->offset_x;
    assert_true(left > 0 && left + (float)mark->glyph->width < 32);
    assert_near(kiln_paragraph_get_info(paragraph)->width, 32);
    kiln_paragraph_destroy(paragraph);
}

TEST(a_wrap_inside_a_ligature_parts_it) {
    kiln_paragraph *paragraph =
        lay_out("t:all", (kiln_paragraph_options){.text = "ffi", .width = 23});
    assert_string_equal(typeset_lines(paragraph, "ffi"), "ff|i");
    kiln_paragraph *parted = lay_out("t:all", (kiln_paragraph_options){.text = "ff\ni"});
    uint32_t count;
    const kiln_text_glyph *glyphs = kiln_paragraph_get_glyphs(paragraph, UINT32_MAX, &count);
    const kiln_text_glyph *expected = kiln_paragraph_get_glyphs(parted, UINT32_MAX, NULL);
    assert_int_equal(count, 2);
    assert_true(glyphs[0].glyph == expected[0].glyph && glyphs[1].glyph == expected[1].glyph);
    kiln_paragraph_destroy(parted);
    kiln_paragraph_destroy(paragraph);
}

/* With no ligature or mark in the text, shaping must not move what was fitted to pixels. */
static void assert_as_plain(const kiln_catalogue *from, const kiln_font_info *font,
                            const char *text) {
    kiln_paragraph *paragraph = kiln_paragraph_create(
        &(kiln_paragraph_options){.text = text, .catalogue = from, font->id, shaper}, &error);
    assert_ok(paragraph, error);
    uint32_t count, seen = 0;
    const kiln_text_glyph *glyphs = kiln_paragraph_get_glyphs(paragraph, UINT32_MAX, &count);
    kiln_text_layout plain = {font, text, .length = strlen(text)};
    for (kiln_placed_glyph placed; kiln_text_next(&plain, &placed); seen++) {
        assert_true(seen < count);
        assert_ptr_equal(glyphs[seen].glyph, placed.glyph);
        assert_near(glyphs[seen].x, placed.x);
    }
    kiln_paragraph_destroy(paragraph);
}

TEST(a_hinted_font_stays_on_whole_pixels) {
    assert_as_plain(catalogue, kiln_catalogue_find_font(catalogue, kiln_id_of("t:hinted"), NULL),
                    "AVATAR, To You: WAVY\u2010A\xFF窯.");
}

TEST(a_font_of_the_first_format_has_no_tables_and_keeps_its_kerning) {
    kiln_catalogue *old = kiln_catalogue_open(
        &(kiln_catalogue_options){.path = "fixtures/format-1/lz4.kcat"}, &error);
    assert_ok(old, error);
    const kiln_font_info *font = kiln_catalogue_get_contents(old)->fonts;
    assert_contains(font->id.text, "serif");
    assert_true(font && font->kerning_count > 0 && font->tables_size == 0);
    assert_as_plain(old, font, "AVAgVjz");
    kiln_release(old);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_script_has_the_glyphs_and_positions_that_hb_shape_gives),
        cmocka_unit_test(so_has_an_instance_of_a_variable_font),
        cmocka_unit_test(a_colour_in_the_middle_of_a_word_leaves_it_joined),
        cmocka_unit_test(a_letter_takes_a_mark_that_only_another_face_has),
        cmocka_unit_test(a_wrap_inside_a_ligature_parts_it),
        cmocka_unit_test(a_hinted_font_stays_on_whole_pixels),
        cmocka_unit_test(a_font_of_the_first_format_has_no_tables_and_keeps_its_kerning),
    };
    return cmocka_run_group_tests(tests, bake, finish);
}
