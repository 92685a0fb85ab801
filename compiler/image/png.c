#include "compiler/image/png.h"

#include "compiler/os/replacement.h"

#include <stb_image_write.h>
#include <string.h>

static const kiln_allocator heap;

static void append(void *png, void *bytes, int size) {
    memcpy(must(kiln_buffer_extend(png, &heap, (size_t)size, NULL)), bytes, (size_t)size);
}

void png_encode(const void *pixels, uint32_t width, uint32_t height, kiln_buffer *png) {
    must(stbi_write_png_to_func(append, png, (int)width, (int)height, 4, pixels, 0) ? png : NULL);
}

bool png_save(const char *path, const void *pixels, uint32_t width, uint32_t height,
              kiln_error *error) {
    kiln_buffer png = {0};
    png_encode(pixels, width, height, &png);
    kiln_error cause;
    bool saved = file_replace(path, png.data, png.size, &cause) ||
                 kiln_fail(error, KILN_ERROR_IO, "cannot write %s: %s", path, cause.message);
    kiln_buffer_free(&png, &heap);
    return saved;
}
