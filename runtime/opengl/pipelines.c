#include "runtime/opengl/pipelines.h"

#include "runtime/assets/contract.h"
#include "runtime/assets/glsl/es_names.h"

#include <stdio.h>

static bool check_strides(const kiln_pipeline *pipeline, kiln_error *error) {
    uint32_t most = kiln_gl_of(pipeline)->has.most_stride;
    for (int per_instance = 0; per_instance < 2; per_instance++) {
        uint32_t stride = kiln_layout_stride(pipeline->contract->layout, per_instance);
        if (stride > most) {
            return kiln_fail(error, KILN_ERROR_LIMIT,
                             "its layout has %u bytes for each %s, and the device's limit is %u",
                             stride, per_instance ? "instance" : "vertex", most);
        }
    }
    return true;
}

bool kiln_gl_link_pipeline(kiln_pipeline *pipeline, kiln_interface *reflection, kiln_error *error) {
    kiln_gl_pipeline *native =
        kiln_arena_allocate(&pipeline->resource.arena, 1, sizeof *native, error);
    if (!native || !check_strides(pipeline, error)) {
        return false;
    }
    pipeline->resource.native = native;
    native->plain.derivation.image = KILN_NO_IMAGE;
    if (pipeline->program->deferred) {
        return true;
    }
    native->plain.link = kiln_gl_link_for(pipeline->program, pipeline->contract->layout, error);
    const kiln_interface *linked =
        native->plain.link ? kiln_gl_reflect_own(pipeline->program, native->plain.link, error)
                           : NULL;
    if (linked) {
        *reflection = *linked;
    }
    return linked != NULL;
}

/* Puts every block at the idle point, and gives their number. */
static uint32_t idle_all_blocks(const GladGLContext *api, GLuint program) {
    GLint count = 0;
    api->GetProgramiv(program, GL_ACTIVE_UNIFORM_BLOCKS, &count);
    for (GLuint i = 0; i < (GLuint)count; i++) {
        api->UniformBlockBinding(program, i, KILN_GL_IDLE_POINT);
    }
    return (uint32_t)count;
}

/* Binding points belong to the program, which pipelines share, so they follow its own order. Blocks
 * that it does not use have indexes too, so those can pass KILN_MAX_BLOCKS. */
static void bind_blocks(const kiln_pipeline *pipeline, kiln_gl_variant *variant, GLuint program) {
    const GladGLContext *api = &kiln_gl_of(pipeline)->api;
    uint32_t idle = kiln_gl_of(pipeline)->has.idle_unbound ? 0 : idle_all_blocks(api, program);
    GLuint indexes[KILN_MAX_BLOCKS];
    for (uint32_t i = 0; i < pipeline->block_count; i++) {
        const kiln_block_slot *block = &pipeline->blocks[i];
        kiln_es_name buffer;
        const char *name = kiln_es_spell(pipeline->program->info, block->name, &buffer);
        indexes[i] =
            block->slot.active ? api->GetUniformBlockIndex(program, name) : GL_INVALID_INDEX;
    }
    for (uint32_t i = 0; i < pipeline->block_count; i++) {
        GLuint point = 0;
        for (uint32_t other = 0; other < pipeline->block_count; other++) {
            point += indexes[other] < indexes[i];
        }
        variant->blocks[i] = indexes[i] == GL_INVALID_INDEX ? GL_INVALID_INDEX : point;
        if (indexes[i] != GL_INVALID_INDEX) {
            api->UniformBlockBinding(program, indexes[i], point);
            idle -= idle > 0;
        }
    }
    variant->idle_blocks = idle > 0;
}

static GLint find_uniform(const kiln_pipeline *pipeline, GLuint program, const char *name) {
    kiln_es_name buffer;
    name = kiln_es_spell(pipeline->program->info, name, &buffer);
    return kiln_gl_of(pipeline)->api.GetUniformLocation(program, name);
}

static bool locate(kiln_pipeline *pipeline, kiln_gl_variant *variant, GLuint program,
                   kiln_error *error) {
    const kiln_gl *gl = kiln_gl_of(pipeline);
    const kiln_contract *contract = pipeline->contract;
    kiln_arena *arena = &pipeline->resource.arena;
    variant->locations = kiln_arena_allocate(
        arena, contract->parameter_count + pipeline->spare_count, sizeof(GLint), error);
    variant->applied = kiln_arena_allocate(arena, pipeline->values_size, 1, error);
    if (!variant->locations || !variant->applied) {
        return false;
    }
    for (uint32_t i = 0; i < contract->parameter_count; i++) {
        const kiln_parameter *parameter = &contract->parameters[i];
        bool loose = pipeline->slots[i].active && !kiln_parameter_block(parameter);
        const char *name = variant->link->derived
                               ? kiln_derived_uniform(contract, variant->derivation, parameter)
                               : parameter->uniform;
        variant->locations[i] = loose ? find_uniform(pipeline, program, name) : -1;
    }
    for (uint32_t i = 0; i < pipeline->spare_count; i++) {
        variant->locations[contract->parameter_count + i] =
            find_uniform(pipeline, program, pipeline->spares[i].name);
    }
    bind_blocks(pipeline, variant, program);
    variant->first = gl->api.GetUniformLocation(program, KILN_DERIVED_FIRST);
    variant->shared = gl->api.GetUniformLocation(program, KILN_DERIVED_SHARED);
    variant->pages = gl->api.GetUniformLocation(program, KILN_DERIVED_PAGES);
    variant->instances = gl->api.GetUniformLocation(program, KILN_DERIVED_INSTANCES);
    return kiln_gl_check(gl, "locating uniforms", error);
}

