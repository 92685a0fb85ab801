/* Files that were damaged by accident, and files that were made to mislead. */
#include "tests/runtime/catalogue/sample.h"

#include "runtime/catalogue/catalogue.h"
#include "runtime/format/bytes.h"
#include "runtime/format/layout.h"

#include <math.h>

static kiln_error error;

static bool opens_and_verifies(catalogue_file file) {
    kiln_catalogue *catalogue = file_open(file, &error);
    bool sound = catalogue && kiln_catalogue_verify(catalogue, &error);
    kiln_release(catalogue);
    return sound;
}

static uint32_t failed_parts(const kiln_catalogue *catalogue, uint32_t part_count) {
    uint32_t failed = 0;
    for (uint32_t part = 0; part < part_count; part++) {
        failed += !kiln_catalogue_verify_bytes(catalogue, part, part_count, NULL);
    }
    return failed;
}

TEST(any_changed_bit_is_noticed_before_or_after_opening) {
    catalogue_file file = sample_file();
    kiln_catalogue *opened = file_open(file, &error);
    for (size_t bit = 0; bit < file.size * 8; bit++) {
        file.bytes[bit / 8] ^= 1 << bit % 8;
        assert_fails(opens_and_verifies(file), error, KILN_ERROR_DAMAGED);
        assert_int_equal(failed_parts(opened, 1 + bit % 8), 1);
        file.bytes[bit / 8] ^= 1 << bit % 8;
    }
    assert_ok(kiln_catalogue_verify(opened, &error), error);
    kiln_release(opened);
}

TEST(a_file_of_any_other_length_does_not_open) {
    catalogue_file file = sample_file();
    uint8_t *longer = memcpy(scratch_allocate(file.size + 64), file.bytes, file.size);
    for (size_t size = 0; size <= file.size + 64; size += size + 1 == file.size ? 2 : 1) {
        allocations counts = {0};
        assert_fails(file_open_counted(&(catalogue_file){longer, size}, &counts, &error), error,
                     KILN_ERROR_DAMAGED);
        assert_int_equal(counts.live, 0);
        assert_true(size < 8 || strstr(error.message, size < file.size ? "cut short" : "added"));
    }
}

TEST(a_section_of_any_shorter_length_does_not_open) {
    for (size_t kind = 0; kind < KILN_KIND_COUNT; kind++) {
        catalogue_file file = sample_file();
        uint8_t *size = file.bytes + 32 + 40 * kind + 16;
        while (kiln_load64(size) > 0) {
            kiln_store64(size, kiln_load64(size) - 1);
            file_reseal(file);
            assert_fails(file_open(file, &error), error, KILN_ERROR_DAMAGED);
        }
    }
}

static void assert_refused(const kiln_contents *contents, const char *asset, const char *cause) {
    assert_fails(file_open(sample_file_of(contents), &error), error, KILN_ERROR_DAMAGED);
    assert_contains(error.message, cause);
    assert_contains(error.message, asset);
}

/* The sample with one member changed, and right checksums. */
#define REFUSED(member, type, value, asset, cause)                                                 \
    do {                                                                                           \
        kiln_contents *contents = sample_contents();                                               \
        EDIT(contents->member, type) = value;                                                      \
        assert_refused(contents, asset, cause);                                                    \
    } while (0)
#define NUMBER_REFUSED(member, ...) REFUSED(member, uint32_t, __VA_ARGS__)

