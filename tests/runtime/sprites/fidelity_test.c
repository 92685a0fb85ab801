/* With no option set, the screen shows what the artist drew. */
#include "tests/runtime/draw/canvas.h"

enum {
    SIDE = 15, /* odd, so that a centred pivot is between pixels */
    IMAGE_SIDE = 3 * SIDE,
    WIDTH = 320,
    HEIGHT = 40,
};

static const kiln_sheet_info centred = {
    .grid = {0, 0, SIDE, SIDE, 0, 0, 3, 3}, .pivot_x = 0.5f, .pivot_y = 0.5f};

/* No two neighbours are alike, and none is black. */
static uint32_t color_at(uint32_t x, uint32_t y) {
    return (x % 2 ? 0xFF000000u : 0) | (y % 2 ? 0xFF0000u : 0) | (40 + x + 3 * y) << 8 | 0xFF;
}

static kiln_texture *make_pattern(canvas *s, kiln_sampling sampling) {
    uint8_t pixels[IMAGE_SIDE * IMAGE_SIDE * 4];
    for (uint32_t i = 0; i < sizeof pixels; i++) {
        pixels[i] = (uint8_t)(color_at(i / 4 % IMAGE_SIDE, i / 4 / IMAGE_SIDE) >> (24 - i % 4 * 8));
    }
    kiln_texture_options options = {
        "pattern", IMAGE_SIDE, IMAGE_SIDE, {pixels, sizeof pixels}, .sampling = sampling};
    return canvas_hold(s, kiln_texture_create(s->gpu->device, &options, &s->error));
}

static kiln_sheet *make_sheet(canvas *s, const kiln_sheet_info *info, kiln_sampling sampling) {
    kiln_sheet_options options = {info, .texture = make_pattern(s, sampling)};
    return canvas_hold(s, kiln_sheet_create(&options, &s->error));
}

/* Whether the screen has the middle cell, whole and exact, and nothing else. */
static bool shows_cell(canvas *s, uint32_t scale, bool flipped) {
    gpu_play(s->gpu);
    uint32_t first = 0;
    while (first < WIDTH * HEIGHT && gpu_pixel(s->gpu, first % WIDTH, first / WIDTH) == BLACK) {
        first++;
    }
    bool same = first < WIDTH * HEIGHT;
    for (uint32_t i = 0; same && i < WIDTH * HEIGHT; i++) {
        uint32_t x = (i % WIDTH - first % WIDTH) / scale;
        uint32_t y = (i / WIDTH - first / WIDTH) / scale;
        uint32_t color = color_at(SIDE + (flipped ? SIDE - 1 - x : x), SIDE + y);
        same = gpu_pixel(s->gpu, i % WIDTH, i / WIDTH) == (x < SIDE && y < SIDE ? color : BLACK);
    }
    s->pass = gpu_begin(s->gpu, 0, 0, 0, 1);
    return same;
}

static void add(canvas *s, const kiln_sheet *sheet, kiln_placement placement) {
    assert_ok(kiln_pass_add_sprite(s->pass, sheet, 4, &placement, NULL, &s->error), s->error);
}

TEST(filtered_art_at_its_own_size_is_exact_and_still_glides) {
    canvas *s = canvas_open(WIDTH, HEIGHT, NULL);
    const kiln_sheet *sheet = make_sheet(s, &centred, (kiln_sampling){0});
    add(s, sheet, (kiln_placement){.x = 101, .y = 20});
    assert_true(shows_cell(s, 1, false));
    add(s, sheet, (kiln_placement){.x = 207.5f, .y = 19.5f, .flip_x = true});
    assert_true(shows_cell(s, 1, true));
    add(s, sheet, (kiln_placement){.x = 101.25f, .y = 20});
    assert_false(shows_cell(s, 1, false));
    canvas_close(s);
}

static void place_pixel_art(bool unmerged) {
    canvas *s = canvas_open(WIDTH, HEIGHT, &(kiln_gl_options){.unmerged = unmerged});
    kiln_sheet_info info = centred;
    info.filter = KILN_FILTER_NEAREST;
    const kiln_sheet *sheet = make_sheet(s, &info, (kiln_sampling){0});
    for (uint32_t i = 0; i < 64; i++) {
        uint32_t scale = 1 + i / 2 % 2;
        float left = i % 3 ? 0 : 5000.5f;
        kiln_camera camera = s->gpu->camera;
        kiln_camera_pan(&camera, left, -0.25f * (float)(i % 4), (float)scale);
        kiln_pass_set_camera(s->pass, &camera);
        add(s, sheet, (kiln_placement){left + 10 + (float)i * 2.25f, 9, .flip_x = i % 2});
        require(shows_cell(s, scale, i % 2), "sprite %u has lost its shape", i);
    }
    canvas_close(s);
}

