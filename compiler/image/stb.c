#include "compiler/image/stb.h"

#include <stdlib.h>

static _Thread_local size_t limit;
static _Thread_local bool exceeded;

bool stb_limit_growth(size_t size) {
    bool was_exceeded = exceeded;
    limit = size;
    exceeded = false;
    return was_exceeded;
}

#ifndef __clang_analyzer__

/* stb_image inflates all of a PNG's data before it looks at how much the header asks for. */
static void *grow(void *block, size_t size) {
    exceeded |= limit > 0 && size > limit;
    return exceeded ? NULL : realloc(block, size);
}

/* It leaves unwritten the blocks that a damaged JPEG lacks, and equal files must bake equally. */
#define STBI_MALLOC(size) calloc(1, size)
#define STBI_REALLOC grow
#define STBI_FREE free

#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_BMP
#define STBI_ONLY_TGA
#define STBI_NO_LINEAR
#define STB_IMAGE_IMPLEMENTATION
#include <stb_image.h>

#endif
