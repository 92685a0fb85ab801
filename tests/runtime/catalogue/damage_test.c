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
    NUMBER_REFUSED(images[0].payload.codec, 2, "a.png", "payload.codec");
    NUMBER_REFUSED(images[2].width, 1, "cube.png", "1 x 2");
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
    REFUSED(sheets[1].pivot_x, float, 1.5f, hero, "pivot");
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
    REFUSED(fonts[0].line_height, float, 1e38f, font, "metrics");
}

TEST(crafted_shaders_and_styles_are_refused) {
    NUMBER_REFUSED(programs[0].vertex.spans[1].first_line, 0, "fx:program", "line map");
    REFUSED(programs[0].fragment.glsl, const char *, NULL, "fx:program", "stage.glsl");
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

static kiln_site sample_seeded(void *user, kiln_direction direction, uint32_t *terrain) {
    (void)direction;
    *terrain = random_below(user, 8) > 0;
    return KILN_SITE_KNOWN;
}

static void assert_cell_usable(const kiln_catalogue *catalogue, const kiln_sheet_info *sheet,
                               uint32_t index) {
    kiln_cell cell;
    assert_ok(kiln_sheet_cell(sheet, index, &cell, &error), error);
    const kiln_image_info *image = kiln_catalogue_find_image(catalogue, cell.image, NULL);
    assert_true(!image || (kiln_range_fits(cell.x, cell.width, image->width) &&
                           kiln_range_fits(cell.y, cell.height, image->height)));
}

static void use_sheet(const kiln_catalogue *catalogue, const kiln_sheet_info *sheet,
                      uint64_t seed) {
    uint32_t cell = sheet->grid.rows * sheet->grid.columns - 1;
    assert_ptr_equal(kiln_catalogue_find_sheet(catalogue, sheet->id, NULL), sheet);
    assert_cell_usable(catalogue, sheet, cell);
    for (uint32_t i = 0; i < sheet->clip_count; i++) {
        const kiln_clip *clip = &sheet->clips[i];
        assert_ok(kiln_sheet_find_clip(sheet, clip->name, clip->facing, &error), error);
        assert_ok(kiln_clip_cell_at(clip, random_below(&seed, 1000), &cell, &error), error);
        assert_cell_usable(catalogue, sheet, cell);
        assert_ok(kiln_sheet_tile_at(sheet, clip->target, 1e300, &cell, &error), error);
        assert_cell_usable(catalogue, sheet, cell);
    }
    for (uint32_t i = 0; i < sheet->orientation_count; i++) {
        assert_cell_usable(catalogue, sheet, sheet->orientations[i].cell);
    }
    for (uint32_t i = 0; i < sheet->autotile_count; i++) {
        kiln_autotile_query query = {sample_seeded, &seed, .terrain = 1, .seed = seed};
        kiln_autotile_choose(&sheet->autotiles[i], &query, &cell);
        assert_cell_usable(catalogue, sheet, cell);
    }
}

static void use_everything(const kiln_catalogue *catalogue, uint64_t seed) {
    const kiln_contents *contents = kiln_catalogue_get_contents(catalogue);
    kiln_record_hash(&kiln_contents_record, contents);
    for (uint32_t i = 0; i < contents->sheet_count; i++) {
        use_sheet(catalogue, &contents->sheets[i], seed);
    }
    for (uint32_t i = 0; i < contents->font_count; i++) {
        kiln_text_size size = kiln_text_measure(&contents->fonts[i], "A\t AA\n\xFF", 7);
        assert_true(isfinite(size.width) && isfinite(size.height));
    }
    bool verified = kiln_catalogue_verify(catalogue, NULL);
    for (uint32_t i = 0; i < contents->image_count; i++) {
        size_t size = kiln_image_size(&contents->images[i]);
        void *pixels = malloc(size);
        bool read = kiln_catalogue_read_image(catalogue, &contents->images[i], pixels, size, NULL);
        free(pixels);
        assert_true(read || !verified);
    }
}

static void mutate(catalogue_file file, uint64_t *seed) {
    static const uint8_t edges[] = {0, 1, 2, 0x7F, 0x80, 0xFF};
    size_t at = 16 + random_below(seed, file.size - 24);
    switch (random_below(seed, 5)) {
    case 0:
        file.bytes[at] = random_below(seed, 256);
        break;
    case 1:
        file.bytes[at] = edges[random_below(seed, sizeof edges)];
        break;
    case 2:
        file.bytes[at] += random_below(seed, 2) ? 1 : -1;
        break;
    case 3:
        memcpy(file.bytes + at, (uint8_t[]){0xFF, 0xFF, 0xFF, 0xFF, 0x0F}, 5);
        break;
    default:
        memmove(file.bytes + at, file.bytes + random_below(seed, file.size - 8), 8);
    }
}

TEST(mutations_with_right_checksums_are_refused_or_harmless_and_take_little_memory) {
    const uint32_t rounds = 30000;
    catalogue_file original = sample_file();
    catalogue_file file = sample_file();
    uint64_t seed = 1;
    uint32_t opened = 0;
    for (uint32_t round = 0; round < rounds; round++) {
        memcpy(file.bytes, original.bytes, file.size);
        for (uint32_t changes = 1 + random_below(&seed, 3); changes > 0; changes--) {
            mutate(file, &seed);
        }
        file_reseal(file);
        allocations counts = {0};
        kiln_catalogue *catalogue = file_open_counted(&file, &counts, &error);
        assert_true(counts.peak < 100 * file.size);
        if (catalogue) {
            use_everything(catalogue, seed);
            opened++;
        }
        require(catalogue || error.code == KILN_ERROR_DAMAGED || error.code == KILN_ERROR_VERSION,
                "%s", error.message);
        kiln_release(catalogue);
        assert_int_equal(counts.live, 0);
    }
    assert_in_range(opened, rounds / 20, rounds - rounds / 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_changed_bit_is_noticed_before_or_after_opening),
        cmocka_unit_test(a_file_of_any_other_length_does_not_open),
        cmocka_unit_test(a_section_of_any_shorter_length_does_not_open),
        cmocka_unit_test(crafted_images_are_refused),
        cmocka_unit_test(crafted_sheets_are_refused),
        cmocka_unit_test(shared_clips_must_fit_each_grid_that_uses_them),
        cmocka_unit_test(crafted_autotiles_are_refused),
        cmocka_unit_test(crafted_fonts_are_refused),
        cmocka_unit_test(crafted_shaders_and_styles_are_refused),
        cmocka_unit_test(deeply_nested_passes_are_refused),
        cmocka_unit_test(
            mutations_with_right_checksums_are_refused_or_harmless_and_take_little_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
