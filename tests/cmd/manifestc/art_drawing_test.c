/* Art that was baked, as real GL draws it. */
#include "tests/cmd/manifestc/helpers.h"
#include "tests/compiler/art/arts.h"
#include "tests/support/gpu.h"

#define SIDE 32

/* Cell 1 of t:s, between pixels, over grey. */
static const uint8_t *drawn_at(scratch tree, bool atlas, float scale) {
    baked result = bake_with(tree, (compile_options){.atlas = atlas});
    require(result.ok, "the build said:\n%s", result.said);
    gpu *gpu = gpu_open(SIDE, SIDE, NULL);
    kiln_error error;
    kiln_layer layer = {.path = scratch_path(tree, OUTPUT)};
    kiln_library *library = kiln_library_create(
        &(kiln_library_options){.device = gpu->device, .layers = &layer, .layer_count = 1}, &error);
    assert_ok(library, error);
    const kiln_sheet *sheet =
        kiln_generation_find_sheet(kiln_library_update(library), kiln_id_of("t:s"), &error);
    kiln_placement at = {.x = 16.25f, .y = 15.5f, .scale = scale};
    assert_ok(
        kiln_pass_add_sprite(gpu_begin(gpu, 0.5f, 0.5f, 0.5f, 1), sheet, 1, &at, NULL, &error),
        error);
    gpu_play(gpu);
    uint8_t *pixels = memcpy(scratch_allocate(4 * SIDE * SIDE), gpu->pixels, 4 * SIDE * SIDE);
    kiln_library_destroy(library);
    gpu_close(gpu);
    return pixels;
}

static const uint8_t *drawn(scratch tree, bool atlas) {
    return drawn_at(tree, atlas, 5);
}

static void assert_alike(const uint8_t *one, const uint8_t *other) {
    int painted = 0;
    for (int i = 0; i < 4 * SIDE * SIDE; i++) {
        require(abs(one[i] - other[i]) <= 2, "pixel %d has %d and %d", i / 4, one[i], other[i]);
        painted += abs(one[i] - one[i % 4]) > 64;
    }
    assert_true(painted > 25);
}

static scratch grid_tree(const char *members) {
    scratch tree = scratch_new();
    tree_write_index(tree, "s.json");
    write_picture(tree, "s.png", "bbbb..../bbbb.rg./bbbb.w.w/bbbb....");
    write_sheets(
        tree, "s.json",
        scratch_format("%s 'texture': 's.png', 'sprites': {'s': {" GRID(4, 4, 1, 2) "}}", members));
    return tree;
}

TEST(an_atlas_changes_no_picture) {
    for (const char *const *members =
             WORDS("", "'filter': 'nearest',", "'texture_options': {'premultiply': true},",
                   "'texture_options': {'bleed': false},");
         *members; members++) {
        scratch tree = grid_tree(*members);
        assert_alike(drawn(tree, false), drawn(tree, true));
    }
}

TEST(no_neighbour_on_the_page_shows_at_any_size) {
    scratch tree = art_tree("'pivot': {'x': 0.5, 'y': 0.5}, 'sources': [{'folder': 'f'}]");
    for (int i = 0; i < 9; i++) {
        scratch_write_solid_png(tree, scratch_format("graphics/f/s_%d.png", i), 21 + (i + 3) % 9,
                                27, i == 1 ? GREEN : RED);
    }
    for (int size = 1; size < 16; size += 2) {
        const uint8_t *pixels = drawn_at(tree, false, (float)size / 12);
        int green = 0;
        for (const uint8_t *pixel = pixels; pixel < pixels + 4 * SIDE * SIDE; pixel += 4) {
            assert_true(pixel[0] == pixel[2] && (pixel[1] == 255 || pixel[1] == pixel[0]));
            green += pixel[1] == 255;
        }
        assert_true(green > 0);
    }
}

/* Gives the material of tree_write_shader a second image. */
static void add_normal_map(scratch tree) {
    static const char *const edits[][3] = {
        {"graphics/t.frag", "void main", "uniform sampler2D normals;\nvoid main"},
        {"graphics/look.json", "'parameters': [",
         "'images': {'normals': 'n.png'}, 'parameters': [{'key': 'normals', 'type': "
         "'sampler2d'}, "},
        {"graphics/look.json", "'parameters': {", "'parameters': {'normals': 'normals', "},
        {"graphics/look.json", "'2.0'", "'2.0+kiln'"},
    };
    for (size_t i = 0; i < sizeof edits / sizeof *edits; i++) {
        edit_file(tree, edits[i][0], edits[i][1], edits[i][2]);
    }
    write_picture(tree, "n.png", "kkkkrgbr/kkkkgbrg/kkkkbrgb/kkkkrgbr");
}

TEST(a_second_image_keeps_the_sources_uvs) {
    scratch tree = grid_tree("'shader': 't:material',");
    tree_write_index(tree, "s.json", "look.json");
    tree_write_shader(tree, "look.json", "t",
                      "vec4(texture(normals, v_uv).rgb, texture(u_image, v_uv).a)");
    add_normal_map(tree);
    assert_alike(drawn(tree, false), drawn(tree, true));
    assert_string_equal(baked_image_ids(bake_with(tree, (compile_options){.atlas = true})),
                        "atlas:t/0 graphics/n.png ");
}

TEST(a_shader_that_cannot_be_converted_draws_frames_all_the_same) {
    scratch tree = art_tree("'shader': 't:material', 'pivot': {'x': 0.5, 'y': 0.5},"
                            " 'sources': [{'file': 's.ase'}]");
    tree_write_index(tree, "art.json", "look.json");
    write_frames(tree, "s.ase", WORDS("bbbb/bbbb/bbbb/bbbb", "..../.rg./.w.w/...."));
    tree_write_shader(tree, "look.json", "t", "texture(u_image, v_uv)");
    const uint8_t *from_atlas = drawn(tree, false);
    edit_file(tree, "graphics/t.frag", "void main", "float kiln_cell;\nvoid main");
    assert_non_null(baked_sheet(bake_cleanly(tree), "t:s")->off_atlas_reason);
    assert_alike(from_atlas, drawn(tree, false));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_atlas_changes_no_picture),
        cmocka_unit_test(no_neighbour_on_the_page_shows_at_any_size),
        cmocka_unit_test(a_second_image_keeps_the_sources_uvs),
        cmocka_unit_test(a_shader_that_cannot_be_converted_draws_frames_all_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
