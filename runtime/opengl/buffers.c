#include "runtime/opengl/buffers.h"

#include "runtime/assets/layout.h"
#include "runtime/base/checked.h"
#include "runtime/opengl/guest.h"

#include <string.h>

enum {
    FIRST_CAPACITY = 1 << 18
};

/* Buffers are filled through a binding point that no draw reads. */
static void fill(const kiln_gl *gl, GLuint buffer, const void *bytes, size_t size, GLenum usage) {
    kiln_gl_borrow(gl, KILN_GL_BUFFERS);
    gl->api.BindBuffer(GL_COPY_WRITE_BUFFER, buffer);
    gl->api.BufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)size, bytes, usage);
}

static bool create_buffer(const kiln_gl *gl, GLuint *buffer, const void *bytes, size_t size,
                          kiln_error *error) {
    gl->api.GenBuffers(1, buffer);
    if (*buffer) {
        fill(gl, *buffer, bytes, size, bytes ? GL_STATIC_DRAW : GL_STREAM_DRAW);
        kiln_gl_give_back(gl);
    }
    return kiln_gl_check_made(gl, *buffer, "making a buffer", error);
}

static bool create_stream(const kiln_gl *gl, kiln_gl_stream *stream, size_t capacity,
                          kiln_error *error) {
    stream->capacity = capacity;
    return create_buffer(gl, &stream->buffer, NULL, capacity, error);
}

/* Each quad's two triangles, with the corners and provoking vertices that its strip has. */
static bool create_quad_indices(kiln_gl *gl, kiln_error *error) {
    static const uint16_t corners[] = {0, 1, 2, 2, 1, 3};
    size_t count = KILN_GL_MAX_QUADS * KILN_COUNT(corners);
    uint16_t *indices = kiln_allocate(&gl->device->allocator, count, sizeof *indices, error);
    for (size_t i = 0; indices && i < count; i++) {
        indices[i] = (uint16_t)(i / KILN_COUNT(corners) * 4 + corners[i % KILN_COUNT(corners)]);
    }
    bool made =
        indices && create_buffer(gl, &gl->quad_indices, indices, count * sizeof *indices, error);
    kiln_free(&gl->device->allocator, indices);
    return made;
}

bool kiln_gl_create_buffers(kiln_gl *gl, kiln_error *error) {
    gl->api.GenVertexArrays(1, &gl->vertex_array);
    /* It exists only once it has been bound. */
    kiln_gl_borrow(gl, KILN_GL_BUFFERS);
    gl->api.BindVertexArray(gl->vertex_array);
    kiln_gl_give_back(gl);
    gl->api.GenTextures(1, &gl->instance_texture);
    if (!kiln_gl_check_made(gl, gl->vertex_array, "making a vertex array", error) ||
        !kiln_gl_check_made(gl, gl->instance_texture, "making a texture", error) ||
        !create_stream(gl, &gl->vertex_stream, FIRST_CAPACITY, error) ||
        !create_stream(gl, &gl->block_stream, FIRST_CAPACITY, error) ||
        !create_stream(gl, &gl->instance_stream, KILN_GL_INSTANCE_BYTES, error) ||
        !create_quad_indices(gl, error)) {
        return false;
    }
    kiln_gl_borrow_unit(gl, 0, GL_TEXTURE_BUFFER);
    gl->api.BindTexture(GL_TEXTURE_BUFFER, gl->instance_texture);
    gl->api.TexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32UI, gl->instance_stream.buffer);
    kiln_gl_give_back(gl);
    return kiln_gl_check(gl, "making a buffer texture", error);
}

void kiln_gl_delete_buffers(const kiln_gl *gl) {
    const GLuint buffers[] = {gl->vertex_stream.buffer, gl->block_stream.buffer,
                              gl->instance_stream.buffer, gl->quad_indices};
    gl->api.DeleteVertexArrays(1, &gl->vertex_array);
    gl->api.DeleteTextures(1, &gl->instance_texture);
    gl->api.DeleteBuffers(KILN_COUNT(buffers), buffers);
}

void kiln_gl_forget_storage(kiln_gl *gl) {
    kiln_gl_stream *streams[] = {&gl->vertex_stream, &gl->block_stream, &gl->instance_stream};
    for (size_t i = 0; i < KILN_COUNT(streams); i++) {
        *streams[i] = (kiln_gl_stream){.buffer = streams[i]->buffer};
    }
}

bool kiln_gl_create_geometry(kiln_geometry *geometry, kiln_error *error) {
    const kiln_gl *gl = kiln_gl_of(geometry);
    GLuint *buffer = &geometry->resource.handle;
    /* A later playback tries again after a failure. */
    gl->api.DeleteBuffers(1, buffer);
    return create_buffer(gl, buffer, geometry->waiting, geometry->packing.size, error);
}

bool kiln_gl_stream_reserve(const kiln_gl *gl, kiln_gl_stream *stream, size_t size) {
    if (size <= stream->capacity - stream->used) {
        return true;
    }
    stream->used = 0;
    stream->spent = size <= stream->capacity;
    if (!stream->spent) {
        stream->capacity = FIRST_CAPACITY;
        while (stream->capacity < size) {
            stream->capacity *= 2;
        }
        fill(gl, stream->buffer, NULL, stream->capacity, GL_STREAM_DRAW);
    }
    return false;
}