TEST(crafted_images_are_refused) {
    NUMBER_REFUSED(images[0].width, 0, "a.png", "0 x 4");
    NUMBER_REFUSED(images[0].height, 16385, "a.png", "8 x 16385");
    NUMBER_REFUSED(images[0].height, 16384, "a.png", "wrong size");
    NUMBER_REFUSED(images[0].level_count, 0, "a.png", "0 levels");
    NUMBER_REFUSED(images[0].level_count, 5, "a.png", "5 levels");
    NUMBER_REFUSED(images[0].level_count, 33, "a.png", "33 levels");
    NUMBER_REFUSED(images[0].format, KILN_PIXELS_RGBA16F, "a.png", "rgba8");
    NUMBER_REFUSED(images[0].payload.codec, 3, "a.png", "payload.codec");
    NUMBER_REFUSED(images[2].width, 1, "cube.png", "1 x 2");
    NUMBER_REFUSED(images[2].layer_count, 6, "cube.png", "6 layers");
    REFUSED(images[2].volume, bool, true, "cube.png", "0 layers");
    NUMBER_REFUSED(images[3].height, 6, "page.png", "wrong size");
    REFUSED(images[3].payload.offset, uint64_t, 0, "page.png", "out of place");
    REFUSED(images[3].payload.offset, uint64_t, 321, "page.png", "out of place");
    REFUSED(images[3].payload.offset, uint64_t, UINT64_MAX - 63, "page.png", "out of place");
    REFUSED(images[1].payload.checksum, uint64_t, 1, ".png", "out of place");
    REFUSED(images[1].content_hash, uint64_t, 1, "b.png", "another content hash");
    REFUSED(images[1].id, kiln_id, ID("a.png"), "a.png", "same hash");
    REFUSED(images[1].id, kiln_id, ID("z.png"), "cube.png", "out of order");
    REFUSED(images[1].id, kiln_id, ID(""), "image.id", "missing");
}

TEST(crafted_sheets_are_refused) {
    const char *hero = "game:hero";
    NUMBER_REFUSED(sheets[1].grid.columns, 0, hero, "empty");
    NUMBER_REFUSED(sheets[1].grid.frame_height, 0, hero, "empty");
    NUMBER_REFUSED(sheets[1].grid.rows, 0x80000001, hero, "cells");
    NUMBER_REFUSED(sheets[1].grid.spacing_x, UINT32_MAX, hero, "larger than any image");
    NUMBER_REFUSED(sheets[1].grid.origin_x, 2, hero, "does not fit");
    NUMBER_REFUSED(sheets[1].grid.origin_y, 1, hero, "does not fit");
    REFUSED(sheets[1].image, kiln_id, ID("cube.png"), hero, "is a cube");
    REFUSED(sheets[1].pivot_x, float, 1e8f, hero, "pivot");
    REFUSED(sheets[1].pivot_y, float, NAN, hero, "pivot_y");
    NUMBER_REFUSED(sheets[1].views[1].columns, UINT32_MAX, "last", "outside the grid");
    REFUSED(sheets[1].views[1].name, kiln_id, ID("all"), hero, "views repeat");
    NUMBER_REFUSED(sheets[1].orientations[0].cell, 2, "left", "cell 2");
    NUMBER_REFUSED(sheets[1].clips[0].frame_count, 0, "walk", "no frames");
    NUMBER_REFUSED(sheets[1].clips[0].frames[1].cell, 2, "walk", "cell 2");
    NUMBER_REFUSED(sheets[1].clips[0].frames[0].duration_ms, 0, "walk", "no duration");
    REFUSED(sheets[1].clips[0].facing, kiln_id, ID("right"), hero, "out of order");
    NUMBER_REFUSED(sheets[0].clips[1].target, 4, "game:ground", "clips repeat");
    NUMBER_REFUSED(sheets[0].clips[1].target, 8, "bubble", "cell 8");
}

TEST(crafted_places_are_refused) {
    const char *hero = "game:hero";
    REFUSED(sheets[0].image, kiln_id, ID(""), "game:ground", "no image");
    NUMBER_REFUSED(sheets[1].filter, 2, hero, "sheet.filter");
    NUMBER_REFUSED(sheets[1].place_count, 1, hero, "1 places for 2 cells");
    NUMBER_REFUSED(sheets[1].place_count, 0, hero, "no cell on them");
    NUMBER_REFUSED(sheets[1].page_count, 1, hero, "on no page");
    NUMBER_REFUSED(sheets[1].image_width, 7, hero, "that it came from");
    NUMBER_REFUSED(sheets[1].image_height, 16385, hero, "too large");
    NUMBER_REFUSED(sheets[1].places[0].x, 7, hero, "does not fit on its page \"b.png\"");
    NUMBER_REFUSED(sheets[1].places[0].y, UINT32_MAX, hero, "outside any page");
    NUMBER_REFUSED(sheets[1].places[0].trim_x, 2, hero, "outside its frame");
    NUMBER_REFUSED(sheets[1].places[0].trim_y, UINT32_MAX, hero, "outside its frame");
    NUMBER_REFUSED(sheets[1].places[1].frame_width, 2, hero, "does not suit the grid");
    REFUSED(sheets[1].places[1].pivot_y, float, -1e8f, hero, "pivot");
    REFUSED(sheets[1].pages[1], kiln_id, ID("cube.png"), hero, "cube.png");
}

