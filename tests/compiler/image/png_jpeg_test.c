/* The variants of the two compressed formats, and their Exif. */
#include "tests/compiler/image/samples.h"

#include <stdio.h>

#include <jpeglib.h>

#define IEND_SIZE 12

/* ---- PNG ---- */

TEST(any_changed_byte_of_a_png_is_noticed) {
    bytes file = encode(PNG, noise(false));
    for (size_t i = 0; i < file.size - IEND_SIZE; i++) {
        file.data[i] ^= 0x10;
        bitmap image;
        require(!image_decode(file.data, file.size, &image, NULL), "byte %zu went unnoticed", i);
        file.data[i] ^= 0x10;
    }
}

TEST(a_wrong_checksum_on_a_comment_is_forgiven) {
    bytes file = png_start(1, 1, 8, 0);
    add_chunk(&file, "tEXt", "a\0b", 3);
    file.data[file.size - 1] ^= 1;
    png_end(&file, (uint8_t[]){0, 9}, 2);
    assert_decodes_to(&file, (uint8_t[]){9, 9, 9, 255}, 4);
}

TEST(palettes_have_transparency_and_black_past_their_end) {
    bytes file = png_start(3, 1, 8, 3);
    add_chunk(&file, "PLTE", (uint8_t[]){1, 2, 3, 4, 5, 6}, 6);
    add_chunk(&file, "tRNS", (uint8_t[]){7}, 1);
    png_end(&file, (uint8_t[]){0, 0, 1, 200}, 4);
    assert_decodes_to(&file, (uint8_t[]){1, 2, 3, 7, 4, 5, 6, 255, 0, 0, 0, 255}, 12);
}

TEST(sixteen_bits_keep_their_high_byte_and_gamma_is_ignored) {
    bytes file = png_start(1, 1, 16, 4);
    add_chunk(&file, "gAMA", (uint8_t[]){0, 1, 0x86, 0xA0}, 4);
    png_end(&file, (uint8_t[]){0, 0x12, 0xFF, 0x80, 0x01}, 5);
    assert_decodes_to(&file, (uint8_t[]){0x12, 0x12, 0x12, 0x80}, 4);
}

/* As the PNG specification words it. */
static int predict(int filter, int left, int up, int corner) {
    int estimate = left + up - corner;
    int to_left = abs(estimate - left), to_up = abs(estimate - up);
    int to_corner = abs(estimate - corner);
    int paeth = to_left <= to_up && to_left <= to_corner ? left : to_up <= to_corner ? up : corner;
    return (int[]){0, left, up, (left + up) / 2, paeth}[filter];
}

TEST(every_row_filter_is_undone_with_three_channels_and_four) {
    uint64_t seed = 1;
    for (int round = 0; round < 200; round++) {
        int size = 3 + round % 2, width = 1 + round % WIDTH;
        uint8_t rows[HEIGHT * (1 + 4 * WIDTH)], pixels[HEIGHT * WIDTH * 4], *next = rows;
        memset(pixels, 255, sizeof pixels);
        for (int y = 0; y < HEIGHT; y++) {
            int filter = *next++ = random_below(&seed, 5);
            for (int i = 0; i < width * size; i++) {
                int x = i / size;
                uint8_t *own = &pixels[4 * (y * width + x) + i % size];
                *own = random_below(&seed, round < 100 ? 256 : 6);
                *next++ = *own - predict(filter, x ? own[-4] : 0, y ? own[-4 * width] : 0,
                                         x && y ? own[-4 * width - 4] : 0);
            }
        }
        bytes file = png_start(width, HEIGHT, 8, size == 3 ? 2 : 6);
        png_end(&file, rows, next - rows);
        assert_decodes_to(&file, pixels, width * HEIGHT * 4);
    }
    bytes file = png_start(1, 2, 8, 6);
    png_end(&file, BYTES(1, 1, 2, 3, 4, 5, 1, 2, 3, 4));
    assert_contains(refusal(file.data, file.size, KILN_ERROR_DAMAGED), "filter");
}

TEST(stray_chunks_change_nothing) {
    const char *const types[] = {"tRNS", "PLTE", "prVW", "eXIf", "iCCP"};
    for (size_t i = 0; i < sizeof types / sizeof *types; i++) {
        bytes file = png_start(1, 1, 8, 6);
        add_chunk(&file, types[i], scratch_allocate(20000), 20000);
        png_end(&file, BYTES(0, 1, 2, 3, 4));
        assert_decodes_to(&file, BYTES(1, 2, 3, 4));
    }
}

