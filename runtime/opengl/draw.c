/* The three ways to draw what has been staged: quads by a derived program, quads by the author's
 * own, and meshes. */
#include "runtime/opengl/buffers.h"
#include "runtime/opengl/guest.h"
#include "runtime/opengl/reading.h"
#include "runtime/opengl/staging.h"
#include "runtime/sprites/derive/packing.h"

#include <string.h>

typedef struct drawing {
    kiln_gl *gl;
    const kiln_draw *draw;
    kiln_gl_variant *variant;
    const GLuint *samplers; /* or NULL for the bindings' own */
    size_t next_block;      /* among the device's block_ranges */
} drawing;

static void bind_blocks(drawing *self) {
    kiln_gl *gl = self->gl;
    if (self->variant->idle_blocks && gl->shadow.idle_block != gl->idle_block) {
        gl->shadow.idle_block = gl->idle_block;
        kiln_gl_borrow(gl, KILN_GL_BLOCKS);
        SET(gl, BindBufferBase(GL_UNIFORM_BUFFER, KILN_GL_IDLE_POINT, gl->idle_block));
    }
    for (uint32_t i = 0; i < self->draw->pipeline->block_count; i++) {
        GLuint point = self->variant->blocks[i];
        if (point == GL_INVALID_INDEX) {
            continue;
        }
        kiln_gl_range range = ((const kiln_gl_range *)gl->block_ranges.data)[self->next_block++];
        if (memcmp(&gl->shadow.blocks[point], &range, sizeof range) != 0) {
            gl->shadow.blocks[point] = range;
            kiln_gl_borrow(gl, KILN_GL_BLOCKS);
            SET(gl,
                BindBufferRange(GL_UNIFORM_BUFFER, point, gl->streams[KILN_GL_BLOCK_STREAM].buffer,
                                (GLintptr)range.offset, (GLsizeiptr)range.size));
        }
    }
}

/* For the GL draw that starts at instance `index`. */
static void prepare(drawing *self, uint32_t index) {
    const kiln_draw *draw = self->draw;
    const void *values =
        kiln_gl_draws_singly(self->variant) ? kiln_gl_values_of(draw, index) : draw->values;
    kiln_gl_set_values(self->gl, draw->pipeline, self->variant, values, self->samplers);
    bind_blocks(self);
    self->gl->device->statistics.draws++;
}

static void bind_other_pages(const drawing *self) {
    const kiln_draw *draw = self->draw;
    for (uint32_t page = 1; page <= self->variant->derivation.other_pages; page++) {
        const kiln_quad_image image = kiln_gl_image_of(draw, page);
        const kiln_binding *binding =
            kiln_image_binding(draw->pipeline, draw->pages[page].values, &image);
        kiln_gl_bind_texture(
            self->gl, self->gl->device->info.texture_units + page, GL_TEXTURE_2D,
            binding->texture->resource.handle,
            kiln_gl_choose_sampler(self->gl, draw, binding, KILN_TYPE_SAMPLER2D, &image, true));
    }
}

