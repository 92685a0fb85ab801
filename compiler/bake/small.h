/* Stores a payload as `--compress small`, for runtime/format/small.c to read. */
#ifndef COMPILER_BAKE_SMALL_H
#define COMPILER_BAKE_SMALL_H

#include <kiln/image.h>

/* What may be left out, since the reader can work it out. A wrong hint costs only space. */
typedef struct small_hints {
    const kiln_image_info *image; /* whose levels the bytes are, or NULL */
    const kiln_grid *bled;        /* the grids whose cells may have been bled, in that order */
    uint32_t bled_count;
} small_hints;

/* As kiln_payload_encode. It has decoded the result, and got the same bytes. */
kiln_payload small_encode(const uint8_t *bytes, size_t size, const small_hints *hints,
                          uint8_t *stored);

/* The most that it holds meanwhile. */
size_t small_memory(size_t size);

/* Stands for the compressor's version. */
int small_version(void);

#endif
