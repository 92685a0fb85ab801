/* PNG: libdeflate inflates, and stb_image turns the rows into pixels. */
#include "compiler/image/bytes.h"
#include "compiler/image/png.h"
#include "compiler/image/stb.h"
#include "compiler/image/unfilter.h"

#include <ctype.h>
#include <libdeflate.h>
#include <stdlib.h>
#define ZLIB_CONST
#include <zlib.h>

#define SIGNATURE_SIZE 8
#define CHUNK_OVERHEAD 12 /* length, type and checksum */
#define IHDR_SIZE 13
#define PALETTE_SIZE 256
#define ZLIB_HEADER_SIZE 2
#define MOST_DEFLATE_RATIO 1032

enum {
    GREY = 0,
    RGB = 2,
    INDEXED = 3,
    GREY_ALPHA = 4,
    RGBA = 6,
};

typedef struct chunk {
    const uint8_t *data; /* the type is just before it; NULL if there is no such chunk */
    size_t size;
} chunk;

/* The chunks that say what the pixels are. */
typedef struct png {
    chunk header, palette, transparency;
    chunk before_data; /* whichever the first IDAT follows */
    uint8_t depth, color_type;
    bool interlaced;
} png;

/* ---- Chunks ---- */

static bool is(chunk at, const char *type) {
    return memcmp(at.data - 4, type, 4) == 0;
}

static size_t start_of_next(const image_file *file, chunk at) {
    return at.data ? (size_t)(at.data - file->bytes) + at.size + 4 : SIGNATURE_SIZE;
}

/* Goes on from `at`, or from the start. False at the end, or where no whole chunk follows. */
static bool next_chunk(const image_file *file, chunk *at) {
    size_t start = start_of_next(file, *at);
    size_t left = file->size - start;
    if (left < CHUNK_OVERHEAD || big32(file->bytes + start) > left - CHUNK_OVERHEAD) {
        return false;
    }
    *at = (chunk){file->bytes + start + 8, big32(file->bytes + start)};
    return true;
}

/* Whether an IDAT chunk starts after this one. It need not be whole. */
static bool data_follows(const image_file *file, chunk at) {
    size_t start = start_of_next(file, at);
    return file->size - start >= 8 && memcmp(file->bytes + start + 4, "IDAT", 4) == 0;
}

static bool check_sum(const image_file *file, chunk at, kiln_error *error) {
    return libdeflate_crc32(0, at.data - 4, at.size + 4) == big32(at.data + at.size) ||
           image_damaged(file, error, "the chunk at byte %zu does not match its checksum",
                         (size_t)(at.data - file->bytes) - 8);
}

static uint32_t channel_count(const png *parts) {
    static const uint8_t counts[] = {
        [GREY] = 1, [RGB] = 3, [INDEXED] = 1, [GREY_ALPHA] = 2, [RGBA] = 4};
    return parts->color_type <= RGBA ? counts[parts->color_type] : 0;
}

static bool read_ihdr(image_file *file, png *parts, kiln_error *error) {
    chunk *at = &parts->header;
    if (!next_chunk(file, at)) {
        image_cut_short(file, error);
        return false;
    }
    if (is(*at, "CgBI")) {
        return image_unsupported(file, error, "in Apple's CgBI form");
    }
    if (!is(*at, "IHDR") || at->size != IHDR_SIZE) {
        return image_damaged(file, error, "it does not start with a header");
    }
    file->width = big32(at->data);
    file->height = big32(at->data + 4);
    uint8_t depth = parts->depth = at->data[8];
    parts->color_type = at->data[9];
    parts->interlaced = at->data[12] == 1;
    bool packed = (depth == 1 || depth == 2 || depth == 4) && channel_count(parts) == 1;
    bool plain = (depth == 8 && channel_count(parts) > 0) ||
                 (depth == 16 && channel_count(parts) > 0 && parts->color_type != INDEXED);
    return check_sum(file, *at, error) &&
           (packed || plain ||
            image_damaged(file, error, "no PNG has colour type %u with %u bits", parts->color_type,
                          depth));
}

