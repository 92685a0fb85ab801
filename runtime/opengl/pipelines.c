#include "runtime/opengl/pipelines.h"

#include "runtime/assets/contract.h"
#include "runtime/sprites/merge.h"

bool kiln_gl_link_pipeline(kiln_pipeline *pipeline, kiln_arena *scratch, kiln_interface *reflection,
                           kiln_error *error) {
    kiln_gl_pipeline *native =
        kiln_arena_allocate(&pipeline->resource.arena, 1, sizeof *native, error);
    if (!native) {
        return false;
    }
    pipeline->resource.native = native;
    native->plain.link = kiln_gl_link_for(pipeline->program, pipeline->contract->layout, error);
    return native->plain.link && kiln_gl_reflect(kiln_gl_of(pipeline), native->plain.link->name,
                                                 scratch, reflection, error);
}

static bool locate(kiln_pipeline *pipeline, kiln_gl_variant *variant, GLuint program,
                   kiln_error *error) {
    const kiln_gl *gl = kiln_gl_of(pipeline);
    const kiln_contract *contract = pipeline->contract;
    kiln_arena *arena = &pipeline->resource.arena;
    variant->locations =
        kiln_arena_allocate(arena, contract->parameter_count, sizeof(GLint), error);
    variant->applied = kiln_arena_allocate(arena, pipeline->values_size, 1, error);
    if (!variant->locations || !variant->applied) {
        return false;
    }
    for (uint32_t i = 0; i < contract->parameter_count; i++) {
        const kiln_parameter *parameter = &contract->parameters[i];
        bool loose = pipeline->slots[i].active && !kiln_parameter_block(parameter);
        variant->locations[i] =
            loose ? gl->api.GetUniformLocation(program, parameter->uniform) : -1;
    }
    /* Binding points belong to the program, which pipelines share, so they follow its own order. */
    for (uint32_t i = 0; i < pipeline->block_count; i++) {
        const kiln_block_slot *block = &pipeline->blocks[i];
        variant->blocks[i] = block->slot.active ? gl->api.GetUniformBlockIndex(program, block->name)
                                                : GL_INVALID_INDEX;
        if (variant->blocks[i] != GL_INVALID_INDEX) {
            gl->api.UniformBlockBinding(program, variant->blocks[i], variant->blocks[i]);
        }
    }
    variant->first = gl->api.GetUniformLocation(program, KILN_MERGE_FIRST);
    variant->texel = gl->api.GetUniformLocation(program, KILN_MERGE_TEXEL);
    variant->instances = gl->api.GetUniformLocation(program, KILN_MERGE_INSTANCES);
    return kiln_gl_check(gl, "locating uniforms", error);
}

static kiln_gl_link *link_merged(const kiln_pipeline *pipeline, bool full_matrix,
                                 kiln_error *error) {
    const kiln_allocator *allocator = &pipeline->resource.device->allocator;
    kiln_merged text = {0};
    kiln_gl_link *link = NULL;
    if (kiln_merge_convert(pipeline->program->info, pipeline->contract, full_matrix, allocator,
                           &text, error)) {
        link = kiln_gl_link_derived(pipeline->program, text.vertex.data, text.fragment.data, error);
    }
    kiln_buffer_free(&text.vertex, allocator);
    kiln_buffer_free(&text.fragment, allocator);

    kiln_arena scratch = {.allocator = *allocator};
    kiln_interface reflection;
    bool sound = link &&
                 kiln_gl_reflect(kiln_gl_of(pipeline), link->name, &scratch, &reflection, error) &&
                 kiln_merge_check(pipeline->contract, &reflection, error);
    kiln_arena_free(&scratch);
    return sound ? link : NULL;
}

/* A shader that cannot merge is no failure: its sprites are drawn one by one. */
static bool try_merging(kiln_pipeline *pipeline, bool full_matrix, kiln_error *error) {
    const kiln_gl *gl = kiln_gl_of(pipeline);
    kiln_gl_variant *variant =
        &((kiln_gl_pipeline *)pipeline->resource.native)->merged[full_matrix];
    variant->tried = true;
    if (gl->unmerged || !kiln_quads_check(pipeline->contract, NULL)) {
        return true;
    }
    kiln_error cause = {0};
    kiln_gl_link *link = link_merged(pipeline, full_matrix, &cause);
    if (link && locate(pipeline, variant, link->name, &cause)) {
        variant->link = link;
        return true;
    }
    if (cause.code != KILN_ERROR_INTERFACE && cause.code != KILN_ERROR_SHADER) {
        return kiln_fail(error, cause.code, "%s", cause.message);
    }
    kiln_log_write(&gl->device->log, "program \"%s\" takes one draw for each sprite: %s",
                   pipeline->resource.name, cause.message);
    return true;
}

bool kiln_gl_finish_pipeline(kiln_pipeline *pipeline, kiln_error *error) {
    kiln_gl_pipeline *native = pipeline->resource.native;
    native->values =
        kiln_arena_allocate(&pipeline->resource.arena, pipeline->values_size, 1, error);
    return native->values && locate(pipeline, &native->plain, native->plain.link->name, error) &&
           try_merging(pipeline, false, error);
}

kiln_gl_variant *kiln_gl_find_merged(const kiln_pipeline *pipeline, bool full_matrix) {
    kiln_gl_pipeline *native = pipeline->resource.native;
    if (!native->merged[full_matrix].tried && native->merged[false].link) {
        try_merging((kiln_pipeline *)pipeline, full_matrix, NULL);
    }
    return native->merged[full_matrix].link ? &native->merged[full_matrix] : NULL;
}
