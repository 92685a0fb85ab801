#include "runtime/opengl/buffers.h"

#include "runtime/assets/layout.h"
#include "runtime/base/checked.h"
#include "runtime/opengl/guest.h"

#include <string.h>

void kiln_gl_fill(const kiln_gl *gl, GLuint buffer, const void *bytes, size_t size, GLenum usage) {
    kiln_gl_borrow(gl, KILN_GL_BUFFERS);
    gl->api.BindBuffer(GL_COPY_WRITE_BUFFER, buffer);
    gl->api.BufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)size, bytes, usage);
}

static bool create_buffer(const kiln_gl *gl, GLuint *buffer, const void *bytes, size_t size,
                          kiln_error *error) {
    gl->api.GenBuffers(1, buffer);
    if (*buffer) {
        kiln_gl_fill(gl, *buffer, bytes, size, bytes ? GL_STATIC_DRAW : GL_STREAM_DRAW);
        kiln_gl_give_back(gl);
    }
    return kiln_gl_check_made(gl, *buffer, "making a buffer", error);
}

/* Each quad's two triangles, with the corners and provoking vertices that its strip has. The
 * indices would fit 16 bits, but llvmpipe draws those a tenth slower. */
static bool create_quad_indices(kiln_gl *gl, kiln_error *error) {
    static const uint32_t corners[] = {0, 1, 2, 2, 1, 3};
    size_t count = KILN_GL_MAX_QUADS * KILN_COUNT(corners);
    uint32_t *indices = kiln_allocate(&gl->device->allocator, count, sizeof *indices, error);
    for (size_t i = 0; indices && i < count; i++) {
        indices[i] = (uint32_t)(i / KILN_COUNT(corners) * 4 + corners[i % KILN_COUNT(corners)]);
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
    gl->api.GenTextures(1, &gl->quad_texture);
    bool made = kiln_gl_check_made(gl, gl->vertex_array, "making a vertex array", error) &&
                kiln_gl_check_made(gl, gl->quad_texture, "making a texture", error);
    for (size_t i = 0; made && i < KILN_COUNT(gl->streams); i++) {
        made = create_buffer(gl, &gl->streams[i].buffer, NULL, 0, error) &&
               kiln_buffer_reserve(&gl->streams[i].bytes, &gl->device->allocator,
                                   KILN_GL_LEAST_UPLOAD, error);
    }
    if (!made || !create_quad_indices(gl, error)) {
        return false;
    }
    kiln_gl_borrow_unit(gl, 0, GL_TEXTURE_BUFFER);
    gl->api.BindTexture(GL_TEXTURE_BUFFER, gl->quad_texture);
    gl->api.TexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32UI, gl->streams[KILN_GL_QUAD_STREAM].buffer);
    kiln_gl_give_back(gl);
    return kiln_gl_check(gl, "making a buffer texture", error);
}

void kiln_gl_delete_buffers(const kiln_gl *gl) {
    gl->api.DeleteVertexArrays(1, &gl->vertex_array);
    gl->api.DeleteTextures(1, &gl->quad_texture);
    gl->api.DeleteBuffers(1, &gl->quad_indices);
    for (size_t i = 0; i < KILN_COUNT(gl->streams); i++) {
        gl->api.DeleteBuffers(1, &gl->streams[i].buffer);
    }
}

bool kiln_gl_create_geometry(kiln_geometry *geometry, kiln_error *error) {
    const kiln_gl *gl = kiln_gl_of(geometry);
    GLuint *buffer = &geometry->resource.handle;
    /* A later playback tries again after a failure. */
    gl->api.DeleteBuffers(1, buffer);
    return create_buffer(gl, buffer, geometry->waiting, geometry->packing.size, error);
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