void *kiln_gl_stream_map(const kiln_gl *gl, kiln_gl_stream *stream, size_t size, size_t alignment,
                         size_t *offset) {
    /* No draw reads the range after `used`, so there is nothing to wait for. */
    GLbitfield access = stream->spent ? GL_MAP_INVALIDATE_BUFFER_BIT
                                      : GL_MAP_INVALIDATE_RANGE_BIT | GL_MAP_UNSYNCHRONIZED_BIT;
    *offset = stream->used;
    stream->used += kiln_align(size, alignment);
    stream->spent = false;
    gl->api.BindBuffer(GL_COPY_WRITE_BUFFER, stream->buffer);
    return gl->api.MapBufferRange(GL_COPY_WRITE_BUFFER, (GLintptr)*offset, (GLsizeiptr)size,
                                  GL_MAP_WRITE_BIT | access);
}

void kiln_gl_stream_unmap(const kiln_gl *gl) {
    gl->api.UnmapBuffer(GL_COPY_WRITE_BUFFER);
}

size_t kiln_gl_stream_write(const kiln_gl *gl, kiln_gl_stream *stream, const void *bytes,
                            size_t size, size_t alignment) {
    size_t offset = 0;
    void *mapped = kiln_gl_stream_map(gl, stream, size, alignment, &offset);
    if (mapped) {
        memcpy(mapped, bytes, size);
        kiln_gl_stream_unmap(gl);
    }
    return offset;
}

static void point(kiln_gl *gl, GLuint location, const kiln_attribute *attribute, GLsizei stride,
                  size_t offset) {
    static const GLenum types[] = {
        [KILN_COMPONENT_FLOAT] = GL_FLOAT,
        [KILN_COMPONENT_UINT] = GL_UNSIGNED_INT,
        [KILN_COMPONENT_BYTE] = GL_UNSIGNED_BYTE,
        [KILN_COMPONENT_NORMALIZED_BYTE] = GL_UNSIGNED_BYTE,
        [KILN_COMPONENT_INT] = GL_INT,
        [KILN_COMPONENT_SHORT] = GL_UNSIGNED_SHORT,
        [KILN_COMPONENT_NORMALIZED_SHORT] = GL_UNSIGNED_SHORT,
        [KILN_COMPONENT_SIGNED_BYTE] = GL_BYTE,
        [KILN_COMPONENT_NORMALIZED_SIGNED_BYTE] = GL_BYTE,
        [KILN_COMPONENT_SIGNED_SHORT] = GL_SHORT,
        [KILN_COMPONENT_NORMALIZED_SIGNED_SHORT] = GL_SHORT,
    };
    GLint count = (GLint)attribute->count;
    GLenum type = types[attribute->component];
    const void *pointer = (const void *)offset;
    if (kiln_component_traits_of(attribute->component)->base == KILN_TYPE_FLOAT) {
        SET(gl, VertexAttribPointer(location, count, type, type != GL_FLOAT, stride, pointer));
    } else {
        SET(gl, VertexAttribIPointer(location, count, type, stride, pointer));
    }
    SET(gl, VertexAttribDivisor(location, attribute->per_instance));
}

void kiln_gl_set_vertices(kiln_gl *gl, kiln_layout layout, const GLuint buffers[2],
                          const size_t offsets[2]) {
    kiln_gl_vertices wanted = {
        layout.attributes, {buffers[0], buffers[1]}, {offsets[0], offsets[1]}};
    if (memcmp(&wanted, &gl->shadow.vertices, sizeof wanted) == 0) {
        return;
    }
    gl->shadow.vertices = wanted;
    uint32_t locations = kiln_layout_location(layout, layout.attribute_count);
    while (gl->enabled_attributes < locations) {
        SET(gl, EnableVertexAttribArray(gl->enabled_attributes++));
    }
    while (gl->enabled_attributes > locations) {
        SET(gl, DisableVertexAttribArray(--gl->enabled_attributes));
    }
    for (int rate = 0; rate < 2; rate++) {
        GLsizei stride = (GLsizei)kiln_layout_stride(layout, rate);
        size_t offset = offsets[rate];
        if (stride > 0) {
            SET(gl, BindBuffer(GL_ARRAY_BUFFER, buffers[rate]));
        }
        for (GLuint i = 0; i < layout.attribute_count; i++) {
            const kiln_attribute *attribute = &layout.attributes[i];
            GLuint end = attribute->per_instance == rate ? kiln_layout_location(layout, i + 1) : 0;
            for (GLuint location = kiln_layout_location(layout, i); location < end; location++) {
                point(gl, location, attribute, stride, offset);
                offset += kiln_attribute_column_size(attribute);
            }
        }
    }
}

void kiln_gl_set_elements(kiln_gl *gl, GLuint buffer) {
    if (gl->shadow.elements != buffer) {
        gl->shadow.elements = buffer;
        SET(gl, BindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffer));
    }
}
