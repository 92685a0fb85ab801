/* The bytes of the file, against docs/catalogue-format.md. */
#include "runtime/format/layout.h"

#include "runtime/catalogue/catalogue.h"
#include "runtime/format/bytes.h"
#include "tests/runtime/catalogue/sample.h"

static kiln_error error;

// clang-format off
static const uint8_t one_sheet[] = {
    1,                                   /* sheets */
    'a', ':', 'b', 0, 0,                 /* id, tileset */
    'b', '.', 'p', 'n', 'g', 0, 0, 0,    /* image, material, description */
    0, 0, 0xAC, 0x02, 16, 0, 0, 1, 2,    /* grid, with frames 300 wide */
    0, 0, 0, 0x3F, 0, 0, 0x80, 0x3F,     /* pivot 0.5, 1 */
    0, 0, 1,                             /* views, orientations, clips */
    'g', 'o', 0, 0, 0, 0, 1, 1, 1, 100,  /* name, facing, description, target, loop, frames */
    0,                                   /* autotiles */
};
// clang-format on

/* That section, and after it one with this tag, which holds "news". */
static catalogue_file two_sections(const char *tag, uint32_t needs) {
    size_t size = 96 + sizeof one_sheet + 4;
    catalogue_file file = {scratch_allocate(size + 1), size};
    memcpy(file.bytes, "\x89KCAT\r\n\x1A", 9);
    kiln_store32(file.bytes + 16, 7);
    kiln_store32(file.bytes + 20, 2);
    kiln_store64(file.bytes + 24, size);
    memcpy(file.bytes + 32, "SHET\1", 6);
    kiln_store64(file.bytes + 40, 96);
    kiln_store64(file.bytes + 48, sizeof one_sheet);
    memcpy(file.bytes + 64, tag, 5);
    kiln_store32(file.bytes + 68, needs);
    kiln_store64(file.bytes + 72, size - 4);
    kiln_store64(file.bytes + 80, 4);
    memcpy(file.bytes + 96, one_sheet, sizeof one_sheet);
    memcpy(file.bytes + size - 4, "news", 5);
    file_reseal(file);
    return file;
}

TEST(a_file_written_from_the_description_opens_and_encodes_to_the_same_bytes) {
    kiln_catalogue *catalogue = file_open(two_sections("NEWS", 0), &error);
    assert_ok(catalogue, error);
    const kiln_sheet_info *sheet = kiln_catalogue_find_sheet(catalogue, ID("a:b"), &error);
    assert_ok(sheet, error);
    assert_int_equal(sheet->grid.frame_width, 300);
    assert_true(sheet->pivot_x == 0.5f && sheet->clips[0].loop);
    assert_int_equal(sheet->clips[0].frames[0].duration_ms, 100);
    assert_int_equal(kiln_catalogue_get_facts(catalogue).format_version, 7);

    uint8_t header[KILN_HEADER_SIZE];
    kiln_buffer metadata = {0};
    kiln_allocator heap = {0};
    const uint64_t end = 0x100000000;
    assert_ok(kiln_contents_encode(kiln_catalogue_get_contents(catalogue), end, header, &metadata,
                                   &heap, &error),
              error);
    assert_int_equal(metadata.size, 3 + sizeof one_sheet + 2);
    assert_memory_equal((char *)metadata.data + 3, one_sheet, sizeof one_sheet);
    assert_memory_equal(header + 32 + 3 * 32, "SHET\1\0\0\0\3\0\0\0\1\0\0\0", 16);
    kiln_buffer_free(&metadata, &heap);
    kiln_release(catalogue);
}

TEST(an_id_is_the_unseeded_xxh3_of_its_text) {
    assert_int_equal(ID("abc").hash, 0x78AF5F94892F3950);
}

TEST(an_unknown_optional_section_is_skipped_but_verified) {
    catalogue_file file = two_sections("NEWS", 0);
    kiln_catalogue *catalogue = file_open(file, &error);
    assert_ok(kiln_catalogue_verify(catalogue, &error), error);
    kiln_release(catalogue);
    file.bytes[file.size - 1] = 'z';
    catalogue = file_open(file, &error);
    assert_ok(catalogue, error);
    assert_fails(kiln_catalogue_verify(catalogue, &error), error, KILN_ERROR_DAMAGED);
    kiln_release(catalogue);
}

TEST(a_section_that_needs_a_newer_reader_names_its_version) {
    assert_fails(file_open(two_sections("NEWS", 3), &error), error, KILN_ERROR_VERSION);
    assert_contains(error.message, "needs format version 3");
    assert_fails(file_open(two_sections("FONT", 2), &error), error, KILN_ERROR_VERSION);
    assert_contains(error.message, "needs format version 2");
    assert_fails(file_open(two_sections("NEWS", 1), &error), error, KILN_ERROR_DAMAGED);
}

TEST(sections_may_not_repeat_overlap_or_leave_the_file) {
    assert_fails(file_open(two_sections("SHET", 1), &error), error, KILN_ERROR_DAMAGED);
    assert_contains(error.message, "a repeat");
    const uint64_t offsets[] = {0, 96, 96 + sizeof one_sheet + 1, UINT64_MAX - 1};
    for (size_t i = 0; i < KILN_COUNT(offsets); i++) {
        catalogue_file file = two_sections("NEWS", 0);
        kiln_store64(file.bytes + 72, offsets[i]);
        file_reseal(file);
        assert_fails(file_open(file, &error), error, KILN_ERROR_DAMAGED);
        assert_contains(error.message, "section 1 is out of place");
    }
}

TEST(a_huge_count_is_refused_before_memory_is_spent) {
    catalogue_file file = two_sections("NEWS", 0);
    memcpy(file.bytes + 96, (uint8_t[]){0xFF, 0xFF, 0xFF, 0xFF, 0x0F}, 5);
    file_reseal(file);
    allocations counts = {0};
    assert_fails(file_open_counted(&file, &counts, &error), error, KILN_ERROR_DAMAGED);
    assert_true(counts.peak < 32768);
}

TEST(payloads_are_placed_on_multiples_of_64) {
    uint64_t end = KILN_HEADER_SIZE;
    kiln_payload first = {.size = 64};
    kiln_payload second = {.size = 1};
    kiln_payload_place(&first, &end);
    kiln_payload_place(&second, &end);
    assert_true(first.offset == 256 && second.offset == 320 && end == 321);
}

TEST(encoding_survives_each_failed_allocation) {
    const kiln_contents *contents = sample_contents();
    bool done = false;
    for (size_t fail_at = 1; !done; fail_at++) {
        allocations counts = {.fail_at = fail_at};
        kiln_allocator allocator = counting_allocator(&counts);
        uint8_t header[KILN_HEADER_SIZE];
        kiln_buffer metadata = {0};
        done = kiln_contents_encode(contents, 1024, header, &metadata, &allocator, &error);
        assert_int_equal(done, counts.made < fail_at);
        kiln_buffer_free(&metadata, &allocator);
        assert_int_equal(counts.live, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_written_from_the_description_opens_and_encodes_to_the_same_bytes),
        cmocka_unit_test(an_id_is_the_unseeded_xxh3_of_its_text),
        cmocka_unit_test(an_unknown_optional_section_is_skipped_but_verified),
        cmocka_unit_test(a_section_that_needs_a_newer_reader_names_its_version),
        cmocka_unit_test(sections_may_not_repeat_overlap_or_leave_the_file),
        cmocka_unit_test(a_huge_count_is_refused_before_memory_is_spent),
        cmocka_unit_test(payloads_are_placed_on_multiples_of_64),
        cmocka_unit_test(encoding_survives_each_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
