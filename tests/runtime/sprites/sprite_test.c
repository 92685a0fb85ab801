#include "tests/runtime/draw/canvas.h"

#include <math.h>

/* Two cells of 2 by 2 after a margin and with a gap, both of them black: RG/BW, and then yellow. */
static const uint32_t sheet_colors[] = {
    BLACK, BLACK, BLACK, BLACK, BLACK,  BLACK,  //
    BLACK, RED,   GREEN, BLACK, YELLOW, YELLOW, //
    BLACK, BLUE,  WHITE, BLACK, YELLOW, YELLOW, //
};
static const kiln_clip_frame blink[] = {{1, 100}, {0, 50}};
static const kiln_clip clip = {.target = 1, .loop = true, .frames = blink, .frame_count = 2};
static const kiln_sheet_info bottom_left = {.id = {1, "test:sheet"},
                                            .grid = {1, 1, 2, 2, 1, 0, 1, 2},
                                            .pivot_y = 1,
                                            .clips = &clip,
                                            .clip_count = 1,
                                            .tileset = true};

static kiln_sheet *make_sheet(canvas *s, const kiln_sheet_info *info,
                              const kiln_material *material) {
    kiln_sheet_options options = {
        info, .texture = canvas_hold(s, gpu_texture(s->gpu, 6, 3, sheet_colors)),
        .material = material};
    return canvas_hold(s, kiln_sheet_create(&options, &s->error));
}

#define add_sprite(s, sheet, cell, paint, ...)                                                     \
    assert_ok(kiln_pass_add_sprite((s)->pass, sheet, cell, &(kiln_placement){__VA_ARGS__}, paint,  \
                                   &(s)->error),                                                   \
              (s)->error)

static void place_sprites(bool unmerged) {
    canvas *s = canvas_open(4, 4, &(kiln_gl_options){.unmerged = unmerged});
    kiln_sheet *sheet = make_sheet(s, &bottom_left, NULL);
    add_sprite(s, sheet, 0, NULL, .x = 1);
    add_sprite(s, sheet, 1, NULL, .x = 2, .y = 2);
    assert_picture(s, "..YY ..YY .RG. .BW.");
    assert_int_equal(kiln_device_get_statistics(s->gpu->device).draws, unmerged ? 2 : 1);
    add_sprite(s, sheet, 0, NULL, .x = 2, .rotation = (float)M_PI / 2);
    assert_picture(s, ".... .... GW.. RB..");
    add_sprite(s, sheet, 0, NULL, .scale = 2);
    assert_picture(s, "RRGG RRGG BBWW BBWW");
    add_sprite(s, sheet, 0, NULL, .stretch_x = 2);
    assert_picture(s, ".... .... RRGG BBWW");
    const float transpose[16] = {[1] = 1, [4] = 1, [10] = 1, [15] = 1};
    add_sprite(s, sheet, 0, NULL, .x = 2, .matrix = transpose);
    assert_picture(s, "WG.. BR.. .... ....");
    const float halving_w[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 0.5f};
    add_sprite(s, sheet, 0, NULL, .matrix = halving_w);
    add_sprite(s, sheet, 1, NULL, .x = 2);
    assert_picture(s, "RRGG RRGG BBYY BBYY");

    kiln_sheet_info centred = bottom_left;
    centred.pivot_x = centred.pivot_y = 0.5f;
    add_sprite(s, make_sheet(s, &centred, NULL), 0, NULL, .x = 1, .y = 3);
    assert_picture(s, "RG.. BW.. .... ....");
    canvas_close(s);
}

TEST(a_cell_is_placed_by_its_pivot_merged_or_not) {
    place_sprites(false);
    place_sprites(true);
}

TEST(flipping_mirrors_about_the_pivot_and_keeps_the_winding) {
    canvas *s = canvas_open(4, 4, NULL);
    kiln_sheet *sheet = make_sheet(s, &bottom_left, NULL);
    kiln_paint culling = {.state = &(kiln_state){.cull = KILN_CULL_BACK}};
    for (int flips = 0; flips < 4; flips++) {
        add_sprite(s, sheet, 0, &culling, 2, 2, .flip_x = flips & 1, .flip_y = flips & 2);
    }
    assert_picture(s, "GRRG WBBW WBBW GRRG");
    canvas_close(s);
}

