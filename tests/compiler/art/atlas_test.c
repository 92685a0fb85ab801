/* What goes on which page, and what lies there. */
#include "tests/compiler/art/arts.h"

#define FOLDER "'sources': [{'folder': 'f'}]"

TEST(cells_are_trimmed_and_equal_ones_shared) {
    scratch tree = art_tree("'sources': [{'file': '*.ase'}]");
    write_frames(tree, "a.ase", WORDS("..../.rg./....", "..../..../..rg", "..../..../...."));
    write_frames(tree, "b.ase", WORDS("rg", "gr"));
    baked result = bake_cleanly(tree);
    const kiln_place *a = baked_sheet(result, "t:a")->places;
    const kiln_place *b = baked_sheet(result, "t:b")->places;
    assert_true(a[0].width == 2 && a[0].height == 1 && a[0].trim_x == 1 && a[0].trim_y == 1);
    assert_true(a[1].x == a[0].x && a[1].y == a[0].y && a[1].trim_x == 2 && a[1].trim_y == 2);
    assert_true(a[2].width == 0 && a[2].frame_width == 4);
    assert_true(b[0].x == a[0].x && b[0].y == a[0].y);
    assert_true(b[1].x != a[0].x || b[1].y != a[0].y);
}

TEST(art_with_nothing_to_show_still_has_a_page) {
    scratch tree = art_tree(FOLDER);
    write_picture(tree, "f/a.png", "../..");
    assert_string_equal(baked_drawing(bake_cleanly(tree), "t:a", 0), "../..");
}

static uint32_t clamped(uint32_t position, uint32_t start, uint32_t size) {
    return position < start ? start : position < start + size ? position : start + size - 1;
}

static void assert_bordered(const bitmap *page, const kiln_place *place, uint32_t border) {
    require(place->x >= border && place->x + place->width + border <= page->width &&
                place->y >= border && place->y + place->height + border <= page->height,
            "a border leaves the page");
    for (uint32_t y = place->y - border; y < place->y + place->height + border; y++) {
        for (uint32_t x = place->x - border; x < place->x + place->width + border; x++) {
            assert_memory_equal(bitmap_at(page, x, y),
                                bitmap_at(page, clamped(x, place->x, place->width),
                                          clamped(y, place->y, place->height)),
                                4);
        }
    }
}

TEST(random_frames_keep_their_pixels_within_borders_of_their_edges) {
    for (uint32_t border = 1; border <= 8; border *= 8) {
        scratch tree =
            art_tree(border == 1 ? FOLDER : "'texture_options': {'extrude': 8}, " FOLDER);
        uint64_t seed = border;
        const uint8_t *sources[40];
        for (int i = 0; i < 40; i++) {
            int width = 1 + (int)random_below(&seed, 30);
            sources[i] = write_noise(tree, scratch_format("f/a_%d.png", i), width,
                                     1 + (int)random_below(&seed, 30), seed);
        }
        baked result = bake_cleanly(tree);
        bitmap page = baked_level(result, "atlas:t/0", 0);
        for (uint32_t i = 0; i < 40; i++) {
            const kiln_place *place = &baked_sheet(result, "t:a")->places[i];
            assert_bordered(&page, place, border);
            assert_true(place->x % border == 0 && place->y % 2 == 0);
            bitmap frame = baked_frame(result, "t:a", i);
            for (size_t at = 0; at < bitmap_size(&frame); at += 4) {
                assert_int_equal(frame.pixels[at + 3], sources[i][at + 3]);
                assert_true(!sources[i][at + 3] || !memcmp(frame.pixels + at, sources[i] + at, 3));
            }
        }
        assert_true(border == 1 || baked_image(result, "atlas:t/0")->level_count == 4);
    }
}

static bitmap with_hidden_blue(const char *options) {
    scratch tree = art_tree(scratch_format("'texture_options': %s, " FOLDER, options));
    static const uint8_t pixels[] = {255, 0, 0, 128, 0, 0, 255, 0, 255, 0, 0, 255, 0, 0, 255, 0};
    scratch_write_png(tree, "graphics/f/a.png", 4, 1, pixels);
    return baked_frame(bake_cleanly(tree), "t:a", 0);
}

