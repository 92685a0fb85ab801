/* TGA, by stb_image. It ignores what the file says of alpha, and misreads some palettes, so it is
 * asked for indices and 16-bit colours as they are stored. */
#include "compiler/image/bytes.h"
#include "compiler/image/stb.h"
#include "runtime/pixels/alpha.h"

#define HEADER_SIZE 18
#define FOOTER_SIZE 26
#define FOOTER_MARK "TRUEVISION-XFILE"
#define EXTENSION_SIZE 495

enum {
    INDEXED = 1,
    TRUE_COLOR = 2,
    GREY = 3,
    RUN_LENGTHS = 8, /* is added to those */
};

/* Bits of the header's last byte. */
enum {
    ALPHA_BITS = 0x0F,
    RIGHT_TO_LEFT = 0x10,
    INTERLEAVED = 0xC0,
};

/* What the extension area says of the fourth channel. Lower values say that it is not alpha. */
enum {
    IS_ALPHA = 3,
    IS_PREMULTIPLIED = 4,
};

typedef struct tga {
    uint32_t type; /* without RUN_LENGTHS */
    bool has_runs;
    uint32_t depth, descriptor;
    uint32_t first_entry, entry_count, entry_depth;
    size_t palette_at, pixels_at;
} tga;

static tga read_fields(const uint8_t *bytes) {
    tga header = {.type = bytes[2] & ~(uint32_t)RUN_LENGTHS,
                  .has_runs = bytes[2] & RUN_LENGTHS,
                  .depth = bytes[16],
                  .descriptor = bytes[17],
                  .first_entry = little16(bytes + 3),
                  .entry_count = bytes[1] ? little16(bytes + 5) : 0,
                  .entry_depth = bytes[7],
                  .palette_at = HEADER_SIZE + (size_t)bytes[0]};
    header.pixels_at = header.palette_at + header.entry_count * ((header.entry_depth + 7) / 8);
    return header;
}

static bool is_color_depth(uint32_t depth) {
    return depth == 15 || depth == 16 || depth == 24 || depth == 32;
}

static bool recognises(const uint8_t *bytes, size_t size) {
    if (size < HEADER_SIZE || bytes[1] > 1) {
        return false;
    }
    tga header = read_fields(bytes);
    return (header.type == INDEXED && bytes[1]) || header.type == TRUE_COLOR || header.type == GREY;
}

static bool read_header(image_file *file, kiln_error *error) {
    tga header = read_fields(file->bytes);
    file->width = little16(file->bytes + 12);
    file->height = little16(file->bytes + 14);
    file->orientation.mirror_x = header.descriptor & RIGHT_TO_LEFT;
    if (header.descriptor & INTERLEAVED) {
        return image_unsupported(file, error, "with interleaved rows");
    }
    if (header.type == INDEXED && !is_color_depth(header.entry_depth)) {
        return image_unsupported(file, error, "with %u bits a colour", header.entry_depth);
    }
    bool known = header.type == TRUE_COLOR ? is_color_depth(header.depth)
                                           : header.depth == 8 || header.depth == 16;
    return known || image_unsupported(file, error, "with %u-bit pixels", header.depth);
}

/* stb_image would make up the bytes that are missing. */
static bool is_whole(const image_file *file, const tga *header) {
    size_t pixel_size = (header->depth + 7) / 8;
    size_t left = (size_t)file->width * file->height;
    size_t at = header->pixels_at;
    while (header->has_runs && left > 0 && at < file->size) {
        size_t count = (file->bytes[at] & 127) + 1u;
        count = count < left ? count : left;
        at += 1 + pixel_size * (file->bytes[at] & 128 ? 1 : count);
        left -= count;
    }
    return at <= file->size && left * pixel_size <= file->size - at;
}

/* ---- Colours ---- */

static void store_color(uint8_t *pixel, const uint8_t *stored, uint32_t depth) {
    if (depth >= 24) {
        memcpy(pixel, (uint8_t[]){stored[2], stored[1], stored[0], depth == 32 ? stored[3] : 255},
               4);
        return;
    }
    uint32_t word = little16(stored);
    for (int channel = 0; channel < 3; channel++) {
        pixel[channel] = (uint8_t)((word >> (10 - 5 * channel) & 31) * 255 / 31);
    }
    pixel[3] = word & 0x8000 ? 255 : 0;
}

