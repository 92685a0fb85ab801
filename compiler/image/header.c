#include "compiler/image/header.h"

#include "compiler/image/bytes.h"
#include "runtime/base/checked.h"
#include "runtime/base/error.h"

#include <kiln/image.h>

#include <stdlib.h>
#include <string.h>

static bool starts_with(const uint8_t *bytes, size_t size, const char *text) {
    return size >= strlen(text) && memcmp(bytes, text, strlen(text)) == 0;
}

bool image_is_jpeg(const uint8_t *bytes, size_t size) {
    return starts_with(bytes, size, "\xFF\xD8\xFF");
}

/* TGA has no signature, so this goes by the colour map and image types that can be decoded. */
static bool is_tga(const uint8_t *bytes, size_t size) {
    if (size < 18) {
        return false;
    }
    int type = bytes[2] & ~8; /* 8 adds run lengths */
    return bytes[1] == 1 ? type == 1 : bytes[1] == 0 && (type == 2 || type == 3);
}

static bool fail_as_unknown(const uint8_t *bytes, size_t size, kiln_error *error) {
    static const char *const guesses[][2] = {
        {"version https://git-lfs", "it is a Git LFS pointer; run \"git lfs pull\" for the image"},
        {"\x89PNG", "its PNG signature is damaged, as by a transfer that converts line ends"},
        {"GIF8", "it is a GIF file; save it as PNG, JPEG, BMP or TGA"},
        {"RIFF", "it looks like a WebP file; save it as PNG, JPEG, BMP or TGA"},
        {"8BPS", "it is a Photoshop file; save it as PNG, JPEG, BMP or TGA"},
    };
    const char *cause = size ? "it is not a PNG, JPEG, BMP or TGA file" : "the file is empty";
    for (size_t i = 0; i < KILN_COUNT(guesses); i++) {
        cause = starts_with(bytes, size, guesses[i][0]) ? guesses[i][1] : cause;
    }
    return kiln_fail(error, KILN_ERROR_DAMAGED, "%s", cause);
}

/* These leave the size 0 where the header is not whole. */
static image_header png_header(const uint8_t *bytes, size_t size) {
    bool whole = size >= 24 && memcmp(bytes + 12, "IHDR", 4) == 0;
    return (image_header){IMAGE_PNG, "PNG", whole ? big32(bytes + 16) : 0,
                          whole ? big32(bytes + 20) : 0};
}

bool jpeg_next_segment(const uint8_t *bytes, size_t size, jpeg_segment *segment) {
    size_t at = segment->start + segment->size;
    for (const uint8_t *mark; (mark = memchr(bytes + at, 0xFF, size - at));) {
        at = (size_t)(mark - bytes) + 1;
        if (size - at < 3 || mark[1] == JPEG_END) {
            return false;
        }
        /* The rest are padding, a pixel byte, a restart or the start, and have no length. */
        if (mark[1] != 0xFF && mark[1] > 1 && (mark[1] < 0xD0 || mark[1] > 0xD8)) {
            size_t length = big16(mark + 2);
            *segment = (jpeg_segment){mark[1], at + 3, length - 2};
            return length >= 2 && length < size - at;
        }
    }
    return false;
}

static image_header jpeg_header(const uint8_t *bytes, size_t size) {
    image_header header = {.format = IMAGE_JPEG, .name = "JPEG"};
    for (jpeg_segment at = {0}; jpeg_next_segment(bytes, size, &at);) {
        if (at.marker >= JPEG_BASELINE && at.marker <= JPEG_PROGRESSIVE && at.size >= 5) {
            header.height = big16(bytes + at.start + 1);
            header.width = big16(bytes + at.start + 3);
            break;
        }
    }
    return header;
}

static image_header bmp_header(const uint8_t *bytes, size_t size) {
    image_header header = {.format = IMAGE_BMP, .name = "BMP"};
    if (size >= 26) {
        bool os2 = little32(bytes + 14) == 12;
        header.width = os2 ? little16(bytes + 18) : little32(bytes + 18);
        /* A negative height means that the top row comes first. */
        header.height = os2 ? little16(bytes + 20) : (uint32_t)llabs((int32_t)little32(bytes + 22));
    }
    return header;
}

bool image_header_read(const uint8_t *bytes, size_t size, image_header *header, kiln_error *error) {
    if (starts_with(bytes, size, PNG_SIGNATURE)) {
        *header = png_header(bytes, size);
    } else if (image_is_jpeg(bytes, size)) {
        *header = jpeg_header(bytes, size);
    } else if (starts_with(bytes, size, "BM")) {
        *header = bmp_header(bytes, size);
    } else if (is_tga(bytes, size)) {
        *header = (image_header){IMAGE_TGA, "TGA", little16(bytes + 12), little16(bytes + 14)};
    } else {
        return fail_as_unknown(bytes, size, error);
    }
    if (header->width == 0 || header->height == 0) {
        return kiln_fail(error, KILN_ERROR_DAMAGED,
                         "its %s header is cut short, damaged or of an unsupported kind",
                         header->name);
    }
    if (header->width > KILN_MAX_IMAGE_SIDE || header->height > KILN_MAX_IMAGE_SIDE) {
        return kiln_fail(error, KILN_ERROR_LIMIT, "it is %u x %u pixels; the limit is %u a side",
                         header->width, header->height, KILN_MAX_IMAGE_SIDE);
    }
    return true;
}
