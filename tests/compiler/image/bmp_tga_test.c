/* The variants of the two plain formats. */
#include "runtime/format/bytes.h"
#include "tests/compiler/image/samples.h"

#define RED 255, 0, 0, 255
#define GREEN 0, 255, 0, 255
#define BLACK 0, 0, 0, 255

/* ---- BMP ---- */

#define PALETTE 0, 0, 255, 0, 0, 255, 0, 0

typedef struct bmp_header {
    uint32_t size; /* 0 is 40 */
    int32_t width, height;
    uint32_t depth, compression;
} bmp_header;

/* `table` is the masks or the palette, and follows the first 40 bytes of the header. */
static bytes bmp_of(bmp_header header, const void *table, size_t table_size, const void *pixels,
                    size_t size) {
    bytes file = {"BM", 54};
    add(&file, table, table_size);
    file.size = file.size > 14 + header.size ? file.size : 14 + header.size;
    const uint32_t fields[] = {file.size,     header.size ? header.size : 40, header.width,
                               header.height, 1 | header.depth << 16,         header.compression};
    for (size_t i = 0; i < 6; i++) {
        kiln_store32(file.data + 10 + 4 * i, fields[i]);
    }
    add(&file, pixels, size);
    return file;
}

TEST(a_bmp_palette_is_read_to_its_end_and_is_black_past_it) {
    bytes windows = bmp_of((bmp_header){0, 3, 1, 8, 0}, BYTES(PALETTE), BYTES(0, 1, 200));
    bytes os2 = {{'B', 'M', [10] = 32, [14] = 12, [18] = 3, [20] = 1, [22] = 1, [24] = 8, [26] = 0,
                  0, 255, 0, 255, 0, [32] = 0, 1, 200},
                 36};
    assert_decodes_to(&windows, BYTES(RED, GREEN, BLACK));
    assert_decodes_to(&os2, BYTES(RED, GREEN, BLACK));
    windows.data[10] = 0;
    windows.data[46] = 2;
    assert_decodes_to(&windows, BYTES(RED, GREEN, BLACK));
    windows.data[10] = 20;
    assert_contains(refusal(windows.data, windows.size, KILN_ERROR_DAMAGED), "start at byte 20");
}

TEST(bmp_runs_literals_and_skips_are_read) {
    bytes file = bmp_of((bmp_header){0, 3, 2, 8, 1}, BYTES(PALETTE),
                        BYTES(0, 4, 1, 0, 1, 9, 0, 0, 0, 2, 1, 0, 2, 1, 0, 1));
    assert_decodes_to(&file, BYTES(RED, GREEN, GREEN, GREEN, RED, GREEN));
    assert_contains(refusal(file.data, file.size - 5, KILN_ERROR_DAMAGED), "cut short");
    file = bmp_of((bmp_header){0, 3, 2, 4, 2}, BYTES(PALETTE),
                  BYTES(3, 0x10, 0, 0, 0, 3, 0x00, 0x10, 0, 1));
    assert_decodes_to(&file, BYTES(RED, RED, GREEN, GREEN, RED, GREEN));
}

TEST(bmp_bit_fields_are_read_under_every_header) {
    const uint32_t sizes[] = {40, 52, 56, 108, 124};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        uint8_t alpha = sizes[i] >= 56 ? 0x44 : 255;
        bytes file = bmp_of((bmp_header){sizes[i], 1, -2, 16, 3},
                            BYTES(15, 0, 0, 0, 240, 0, 0, 0, 0, 15, 0, 0, 0, 240, 0, 0),
                            BYTES(0x21, 0x43, 0, 0, 0x0F, 0xF0));
        assert_decodes_to(&file, BYTES(0x11, 0x22, 0x33, alpha, RED));
    }
    bytes ten_bits = bmp_of((bmp_header){0, 1, 1, 32, 6},
                            BYTES(0, 0, 0xF0, 0x3F, 0, 0xFC, 0x0F, 0, 0xFF, 3, 0, 0, 0, 0, 0, 0xC0),
                            BYTES(0x00, 0x02, 0xF0, 0x7F));
    assert_decodes_to(&ten_bits, BYTES(255, 0, 128, 85));
}