TEST(tint_and_fade_reach_the_built_in_material_of_either_alpha_kind) {
    canvas *s = canvas_open(2, 1, NULL);
    s->pass = gpu_begin(s->gpu, 0, 0, 1, 1);
    const uint8_t texels[][4] = {{255, 255, 0, 204}, {204, 204, 0, 204}};
    for (kiln_alpha_kind alpha = 0; alpha < 2; alpha++) {
        kiln_texture_options options = {"dot", 1, 1, {texels[alpha], 4}, .alpha = alpha};
        kiln_texture *dot =
            canvas_hold(s, kiln_texture_create(s->gpu->device, &options, &s->error));
        kiln_placement placement = {(float)alpha, .fade = 0.5f,
                                    .tint = (float[]){1, 0.5f, 1, 0.5f}};
        assert_ok(kiln_pass_add_image(s->pass, dot, &placement, NULL, &s->error), s->error);
    }
    gpu_play(s->gpu);
    /* An alpha of 0.8 * 0.5 * 0.5 = 0.2 of (1, 0.5, 0), over blue. */
    assert_pixel(s->gpu, 0, 0, 0x331ACCFF);
    assert_pixel(s->gpu, 1, 0, 0x331ACCFF);
    canvas_close(s);
}

static kiln_material *with_samplers(canvas *s, const char *shown, const char *other) {
    kiln_parameter parameters[] = {
        PLACEMENT_PARAMETERS,
        {kiln_id_of(other), KILN_TYPE_SAMPLER2D, "other",
         .default_value = kiln_image(kiln_device_get_white(s->gpu->device), NULL)},
        {kiln_id_of(shown), KILN_TYPE_SAMPLER2D, .uniform = "shown"},
    };
    return canvas_material(s,
                           FRAGMENT("uniform sampler2D shown, other;",
                                    "texture(shown, uv).bgra * texture(other, uv).a"),
                           CONTRACT(parameters));
}

TEST(the_image_goes_to_the_only_sampler_or_image_or_the_named_key) {
    canvas *s = canvas_open(2, 2, NULL);
    kiln_parameter parameters[] = {PLACEMENT_PARAMETERS, PARAMETER("skin", SAMPLER2D)};
    kiln_material *only = canvas_material(
        s, FRAGMENT("uniform sampler2D skin;", "texture(skin, uv).grba"), CONTRACT(parameters));
    kiln_sheet *sheet = make_sheet(s, &bottom_left, only);
    add_sprite(s, sheet, 0, NULL, .x = 0);
    assert_picture(s, "GR BW");
    add_sprite(s, sheet, 0, &(kiln_paint){.material = with_samplers(s, "image", "noise")}, .x = 0);
    assert_picture(s, "BG RW");

    kiln_paint unclear = {.material = with_samplers(s, "skin", "noise")};
    assert_fails(kiln_pass_add_sprite(s->pass, sheet, 0, NULL, &unclear, &s->error), s->error,
                 KILN_ERROR_AMBIGUOUS);
    unclear.image_key = kiln_id_of("skin");
    unclear.unit = KILN_UNIT(3);
    add_sprite(s, sheet, 0, &unclear, .x = 0);
    assert_picture(s, "BG RW");
    unclear.image_key = kiln_id_of("model");
    assert_fails(kiln_pass_add_sprite(s->pass, sheet, 0, NULL, &unclear, &s->error), s->error,
                 KILN_ERROR_SEMANTIC);
    add_sprite(s, sheet, 0, &(kiln_paint){.material = s->flat}, .tint = green);
    assert_picture(s, "GG GG");
    canvas_close(s);
}

