#include "tests/compiler/sources/aseprite/art.h"

#define RED 0xFF0000FF
#define GREEN 0x00FF00FF
#define BLUE 0x0000FFFF

static aseprite *with_layers(aseprite_canvas canvas, uint32_t count) {
    aseprite *art = aseprite_new(canvas);
    for (uint32_t i = 0; i < count; i++) {
        aseprite_add_layer(art, (aseprite_layer){0});
    }
    return art;
}

static uint32_t first_pixel(const aseprite *art) {
    return art_pixel(art_render(art, 0, NULL), 0, 0);
}

TEST(cels_stack_from_the_bottom_and_may_overhang_each_edge) {
    aseprite *art = with_layers((aseprite_canvas){3, 3}, 4);
    aseprite_add_cel(art, (aseprite_cel){2, .x = 1, .y = 1, .drawing = ".bw/bbw/www", .raw = true});
    aseprite_add_cel(art, (aseprite_cel){0, .x = -1, .y = -2, .drawing = "www/www/wrr/wry"});
    aseprite_add_cel(art, (aseprite_cel){1, .x = 1, .drawing = "gg/.g"});
    aseprite_add_cel(art, (aseprite_cel){3, .x = 3, .fill = RED});
    assert_art(art, 0, NULL, "rgg/ryb/.bb");
}

TEST(a_picture_is_the_box_around_what_is_visible_whatever_the_canvas) {
    aseprite *art = with_layers((aseprite_canvas){16384, 16384}, 1);
    aseprite_add_cel(art, (aseprite_cel){0, 0, 9000, 7000, "..../..r./.g../...."});
    aseprite_add_cel(art, (aseprite_cel){0, 1, .fill = 0xFFFFFF00, .width = 4, .height = 4});
    aseprite_set_duration(art, 2, 50);
    ase_picture picture = art_render(art, 0, NULL);
    assert_true(picture.x == 9001 && picture.y == 7001);
    assert_true(picture.image.width == 2 && picture.image.height == 2);
    assert_int_equal(art_pixel(picture, 9001, 7002), GREEN);
    assert_int_equal(art_render(art, 1, NULL).image.width, 0);
    assert_int_equal(art_render(art, 2, NULL).image.width, 0);
}

TEST(a_cel_of_many_rows_has_each_in_its_place) {
    enum {
        SIDE = 300
    };
    uint32_t *values = scratch_allocate(SIDE * SIDE * sizeof *values);
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        values[i] = i << 8 | 0xFF;
    }
    aseprite *art = with_layers((aseprite_canvas){SIDE, SIDE}, 1);
    aseprite_add_cel(art, (aseprite_cel){.values = values});
    ase_picture picture = art_render(art, 0, NULL);
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        assert_int_equal(art_pixel(picture, i % SIDE, i / SIDE), values[i]);
    }
}

TEST(a_linked_cel_has_its_origins_pixels_and_user_data) {
    aseprite *art = with_layers((aseprite_canvas){2, 1}, 1);
    aseprite_add_cel(art, (aseprite_cel){0, 0, .drawing = "r", .user.text = "step"});
    aseprite_add_cel(art, (aseprite_cel){0, 1, .drawing = "g"});
    aseprite_add_cel(art, (aseprite_cel){0, 2, .x = 1, .linked = true, .link = 0});
    assert_art(art, 2, NULL, ".r");
    assert_string_equal(art_parse(art)->frames[2].cels.items[0].user.text, "step");
}

TEST(grey_has_a_value_and_an_alpha) {
    aseprite *art = with_layers((aseprite_canvas){1, 1, ASEPRITE_GREY}, 1);
    aseprite_add_cel(art, (aseprite_cel){.fill = 0x4080});
    assert_int_equal(first_pixel(art), 0x40404080);
}

TEST(the_transparent_index_is_a_colour_only_in_the_background) {
    aseprite *art = aseprite_new((aseprite_canvas){4, 1, ASEPRITE_INDEXED, .transparent_index = 2});
    aseprite_set_palette(art, 0, (uint32_t[]){RED, GREEN, BLUE}, 3);
    aseprite_add_layer(art, (aseprite_layer){"back", .background = true});
    aseprite_add_layer(art, (aseprite_layer){"front"});
    aseprite_add_cel(art, (aseprite_cel){0, .drawing = "1122"});
    aseprite_add_cel(art, (aseprite_cel){1, .drawing = "0229"});
    assert_art(art, 0, NULL, "rgbb");
    assert_art(art, 0, "front", "r...");
}

static aseprite *indexed_frames(uint32_t count) {
    aseprite *art = with_layers((aseprite_canvas){2, 1, ASEPRITE_INDEXED}, 1);
    for (uint32_t i = 0; i < count; i++) {
        aseprite_add_cel(art, (aseprite_cel){0, i, .drawing = "12"});
    }
    return art;
}

