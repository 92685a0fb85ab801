/* Giving a draw's values to a GL program. Only those that changed are sent. */
#include "runtime/opengl/buffers.h"
#include "runtime/opengl/guest.h"
#include "runtime/opengl/pipelines.h"

#include <string.h>

static void upload(kiln_gl *gl, GLint location, kiln_type type, const void *value) {
    switch (type) {
    case KILN_TYPE_FLOAT:
        SET(gl, Uniform1fv(location, 1, value));
        break;
    case KILN_TYPE_INT:
    case KILN_TYPE_BOOL:
        SET(gl, Uniform1iv(location, 1, value));
        break;
    case KILN_TYPE_UINT:
        SET(gl, Uniform1uiv(location, 1, value));
        break;
    case KILN_TYPE_VEC2:
        SET(gl, Uniform2fv(location, 1, value));
        break;
    case KILN_TYPE_VEC3:
        SET(gl, Uniform3fv(location, 1, value));
        break;
    case KILN_TYPE_VEC4:
        SET(gl, Uniform4fv(location, 1, value));
        break;
    case KILN_TYPE_MAT3:
        SET(gl, UniformMatrix3fv(location, 1, GL_FALSE, value));
        break;
    case KILN_TYPE_MAT4:
        SET(gl, UniformMatrix4fv(location, 1, GL_FALSE, value));
        break;
    default:
        SET(gl, Uniform1i(location, (GLint)((const kiln_binding *)value)->unit - 1));
    }
}

static bool differs(const kiln_gl_variant *variant, const char *values, const kiln_slot *slot) {
    const char *applied = variant->applied;
    return memcmp(applied + slot->offset, values + slot->offset, slot->size) != 0;
}

static void set_uniforms(kiln_gl *gl, const kiln_pipeline *pipeline, const kiln_gl_variant *variant,
                         const char *values, bool all) {
    const kiln_contract *contract = pipeline->contract;
    for (uint32_t i = 0; i < contract->parameter_count; i++) {
        const kiln_slot *slot = &pipeline->slots[i];
        if (variant->locations[i] >= 0 && (all || differs(variant, values, slot))) {
            upload(gl, variant->locations[i], contract->parameters[i].type, values + slot->offset);
        }
    }
}

static void set_blocks(kiln_gl *gl, const kiln_pipeline *pipeline, const kiln_gl_variant *variant,
                       const char *values) {
    size_t most = pipeline->values_size + pipeline->block_count * gl->block_alignment;
    bool kept = kiln_gl_stream_reserve(gl, &gl->block_stream, most) && gl->shadow.blocks == variant;
    gl->shadow.blocks = variant;
    kiln_gl_borrow(gl, KILN_GL_BLOCKS);
    for (uint32_t i = 0; i < pipeline->block_count; i++) {
        const kiln_slot *slot = &pipeline->blocks[i].slot;
        if (variant->blocks[i] != GL_INVALID_INDEX && (!kept || differs(variant, values, slot))) {
            size_t offset = kiln_gl_stream_write(gl, &gl->block_stream, values + slot->offset,
                                                 slot->size, gl->block_alignment);
            SET(gl, BindBufferRange(GL_UNIFORM_BUFFER, variant->blocks[i], gl->block_stream.buffer,
                                    (GLintptr)offset, slot->size));
        }
    }
}

static void set_textures(kiln_gl *gl, const kiln_pipeline *pipeline, const kiln_gl_variant *variant,
                         const kiln_binding *bindings, const GLuint *samplers) {
    for (uint32_t i = 0; i < pipeline->sampler_count; i++) {
        const kiln_binding *binding = &bindings[i];
        if (variant->locations[pipeline->samplers[i]] >= 0) {
            GLuint own = binding->sampler ? binding->sampler->resource.handle : 0;
            kiln_gl_bind_texture(gl, binding->unit - 1,
                                 binding->texture->info.cube ? GL_TEXTURE_CUBE_MAP : GL_TEXTURE_2D,
                                 binding->texture->resource.handle, samplers ? samplers[i] : own);
        }
    }
}

void kiln_gl_set_values(kiln_gl *gl, const kiln_pipeline *pipeline, kiln_gl_variant *variant,
                        const void *values, const GLuint *samplers) {
    kiln_gl_link *link = variant->link;
    if (gl->shadow.program != link->name) {
        gl->shadow.program = link->name;
        SET(gl, UseProgram(link->name));
    }
    bool fresh = link->user != variant || link->playback != gl->playback;
    link->user = variant;
    link->playback = gl->playback;
    if (fresh && variant->instances >= 0) {
        SET(gl, Uniform1i(variant->instances, (GLint)gl->device->info.texture_units));
    }
    set_uniforms(gl, pipeline, variant, values, fresh);
    if (pipeline->block_count > 0) {
        set_blocks(gl, pipeline, variant, values);
    }
    set_textures(gl, pipeline, variant, values, samplers);
    memcpy(variant->applied, values, pipeline->values_size);
}
