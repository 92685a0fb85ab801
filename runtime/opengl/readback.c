/* Reading a target's pixels back. */
#include "runtime/assets/pixels.h"
#include "runtime/opengl/guest.h"

#include <string.h>

static bool read_as(const kiln_gl *gl, const kiln_target *target, uint32_t width, uint32_t height,
                    const kiln_gl_format *as, void *pixels, kiln_error *error) {
    kiln_gl_borrow(gl, KILN_GL_PACKING | KILN_GL_FRAMEBUFFERS);
    gl->api.BindFramebuffer(GL_READ_FRAMEBUFFER, target ? target->resource.handle : 0);
    gl->api.ReadPixels(0, 0, (GLsizei)width, (GLsizei)height, as->layout, as->type, pixels);
    kiln_gl_give_back(gl);
    return kiln_gl_check(gl, "reading pixels", error);
}

/* The one form in which ES is sure to give it. */
static kiln_pixel_format widen(kiln_pixel_format format) {
    kiln_type base = kiln_pixel_traits_of(format)->base;
    if (base != KILN_TYPE_FLOAT) {
        return base == KILN_TYPE_INT ? KILN_PIXELS_RGBA32I : KILN_PIXELS_RGBA32UI;
    }
    return kiln_gl_format_of(format)->type == GL_FLOAT ? KILN_PIXELS_RGBA32F : KILN_PIXELS_RGBA8;
}

static size_t channel_size(kiln_pixel_format format) {
    GLenum type = kiln_gl_format_of(format)->type;
    return type == GL_BYTE || type == GL_UNSIGNED_BYTE     ? 1
           : type == GL_SHORT || type == GL_UNSIGNED_SHORT ? 2
                                                           : 4;
}

/* Keeps the first channels, and the low bytes of each: Kiln runs on little-endian machines. */
static void narrow(const char *from, char *to, size_t count, kiln_pixel_format format) {
    size_t wide = channel_size(widen(format));
    size_t size = channel_size(format);
    size_t channels = kiln_pixel_traits_of(format)->given_bytes / size;
    for (size_t pixel = 0; pixel < count; pixel++, from += 4 * wide) {
        for (size_t i = 0; i < channels; i++, to += size) {
            memcpy(to, from + i * wide, size);
        }
    }
}

bool kiln_gl_read_pixels(kiln_device *device, const kiln_target *target, uint32_t width,
                         uint32_t height, void *pixels, kiln_error *error) {
    const kiln_gl *gl = device->native;
    kiln_pixel_format format = target ? target->info.format : KILN_PIXELS_RGBA8;
    kiln_pixel_format wide = widen(format);
    size_t wide_size = kiln_pixel_traits_of(wide)->given_bytes;
    if (gl->has.any_read || (wide_size == kiln_pixel_traits_of(format)->given_bytes)) {
        return read_as(gl, target, width, height, kiln_gl_format_of(format), pixels, error);
    }
    size_t count = (size_t)width * height;
    char *whole = kiln_allocate(&device->allocator, count, wide_size, error);
    bool read = whole && read_as(gl, target, width, height, kiln_gl_format_of(wide), whole, error);
    if (read) {
        narrow(whole, pixels, count, format);
    }
    kiln_free(&device->allocator, whole);
    return read;
}
