/* stb_image. It trusts its input, and takes only the plainest form of each format, so it is given a
 * header that we wrote, and data that is known to be whole. */
#ifndef COMPILER_IMAGE_STB_H
#define COMPILER_IMAGE_STB_H

#include "compiler/image/decoder.h"

typedef struct stb_input {
    /* The file that it sees is these two, joined. */
    const uint8_t *head, *body;
    size_t head_size, body_size;
    /* A PNG's data, already inflated, from malloc. stb_decode frees it. */
    uint8_t *rows;
    size_t rows_size;
} stb_input;

bool stb_decode(const image_file *file, stb_input input, bitmap *image, kiln_error *error);

#endif