TEST(a_tile_layer_is_laid_out_from_the_top_and_animated_once) {
    canvas *s = canvas_open(4, 4, NULL);
    kiln_sheet *sheet = make_sheet(s, &bottom_left, NULL);
    kiln_tile_layer layer = {(uint32_t[]){0, KILN_NO_CELL, 1, 0}, 2, 2, .time_ms = 99};
    assert_ok(kiln_pass_add_tiles(s->pass, sheet, &layer, NULL, NULL, &s->error), s->error);
    assert_picture(s, "RG.. BW.. YYRG YYBW");
    kiln_placement mirrored = {.x = 4, .flip_x = true};
    assert_ok(kiln_pass_add_tiles(s->pass, sheet, &layer, &mirrored, NULL, &s->error), s->error);
    assert_picture(s, "..GR ..WB GRYY WBYY");
    kiln_placement doubled = {.x = -2, .y = -2, .scale = 2};
    assert_ok(kiln_pass_add_tiles(s->pass, sheet, &layer, &doubled, NULL, &s->error), s->error);
    assert_picture(s, "WW.. WW.. YYRR YYRR");
    assert_ok(kiln_pass_add_tile(s->pass, sheet, 1, 100, NULL, NULL, &s->error), s->error);
    assert_fails(kiln_pass_add_tile(s->pass, sheet, 1, -1, NULL, NULL, &s->error), s->error,
                 KILN_ERROR_ARGUMENT);
    assert_picture(s, ".... .... RG.. BW..");
    canvas_close(s);
}

TEST(an_animation_draws_the_cell_that_its_clip_shows_at_that_time) {
    canvas *s = canvas_open(4, 2, NULL);
    const kiln_clip wave = {kiln_id_of("wave"), kiln_id_of("left"), .loop = true, .frames = blink,
                            .frame_count = 2};
    kiln_sheet_info info = bottom_left;
    info.clips = &wave;
    info.tileset = false;
    kiln_sheet *sheet = make_sheet(s, &info, NULL);
    kiln_animation shown = {wave.name, wave.facing, 99};
    assert_ok(kiln_pass_add_animation(s->pass, sheet, &shown, NULL, NULL, &s->error), s->error);
    shown = (kiln_animation){wave.name, .time_ms = 250};
    assert_ok(
        kiln_pass_add_animation(s->pass, sheet, &shown, &(kiln_placement){.x = 2}, NULL, &s->error),
        s->error);

    shown.facing = kiln_id_of("right");
    assert_fails(kiln_pass_add_animation(s->pass, sheet, &shown, NULL, NULL, &s->error), s->error,
                 KILN_ERROR_NOT_FOUND);
    assert_fails(kiln_pass_add_animation(s->pass, NULL, &shown, NULL, NULL, &s->error), s->error,
                 KILN_ERROR_ARGUMENT);
    assert_picture(s, "YYRG YYBW");
    canvas_close(s);
}

TEST(a_bulk_call_with_one_bad_cell_adds_nothing) {
    canvas *s = canvas_open(4, 2, NULL);
    kiln_sheet *sheet = make_sheet(s, &bottom_left, NULL);
    kiln_sprite sprites[] = {{0, {.x = 0}}, {1, {.x = 2}}, {2, {.x = 0}}};
    add_sprite(s, sheet, 1, NULL, .x = 0);
    assert_fails(kiln_pass_add_sprites(s->pass, sheet, sprites, 3, NULL, &s->error), s->error,
                 KILN_ERROR_NOT_FOUND);
    assert_contains(s->error.message, "\"test:sheet\": there is no cell 2");
    assert_picture(s, "YY.. YY..");
    assert_ok(kiln_pass_add_sprites(s->pass, sheet, sprites, 2, NULL, &s->error), s->error);
    assert_picture(s, "RGYY BWYY");
    canvas_close(s);
}

TEST(what_cannot_draw_a_sprite_is_refused) {
    canvas *s = canvas_open(1, 1, NULL);
    kiln_sheet *sheet = make_sheet(s, &bottom_left, NULL);
    kiln_parameter parameters[] = {PLACEMENT_PARAMETERS};
    kiln_contract instanced = CONTRACT(parameters);
    const kiln_attribute inputs[] = {{.name = "in_Position", .count = 3},
                                     {.name = "in_Texcoord", .count = 2, .per_instance = true}};
    instanced.layout = (kiln_layout){inputs, 2};
    kiln_paint paint = {.material = canvas_material(s, FRAGMENT("", "vec4(1)"), instanced)};
    assert_fails(kiln_pass_add_sprite(s->pass, sheet, 0, NULL, &paint, &s->error), s->error,
                 KILN_ERROR_GEOMETRY);
    assert_fails(kiln_pass_add_sprite(s->pass, NULL, 0, NULL, NULL, &s->error), s->error,
                 KILN_ERROR_ARGUMENT);
    kiln_sheet_options small = {&bottom_left, .texture = kiln_device_get_white(s->gpu->device)};
    assert_null(kiln_sheet_create(&small, &s->error));
    assert_string_equal(s->error.asset, "test:sheet");
    canvas_close(s);
}