TEST(hidden_colour_is_bled_over_unless_it_may_be_data) {
    static const uint8_t bled[] = {255, 0, 0, 128, 255, 0, 0, 0, 255, 0, 0, 255, 0, 0, 0, 0};
    static const uint8_t exact[] = {255, 0, 0, 128, 0, 0, 255, 0, 255, 0, 0, 255, 0, 0, 255, 0};
    static const uint8_t multiplied[] = {128, 0, 0, 128, 0, 0, 0, 0, 255, 0, 0, 255, 0, 0, 0, 0};
    assert_memory_equal(with_hidden_blue("{}").pixels, bled, 16);
    assert_memory_equal(with_hidden_blue("{'bleed': false}").pixels, exact, 16);
    assert_memory_equal(with_hidden_blue("{'color_space': 'linear'}").pixels, exact, 16);
    assert_memory_equal(with_hidden_blue("{'premultiply': true}").pixels, multiplied, 16);
}

TEST(atlases_and_options_keep_cells_on_separate_pages) {
    scratch tree = art_tree("'sources': [{'file': 'a.ase'}, {'file': 'b.ase', 'atlas': 'ui'},"
                            " {'file': 'c.ase', 'texture_options': {'mipmaps': false}}]");
    tree_write_index(tree, "art.json", "other.json");
    scratch_write_json(tree, "graphics/other.json",
                       "{'asset_class': 'art', 'version': '2.0+kiln', 'namespace': 'u', 'sources':"
                       " [{'file': 'a.ase'}, {'file': 'b.ase', 'atlas': 'ui'}]}");
    for (const char *const *name = WORDS("a.ase", "b.ase", "c.ase"); *name; name++) {
        write_frames(tree, *name, WORDS("rg"));
    }
    baked result = bake_cleanly(tree);
    assert_string_equal(baked_image_ids(result), "atlas:t/0 atlas:t/1 atlas:u/0 atlas:ui/0 ");
    assert_string_equal(baked_sheet(result, "u:b")->pages->text, "atlas:ui/0");
    assert_int_equal(baked_image(result, baked_sheet(result, "t:c")->pages->text)->level_count, 1);
}

TEST(a_cell_larger_than_a_page_has_its_own) {
    scratch tree = art_tree(FOLDER);
    scratch_write_solid_png(tree, "graphics/f/a_1.png", 5000, 3, RED);
    scratch_write_solid_png(tree, "graphics/f/a_2.png", 4092, 3, GREEN);
    write_picture(tree, "f/a_3.png", "b");
    baked result = bake_cleanly(tree);
    const kiln_sheet_info *sheet = baked_sheet(result, "t:a");
    const kiln_image_info *own = baked_image(result, sheet->pages[sheet->places[0].page].text);
    assert_true(own->width == 5000 && own->height == 3 && sheet->page_count == 2);
    assert_int_equal(baked_image(result, sheet->pages[sheet->places[1].page].text)->width, 4096);
    assert_string_equal(baked_drawing(result, "t:a", 2), "b");
}

TEST(tiny_frames_on_a_huge_canvas_take_a_tiny_page_and_little_memory) {
    scratch tree = art_tree("'sources': [{'file': 'a.ase'}]");
    aseprite *file = aseprite_new((aseprite_canvas){16000, 9000});
    uint32_t layer = aseprite_add_layer(file, (aseprite_layer){"spark"});
    for (uint32_t i = 0; i < 60; i++) {
        aseprite_add_cel(file, (aseprite_cel){layer, i, 200 * (int)i, 100 * (int)i,
                                              .fill = i << 24 | 255, .width = 6, .height = 6});
    }
    aseprite_write(file, tree, "graphics/a.ase");
    assert_true(kiln_image_size(baked_image(bake_cleanly(tree), "atlas:t/0")) < 32 << 10);

    write_art(tree, "'sources': [{'file': 'a.ase', 'atlas': false}]");
    assert_diagnosed(tree, "limit art.json /sources/0/file", "not trimmed");
}

static scratch grid_tree(const char *members) {
    scratch tree = scratch_new();
    tree_write_index(tree, "s.json");
    write_picture(tree, "s.png", "r.../...g");
    write_sheets(
        tree, "s.json",
        scratch_format("%s 'texture': 's.png', 'sprites': {'s': {" GRID(2, 2, 1, 2) "}}", members));
    return tree;
}

TEST(a_grid_joins_an_atlas_only_when_it_is_asked_to) {
    const compile_options all = {.atlas = true};
    assert_string_equal(baked_image_ids(bake_cleanly(grid_tree(""))), "graphics/s.png ");
    assert_string_equal(baked_image_ids(bake_with(grid_tree("'atlas': false,"), all)),
                        "graphics/s.png ");
    assert_string_equal(baked_image_ids(bake_with(grid_tree(""), all)), "atlas:t/0 ");
    baked result = bake_cleanly(grid_tree("'atlas': 'x', 'filter': 'nearest',"));
    const kiln_sheet_info *sheet = baked_sheet(result, "t:s");
    assert_string_equal(baked_image_ids(result), "atlas:x/0 ");
    assert_string_equal(sheet->image.text, "graphics/s.png");
    assert_true(sheet->image_width == 4 && sheet->filter == KILN_FILTER_NEAREST);
    assert_true(sheet->places[1].pivot_x == 1 && sheet->places[1].width == 1);
    assert_string_equal(baked_drawing(result, "t:s", 1), "../.g");
}

