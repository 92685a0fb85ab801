/* JPEG, by libjpeg-turbo. */
#include "compiler/image/bytes.h"
#include "compiler/image/decoder.h"

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

#include <jpeglib.h>
/* This needs the one above. */
#include <jerror.h>

/* Each is a pass over the whole image. Encoders write about ten. */
#define MOST_SCANS 100

enum {
    FIRST_FRAME = 0xC0,
    LAST_FRAME = 0xCF,
    HUFFMAN_TABLES = 0xC4,
    ARITHMETIC_TABLES = 0xCC,
    END = 0xD9,
    SCAN = 0xDA,
    EXIF = 0xE1,
};

/* ---- The header ---- */

/* Zeroed, it is before the first. */
typedef struct segment {
    uint8_t marker;
    size_t start; /* of what follows its length */
    size_t size;
} segment;

/* Skips stray bytes, as libjpeg does. False where the file has no further whole segment. */
static bool next_segment(const image_file *file, segment *at) {
    size_t position = at->start + at->size;
    for (const uint8_t *mark;
         (mark = memchr(file->bytes + position, 0xFF, file->size - position));) {
        position = (size_t)(mark - file->bytes) + 1;
        if (file->size - position < 3) {
            return false;
        }
        /* The rest are padding, a pixel byte, a restart, the start or the end, with no length. */
        if (mark[1] != 0xFF && mark[1] > 1 && (mark[1] < 0xD0 || mark[1] > END)) {
            size_t length = big16(mark + 2) > 2 ? big16(mark + 2) : 2;
            *at = (segment){mark[1], position + 3, length - 2};
            return length < file->size - position;
        }
    }
    return false;
}

static bool is_frame(segment at) {
    return at.marker >= FIRST_FRAME && at.marker <= LAST_FRAME && at.marker != HUFFMAN_TABLES &&
           at.marker != ARITHMETIC_TABLES && at.size >= 6;
}

static bool read_frame(image_file *file, segment at, kiln_error *error) {
    const uint8_t *frame = file->bytes + at.start;
    file->height = big16(frame + 1);
    file->width = big16(frame + 3);
    if (at.marker & 4) {
        return image_unsupported(file, error, "of the hierarchical kind");
    }
    if ((at.marker & 3) == 3) {
        return image_unsupported(file, error, "of the lossless kind");
    }
    if (frame[0] != 8) {
        return image_unsupported(file, error, "with %u bits a channel", frame[0]);
    }
    if (frame[5] != 1 && frame[5] != 3 && frame[5] != 4) {
        return image_unsupported(file, error, "with %u channels", frame[5]);
    }
    return file->height > 0 || image_unsupported(file, error, "whose height follows its pixels");
}

static bool read_header(image_file *file, kiln_error *error) {
    bool oriented = false;
    for (segment at = {0}; next_segment(file, &at);) {
        const uint8_t *data = file->bytes + at.start;
        if (at.marker == SCAN) {
            return true;
        }
        if (at.marker == EXIF && !oriented && bytes_start_with(data, at.size, "Exif")) {
            file->orientation = orientation_from_exif(data, at.size);
            oriented = true;
        } else if (is_frame(at) && file->height == 0 && !read_frame(file, at, error)) {
            return false;
        }
    }
    return image_cut_short(file, error);
}

/* ---- The pixels ---- */

typedef struct decoding {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf failed;
    image_file *file;
    kiln_error *error;
    bool past_the_end;
} decoding;

static void on_error(j_common_ptr jpeg) {
    decoding *work = jpeg->client_data;
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    if (jpeg->err->msg_code == JERR_OUT_OF_MEMORY) {
        image_lacks_memory(work->error);
    } else if (jpeg->err->msg_code == JERR_FRACT_SAMPLE_NOTIMPL) {
        image_unsupported(work->file, work->error, "with fractional chroma sampling");
    } else if (work->past_the_end) {
        image_cut_short(work->file, work->error);
    } else {
        image_damaged(work->file, work->error, "%s", message);
    }
    longjmp(work->failed, 1);
}

/* After these warnings libjpeg would make pixels up. A lost end marker is harmless only where a
 * lack of pixels would show as one of them. */
static void on_message(j_common_ptr jpeg, int level) {
    decoding *work = jpeg->client_data;
    int code = level < 0 ? jpeg->err->msg_code : JMSG_NOMESSAGE;
    work->past_the_end |= code == JWRN_JPEG_EOF;
    if (code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC ||
        (code == JWRN_JPEG_EOF && (work->jpeg.progressive_mode || work->jpeg.arith_code ||
                                   work->jpeg.comps_in_scan < work->jpeg.num_components))) {
        on_error(jpeg);
    }
}

static void on_progress(j_common_ptr jpeg) {
    decoding *work = jpeg->client_data;
    if (work->jpeg.input_scan_number > MOST_SCANS) {
        kiln_fail(work->error, KILN_ERROR_LIMIT, "it has more than %d scans", MOST_SCANS);
        longjmp(work->failed, 1);
    }
}

/* Inks are stored inverted, as Photoshop began it. */
static void convert_inks(uint8_t *pixel, size_t count) {
    for (; count > 0; count--, pixel += 4) {
        for (int channel = 0; channel < 3; channel++) {
            pixel[channel] = (uint8_t)((pixel[channel] * pixel[3] + 127) / 255);
        }
        pixel[3] = 255;
    }
}

static bool read_pixels(decoding *work, bitmap *image) {
    j_decompress_ptr jpeg = &work->jpeg;
    if (setjmp(work->failed)) {
        return false;
    }
    jpeg_create_decompress(jpeg);
    jpeg->progress = &work->progress;
    jpeg_mem_src(jpeg, work->file->bytes, (unsigned long)work->file->size);
    jpeg_read_header(jpeg, TRUE);
    if (jpeg->image_width != work->file->width || jpeg->image_height != work->file->height) {
        return image_damaged(work->file, work->error, "it states two sizes");
    }
    /* Huffman codes take at least a bit for each block of 8 by 8. */
    if (!jpeg->arith_code &&
        (size_t)jpeg->image_width * jpeg->image_height / 512 > work->file->size) {
        return image_cut_short(work->file, work->error);
    }
    jpeg->out_color_space = jpeg->num_components == 4 ? JCS_CMYK : JCS_EXT_RGBA;
    jpeg_start_decompress(jpeg);
    *image = (bitmap){.width = jpeg->output_width, .height = jpeg->output_height};
    image->pixels = calloc(bitmap_size(image), 1);
    while (image->pixels && jpeg->output_scanline < image->height) {
        jpeg_read_scanlines(jpeg, &(JSAMPROW){bitmap_at(image, 0, jpeg->output_scanline)}, 1);
    }
    return image->pixels || image_lacks_memory(work->error);
}

static bool decode(image_file *file, bitmap *image, kiln_error *error) {
    decoding work = {.progress.progress_monitor = on_progress, .file = file, .error = error};
    work.jpeg.err = jpeg_std_error(&work.errors);
    work.jpeg.client_data = &work;
    work.errors.error_exit = on_error;
    work.errors.emit_message = on_message;
    bool ok = read_pixels(&work, image);
    if (ok && work.jpeg.out_color_space == JCS_CMYK) {
        convert_inks(image->pixels, bitmap_size(image) / 4);
    }
    jpeg_destroy_decompress(&work.jpeg);
    return ok;
}

static bool recognises(const uint8_t *bytes, size_t size) {
    return bytes_start_with(bytes, size, "\xFF\xD8\xFF");
}

const image_decoder jpeg_decoder = {"JPEG", recognises, read_header, decode};