static bool refuse_chunk(const image_file *file, chunk at, kiln_error *error) {
    char type[5] = {0};
    for (int i = 0; i < 4; i++) {
        type[i] = (char)(isalpha(at.data[i - 4]) ? at.data[i - 4] : '?');
    }
    return check_sum(file, at, error) &&
           image_unsupported(file, error, "with the critical chunk \"%s\"", type);
}

/* Reads all that comes before the pixels. As in browsers, the first chunk of a type counts, later
 * Exif does not, and one that says nothing of the pixels may be wrong in any way. */
static bool read_parts(image_file *file, png *parts, kiln_error *error) {
    *parts = (png){0};
    if (!read_ihdr(file, parts, error)) {
        return false;
    }
    bool oriented = false;
    chunk at = parts->header;
    while (!data_follows(file, at)) {
        if (!next_chunk(file, &at)) {
            return image_cut_short(file, error);
        }
        chunk *kept = is(at, "PLTE")   ? &parts->palette
                      : is(at, "tRNS") ? &parts->transparency
                                       : NULL;
        if (kept && !check_sum(file, at, error)) {
            return false;
        }
        if (kept) {
            *kept = kept->data ? *kept : at;
        } else if (is(at, "eXIf") && !oriented && check_sum(file, at, NULL)) {
            file->orientation = orientation_from_exif(at.data, at.size);
            oriented = true;
        } else if (is(at, "IEND")) {
            return image_damaged(file, error, "it has no pixels");
        } else if (!(at.data[-4] & 32)) {
            return refuse_chunk(file, at, error);
        }
    }
    parts->before_data = at;
    return true;
}

/* ---- Inflating ---- */

static uint64_t pass_size(const png *parts, uint32_t width, uint32_t height) {
    uint64_t row = ((uint64_t)width * channel_count(parts) * parts->depth + 7) / 8;
    return width ? (row + 1) * height : 0;
}

static uint64_t rows_size(const png *parts, uint32_t width, uint32_t height) {
    /* Each pass's first pixel, and its steps. */
    static const uint8_t passes[7][4] = {{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4},
                                         {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}};
    uint64_t size = parts->interlaced ? 0 : pass_size(parts, width, height);
    for (int i = 0; parts->interlaced && i < 7; i++) {
        const uint8_t *pass = passes[i];
        size += pass_size(parts, (width + pass[2] - 1 - pass[0]) / pass[2],
                          (height + pass[3] - 1 - pass[1]) / pass[3]);
    }
    return size;
}

/* Joins the IDAT chunks in `data`, which is as large as the file. */
static bool join_data(image_file *file, const png *parts, uint8_t *data, size_t *size, bool *ended,
                      kiln_error *error) {
    chunk at = parts->before_data;
    while (!*ended && next_chunk(file, &at)) {
        *ended = is(at, "IEND");
        if (is(at, "IDAT")) {
            if (!check_sum(file, at, error)) {
                return false;
            }
            memcpy(data + *size, at.data, at.size);
            *size += at.size;
        }
    }
    return *ended || !data_follows(file, at) || image_cut_short(file, error);
}

typedef enum inflation {
    INFLATED,
    TOO_LITTLE,
    INVALID,
    NO_MEMORY,
} inflation;

/* libdeflate takes only a stream that ends with the rows. zlib reads as far as they go, whatever
 * follows. The chunks' checksums stand in for the stream's own. */
static inflation inflate_rows(const uint8_t *data, size_t size, uint8_t *rows, size_t rows_size) {
    struct libdeflate_decompressor *fast = must(libdeflate_alloc_decompressor());
    enum libdeflate_result result =
        libdeflate_deflate_decompress(fast, data, size, rows, rows_size, NULL);
    libdeflate_free_decompressor(fast);
    if (result == LIBDEFLATE_SUCCESS) {
        return INFLATED;
    }
    z_stream stream = {
        .next_in = data, .avail_in = (uInt)size, .next_out = rows, .avail_out = (uInt)rows_size};
    int status = inflateInit2(&stream, -MAX_WBITS);
    status = status == Z_OK ? inflate(&stream, Z_FINISH) : status;
    inflateEnd(&stream);
    return stream.avail_out == 0    ? INFLATED
           : status == Z_MEM_ERROR  ? NO_MEMORY
           : status == Z_DATA_ERROR ? INVALID
                                    : TOO_LITTLE;
}