TEST(a_grid_on_an_atlas_gets_the_warnings_that_it_would_off_it) {
    scratch tree = scratch_new();
    tree_write_index(tree, "s.json", "look.json");
    write_material(tree, "look.json", "look", "'state': {'blend': 'premultiplied_alpha'}");
    write_sheets(tree, "s.json",
                 "'atlas': true, 'shader': 't:look', 'texture': 's.png',"
                 " 'sprites': {'s': {" GRID(2, 1, 1, 1) "}}");
    write_picture(tree, "s.png", "rr");
    bake_cleanly(tree);
    write_picture(tree, "s.png", "r.");
    assert_diagnosed(tree, "alpha-mismatch s.json /sprites/s", "straight alpha");

    tree_write_index(tree, "s.json");
    write_sheets(tree, "s.json",
                 "'atlas': true, 'texture': 's.png', 'sprites': {'s': {" GRID(
                     1, 1, 1, 2) ","
                                 " 'animations': {'a': {'loop': true, 'frames':"
                                 " [{'cell': {'index': 1}, 'duration_ms': 1}]}}}}");
    assert_diagnosed(tree, "transparent-cell", "cell 1");
}

static void assert_kept_off(scratch tree, const char *reason) {
    write_picture(tree, "a.png", "r./..");
    write_frames(tree, "b.ase", WORDS("r./..", "../.."));
    baked result = bake_cleanly(tree);
    const kiln_sheet_info *grid = baked_sheet(result, "t:a");
    const kiln_sheet_info *frames = baked_sheet(result, "t:b");
    assert_string_equal(baked_image_ids(result), "atlas:t:b/0 atlas:t:b/1 graphics/a.png ");
    assert_true(grid->page_count == 0 && frames->places[0].width == 2);
    assert_int_equal(baked_image(result, "atlas:t:b/1")->width, 2);
    assert_string_equal(baked_drawing(result, "t:b", 0), "r./..");
    assert_true(!reason == !grid->off_atlas_reason && !reason == !frames->off_atlas_reason);
    assert_true(!reason || (frames->off_atlas_reason && strstr(frames->off_atlas_reason, reason)));
}

#define TWO "'sources': [{'file': 'a.png'}, {'file': 'b.ase'}]"

TEST(a_sheet_that_could_not_be_drawn_from_an_atlas_stays_off_it) {
    assert_kept_off(art_tree("'atlas': false, " TWO), NULL);

    scratch tree = art_tree("'shader': 't:look', " TWO);
    tree_write_index(tree, "art.json", "look.json");
    write_material(tree, "look.json", "look", "'sampling': {'art': {'wrap_u': 'repeat'}}");
    assert_kept_off(tree, "repeats");

    write_material(tree, "look.json", "look", "'state': {}");
    scratch_write(tree, "graphics/f",
                  "#version 330 core\nuniform sampler2D art;\nout vec4 color;\n"
                  "float kiln_cell;\nvec4 look(sampler2D any) { return texture(any, vec2(0)); }\n"
                  "void main() { kiln_cell = 1.0; color = kiln_cell * look(art); }\n");
    assert_kept_off(tree, "\"t:look\" cannot be converted");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cells_are_trimmed_and_equal_ones_shared),
        cmocka_unit_test(art_with_nothing_to_show_still_has_a_page),
        cmocka_unit_test(random_frames_keep_their_pixels_within_borders_of_their_edges),
        cmocka_unit_test(hidden_colour_is_bled_over_unless_it_may_be_data),
        cmocka_unit_test(atlases_and_options_keep_cells_on_separate_pages),
        cmocka_unit_test(a_cell_larger_than_a_page_has_its_own),
        cmocka_unit_test(tiny_frames_on_a_huge_canvas_take_a_tiny_page_and_little_memory),
        cmocka_unit_test(a_grid_joins_an_atlas_only_when_it_is_asked_to),
        cmocka_unit_test(a_grid_on_an_atlas_gets_the_warnings_that_it_would_off_it),
        cmocka_unit_test(a_sheet_that_could_not_be_drawn_from_an_atlas_stays_off_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
