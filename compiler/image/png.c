#include "compiler/image/png.h"

#include "compiler/image/bytes.h"
#include "compiler/os/replacement.h"

#include <stdlib.h>
#include <string.h>

/* Compiled here, since the library's own build aborts when memory runs out. */
#ifndef __clang_analyzer__
#define STBIW_MALLOC(size) must(malloc(size))
#define STBIW_REALLOC(block, size) must(realloc(block, size))
#define STBIW_FREE free
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#include <stb_image_write.h>

/* The encoder counts bytes in an int. */
#define MAX_PIXELS ((uint64_t)INT32_MAX / 5)

static const kiln_allocator heap;

static void append(void *png, void *bytes, int size) {
    memcpy(must(kiln_buffer_extend(png, &heap, (size_t)size, NULL)), bytes, (size_t)size);
}

void png_encode(const void *pixels, uint32_t width, uint32_t height, kiln_buffer *png) {
    must(stbi_write_png_to_func(append, png, (int)width, (int)height, 4, pixels, 0) ? png : NULL);
}

bool png_save(const char *path, const void *pixels, uint32_t width, uint32_t height,
              kiln_error *error) {
    if ((uint64_t)width * height > MAX_PIXELS) {
        return kiln_fail(error, KILN_ERROR_LIMIT, "cannot write %s: %ux%u is too large for one PNG",
                         path, width, height);
    }
    kiln_buffer png = {0};
    png_encode(pixels, width, height, &png);
    kiln_error cause;
    bool saved = file_replace(path, png.data, png.size, &cause) ||
                 kiln_fail(error, KILN_ERROR_IO, "cannot write %s: %s", path, cause.message);
    kiln_buffer_free(&png, &heap);
    return saved;
}

/* A header for 8-bit RGBA, one chunk of data with the encoder's own zlib header, and the end. */
bool png_is_ours(const void *start, size_t size, uint64_t file_size) {
    enum {
        DEPTH_AT = 24,
        DATA_SIZE_AT = 33,
        DATA_TYPE_AT = 37,
        BYTES_AROUND_DATA = 57
    };
    const uint8_t *bytes = start;
    return size >= PNG_SAMPLE_SIZE && memcmp(bytes, "\x89PNG", 4) == 0 &&
           memcmp(bytes + DEPTH_AT, "\x08\x06\0\0\0", 5) == 0 &&
           memcmp(bytes + DATA_TYPE_AT, "IDAT\x78\x5E", 6) == 0 &&
           big32(bytes + DATA_SIZE_AT) == file_size - BYTES_AROUND_DATA;
}
