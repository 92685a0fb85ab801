/* What holds for every format. */
#include "compiler/image/png.h"
#include "tests/compiler/image/samples.h"

TEST(lossless_formats_give_their_pixels_exactly) {
    for (sample_format format = PNG; format < JPEG; format++) {
        const uint8_t *pixels = noise(format == BMP);
        bytes file = encode(format, pixels);
        assert_decodes_to(&file, pixels, WIDTH * HEIGHT * 4);
    }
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
        {"\x89PNG\n\x1a\n.................", "line ends"},
        {"P6 1 1 255 abcdefghijklmno", "not a PNG, JPEG, BMP or TGA"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_contains(refusal(cases[i][0], strlen(cases[i][0]), KILN_ERROR_DAMAGED), cases[i][1]);
    }
    assert_unsupported(&(bytes){"GIF89a", 6}, "a GIF file");
    assert_unsupported(&(bytes){"RIFF....WEBP", 12}, "a WebP file");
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

TEST(a_cut_file_is_refused_unless_every_pixel_is_there) {
    for (sample_format format = PNG; format < FORMAT_COUNT; format++) {
        bytes file = encode(format, noise(false));
        bitmap whole = decoded(&file);
        for (size_t size = 0; size < file.size; size++) {
            bitmap image;
            if (image_decode(file.data, size, &image, NULL)) {
                assert_in_range(size, file.size - 12, file.size);
                assert_memory_equal(image.pixels, whole.pixels, bitmap_size(&whole));
                bitmap_free(&image);
            }
        }
        assert_contains(refusal(file.data, file.size * 3 / 4, KILN_ERROR_DAMAGED), "cut short");
    }
}

TEST(bytes_after_the_end_are_ignored) {
    for (sample_format format = PNG; format < FORMAT_COUNT; format++) {
        bytes file = encode(format, noise(false));
        bitmap clean = decoded(&file);
        add(&file, noise(false), 700);
        assert_decodes_to(&file, clean.pixels, bitmap_size(&clean));
    }
}

TEST(a_damaged_file_gives_an_error_or_the_same_pixels_every_time) {
    uint64_t seed = 5;
    for (sample_format format = PNG; format < FORMAT_COUNT; format++) {
        const bytes sound = encode(format, noise(false));
        for (int round = 0; round < 400; round++) {
            bytes file = sound;
            file.data[random_below(&seed, round % 2 ? 64 : file.size)] ^= 1 << round / 2 % 8;
            bitmap first, second;
            kiln_error error = {0};
            bool ok = image_decode(file.data, file.size, &first, &error);
            assert_int_equal(image_decode(file.data, file.size, &second, NULL), ok);
            assert_true(ok ? memcmp(first.pixels, second.pixels, bitmap_size(&first)) == 0
                           : error.message[0] && error.code != KILN_ERROR_MEMORY);
            bitmap_free(&first);
            bitmap_free(&second);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lossless_formats_give_their_pixels_exactly),
        cmocka_unit_test(the_size_limit_is_refused_from_the_header_alone),
        cmocka_unit_test(an_image_at_the_limit_is_accepted),
        cmocka_unit_test(other_files_are_named_for_what_they_are),
        cmocka_unit_test(a_written_png_reads_back),
        cmocka_unit_test(a_cut_file_is_refused_unless_every_pixel_is_there),
        cmocka_unit_test(bytes_after_the_end_are_ignored),
        cmocka_unit_test(a_damaged_file_gives_an_error_or_the_same_pixels_every_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
