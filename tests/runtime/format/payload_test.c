#include "runtime/format/payload.h"

#include "tests/support/scratch.h"
#include "tests/support/test.h"

enum {
    BLOCK = 1 << 20
};

static kiln_error error;

/* Noise and flat colour by turns, so that some blocks shrink and others do not. */
static uint8_t *make_pixels(size_t size) {
    uint8_t *pixels = scratch_allocate(size);
    uint64_t seed = size;
    for (size_t i = 0; i < size; i++) {
        pixels[i] = i / BLOCK % 2 ? i % 4 : random_below(&seed, 256);
    }
    return pixels;
}

TEST(pixels_come_back_whole_or_in_part_with_either_codec) {
    const size_t sizes[] = {4, 1000, BLOCK, BLOCK + 4, 2 * BLOCK + 400};
    for (size_t i = 0; i < 10; i++) {
        size_t size = sizes[i / 2];
        uint8_t *pixels = make_pixels(size);
        uint8_t *stored = malloc(kiln_payload_bound(size));
        kiln_payload payload = kiln_payload_encode(i % 2, pixels, size, stored);
        assert_ok(kiln_payload_check(&payload, stored, &error), error);
        for (size_t wanted = size; wanted > size / 2; wanted -= size / 4) {
            uint8_t *back = malloc(wanted);
            kiln_decoding decoding = {.bytes = back, .size = size, .wanted = wanted};
            assert_ok(kiln_payload_decode(&payload, stored, &decoding, &error), error);
            assert_int_equal(memcmp(back, pixels, wanted), 0);
            free(back);
        }
        stored[payload.size - 1] ^= 1;
        assert_fails(kiln_payload_check(&payload, stored, &error), error, KILN_ERROR_DAMAGED);
        free(stored);
    }
}

TEST(noise_grows_only_by_its_prefix_and_the_flattest_image_is_plausible) {
    void *stored = scratch_allocate(kiln_payload_bound(8 * BLOCK));
    assert_int_equal(kiln_payload_encode(KILN_CODEC_LZ4, make_pixels(999), 999, stored).size, 1003);
    kiln_payload flat =
        kiln_payload_encode(KILN_CODEC_LZ4, scratch_allocate(8 * BLOCK), 8 * BLOCK, stored);
    assert_true(flat.size < 8 * BLOCK / 250);
    assert_true(kiln_payload_plausible(&flat, 8 * BLOCK));
}

/* By the LZ4 block format: 1 literal, a match of 14 at distance 1, then 5 literals. */
static const uint8_t block[] = {10, 0, 0, 0, 0x1A, 'a', 1, 0, 0x50, 'b', 'c', 'd', 'e', 'f', 0};

static bool decodes(const uint8_t *stored, size_t stored_size, char *pixels, size_t size) {
    kiln_decoding decoding = {.bytes = pixels, .size = size, .wanted = size};
    return kiln_payload_decode(&(kiln_payload){.size = stored_size}, stored, &decoding, &error);
}

TEST(a_block_decodes_only_to_its_exact_size) {
    char pixels[32] = "";
    assert_ok(decodes(block, 14, pixels, 20), error);
    assert_string_equal(pixels, "aaaaaaaaaaaaaaabcdef");
    assert_fails(decodes(block, 14, pixels, 19), error, KILN_ERROR_DAMAGED);
    assert_fails(decodes(block, 14, pixels, 21), error, KILN_ERROR_DAMAGED);
    assert_fails(decodes(block, 15, pixels, 20), error, KILN_ERROR_DAMAGED);
    for (size_t size = 0; size < 14; size++) {
        assert_fails(decodes(block, size, pixels, 20), error, KILN_ERROR_DAMAGED);
    }
}

TEST(a_match_before_the_blocks_start_is_refused) {
    uint8_t stored[sizeof block];
    char pixels[20];
    memcpy(stored, block, sizeof block);
    stored[6] = 2;
    assert_fails(decodes(stored, 14, pixels, 20), error, KILN_ERROR_DAMAGED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pixels_come_back_whole_or_in_part_with_either_codec),
        cmocka_unit_test(noise_grows_only_by_its_prefix_and_the_flattest_image_is_plausible),
        cmocka_unit_test(a_block_decodes_only_to_its_exact_size),
        cmocka_unit_test(a_match_before_the_blocks_start_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
