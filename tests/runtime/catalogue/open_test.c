#include "tests/runtime/catalogue/sample.h"

#include "runtime/catalogue/catalogue.h"
#include "runtime/format/layout.h"

static kiln_error error;

static void assert_pixels(const kiln_catalogue *catalogue, const char *path, size_t size) {
    uint8_t pixels[512];
    const kiln_image_info *image = kiln_catalogue_find_image(catalogue, ID(path), &error);
    assert_ok(image, error);
    assert_int_equal(kiln_image_size(image), size);
    assert_ok(kiln_catalogue_read_image(catalogue, image, pixels, size, &error), error);
    for (size_t i = 0; i < size; i++) {
        assert_int_equal(pixels[i], sample_pixel_byte(i));
    }
}

static void assert_is_sample(kiln_catalogue *catalogue) {
    assert_ok(catalogue, error);
    assert_int_equal(
        kiln_record_hash(&kiln_contents_record, kiln_catalogue_get_contents(catalogue)),
        kiln_record_hash(&kiln_contents_record, sample_contents()));
    assert_pixels(catalogue, "a.png", 4 * (32 + 8 + 2 + 1));
    assert_pixels(catalogue, "b.png", 4 * (32 + 8 + 2 + 1));
    assert_pixels(catalogue, "cube.png", 4 * 6 * (4 + 1));
    assert_pixels(catalogue, "page.png", 4 * 15);
    assert_ok(kiln_catalogue_verify(catalogue, &error), error);
    kiln_release(catalogue);
}

static kiln_catalogue *open_in(scratch folder, const char *name) {
    return kiln_catalogue_open(&(kiln_catalogue_options){.path = scratch_path(folder, name)},
                               &error);
}

static scratch folder_with(catalogue_file file, const char *name) {
    scratch folder = scratch_new();
    scratch_write_bytes(folder, name, file.bytes, file.size);
    return folder;
}

TEST(a_path_memory_and_a_source_give_what_was_written) {
    catalogue_file file = sample_file();
    allocations counts = {0};
    assert_is_sample(open_in(folder_with(file, "été 1.kcat"), "été 1.kcat"));
    assert_is_sample(file_open(file, &error));
    assert_is_sample(file_open_counted(&file, &counts, &error));
    assert_int_equal(counts.live, 0);
}

TEST(each_kind_is_found_with_its_fields_and_no_allocation) {
    catalogue_file file = sample_file();
    allocations counts = {0};
    kiln_catalogue *catalogue = file_open_counted(&file, &counts, &error);
    size_t made = counts.made;

    const kiln_program_info *program =
        kiln_catalogue_find_program(catalogue, ID("fx:program"), NULL);
    assert_string_equal(program->vertex.spans[1].file, "a.glsl");
    assert_int_equal(program->reflection.inputs[0].location, -1);
    assert_null(program->reflection.inputs[0].block);
    const kiln_material_info *material =
        kiln_catalogue_find_material(catalogue, ID("fx:material"), NULL);
    assert_int_equal(material->contract.state.stencil.reference, 200);
    assert_true(material->contract.parameters[1].default_value.as.floats[2] == -2);
    assert_int_equal(material->contract.parameters[2].default_value.as.integer, -3);
    assert_int_equal(material->passes[0].program.hash, ID("base:normals").hash);
    kiln_id hash_only = {ID("game:ground").hash, NULL};
    const kiln_sheet_info *ground = kiln_catalogue_find_sheet(catalogue, hash_only, NULL);
    assert_true(ground->autotiles[1].tiles[1].weight == 0.25);
    assert_int_equal(ground->material.hash, 0);
    assert_true(kiln_catalogue_find_font(catalogue, ID("ui:font"), NULL)->line_height == 5);
    assert_int_equal(kiln_catalogue_find_style(catalogue, ID("fx:bloom"), NULL)->priority, -5);

    assert_fails(kiln_catalogue_find_sheet(catalogue, ID("fx:material"), &error), error,
                 KILN_ERROR_NOT_FOUND);
    assert_string_equal(error.asset, "fx:material");
    assert_null(kiln_catalogue_find_font(catalogue, (kiln_id){0}, NULL));
    assert_int_equal(counts.made, made);
    kiln_release(catalogue);
}

