/* Paragraphs on the screen, and through reloads. */
#include "tests/support/allocator.h"
#include "tests/support/gpu.h"
#include "tests/support/typeset.h"

enum {
    WIDTH = 160,
    HEIGHT = 96,
    BYTES = WIDTH * HEIGHT * 4
};

#define FONT(name, size)                                                                           \
    "'" name "': {'file': 'sans.ttf', 'size': " #size ", 'characters_from': ['words.txt']}"

static const kiln_placement corner = {.y = HEIGHT};
static allocations counts;
static gpu *screen;
static kiln_library *library;
static const kiln_generation *assets;
static kiln_error error;

static const kiln_font *load(const char *fonts, const char *words) {
    kiln_catalogue *catalogue = typeset_bake(tree_with_fonts(fonts, words));
    const kiln_layer layer = {.catalogue = catalogue};
    assert_ok(kiln_library_set_layers(library, &layer, 1, &error), error);
    assert_ok(kiln_library_finish(library, &error), error);
    kiln_release(catalogue);
    assets = kiln_library_update(library);
    return kiln_generation_find_font(assets, kiln_id_of("t:f"), NULL);
}

static int open_screen(__attribute__((unused)) void **state) {
    screen = gpu_open(WIDTH, HEIGHT, &(kiln_gl_options){.allocator = counting_allocator(&counts)});
    library = kiln_library_create(&(kiln_library_options){.device = screen->device}, &error);
    return !library;
}

static int close_screen(__attribute__((unused)) void **state) {
    kiln_library_destroy(library);
    gpu_close(screen);
    return 0;
}

static const uint8_t *play(void) {
    gpu_play(screen);
    return memcpy(scratch_allocate(BYTES), screen->pixels, BYTES);
}

static const uint8_t *draw(const kiln_paragraph *paragraph, uint32_t clusters) {
    kiln_pass *pass = gpu_begin(screen, 0, 0, 0, 1);
    assert_ok(kiln_pass_add_paragraph_part(pass, paragraph, clusters, &corner, NULL, &error),
              error);
    return play();
}

TEST(a_part_is_drawn_where_it_lies_in_the_whole_and_in_its_colours) {
    const kiln_font *font = load(FONT("f", 20), "");
    const float red[] = {1, 0, 0, 1};
    kiln_paragraph *paragraph = kiln_paragraph_create(
        &(kiln_paragraph_options){.text = "Hold the lantern\xFF",
                                  font,
                                  .width = 120,
                                  .spans = &(kiln_text_span){9, 16, .color = red},
                                  1},
        &error);
    const kiln_font_info *info = kiln_font_get_info(font);
    kiln_pass *pass = gpu_begin(screen, 0, 0, 0, 1);
    kiln_placement at = {.y = HEIGHT - info->ascent};
    assert_ok(kiln_pass_add_text(pass, font, "Hold the", &at, NULL, &error), error);
    at = (kiln_placement){.y = at.y - info->line_height, .tint = red};
    assert_ok(kiln_pass_add_text(pass, font, "la", &at, NULL, &error), error);
    const uint8_t *expected = play();
    assert_memory_equal(draw(paragraph, 11), expected, BYTES);
    assert_memory_not_equal(draw(paragraph, 16), draw(paragraph, 17), BYTES);
    kiln_paragraph_destroy(paragraph);
}

TEST(one_that_only_measures_says_so) {
    load(FONT("f", 20), "");
    const kiln_paragraph_options options = {"a", .catalogue = kiln_generation_get_catalogue(assets),
                                            kiln_id_of("t:f")};
    kiln_paragraph *paragraph = kiln_paragraph_create(&options, &error);
    assert_fails(
        kiln_pass_add_paragraph(gpu_begin(screen, 0, 0, 0, 1), paragraph, NULL, NULL, &error),
        error, KILN_ERROR_ARGUMENT);
    assert_contains(error.message, "only measures");
    float width = kiln_paragraph_get_info(paragraph)->width;
    load(FONT("f", 40), "");
    assert_ok(kiln_paragraph_follow(paragraph, assets, &error), error);
    assert_true(kiln_paragraph_get_info(paragraph)->width > 1.8f * width);
    kiln_paragraph_destroy(paragraph);
}

