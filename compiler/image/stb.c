#include "compiler/image/stb.h"

#include <stdlib.h>

/* stb_image passes nothing of ours to its allocator, or to its inflater. */
static _Thread_local bool lacked_memory;
static _Thread_local stb_input *current;

/* stb_image declares functions that these settings leave out. */
#pragma GCC diagnostic ignored "-Wunused-function"

static void *noting_failure(void *block) {
    lacked_memory |= !block;
    return block;
}

#define STBI_MALLOC(size) noting_failure(malloc(size))
#define STBI_REALLOC(block, size) noting_failure(realloc(block, size))
#define STBI_FREE free

#define STBI_ONLY_PNG
#define STBI_ONLY_BMP
#define STBI_ONLY_TGA
#define STBI_NO_LINEAR
#define STBI_NO_STDIO
#define STBI_NO_ZLIB
#ifndef __clang_analyzer__
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#endif
#include <stb_image.h>

/* With STBI_NO_ZLIB this one is ours to define. */
STBIDEF char *stbi_zlib_decode_malloc_guesssize_headerflag(const char *buffer, int len,
                                                           int initial_size, int *outlen,
                                                           int parse_header) {
    (void)buffer, (void)len, (void)initial_size, (void)parse_header;
    char *rows = (char *)current->rows;
    *outlen = (int)current->rows_size;
    current->rows = NULL;
    return rows;
}

/* A NULL `buffer` skips the bytes. */
static size_t take(const uint8_t **bytes, size_t *size, char *buffer, size_t wanted) {
    size_t count = wanted < *size ? wanted : *size;
    if (count > 0) {
        if (buffer) {
            memcpy(buffer, *bytes, count);
        }
        *bytes += count;
        *size -= count;
    }
    return count;
}

static int read_input(void *user, char *buffer, int wanted) {
    stb_input *input = user;
    size_t first = take(&input->head, &input->head_size, buffer, (size_t)wanted);
    return (int)(first + take(&input->body, &input->body_size, buffer ? buffer + first : NULL,
                              (size_t)wanted - first));
}

static void skip_input(void *user, int count) {
    read_input(user, NULL, count);
}

static int input_ended(void *user) {
    const stb_input *input = user;
    return input->head_size + input->body_size == 0;
}

bool stb_decode(const image_file *file, stb_input input, bitmap *image, kiln_error *error) {
    static const stbi_io_callbacks callbacks = {read_input, skip_input, input_ended};
    int width = 0;
    int height = 0;
    lacked_memory = false;
    current = &input;
    uint8_t *pixels = stbi_load_from_callbacks(&callbacks, &input, &width, &height, NULL, 4);
    current = NULL;
    free(input.rows);
    *image = (bitmap){pixels, (uint32_t)width, (uint32_t)height};
    return pixels || (lacked_memory ? image_lacks_memory(error)
                                    : image_damaged(file, error, "%s", stbi_failure_reason()));
}
