/* Geometry, the streams, and pointing attributes at them. */
#ifndef KILN_OPENGL_BUFFERS_H
#define KILN_OPENGL_BUFFERS_H

#include "runtime/opengl/context.h"

enum {
    /* The least that GL allows a buffer texture: 65,536 texels of 16 bytes. */
    KILN_GL_INSTANCE_BYTES = 1 << 20,
    /* Their indices fit 16 bits, and avoid the one that a host may have made a restart. */
    KILN_GL_MAX_QUADS = 16383,
};

/* The device's own. */
bool kiln_gl_create_buffers(kiln_gl *gl, kiln_error *error);
void kiln_gl_delete_buffers(const kiln_gl *gl);

/* After a failure, which may have left a stream with no storage. */
void kiln_gl_forget_storage(kiln_gl *gl);

bool kiln_gl_create_geometry(kiln_geometry *geometry, kiln_error *error);

/* Makes room for writes of `size` bytes in all. False if that orphaned what was written before. */
bool kiln_gl_stream_reserve(const kiln_gl *gl, kiln_gl_stream *stream, size_t size);

/* Gives the offset of the copy. `size` is rounded up to `alignment`, in the reservation too. */
size_t kiln_gl_stream_write(const kiln_gl *gl, kiln_gl_stream *stream, const void *bytes,
                            size_t size, size_t alignment);

/* The same in two steps, for the caller to write the bytes. Unmap it unless it gives NULL. */
void *kiln_gl_stream_map(const kiln_gl *gl, kiln_gl_stream *stream, size_t size, size_t alignment,
                         size_t *offset);
void kiln_gl_stream_unmap(const kiln_gl *gl);

void kiln_gl_set_vertices(kiln_gl *gl, kiln_layout layout, const GLuint buffers[2],
                          const size_t offsets[2]);
void kiln_gl_set_elements(kiln_gl *gl, GLuint buffer);

#endif