TEST(pixel_art_keeps_its_shape_wherever_it_falls) {
    place_pixel_art(false);
    place_pixel_art(true);
}

TEST(an_outline_survives_on_art_that_is_drawn_just_below_its_size) {
    enum {
        WIDE = 18,
        CELL = 16
    };
    static const kiln_sheet_info info = {.grid = {1, 1, CELL, CELL, 0, 0, 1, 1}, .pivot_y = 1};
    canvas *s = canvas_open(CELL, CELL, NULL);
    uint8_t pixels[WIDE * WIDE][4];
    for (uint32_t i = 0; i < WIDE * WIDE; i++) {
        memcpy(pixels[i], (uint8_t[]){0, i % WIDE == 1 ? 255 : 0, 0, 255}, 4);
    }
    kiln_texture_options image = {"outlined", WIDE, WIDE, .pixels = {pixels, sizeof pixels}};
    kiln_sheet_options options = {
        &info, .texture = canvas_hold(s, kiln_texture_create(s->gpu->device, &image, &s->error))};
    assert_true(kiln_pass_add_sprite(s->pass,
                                     canvas_hold(s, kiln_sheet_create(&options, &s->error)), 0,
                                     &(kiln_placement){.scale = 0.95f}, NULL, NULL));
    gpu_play(s->gpu);
    assert_in_range(gpu_pixel(s->gpu, 0, 8) >> 16 & 255, 200, 255);
    canvas_close(s);
}

/* The middle of the cell has no red, but for what a mip takes from the stripes beside it. */
TEST(a_sprite_that_is_minified_along_one_side_has_mips_among_those_that_are_not) {
    canvas *s = canvas_open(WIDTH, HEIGHT, NULL);
    const kiln_sheet *sheet = make_sheet(s, &centred, (kiln_sampling){0});
    for (uint32_t way = 0; way < 4; way++) {
        s->pass = gpu_begin(s->gpu, 0, 0, 0, 1);
        add(s, sheet, (kiln_placement){.x = 100, .y = 20, .scale = 2});
        add(s, sheet,
            (kiln_placement){20.5f, 20.5f, .rotation = way & 2 ? 1.5707964f : 0,
                             .stretch_x = way & 1 ? 0.25f : 9, .stretch_y = way & 1 ? 9 : 0.25f});
        gpu_play(s->gpu);
        assert_in_range(gpu_pixel(s->gpu, 20, HEIGHT - 21) >> 24, 96, 255);
    }
    canvas_close(s);
}

TEST(hinted_text_is_sharp_between_pixels_and_other_text_keeps_its_fractions) {
    static const kiln_glyph glyph = {0, 0, SIDE, SIDE, SIDE, SIDE, .advance = SIDE};
    canvas *s = canvas_open(WIDTH, HEIGHT, NULL);
    const kiln_texture *page = make_pattern(s, (kiln_sampling){.mipmaps = KILN_MIPMAPS_NONE});
    for (int hinted = 0; hinted < 2; hinted++) {
        const kiln_font_info info = {.size = 1,
                                     .line_height = 1,
                                     .page_count = 1,
                                     .glyphs = &glyph,
                                     .glyph_count = 1,
                                     .hinted = hinted};
        kiln_font *font = kiln_font_create(s->gpu->device,
                                           &(kiln_font_options){&info, .pages = &page}, &s->error);
        assert_ok(kiln_pass_add_text(s->pass, font, "a", &(kiln_placement){.x = 20.5f, .y = 9.3f},
                                     NULL, &s->error),
                  s->error);
        assert_int_equal(shows_cell(s, 1, false), hinted);
        assert_true(kiln_pass_add_glyphs(s->pass, font, &(kiln_shaped_glyph){0, 7.25f, 3}, 1, NULL,
                                         NULL, NULL));
        assert_int_equal(shows_cell(s, 1, false), hinted);
        kiln_release(font);
    }
    canvas_close(s);
}

