/* The three ways to draw a run: quads by a derived program, quads by the author's own, and meshes.
 */
#include "runtime/opengl/buffers.h"
#include "runtime/opengl/pipelines.h"
#include "runtime/opengl/reading.h"

#include <string.h>

enum {
    STREAM_ALIGNMENT = 16, /* and the size of a texel of instances */
    FLOATS_AT_ONCE = 4096, /* of the quads whose vertices are made on the stack */
};

static uint32_t least(size_t a, uint32_t b) {
    return a < b ? (uint32_t)a : b;
}

static const kiln_instance *instance_at(const kiln_draw *draw, uint32_t index) {
    return (const void *)((const char *)draw->instances + index * draw->instance_size);
}

/* For a program that has the model, scale, alpha and tint as uniforms, and so draws one instance.
 */
static void set_instance(kiln_gl *gl, const kiln_draw *draw, kiln_gl_variant *variant,
                         uint32_t index, const GLuint *samplers) {
    kiln_gl_pipeline *native = draw->pipeline->resource.native;
    if (index == 0) {
        memcpy(native->values, draw->values, draw->pipeline->values_size);
    }
    struct {
        kiln_instance instance;
        char rest[KILN_TINT_SIZE + sizeof(kiln_move) + KILN_MATRIX_SIZE];
    } copy;
    kiln_snap_instances(&draw->grid, instance_at(draw, index), &copy, draw->instance_size, 1);
    const char *end = (const char *)&copy + draw->instance_size;
    kiln_instance_apply(&copy.instance, draw->full_matrix ? end - KILN_MATRIX_SIZE : NULL,
                        draw->pipeline, draw->values, native->values);
    kiln_gl_set_values(gl, draw->pipeline, variant, native->values, samplers);
}

static size_t stream_vertices(kiln_gl *gl, const void *bytes, size_t size) {
    gl->shadow.streamed = NULL;
    kiln_gl_stream_reserve(gl, &gl->vertex_stream, size + STREAM_ALIGNMENT);
    return kiln_gl_stream_write(gl, &gl->vertex_stream, bytes, size, STREAM_ALIGNMENT);
}

/* Gives the texel at which they start. */
static size_t stream_instances(kiln_gl *gl, const kiln_draw *draw, uint32_t first, uint32_t count) {
    size_t size = count * draw->instance_size;
    size_t offset = 0;
    kiln_gl_stream_reserve(gl, &gl->instance_stream, size);
    void *mapped = kiln_gl_stream_map(gl, &gl->instance_stream, size, STREAM_ALIGNMENT, &offset);
    if (mapped) {
        kiln_snap_instances(&draw->grid, instance_at(draw, first), mapped, draw->instance_size,
                            count);
        kiln_gl_stream_unmap(gl);
    }
    return offset / STREAM_ALIGNMENT;
}

static void draw_derived(kiln_gl *gl, const kiln_draw *draw, kiln_gl_variant *variant) {
    GLuint samplers[KILN_MAX_SAMPLERS];
    kiln_gl_choose_samplers(gl, draw, true, samplers);
    const kiln_reading reading = kiln_gl_reading_of(draw);
    kiln_gl_set_values(gl, draw->pipeline, variant, draw->values, samplers);
    kiln_gl_bind_texture(gl, gl->device->info.texture_units, GL_TEXTURE_BUFFER,
                         gl->instance_texture, 0);
    kiln_gl_set_vertices(gl, (kiln_layout){0}, (GLuint[2]){0}, (size_t[2]){0});
    kiln_gl_set_elements(gl, gl->quad_indices);
    SET(gl, Uniform2ui(variant->reading, reading.size, reading.how));

    bool unmerged = variant->derivation.unmerged;
    uint32_t most = least(KILN_GL_INSTANCE_BYTES / draw->instance_size, KILN_GL_MAX_QUADS);
    for (uint32_t done = 0, count = 0; done < draw->instance_count; done += count) {
        count = least(draw->instance_count - done, unmerged ? 1 : most);
        if (unmerged) {
            set_instance(gl, draw, variant, done, samplers);
        }
        SET(gl, Uniform1i(variant->first, (GLint)stream_instances(gl, draw, done, count)));
        gl->api.DrawRangeElements(GL_TRIANGLES, 0, count * 4 - 1, (GLsizei)count * 6,
                                  GL_UNSIGNED_SHORT, NULL);
        gl->device->statistics.draws++;
    }
}

