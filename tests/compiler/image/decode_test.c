#include "compiler/image/image.h"

#include "compiler/image/png.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#include <stb_image_write.h>
#include <zlib.h>

#define WIDTH 37
#define HEIGHT 11

typedef struct bytes {
    uint8_t data[8192];
    size_t size;
} bytes;

static void add(void *user, void *data, int size) {
    bytes *file = user;
    require(file->size + size <= sizeof file->data, "the sample is too large");
    memcpy(file->data + file->size, data, size);
    file->size += size;
}

static void add_big32(bytes *file, uint32_t value) {
    add(file, (uint8_t[]){value >> 24, value >> 16, value >> 8, value}, 4);
}

static void add_chunk(bytes *file, const char *type, const void *data, uint32_t size) {
    add_big32(file, size);
    add(file, (void *)type, 4);
    add(file, (void *)data, (int)size);
    add_big32(file, crc32(0, file->data + file->size - size - 4, size + 4));
}

static bytes png_start(uint32_t width, uint32_t height, uint8_t depth, uint8_t color_type) {
    bytes header = {0};
    add_big32(&header, width);
    add_big32(&header, height);
    add(&header, (uint8_t[]){depth, color_type, 0, 0, 0}, 5);
    bytes file = {0};
    add(&file, "\x89PNG\r\n\x1a\n", 8);
    add_chunk(&file, "IHDR", header.data, header.size);
    return file;
}

/* Each row starts with its filter byte. */
static void png_end(bytes *file, const uint8_t *rows, size_t size) {
    uint8_t packed[7000];
    uLongf packed_size = sizeof packed;
    assert_int_equal(compress(packed, &packed_size, rows, size), Z_OK);
    add_chunk(file, "IDAT", packed, packed_size);
    add_chunk(file, "IEND", "", 0);
}

static const uint8_t *noise(bool opaque) {
    uint8_t *pixels = scratch_allocate(WIDTH * HEIGHT * 4);
    uint64_t seed = 1;
    for (int i = 0; i < WIDTH * HEIGHT * 4; i++) {
        pixels[i] = opaque && i % 4 == 3 ? 255 : random_below(&seed, 256);
    }
    return pixels;
}

typedef enum sample_format {
    PNG,
    BMP,
    TGA,
    PACKED_TGA,
    JPEG,
    FORMAT_COUNT
} sample_format;

static bytes encode(sample_format format, const uint8_t *pixels) {
    bytes file = {0};
    stbi_write_tga_with_rle = format == PACKED_TGA;
    if (format == PNG) {
        stbi_write_png_to_func(add, &file, WIDTH, HEIGHT, 4, pixels, 0);
    } else if (format == BMP) {
        stbi_write_bmp_to_func(add, &file, WIDTH, HEIGHT, 4, pixels);
    } else if (format == JPEG) {
        stbi_write_jpg_to_func(add, &file, WIDTH, HEIGHT, 4, pixels, 95);
    } else {
        stbi_write_tga_to_func(add, &file, WIDTH, HEIGHT, 4, pixels);
    }
    return file;
}

static void assert_decodes_to(const bytes *file, const uint8_t *expected, size_t size) {
    bitmap image;
    kiln_error error;
    assert_ok(image_decode(file->data, file->size, &image, &error), error);
    assert_int_equal(image.width * image.height * 4, size);
    assert_memory_equal(image.pixels, expected, size);
    bitmap_free(&image);
}

static const char *refusal(const void *data, size_t size, kiln_code code) {
    bitmap image;
    kiln_error error;
    assert_fails(image_decode(data, size, &image, &error), error, code);
    return scratch_format("%s", error.message);
}

TEST(lossless_formats_give_their_pixels_exactly) {
    for (sample_format format = PNG; format < JPEG; format++) {
        const uint8_t *pixels = noise(format == BMP);
        bytes file = encode(format, pixels);
        assert_decodes_to(&file, pixels, WIDTH * HEIGHT * 4);
    }
}

TEST(a_flat_jpeg_keeps_its_colour) {
    uint8_t pixels[WIDTH * HEIGHT][4];
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        memcpy(pixels[i], (uint8_t[]){200, 100, 50, 255}, 4);
    }
    bytes file = encode(JPEG, pixels[0]);
    bitmap image;
    kiln_error error;
    assert_ok(image_decode(file.data, file.size, &image, &error), error);
    for (int i = 0; i < WIDTH * HEIGHT * 4; i++) {
        assert_in_range(image.pixels[i], pixels[0][i % 4] - 2, pixels[0][i % 4] + 2);
    }
    bitmap_free(&image);
}

