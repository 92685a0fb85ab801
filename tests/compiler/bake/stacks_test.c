/* Arrays and volumes, from image documents. */
#include "compiler/kinds/image/extract.h"
#include "runtime/base/checked.h"
#include "tests/compiler/bake/baked.h"

static scratch tree_of(const char *members) {
    scratch tree = scratch_new();
    tree_write_index(tree, "it.json");
    write_document(tree, "it.json", "image", members);
    return tree;
}

/* Opaque, with its column in red and its row in green. */
static void write_places(scratch tree, int width, int height) {
    bitmap picture = {scratch_allocate((size_t)(width * height) * 4), (uint32_t)width,
                      (uint32_t)height};
    for (uint32_t i = 0; i < picture.width * picture.height; i++) {
        memcpy(picture.pixels + 4 * i,
               (uint8_t[]){(uint8_t)(i % picture.width), (uint8_t)(i / picture.width), 0, 255}, 4);
    }
    scratch_write_png(tree, "graphics/grid.png", width, height, picture.pixels);
}

static const uint8_t *read_level(baked result, uint32_t level) {
    const kiln_image_info *image = baked_image(result, "t:it");
    uint8_t *pixels = scratch_allocate(kiln_image_size(image));
    assert_true(kiln_catalogue_read_image(baked_catalogue(result), image, pixels,
                                          kiln_image_size(image), NULL));
    return pixels + kiln_image_level(image, level).offset;
}

TEST(a_grid_is_cut_by_rows_and_an_evident_one_needs_no_numbers) {
    static const struct {
        const char *kind, *members;
        int width, height;
        uint32_t shape[3];
        uint8_t last_starts_at[2]; /* the first pixel that is stored of the last layer */
    } rows[] = {
        {"arrays", "", 6, 2, {2, 2, 3}, {4, 1}},
        {"arrays", "", 2, 6, {2, 2, 3}, {0, 5}},
        {"arrays", ", 'columns': 2, 'rows': 3", 6, 6, {3, 2, 6}, {3, 5}},
        {"arrays", ", 'rows': 1", 5, 5, {5, 5, 1}, {0, 4}},
        {"volumes", "", 16, 4, {4, 4, 4}, {12, 0}},
        {"volumes", "", 8, 8, {4, 4, 4}, {4, 4}},
        {"volumes", ", 'bottom_up': true", 8, 8, {4, 4, 4}, {4, 7}},
    };
    for (size_t i = 0; i < KILN_COUNT(rows); i++) {
        scratch tree = tree_of(
            scratch_format("'%s': {'it': {'image': 'grid.png'%s}}", rows[i].kind, rows[i].members));
        write_places(tree, rows[i].width, rows[i].height);
        baked result = bake_cleanly(tree);
        const kiln_image_info *image = baked_image(result, "t:it");
        assert_memory_equal(((uint32_t[]){image->width, image->height, image->layer_count}),
                            rows[i].shape, sizeof rows[i].shape);
        assert_int_equal(image->level_count == 1, image->volume);
        size_t last = (size_t)4 * image->width * image->height * (image->layer_count - 1);
        assert_memory_equal(read_level(result, 0) + last, rows[i].last_starts_at, 2);
    }
}

static scratch tree_of_greys(const char *kind, uint32_t count) {
    const char *paths = "";
    for (uint32_t i = 0; i < count; i++) {
        paths = scratch_format("%s%s'%u.png'", paths, i ? ", " : "", i);
    }
    scratch tree = tree_of(scratch_format(
        "'%s': {'it': {'layers': [%s], 'texture_options': {'mipmaps': true}}}", kind, paths));
    for (uint32_t i = 0; i < count; i++) {
        scratch_write_solid_png(tree, scratch_format("graphics/%u.png", i), 3, 2,
                                0x32323200 * i | 0xFF);
    }
    return tree;
}

TEST(a_volumes_mips_average_its_layers_and_an_arrays_keep_them_apart) {
    baked array = bake_cleanly(tree_of_greys("arrays", 5));
    assert_int_equal(baked_image(array, "t:it")->level_count, 2);
    for (int layer = 0; layer < 5; layer++) {
        assert_int_equal(read_level(array, 1)[4 * layer], 50 * layer);
    }
    /* Each half has two layers and half of the middle one. */
    baked volume = bake_cleanly(tree_of_greys("volumes", 5));
    assert_int_equal(baked_image(volume, "t:it")->level_count, 3);
    assert_memory_equal(read_level(volume, 1),
                        ((uint8_t[]){40, 40, 40, 255, 160, 160, 160, 255, 100, 100, 100, 255}), 12);
}

