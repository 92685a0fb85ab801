#include "tests/cmd/manifestc/helpers.h"

#include "runtime/base/checked.h"
#include "runtime/format/layout.h"

static const char *inspect_json(scratch tree) {
    const process *inspect = run_manifestc(tree, "inspect", tree_bake(tree, "a.kcat"), "--json");
    assert_status(inspect, 0);
    return inspect->out;
}

TEST(verify_accepts_a_catalogue_and_notices_a_changed_missing_or_added_byte) {
    scratch tree = tree_sample();
    assert_status(run_manifestc(tree, "verify", tree_bake(tree, "a.kcat")), 0);
    size_t size;
    char *bytes = scratch_read(tree, "a.kcat", &size);
    for (size_t at = 0; at < size; at += 61) {
        bytes[at] ^= 0x10;
        scratch_write_bytes(tree, "b.kcat", bytes, size);
        bytes[at] ^= 0x10;
        assert_status(run_manifestc(tree, "verify", "b.kcat"), 1);
    }
    for (size_t length = size - 1; length <= size + 1; length += 2) {
        scratch_write_bytes(tree, "b.kcat", bytes, length);
        assert_status(run_manifestc(tree, "verify", "b.kcat"), 1);
    }
}

TEST(what_is_no_catalogue_is_refused_by_name) {
    scratch tree = tree_sample();
    tree_bake(tree, "a.kcat");
    const char *const names[] = {"absent.kcat", "graphics", "graphics/hero.png"};
    for (size_t i = 0; i < KILN_COUNT(names); i++) {
        const process *refusals[] = {
            run_manifestc(tree, "verify", names[i]),
            run_manifestc(tree, "inspect", names[i]),
            run_manifestc(tree, "extract", names[i], "x", "-o", "x.png"),
            run_manifestc(tree, "diff", "a.kcat", names[i]),
        };
        for (size_t j = 0; j < KILN_COUNT(refusals); j++) {
            assert_status(refusals[j], 1);
            assert_contains(refusals[j]->err, names[i]);
            assert_string_equal(refusals[j]->out, "");
        }
    }
}

TEST(inspect_json_fills_in_defaults_and_keeps_empty_arrays) {
    assert_json_has(
        inspect_json(tree_sample()),
        "{'format_version': 2, 'programs': [{'id': 'fx:program', 'glsl_version': 330}],"
        " 'materials': [{'id': 'fx:material', 'program': 'fx:program', 'topology': "
        "'triangle_strip',"
        "   'state': {'blend': 'straight_alpha', 'depth': 'disabled', 'depth_write': false,"
        "     'cull': 'none'}, 'policies': [{'key': 'image', 'sampling': {'mipmaps': 'none'}}]}],"
        " 'images': [{'path': 'graphics/hero.png', 'width': 8, 'height': 4, 'level_count': 4}],"
        " 'sprites': [{'id': 'world:hero', 'image': 'graphics/hero.png', 'cells': 2,"
        "   'pivot': {'x': 0, 'y': 1}, 'clips': [{'name': 'walk', 'facing': null, 'loop': true,"
        "     'frames': [{'cell': 0, 'duration_ms': 100}, {'cell': 1, 'duration_ms': 150}]}]}],"
        " 'tilesets': [], 'fonts': [], 'styles': []}");
}

TEST(inspect_json_expands_profiles_and_gives_numbers_as_they_were_written) {
    scratch tree = tree_sample();
    edit_file(
        tree, "graphics/fx.json", "'parameters': [",
        "'parameters': [{'key': 'k', 'type': 'vec2', 'required': false, 'default': [0.1, 3]},");
    edit_file(tree, "graphics/fx.json", "'parameters': {", "'parameters': {'k': 'u_absent',");
    tree_write_sheets(
        tree, "world.json", "world",
        "'texture': 'hero.png', 'animation_profiles': {'p': {'facings': {'up': 1}, 'clips': {"
        "  'fly': {'row_offset': 0, 'columns': [1], 'frame_duration_ms': 7, 'loop': false}}}},"
        "'sprites': {'bat': {'animation_profile': 'p', 'pivot': {'x': 0.3, 'y': 0.7},"
        "  " GRID(2, 2, 2,
                  4) "}},"
                     "'tilesets': {'ground': {'animations': {'ripple': {'target': {'index': 1}, "
                     "'loop': true,"
                     "    'frames': [{'cell': {'index': 0}, 'duration_ms': 4294967295}]}},"
                     "  'autotiles': {'meadow': {'type': 'wang-corner', 'slot_order': ['north', "
                     "'north_east',"
                     "    'east', 'south_east', 'south', 'south_west', 'west', 'north_west'],"
                     "    'terrains': [{'id': 3, 'name': 'grass', 'color': '#12AB34'}],"
                     "    'tiles': [{'cell': {'index': 1}, 'wang': [0, 3, 0, 0, 0, 3, 0, 3]}]}},"
                     "  " GRID(4, 4, 1, 2) "}}");
    assert_json_has(
        inspect_json(tree),
        "{'materials': [{'parameters': [{'key': 'k', 'default_value': [0.1, 3]}, {}, {}, {}, {}]}],"
        " 'sprites': [{'cells': 8, 'pivot': {'x': 0.3, 'y': 0.7}, 'material': null, 'clips': ["
        "   {'name': 'fly', 'facing': 'up', 'frames': [{'cell': 5, 'duration_ms': 7}]}]}],"
        " 'tilesets': [{'id': 'world:ground', 'clips': [{'name': 'ripple', 'target': 1,"
        "     'frames': [{'duration_ms': 4294967295}]}],"
        "   'autotiles': [{'name': 'meadow', 'type': 'wang-corner',"
        "     'terrains': [{'id': 3, 'color': '#12AB34FF', 'representative': null}],"
        "     'tiles': [{'cell': 1, 'weight': 1, 'wang': [0, 3, 0, 0, 0, 3, 0, 3]}]}]}]}");
}

