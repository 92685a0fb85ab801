/* The bytes of the file, against docs/catalogue-format.md. */
#include "runtime/format/layout.h"

#include "runtime/catalogue/catalogue.h"
#include "runtime/format/bytes.h"
#include "tests/runtime/catalogue/sample.h"

static kiln_error error;

// clang-format off
static const uint8_t two_sheets[] = {
    0,                                   /* a tail of its own */
    'a', ':', 'b', 0,                    /* id */
    'b', '.', 'p', 'n', 'g', 0,          /* image */
    0, 0, 0xAC, 0x02, 16, 0, 0, 1, 2,    /* grid, with frames 300 wide */
    0, 0, 0,                             /* tileset, material, description */
    0, 0, 0, 0x3F, 0, 0, 0x80, 0x3F,     /* pivot 0.5, 1 */
    0, 0, 1,                             /* views, orientations, clips */
    'g', 'o', 0, 0, 0, 0, 1, 1, 1, 100,  /* name, facing, description, target, loop, frames */
    0, 0,                                /* its properties; autotiles */
    1, 0, 0, 0, 0, 0, 0, 0,              /* filter, pages, places, size, boxes, notes, properties */
    0, 0, 0, 0, 0,                       /* class_name, shape_overhang */
    0, 0,                                /* digests, off_atlas_reason */
    1,                                   /* the last tail again */
    'a', ':', 'c', 0, 'c', 0, 0, 0, 8, 8, 0, 0, 3, 3,
};
// clang-format on

/* That section, and after it one with this tag, which holds "news". */
static catalogue_file two_sections(const char *tag, uint32_t needs) {
    size_t size = 112 + sizeof two_sheets + 4;
    catalogue_file file = {scratch_allocate(size + 1), size};
    memcpy(file.bytes, "\x89KCAT\r\n\x1A", 9);
    kiln_store32(file.bytes + 16, 7);
    kiln_store32(file.bytes + 20, 2);
    kiln_store64(file.bytes + 24, size);
    memcpy(file.bytes + 32, "SHET\2", 6);
    kiln_store64(file.bytes + 40, 112);
    kiln_store64(file.bytes + 48, sizeof two_sheets);
    kiln_store64(file.bytes + 64, 2);
    memcpy(file.bytes + 72, tag, 5);
    kiln_store32(file.bytes + 76, needs);
    kiln_store64(file.bytes + 80, size - 4);
    kiln_store64(file.bytes + 88, 4);
    memcpy(file.bytes + 112, two_sheets, sizeof two_sheets);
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
    assert_true(sheet[1].grid.rows == 3 && sheet[1].clips[0].frames[0].duration_ms == 100);
    assert_int_equal(kiln_catalogue_get_facts(catalogue).format_version, 7);

    uint8_t header[KILN_HEADER_SIZE];
    kiln_buffer metadata = {0};
    kiln_allocator heap = {0};
    const uint64_t end = 0x100000000;
    assert_ok(kiln_contents_encode(kiln_catalogue_get_contents(catalogue), end, header, &metadata,
                                   &heap, &error),
              error);
    assert_int_equal(metadata.size, sizeof two_sheets);
    assert_memory_equal(metadata.data, two_sheets, sizeof two_sheets);
    assert_memory_equal(header + 32 + 3 * 40, "SHET\2\0\0\0\0\0\0\0\1\0\0\0", 16);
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
    assert_fails(file_open(two_sections("NEWS", 4), &error), error, KILN_ERROR_VERSION);
    assert_contains(error.message, "needs format version 4");
    assert_fails(file_open(two_sections("FONT", 3), &error), error, KILN_ERROR_VERSION);
    assert_contains(error.message, "needs format version 3");
    assert_fails(file_open(two_sections("NEWS", 1), &error), error, KILN_ERROR_DAMAGED);
}