TEST(only_a_pixelated_font_is_enlarged_without_filtering) {
    static const kiln_glyph glyph = {0, 0, SIDE, SIDE, SIDE, SIDE, .advance = SIDE};
    canvas *s = canvas_open(WIDTH, HEIGHT, NULL);
    const kiln_texture *page = make_pattern(s, (kiln_sampling){.mipmaps = KILN_MIPMAPS_NONE});
    for (int pixelated = 0; pixelated < 2; pixelated++) {
        const kiln_font_info info = {.size = 1,
                                     .line_height = 1,
                                     .page_count = 1,
                                     .glyphs = &glyph,
                                     .glyph_count = 1,
                                     .hinted = true,
                                     .pixelated = pixelated};
        kiln_font *font = kiln_font_create(s->gpu->device,
                                           &(kiln_font_options){&info, .pages = &page}, &s->error);
        const kiln_placement doubled = {.x = 20, .y = 4, .scale = 2};
        assert_ok(kiln_pass_add_text(s->pass, font, "a", &doubled, NULL, &s->error), s->error);
        assert_int_equal(shows_cell(s, 2, false), pixelated);
        kiln_release(font);
    }
    canvas_close(s);
}

/* How far apart the reddest and the least red pixels of a row are. */
static uint32_t contrast(const canvas *s, uint32_t y) {
    uint32_t most = 0;
    uint32_t least = 255;
    for (uint32_t x = 0; x < s->gpu->width; x++) {
        uint32_t value = gpu_pixel(s->gpu, x, y) >> 24;
        most = value > most ? value : most;
        least = value < least ? value : least;
    }
    return most - least;
}

TEST(anisotropy_is_kept_for_what_is_tilted_and_off_for_what_is_flat) {
    canvas *s = canvas_open(IMAGE_SIDE, 4, NULL);
    const kiln_texture *pattern = make_pattern(s, (kiln_sampling){0});
    const float tilt[16] = {[0] = 1, [5] = 0.125f, [6] = -0.001f, [10] = 1, [15] = 1};
    assert_true(
        kiln_pass_add_image(s->pass, pattern, &(kiln_placement){.matrix = tilt}, NULL, NULL));
    gpu_play(s->gpu);
    bool anisotropic = kiln_device_get_info(s->gpu->device)->max_anisotropy > 1;
    assert_int_equal(contrast(s, 2) > 200, anisotropic);

    /* Nor does it blur a second image. */
    kiln_parameter parameters[] = {
        PLACEMENT_PARAMETERS, PARAMETER("image", SAMPLER2D, .optional = true),
        PARAMETER("other", SAMPLER2D, .default_value = kiln_image(pattern, NULL))};
    kiln_paint paint = {
        .material = canvas_material(s, FRAGMENT("uniform sampler2D other;", "texture(other, uv)"),
                                    CONTRACT(parameters))};
    assert_true(kiln_pass_add_image(s->pass, pattern, NULL, &paint, NULL));
    gpu_play(s->gpu);
    assert_pixel(s->gpu, 7, 3, color_at(7, IMAGE_SIDE - 1));

    const kiln_sampling nearest = {.magnification = KILN_FILTER_NEAREST};
    assert_true(kiln_sampler_get_anisotropy(
                    canvas_hold(s, kiln_sampler_create(s->gpu->device, &nearest, NULL))) == 1);
    canvas_close(s);
}

/* Half-faded white, added light, and both. */
static void add_layers(canvas *s, kiln_pass *pass) {
    const kiln_texture *dot = kiln_device_get_white(s->gpu->device);
    const kiln_paint adding = {.state = &(kiln_state){.blend = KILN_BLEND_ADDITIVE}};
    assert_true(kiln_pass_add_image(pass, dot, &(kiln_placement){.stretch_x = 2, .fade = 0.5f},
                                    NULL, NULL));
    assert_true(kiln_pass_add_image(
        pass, dot, &(kiln_placement){1, .stretch_x = 2, .fade = 0.8f, .tint = red}, &adding, NULL));
}