TEST(crafted_boxes_notes_and_properties_are_refused) {
    const char *hero = "game:hero";
    NUMBER_REFUSED(sheets[1].boxes[0].keys[0].cell_count, 2, "hand", "overlap");
    NUMBER_REFUSED(sheets[1].boxes[0].keys[0].cell_count, 0, "hand", "overlap");
    NUMBER_REFUSED(sheets[1].boxes[0].keys[1].cell_count, UINT32_MAX, "hand", "lacks");
    REFUSED(sheets[1].boxes[0].keys[1].width, float, -1, "hand", "out of range");
    REFUSED(sheets[1].boxes[1].keys[0].height, float, 1e30f, "panel", "out of range");
    NUMBER_REFUSED(sheets[1].boxes[1].keys[0].borders.right, UINT32_MAX, "panel", "borders");
    REFUSED(sheets[1].boxes[1].name, kiln_id, ID("arm"), "arm", "out of order");
    NUMBER_REFUSED(sheets[1].notes[1].cell, 2, hero, "cell 2");
    NUMBER_REFUSED(sheets[1].notes[1].cell, 0, hero, "notes repeat");
    REFUSED(sheets[1].notes[0].events[0], kiln_id, ID(""), hero, "event is missing");
    REFUSED(sheets[1].properties.items[1].name, kiln_id, ID("loot"), hero, "properties repeat");
    NUMBER_REFUSED(sheets[1].properties.items[0].type, KILN_PROPERTY_MAP, hero, "no name");
    NUMBER_REFUSED(sheets[1].properties.items[0].type, KILN_PROPERTY_TEXT, "loot", "its type");
    NUMBER_REFUSED(sheets[1].notes[1].properties.items[0].type, KILN_PROPERTY_BOOL, hero, "type");
    NUMBER_REFUSED(sheets[1].clips[1].properties.items[0].type, KILN_PROPERTY_COLOR, "walk",
                   "type");
    NUMBER_REFUSED(sheets[1].boxes[1].properties.items[0].type, KILN_PROPERTY_FILE, "panel",
                   "type");
}

static kiln_contents *with_nested_properties(size_t depth) {
    kiln_contents *contents = sample_contents();
    kiln_property *chain = scratch_allocate(depth * sizeof *chain);
    for (size_t i = 0; i < depth; i++) {
        chain[i] =
            (kiln_property){ID("a"), KILN_PROPERTY_MAP, .members = {&chain[i + 1], i + 1 < depth}};
    }
    EDIT(contents->sheets[1].notes[1].properties, kiln_properties) = (kiln_properties){chain, 1};
    return contents;
}

TEST(properties_nest_to_their_limit_and_no_deeper) {
    assert_ok(opens_and_verifies(sample_file_of(with_nested_properties(32))), error);
    assert_refused(with_nested_properties(33), "game:hero", "over 32 deep");
    assert_refused(with_nested_properties(1000), "game:hero", "property.members");
}

TEST(shared_clips_must_fit_each_grid_that_uses_them) {
    kiln_contents *contents = sample_contents();
    kiln_sheet_info sheets[] = {contents->sheets[0], contents->sheets[0]};
    sheets[0].autotile_count = sheets[1].autotile_count = 0;
    sheets[1].id = ID("game:smaller");
    sheets[1].grid.columns = 3;
    contents->sheets = sheets;
    assert_refused(contents, "game:smaller", "cell 6");
}

