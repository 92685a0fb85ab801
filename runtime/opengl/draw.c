/* The three ways to draw a run: quads at once, quads one by one, and meshes. */
#include "runtime/opengl/buffers.h"
#include "runtime/opengl/pipelines.h"

#include <string.h>

enum {
    STREAM_ALIGNMENT = 16, /* and the size of a texel of instances */
    QUADS_AT_ONCE = 128,   /* whose vertices are made on the stack */
};

static uint32_t least(size_t a, uint32_t b) {
    return a < b ? (uint32_t)a : b;
}

static const kiln_instance *instance_at(const kiln_draw *draw, uint32_t index) {
    size_t size = kiln_instance_size(draw->pipeline, draw->full_matrix);
    return (const void *)((const char *)draw->instances + index * size);
}

/* Gives the author's own program one instance's values. */
static void set_instance(kiln_gl *gl, const kiln_draw *draw, uint32_t index) {
    kiln_gl_pipeline *native = draw->pipeline->resource.native;
    if (index == 0) {
        memcpy(native->values, draw->values, draw->pipeline->values_size);
    }
    kiln_instance_apply(instance_at(draw, index), draw->pipeline, draw->full_matrix,
                        native->values);
    kiln_gl_set_values(gl, draw->pipeline, &native->plain, native->values);
    gl->device->statistics.draws++;
}

static size_t stream_vertices(kiln_gl *gl, const void *bytes, size_t size) {
    gl->shadow.streamed = NULL;
    kiln_gl_stream_reserve(gl, &gl->vertex_stream, size + STREAM_ALIGNMENT);
    return kiln_gl_stream_write(gl, &gl->vertex_stream, bytes, size, STREAM_ALIGNMENT);
}

static void draw_merged(kiln_gl *gl, const kiln_draw *draw, kiln_gl_variant *variant) {
    kiln_gl_set_values(gl, draw->pipeline, variant, draw->values);
    kiln_gl_bind_texture(gl, gl->device->info.texture_units, GL_TEXTURE_BUFFER,
                         gl->instance_texture, 0);
    kiln_gl_set_vertices(gl, (kiln_layout){0}, (GLuint[2]){0}, (size_t[2]){0});
    kiln_gl_set_elements(gl, gl->quad_indices);
    SET(gl, Uniform2fv(variant->texel, 1, draw->texel));

    size_t size = kiln_instance_size(draw->pipeline, draw->full_matrix);
    uint32_t most = least(KILN_GL_INSTANCE_BYTES / size, KILN_GL_MAX_QUADS);
    for (uint32_t done = 0, count = 0; done < draw->instance_count; done += count) {
        count = least(draw->instance_count - done, most);
        kiln_gl_stream_reserve(gl, &gl->instance_stream, count * size);
        size_t offset = kiln_gl_stream_write(gl, &gl->instance_stream, instance_at(draw, done),
                                             count * size, STREAM_ALIGNMENT);
        SET(gl, Uniform1i(variant->first, (GLint)(offset / STREAM_ALIGNMENT)));
        gl->api.DrawRangeElements(GL_TRIANGLES, 0, count * 4 - 1, (GLsizei)count * 6,
                                  GL_UNSIGNED_SHORT, NULL);
        gl->device->statistics.draws++;
    }
}

static void draw_quads(kiln_gl *gl, const kiln_draw *draw) {
    float vertices[QUADS_AT_ONCE][20];
    for (uint32_t done = 0, count = 0; done < draw->instance_count; done += count) {
        count = least(draw->instance_count - done, QUADS_AT_ONCE);
        for (uint32_t i = 0; i < count; i++) {
            kiln_instance_vertices(instance_at(draw, done + i), draw->texel, vertices[i]);
        }
        size_t offset = stream_vertices(gl, vertices, count * sizeof vertices[0]);
        kiln_gl_set_vertices(gl, draw->pipeline->contract->layout,
                             (GLuint[2]){gl->vertex_stream.buffer}, (size_t[2]){offset});
        for (uint32_t i = 0; i < count; i++) {
            set_instance(gl, draw, done + i);
            gl->api.DrawArrays(GL_TRIANGLE_STRIP, (GLint)i * 4, 4);
        }
    }
}

/* Gives the offset of the mesh's block in the buffer that its indices, if any, are bound from. */
static size_t bind_mesh(kiln_gl *gl, const kiln_draw *draw) {
    const kiln_shape *shape = draw->shape;
    kiln_gl_shadow *shadow = &gl->shadow;
    if (shape->streamed_size &&
        (shadow->streamed != draw->streamed || shadow->streamed_size < shape->streamed_size)) {
        shadow->streamed_at = stream_vertices(gl, draw->streamed, shape->streamed_size);
        shadow->streamed = draw->streamed;
        shadow->streamed_size = shape->streamed_size;
    }
    GLuint buffer = shape->geometry ? shape->geometry->resource.handle : gl->vertex_stream.buffer;
    size_t block = shape->geometry ? 0 : shadow->streamed_at;
    const GLuint buffers[] = {buffer, shape->streams_instances ? gl->vertex_stream.buffer : buffer};
    const size_t offsets[] = {block, (shape->streams_instances ? shadow->streamed_at : block) +
                                         shape->instances};
    kiln_gl_set_vertices(gl, draw->pipeline->contract->layout, buffers, offsets);
    if (shape->indices) {
        kiln_gl_set_elements(gl, buffer);
    }
    return block;
}

static void draw_meshes(kiln_gl *gl, const kiln_draw *draw) {
    const kiln_shape *shape = draw->shape;
    bool strip = draw->pipeline->contract->topology == KILN_TOPOLOGY_TRIANGLE_STRIP;
    GLenum mode = strip ? GL_TRIANGLE_STRIP : GL_TRIANGLES;
    GLsizei count = (GLsizei)shape->count;
    GLsizei copies = (GLsizei)shape->instance_count;
    size_t indices = bind_mesh(gl, draw) + shape->indices + shape->first * sizeof(uint32_t);
    for (uint32_t i = 0; i < draw->instance_count; i++) {
        set_instance(gl, draw, i);
        if (shape->indices) {
            gl->api.DrawElementsInstanced(mode, count, GL_UNSIGNED_INT, (const void *)indices,
                                          copies);
        } else {
            gl->api.DrawArraysInstanced(mode, (GLint)shape->first, count, copies);
        }
    }
}

void kiln_gl_draw(kiln_device *device, const kiln_draw *draw) {
    kiln_gl *gl = device->native;
    kiln_gl_variant *merged =
        draw->shape ? NULL : kiln_gl_find_merged(draw->pipeline, draw->full_matrix);
    kiln_gl_set_state(gl, draw);
    if (merged) {
        draw_merged(gl, draw, merged);
    } else if (draw->shape) {
        draw_meshes(gl, draw);
    } else {
        draw_quads(gl, draw);
    }
}
