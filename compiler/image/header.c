#include "compiler/image/header.h"

#include "compiler/support/memory.h"
#include "runtime/base/checked.h"

#include <kiln/image.h>

#include <stb_image.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#define PNG_SIGNATURE "\x89PNG\r\n\x1a\n"
#define CHUNK_OVERHEAD 12 /* length, type and checksum */
#define PALETTE_SIZE (256 * 3)

static uint32_t big32(const uint8_t *at) {
    return (uint32_t)at[0] << 24 | (uint32_t)at[1] << 16 | (uint32_t)at[2] << 8 | at[3];
}

static uint32_t little16(const uint8_t *at) {
    return (uint32_t)at[1] << 8 | at[0];
}

static uint32_t little32(const uint8_t *at) {
    return little16(at + 2) << 16 | little16(at);
}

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

static image_header jpeg_header(const uint8_t *bytes, size_t size) {
    int width = 0;
    int height = 0;
    stbi_info_from_memory(bytes, size < INT32_MAX ? (int)size : INT32_MAX, &width, &height, NULL);
    return (image_header){IMAGE_JPEG, "JPEG", (uint32_t)width, (uint32_t)height};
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

static void pad_palette(const uint8_t *bytes, size_t size, size_t chunk, kiln_buffer *padded) {
    size_t end = chunk + 8 + big32(bytes + chunk);
    size_t extra = PALETTE_SIZE - big32(bytes + chunk);
    padded->size = 0;
    uint8_t *copy = must(kiln_buffer_extend(padded, &(kiln_allocator){0}, size + extra, NULL));
    memcpy(copy, bytes, end);
    memset(copy + end, 0, extra);
    memcpy(copy + end + extra, bytes + end, size - end);
    copy[chunk + 2] = PALETTE_SIZE >> 8;
    copy[chunk + 3] = PALETTE_SIZE & 255;
}

bool png_check(const uint8_t *bytes, size_t size, kiln_buffer *padded, kiln_error *error) {
    for (size_t at = strlen(PNG_SIGNATURE); size - at >= CHUNK_OVERHEAD;) {
        size_t length = big32(bytes + at);
        const uint8_t *type = bytes + at + 4;
        if (length > size - at - CHUNK_OVERHEAD) {
            break;
        }
        /* Like libpng, forgive chunks that say nothing about the pixels: editors get them wrong. */
        bool matters = !(type[0] & 32) || memcmp(type, "tRNS", 4) == 0;
        if (matters && crc32_z(0, type, length + 4) != big32(type + 4 + length)) {
            return kiln_fail(error, KILN_ERROR_DAMAGED,
                             "the PNG chunk at byte %zu does not match its checksum", at);
        }
        bool short_palette = length > 0 && length < PALETTE_SIZE && length % 3 == 0;
        if (memcmp(type, "PLTE", 4) == 0 && short_palette && padded->size == 0) {
            pad_palette(bytes, size, at, padded);
        }
        if (memcmp(type, "IEND", 4) == 0) {
            return true;
        }
        at += length + CHUNK_OVERHEAD;
    }
    return kiln_fail(error, KILN_ERROR_DAMAGED, "the PNG file is cut short, at %zu bytes", size);
}