TEST(a_palette_holds_until_a_later_frame_changes_it) {
    aseprite *art = indexed_frames(4);
    aseprite_set_palette(art, 0, (uint32_t[]){0, RED, GREEN}, 3);
    const uint8_t named_entry[] = {3, 0, 0,   0,   1, 0, 0,   0, 2, 0,   0,   0, [20] = 1, 0,
                                   0, 0, 255, 255, 1, 0, 'b', 0, 0, 255, 255, 0, 255};
    aseprite_add_chunk(art, 2, 0x2019, named_entry, sizeof named_entry);
    aseprite_set_palette(art, 3, (uint32_t[]){0, RED}, 2);
    assert_art(art, 1, NULL, "rg");
    assert_art(art, 2, NULL, "by");
    assert_art(art, 3, NULL, "r.");
}

TEST(old_palettes_count_only_where_there_is_no_new_one) {
    aseprite *art = indexed_frames(3);
    aseprite_add_chunk(art, 0, 0x0004, (uint8_t[]){1, 0, 1, 2, 255, 0, 0, 0, 255, 0}, 10);
    aseprite_add_chunk(art, 1, 0x0011, (uint8_t[]){1, 0, 2, 1, 63, 63, 0}, 7);
    aseprite_set_palette(art, 2, (uint32_t[]){0, BLUE, BLUE}, 3);
    aseprite_add_chunk(art, 2, 0x0004, (uint8_t[]){1, 0, 1, 1, 255, 0, 0}, 7);
    assert_art(art, 0, NULL, "rg");
    assert_art(art, 1, NULL, "ry");
    assert_art(art, 2, NULL, "bb");
}

TEST(the_opacities_of_pixel_cel_and_layer_multiply) {
    aseprite *art = aseprite_new((aseprite_canvas){1, 1});
    aseprite_add_layer(art, (aseprite_layer){.opacity = 128});
    aseprite_add_cel(art, (aseprite_cel){.fill = 0x10203080, .opacity = 128});
    assert_int_equal(first_pixel(art), 0x10203020);
}

/* The top one is red, and is moved by `z_index`. Layer 2 is hidden, and has no cel. */
static uint32_t shown_with(int32_t z_index, uint32_t below) {
    aseprite *art = aseprite_new((aseprite_canvas){1, 1});
    for (uint32_t i = 0; i < 4; i++) {
        aseprite_add_layer(art, (aseprite_layer){.background = i == 0, .hidden = i == 2});
    }
    aseprite_add_cel(art, (aseprite_cel){below, .fill = GREEN});
    aseprite_add_cel(art, (aseprite_cel){3, .fill = RED, .z_index = z_index});
    return first_pixel(art);
}

TEST(a_z_index_counts_hidden_layers_and_stops_at_the_background) {
    assert_int_equal(shown_with(-1, 1), RED);
    assert_int_equal(shown_with(-2, 1), GREEN);
    assert_int_equal(shown_with(-32768, 0), RED);
}

static aseprite *half_opaque_group(bool composed, int32_t z_index) {
    aseprite *art = aseprite_new((aseprite_canvas){2, 1, .composes_groups = composed});
    aseprite_add_layer(art, (aseprite_layer){0});
    aseprite_add_layer(art, (aseprite_layer){"", ASE_LAYER_GROUP, .opacity = 51});
    aseprite_add_layer(art, (aseprite_layer){.depth = 1});
    aseprite_add_layer(art, (aseprite_layer){"", ASE_LAYER_GROUP, .depth = 1});
    aseprite_add_layer(art, (aseprite_layer){.depth = 2});
    aseprite_add_cel(art, (aseprite_cel){0, .drawing = "kk"});
    aseprite_add_cel(art, (aseprite_cel){2, .x = 1, .drawing = "r"});
    aseprite_add_cel(art, (aseprite_cel){4, .x = 1, .drawing = "g", .z_index = z_index});
    return art;
}

TEST(a_group_is_one_picture_only_where_the_file_says_so) {
    assert_art(half_opaque_group(false, 0), 0, NULL, "kg");
    assert_art(half_opaque_group(false, -2), 0, NULL, "kr");
    assert_int_equal(art_pixel(art_render(half_opaque_group(true, 0), 0, NULL), 1, 0), 0x003300FF);
    assert_int_equal(art_pixel(art_render(half_opaque_group(true, -9), 0, NULL), 1, 0), 0x003300FF);
}

/* Each layer of pixels has one, in a column of its own. */
static aseprite *wardrobe(void) {
    const aseprite_layer layers[] = {
        {"body"},
        {"head", ASE_LAYER_GROUP},
        {"hat", .depth = 1},
        {"caf\u00E9/veil", .depth = 1, .hidden = true},
        {"spares", ASE_LAYER_GROUP, .hidden = true},
        {"hat", .depth = 1},
        {"sketch", .reference = true},
    };
    aseprite *art = aseprite_new((aseprite_canvas){5, 1});
    for (uint32_t i = 0, x = 0; i < sizeof layers / sizeof *layers; i++) {
        aseprite_add_layer(art, layers[i]);
        if (layers[i].kind == ASE_LAYER_IMAGE) {
            aseprite_add_cel(art, (aseprite_cel){i, .x = (int32_t)x++, .drawing = "r"});
        }
    }
    return art;
}

