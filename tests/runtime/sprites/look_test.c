/* Outlines, shadows, distance fields and colour, on fonts that are baked and fonts made by hand. */
#include "tests/runtime/draw/canvas.h"
#include "tests/support/allocator.h"
#include "tests/support/fonts.h"

#include <math.h>

#define WIDTH 160
#define HEIGHT 64
#define PIXELS ((size_t)WIDTH * HEIGHT * 4)

#define FONTS                                                                                      \
    "'plain': {'file': 'sans.ttf', 'size': 20, 'characters_from': ['words.txt'],"                  \
    " 'fallback_faces': ['emoji.ttf']},"                                                           \
    " 'field': {'file': 'sans.ttf', 'size': 32, 'distance_field': true, 'ranges': ['U+41-7A']}"

typedef struct stage {
    canvas *canvas;
    kiln_library *library;
    const kiln_font *plain, *field;
} stage;

static const char *catalogue_path(void) {
    static const char *path;
    if (!path) {
        path = tree_bake(tree_with_fonts(FONTS, "🟩"), "out.kcat");
    }
    return path;
}

static stage stage_open(const kiln_gl_options *options) {
    canvas *s = canvas_open(WIDTH, HEIGHT, options);
    kiln_library *library = kiln_library_create(
        &(kiln_library_options){s->gpu->device, .path = catalogue_path()}, &s->error);
    assert_ok(library, s->error);
    const kiln_generation *assets = kiln_library_update(library);
    return (stage){s, library, kiln_generation_find_font(assets, kiln_id_of("t:plain"), NULL),
                   kiln_generation_find_font(assets, kiln_id_of("t:field"), NULL)};
}

static void stage_close(stage self) {
    kiln_library_destroy(self.library);
    canvas_close(self.canvas);
}

/* On transparent black, so that the picture is premultiplied. */
static const uint8_t *picture_of(canvas *s, const kiln_font *font, const char *text,
                                 kiln_placement placement, const kiln_text_look *look) {
    s->pass = gpu_begin(s->gpu, 0, 0, 0, 0);
    assert_ok(
        kiln_pass_add_text(s->pass, font, text, &placement, &(kiln_paint){.look = look}, &s->error),
        s->error);
    gpu_play(s->gpu);
    return memcpy(scratch_allocate(PIXELS), s->gpu->pixels, PIXELS);
}

static uint32_t count_color(const canvas *s, uint32_t color, uint32_t tolerance) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < WIDTH * HEIGHT; i++) {
        count += color_distance(gpu_pixel(s->gpu, i % WIDTH, i / WIDTH), color) <= tolerance;
    }
    return count;
}

static uint32_t draws(const canvas *s) {
    return (uint32_t)kiln_device_get_statistics(s->gpu->device).draws;
}

static const kiln_text_look bold = {3, {0, 1, 0, 1}, 3, -3, {0, 0, 1, 1}};

TEST(letters_outline_and_shadow_fade_as_one_shape) {
    stage self = stage_open(NULL);
    canvas *s = self.canvas;
    for (int i = 0; i < 2; i++) {
        const kiln_font *font = i ? self.field : self.plain;
        const char *text = "Will illjg AVA\nTfillHI";
        kiln_placement placement = {8, 36, .tint = red};
        const uint8_t *bare = picture_of(s, font, text, placement, NULL);
        const uint8_t *whole = picture_of(s, font, text, placement, &bold);
        assert_int_equal(draws(s), 1);
        assert_true(count_color(s, GREEN, 1) > 500 && count_color(s, BLUE, 1) > 100);
        placement.fade = 0.5f;
        const uint8_t *half = picture_of(s, font, text, placement, &bold);
        for (size_t at = 0; at < PIXELS; at++) {
            require(abs(2 * half[at] - whole[at]) <= 3, "byte %zu is %d of %d", at, half[at],
                    whole[at]);
            /* Only letters are red, and no neighbour's outline covers one. */
            require(at % 4 != 0 || abs(whole[at] - bare[at]) <= 16, "byte %zu is %d, not %d", at,
                    whole[at], bare[at]);
        }
    }
    stage_close(self);
}

/* Its one glyph is a white pixel, and advances by 2. */
static kiln_font *dot_font(canvas *s) {
    static const kiln_glyph glyph = {.width = 1, .height = 1, .advance = 2};
    static const kiln_font_info info = {.size = 8,
                                        .page_count = 1,
                                        .glyphs = &glyph,
                                        .glyph_count = 1,
                                        .hinted = true,
                                        .pixelated = true};
    const kiln_texture *page = canvas_hold(s, gpu_texture(s->gpu, 1, 1, (uint32_t[]){WHITE}));
    return canvas_hold(s, kiln_font_create(s->gpu->device,
                                           &(kiln_font_options){&info, .pages = &page}, &s->error));
}

