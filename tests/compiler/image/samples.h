/* Small image files, made in memory, and assertions about decoding them. */
#ifndef TESTS_COMPILER_IMAGE_SAMPLES_H
#define TESTS_COMPILER_IMAGE_SAMPLES_H

#include "compiler/image/image.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#define WIDTH 37
#define HEIGHT 11

typedef struct bytes {
    uint8_t data[1 << 15];
    size_t size;
} bytes;

/* An array and its size, as two arguments. */
#define BYTES(...) ((const uint8_t[]){__VA_ARGS__}), sizeof((const uint8_t[]){__VA_ARGS__})

void add(bytes *file, const void *data, size_t size);
void insert(bytes *file, size_t at, const void *data, size_t size);

void add_chunk(bytes *file, const char *type, const void *data, size_t size);
bytes png_start(uint32_t width, uint32_t height, uint8_t depth, uint8_t color_type);
/* Each row starts with its filter byte. */
void png_end(bytes *file, const uint8_t *rows, size_t size);

typedef enum sample_format {
    PNG,
    BMP,
    TGA,
    PACKED_TGA,
    JPEG,
    FORMAT_COUNT
} sample_format;

/* These two are of WIDTH by HEIGHT pixels. */
const uint8_t *noise(bool opaque);
bytes encode(sample_format format, const uint8_t *pixels);

/* Probing must agree on the size. The pixels need no freeing. */
bitmap decoded(const bytes *file);
void assert_decodes_to(const bytes *file, const uint8_t *expected, size_t size);
/* Gives the message. */
const char *refusal(const void *data, size_t size, kiln_code code);
/* It is refused with these words, and not as damaged. */
void assert_unsupported(const bytes *file, const char *variant);

#endif
