#include "host/private.h"

#include "compiler/image/png.h"

#include <glad/gl.h>

#include <stdlib.h>

#define LOOK_UP(type, name) type name = (type)host_get_proc_address(#name)

bool host_save_screenshot(const host *self, const char *path, kiln_error *error) {
    LOOK_UP(PFNGLBINDFRAMEBUFFERPROC, glBindFramebuffer);
    LOOK_UP(PFNGLREADPIXELSPROC, glReadPixels);
    host_size size = self->size;
    size_t row_size = (size_t)size.width * 4;
    uint8_t *pixels = malloc(row_size * size.height);
    if (!pixels) {
        return kiln_fail(error, KILN_ERROR_MEMORY, "out of memory");
    }
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
    for (uint32_t y = 0; y < size.height; y++) {
        uint8_t *row = pixels + y * row_size;
        glReadPixels(0, (GLint)(size.height - 1 - y), (GLsizei)size.width, 1, GL_RGBA,
                     GL_UNSIGNED_BYTE, row);
        for (size_t alpha = 3; alpha < row_size; alpha += 4) {
            row[alpha] = 255;
        }
    }
    bool written = png_save(path, pixels, size.width, size.height, error);
    free(pixels);
    return written;
}
