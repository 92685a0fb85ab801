#include "runtime/opengl/buffers.h"

#include "runtime/assets/layout.h"
#include "runtime/base/checked.h"
#include "runtime/opengl/guest.h"
#include "runtime/sprites/derive/packing.h"

#include <string.h>

void kiln_gl_fill(const kiln_gl *gl, GLuint buffer, const void *bytes, size_t size, GLenum usage) {
    kiln_gl_borrow(gl, KILN_GL_BUFFERS);
    gl->api.BindBuffer(GL_COPY_WRITE_BUFFER, buffer);
    gl->api.BufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)size, bytes, usage);
}

void kiln_gl_fill_quad_rows(kiln_gl *gl, const void *bytes, size_t size) {
    GLuint unit = gl->device->info.texture_units;
    kiln_gl_bind_texture(gl, unit, GL_TEXTURE_2D, gl->quad_texture, 0);
    kiln_gl_borrow_unit(gl, unit, GL_TEXTURE_2D);
    kiln_gl_borrow(gl, KILN_GL_UNPACKING);
    gl->api.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32UI, KILN_DERIVED_ROW,
                       (GLsizei)(size / KILN_TEXEL_SIZE / KILN_DERIVED_ROW), 0, GL_RGBA_INTEGER,
                       GL_UNSIGNED_INT, bytes);
}

/* In WebGL, where a buffer is first bound decides whether it is for indices. */
static bool create_buffer(const kiln_gl *gl, GLuint *buffer, bool indices, const void *bytes,
                          size_t size, kiln_error *error) {
    gl->api.GenBuffers(1, buffer);
    if (*buffer && indices) {
        kiln_gl_borrow(gl, KILN_GL_BUFFERS);
        gl->api.BindVertexArray(gl->vertex_array);
        gl->api.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, *buffer);
    }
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
    bool made = indices &&
                create_buffer(gl, &gl->quad_indices, true, indices, count * sizeof *indices, error);
    kiln_free(&gl->device->allocator, indices);
    return made;
}

static bool create_streams(kiln_gl *gl, kiln_error *error) {
    bool made = true;
    for (size_t i = 0; made && i < KILN_COUNT(gl->streams); i++) {
        bool indices = i == KILN_GL_INDEX_STREAM;
        bool needed =
            indices ? !gl->has.mixed_buffers : i != KILN_GL_QUAD_STREAM || gl->has.buffer_textures;
        made = (!needed || create_buffer(gl, &gl->streams[i].buffer, indices, NULL, 0, error)) &&
               kiln_buffer_reserve(&gl->streams[i].bytes, &gl->device->allocator,
                                   KILN_GL_LEAST_UPLOAD, error);
    }
    return made;
}

static bool create_quad_texture(kiln_gl *gl, kiln_error *error) {
    GLenum target = kiln_gl_quad_target(gl);
    gl->api.GenTextures(1, &gl->quad_texture);
    if (!kiln_gl_check_made(gl, gl->quad_texture, "making a texture", error)) {
        return false;
    }
    kiln_gl_borrow_unit(gl, 0, target);
    gl->api.BindTexture(target, gl->quad_texture);
    if (target == GL_TEXTURE_BUFFER) {
        gl->api.TexBuffer(target, GL_RGBA32UI, gl->streams[KILN_GL_QUAD_STREAM].buffer);
    } else {
        gl->api.TexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        gl->api.TexParameteri(target, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    }
    kiln_gl_give_back(gl);
    return kiln_gl_check(gl, "making a texture", error);
}

/* A driver may allow gigabytes, but no block that a program leaves idle is near that. */
static bool create_idle_block(kiln_gl *gl, kiln_error *error) {
    return gl->has.idle_unbound || create_buffer(gl, &gl->idle_block, false, NULL, 1 << 16, error);
}

bool kiln_gl_create_buffers(kiln_gl *gl, kiln_error *error) {
    gl->api.GenVertexArrays(1, &gl->vertex_array);
    /* It exists only once it has been bound. */
    kiln_gl_borrow(gl, KILN_GL_BUFFERS);
    gl->api.BindVertexArray(gl->vertex_array);
    kiln_gl_give_back(gl);
    return kiln_gl_check_made(gl, gl->vertex_array, "making a vertex array", error) &&
           create_streams(gl, error) && create_quad_indices(gl, error) &&
           create_quad_texture(gl, error) && create_idle_block(gl, error);
}

void kiln_gl_delete_buffers(const kiln_gl *gl) {
    gl->api.DeleteVertexArrays(1, &gl->vertex_array);
    gl->api.DeleteTextures(1, &gl->quad_texture);
    gl->api.DeleteBuffers(1, &gl->quad_indices);
    gl->api.DeleteBuffers(1, &gl->idle_block);
    for (size_t i = 0; i < KILN_COUNT(gl->streams); i++) {
        gl->api.DeleteBuffers(1, &gl->streams[i].buffer);
    }
}

bool kiln_gl_create_geometry(kiln_geometry *geometry, kiln_error *error) {
    const kiln_gl *gl = kiln_gl_of(geometry);
    GLuint *buffer = &geometry->resource.handle;
    /* A later playback tries again after a failure. */
    gl->api.DeleteBuffers(1, buffer);
    gl->api.DeleteBuffers(1, &geometry->indices);
    geometry->indices = 0;
    const kiln_packing *packing = &geometry->packing;
    const char *block = geometry->waiting;
    if (gl->has.mixed_buffers || packing->info.index_count == 0) {
        return create_buffer(gl, buffer, false, block, packing->size, error);
    }
    size_t size = packing->info.instance_count ? packing->size : packing->indices;
    return create_buffer(gl, buffer, false, block, size, error) &&
           create_buffer(gl, &geometry->indices, true, block + packing->indices,
                         packing->instances - packing->indices, error);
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