/* A and B are on one page, and C on another; ? is the fallback. A before B is kerned by -1. */
static kiln_font *make_font(canvas *s) {
    static const kiln_glyph glyphs[] = {
        {.index = 0, .x = 2, .width = 1, .height = 1, .advance = 1},
        {.index = 3, .advance = 1},
        {.index = 10, .x = 0, .width = 1, .height = 1, .advance = 2},
        {.index = 11, .x = 1, .width = 1, .height = 1, .offset_y = -1, .advance = 1},
        {.index = 12, .page = 1, .width = 1, .height = 1, .advance = 1},
    };
    static const kiln_character characters[] = {{' ', 1}, {'A', 2}, {'B', 3}, {0xC7, 4}};
    static const kiln_kerning kerning = {2, 3, -1};
    static const kiln_font_info info = {.size = 1,
                                        .line_height = 2,
                                        .page_count = 2,
                                        .glyphs = glyphs,
                                        .glyph_count = 5,
                                        .characters = characters,
                                        .character_count = 4,
                                        .kernings = &kerning,
                                        .kerning_count = 1};
    const kiln_texture *pages[] = {gpu_texture(s->gpu, 3, 1, (uint32_t[]){RED, GREEN, WHITE}),
                                   gpu_texture(s->gpu, 1, 1, (uint32_t[]){BLUE})};
    kiln_font *font =
        kiln_font_create(s->gpu->device, &(kiln_font_options){&info, .pages = pages}, &s->error);
    kiln_release(pages[0]);
    kiln_release(pages[1]);
    assert_ok(font, s->error);
    return font;
}

TEST(text_is_one_draw_for_each_page_and_outlives_its_font) {
    canvas *s = canvas_open(5, 4, NULL);
    kiln_font *font = make_font(s);
    assert_ok(
        kiln_pass_add_text(s->pass, font, "AB ÇÇ\nAzB", &(kiln_placement){.y = 3}, NULL, &s->error),
        s->error);
    kiln_release(font);
    assert_picture(s, "R..BB .G... R.W.. ...G.");
    assert_int_equal(kiln_device_get_statistics(s->gpu->device).draws, 2);
    canvas_close(s);
}

TEST(shaped_glyphs_go_where_the_shaper_put_them) {
    canvas *s = canvas_open(4, 4, NULL);
    kiln_font *font = canvas_hold(s, make_font(s));
    const kiln_shaped_glyph shaped[] = {{12, 1, 1}, {10, 0, 0}, {999, 1, 0}};
    kiln_paint clipped = {.clip = &(kiln_clip_region){{0, 0, 3, 4}, 4, 4}};
    assert_ok(kiln_pass_add_glyphs(s->pass, font, shaped, 3, &(kiln_placement){.scale = 2},
                                   &clipped, &s->error),
              s->error);
    assert_picture(s, "..B. ..B. RRW. RRW.");
    canvas_close(s);
}

TEST(a_material_of_triangles_draws_sprites_and_text) {
    canvas *s = canvas_open(4, 2, NULL);
    kiln_parameter parameters[] = {PLACEMENT_PARAMETERS, PARAMETER("image", SAMPLER2D)};
    kiln_contract triangles = CONTRACT(parameters);
    triangles.topology = KILN_TOPOLOGY_TRIANGLES;
    kiln_paint paint = {
        .material = canvas_material(
            s, FRAGMENT("uniform sampler2D image;", "texture(image, uv).grba"), triangles)};
    add_sprite(s, make_sheet(s, &bottom_left, NULL), 0, &paint, .x = 0);
    assert_ok(kiln_pass_add_text(s->pass, canvas_hold(s, make_font(s)), "AB",
                                 &(kiln_placement){.x = 2, .y = 1}, &paint, &s->error),
              s->error);
    assert_picture(s, "GRG. BW.R");
    assert_int_equal(kiln_device_get_statistics(s->gpu->device).draws, 2);
    canvas_close(s);
}