TEST(a_transparent_target_gives_the_colours_of_drawing_directly) {
    canvas *s = canvas_open(3, 4, NULL);
    const kiln_target *layer = canvas_hold(
        s, kiln_target_create(s->gpu->device, &(kiln_target_options){.width = 3, .height = 1},
                              &s->error));
    const kiln_camera camera = kiln_camera_2d(3, 1);
    kiln_parameter parameters[] = {PLACEMENT_PARAMETERS, PARAMETER("image", SAMPLER2D)};
    kiln_contract straight = CONTRACT(parameters);
    straight.state.blend = KILN_BLEND_STRAIGHT_ALPHA;
    const kiln_paint paints[] = {
        {0},
        {.state = &(kiln_state){.cull = KILN_CULL_BACK}},
        {.material = canvas_material(s, FRAGMENT("uniform sampler2D image;", "texture(image, uv)"),
                                     straight)}};
    add_layers(s, kiln_frame_begin_pass(s->gpu->frame,
                                        &(kiln_pass_options){layer, .camera = &camera}, NULL));
    kiln_pass_options screen = {.camera = &s->gpu->camera,
                                .clear = {KILN_CLEAR_COLOR, {0, 0, 0.4f, 1}}};
    kiln_pass *pass = kiln_frame_begin_pass(s->gpu->frame, &screen, NULL);
    add_layers(s, pass);
    for (uint32_t i = 0; i < KILN_COUNT(paints); i++) {
        assert_true(kiln_pass_add_image(pass, kiln_target_get_info(layer)->color,
                                        &(kiln_placement){.y = (float)i + 1}, &paints[i], NULL));
    }
    gpu_play(s->gpu);
    for (uint32_t y = 0; y < 4; y++) {
        assert_pixel(s->gpu, 0, y, 0x8080B3FF);
    }
    /* The top row is the straight-alpha material's, and straight alpha cannot express added light.
     */
    for (uint32_t y = 1; y < 4; y++) {
        assert_pixel(s->gpu, 1, y, 0xB380B3FF);
        assert_pixel(s->gpu, 2, y, 0x330066FF);
    }
    canvas_close(s);
}

TEST(a_straight_alpha_material_fades_a_premultiplied_image_like_any_other) {
    canvas *s = canvas_open(1, 1, NULL);
    kiln_parameter parameters[] = {PLACEMENT_PARAMETERS, PARAMETER("image", SAMPLER2D),
                                   PARAMETER("alpha", FLOAT, .semantic = KILN_SEMANTIC_ALPHA)};
    kiln_contract straight = CONTRACT(parameters);
    straight.state.blend = KILN_BLEND_STRAIGHT_ALPHA;
    const kiln_paint paint = {
        .material = canvas_material(s,
                                    FRAGMENT("uniform sampler2D image; uniform float alpha;",
                                             "texture(image, uv) * vec4(1, 1, 1, alpha)"),
                                    straight)};
    kiln_texture_options options = {
        "dot", 1, 1, {(uint8_t[]){102, 0, 0, 102}, 4}, .alpha = KILN_ALPHA_PREMULTIPLIED};
    kiln_texture *dot = canvas_hold(s, kiln_texture_create(s->gpu->device, &options, &s->error));
    s->pass = gpu_begin(s->gpu, 0, 0, 1, 1);
    assert_true(kiln_pass_add_image(s->pass, dot, &(kiln_placement){.fade = 0.5f}, &paint, NULL));
    gpu_play(s->gpu);
    assert_pixel(s->gpu, 0, 0, 0x3300CCFF);
    canvas_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(filtered_art_at_its_own_size_is_exact_and_still_glides),
        cmocka_unit_test(pixel_art_keeps_its_shape_wherever_it_falls),
        cmocka_unit_test(an_outline_survives_on_art_that_is_drawn_just_below_its_size),
        cmocka_unit_test(
            a_sprite_that_is_minified_along_one_side_has_mips_among_those_that_are_not),
        cmocka_unit_test(hinted_text_is_sharp_between_pixels_and_other_text_keeps_its_fractions),
        cmocka_unit_test(only_a_pixelated_font_is_enlarged_without_filtering),
        cmocka_unit_test(anisotropy_is_kept_for_what_is_tilted_and_off_for_what_is_flat),
        cmocka_unit_test(a_transparent_target_gives_the_colours_of_drawing_directly),
        cmocka_unit_test(a_straight_alpha_material_fades_a_premultiplied_image_like_any_other),
    };
    return gpu_run_tests(tests);
}