/* Of `count` vec4s. The shadow tells layouts apart by their address. */
static kiln_layout wide_layout(uint32_t count) {
    static const kiln_attribute wide[KILN_MAX_ATTRIBUTES] = {
        {.count = 4}, {.count = 4}, {.count = 4}, {.count = 4}, {.count = 4}, {.count = 4},
        {.count = 4}, {.count = 4}, {.count = 4}, {.count = 4}, {.count = 4}, {.count = 4},
        {.count = 4}, {.count = 4}, {.count = 4}, {.count = 4}};
    return (kiln_layout){&wide[KILN_MAX_ATTRIBUTES - count], count};
}

static void draw_unconverted(kiln_gl *gl, const kiln_draw *draw, kiln_gl_variant *plain) {
    GLuint samplers[KILN_MAX_SAMPLERS];
    kiln_gl_choose_samplers(gl, draw, false, samplers);
    kiln_layout layout = wide_layout(draw->pipeline->contract->layout.attribute_count);
    uint32_t per_quad = 16 * layout.attribute_count;
    float vertices[FLOATS_AT_ONCE];
    for (uint32_t done = 0, count = 0; done < draw->instance_count; done += count) {
        count = least(draw->instance_count - done, FLOATS_AT_ONCE / per_quad);
        for (uint32_t i = 0; i < count; i++) {
            kiln_instance_vertices(instance_at(draw, done + i), draw->image, draw->pipeline,
                                   &vertices[(size_t)i * per_quad]);
        }
        size_t offset = stream_vertices(gl, vertices, sizeof(float) * count * per_quad);
        kiln_gl_set_vertices(gl, layout, (GLuint[2]){gl->vertex_stream.buffer},
                             (size_t[2]){offset});
        for (uint32_t i = 0; i < count; i++) {
            set_instance(gl, draw, plain, done + i, samplers);
            gl->api.DrawArrays(GL_TRIANGLE_STRIP, (GLint)i * 4, 4);
        }
        gl->device->statistics.draws += count;
    }
}

/* Only the built-in shader is known to read its image at the size at which the quad is drawn. */
static bool only_magnifies(const kiln_device *device, const kiln_draw *draw) {
    return (draw->pipeline == device->sprite_material->pipeline ||
            draw->pipeline == device->premultiplied_sprite_material->pipeline) &&
           kiln_none_minified(&draw->grid, draw->instances, draw->instance_size,
                              draw->instance_count);
}

static void draw_quads(kiln_gl *gl, const kiln_draw *given, kiln_gl_variant *plain) {
    kiln_quad_image image = *given->image;
    if (!kiln_reads_one_level(&image.sampling) && only_magnifies(gl->device, given)) {
        image.sampling.minification = image.sampling.magnification;
        image.sampling.mipmaps = KILN_MIPMAPS_NONE;
    }
    kiln_draw simplified = *given;
    simplified.image = &image;
    const kiln_draw *draw = &simplified;
    kiln_gl_variant *variant = kiln_gl_find_derived(draw, &gl->failure);
    if (variant && variant->link) {
        draw_derived(gl, draw, variant);
    } else if (variant && draw->image->cells != KILN_CELL_MOVED) {
        draw_unconverted(gl, draw, plain);
    } else if (variant) {
        kiln_fail(&gl->failure, KILN_ERROR_INTERFACE, KILN_UNCONVERTED_ON_ATLAS, variant->refusal);
        kiln_blame(&gl->failure, "program", draw->pipeline->resource.name);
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

static void draw_meshes(kiln_gl *gl, const kiln_draw *draw, kiln_gl_variant *plain) {
    const kiln_shape *shape = draw->shape;
    bool strip = draw->pipeline->contract->topology == KILN_TOPOLOGY_TRIANGLE_STRIP;
    GLenum mode = strip ? GL_TRIANGLE_STRIP : GL_TRIANGLES;
    GLsizei count = (GLsizei)shape->count;
    GLsizei copies = (GLsizei)shape->instance_count;
    size_t indices = bind_mesh(gl, draw) + shape->indices + shape->first * sizeof(uint32_t);
    for (uint32_t i = 0; i < draw->instance_count; i++) {
        set_instance(gl, draw, plain, i, NULL);
        gl->device->statistics.draws++;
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
    kiln_gl_pipeline *native = draw->pipeline->resource.native;
    kiln_gl_set_state(gl, draw);
    if (draw->shape) {
        draw_meshes(gl, draw, &native->plain);
    } else {
        draw_quads(gl, draw, &native->plain);
    }
}
