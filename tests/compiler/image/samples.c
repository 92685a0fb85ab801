#include "tests/compiler/image/samples.h"

#include <stb_image_write.h>
#include <zlib.h>

void insert(bytes *file, size_t at, const void *data, size_t size) {
    require(file->size + size <= sizeof file->data, "the sample is too large");
    memmove(file->data + at + size, file->data + at, file->size - at);
    memcpy(file->data + at, data, size);
    file->size += size;
}

void add(bytes *file, const void *data, size_t size) {
    insert(file, file->size, data, size);
}

static void add_encoded(void *file, void *data, int size) {
    add(file, data, size);
}

static void add_big32(bytes *file, uint32_t value) {
    add(file, (uint8_t[]){value >> 24, value >> 16, value >> 8, value}, 4);
}

void add_chunk(bytes *file, const char *type, const void *data, size_t size) {
    add_big32(file, size);
    add(file, type, 4);
    add(file, data, size);
    add_big32(file, crc32(0, file->data + file->size - size - 4, size + 4));
}

bytes png_start(uint32_t width, uint32_t height, uint8_t depth, uint8_t color_type) {
    bytes header = {0};
    add_big32(&header, width);
    add_big32(&header, height);
    add(&header, (uint8_t[]){depth, color_type, 0, 0, 0}, 5);
    bytes file = {0};
    add(&file, "\x89PNG\r\n\x1a\n", 8);
    add_chunk(&file, "IHDR", header.data, header.size);
    return file;
}

void png_end(bytes *file, const uint8_t *rows, size_t size) {
    uint8_t packed[7000];
    uLongf packed_size = sizeof packed;
    assert_int_equal(compress(packed, &packed_size, rows, size), Z_OK);
    add_chunk(file, "IDAT", packed, packed_size);
    add_chunk(file, "IEND", "", 0);
}

const uint8_t *noise(bool opaque) {
    uint8_t *pixels = scratch_allocate(WIDTH * HEIGHT * 4);
    uint64_t seed = 1;
    for (int i = 0; i < WIDTH * HEIGHT * 4; i++) {
        pixels[i] = opaque && i % 4 == 3 ? 255 : random_below(&seed, 256);
    }
    return pixels;
}

bytes encode(sample_format format, const uint8_t *pixels) {
    bytes file = {0};
    stbi_write_tga_with_rle = format == PACKED_TGA;
    if (format == PNG) {
        stbi_write_png_to_func(add_encoded, &file, WIDTH, HEIGHT, 4, pixels, 0);
    } else if (format == BMP) {
        stbi_write_bmp_to_func(add_encoded, &file, WIDTH, HEIGHT, 4, pixels);
    } else if (format == JPEG) {
        stbi_write_jpg_to_func(add_encoded, &file, WIDTH, HEIGHT, 4, pixels, 95);
    } else {
        stbi_write_tga_to_func(add_encoded, &file, WIDTH, HEIGHT, 4, pixels);
    }
    return file;
}

bitmap decoded(const bytes *file) {
    bitmap image;
    kiln_error error;
    assert_ok(image_decode(file->data, file->size, &image, &error), error);
    bitmap kept = image;
    kept.pixels = memcpy(scratch_allocate(bitmap_size(&image)), image.pixels, bitmap_size(&image));
    bitmap_free(&image);

    scratch folder = scratch_new();
    scratch_write_bytes(folder, "any.png", file->data, file->size);
    assert_ok(image_probe((file_version){.path = scratch_path(folder, "any.png")}, &image.width,
                          &image.height, &error),
              error);
    assert_int_equal(image.width, kept.width);
    assert_int_equal(image.height, kept.height);
    return kept;
}

void assert_decodes_to(const bytes *file, const uint8_t *expected, size_t size) {
    bitmap image = decoded(file);
    assert_int_equal(bitmap_size(&image), size);
    assert_memory_equal(image.pixels, expected, size);
}

const char *refusal(const void *data, size_t size, kiln_code code) {
    bitmap image;
    kiln_error error;
    assert_fails(image_decode(data, size, &image, &error), error, code);
    return scratch_format("%s", error.message);
}

void assert_unsupported(const bytes *file, const char *variant) {
    const char *message = refusal(file->data, file->size, KILN_ERROR_VERSION);
    assert_contains(message, variant);
    assert_lacks(message, "damaged");
}
