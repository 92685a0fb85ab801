/* Making buffers, and pointing attributes at them. */
#ifndef KILN_OPENGL_BUFFERS_H
#define KILN_OPENGL_BUFFERS_H

#include "runtime/opengl/context.h"

enum {
    /* Of one draw. Their indices stay below 65535, which a host may have made a restart. */
    KILN_GL_MAX_QUADS = 16383,
    KILN_GL_LEAST_UPLOAD = 1024,
};

/* The device's own. */
bool kiln_gl_create_buffers(kiln_gl *gl, kiln_error *error);
void kiln_gl_delete_buffers(const kiln_gl *gl);

bool kiln_gl_create_geometry(kiln_geometry *geometry, kiln_error *error);

/* Borrows a binding point that no draw reads. */
void kiln_gl_fill(const kiln_gl *gl, GLuint buffer, const void *bytes, size_t size, GLenum usage);

static inline GLenum kiln_gl_quad_target(const kiln_gl *gl) {
    return gl->has.buffer_textures ? GL_TEXTURE_BUFFER : GL_TEXTURE_2D;
}

/* During playback, where that is 2D. `size` is of whole rows. */
void kiln_gl_fill_quad_rows(kiln_gl *gl, const void *bytes, size_t size);

void kiln_gl_set_vertices(kiln_gl *gl, kiln_layout layout, const GLuint buffers[2],
                          const size_t offsets[2]);
void kiln_gl_set_elements(kiln_gl *gl, GLuint buffer);

#endif
