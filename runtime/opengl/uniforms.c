/* Giving a draw's values to a GL program. Only those that changed are sent. */
#include "runtime/base/type.h"
#include "runtime/opengl/pipelines.h"

#include <string.h>

static void upload_matrices(kiln_gl *gl, GLint location, kiln_type type, const void *value) {
    const GladGLContext *api = &gl->api;
    const PFNGLUNIFORMMATRIX4FVPROC by_shape[3][3] = {
        {api->UniformMatrix2fv, api->UniformMatrix2x3fv, api->UniformMatrix2x4fv},
        {api->UniformMatrix3x2fv, api->UniformMatrix3fv, api->UniformMatrix3x4fv},
        {api->UniformMatrix4x2fv, api->UniformMatrix4x3fv, api->UniformMatrix4fv},
    };
    gl->device->statistics.state_changes++;
    by_shape[kiln_type_columns(type) - 2][kiln_type_rows(type) - 2](
        location, (GLsizei)kiln_type_length(type), GL_FALSE, value);
}

static void upload_vectors(kiln_gl *gl, GLint location, kiln_type type, const void *value) {
    const GladGLContext *api = &gl->api;
    const PFNGLUNIFORM1FVPROC floats[] = {api->Uniform1fv, api->Uniform2fv, api->Uniform3fv,
                                          api->Uniform4fv};
    const PFNGLUNIFORM1IVPROC integers[] = {api->Uniform1iv, api->Uniform2iv, api->Uniform3iv,
                                            api->Uniform4iv};
    const PFNGLUNIFORM1UIVPROC naturals[] = {api->Uniform1uiv, api->Uniform2uiv, api->Uniform3uiv,
                                             api->Uniform4uiv};
    uint32_t size = kiln_type_rows(type) - 1;
    GLsizei count = (GLsizei)kiln_type_length(type);
    gl->device->statistics.state_changes++;
    if (kiln_type_base(type) == KILN_TYPE_FLOAT) {
        floats[size](location, count, value);
    } else if (kiln_type_base(type) == KILN_TYPE_UINT) {
        naturals[size](location, count, value);
    } else {
        integers[size](location, count, value);
    }
}

static void upload(kiln_gl *gl, GLint location, kiln_type type, const void *value) {
    if (kiln_is_sampler(type)) {
        SET(gl, Uniform1i(location, (GLint)((const kiln_binding *)value)->unit - 1));
    } else if (kiln_type_columns(type) > 1) {
        upload_matrices(gl, location, type, value);
    } else {
        upload_vectors(gl, location, type, value);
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
            upload(gl, variant->locations[i], slot->type, values + slot->offset);
        }
    }
}

/* The unit that is `rank` from the top, among those that no binding has. */
static GLint find_idle_unit(const kiln_pipeline *pipeline, const kiln_binding *bindings,
                            uint32_t rank) {
    uint32_t unit = pipeline->resource.device->info.texture_units;
    while (--unit > 0) {
        bool taken = false;
        for (uint32_t i = 0; i < pipeline->sampler_count; i++) {
            taken |= bindings[i].unit == KILN_UNIT(unit);
        }
        if (!taken && rank-- == 0) {
            break;
        }
    }
    return (GLint)unit;
}

static void set_spares(kiln_gl *gl, const kiln_pipeline *pipeline, const kiln_gl_variant *variant,
                       const kiln_binding *bindings, bool fresh) {
    const GLint *locations = variant->locations + pipeline->contract->parameter_count;
    const kiln_binding *applied = variant->applied;
    bool moved = fresh;
    for (uint32_t i = 0; i < pipeline->sampler_count; i++) {
        moved |= bindings[i].unit != applied[i].unit;
    }
    for (uint32_t i = 0; moved && i < pipeline->spare_count; i++) {
        const kiln_spare *spare = &pipeline->spares[i];
        if (!spare->value) {
            SET(gl, Uniform1i(locations[i], find_idle_unit(pipeline, bindings, spare->rank)));
        } else if (fresh) {
            upload(gl, locations[i], spare->type, spare->value);
        }
    }
}

/* WebGL refuses a draw if what lies there does not suit the sampler, or is being drawn to. */
static void empty_idle_units(kiln_gl *gl, const kiln_pipeline *pipeline,
                             const kiln_binding *bindings) {
    for (uint32_t i = 0; i < pipeline->spare_count; i++) {
        const kiln_spare *spare = &pipeline->spares[i];
        if (!spare->value) {
            GLint unit = find_idle_unit(pipeline, bindings, spare->rank);
            gl->shadow.textures[unit] = UINT32_MAX; /* its 0 may have been another target's */
            kiln_gl_bind_texture(gl, (GLuint)unit,
                                 kiln_gl_texture_target(kiln_type_shape(spare->type)), 0, 0);
        }
    }
}

static void set_textures(kiln_gl *gl, const kiln_pipeline *pipeline, const kiln_gl_variant *variant,
                         const kiln_binding *bindings, const GLuint *samplers) {
    for (uint32_t i = 0; i < pipeline->sampler_count; i++) {
        const kiln_binding *binding = &bindings[i];
        if (variant->locations[pipeline->samplers[i]] >= 0) {
            kiln_type type = pipeline->contract->parameters[pipeline->samplers[i]].type;
            GLuint sampler = samplers ? samplers[i] : kiln_gl_find_sampler(gl, binding, type, NULL);
            kiln_gl_bind_texture(gl, binding->unit - 1,
                                 kiln_gl_texture_target(binding->texture->info.shape),
                                 binding->texture->resource.handle, sampler);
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
        GLint unit = (GLint)gl->device->info.texture_units;
        SET(gl, Uniform1i(variant->instances, unit));
        if (variant->pages >= 0) {
            const GLint units[KILN_MAX_PAGES - 1] = {unit + 1, unit + 2, unit + 3};
            SET(gl, Uniform1iv(variant->pages, variant->derivation.other_pages, units));
        }
    }
    set_uniforms(gl, pipeline, variant, values, fresh);
    if (pipeline->spare_count > 0) {
        set_spares(gl, pipeline, variant, values, fresh);
        if (!gl->has.idle_unbound) {
            empty_idle_units(gl, pipeline, values);
        }
    }
    set_textures(gl, pipeline, variant, values, samplers);
    memcpy(variant->applied, values, pipeline->values_size);
}