static void draw_derived(drawing *self) {
    kiln_gl *gl = self->gl;
    const kiln_draw *draw = self->draw;
    kiln_gl_bind_texture(gl, gl->device->info.texture_units, kiln_gl_quad_target(gl),
                         gl->quad_texture, 0);
    bind_other_pages(self);
    kiln_gl_set_vertices(gl, (kiln_layout){0}, (GLuint[2]){0}, (size_t[2]){0});
    kiln_gl_set_elements(gl, gl->quad_indices);
    size_t texels = kiln_texels_of(self->variant->derivation, kiln_is_tinted(draw->pipeline)).count;
    uint32_t count = kiln_gl_draws_singly(self->variant) ? 1 : draw->instance_count;
    for (uint32_t done = 0; done < draw->instance_count; done += count) {
        prepare(self, done);
        SET(gl, Uniform1i(self->variant->first, (GLint)(draw->staged.quads + done * texels)));
        if (self->variant->derivation.form == KILN_FORM_SPOTS) {
            SET(gl, Uniform4uiv(self->variant->shared, 1, draw->staged.shared));
        }
        gl->api.DrawRangeElements(GL_TRIANGLES, 0, count * 4 - 1, (GLsizei)count * 6,
                                  GL_UNSIGNED_INT, NULL);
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

static void draw_unconverted(drawing *self) {
    kiln_gl *gl = self->gl;
    const kiln_draw *draw = self->draw;
    kiln_gl_set_vertices(gl, wide_layout(draw->pipeline->contract->layout.attribute_count),
                         (GLuint[2]){gl->streams[KILN_GL_VERTEX_STREAM].buffer},
                         (size_t[2]){draw->staged.vertices});
    for (uint32_t i = 0; i < draw->instance_count; i++) {
        prepare(self, i);
        gl->api.DrawArrays(GL_TRIANGLE_STRIP, (GLint)i * 4, 4);
    }
}

static void draw_quads(drawing self) {
    const kiln_draw *draw = self.draw;
    const kiln_quad_image image = kiln_gl_image_of(draw, 0);
    const kiln_binding *bindings = draw->values;
    bool derived = self.variant->link->derived;
    GLuint samplers[KILN_MAX_SAMPLERS];
    for (uint32_t i = 0; i < draw->pipeline->sampler_count; i++) {
        bool is_image = draw->pipeline->samplers[i] == image.parameter;
        kiln_type type = draw->pipeline->contract->parameters[draw->pipeline->samplers[i]].type;
        samplers[i] = bindings[i].texture
                          ? kiln_gl_choose_sampler(self.gl, draw, &bindings[i], type,
                                                   is_image ? &image : NULL, derived)
                          : 0;
    }
    self.samplers = samplers;
    (derived ? draw_derived : draw_unconverted)(&self);
}

/* Gives the offset of the draw's first index, if it has any, in the buffer that is bound. */
static size_t bind_mesh(kiln_gl *gl, const kiln_draw *draw) {
    const kiln_shape *shape = draw->shape;
    GLuint stream = gl->streams[KILN_GL_VERTEX_STREAM].buffer;
    GLuint buffer = shape->geometry ? shape->geometry->resource.handle : stream;
    size_t block = shape->geometry ? 0 : draw->staged.vertices;
    const GLuint buffers[] = {buffer, shape->streams_instances ? stream : buffer};
    const size_t offsets[] = {block, (shape->streams_instances ? draw->staged.vertices : block) +
                                         shape->instances};
    kiln_gl_set_vertices(gl, draw->pipeline->contract->layout, buffers, offsets);
    if (!shape->indices) {
        return 0;
    }
    size_t skipped = shape->first * sizeof(uint32_t);
    if (gl->has.mixed_buffers) {
        kiln_gl_set_elements(gl, buffer);
        return block + shape->indices + skipped;
    }
    kiln_gl_set_elements(gl, shape->geometry ? shape->geometry->indices
                                             : gl->streams[KILN_GL_INDEX_STREAM].buffer);
    return shape->geometry ? skipped : draw->staged.indices;
}

static void draw_meshes(drawing self) {
    const GladGLContext *api = &self.gl->api;
    const kiln_draw *draw = self.draw;
    const kiln_shape *shape = draw->shape;
    bool strip = draw->pipeline->contract->topology == KILN_TOPOLOGY_TRIANGLE_STRIP;
    GLenum mode = strip ? GL_TRIANGLE_STRIP : GL_TRIANGLES;
    GLsizei count = (GLsizei)shape->count;
    GLsizei copies = (GLsizei)shape->instance_count;
    size_t indices = bind_mesh(self.gl, draw);
    for (uint32_t i = 0; i < draw->instance_count; i++) {
        prepare(&self, i);
        if (shape->indices) {
            api->DrawElementsInstanced(mode, count, GL_UNSIGNED_INT, (const void *)indices, copies);
        } else {
            api->DrawArraysInstanced(mode, (GLint)shape->first, count, copies);
        }
    }
}

/* See KILN_READ_GUARDED. */
static kiln_rect doubled(kiln_rect area) {
    return (kiln_rect){area.x - (int32_t)area.width / 2, area.y - (int32_t)area.height / 2,
                       2 * area.width, 2 * area.height};
}

void kiln_gl_draw(kiln_device *device, const kiln_draw *draw) {
    const drawing self = {device->native, draw, draw->staged.program, NULL, draw->staged.blocks};
    if (!self.variant) {
        return;
    }
    bool guarded = draw->staged.guarded;
    kiln_gl_set_state(self.gl, draw->state, guarded ? doubled(draw->viewport) : draw->viewport,
                      guarded || draw->clipped ? &draw->visible : NULL);
    (draw->shape ? draw_meshes : draw_quads)(self);
}
