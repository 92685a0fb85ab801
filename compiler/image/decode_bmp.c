/* BMP: run lengths by libgd, which has no bit fields, and the rest by stb_image. */
#include "compiler/image/bytes.h"
#include "compiler/image/stb.h"
#include "runtime/format/bytes.h"

#include <errno.h>
#include <gd.h>
#include <stdlib.h>

#define FILE_HEADER_SIZE 14
#define OS2_INFO_SIZE 12
#define PLAIN_INFO_SIZE 40
#define V4_INFO_SIZE 108
#define MASKS_AT (FILE_HEADER_SIZE + PLAIN_INFO_SIZE)
#define MOST_HEAD_SIZE (MASKS_AT + 4 * 256)

enum {
    PLAIN,
    RUNS_OF_8,
    RUNS_OF_4,
    BIT_FIELDS,
    HOLDS_JPEG,
    HOLDS_PNG,
    ALPHA_BIT_FIELDS,
};

/* What a run of no length stands for. Any other value counts the plain pixels that follow. */
enum {
    END_OF_ROW,
    END_OF_IMAGE,
    SKIP,
};

/* What any of the many headers comes to. */
typedef struct bmp {
    uint32_t info_size, depth, compression;
    bool top_down;
    uint32_t mask_count;
    size_t palette_at, pixels_at;
} bmp;

/* ---- Reading the header ---- */

/* A short header leaves out its last fields. */
static uint32_t field(const image_file *file, const bmp *info, size_t at) {
    return at + 4 <= FILE_HEADER_SIZE + info->info_size ? little32(file->bytes + at) : 0;
}

static size_t entry_size(const bmp *info) {
    return info->info_size == OS2_INFO_SIZE ? 3 : 4;
}

static bool has_runs(const bmp *info) {
    return info->compression == RUNS_OF_8 || info->compression == RUNS_OF_4;
}

static bool check_kind(const image_file *file, const bmp *info, kiln_error *error) {
    uint32_t depth = info->depth;
    if (info->compression == BIT_FIELDS && depth == 1) {
        return image_unsupported(file, error, "with OS/2's Huffman codes");
    }
    if (info->compression == HOLDS_JPEG && depth == 24) {
        return image_unsupported(file, error, "with OS/2's 24-bit run lengths");
    }
    if (info->compression == HOLDS_JPEG || info->compression == HOLDS_PNG) {
        return image_unsupported(file, error, "that holds a JPEG or a PNG");
    }
    if (info->compression > ALPHA_BIT_FIELDS) {
        return image_unsupported(file, error, "with compression %u", info->compression);
    }
    if (depth != 1 && depth != 4 && depth != 8 && depth != 16 && depth != 24 && depth != 32) {
        return image_unsupported(file, error, "with %u-bit pixels", depth);
    }
    bool suits = has_runs(info) ? depth == (info->compression == RUNS_OF_8 ? 8 : 4)
                                : info->mask_count == 0 || depth == 16 || depth == 32;
    return suits || image_damaged(file, error, "compression %u cannot have %u bits a pixel",
                                  info->compression, depth);
}

static void read_fields(image_file *file, bmp *info) {
    const uint8_t *bytes = file->bytes;
    bool os2 = info->info_size == OS2_INFO_SIZE;
    int64_t height = os2 ? (int64_t)little16(bytes + 20) : (int32_t)little32(bytes + 22);
    file->width = os2 ? little16(bytes + 18) : little32(bytes + 18);
    file->height = (uint32_t)llabs(height);
    info->top_down = height < 0;
    info->depth = little16(bytes + (os2 ? 24 : 28));
    info->compression = field(file, info, 30);
    if (info->compression == BIT_FIELDS || info->compression == ALPHA_BIT_FIELDS) {
        info->mask_count = info->compression == BIT_FIELDS && info->info_size < 56 ? 3 : 4;
    }
    size_t masks_end = info->mask_count ? MASKS_AT + 4 * info->mask_count : 0;
    size_t info_end = FILE_HEADER_SIZE + info->info_size;
    info->palette_at = masks_end > info_end ? masks_end : info_end;
    info->pixels_at = little32(bytes + 10);
    /* Some writers leave this out, or forget the palette in it. */
    if (info->pixels_at == 0 || info->pixels_at == info_end) {
        uint32_t stated = field(file, info, 46);
        uint32_t colors = info->depth > 8 ? 0 : stated - 1 < 256 ? stated : 1u << info->depth;
        info->pixels_at = info->palette_at + colors * entry_size(info);
    }
}

static bool read_info(image_file *file, bmp *info, kiln_error *error) {
    if (file->size < FILE_HEADER_SIZE + 4) {
        return image_cut_short(file, error);
    }
    *info = (bmp){.info_size = little32(file->bytes + FILE_HEADER_SIZE)};
    if (info->info_size != OS2_INFO_SIZE && (info->info_size < 16 || info->info_size > 1024)) {
        return image_damaged(file, error, "no BMP has a header of %u bytes", info->info_size);
    }
    if (file->size < FILE_HEADER_SIZE + info->info_size) {
        return image_cut_short(file, error);
    }
    read_fields(file, info);
    return check_kind(file, info, error) &&
           (info->pixels_at >= info->palette_at ||
            image_damaged(file, error, "its pixels start at byte %zu", info->pixels_at));
}

/* ---- The header that the libraries see ---- */

/* stb_image takes no more than 8 bits of a channel. */
static uint32_t top_8_bits(uint32_t mask) {
    return mask ? mask & 0xFF000000u >> __builtin_clz(mask) : 0;
}