/* Each pixel has its first stored byte as grey, and any second as alpha. */
static void look_up_colors(const image_file *file, const tga *header, const bitmap *image) {
    size_t entry_size = (header->entry_depth + 7) / 8;
    uint8_t *end = bitmap_at(image, 0, image->height);
    for (uint8_t *pixel = image->pixels; pixel < end; pixel += 4) {
        uint8_t stored[] = {pixel[0], header->depth > 8 ? pixel[3] : 0};
        uint32_t entry = little16(stored) - header->first_entry;
        if (header->type == TRUE_COLOR) {
            store_color(pixel, stored, header->depth);
        } else if (entry < header->entry_count) {
            store_color(pixel, file->bytes + header->palette_at + entry * entry_size,
                        header->entry_depth);
        } else {
            memcpy(pixel, (uint8_t[]){0, 0, 0, 255}, 4);
        }
    }
}

static uint32_t stated_alpha(const image_file *file) {
    if (file->size < HEADER_SIZE + EXTENSION_SIZE + FOOTER_SIZE) {
        return IS_ALPHA;
    }
    const uint8_t *footer = file->bytes + file->size - FOOTER_SIZE;
    size_t at = little32(footer);
    bool extended = bytes_start_with(footer + 8, FOOTER_SIZE - 8, FOOTER_MARK) &&
                    at >= HEADER_SIZE && at <= file->size - EXTENSION_SIZE &&
                    little16(file->bytes + at) >= EXTENSION_SIZE;
    return extended ? file->bytes[at + EXTENSION_SIZE - 1] : IS_ALPHA;
}

/* Many writers state no alpha bits and mean eight, or state one and leave it 0. In those cases the
 * channel is alpha unless that would hide the whole image. */
static bool has_alpha(const tga *header, const bitmap *image) {
    uint32_t depth = header->type == INDEXED ? header->entry_depth : header->depth;
    bool one_bit = header->type != GREY && depth <= 16;
    bool stated = header->descriptor & ALPHA_BITS;
    if (stated != one_bit) {
        return stated;
    }
    return !kiln_pixels_have_alpha(image->pixels, bitmap_size(image) / 4, 0);
}

static void settle_alpha(const image_file *file, const tga *header, const bitmap *image) {
    uint32_t stated = stated_alpha(file);
    bool opaque = stated < IS_ALPHA || !has_alpha(header, image);
    uint8_t *end = bitmap_at(image, 0, opaque || stated == IS_PREMULTIPLIED ? image->height : 0);
    for (uint8_t *pixel = image->pixels; pixel < end; pixel += 4) {
        pixel[3] = opaque ? 255 : pixel[3];
        for (int channel = 0; channel < 3 && pixel[3] > 0 && pixel[3] < 255; channel++) {
            int straight = (pixel[channel] * 255 + pixel[3] / 2) / pixel[3];
            pixel[channel] = (uint8_t)(straight < 255 ? straight : 255);
        }
    }
}

static bool decode(image_file *file, bitmap *image, kiln_error *error) {
    tga header = read_fields(file->bytes);
    if (!is_whole(file, &header)) {
        return image_cut_short(file, error);
    }
    bool narrow = header.depth <= 16;
    uint8_t head[HEADER_SIZE] = {[2] = (narrow ? GREY : TRUE_COLOR) |
                                       (header.has_runs ? RUN_LENGTHS : 0)};
    memcpy(head + 12, file->bytes + 12, HEADER_SIZE - 12);
    head[16] = (uint8_t)((header.depth + 7) / 8 * 8);
    stb_input input = {.head = head,
                       .head_size = sizeof head,
                       .body = file->bytes + header.pixels_at,
                       .body_size = file->size - header.pixels_at};
    if (!stb_decode(file, input, image, error)) {
        return false;
    }
    if (narrow && header.type != GREY) {
        look_up_colors(file, &header, image);
    }
    settle_alpha(file, &header, image);
    return true;
}

const image_decoder tga_decoder = {"TGA", recognises, read_header, decode};