TEST(sections_may_not_repeat_overlap_or_leave_the_file) {
    assert_fails(file_open(two_sections("SHET", 1), &error), error, KILN_ERROR_DAMAGED);
    assert_contains(error.message, "a repeat");
    const uint64_t offsets[] = {0, 112, 112 + sizeof two_sheets + 1, UINT64_MAX - 1};
    for (size_t i = 0; i < KILN_COUNT(offsets); i++) {
        catalogue_file file = two_sections("NEWS", 0);
        kiln_store64(file.bytes + 80, offsets[i]);
        file_reseal(file);
        assert_fails(file_open(file, &error), error, KILN_ERROR_DAMAGED);
        assert_contains(error.message, "section 1 is out of place");
    }
}

TEST(a_huge_count_is_refused_before_memory_is_spent) {
    const size_t places[] = {64, 112 + 33}; /* of the sheets, and of the first one's clips */
    for (size_t i = 0; i < KILN_COUNT(places); i++) {
        catalogue_file file = two_sections("NEWS", 0);
        memcpy(file.bytes + places[i], (uint8_t[]){0xFF, 0xFF, 0xFF, 0x7F}, 4);
        file_reseal(file);
        allocations counts = {0};
        assert_fails(file_open_counted(&file, &counts, &error), error, KILN_ERROR_DAMAGED);
        assert_contains(error.message, i ? "sheet.clips" : "its count");
        assert_true(counts.peak < 32768);
    }
}

/* Sprites that differ only in their ID and, by turns, in one of `kinds` descriptions. */
static kiln_contents *alike_sprites(uint32_t count, int kinds, int description_length) {
    kiln_contents *contents = sample_contents();
    kiln_sheet_info *sheets = scratch_allocate(count * sizeof *sheets);
    for (uint32_t i = 0; i < count; i++) {
        sheets[i] = contents->sheets[1];
        sheets[i].id = ID(scratch_format("a:%03u", i));
        sheets[i].description = scratch_format("%0*u", description_length, i % kinds);
    }
    kiln_contents_set_list(contents, KILN_KIND_SHEET, sheets, count);
    return contents;
}

static uint64_t stored_size(const kiln_contents *contents) {
    kiln_catalogue *catalogue = file_open(sample_file_of(contents), &error);
    assert_ok(catalogue, error);
    assert_int_equal(
        kiln_record_hash(&kiln_contents_record, kiln_catalogue_get_contents(catalogue)),
        kiln_record_hash(&kiln_contents_record, contents));
    uint64_t size = kiln_catalogue_get_facts(catalogue).metadata_sizes[KILN_KIND_SHEET];
    kiln_release(catalogue);
    return size;
}

TEST(a_tail_is_stored_once_while_it_is_within_reach) {
    const uint64_t head = 1 + sizeof "a:000" + sizeof "a.png" + 8;
    uint64_t tail = stored_size(alike_sprites(1, 1, 3)) - head;
    assert_int_equal(stored_size(alike_sprites(500, 127, 3)), 500 * head + 127 * tail);
    assert_int_equal(stored_size(alike_sprites(500, 128, 3)), 500 * head + 500 * tail);
}

TEST(reused_tails_stay_in_proportion_to_the_file) {
    assert_in_range(stored_size(alike_sprites(340, 1, 10000)), 20 * 10000, 22 * 10000);

    /* Sixteen sprites reuse the first one's tail; here the next one tries to as well. */
    catalogue_file file = sample_file_of(alike_sprites(20, 1, 10000));
    uint8_t *id = memmem(file.bytes, file.size, "a:017", 6);
    assert_int_equal(id[-1], 0);
    id[-1] = 1;
    file_reseal(file);
    assert_fails(file_open(file, &error), error, KILN_ERROR_DAMAGED);
    assert_contains(error.message, "reuses a tail");
}

TEST(payloads_are_placed_on_multiples_of_64) {
    uint64_t end = 257;
    kiln_payload first = {.size = 64};
    kiln_payload second = {.size = 1};
    kiln_payload_place(&first, &end);
    kiln_payload_place(&second, &end);
    assert_true(first.offset == 320 && second.offset == 384 && end == 385);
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
        cmocka_unit_test(a_tail_is_stored_once_while_it_is_within_reach),
        cmocka_unit_test(reused_tails_stay_in_proportion_to_the_file),
        cmocka_unit_test(payloads_are_placed_on_multiples_of_64),
        cmocka_unit_test(encoding_survives_each_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
