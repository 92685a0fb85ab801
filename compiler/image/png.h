/* Writing PNG files, from RGBA8 with the top row first. */
#ifndef COMPILER_IMAGE_PNG_H
#define COMPILER_IMAGE_PNG_H

#include "compiler/support/memory.h"

#define PNG_SIGNATURE "\x89PNG\r\n\x1a\n"

/* Adds the file's bytes to `png`, whose allocator is the default one. */
void png_encode(const void *pixels, uint32_t width, uint32_t height, kiln_buffer *png);

/* Replaces the file at `path` whole, or not at all. The message names it. */
bool png_save(const char *path, const void *pixels, uint32_t width, uint32_t height,
              kiln_error *error);

/* Whether a file is laid out exactly as png_encode does it, which no paint program's is. `start`
 * has its first PNG_SAMPLE_SIZE bytes, or `size` is less. */
#define PNG_SAMPLE_SIZE 43
bool png_is_ours(const void *start, size_t size, uint64_t file_size);

#endif
