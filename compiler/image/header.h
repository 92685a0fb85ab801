/* What an image file's first bytes say. */
#ifndef COMPILER_IMAGE_HEADER_H
#define COMPILER_IMAGE_HEADER_H

#include "runtime/base/memory.h"

/* Enough for every format but JPEG, whose size may lie anywhere in the file. */
#define IMAGE_HEADER_SIZE 64

#define PNG_SIGNATURE "\x89PNG\r\n\x1a\n"

typedef enum image_format {
    IMAGE_PNG,
    IMAGE_JPEG,
    IMAGE_BMP,
    IMAGE_TGA,
} image_format;

typedef struct image_header {
    image_format format;
    const char *name; /* of the format */
    uint32_t width;
    uint32_t height;
} image_header;

bool image_is_jpeg(const uint8_t *bytes, size_t size);

/* Fails for another format, and for a size of 0 or past the limit. */
bool image_header_read(const uint8_t *bytes, size_t size, image_header *header, kiln_error *error);

enum {
    JPEG_BASELINE = 0xC0,
    JPEG_PROGRESSIVE = 0xC2,
    JPEG_HUFFMAN_TABLES = 0xC4,
    JPEG_END = 0xD9,
    JPEG_SCAN = 0xDA,
    JPEG_QUANTIZATION_TABLES = 0xDB,
};

/* Zeroed, it is before the first. */
typedef struct jpeg_segment {
    uint8_t marker;
    size_t start; /* of what follows its length */
    size_t size;
} jpeg_segment;

/* False at the image's end, or where the file has no further whole segment. */
bool jpeg_next_segment(const uint8_t *bytes, size_t size, jpeg_segment *segment);

#endif