TEST(png_data_past_the_pixels_is_not_read_and_too_little_is_damage) {
    const size_t far = 6 << 20;
    bytes file = png_start(1, 1, 8, 0);
    png_end(&file, scratch_allocate(far), far);
    assert_decodes_to(&file, BYTES(0, 0, 0, 255));
    for (uint32_t side = 2; side <= 16384; side *= 8192) {
        file = png_start(side, side, 8, 6);
        png_end(&file, BYTES(0, 1, 2, 3, 4));
        assert_contains(refusal(file.data, file.size, KILN_ERROR_DAMAGED), "too few pixels");
    }
}

TEST(an_unknown_critical_chunk_and_apples_form_are_named) {
    bytes file = png_start(1, 1, 8, 0);
    add_chunk(&file, "NEWs", "", 0);
    assert_unsupported(&file, "\"NEWs\"");
    file.size = 8;
    add_chunk(&file, "CgBI", "1234", 4);
    assert_unsupported(&file, "CgBI");
}

/* ---- JPEG ---- */

static uint8_t *jpeg_marker(bytes *file, uint8_t marker) {
    uint8_t *found = memmem(file->data, file->size, (uint8_t[]){0xFF, marker}, 2);
    require(found, "no marker %02X", marker);
    return found;
}

/* Every pixel is `color`, which has 1, 3 or 4 channels. */
static bytes flat_jpeg(const uint8_t *color, size_t channels, bool progressive) {
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&errors)};
    jpeg_create_compress(&jpeg);
    bytes file;
    unsigned long size = sizeof file.data;
    uint8_t *start = file.data;
    jpeg_mem_dest(&jpeg, &start, &size);
    jpeg.image_width = WIDTH;
    jpeg.image_height = HEIGHT;
    jpeg.input_components = (int)channels;
    jpeg.in_color_space = channels == 1 ? JCS_GRAYSCALE : channels == 3 ? JCS_RGB : JCS_CMYK;
    jpeg_set_defaults(&jpeg);
    if (progressive) {
        jpeg_simple_progression(&jpeg);
    }
    jpeg_start_compress(&jpeg, TRUE);
    uint8_t row[WIDTH * 4];
    for (size_t i = 0; i < sizeof row; i++) {
        row[i] = color[i % channels];
    }
    while (jpeg.next_scanline < HEIGHT) {
        jpeg_write_scanlines(&jpeg, &(JSAMPROW){row}, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    file.size = size;
    return file;
}

static void assert_flat(bytes file, const uint8_t *color, size_t size) {
    bitmap image = decoded(&file);
    for (size_t i = 0; i < WIDTH * HEIGHT * size; i++) {
        assert_in_range(image.pixels[i], color[i % size] - 2, color[i % size] + 2);
    }
}

TEST(grey_colour_and_ink_jpegs_keep_their_colour) {
    for (int progressive = 0; progressive < 2; progressive++) {
        assert_flat(flat_jpeg(BYTES(90), progressive), BYTES(90, 90, 90, 255));
        assert_flat(flat_jpeg(BYTES(200, 100, 50), progressive), BYTES(200, 100, 50, 255));
        assert_flat(flat_jpeg(BYTES(200, 100, 50, 128), progressive), BYTES(100, 50, 25, 255));
    }
}

TEST(a_jpeg_may_have_stray_bytes_and_lack_its_end_or_its_standard_tables) {
    bytes file = flat_jpeg(BYTES(200, 100, 50), false);
    size_t tables = jpeg_marker(&file, 0xC4) - file.data;
    memset(file.data + tables, 0x55, jpeg_marker(&file, 0xDA) - file.data - tables);
    file.size -= 2;
    assert_flat(file, BYTES(200, 100, 50, 255));
}

TEST(a_progressive_jpeg_is_refused_wherever_it_is_cut) {
    bytes file = flat_jpeg(BYTES(200, 100, 50), true);
    for (size_t size = 3; size < file.size; size++) {
        assert_contains(refusal(file.data, size, KILN_ERROR_DAMAGED), "cut short");
    }
}

TEST(a_jpeg_that_lacks_blocks_is_refused) {
    bytes file = encode(JPEG, noise(true));
    file.size -= 100;
    add(&file, BYTES(0xFF, 0xD9));
    assert_contains(refusal(file.data, file.size, KILN_ERROR_DAMAGED), "is damaged");
}

TEST(rare_kinds_of_jpeg_are_named) {
    const struct {
        uint8_t at, value;
        const char *variant;
    } cases[] = {{1, 0xC3, "lossless"}, {1, 0xC5, "hierarchical"}, {4, 12, "12 bits"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        bytes file = encode(JPEG, noise(true));
        jpeg_marker(&file, 0xC0)[cases[i].at] = cases[i].value;
        assert_unsupported(&file, cases[i].variant);
    }
}

/* ---- Exif ---- */

#define EXIF_BIG(value)                                                                            \
    'M', 'M', 0, 42, 0, 0, 0, 8, 0, 1, 0x01, 0x12, 0, 3, 0, 0, 0, 1, 0, value, 0, 0, 0, 0, 0, 0
#define EXIF_LITTLE(value)                                                                         \
    'I', 'I', 42, 0, 8, 0, 0, 0, 1, 0, 0x12, 0x01, 3, 0, 1, 0, 0, 0, value, 0, 0, 0, 0, 0, 0, 0

TEST(each_exif_orientation_turns_a_png_upright) {
    const char *const shown[] = {"abcdef", "abcdef", "cbafed", "fedcba", "defabc",
                                 "adbecf", "daebfc", "fcebda", "cfbead", "abcdef"};
    for (uint8_t value = 0; value < 10; value++) {
        bytes file = png_start(3, 2, 8, 0);
        add_chunk(&file, "eXIf", BYTES(EXIF_BIG(value)));
        png_end(&file, BYTES(0, 'a', 'b', 'c', 0, 'd', 'e', 'f'));
        bitmap image = decoded(&file);
        assert_int_equal(image.width, value >= 5 && value <= 8 ? 2 : 3);
        for (int i = 0; i < 6; i++) {
            assert_int_equal(image.pixels[4 * i], shown[value][i]);
        }
    }
}

TEST(exif_that_is_cut_or_follows_the_pixels_is_ignored) {
    const uint8_t exif[] = {EXIF_BIG(6)};
    for (size_t size = 0; size < sizeof exif - 4; size++) {
        bytes file = png_start(2, 1, 8, 0);
        add_chunk(&file, "eXIf", exif, size);
        png_end(&file, BYTES(0, 1, 2));
        file.size -= IEND_SIZE;
        add_chunk(&file, "eXIf", exif, sizeof exif);
        add_chunk(&file, "IEND", "", 0);
        assert_int_equal(decoded(&file).width, 2);
    }
}

TEST(a_photograph_is_upright_however_late_its_exif_comes) {
    bytes file = encode(JPEG, noise(true));
    bitmap stored = decoded(&file);
    insert(&file, 2, BYTES(0xFF, 0xE1, 0, 34, 'E', 'x', 'i', 'f', 0, 0, EXIF_LITTLE(6)));
    insert(&file, 2, scratch_allocate(0x5000 - 2), 0x5000 - 2);
    insert(&file, 2, BYTES(0xFF, 0xE1, 0x50, 0));
    bitmap shown = decoded(&file);
    assert_int_equal(shown.width, HEIGHT);
    assert_memory_equal(bitmap_at(&shown, HEIGHT - 1, 3), bitmap_at(&stored, 3, 0), 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_changed_byte_of_a_png_is_noticed),
        cmocka_unit_test(a_wrong_checksum_on_a_comment_is_forgiven),
        cmocka_unit_test(palettes_have_transparency_and_black_past_their_end),
        cmocka_unit_test(sixteen_bits_keep_their_high_byte_and_gamma_is_ignored),
        cmocka_unit_test(every_row_filter_is_undone_with_three_channels_and_four),
        cmocka_unit_test(stray_chunks_change_nothing),
        cmocka_unit_test(png_data_past_the_pixels_is_not_read_and_too_little_is_damage),
        cmocka_unit_test(an_unknown_critical_chunk_and_apples_form_are_named),
        cmocka_unit_test(grey_colour_and_ink_jpegs_keep_their_colour),
        cmocka_unit_test(a_jpeg_may_have_stray_bytes_and_lack_its_end_or_its_standard_tables),
        cmocka_unit_test(a_progressive_jpeg_is_refused_wherever_it_is_cut),
        cmocka_unit_test(a_jpeg_that_lacks_blocks_is_refused),
        cmocka_unit_test(rare_kinds_of_jpeg_are_named),
        cmocka_unit_test(each_exif_orientation_turns_a_png_upright),
        cmocka_unit_test(exif_that_is_cut_or_follows_the_pixels_is_ignored),
        cmocka_unit_test(a_photograph_is_upright_however_late_its_exif_comes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