TEST(a_pixel_font_gets_an_exact_outline_and_shadow) {
    canvas *s = canvas_open(8, 6, NULL);
    const kiln_font *font = dot_font(s);
    const kiln_text_look look = {1, {0, 1, 0, 1}, 1, -1, {0, 0, 1, 1}};
    const kiln_paint paint = {.look = &look, .state = &(kiln_state){.cull = KILN_CULL_BACK}};
    assert_true(kiln_pass_add_text(s->pass, font, "ab", &(kiln_placement){.x = 2.3f, .y = 3.5f},
                                   &paint, NULL));
    assert_picture(s, "........ .GGGGG.. .GWGWGB. .GGGGGB. ..BBBBB. ........");
    const kiln_placement flipped = {6, 3, .flip_x = true};
    assert_true(kiln_pass_add_text(s->pass, font, "ab", &flipped, &paint, NULL));
    assert_picture(s, "........ ..GGGGG. .BGWGWG. .BGGGGG. .BBBBB.. ........");
    const kiln_text_look shadow = {.shadow_x = 1, .shadow_y = -1, .shadow_color = {0, 0, 1, 1}};
    assert_true(kiln_pass_add_text(s->pass, font, "ab", &(kiln_placement){0, 3, .scale = 2},
                                   &(kiln_paint){.look = &shadow}, NULL));
    assert_picture(s, "........ WW..WW.. WW..WW.. ..BB..BB ..BB..BB ........");
    canvas_close(s);
}

TEST(glyphs_of_many_fonts_and_colours_are_all_drawn_with_or_without_a_look) {
    canvas *s = canvas_open(7, 2, NULL);
    kiln_text_glyph glyphs[30];
    for (int i = 0; i < 30; i++) {
        const kiln_font *font = i < 6 ? dot_font(s) : glyphs[i < 12 ? i - 6 : 0].font;
        glyphs[i] = (kiln_text_glyph){font, kiln_font_get_info(font)->glyphs, (float)(i % 6), 1,
                                      i % 2 ? red : NULL};
    }
    assert_true(kiln_pass_add_text_glyphs(s->pass, glyphs, 12, NULL, NULL, NULL));
    assert_picture(s, "WRWRWR. .......");
    assert_int_equal(draws(s), 6);
    const kiln_text_look look = {.shadow_y = -1, .shadow_color = {0, 0, 1, 1}};
    assert_true(
        kiln_pass_add_text_glyphs(s->pass, glyphs, 30, NULL, &(kiln_paint){.look = &look}, NULL));
    assert_picture(s, "WRWRWR. BBBBBB.");
    glyphs[3].glyph = &(kiln_glyph){0};
    assert_fails(kiln_pass_add_text_glyphs(s->pass, glyphs, 6, NULL, NULL, &s->error), s->error,
                 KILN_ERROR_ARGUMENT);
    canvas_close(s);
}

/* The I is 202 units wide, of 2048 to the em: 31.6 pixels at ten times a size of 32. */
TEST(a_distance_field_has_a_sharp_edge_under_zoom) {
    stage self = stage_open(NULL);
    const kiln_text_look look = {1.5f, .outline_color = {1, 1, 1, 1}};
    for (int outlined = 0; outlined < 2; outlined++) {
        const uint8_t *row =
            picture_of(self.canvas, self.field, "I", (kiln_placement){20, -60, .scale = 10},
                       outlined ? &look : NULL);
        float width = 0;
        uint32_t blurred = 0;
        for (size_t x = 0; x < WIDTH; x++) {
            width += (float)row[4 * x + 3] / 255;
            blurred += row[4 * x + 3] > 0 && row[4 * x + 3] < 255;
        }
        assert_float_equal(width, (outlined ? 61.6 : 31.6), 1);
        assert_in_range(blurred, 0, 4);
    }
    stage_close(self);
}

TEST(an_emoji_keeps_its_colour_under_a_tint_and_adds_one_draw) {
    stage self = stage_open(NULL);
    canvas *s = self.canvas;
    const char *text = "🟩H🟩H";
    picture_of(s, self.plain, text, (kiln_placement){.x = 4, .y = 20}, NULL);
    uint32_t own = gpu_pixel(s->gpu, 16, HEIGHT - 27);
    assert_true((own >> 16 & 255) > (own >> 24) + 30 && (own & 255) == 255);
    for (int i = 0; i < 2; i++) {
        picture_of(s, self.plain, text, (kiln_placement){4, 20, .tint = red}, i ? &bold : NULL);
        assert_int_equal(draws(s), i ? 1 : 2);
        assert_pixel(s->gpu, 16, HEIGHT - 27, own);
        assert_true(count_color(s, RED, 1) > 20);
        picture_of(s, self.plain, text, (kiln_placement){4, 20, .fade = 0.5f}, i ? &bold : NULL);
        assert_pixel_near(s->gpu, 16, HEIGHT - 27, (own >> 1 & 0x7F7F7F7F), 2);
    }
    stage_close(self);
}