TEST(hidden_and_reference_layers_are_not_drawn) {
    assert_art(wardrobe(), 0, NULL, "rr...");
}

TEST(layers_are_chosen_by_name_or_path_hidden_or_not) {
    assert_art(wardrobe(), 0, "body", "r....");
    assert_art(wardrobe(), 0, "hat", ".r.r.");
    assert_art(wardrobe(), 0, "spares/hat,body", "r..r.");
    assert_art(wardrobe(), 0, "head", ".r...");
    assert_art(wardrobe(), 0, "spares", "...r.");
    assert_art(wardrobe(), 0, "head/cafe\u0301/veil", "..r..");
}

TEST(a_name_that_fits_no_drawn_layer_is_pointed_out) {
    const char *const strangers[] = {"sketch", "at", "body/hat", "/body", "Hat", ""};
    kiln_arena arena = {0};
    for (size_t i = 0; i < sizeof strangers / sizeof *strangers; i++) {
        uint32_t unknown = 0;
        const char *const names[] = {"body", strangers[i]};
        assert_null(ase_choose_layers(&arena, art_parse(wardrobe()), names, 2, &unknown));
        assert_int_equal(unknown, 1);
    }
    kiln_arena_free(&arena);
}

static aseprite *with_tiles(aseprite_canvas canvas, aseprite_tileset tileset) {
    aseprite *art = aseprite_new(canvas);
    aseprite_add_tileset(art, (aseprite_tileset){"unused", 1, 1, "./k"});
    aseprite_add_layer(art, (aseprite_layer){.kind = ASE_LAYER_TILEMAP,
                                             .tileset = aseprite_add_tileset(art, tileset)});
    return art;
}

TEST(tiles_flip_diagonally_and_then_across_and_down) {
    const char *const expected[] = {"rg/by", "rb/gy", "by/rg", "gy/rb",
                                    "gr/yb", "br/yg", "yb/gr", "yg/br"};
    for (uint32_t flips = 0; flips < 8; flips++) {
        aseprite *art =
            with_tiles((aseprite_canvas){2, 2}, (aseprite_tileset){"", 2, 2, "../../rg/by"});
        aseprite_add_cel(art, (aseprite_cel){.fill = 1 | flips << 29, .width = 1, .height = 1});
        assert_art(art, 0, NULL, expected[flips]);
    }
}

TEST(a_tilemap_may_overhang_and_its_first_and_unknown_tiles_are_empty) {
    aseprite *art =
        with_tiles((aseprite_canvas){4, 4}, (aseprite_tileset){"", 2, 2, "kk/kk/rg/by/ww/w."});
    aseprite_add_cel(art, (aseprite_cel){.x = -1, .y = -3, .drawing = "222/121/091/121"});
    assert_art(art, 0, NULL, "yw.b/...r/...b/gwwr");
}

TEST(indexed_tiles_take_their_frames_palette) {
    aseprite *art = with_tiles((aseprite_canvas){3, 1, ASEPRITE_INDEXED, .transparent_index = 1},
                               (aseprite_tileset){"", 1, 1, "1/0/1"});
    aseprite_set_palette(art, 0, (uint32_t[]){RED, BLUE}, 2);
    aseprite_set_palette(art, 1, (uint32_t[]){GREEN, BLUE}, 2);
    aseprite_add_cel(art, (aseprite_cel){.drawing = "012"});
    aseprite_add_cel(art, (aseprite_cel){.frame = 1, .linked = true});
    assert_art(art, 0, NULL, ".r.");
    assert_art(art, 1, NULL, ".g.");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cels_stack_from_the_bottom_and_may_overhang_each_edge),
        cmocka_unit_test(a_picture_is_the_box_around_what_is_visible_whatever_the_canvas),
        cmocka_unit_test(a_cel_of_many_rows_has_each_in_its_place),
        cmocka_unit_test(a_linked_cel_has_its_origins_pixels_and_user_data),
        cmocka_unit_test(grey_has_a_value_and_an_alpha),
        cmocka_unit_test(the_transparent_index_is_a_colour_only_in_the_background),
        cmocka_unit_test(a_palette_holds_until_a_later_frame_changes_it),
        cmocka_unit_test(old_palettes_count_only_where_there_is_no_new_one),
        cmocka_unit_test(the_opacities_of_pixel_cel_and_layer_multiply),
        cmocka_unit_test(a_z_index_counts_hidden_layers_and_stops_at_the_background),
        cmocka_unit_test(a_group_is_one_picture_only_where_the_file_says_so),
        cmocka_unit_test(hidden_and_reference_layers_are_not_drawn),
        cmocka_unit_test(layers_are_chosen_by_name_or_path_hidden_or_not),
        cmocka_unit_test(a_name_that_fits_no_drawn_layer_is_pointed_out),
        cmocka_unit_test(tiles_flip_diagonally_and_then_across_and_down),
        cmocka_unit_test(a_tilemap_may_overhang_and_its_first_and_unknown_tiles_are_empty),
        cmocka_unit_test(indexed_tiles_take_their_frames_palette),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