TEST(many_sprites_are_each_found) {
    kiln_contents *contents = sample_contents();
    kiln_sheet_info *sheets = scratch_allocate(5000 * sizeof *sheets);
    for (int i = 0; i < 5000; i++) {
        sheets[i] = contents->sheets[1];
        sheets[i].id = ID(scratch_format("many:%04d", i));
    }
    kiln_contents_set_list(contents, KILN_KIND_SHEET, sheets, 5000);
    kiln_catalogue *catalogue = file_open(sample_file_of(contents), &error);
    assert_ok(catalogue, error);
    for (int i = 0; i < 5000; i++) {
        assert_ptr_equal(kiln_catalogue_find_sheet(catalogue, sheets[i].id, NULL),
                         &kiln_catalogue_get_contents(catalogue)->sheets[i]);
    }
    kiln_release(catalogue);
}

TEST(references_may_point_into_another_catalogue) {
    kiln_contents *contents = sample_contents();
    EDIT(contents->sheets[1].image, kiln_id) = ID("elsewhere.png");
    EDIT(contents->fonts[0].pages[0], kiln_id) = ID("elsewhere.png");
    contents->program_count = 0;
    kiln_catalogue *catalogue = file_open(sample_file_of(contents), &error);
    assert_ok(catalogue, error);
    kiln_release(catalogue);
}

static bool refuse_to_read(void *user, uint64_t offset, void *buffer, size_t size) {
    (void)user, (void)offset, (void)buffer, (void)size;
    return false;
}

static void count_close(void *user) {
    ++*(int *)user;
}

TEST(a_source_is_closed_once_however_opening_fails) {
    int closes = 0;
    allocations counts = {.fail_at = 1};
    kiln_catalogue_options options = {.source = {1000, refuse_to_read, count_close, &closes},
                                      .name = "pak:game.kcat"};
    assert_fails(kiln_catalogue_open(&options, &error), error, KILN_ERROR_IO);
    assert_contains(error.message, "pak:game.kcat");
    options.allocator = counting_allocator(&counts);
    assert_fails(kiln_catalogue_open(&options, &error), error, KILN_ERROR_MEMORY);
    options.path = "as well";
    assert_fails(kiln_catalogue_open(&options, &error), error, KILN_ERROR_ARGUMENT);
    assert_int_equal(closes, 3);
}

TEST(what_is_no_catalogue_is_named) {
    scratch folder = scratch_new();
    scratch_write(folder, "empty", "");
    scratch_write(folder, "text", "{\"version\": \"2.0\"}");
    assert_fails(open_in(folder, "missing"), error, KILN_ERROR_IO);
    assert_contains(error.message, "missing");
    assert_fails(open_in(folder, "."), error, KILN_ERROR_IO);
    assert_fails(open_in(folder, "empty"), error, KILN_ERROR_DAMAGED);
    assert_contains(error.message, "is empty");
    assert_fails(open_in(folder, "text"), error, KILN_ERROR_DAMAGED);
    assert_contains(error.message, "not a Kiln catalogue");
    assert_fails(kiln_catalogue_open(NULL, &error), error, KILN_ERROR_ARGUMENT);
}

TEST(opening_looks_at_no_pixels) {
    catalogue_file file = sample_file();
    const kiln_image_info *image = &sample_contents()->images[0];
    file.bytes[image->payload.offset + 9] ^= 1;
    kiln_catalogue *catalogue = file_open(file, &error);
    assert_ok(catalogue, error);
    uint8_t pixels[512];
    assert_fails(kiln_catalogue_read_image(catalogue, image, pixels, sizeof pixels, &error), error,
                 KILN_ERROR_DAMAGED);
    assert_string_equal(error.asset, "a.png");
    assert_pixels(catalogue, "page.png", 4 * 15);
    kiln_release(catalogue);
}