TEST(probing_gives_the_size_whatever_the_file_is_called) {
    scratch folder = scratch_new();
    for (sample_format format = PNG; format < FORMAT_COUNT; format++) {
        bytes file = encode(format, noise(true));
        scratch_write_bytes(folder, "image.png", file.data, file.size);
        uint32_t width = 0;
        uint32_t height = 0;
        kiln_error error;
        assert_ok(image_probe(scratch_path(folder, "image.png"), &width, &height, &error), error);
        assert_int_equal(width, WIDTH);
        assert_int_equal(height, HEIGHT);
    }
}

TEST(a_file_cut_at_any_length_is_refused) {
    for (sample_format format = PNG; format < FORMAT_COUNT; format++) {
        bytes file = encode(format, noise(false));
        for (size_t size = 0; size < file.size; size++) {
            bitmap image;
            require(!image_decode(file.data, size, &image, NULL), "format %d decodes at %zu of %zu",
                    format, size, file.size);
        }
        assert_contains(refusal(file.data, file.size * 3 / 4, KILN_ERROR_DAMAGED), "cut short");
    }
}

TEST(any_changed_byte_of_a_png_is_noticed) {
    bytes file = encode(PNG, noise(false));
    for (size_t i = 0; i < file.size; i++) {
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

/* Leaves the heap and the stack full of `byte`, as an earlier image might. */
static __attribute__((noinline)) void soil_memory(int byte) {
    volatile uint8_t stack[1 << 15];
    for (size_t i = 0; i < sizeof stack; i++) {
        stack[i] = byte;
    }
    void *volatile blocks[64];
    for (size_t i = 0; i < 64; i++) {
        blocks[i] = memset(malloc(1 + i * i * 6), byte, 1 + i * i * 6);
    }
    for (size_t i = 0; i < 64; i++) {
        free(blocks[i]);
    }
}

TEST(a_bmp_palette_is_read_to_its_end_and_is_black_past_it) {
    const uint8_t expected[] = {3, 2, 1, 255, 6, 5, 4, 255, 0, 0, 0, 255};
    bytes windows = {{'B',
                      'M', [10] = 62, [14] = 40, [18] = 3, [22] = 1, [26] = 1, [28] = 8, [54] = 1,
                      2, 3, 0, 4, 5, 6, 0, [62] = 0, 1, 200},
                     66};
    bytes os2 = {{'B', 'M', [10] = 32, [14] = 12, [18] = 3, [20] = 1, [22] = 1, [24] = 8, [26] = 1,
                  2, 3, 4, 5, 6, [32] = 0, 1, 200},
                 36};
    soil_memory(0x55);
    assert_decodes_to(&windows, expected, sizeof expected);
    soil_memory(0x55);
    assert_decodes_to(&os2, expected, sizeof expected);
    windows.data[10] = 20;
    assert_contains(refusal(windows.data, windows.size, KILN_ERROR_DAMAGED), "start at byte 20");
}

static uint8_t *jpeg_marker(bytes *file, uint8_t marker) {
    uint8_t *found = memmem(file->data, file->size, (uint8_t[]){0xFF, marker}, 2);
    require(found, "no marker %02X", marker);
    return found;
}

/* It asks for a restart marker after each block, and has none, so decoding stops at the first. */
TEST(a_jpeg_that_lacks_blocks_decodes_the_same_every_time) {
    bytes whole = encode(JPEG, noise(true));
    bytes file = {0};
    int scan = (int)(jpeg_marker(&whole, 0xDA) - whole.data);
    add(&file, whole.data, scan);
    add(&file, (uint8_t[]){0xFF, 0xDD, 0, 4, 0, 1}, 6);
    add(&file, whole.data + scan, 14);
    add(&file, (uint8_t[]){0, 0, 0xFF, 0xD9}, 4);
    bitmap first;
    kiln_error error;
    soil_memory(0x55);
    assert_ok(image_decode(file.data, file.size, &first, &error), error);
    soil_memory(0xCC);
    assert_decodes_to(&file, first.pixels, WIDTH * HEIGHT * 4);
    bitmap_free(&first);
}

TEST(a_jpeg_without_its_pixels_or_tables_is_refused) {
    const struct {
        uint8_t marker, at, value;
        const char *cause;
    } cases[] = {
        {0xDA, 1, 0xD9, "no pixels"},
        {0xC4, 1, 0xFE, "no Huffman tables"},
        {0xDB, 1, 0xFE, "no quantization tables"},
        {0xC4, 20, 255, "damaged Huffman table"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        bytes file = encode(JPEG, noise(true));
        jpeg_marker(&file, cases[i].marker)[cases[i].at] = cases[i].value;
        assert_contains(refusal(file.data, file.size, KILN_ERROR_DAMAGED), cases[i].cause);
    }
}

TEST(png_data_may_run_a_little_past_its_pixels_but_not_far) {
    const size_t far = 6 << 20;
    const uint8_t *zeros = scratch_allocate(far);
    bytes file = png_start(1, 1, 8, 0);
    png_end(&file, zeros, 50000);
    assert_decodes_to(&file, (uint8_t[]){0, 0, 0, 255}, 4);
    file = png_start(1, 1, 8, 0);
    png_end(&file, zeros, far);
    assert_contains(refusal(file.data, file.size, KILN_ERROR_DAMAGED), "far more than its 1 x 1");
}

TEST(sixteen_bits_keep_their_high_byte_and_gamma_is_ignored) {
    bytes file = png_start(1, 1, 16, 4);
    add_chunk(&file, "gAMA", (uint8_t[]){0, 1, 0x86, 0xA0}, 4);
    png_end(&file, (uint8_t[]){0, 0x12, 0xFF, 0x80, 0x01}, 5);
    assert_decodes_to(&file, (uint8_t[]){0x12, 0x12, 0x12, 0x80}, 4);
}

TEST(the_size_limit_is_refused_from_the_header_alone) {
    bytes png = png_start(16385, 1, 8, 6);
    assert_contains(refusal(png.data, png.size, KILN_ERROR_LIMIT), "16385 x 1 pixels");
    png = png_start(1, UINT32_MAX, 8, 6);
    assert_contains(refusal(png.data, png.size, KILN_ERROR_LIMIT), "16384");

    uint8_t tga[18] = {[2] = 2, [12] = 0xFF, 0xFF, 1, 0, 32};
    refusal(tga, sizeof tga, KILN_ERROR_LIMIT);
    bytes bmp = encode(BMP, noise(true));
    memcpy(bmp.data + 22, (uint8_t[]){0xFF, 0xBF, 0xFF, 0xFF}, 4);
    assert_contains(refusal(bmp.data, bmp.size, KILN_ERROR_LIMIT), "37 x 16385");
}

TEST(an_image_at_the_limit_is_accepted) {
    bytes file = png_start(16384, 1, 1, 0);
    png_end(&file, scratch_allocate(2049), 2049);
    bitmap image;
    kiln_error error;
    assert_ok(image_decode(file.data, file.size, &image, &error), error);
    assert_int_equal(image.width, 16384);
    bitmap_free(&image);
}

TEST(other_files_are_named_for_what_they_are) {
    const char *const cases[][2] = {
        {"", "empty"},
        {"version https://git-lfs.github.com/spec/v1\n", "Git LFS"},
        {"GIF89a..................", "GIF"},
        {"\x89PNG\n\x1a\n.................", "line ends"},
        {"P6 1 1 255 abcdefghijklmno", "not a PNG, JPEG, BMP or TGA"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_contains(refusal(cases[i][0], strlen(cases[i][0]), KILN_ERROR_DAMAGED), cases[i][1]);
    }
}

TEST(a_written_png_reads_back) {
    scratch folder = scratch_new();
    bitmap image = {(uint8_t *)noise(false), WIDTH, HEIGHT};
    kiln_error error;
    assert_ok(
        png_save(scratch_path(folder, "out.png"), image.pixels, image.width, image.height, &error),
        error);
    bitmap loaded;
    assert_ok(image_load(scratch_path(folder, "out.png"), &loaded, &error), error);
    assert_memory_equal(loaded.pixels, image.pixels, WIDTH * HEIGHT * 4);
    bitmap_free(&loaded);
    assert_fails(png_save(scratch_path(folder, "out.png/a.png"), image.pixels, image.width,
                          image.height, &error),
                 error, KILN_ERROR_IO);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lossless_formats_give_their_pixels_exactly),
        cmocka_unit_test(a_flat_jpeg_keeps_its_colour),
        cmocka_unit_test(probing_gives_the_size_whatever_the_file_is_called),
        cmocka_unit_test(a_file_cut_at_any_length_is_refused),
        cmocka_unit_test(any_changed_byte_of_a_png_is_noticed),
        cmocka_unit_test(a_wrong_checksum_on_a_comment_is_forgiven),
        cmocka_unit_test(palettes_have_transparency_and_black_past_their_end),
        cmocka_unit_test(a_bmp_palette_is_read_to_its_end_and_is_black_past_it),
        cmocka_unit_test(a_jpeg_that_lacks_blocks_decodes_the_same_every_time),
        cmocka_unit_test(a_jpeg_without_its_pixels_or_tables_is_refused),
        cmocka_unit_test(png_data_may_run_a_little_past_its_pixels_but_not_far),
        cmocka_unit_test(sixteen_bits_keep_their_high_byte_and_gamma_is_ignored),
        cmocka_unit_test(the_size_limit_is_refused_from_the_header_alone),
        cmocka_unit_test(an_image_at_the_limit_is_accepted),
        cmocka_unit_test(other_files_are_named_for_what_they_are),
        cmocka_unit_test(a_written_png_reads_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