TEST(inspect_lists_the_largest_image_first_and_counts_shared_pixels_once) {
    scratch tree = tree_sample();
    write_noise_png(tree, "graphics/big/a.png", 64, 1);
    write_noise_png(tree, "graphics/big/b.png", 64, 1);
    write_noise_png(tree, "graphics/a\033.png", 16, 2);
    assert_status(run_manifestc(tree, "build", ".", "-o", "a.kcat", "--compress", "none"), 0);
    const char *text = run_manifestc(tree, "inspect", "a.kcat")->out;
    assert_lacks(text, "\033");
    assert_contains(text, "2 cells of 4x4, 1 clip, on graphics/hero.png");
    /* 64x64 and its mips are 5,461 pixels of 4 bytes. */
    assert_contains(text, "size\n    21.3 KiB    21.3 KiB  64x64        graphics/big/a.png\n");
    assert_contains(text, "shared    21.3 KiB  64x64        graphics/big/b.png\n");
    double share = 100.0 * 5461 * 4 / (double)status_of(tree, "a.kcat").st_size;
    assert_contains(text, scratch_format("21.3 KiB  %5.1f%%    graphics/big/\n", share));
}

TEST(inspect_says_why_a_material_does_not_merge) {
    scratch tree = tree_sample();
    tree_write_index(tree, "fx.json");
    scratch_remove(tree, "graphics/hero.png");
    kiln_error error;
    kiln_catalogue *baked =
        kiln_catalogue_open(&(kiln_catalogue_options){.path = tree_bake(tree, "a.kcat")}, &error);
    assert_ok(baked, error);
    assert_lacks(run_manifestc(tree, "inspect", "a.kcat")->out, "do not merge");

    kiln_contents contents = *kiln_catalogue_get_contents(baked);
    kiln_material_info material = contents.materials[0];
    material.unmerged_reason = "it reads gl_VertexID";
    contents.materials = &material;
    const kiln_allocator allocator = {0};
    kiln_buffer metadata = {0};
    uint8_t *file = scratch_allocate(1 << 16);
    assert_ok(
        kiln_contents_encode(&contents, KILN_HEADER_SIZE, file, &metadata, &allocator, &error),
        error);
    memcpy(file + KILN_HEADER_SIZE, metadata.data, metadata.size);
    scratch_write_bytes(tree, "b.kcat", file, KILN_HEADER_SIZE + metadata.size);
    kiln_buffer_free(&metadata, &allocator);
    kiln_release(baked);
    assert_contains(run_manifestc(tree, "inspect", "b.kcat")->out,
                    "4 parameters\n    its draws do not merge: it reads gl_VertexID\n");
}

TEST(a_font_is_listed_and_named_in_the_header) {
    scratch tree = scratch_new();
    tree_write_index(tree, "ui.json");
    assert_status(run_program("cp", "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
                              scratch_path(tree, "graphics/body.ttf")),
                  0);
    scratch_write_json(tree, "graphics/ui.json",
                       "{'asset_class': 'font', 'version': '2.0+kiln', 'namespace': 'ui', 'fonts':"
                       " {'body': {'file': 'body.ttf', 'size': 12, 'ranges': ['U+0020-0022']}}}");
    assert_json_has(inspect_json(tree),
                    "{'fonts': [{'id': 'ui:body', 'size': 12,"
                    " 'characters': [{'codepoint': 32}, {}, {'codepoint': 34}]}]}");
    assert_contains(run_manifestc(tree, "inspect", "a.kcat")->out,
                    "12 px, 3 characters, 20 glyphs, 1 page");
    assert_status(run_manifestc(tree, "build", ".", "-o", "a.kcat", "--header", "a.h"), 0);
    assert_contains(scratch_read(tree, "a.h", NULL), "#define FONT_UI_BODY ");
}