TEST(it_draws_with_no_allocation_through_a_reload_and_follows_when_asked) {
    kiln_paragraph_options options = {"office שלום مرحبا", load(FONT("f", 20), "שלום"),
                                      .shaper = kiln_shaper_create(NULL, &error), .width = WIDTH,
                                      .allocator = counting_allocator(&counts)};
    kiln_paragraph *paragraph = kiln_paragraph_create(&options, &error);
    kiln_shaper_destroy(options.shaper);
    const uint8_t *old = draw(paragraph, UINT32_MAX);
    size_t made = counts.made;
    assert_ok(kiln_paragraph_follow(paragraph, assets, &error), error);
    assert_memory_equal(draw(paragraph, UINT32_MAX), old, BYTES);
    assert_int_equal(counts.made, made);

    assert_null(load(FONT("other", 9), ""));
    assert_fails(kiln_paragraph_follow(paragraph, assets, &error), error, KILN_ERROR_NOT_FOUND);
    options.font = load(FONT("f", 26), options.text);
    made = counts.made;
    assert_memory_equal(draw(paragraph, UINT32_MAX), old, BYTES);
    assert_int_equal(counts.made, made);

    assert_ok(kiln_paragraph_follow(paragraph, assets, &error), error);
    options.shaper = kiln_shaper_create(NULL, &error);
    kiln_paragraph *fresh = kiln_paragraph_create(&options, &error);
    const uint8_t *new = draw(fresh, UINT32_MAX);
    assert_memory_not_equal(new, old, BYTES);
    made = counts.made;
    assert_memory_equal(draw(paragraph, UINT32_MAX), new, BYTES);
    assert_int_equal(counts.made, made);
    kiln_shaper_destroy(options.shaper);
    kiln_paragraph_destroy(fresh);
    kiln_paragraph_destroy(paragraph);
}

/* A catalogue's checksums do not help against one that was written wrongly. */
TEST(spoilt_tables_give_only_glyphs_that_were_baked) {
    const char *text = "office AVA cafe\u0301 لا مَرْحَبًا שָׁלוֹם";
    const kiln_font *font = load(FONT("f", 20), text);
    const kiln_font_info *info = kiln_font_get_info(font);
    kiln_bytes tables;
    assert_ok(kiln_font_get_tables(font, &tables, &error), error);
    uint8_t *bytes = (uint8_t *)tables.data;
    const uint8_t *sound = memcpy(scratch_allocate(tables.size), bytes, tables.size);
    uint64_t seed = 5;
    uint32_t fallbacks = 0;
    for (uint32_t turn = 0; turn < 400; turn++) {
        memcpy(bytes, sound, tables.size);
        for (uint32_t i = 0; i <= turn; i++) {
            bytes[random_below(&seed, (uint32_t)tables.size)] = (uint8_t)random_below(&seed, 256);
        }
        const kiln_paragraph_options options = {
            text, font, .shaper = kiln_shaper_create(NULL, &error), .width = 60};
        kiln_paragraph *paragraph = kiln_paragraph_create(&options, &error);
        assert_ok(
            kiln_pass_add_paragraph(gpu_begin(screen, 0, 0, 0, 1), paragraph, NULL, NULL, &error),
            error);
        uint32_t count;
        const kiln_text_glyph *glyphs = kiln_paragraph_get_glyphs(paragraph, UINT32_MAX, &count);
        for (uint32_t i = 0; i < count; i++) {
            assert_in_range(glyphs[i].glyph - info->glyphs, 0, info->glyph_count - 1);
            fallbacks += glyphs[i].glyph == &info->glyphs[info->fallback];
        }
        kiln_paragraph_destroy(paragraph);
        kiln_shaper_destroy(options.shaper);
    }
    assert_true(fallbacks > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_part_is_drawn_where_it_lies_in_the_whole_and_in_its_colours),
        cmocka_unit_test(one_that_only_measures_says_so),
        cmocka_unit_test(it_draws_with_no_allocation_through_a_reload_and_follows_when_asked),
        cmocka_unit_test(spoilt_tables_give_only_glyphs_that_were_baked),
    };
    return cmocka_run_group_tests(tests, open_screen, close_screen);
}