TEST(crafted_autotiles_are_refused) {
    NUMBER_REFUSED(sheets[0].autotiles[0].type, 4, "game:ground", "autotile.type");
    NUMBER_REFUSED(sheets[0].autotiles[0].type, KILN_AUTOTILE_WANG_EDGE, "fence", "no bits");
    NUMBER_REFUSED(sheets[0].autotiles[0].bits[1], KILN_EAST, "fence", "cannot be east");
    NUMBER_REFUSED(sheets[0].autotiles[0].bits[1], KILN_SOUTH_EAST, "fence", "south_east");
    NUMBER_REFUSED(sheets[0].autotiles[0].bits[1], 8, "game:ground", "bit is missing");
    NUMBER_REFUSED(sheets[0].autotiles[0].cases[1].mask, 4, "fence", "mask 4");
    NUMBER_REFUSED(sheets[0].autotiles[0].cases[1].mask, 0, "fence", "cases repeat");
    NUMBER_REFUSED(sheets[0].autotiles[0].cases[1].cell, 8, "fence", "cell 8");
    NUMBER_REFUSED(sheets[0].autotiles[1].terrains[0].id, 0, "meadow", "id 0");
    NUMBER_REFUSED(sheets[0].autotiles[1].terrains[0].representative, 8, "meadow", "cell 8");
    NUMBER_REFUSED(sheets[0].autotiles[1].tiles[2].terrains[1], 2, "meadow", "terrain 2");
    NUMBER_REFUSED(sheets[0].autotiles[1].tiles[2].terrains[2], 1, "meadow", "slot 2");
    NUMBER_REFUSED(sheets[0].autotiles[1].tiles[2].terrains[1], 0, "meadow", "out of order");
    NUMBER_REFUSED(sheets[0].autotiles[1].tiles[2].cell, 8, "meadow", "cell 8");
    REFUSED(sheets[0].autotiles[1].tiles[0].weight, double, 0, "meadow", "weight 0");
    REFUSED(sheets[0].autotiles[1].tiles[0].weight, double, INFINITY, "meadow", "weight inf");
}

TEST(crafted_fonts_are_refused) {
    const char *font = "ui:font";
    NUMBER_REFUSED(fonts[0].fallback, 2, font, "fallback");
    NUMBER_REFUSED(fonts[0].page_count, 0, font, "glyph 36 is on no page");
    NUMBER_REFUSED(fonts[0].glyphs[0].page, 1, font, "glyph 3 is on no page");
    NUMBER_REFUSED(fonts[0].glyphs[1].x, 2, font, "does not fit");
    NUMBER_REFUSED(fonts[0].glyphs[1].y, UINT32_MAX, font, "too large");
    NUMBER_REFUSED(fonts[0].glyphs[1].index, 3, font, "glyphs repeat");
    NUMBER_REFUSED(fonts[0].characters[1].glyph, 2, font, "character 1");
    NUMBER_REFUSED(fonts[0].characters[1].codepoint, UINT32_MAX, font, "character 1");
    NUMBER_REFUSED(fonts[0].kernings[1].right, 2, font, "pair 1");
    NUMBER_REFUSED(fonts[0].glyphs[1].face, 1, font, "face 0");
    NUMBER_REFUSED(fonts[0].faces[0].units_per_em, 0, font, "face 0");
    NUMBER_REFUSED(fonts[0].faces[0].first_glyph, 1, font, "face 0");
    NUMBER_REFUSED(fonts[0].faces[0].glyph_count, 3, font, "face 0");
    NUMBER_REFUSED(fonts[0].faces[0].glyph_count, 1, font, "leave glyphs out");
    NUMBER_REFUSED(fonts[0].faces[0].tables_size, 1, font, "face 0");
    NUMBER_REFUSED(fonts[0].faces[0].tables_offset, UINT32_MAX, font, "face 0");
    NUMBER_REFUSED(fonts[0].spread, 256, font, "metrics");
    REFUSED(fonts[0].line_height, float, 1e38f, font, "metrics");
}

TEST(a_font_has_no_more_faces_or_axes_than_a_shaper_can_bear) {
    static const kiln_font_axis axes[1025];
    kiln_font_face faces[65];
    kiln_contents *contents = sample_contents();
    faces[0] = contents->fonts->faces[0];
    for (size_t i = 1; i < 65; i++) {
        faces[i] = (kiln_font_face){.units_per_em = 1, .first_glyph = faces->glyph_count};
    }
    kiln_font_info *font = (kiln_font_info *)contents->fonts;
    font->faces = faces;
    font->face_count = 65;
    assert_refused(contents, font->id.text, "over 64 faces");
    font->face_count = 64;
    faces[63].axes = axes;
    faces[63].axis_count = 1025;
    assert_refused(contents, font->id.text, "face 63");
}