static bool read_rows(image_file *file, const png *parts, stb_input *input, kiln_error *error) {
    uint8_t *data = malloc(file->size);
    size_t size = 0;
    bool ended = false;
    if (!data) {
        return image_lacks_memory(error);
    }
    if (!join_data(file, parts, data, &size, &ended, error)) {
        free(data);
        return false;
    }
    inflation result = TOO_LITTLE;
    if (size > ZLIB_HEADER_SIZE && input->rows_size > 0 &&
        size >= input->rows_size / MOST_DEFLATE_RATIO) {
        input->rows = malloc(input->rows_size + 1);
        result = input->rows ? inflate_rows(data + ZLIB_HEADER_SIZE, size - ZLIB_HEADER_SIZE,
                                            input->rows, input->rows_size)
                             : NO_MEMORY;
    }
    free(data);
    switch (result) {
    case INFLATED:
        return true;
    case TOO_LITTLE:
        return ended ? image_damaged(file, error, "it has too few pixels for its size")
                     : image_cut_short(file, error);
    case INVALID:
        return image_damaged(file, error, "its pixels do not inflate");
    default:
        return image_lacks_memory(error);
    }
}

/* ---- The file that stb_image sees ---- */

/* Writes a chunk of `size` bytes into zeros, and gives its end. stb_image reads no checksum. */
static uint8_t *put_chunk(uint8_t *at, const char *type, size_t size, chunk from) {
    at[2] = (uint8_t)(size >> 8);
    at[3] = (uint8_t)size;
    memcpy(at + 4, type, 4);
    if (from.data) {
        memcpy(at + 8, from.data, from.size < size ? from.size : size);
    }
    return at + size + CHUNK_OVERHEAD;
}

/* 0 for a tRNS chunk that does not suit the image. */
static size_t transparency_size(const png *parts) {
    size_t size = parts->transparency.size;
    if (parts->color_type == INDEXED) {
        return size < PALETTE_SIZE ? size : PALETTE_SIZE;
    }
    bool keyed = parts->color_type == GREY || parts->color_type == RGB;
    return keyed && size == 2 * channel_count(parts) ? size : 0;
}

/* Colours past the end of the palette are black, as browsers show them. */
static size_t write_head(const image_file *file, const png *parts, uint8_t *head) {
    memcpy(head, file->bytes, SIGNATURE_SIZE);
    uint8_t *at = put_chunk(head + SIGNATURE_SIZE, "IHDR", IHDR_SIZE, parts->header);
    if (parts->color_type == INDEXED && parts->palette.data) {
        at = put_chunk(at, "PLTE", 3 * PALETTE_SIZE, parts->palette);
    }
    if (transparency_size(parts) > 0) {
        at = put_chunk(at, "tRNS", transparency_size(parts), parts->transparency);
    }
    at = put_chunk(at, "IDAT", 1, (chunk){0});
    return (size_t)(put_chunk(at, "IEND", 0, (chunk){0}) - head);
}

static bool recognises(const uint8_t *bytes, size_t size) {
    return bytes_start_with(bytes, size, PNG_SIGNATURE);
}

static bool read_header(image_file *file, kiln_error *error) {
    png parts;
    return read_parts(file, &parts, error);
}

static bool decode(image_file *file, bitmap *image, kiln_error *error) {
    png parts;
    if (!read_parts(file, &parts, error)) {
        return false;
    }
    if (parts.depth == 16 && ((uint64_t)file->width * 8 + 2) * file->height > INT32_MAX) {
        return kiln_fail(error, KILN_ERROR_LIMIT, "with 16 bits a channel it unpacks to 2 GiB");
    }
    uint8_t head[4 * PALETTE_SIZE + 128] = {0};
    stb_input input = {.head = head,
                       .head_size = write_head(file, &parts, head),
                       .rows_size = (size_t)rows_size(&parts, file->width, file->height)};
    if (!read_rows(file, &parts, &input, error)) {
        free(input.rows);
        return false;
    }
    if (parts.depth == 8 && channel_count(&parts) >= 3 && !parts.interlaced) {
        png_unfilter(input.rows, file->width, file->height, channel_count(&parts));
    }
    return stb_decode(file, input, image, error);
}

const image_decoder png_decoder = {"PNG", recognises, read_header, decode};