TEST(a_look_that_cannot_be_drawn_is_refused_and_adds_nothing) {
    stage self = stage_open(NULL);
    canvas *s = self.canvas;
    const kiln_text_look looks[] = {{9, .outline_color = {1, 1, 1, 1}},
                                    {-1, .outline_color = {1, 1, 1, 1}},
                                    {NAN, .outline_color = {1, 1, 1, 1}},
                                    {.shadow_x = INFINITY, .shadow_color = {1, 1, 1, 1}}};
    for (size_t i = 0; i < KILN_COUNT(looks); i++) {
        assert_fails(kiln_pass_add_text(s->pass, self.plain, "a", NULL,
                                        &(kiln_paint){.look = &looks[i]}, &s->error),
                     s->error, KILN_ERROR_LIMIT);
    }
    const kiln_paint paint = {s->flat, .look = &bold};
    assert_fails(kiln_pass_add_text(s->pass, self.plain, "a", NULL, &paint, &s->error), s->error,
                 KILN_ERROR_ARGUMENT);
    gpu_play(s->gpu);
    assert_int_equal(draws(s), 0);
    stage_close(self);
}

TEST(a_warm_frame_allocates_nothing_and_tables_are_read_once_when_asked_for) {
    allocations counts = {0};
    stage self = stage_open(&(kiln_gl_options){.allocator = counting_allocator(&counts)});
    size_t made = 0;
    for (int i = 0; i < 2; i++) {
        made = counts.made;
        picture_of(self.canvas, self.plain, "Hello 🟩", (kiln_placement){.x = 4, .y = 20}, NULL);
        picture_of(self.canvas, self.plain, "Hello 🟩", (kiln_placement){.x = 4, .y = 20}, &bold);
    }
    assert_int_equal(counts.made, made);
    kiln_bytes tables, again;
    assert_true(kiln_font_get_tables(self.plain, &tables, NULL));
    assert_true(counts.made > made);
    kiln_font *kept = canvas_hold(self.canvas, kiln_retain(self.plain));
    kiln_library_destroy(self.library);
    assert_true(kiln_font_get_tables(kept, &again, NULL));
    assert_ptr_equal(again.data, tables.data);
    assert_int_equal(again.size, kiln_font_get_info(kept)->tables_size);
    assert_memory_equal(again.data, "\0\1\0\0", 4);
    canvas_close(self.canvas);
}

TEST(damaged_tables_are_found_only_by_who_asks_for_them) {
    size_t size;
    char *bytes = scratch_read((scratch){"/"}, catalogue_path() + 1, &size);
    canvas *s = canvas_open(1, 1, NULL);
    kiln_catalogue *catalogue = canvas_hold(
        s, kiln_catalogue_open(&(kiln_catalogue_options){.memory = {bytes, size}}, NULL));
    bytes[kiln_catalogue_find_font(catalogue, kiln_id_of("t:plain"), NULL)->tables.offset + 30] ^=
        1;
    const kiln_library_options options = {
        s->gpu->device, .layers = &(kiln_layer){.catalogue = catalogue}, .layer_count = 1};
    kiln_library *library = kiln_library_create(&options, &s->error);
    assert_ok(library, s->error);
    const kiln_font *font =
        kiln_generation_find_font(kiln_library_update(library), kiln_id_of("t:plain"), NULL);
    assert_fails(kiln_font_get_tables(font, &(kiln_bytes){0}, &s->error), s->error,
                 KILN_ERROR_DAMAGED);
    kiln_library_destroy(library);
    canvas_close(s);
}

TEST(a_white_page_takes_one_byte_a_pixel) {
    needs_desktop("swizzles that WebGL has too");
    stage self = stage_open(NULL);
    kiln_catalogue *catalogue =
        canvas_hold(self.canvas,
                    kiln_catalogue_open(&(kiln_catalogue_options){.path = catalogue_path()}, NULL));
    const kiln_contents *contents = kiln_catalogue_get_contents(catalogue);
    uint64_t expected = 4; /* the device's white pixel */
    for (const kiln_image_info *at = contents->images; at < contents->images + 3; at++) {
        expected += (uint64_t)at->width * at->height * (strstr(at->id.text, "#1") ? 4 : 1);
    }
    assert_int_equal(kiln_device_get_statistics(self.canvas->gpu->device).texture_bytes, expected);
    stage_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(letters_outline_and_shadow_fade_as_one_shape),
        cmocka_unit_test(a_pixel_font_gets_an_exact_outline_and_shadow),
        cmocka_unit_test(glyphs_of_many_fonts_and_colours_are_all_drawn_with_or_without_a_look),
        cmocka_unit_test(a_distance_field_has_a_sharp_edge_under_zoom),
        cmocka_unit_test(an_emoji_keeps_its_colour_under_a_tint_and_adds_one_draw),
        cmocka_unit_test(a_look_that_cannot_be_drawn_is_refused_and_adds_nothing),
        cmocka_unit_test(a_warm_frame_allocates_nothing_and_tables_are_read_once_when_asked_for),
        cmocka_unit_test(damaged_tables_are_found_only_by_who_asks_for_them),
        cmocka_unit_test(a_white_page_takes_one_byte_a_pixel),
    };
    return gpu_run_tests(tests);
}