TEST(what_is_scaled_or_stretched_to_nothing_vanishes) {
    canvas *s = canvas_open(2, 2, NULL);
    kiln_sheet *sheet = make_sheet(s, &bottom_left, NULL);
    add_sprite(s, sheet, 0, NULL, .scale = kiln_scale(0));
    add_sprite(s, sheet, 0, NULL, .stretch_x = kiln_scale(0), .stretch_y = 2);
    add_sprite(s, sheet, 0, NULL, .stretch_y = kiln_scale(0));
    canvas_add(s, canvas_packet(s, 0, 0, kiln_scale(0), red));
    assert_picture(s, ".. ..");
    add_sprite(s, sheet, 1, NULL, .scale = kiln_scale(0.5f));
    assert_picture(s, ".. Y.");
    add_sprite(s, sheet, 0, NULL, .x = 0);
    assert_picture(s, "RG BW");
    canvas_close(s);
}

TEST(no_z_hides_anything_in_a_2d_pass) {
    canvas *s = canvas_open(4, 2, NULL);
    kiln_sheet *sheet = make_sheet(s, &bottom_left, NULL);
    const float depths[] = {1, 0.001f, -1.5f, 1000, -1e8f};
    for (size_t i = 0; i < KILN_COUNT(depths); i++) {
        add_sprite(s, sheet, 0, NULL, .z = depths[i]);
        kiln_packet mesh = canvas_packet(s, 2, 0, 2, green);
        mesh.placement.z = depths[i];
        canvas_add(s, mesh);
        assert_picture(s, "RGGG BWGG");
    }
    canvas_close(s);
}

TEST(a_depth_test_in_2d_orders_by_z_and_refuses_one_that_it_would_clip) {
    canvas *s = canvas_open(2, 2, NULL);
    kiln_sheet *sheet = make_sheet(s, &bottom_left, NULL);
    kiln_paint tested = {.state = &(kiln_state){.depth = KILN_COMPARE_LESS, .depth_write = true}};
    add_sprite(s, sheet, 0, &tested, .z = -0.5f);
    add_sprite(s, sheet, 1, &tested, .z = -0.50001f);
    add_sprite(s, sheet, 1, &tested, .x = 1, .z = -0.49999f);
    assert_fails(
        kiln_pass_add_sprite(s->pass, sheet, 1, &(kiln_placement){.z = 1}, &tested, &s->error),
        s->error, KILN_ERROR_ARGUMENT);
    assert_contains(s->error.message, "its z is 1");
    assert_picture(s, "RY BY");
    canvas_close(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cell_is_placed_by_its_pivot_merged_or_not),
        cmocka_unit_test(flipping_mirrors_about_the_pivot_and_keeps_the_winding),
        cmocka_unit_test(tint_and_fade_reach_the_built_in_material_of_either_alpha_kind),
        cmocka_unit_test(the_image_goes_to_the_only_sampler_or_image_or_the_named_key),
        cmocka_unit_test(a_tile_layer_is_laid_out_from_the_top_and_animated_once),
        cmocka_unit_test(an_animation_draws_the_cell_that_its_clip_shows_at_that_time),
        cmocka_unit_test(a_bulk_call_with_one_bad_cell_adds_nothing),
        cmocka_unit_test(what_cannot_draw_a_sprite_is_refused),
        cmocka_unit_test(text_is_one_draw_for_each_page_and_outlives_its_font),
        cmocka_unit_test(shaped_glyphs_go_where_the_shaper_put_them),
        cmocka_unit_test(a_material_of_triangles_draws_sprites_and_text),
        cmocka_unit_test(what_is_scaled_or_stretched_to_nothing_vanishes),
        cmocka_unit_test(no_z_hides_anything_in_a_2d_pass),
        cmocka_unit_test(a_depth_test_in_2d_orders_by_z_and_refuses_one_that_it_would_clip),
    };
    return gpu_run_tests(tests);
}