/* Writes into zeros, so that colours past the end of the palette are black. Gives the size. */
static size_t write_head(const image_file *file, const bmp *info, uint8_t *head) {
    uint32_t info_size = info->mask_count ? V4_INFO_SIZE : PLAIN_INFO_SIZE;
    uint32_t colors = info->depth <= 8 ? 1u << info->depth : 0;
    uint32_t size = FILE_HEADER_SIZE + info_size + 4 * colors;
    memcpy(head, file->bytes, 2);
    kiln_store32(head + 10, size);
    kiln_store32(head + 14, info_size);
    /* Some writers' runs go on into the padding of a row, which libgd must have room for. */
    kiln_store32(head + 18, has_runs(info) ? (file->width + 7) / 8 * 8 : file->width);
    kiln_store32(head + 22, file->height);
    kiln_store32(head + 26, 1 | info->depth << 16);
    kiln_store32(head + 30, info->mask_count ? BIT_FIELDS : info->compression);
    for (size_t at = MASKS_AT; at < MASKS_AT + 4 * info->mask_count; at += 4) {
        kiln_store32(head + at, top_8_bits(little32(file->bytes + at)));
    }
    size_t stored = (info->pixels_at - info->palette_at) / entry_size(info);
    for (size_t i = 0; i < colors && i < stored; i++) {
        memcpy(head + MASKS_AT + 4 * i, file->bytes + info->palette_at + i * entry_size(info), 3);
    }
    return size;
}

/* ---- The pixels ---- */

static bool take_colors(const image_file *file, gdImagePtr indexed, bitmap *image) {
    *image = (bitmap){.width = file->width, .height = file->height};
    image->pixels = malloc(bitmap_size(image));
    for (uint32_t y = 0; image->pixels && y < image->height; y++) {
        for (uint32_t x = 0; x < image->width; x++) {
            int index = gdImagePalettePixel(indexed, x, y);
            uint8_t color[] = {(uint8_t)indexed->red[index], (uint8_t)indexed->green[index],
                               (uint8_t)indexed->blue[index], 255};
            memcpy(bitmap_at(image, x, y), color, sizeof color);
        }
    }
    return image->pixels != NULL;
}

/* libgd would take seconds over a large file before it found the end missing. */
static bool runs_are_whole(const image_file *file, const bmp *info) {
    uint32_t rows = 0;
    for (size_t at = info->pixels_at; rows < file->height && at + 2 <= file->size;) {
        const uint8_t *code = file->bytes + at;
        at += 2;
        if (code[0] > 0) {
            continue;
        }
        if (code[1] == END_OF_ROW) {
            rows++;
        } else if (code[1] == END_OF_IMAGE) {
            return true;
        } else if (code[1] == SKIP) {
            at += 2;
            rows += at <= file->size ? code[3] : 0;
        } else {
            at += (code[1] * info->depth + 15) / 16 * 2;
        }
    }
    return rows >= file->height;
}

static bool decode_runs(image_file *file, stb_input input, bitmap *image, kiln_error *error) {
    size_t size = input.head_size + input.body_size;
    uint8_t *joined = size <= INT32_MAX ? malloc(size) : NULL;
    if (!joined) {
        return image_lacks_memory(error);
    }
    memcpy(joined, input.head, input.head_size);
    memcpy(joined + input.head_size, input.body, input.body_size);
    errno = 0;
    gdImagePtr indexed = gdImageCreateFromBmpPtr((int)size, joined);
    bool lacked_memory = errno == ENOMEM;
    free(joined);
    if (!indexed) {
        return lacked_memory ? image_lacks_memory(error)
                             : image_damaged(file, error, "its run lengths do not decode");
    }
    bool ok = take_colors(file, indexed, image) || image_lacks_memory(error);
    gdImageDestroy(indexed);
    return ok;
}

static bool decode(image_file *file, bitmap *image, kiln_error *error) {
    bmp info = {0};
    if (!read_info(file, &info, error)) {
        return false;
    }
    /* The last row need not be padded. */
    size_t row = ((size_t)file->width * info.depth + 7) / 8;
    size_t needed = has_runs(&info) ? 0 : (row + 3) / 4 * 4 * (file->height - 1) + row;
    if (info.pixels_at > file->size || needed > file->size - info.pixels_at ||
        (has_runs(&info) && !runs_are_whole(file, &info))) {
        return image_cut_short(file, error);
    }
    for (size_t i = 0; i < 3 && info.mask_count; i++) {
        if (little32(file->bytes + MASKS_AT + 4 * i) == 0) {
            return image_unsupported(file, error, "with no bits for one of its colours");
        }
    }
    uint8_t head[MOST_HEAD_SIZE] = {0};
    stb_input input = {.head = head,
                       .head_size = write_head(file, &info, head),
                       .body = file->bytes + info.pixels_at,
                       .body_size = file->size - info.pixels_at};
    return has_runs(&info) ? decode_runs(file, input, image, error)
                           : stb_decode(file, input, image, error);
}

static bool read_header(image_file *file, kiln_error *error) {
    bmp info = {0};
    bool ok = read_info(file, &info, error);
    file->orientation.mirror_y = info.top_down;
    return ok;
}

static bool recognises(const uint8_t *bytes, size_t size) {
    return bytes_start_with(bytes, size, "BM");
}

const image_decoder bmp_decoder = {"BMP", recognises, read_header, decode};
