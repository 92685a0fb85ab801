#include "host/private.h"

#include <glad/gl.h>
#include <stb_image_write.h>

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void write_bytes(void *file, void *bytes, int size) {
    fwrite(bytes, 1, (size_t)size, file);
}

/* Leaves the cause of a failure in errno. */
static bool write_file(const char *path, host_size size, const void *pixels) {
    FILE *file = fopen(path, "wb");
    if (!file) {
        return false;
    }
    int width = (int)size.width;
    bool written =
        stbi_write_png_to_func(write_bytes, file, width, (int)size.height, 4, pixels, width * 4) &&
        !ferror(file);
    return fclose(file) == 0 && written;
}

bool host_write_png(const char *path, host_size size, const void *pixels, kiln_error *error) {
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        return host_fail(error, KILN_ERROR_IO, "cannot write %s: it is not a regular file", path);
    }
    /* Where the path is a link, its target is replaced. */
    char resolved[PATH_MAX], temporary[PATH_MAX + 32];
    const char *target = realpath(path, resolved) ? resolved : path;
    snprintf(temporary, sizeof temporary, "%s.%d.part", target, getpid());
    if (!write_file(temporary, size, pixels) || rename(temporary, target) != 0) {
        host_fail(error, KILN_ERROR_IO, "cannot write %s: %s", path, strerror(errno));
        unlink(temporary);
        return false;
    }
    return true;
}

#define LOOK_UP(type, name) type name = (type)host_get_proc_address(#name)

bool host_save_screenshot(const host *self, const char *path, kiln_error *error) {
    LOOK_UP(PFNGLBINDFRAMEBUFFERPROC, glBindFramebuffer);
    LOOK_UP(PFNGLREADPIXELSPROC, glReadPixels);
    host_size size = self->size;
    size_t row_size = (size_t)size.width * 4;
    uint8_t *pixels = malloc(row_size * size.height);
    if (!pixels) {
        return host_fail(error, KILN_ERROR_MEMORY, "out of memory");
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
    bool written = host_write_png(path, size, pixels, error);
    free(pixels);
    return written;
}
