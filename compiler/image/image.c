#include "compiler/image/image.h"

#include "compiler/image/check.h"
#include "compiler/image/stb.h"
#include "compiler/os/file.h"

#include <stdlib.h>
#include <string.h>

/* A run-length TGA, the denser of the two, takes two bytes for 128 pixels. */
#define MOST_RAW_PIXELS_PER_BYTE 64

/* A PNG's rows take up to 8 bytes a pixel, and some editors leave a little more after them. */
#define MOST_PNG_BYTES_PER_PIXEL 9
#define PNG_SLACK (1 << 20)

static const kiln_allocator heap;

bool image_lacks_memory(kiln_error *error) {
    return kiln_fail(error, KILN_ERROR_MEMORY, "out of memory");
}

bitmap bitmap_create(uint32_t width, uint32_t height) {
    return (bitmap){must(calloc((size_t)width * height, 4)), width, height};
}

/* stb_image allocates with malloc too. */
void bitmap_free(bitmap *image) {
    free(image->pixels);
    *image = (bitmap){0};
}

static bool read_header(const char *path, image_header *header, kiln_error *error) {
    uint8_t start[IMAGE_HEADER_SIZE];
    size_t size = sizeof start;
    bool ok = file_read_start(path, start, &size, error);
    if (!ok || !image_is_jpeg(start, size)) {
        return ok && image_header_read(start, size, header, error);
    }
    file_data file = {0};
    ok = file_read(NULL, path, IMAGE_MAX_FILE_SIZE, &file, error) &&
         image_header_read((const uint8_t *)file.bytes, file.size, header, error);
    free(file.bytes);
    return ok;
}

bool image_probe(const char *path, uint32_t *width, uint32_t *height, kiln_error *error) {
    image_header header;
    if (!read_header(path, &header, error)) {
        return false;
    }
    *width = header.width;
    *height = header.height;
    return true;
}

/* stb_image makes up the bytes past the end of a file, so it gets a stream that notices. */
typedef struct stream {
    const uint8_t *bytes;
    size_t size;
    size_t position;
    const char *read_ahead; /* stb_image's own buffer, which need not be filled */
    bool overrun;
} stream;

static int stream_read(void *user, char *buffer, int wanted) {
    stream *file = user;
    size_t left = file->size - file->position;
    size_t count = (size_t)wanted < left ? (size_t)wanted : left;
    file->read_ahead = file->read_ahead ? file->read_ahead : buffer;
    file->overrun |= count < (buffer == file->read_ahead ? 1 : (size_t)wanted);
    memcpy(buffer, file->bytes + file->position, count);
    file->position += count;
    return (int)count;
}

static void stream_skip(void *user, int count) {
    stream *file = user;
    size_t left = file->size - file->position;
    file->position += (size_t)count < left ? (size_t)count : left;
}

static int stream_ended(void *user) {
    const stream *file = user;
    return file->position == file->size;
}

static bool decode_stream(stream *file, const image_header *header, bitmap *image,
                          kiln_error *error) {
    static const stbi_io_callbacks callbacks = {stream_read, stream_skip, stream_ended};
    int width = 0;
    int height = 0;
    uint8_t *pixels = NULL;
    bool raw = header->format == IMAGE_BMP || header->format == IMAGE_TGA;
    size_t area = (size_t)header->width * header->height;
    file->overrun = raw && area / MOST_RAW_PIXELS_PER_BYTE > file->size;
    /* Buffers grow by doubling. */
    stb_limit_growth(2 * (area * MOST_PNG_BYTES_PER_PIXEL + PNG_SLACK + file->size));
    if (!file->overrun) {
        pixels = stbi_load_from_callbacks(&callbacks, file, &width, &height, NULL, 4);
    }
    if (stb_limit_growth(0)) {
        return kiln_fail(error, KILN_ERROR_DAMAGED,
                         "the %s data unpacks to far more than its %u x %u pixels", header->name,
                         header->width, header->height);
    }
    if (pixels && !file->overrun) {
        *image = (bitmap){pixels, (uint32_t)width, (uint32_t)height};
        return true;
    }
    free(pixels);
    if (file->overrun) {
        return kiln_fail(error, KILN_ERROR_DAMAGED, "the %s file is cut short, at %zu bytes",
                         header->name, file->size);
    }
    const char *reason = stbi_failure_reason();
    return kiln_fail(error, KILN_ERROR_DAMAGED, "the %s data is damaged or unsupported (%s)",
                     header->name, reason ? reason : "no reason given");
}

bool image_decode(const uint8_t *bytes, size_t size, bitmap *image, kiln_error *error) {
    image_header header;
    kiln_buffer padded = {0};
    bool ok = image_header_read(bytes, size, &header, error) &&
              image_check(header.format, bytes, size, &padded, error);
    stream file = {.bytes = padded.size ? padded.data : bytes,
                   .size = padded.size ? padded.size : size};
    ok = ok && decode_stream(&file, &header, image, error);
    kiln_buffer_free(&padded, &heap);
    return ok;
}

bool image_load(const char *path, bitmap *image, kiln_error *error) {
    file_data file = {0};
    bool ok = file_read(NULL, path, IMAGE_MAX_FILE_SIZE, &file, error) &&
              image_decode((const uint8_t *)file.bytes, file.size, image, error);
    free(file.bytes);
    return ok;
}
