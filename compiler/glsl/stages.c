#include "compiler/glsl/stages.h"

#include "compiler/glsl/limits.h"
#include "compiler/glsl/log.h"
#include "compiler/glsl/probe.h"
#include "compiler/os/jobs.h"

#include <string.h>

typedef struct compilation {
    kiln_arena *arena;
    const char *const *texts;
    glsl_message_list *messages;
    glsl_shader shaders[GLSL_STAGE_COUNT];
    glsl_declarations declarations[GLSL_STAGE_COUNT];
    glsl_stages result;
} compilation;

/* Fails with a `fault` at a limit, and otherwise with the shader's log. */
static bool parse(compilation *work, glsl_shader *shader, const char *text, glsl_message *fault) {
    kiln_arena *arena = work->arena;
    glsl_shader_close(shader);
    glsl_shader_expand(shader, text);
    return glsl_check_size(arena, shader->expanded, fault) &&
           glsl_declarations_read(arena, shader->expanded, &work->declarations[shader->stage],
                                  fault) &&
           glsl_check_calls(arena, shader->expanded, fault) && glsl_shader_parse(arena, shader);
}

/* Most stages are parsed once. But an error must speak of the author's own words, and a probe that
 * is not faithful must not hide one. */
static bool parse_probe(compilation *work, glsl_shader *shader, const char *text,
                        glsl_message *fault) {
    glsl_probe probe = glsl_probe_of(work->arena, text);
    if (!probe.faithful && !parse(work, shader, text, fault)) {
        return false;
    }
    return parse(work, shader, probe.text, fault) ||
           (probe.text != text && !fault->text && parse(work, shader, text, fault));
}

static bool compile_stage(compilation *work, glsl_stage stage) {
    glsl_shader *shader = &work->shaders[stage];
    const char *text = work->texts[stage];
    glsl_message fault = {.code = CODE_LIMIT, .stage = stage};
    shader->stage = stage;
    bool parsed =
        glsl_check_size(work->arena, text, &fault) && parse_probe(work, shader, text, &fault);
    if (fault.text) {
        *list_add(work->arena, work->messages) = fault;
    } else {
        glsl_read_compile_log(work->arena, stage, text, shader->log, work->messages);
    }
    return parsed;
}

static bool reflect_stage(compilation *work, const glsl_linkage *linkage, glsl_stage stage) {
    const char *fault =
        glsl_reflect(work->arena, glsl_linkage_generate(work->arena, linkage, stage),
                     &work->declarations[stage], &work->result.reflections[stage]);
    if (fault) {
        *list_add(work->arena, work->messages) = (glsl_message){
            CODE_GLSL_COMPILE, stage,
            .text = arena_format(work->arena, "SPIRV-Cross cannot read the stage: %s", fault)};
    }
    return !fault;
}

static void link_and_reflect(compilation *work) {
    glsl_linkage linkage = glsl_linkage_open(work->shaders);
    work->result.linked = linkage.linked;
    work->result.link_log = arena_text(work->arena, linkage.log);
    uint32_t known = work->messages->count;
    glsl_read_link_log(work->arena, work->texts, linkage.log, false, work->messages);
    work->result.reflected = work->messages->count == known &&
                             reflect_stage(work, &linkage, GLSL_VERTEX) &&
                             reflect_stage(work, &linkage, GLSL_FRAGMENT);
    glsl_linkage_close(&linkage);
}

static void *compile(void *user) {
    compilation *work = user;
    bool parsed = true;
    for (glsl_stage i = 0; i < GLSL_STAGE_COUNT; i++) {
        parsed &= work->texts[i] && compile_stage(work, i);
    }
    if (parsed) {
        link_and_reflect(work);
    }
    for (int i = 0; i < GLSL_STAGE_COUNT; i++) {
        glsl_shader_close(&work->shaders[i]);
    }
    return NULL;
}

/* glslang recurses once for each operator of a sum, so a text that may have a long one gets a stack
 * to match. */
glsl_stages glsl_stages_compile(kiln_arena *arena, const char *const texts[GLSL_STAGE_COUNT],
                                glsl_message_list *messages) {
    compilation work = {.arena = arena, .texts = texts, .messages = messages};
    bool deep = false;
    for (int i = 0; i < GLSL_STAGE_COUNT; i++) {
        deep |= texts[i] && (strlen(texts[i]) > 4 << 10 || strstr(texts[i], "define"));
    }
    if (deep) {
        job_run_with_stack(32 << 20, compile, &work);
    } else {
        compile(&work);
    }
    return work.result;
}
