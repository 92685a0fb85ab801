/* What image.c needs of each file format. Libraries do the decoding. These read the container, so
 * that what is harmless is forgiven, and what is not is named. */
#ifndef COMPILER_IMAGE_DECODER_H
#define COMPILER_IMAGE_DECODER_H

#include "compiler/image/image.h"
#include "compiler/image/orientation.h"
#include "runtime/base/error.h"

#include <string.h>

typedef struct image_file {
    const uint8_t *bytes;
    size_t size;
    const char *format;     /* such as "PNG" */
    uint32_t width, height; /* as stored */
    orientation orientation;
    bool cut_short; /* is why it failed */
} image_file;

typedef struct image_decoder {
    const char *format;
    bool (*recognises)(const uint8_t *bytes, size_t size);
    /* Sets the size as soon as it is known, and the orientation. It may be given only the start of
     * the file. */
    bool (*read_header)(image_file *file, kiln_error *error);
    /* Follows that, for a size within the limit. It leaves the orientation to the caller. */
    bool (*decode)(image_file *file, bitmap *image, kiln_error *error);
} image_decoder;

extern const image_decoder png_decoder, jpeg_decoder, bmp_decoder, tga_decoder;

static inline bool bytes_start_with(const uint8_t *bytes, size_t size, const char *text) {
    return size >= strlen(text) && memcmp(bytes, text, strlen(text)) == 0;
}

/* Each of these fails. */
bool image_cut_short(image_file *file, kiln_error *error);
KILN_PRINTF(3)
bool image_damaged(const image_file *file, kiln_error *error, const char *cause, ...);
/* `variant` follows "a PNG file": "with 64-bit pixels". */
KILN_PRINTF(3)
bool image_unsupported(const image_file *file, kiln_error *error, const char *variant, ...);

#endif
