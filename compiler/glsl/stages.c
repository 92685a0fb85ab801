#include "compiler/glsl/stages.h"

#include "compiler/glsl/log.h"
#include "compiler/glsl/scan/adapt.h"
#include "compiler/glsl/scan/limits.h"
#include "compiler/glsl/scan/probe.h"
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

/* One try at a stage. It fails with a `fault`, or else with the shader's log. */
typedef struct attempt {
    kiln_arena *arena;
    glsl_shader *shader;
    glsl_declarations *declarations;
    const char *expanded;
    glsl_message fault;
} attempt;

static int64_t evaluate(void *user, const char *before, const char *expression) {
    const attempt *self = user;
    kiln_arena scratch = {0};
    int64_t value = glsl_shader_evaluate(&scratch, self->shader->stage, before, expression);
    kiln_arena_free(&scratch);
    return value;
}

static bool is_safe_to_parse(attempt *self, const char *text) {
    return glsl_check_hazards(self->arena, text, &self->fault) &&
           glsl_check_calls(self->arena, text, &self->fault) &&
           glsl_declarations_read(self->arena, text, (glsl_evaluator){evaluate, self},
                                  self->declarations, &self->fault);
}

/* Most stages are parsed once. But an error must speak of the author's own words, and a probe that
 * is not faithful must not hide one. */
static bool parse_probe(attempt *self, const char *text) {
    glsl_probe probe = glsl_probe_of(self->arena, text);
    if (!probe.faithful && !glsl_shader_compile(self->arena, self->shader, text)) {
        return false;
    }
    return glsl_shader_compile(self->arena, self->shader, probe.text) ||
           (probe.text != text && glsl_shader_compile(self->arena, self->shader, text));
}

static bool parse(attempt *self, const char *text) {
    if (!glsl_check_size(self->arena, text, &self->fault)) {
        return false;
    }
    bool settled = glsl_is_settled(text);
    if (!settled) {
        glsl_shader_expand(self->shader, text);
    }
    self->expanded = settled ? text : arena_text(self->arena, self->shader->expanded);
    if (!(settled || glsl_check_size(self->arena, self->expanded, &self->fault)) ||
        !is_safe_to_parse(self, self->expanded)) {
        return false;
    }
    if (!settled && self->shader->faulty) {
        return glsl_shader_parse(self->arena, self->shader);
    }
    return parse_probe(self, glsl_hide_built_ins(self->arena, self->expanded));
}

static bool keeps_rules(compilation *work, glsl_stage stage, const char *expanded) {
    glsl_rules *rules = &work->result.rules[stage];
    *rules = (glsl_rules){work->arena, stage, glsl_dialect_of(work->texts[stage]),
                          .messages = work->messages};
    const char *text = glsl_restore_names(work->arena, expanded);
    glsl_check_qualifiers(rules, text);
    glsl_check_rules(rules, text);
    return rules->error_count == 0;
}

static void read_log(compilation *work, glsl_stage stage) {
    const char *log = work->shaders[stage].log;
    uint32_t first = work->messages->count;
    glsl_read_compile_log(work->arena, stage, work->texts[stage],
                          glsl_restore_names(work->arena, log), work->messages);
    for (uint32_t i = first; i < work->messages->count; i++) {
        glsl_message *message = &work->messages->items[i];
        const char *hidden =
            arena_format(work->arena, "'" GLSL_RENAMED "%s' : no matching", message->word);
        if (strstr(message->text, "no matching") && strstr(log, hidden)) {
            message->text = arena_format(
                work->arena, "%s; the stage's own function hides the built-in ones of that name",
                message->text);
        }
    }
}

static bool compile_stage(compilation *work, glsl_stage stage) {
    const char *text = work->texts[stage];
    work->shaders[stage].stage = stage;
    attempt state = {work->arena, &work->shaders[stage], &work->declarations[stage],
                     .fault = {.code = CODE_LIMIT, .stage = stage}};
    bool parsed = parse(&state, text);
    const char *relaxed = parsed || state.fault.text ? text : glsl_relax(work->arena, text);
    parsed = parsed || (relaxed != text && parse(&state, relaxed));
    if (state.fault.text) {
        *list_add(work->arena, work->messages) = state.fault;
        return false;
    }
    read_log(work, stage);
    work->result.expanded[stage] = state.expanded;
    return parsed && keeps_rules(work, stage, state.expanded);
}

static void restore_reflection(compilation *work, glsl_stage stage) {
    glsl_reflection *reflection = &work->result.reflections[stage];
    reflection->version = work->result.rules[stage].dialect.version;
    for (uint32_t i = 0; i < reflection->symbols.count; i++) {
        glsl_symbol *symbol = &reflection->symbols.items[i];
        symbol->name = glsl_restore_names(work->arena, symbol->name);
        symbol->block = glsl_restore_names(work->arena, symbol->block);
    }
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
    restore_reflection(work, stage);
    return !fault;
}

static void link_and_reflect(compilation *work) {
    glsl_linkage linkage = glsl_linkage_open(work->shaders);
    work->result.linked = linkage.linked;
    work->result.link_log = glsl_restore_names(work->arena, arena_text(work->arena, linkage.log));
    uint32_t known = work->messages->count;
    glsl_read_link_log(work->arena, work->texts, work->result.link_log, false, work->messages);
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
        job_run_with_stack(GLSL_DEEP_STACK, compile, &work);
    } else {
        compile(&work);
    }
    return work.result;
}
