/* Reading and writing image files. Every function may run on any thread. An error's message gives
 * the cause and not the path, so that the caller can put it in a diagnostic. */
#ifndef COMPILER_IMAGE_IMAGE_H
#define COMPILER_IMAGE_IMAGE_H

#include "compiler/cache/memo.h"
#include "runtime/base/memory.h"
#include "runtime/pixels/bitmap.h"

/* stb_image counts bytes in an int. */
#define IMAGE_MAX_FILE_SIZE ((size_t)INT32_MAX)

typedef kiln_bitmap bitmap;

static inline uint8_t *bitmap_at(const bitmap *image, uint32_t x, uint32_t y) {
    return kiln_bitmap_at(image, x, y);
}

static inline size_t bitmap_size(const bitmap *image) {
    return (size_t)image->width * image->height * 4;
}

/* The most that decoding holds besides its result, and two copies of the file: a 16-bit interlaced
 * PNG's rows, its wide pixels and its last pass. */
static inline size_t image_decoding_size(uint32_t width, uint32_t height) {
    return (size_t)width * height * 16;
}

/* Fails with KILN_ERROR_MEMORY. */
bool image_lacks_memory(kiln_error *error);

/* Transparent black. */
bitmap bitmap_create(uint32_t width, uint32_t height);
/* For what bitmap_create, image_decode and image_load gave. */
void bitmap_free(bitmap *image);
/* Makes each pixel of this 0xRRGGBBAA transparent black. False if there is none. */
bool bitmap_clear_color(const bitmap *image, uint32_t color);

/* The upright size of a PNG, JPEG, BMP or TGA file, from its header. Fails past
 * KILN_MAX_IMAGE_SIDE. */
bool image_probe(file_version source, uint32_t *width, uint32_t *height, kiln_error *error);

/* Decodes the bytes of such a file, whatever its name. A failure leaves `image` empty. */
bool image_decode(const uint8_t *bytes, size_t size, bitmap *image, kiln_error *error);
bool image_load(const char *path, bitmap *image, kiln_error *error);

#endif
