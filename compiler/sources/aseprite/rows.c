#include "compiler/sources/aseprite/rows.h"

#include "compiler/sources/aseprite/parser.h"

#include <stdlib.h>

#define ZLIB_CONST
#include <zlib.h>

/* Several short rows are inflated at once, since zlib is slow with little room. */
#define BATCH_SIZE 32768

static int inflate_into(z_stream *stream, uint8_t *bytes, size_t size) {
    stream->next_out = bytes;
    stream->avail_out = (uInt)size;
    int status = inflate(stream, Z_NO_FLUSH);
    must(status == Z_MEM_ERROR ? NULL : stream);
    return status;
}

/* Returns what is wrong, or NULL. */
static const char *inflate_rows(z_stream *stream, const ase_image *image, ase_row_taker *take,
                                void *context) {
    size_t row_size = (size_t)image->width * image->item_size;
    uint32_t batch = (uint32_t)(BATCH_SIZE / row_size + 1);
    uint8_t *rows = must(malloc(batch * row_size));
    int status = Z_OK;
    uint32_t y = 0;
    while (status == Z_OK && y < image->height) {
        uint32_t count = image->height - y < batch ? image->height - y : batch;
        status = inflate_into(stream, rows, count * row_size);
        if (stream->avail_out > 0) {
            break;
        }
        for (uint32_t i = 0; i < count; i++) {
            take(context, y++, rows + i * row_size);
        }
    }
    bool surplus = false;
    if (status == Z_OK && y == image->height) {
        status = inflate_into(stream, rows, 1);
        surplus = stream->avail_out == 0;
    }
    free(rows);
    return stream->msg                                   ? stream->msg
           : surplus                                     ? "there are too many"
           : y < image->height || status != Z_STREAM_END ? "they end early"
                                                         : NULL;
}

bool ase_read_rows(const ase_image *image, ase_row_taker *take, void *context, kiln_error *error) {
    if (!image->compressed) {
        for (uint32_t y = 0; y < image->height; y++) {
            take(context, y, image->bytes + (size_t)y * image->width * image->item_size);
        }
        return true;
    }
    z_stream stream = {.next_in = image->bytes, .avail_in = (uInt)image->size};
    must(inflateInit(&stream) == Z_OK ? &stream : NULL);
    const char *fault = inflate_rows(&stream, image, take, context);
    inflateEnd(&stream);
    return !fault || ase_fail_at(error, KILN_ERROR_DAMAGED, image->place,
                                 "its compressed pixels are damaged (%s)", fault);
}