TEST(reading_refuses_a_small_buffer_and_a_foreign_image) {
    kiln_catalogue *catalogue = file_open(sample_file(), &error);
    kiln_image_info image = sample_contents()->images[3];
    uint8_t pixels[60];
    assert_fails(kiln_catalogue_read_image(catalogue, &image, pixels, 59, &error), error,
                 KILN_ERROR_ARGUMENT);
    image.payload.offset = 1 << 30;
    assert_fails(kiln_catalogue_read_image(catalogue, &image, pixels, 60, &error), error,
                 KILN_ERROR_ARGUMENT);
    assert_fails(kiln_catalogue_read_image(catalogue, NULL, pixels, 60, &error), error,
                 KILN_ERROR_ARGUMENT);
    kiln_release(catalogue);
}

TEST(a_file_replaced_by_a_rename_stays_readable) {
    scratch folder = folder_with(sample_file(), "game.kcat");
    kiln_catalogue *catalogue = open_in(folder, "game.kcat");
    scratch_write(folder, "new", "something else");
    scratch_rename(folder, "new", "game.kcat");
    assert_is_sample(catalogue);
}

TEST(a_file_overwritten_in_place_is_an_error_and_keeps_its_metadata) {
    catalogue_file file = sample_file();
    scratch folder = folder_with(file, "game.kcat");
    kiln_catalogue *catalogue = open_in(folder, "game.kcat");
    const kiln_image_info *image = kiln_catalogue_find_image(catalogue, ID("a.png"), NULL);
    uint8_t pixels[512];

    uint8_t *longer = memcpy(scratch_allocate(file.size + 1), file.bytes, file.size);
    scratch_write_bytes(folder, "game.kcat", longer, file.size + 1);
    assert_fails(kiln_catalogue_verify(catalogue, &error), error, KILN_ERROR_DAMAGED);

    scratch_write_bytes(folder, "game.kcat", file.bytes, KILN_HEADER_SIZE);
    assert_fails(kiln_catalogue_read_image(catalogue, image, pixels, 512, &error), error,
                 KILN_ERROR_IO);
    assert_fails(kiln_catalogue_verify(catalogue, &error), error, KILN_ERROR_IO);

    scratch_write_bytes(folder, "game.kcat", memset(file.bytes, 7, file.size), file.size);
    assert_fails(kiln_catalogue_read_image(catalogue, image, pixels, 512, &error), error,
                 KILN_ERROR_DAMAGED);
    assert_string_equal(kiln_catalogue_find_sheet(catalogue, ID("game:hero"), NULL)->description,
                        "Le héros.");
    kiln_release(catalogue);
}

TEST(each_allocation_may_fail) {
    catalogue_file file = sample_file();
    bool done = false;
    size_t failures = 0;
    while (!done) {
        allocations counts = {.fail_at = failures + 1};
        uint8_t pixels[512];
        kiln_catalogue *catalogue = file_open_counted(&file, &counts, &error);
        done = catalogue && kiln_catalogue_verify(catalogue, &error) &&
               kiln_catalogue_read_image(catalogue, kiln_catalogue_get_contents(catalogue)->images,
                                         pixels, sizeof pixels, &error);
        kiln_release(catalogue);
        assert_int_equal(counts.live, 0);
        assert_int_equal(done, counts.made <= failures);
        require(done || error.code == KILN_ERROR_MEMORY, "%s", error.message);
        failures += !done;
    }
    assert_true(failures >= 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_memory_and_a_source_give_what_was_written),
        cmocka_unit_test(each_kind_is_found_with_its_fields_and_no_allocation),
        cmocka_unit_test(many_sprites_are_each_found),
        cmocka_unit_test(references_may_point_into_another_catalogue),
        cmocka_unit_test(a_source_is_closed_once_however_opening_fails),
        cmocka_unit_test(what_is_no_catalogue_is_named),
        cmocka_unit_test(opening_looks_at_no_pixels),
        cmocka_unit_test(reading_refuses_a_small_buffer_and_a_foreign_image),
        cmocka_unit_test(a_file_replaced_by_a_rename_stays_readable),
        cmocka_unit_test(a_file_overwritten_in_place_is_an_error_and_keeps_its_metadata),
        cmocka_unit_test(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