TEST(a_small_catalogue_loads_the_same_levels) {
    for (int volume = 0; volume < 2; volume++) {
        scratch tree = tree_of_greys(volume ? "volumes" : "arrays", 5);
        write_noise(tree, "2.png", 3, 2, 7);
        baked usual = bake_cleanly(tree);
        baked small = bake_with(tree, (compile_options){.codec = KILN_CODEC_SMALL});
        assert_int_equal(baked_image(small, "t:it")->payload.codec, KILN_CODEC_SMALL);
        assert_memory_equal(read_level(usual, 0), read_level(small, 0),
                            kiln_image_size(baked_image(usual, "t:it")));
    }
}

TEST(the_cache_tells_the_ways_to_stack_one_file_apart) {
    static const char *const ways[] = {"'arrays': {'it': {'image': 'grid.png', 'columns': 2,",
                                       "'arrays': {'it': {'image': 'grid.png', 'rows': 2,",
                                       "'volumes': {'it': {'image': 'grid.png', 'rows': 2,",
                                       "'volumes': {'it': {'image': 'grid.png', 'rows': 2,"
                                       " 'bottom_up': true,"};
    scratch tree = tree_of("");
    write_places(tree, 4, 4);
    for (size_t i = 0; i < KILN_COUNT(ways); i++) {
        write_document(tree, "it.json", "image",
                       scratch_format("%s 'texture_options': {'mipmaps': false}}}", ways[i]));
        assert_int_equal(bake_cleanly(tree).reused, i > 0);
        assert_int_equal(bake_cleanly(tree).reused, 2);
    }
}

TEST(layers_are_extracted_upright_one_below_the_other) {
    for (int volume = 0; volume < 2; volume++) {
        scratch tree = tree_of(
            scratch_format("'%s': {'it': {'image': 'grid.png'}}", volume ? "volumes" : "arrays"));
        write_places(tree, 2, 6);
        baked result = bake_cleanly(tree);
        bitmap picture;
        assert_true(
            extract_picture(baked_catalogue(result), baked_image(result, "t:it"), &picture, NULL));
        assert_memory_equal(picture.pixels, baked_level(result, "grid.png", 0).pixels, 2 * 6 * 4);
        bitmap_free(&picture);
    }
}

TEST(layers_that_do_not_fit_are_reported_where_they_are_named) {
    static const char *const faults[][3] = {
        {"'layers': ['grid.png', 'small.png']", "invalid-layers it.json /arrays/it/layers/1",
         "2 x 2"},
        {"'image': 'grid.png'", "invalid-layers it.json /arrays/it/image", "no strip"},
        {"'image': 'small.png'", "invalid-layers it.json /arrays/it/image", "no strip"},
        {"'image': 'grid.png', 'rows': 3", "invalid-layers it.json /arrays/it/rows", "divide"},
        {"'image': 'long.png'", "it.json /arrays/it", "2048 layers"},
        {"'image': 'none.png'", "file-not-found it.json /arrays/it/image", "none.png"},
        {"'layers': ['grid.png'], 'rows': 2", "conflicting-options", "cannot go"},
        {"'layers': []", "wrong-length", "1"},
        {"'rows': 1", "missing-property", "\"layers\" or \"image\""},
    };
    scratch tree = tree_of("");
    write_places(tree, 6, 4);
    scratch_write_solid_png(tree, "graphics/small.png", 2, 2, 0xFF);
    scratch_write_solid_png(tree, "graphics/long.png", 2049, 1, 0xFF);
    for (size_t i = 0; i < KILN_COUNT(faults); i++) {
        write_document(tree, "it.json", "image",
                       scratch_format("'arrays': {'it': {%s}}", faults[i][0]));
        assert_diagnosed(tree, faults[i][1], faults[i][2]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_grid_is_cut_by_rows_and_an_evident_one_needs_no_numbers),
        cmocka_unit_test(a_volumes_mips_average_its_layers_and_an_arrays_keep_them_apart),
        cmocka_unit_test(a_small_catalogue_loads_the_same_levels),
        cmocka_unit_test(the_cache_tells_the_ways_to_stack_one_file_apart),
        cmocka_unit_test(layers_are_extracted_upright_one_below_the_other),
        cmocka_unit_test(layers_that_do_not_fit_are_reported_where_they_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