TEST(a_cube_is_extracted_as_six_upright_faces_and_named_in_the_header) {
    scratch tree = scratch_new();
    tree_write_index(tree, "sky.json");
    scratch_write_json(tree, "graphics/sky.json",
                       "{'asset_class': 'image', 'version': '2.0+kiln', 'namespace': 'sky',"
                       " 'cubes': {'day': {'faces': {'positive_x': '0.png', 'negative_x': '1.png',"
                       "   'positive_y': '2.png', 'negative_y': '3.png', 'positive_z': '4.png',"
                       "   'negative_z': '5.png'}}}}");
    uint32_t faces[6][4];
    for (uint32_t i = 0; i < 6; i++) {
        for (uint32_t j = 0; j < 4; j++) {
            faces[i][j] = 0x09070503 * (1 + i * 4 + j);
        }
        scratch_write_png(tree, scratch_format("graphics/%u.png", i), 2, 2, faces[i]);
    }
    assert_status(run_manifestc(tree, "build", ".", "-o", "a.kcat", "--header", "a.h"), 0);
    assert_contains(scratch_read(tree, "a.h", NULL), "#define CUBE_SKY_DAY ");
    assert_status(run_manifestc(tree, "extract", "a.kcat", "sky:day", "-o", "x.png"), 0);
    int width;
    int height;
    const uint8_t *pixels = scratch_read_png(tree, "x.png", &width, &height);
    assert_true(width == 2 && height == 12);
    assert_memory_equal(pixels, faces, sizeof faces);
}

TEST(extract_gives_the_source_pixels_back) {
    scratch tree = tree_sample();
    write_noise_png(tree, "graphics/a b/é.png", 13, 5);
    tree_bake(tree, "a.kcat");
    assert_status(run_manifestc(tree, "extract", "a.kcat", "./graphics/a b/é.png", "-o", "x.png"),
                  0);
    int width;
    int height;
    const uint8_t *expected = scratch_read_png(tree, "graphics/a b/é.png", &width, &height);
    const uint8_t *actual = scratch_read_png(tree, "x.png", &width, &height);
    assert_true(width == 13 && height == 13);
    for (int i = 0; i < 13 * 13 * 4; i++) {
        bool bled = i % 4 < 3 && expected[i | 3] == 0;
        assert_true(bled || actual[i] == expected[i]);
    }
}

TEST(extract_suggests_a_path_and_reports_what_it_cannot_write) {
    scratch tree = tree_sample();
    tree_bake(tree, "a.kcat");
    const char *const slips[] = {"Hero.png", "graphics/herp.png"};
    for (size_t i = 0; i < KILN_COUNT(slips); i++) {
        const process *extract = run_manifestc(tree, "extract", "a.kcat", slips[i], "-o", "x.png");
        assert_status(extract, 1);
        assert_contains(extract->err, "did you mean \"graphics/hero.png\"?");
    }
    const char *const outputs[] = {"graphics", "./a.kcat"};
    for (size_t i = 0; i < KILN_COUNT(outputs); i++) {
        const process *extract =
            run_manifestc(tree, "extract", "a.kcat", "graphics/hero.png", "-o", outputs[i]);
        assert_status(extract, 1);
        assert_contains(extract->err, scratch_format("%s: error: ", outputs[i]));
    }
    assert_status(run_manifestc(tree, "verify", "a.kcat"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(verify_accepts_a_catalogue_and_notices_a_changed_missing_or_added_byte),
        cmocka_unit_test(what_is_no_catalogue_is_refused_by_name),
        cmocka_unit_test(inspect_json_fills_in_defaults_and_keeps_empty_arrays),
        cmocka_unit_test(inspect_json_expands_profiles_and_gives_numbers_as_they_were_written),
        cmocka_unit_test(inspect_lists_the_largest_image_first_and_counts_shared_pixels_once),
        cmocka_unit_test(inspect_says_why_a_material_does_not_merge),
        cmocka_unit_test(a_font_is_listed_and_named_in_the_header),
        cmocka_unit_test(a_cube_is_extracted_as_six_upright_faces_and_named_in_the_header),
        cmocka_unit_test(extract_gives_the_source_pixels_back),
        cmocka_unit_test(extract_suggests_a_path_and_reports_what_it_cannot_write),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