TEST(crafted_shaders_and_styles_are_refused) {
    NUMBER_REFUSED(programs[0].vertex.spans[1].first_line, 0, "fx:program", "line map");
    REFUSED(programs[0].fragment.glsl, const char *, NULL, "fx:program", "lacks a stage");
    NUMBER_REFUSED(materials[0].contract.state.blend, 5, "fx:material", "state.blend");
    NUMBER_REFUSED(materials[0].contract.layout.attributes[0].count, 5, "fx:material", "5");
    REFUSED(materials[0].defaults[0].key, kiln_id, ID("nope"), "fx:material", "nope");
    REFUSED(materials[0].defaults[0].value, kiln_value, kiln_block("x", 1), "fx:material",
            "argument.value");
    NUMBER_REFUSED(styles[0].passes[1].inputs[0].pass, 1, "add", "cannot read pass 1");
    NUMBER_REFUSED(styles[0].passes[0].inputs[0].pass, 2, "blur", "cannot read pass 2");
    REFUSED(styles[0].passes[0].scale, float, 0, "blur", "scale 0");
    REFUSED(styles[0].passes[1].scale, float, 2, "add", "must be 1");
    REFUSED(styles[0].parameters[0].minimum, double, 2, "strength", "1 is outside its range");
    REFUSED(styles[0].parameters[0].minimum, double, 5, "strength", "range");
}

TEST(deeply_nested_passes_are_refused) {
    for (size_t depth = 3; depth < 2000; depth *= 10) {
        kiln_contents *contents = sample_contents();
        kiln_material_info *chain = scratch_allocate(depth * sizeof *chain);
        for (size_t i = 0; i < depth; i++) {
            chain[i] = (kiln_material_info){ID("fx:deep"), ID("fx:program"),
                                            .passes = &chain[i + 1], .pass_count = i + 1 < depth};
        }
        contents->materials = chain;
        assert_refused(contents, "fx:deep", "passes");
    }
}

TEST(crafted_extrusions_are_refused) {
    const kiln_grid_move sound = {{0, 0, 2, 2, 0, 0, 1, 2}, {1, 1, 2, 2, 2, 2, 1, 2}};
    kiln_grid_move moves[2] = {sound, sound};
    kiln_contents *contents = sample_contents();
    kiln_image_source *source = &EDIT(contents->images[0].source, kiln_image_source);
    *source = (kiln_image_source){
        .options.extrude = 1, .width = 4, .height = 2, .moves = moves, .move_count = 1};
    assert_ok(opens_and_verifies(sample_file_of(contents)), error);
    uint32_t *const numbers[] = {
        &source->options.extrude, &source->width,    &source->move_count, &moves->from.origin_x,
        &moves->from.frame_width, &moves->from.rows, &moves->to.origin_x, &moves->to.origin_y,
        &moves->to.spacing_x,     &moves->to.columns};
    const uint32_t wrong[] = {3, 3, 2, 1, 0, UINT32_MAX, 0, 2, 0, 3};
    for (size_t i = 0; i < KILN_COUNT(numbers); i++) {
        uint32_t right = *numbers[i];
        *numbers[i] = wrong[i];
        assert_refused(contents, "a.png", "extruded grids");
        *numbers[i] = right;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_changed_bit_is_noticed_before_or_after_opening),
        cmocka_unit_test(a_file_of_any_other_length_does_not_open),
        cmocka_unit_test(a_section_of_any_shorter_length_does_not_open),
        cmocka_unit_test(crafted_images_are_refused),
        cmocka_unit_test(crafted_sheets_are_refused),
        cmocka_unit_test(crafted_places_are_refused),
        cmocka_unit_test(crafted_boxes_notes_and_properties_are_refused),
        cmocka_unit_test(properties_nest_to_their_limit_and_no_deeper),
        cmocka_unit_test(shared_clips_must_fit_each_grid_that_uses_them),
        cmocka_unit_test(crafted_autotiles_are_refused),
        cmocka_unit_test(crafted_fonts_are_refused),
        cmocka_unit_test(a_font_has_no_more_faces_or_axes_than_a_shaper_can_bear),
        cmocka_unit_test(crafted_shaders_and_styles_are_refused),
        cmocka_unit_test(deeply_nested_passes_are_refused),
        cmocka_unit_test(crafted_extrusions_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