static kiln_gl_link *link_derived(const kiln_pipeline *pipeline, kiln_derivation derivation,
                                  kiln_error *error) {
    const kiln_allocator *allocator = &pipeline->resource.device->allocator;
    kiln_derived text = {0};
    kiln_gl_link *link = NULL;
    if (kiln_derive(pipeline->program->info, pipeline->contract, derivation, allocator, &text,
                    error)) {
        link = kiln_gl_link_derived(pipeline->program, text.vertex.data, text.fragment.data, error);
    }
    kiln_buffer_free(&text.vertex, allocator);
    kiln_buffer_free(&text.fragment, allocator);

    kiln_arena scratch = {.allocator = *allocator};
    kiln_interface reflection;
    bool sound = link &&
                 kiln_gl_reflect(kiln_gl_of(pipeline), link->name, &scratch, &reflection, error) &&
                 kiln_derive_check_linked(pipeline->contract, derivation, &reflection, error);
    kiln_arena_free(&scratch);
    return sound ? link : NULL;
}

/* A shader that cannot be converted is no failure: its variant has a refusal, and no link. */
static bool build_derived(kiln_pipeline *pipeline, kiln_gl_variant *variant, kiln_error *error) {
    kiln_error cause = {0};
    variant->link = link_derived(pipeline, variant->derivation, &cause);
    if (variant->link) {
        return locate(pipeline, variant, variant->link->name, error);
    }
    if (cause.code != KILN_ERROR_INTERFACE && cause.code != KILN_ERROR_SHADER) {
        return kiln_fail(error, cause.code, "%s", cause.message);
    }
    if (!kiln_derivation_is_general(variant->derivation)) {
        return true;
    }
    char reason[sizeof cause.message + 64];
    snprintf(reason, sizeof reason, "%s%s",
             cause.code == KILN_ERROR_SHADER ? "its converted form does not compile: " : "",
             cause.message);
    kiln_log_write(&pipeline->resource.device->log,
                   "program \"%s\" draws sprites one by one, from their image as it lies: %s",
                   pipeline->resource.name, reason);
    variant->refusal = kiln_arena_copy_text(&pipeline->resource.arena, reason, error);
    return variant->refusal != NULL;
}

static bool same_derivation(const kiln_derivation *a, const kiln_derivation *b) {
    return a->image == b->image && a->cells == b->cells && a->full_matrix == b->full_matrix &&
           a->tilted == b->tilted && a->one_level == b->one_level && a->form == b->form &&
           a->upright == b->upright && a->other_pages == b->other_pages;
}

/* The list of variants is the GL thread's cache, and no part of what makes a pipeline immutable. */
kiln_gl_variant *kiln_gl_find_derived(const kiln_pipeline *pipeline, kiln_derivation wanted,
                                      kiln_error *error) {
    kiln_gl_pipeline *native = pipeline->resource.native;
    kiln_gl_variant *variant = native->derived;
    for (; variant; variant = variant->next) {
        if (same_derivation(&variant->derivation, &wanted)) {
            return variant;
        }
    }
    kiln_pipeline *owner = (kiln_pipeline *)pipeline;
    wanted.unmerged = native->unmerged;
    wanted.es = !kiln_gl_of(pipeline)->has.buffer_textures;
    kiln_gl_variant built = {.derivation = wanted, .next = native->derived};
    if (build_derived(owner, &built, error)) {
        variant = kiln_arena_copy(&owner->resource.arena, &built, 1, sizeof built, error);
    }
    native->derived = variant ? variant : native->derived;
    return variant;
}

kiln_gl_variant *kiln_gl_find_plain(const kiln_pipeline *pipeline, kiln_error *error) {
    kiln_gl_pipeline *native = pipeline->resource.native;
    if (!native->plain.link) {
        kiln_gl_variant built = native->plain;
        built.link = kiln_gl_link_for(pipeline->program, pipeline->contract->layout, error);
        if (!built.link || !locate((kiln_pipeline *)pipeline, &built, built.link->name, error)) {
            return NULL;
        }
        native->plain = built;
    }
    return &native->plain;
}

/* Most materials of triangles that place nothing are full-screen effects, and those
 * that take normals are for meshes. Their programs can wait until a quad asks for them. */
static bool prepare_for_quads(kiln_pipeline *pipeline, kiln_error *error) {
    const kiln_contract *contract = pipeline->contract;
    kiln_gl_pipeline *native = pipeline->resource.native;
    kiln_error cause;
    bool merges = kiln_derive_check_merging(contract, &cause);
    native->unmerged = !merges || kiln_gl_of(pipeline)->unmerged;
    bool unlikely = contract->topology == KILN_TOPOLOGY_TRIANGLES &&
                    (!(pipeline->matrices & KILN_MATRIX_MODEL) ||
                     kiln_has_role(&pipeline->roles, KILN_VERTEX_NORMAL));
    if (!pipeline->takes_quads || unlikely || pipeline->program->deferred) {
        return true;
    }
    if (!merges) {
        kiln_log_write(&pipeline->resource.device->log,
                       "program \"%s\" takes one draw for each sprite: %s", pipeline->resource.name,
                       cause.message);
    }
    const kiln_gl_variant *variant = kiln_gl_find_derived(
        pipeline, (kiln_derivation){.image = kiln_quads_find_image(contract)}, error);
    pipeline->unconverted = variant ? variant->refusal : NULL;
    return variant != NULL;
}

bool kiln_gl_finish_pipeline(kiln_pipeline *pipeline, kiln_error *error) {
    kiln_gl_pipeline *native = pipeline->resource.native;
    native->values =
        kiln_arena_allocate(&pipeline->resource.arena, pipeline->values_size, 1, error);
    const kiln_gl_link *link = native->plain.link;
    return native->values && (!link || locate(pipeline, &native->plain, link->name, error)) &&
           prepare_for_quads(pipeline, error);
}