TEST(rare_kinds_of_bmp_are_named) {
    const struct {
        uint32_t depth, compression;
        const char *variant;
    } cases[] = {{64, 0, "64-bit"}, {2, 0, "2-bit"}, {0, 5, "holds"}, {1, 3, "Huffman"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        bytes file = bmp_of((bmp_header){0, 1, 1, cases[i].depth, cases[i].compression},
                            BYTES(PALETTE), BYTES(PALETTE));
        assert_unsupported(&file, cases[i].variant);
    }
}

/* ---- TGA ---- */

/* Two pixels wide. */
static bytes tga_of(uint8_t type, uint8_t height, uint8_t depth, uint8_t descriptor,
                    const void *pixels, size_t size) {
    bytes file = {{[2] = type, [12] = 2, [14] = height, [16] = depth, descriptor}, 18};
    add(&file, pixels, size);
    return file;
}

TEST(a_tga_may_start_at_any_corner) {
    const char *const shown[] = {"cdab", "dcba", "abcd", "badc"};
    for (uint8_t corner = 0; corner < 4; corner++) {
        bytes file = tga_of(3, 2, 8, corner << 4, "abcd", 4);
        bitmap image = decoded(&file);
        for (int i = 0; i < 4; i++) {
            assert_int_equal(image.pixels[4 * i], shown[corner][i]);
        }
    }
}

TEST(unstated_tga_alpha_counts_unless_it_hides_everything) {
    bytes file = tga_of(2, 1, 32, 0, BYTES(0, 0, 255, 0, 0, 255, 0, 0));
    assert_decodes_to(&file, BYTES(RED, GREEN));
    file.data[17] = 8;
    assert_decodes_to(&file, BYTES(255, 0, 0, 0, 0, 255, 0, 0));
    file = tga_of(2, 1, 32, 0, BYTES(0, 0, 255, 0, 0, 255, 0, 9));
    assert_decodes_to(&file, BYTES(255, 0, 0, 0, 0, 255, 0, 9));
}

TEST(the_top_bit_of_a_16_bit_tga_is_alpha_where_it_says_so) {
    bytes file = tga_of(10, 1, 16, 1, BYTES(1, 0x00, 0xFC, 0xE0, 0x03));
    assert_decodes_to(&file, BYTES(RED, 0, 255, 0, 0));
    file.data[17] = 0;
    assert_decodes_to(&file, BYTES(RED, GREEN));
}

TEST(a_tga_extension_says_what_the_fourth_channel_is) {
    const uint8_t shown[][4] = {{0, 0, 50, 255}, {0, 0, 50, 100}, {0, 0, 128, 100}};
    for (uint8_t meaning = 2; meaning <= 4; meaning++) {
        bytes file = tga_of(10, 1, 32, 8, BYTES(0x81, 50, 0, 0, 100));
        add(&file, (uint8_t[495]){0xEF, 1, [494] = meaning}, 495);
        add(&file, "\x17\0\0\0\0\0\0\0TRUEVISION-XFILE.", 26);
        assert_memory_equal(decoded(&file).pixels, shown[meaning - 2], 4);
    }
}

TEST(a_tga_palette_may_start_late_or_go_unused) {
    const uint8_t palette[] = {1, 1, 5, 0, 2, 0, 24};
    bytes file = tga_of(1, 1, 8, 0, BYTES(0, 0, 255, 0, 255, 0, 6, 5));
    memcpy(file.data + 1, palette, sizeof palette);
    assert_decodes_to(&file, BYTES(GREEN, RED));
    file = tga_of(2, 1, 24, 0, BYTES(9, 9, 9, 9, 9, 9, 0, 0, 255, 0, 255, 0));
    memcpy(file.data + 1, palette, sizeof palette);
    file.data[2] = 2;
    assert_decodes_to(&file, BYTES(RED, GREEN));
}

TEST(rare_kinds_of_tga_are_named) {
    bytes file = tga_of(3, 1, 8, 0x40, BYTES(1, 2));
    assert_unsupported(&file, "interleaved");
    file = tga_of(3, 1, 1, 0, BYTES(1));
    assert_unsupported(&file, "1-bit pixels");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bmp_palette_is_read_to_its_end_and_is_black_past_it),
        cmocka_unit_test(bmp_runs_literals_and_skips_are_read),
        cmocka_unit_test(bmp_bit_fields_are_read_under_every_header),
        cmocka_unit_test(rare_kinds_of_bmp_are_named),
        cmocka_unit_test(a_tga_may_start_at_any_corner),
        cmocka_unit_test(unstated_tga_alpha_counts_unless_it_hides_everything),
        cmocka_unit_test(the_top_bit_of_a_16_bit_tga_is_alpha_where_it_says_so),
        cmocka_unit_test(a_tga_extension_says_what_the_fourth_channel_is),
        cmocka_unit_test(a_tga_palette_may_start_late_or_go_unused),
        cmocka_unit_test(rare_kinds_of_tga_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
