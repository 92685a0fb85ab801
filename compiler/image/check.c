#include "compiler/image/check.h"

#include "compiler/image/bytes.h"
#include "compiler/support/memory.h"
#include "runtime/format/bytes.h"

#include <string.h>
#include <zlib.h>

#define CHUNK_OVERHEAD 12 /* length, type and checksum */
#define PALETTE_SIZE (256 * 3)

/* Copies the file with `extra` zeros at `at`. */
static uint8_t *pad(const uint8_t *bytes, size_t size, size_t at, size_t extra,
                    kiln_buffer *padded) {
    uint8_t *copy = must(kiln_buffer_extend(padded, &(kiln_allocator){0}, size + extra, NULL));
    memcpy(copy, bytes, at);
    memset(copy + at, 0, extra);
    memcpy(copy + at + extra, bytes + at, size - at);
    return copy;
}

static bool check_png(const uint8_t *bytes, size_t size, kiln_buffer *padded, kiln_error *error) {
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
            uint8_t *copy = pad(bytes, size, at + 8 + length, PALETTE_SIZE - length, padded);
            copy[at + 2] = PALETTE_SIZE >> 8;
            copy[at + 3] = PALETTE_SIZE & 255;
        }
        if (memcmp(type, "IEND", 4) == 0) {
            return true;
        }
        at += length + CHUNK_OVERHEAD;
    }
    return kiln_fail(error, KILN_ERROR_DAMAGED, "the PNG file is cut short, at %zu bytes", size);
}

/* A table is its number, a count of codes for each of 16 lengths, and their values. stb_image
 * writes past its own table if there are more than 256. */
static bool huffman_tables_fit(const uint8_t *bytes, size_t size) {
    while (size >= 17) {
        size_t count = 0;
        for (size_t i = 1; i <= 16; i++) {
            count += bytes[i];
        }
        if (count > 256 || count > size - 17) {
            return false;
        }
        bytes += 17 + count;
        size -= 17 + count;
    }
    return size == 0;
}

static bool check_jpeg(const uint8_t *bytes, size_t size, kiln_error *error) {
    bool seen[256] = {false};
    jpeg_segment at = {0};
    while (jpeg_next_segment(bytes, size, &at)) {
        if (at.marker == JPEG_HUFFMAN_TABLES && !huffman_tables_fit(bytes + at.start, at.size)) {
            return kiln_fail(error, KILN_ERROR_DAMAGED,
                             "the JPEG file has a damaged Huffman table at byte %zu", at.start);
        }
        seen[at.marker] = true;
    }
    if (at.start > size || at.size > size - at.start) {
        return kiln_fail(error, KILN_ERROR_DAMAGED,
                         "the JPEG file is cut short or damaged, in the segment at byte %zu",
                         at.start);
    }
    const char *missing = !seen[JPEG_SCAN]                  ? "pixels"
                          : !seen[JPEG_HUFFMAN_TABLES]      ? "Huffman tables"
                          : !seen[JPEG_QUANTIZATION_TABLES] ? "quantization tables"
                                                            : NULL;
    return !missing || kiln_fail(error, KILN_ERROR_DAMAGED, "the JPEG file has no %s", missing);
}

/* stb_image takes the palette to be all that lies between the header and the pixels, less four
 * colours under OS/2's header. */
static bool check_bmp(const uint8_t *bytes, size_t size, kiln_buffer *padded, kiln_error *error) {
    size_t pixels = little32(bytes + 10);
    size_t palette = 14 + (size_t)little32(bytes + 14);
    if (pixels < palette || pixels > size) {
        return kiln_fail(error, KILN_ERROR_DAMAGED,
                         "the BMP file is cut short or damaged: its pixels start at byte %zu",
                         pixels);
    }
    bool os2 = palette == 26;
    bool indexed = (os2 || palette >= 30) && little16(bytes + (os2 ? 24 : 28)) <= 8;
    size_t whole = palette + (os2 ? 260 * 3 : 256 * 4);
    if (indexed && pixels < whole) {
        kiln_store32(pad(bytes, size, pixels, whole - pixels, padded) + 10, (uint32_t)whole);
    }
    return true;
}

bool image_check(image_format format, const uint8_t *bytes, size_t size, kiln_buffer *padded,
                 kiln_error *error) {
    switch (format) {
    case IMAGE_PNG:
        return check_png(bytes, size, padded, error);
    case IMAGE_JPEG:
        return check_jpeg(bytes, size, error);
    case IMAGE_BMP:
        return check_bmp(bytes, size, padded, error);
    default:
        return true;
    }
}
