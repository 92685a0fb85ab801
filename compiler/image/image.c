#include "compiler/image/image.h"

#include "compiler/image/decoder.h"
#include "compiler/os/file.h"
#include "runtime/base/checked.h"

#include <kiln/image.h>

#include <stdlib.h>

/* Most headers end within this. */
#define FIRST_READ 4096

/* TGA has no signature, so it comes last. */
static const image_decoder *const decoders[] = {&png_decoder, &jpeg_decoder, &bmp_decoder,
                                                &tga_decoder};

bitmap bitmap_create(uint32_t width, uint32_t height) {
    return (bitmap){must(calloc((size_t)width * height, 4)), width, height};
}

void bitmap_free(bitmap *image) {
    free(image->pixels);
    *image = (bitmap){0};
}

bool bitmap_clear_color(const bitmap *image, uint32_t color) {
    const uint8_t key[4] = {(uint8_t)(color >> 24), (uint8_t)(color >> 16), (uint8_t)(color >> 8),
                            (uint8_t)color};
    bool found = false;
    for (uint8_t *pixel = image->pixels; pixel < image->pixels + bitmap_size(image); pixel += 4) {
        if (memcmp(pixel, key, 4) == 0) {
            memset(pixel, 0, 4);
            found = true;
        }
    }
    return found;
}

/* ---- Failures ---- */

bool image_lacks_memory(kiln_error *error) {
    return kiln_fail(error, KILN_ERROR_MEMORY, "out of memory");
}

bool image_cut_short(image_file *file, kiln_error *error) {
    file->cut_short = true;
    return kiln_fail(error, KILN_ERROR_DAMAGED, "the %s file is cut short, at %zu bytes",
                     file->format, file->size);
}

bool image_damaged(const image_file *file, kiln_error *error, const char *cause, ...) {
    char text[256];
    va_list arguments;
    va_start(arguments, cause);
    vsnprintf(text, sizeof text, cause, arguments);
    va_end(arguments);
    return kiln_fail(error, KILN_ERROR_DAMAGED, "the %s file is damaged: %s", file->format, text);
}

bool image_unsupported(const image_file *file, kiln_error *error, const char *variant, ...) {
    char text[256];
    va_list arguments;
    va_start(arguments, variant);
    vsnprintf(text, sizeof text, variant, arguments);
    va_end(arguments);
    return kiln_fail(error, KILN_ERROR_VERSION,
                     "a %s file %s is not supported; save it as an ordinary PNG", file->format,
                     text);
}

static const char *other_format(const uint8_t *bytes, size_t size) {
    static const struct {
        size_t at;
        const char *mark, *name;
    } formats[] = {
        {0, "GIF8", "a GIF"},     {8, "WEBP", "a WebP"},      {0, "8BPS", "a Photoshop"},
        {0, "II*", "a TIFF"},     {0, "DDS ", "a DDS"},       {1, "KTX ", "a KTX"},
        {0, "qoif", "a QOI"},     {4, "ftypavi", "an AVIF"},  {4, "ftyphei", "a HEIC"},
        {4, "JXL ", "a JPEG XL"}, {4, "jP  ", "a JPEG 2000"}, {0, "<svg", "an SVG"},
    };
    for (size_t i = 0; i < KILN_COUNT(formats); i++) {
        size_t at = formats[i].at;
        if (size > at && bytes_start_with(bytes + at, size - at, formats[i].mark)) {
            return formats[i].name;
        }
    }
    return NULL;
}

static bool fail_as_unknown(const uint8_t *bytes, size_t size, kiln_error *error) {
    const char *name = other_format(bytes, size);
    if (name) {
        return kiln_fail(error, KILN_ERROR_VERSION,
                         "it is %s file; save it as PNG, JPEG, BMP or TGA", name);
    }
    const char *cause = size ? "it is not a PNG, JPEG, BMP or TGA file" : "the file is empty";
    if (bytes_start_with(bytes, size, "version https://git-lfs")) {
        cause = "it is a Git LFS pointer; run \"git lfs pull\" for the image";
    } else if (bytes_start_with(bytes, size, "\x89PNG")) {
        cause = "its PNG signature is damaged, as by a transfer that converts line ends";
    }
    return kiln_fail(error, KILN_ERROR_DAMAGED, "%s", cause);
}

/* ---- Reading ---- */

/* Gives the file's decoder, or NULL. */
static const image_decoder *read_header(image_file *file, kiln_error *error) {
    const image_decoder *decoder = NULL;
    for (size_t i = 0; !decoder && i < KILN_COUNT(decoders); i++) {
        decoder = decoders[i]->recognises(file->bytes, file->size) ? decoders[i] : NULL;
    }
    if (!decoder) {
        fail_as_unknown(file->bytes, file->size, error);
        return NULL;
    }
    file->format = decoder->format;
    bool ok = decoder->read_header(file, error);
    if (file->width > KILN_MAX_IMAGE_SIDE || file->height > KILN_MAX_IMAGE_SIDE) {
        file->cut_short = false;
        ok = kiln_fail(error, KILN_ERROR_LIMIT, "it is %u x %u pixels; the limit is %u a side",
                       file->width, file->height, KILN_MAX_IMAGE_SIDE);
    } else if (ok && (file->width == 0 || file->height == 0)) {
        ok = image_damaged(file, error, "it is %u x %u pixels", file->width, file->height);
    }
    return ok ? decoder : NULL;
}

/* Reads more of the file until the header is whole. */
static bool probe_start(const char *path, size_t most, image_file *file, kiln_error *error) {
    uint8_t *start = malloc(most);
    *file = (image_file){.bytes = start, .size = most};
    bool ok = (start || image_lacks_memory(error)) &&
              file_read_start(path, start, &file->size, error) && read_header(file, error);
    free(start);
    if (file->cut_short && file->size == most && most <= IMAGE_MAX_FILE_SIZE / 4) {
        return probe_start(path, 4 * most, file, error);
    }
    return ok;
}

bool image_probe(file_version source, uint32_t *width, uint32_t *height, kiln_error *error) {
    uint32_t sides[2];
    if (!memo_find(source, "image size", sides, sizeof sides)) {
        image_file file;
        if (!probe_start(source.path, FIRST_READ, &file, error)) {
            return false;
        }
        sides[0] = file.orientation.transpose ? file.height : file.width;
        sides[1] = file.orientation.transpose ? file.width : file.height;
        memo_put(source, "image size", sides, sizeof sides);
    }
    *width = sides[0];
    *height = sides[1];
    return true;
}

bool image_decode(const uint8_t *bytes, size_t size, bitmap *image, kiln_error *error) {
    image_file file = {.bytes = bytes, .size = size};
    *image = (bitmap){0};
    const image_decoder *decoder = read_header(&file, error);
    bool ok = decoder && decoder->decode(&file, image, error) &&
              (bitmap_orient(image, file.orientation) || image_lacks_memory(error));
    if (!ok) {
        bitmap_free(image);
    }
    return ok;
}

bool image_load(const char *path, bitmap *image, kiln_error *error) {
    file_data file = {0};
    bool ok = file_read(NULL, path, IMAGE_MAX_FILE_SIZE, &file, error) &&
              image_decode((const uint8_t *)file.bytes, file.size, image, error);
    free(file.bytes);
    return ok;
}
