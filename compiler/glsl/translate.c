#include "compiler/glsl/translate.h"

#include "compiler/glsl/cross.h"
#include "compiler/glsl/es_rules.h"
#include "compiler/glsl/log.h"
#include "compiler/glsl/scan/lower.h"
#include "compiler/os/jobs.h"
#include "runtime/assets/glsl/es_names.h"
#include "runtime/base/hash.h"

typedef struct translator {
    kiln_arena *arena;
    const char *texts[GLSL_STAGE_COUNT];
    glsl_program *program;
    glsl_stages stages;
    glsl_spirv spirv[GLSL_STAGE_COUNT];
} translator;

/* With no `line` it goes to the first one that has `word`, or else to main's. */
static void fail(translator *self, glsl_stage stage, uint32_t line, const char *word,
                 const char *reason) {
    line = line || !word || !word[0] ? line : glsl_line_with(self->texts[stage], word);
    *list_add(self->arena, &self->program->messages) = (glsl_message){
        CODE_ES_TRANSLATION, stage, line ? line : glsl_line_with(self->texts[stage], "main"), word,
        arena_format(self->arena, "it cannot be translated to GLSL ES 3.00: %s", reason)};
}

static bool is_error(const glsl_message *message) {
    return code_table[message->code].severity == SEVERITY_ERROR;
}

/* ---- To SPIR-V ------------------------------------------------------------------------------- */

/* This fails only in a branch that is for drivers without some extension. */
static bool compile(translator *self) {
    glsl_message_list said = {0};
    self->stages = glsl_stages_compile(self->arena, self->texts, &said);
    for (uint32_t i = 0; i < said.count; i++) {
        const glsl_message *message = &said.items[i];
        if (is_error(message)) {
            fail(self, message->stage, message->line, message->word, message->text);
        }
    }
    return self->stages.reflected;
}

static bool generate(translator *self) {
    glsl_shader shaders[GLSL_STAGE_COUNT] = {{.stage = GLSL_VERTEX}, {.stage = GLSL_FRAGMENT}};
    bool parsed = true;
    for (glsl_stage i = 0; i < GLSL_STAGE_COUNT; i++) {
        const char *text = glsl_lower(self->arena, self->stages.expanded[i]);
        if (!glsl_shader_compile(self->arena, &shaders[i], text)) {
            fail(self, i, 0, NULL,
                 arena_slice(self->arena, shaders[i].log, strcspn(shaders[i].log, "\n")));
            parsed = false;
        }
    }
    if (parsed) {
        glsl_linkage linkage = glsl_linkage_open(shaders);
        for (glsl_stage i = 0; i < GLSL_STAGE_COUNT; i++) {
            self->spirv[i] = glsl_linkage_generate(self->arena, &linkage, i);
        }
        glsl_linkage_close(&linkage);
    }
    for (glsl_stage i = 0; i < GLSL_STAGE_COUNT; i++) {
        glsl_shader_close(&shaders[i]);
    }
    return parsed;
}

static bool keeps_rules(translator *self) {
    glsl_pair pair = {self->arena, self->texts, &self->stages,
                      .messages = &self->program->messages};
    for (glsl_stage i = 0; i < GLSL_STAGE_COUNT; i++) {
        glsl_check_es_rules(&pair, i, self->spirv[i]);
    }
    glsl_check_es_budgets(&pair);
    return pair.error_count == 0;
}

/* ---- To ES ----------------------------------------------------------------------------------- */

static bool cross(translator *self, bool numbered, const char *es[GLSL_STAGE_COUNT]) {
    for (glsl_stage i = 0; i < GLSL_STAGE_COUNT; i++) {
        glsl_crossing crossing = {&self->stages, i, self->spirv[i], numbered};
        const char *fault = glsl_cross(self->arena, &crossing, &es[i]);
        const char *extension = fault ? NULL : strstr(es[i], "#extension ");
        if (extension) {
            extension += strlen("#extension ");
            fault = arena_format(self->arena, "it would need %.*s, which WebGL 2 does not promise",
                                 (int)kiln_word_length(extension), extension);
        }
        if (fault) {
            fail(self, i, 0, NULL, fault);
            return false;
        }
    }
    return true;
}

/* glslang has refused the result. A second one, with numbered lines, shows where. */
static void locate_fault(translator *self, const glsl_program *refused) {
    const char *es[GLSL_STAGE_COUNT];
    if (!cross(self, true, es)) {
        return;
    }
    glsl_program again = glsl_link(self->arena, es[GLSL_VERTEX], es[GLSL_FRAGMENT]);
    for (uint32_t i = 0; i < again.messages.count; i++) {
        const glsl_message *message = &again.messages.items[i];
        if (is_error(message)) {
            fail(self, message->stage, glsl_crossed_from(es[message->stage], message->line),
                 message->word, message->text);
            return;
        }
    }
    fail(self, GLSL_FRAGMENT, 0, NULL, glsl_first_error(refused));
}

/* ---- The interface --------------------------------------------------------------------------- */

static uint64_t key_of(kiln_arena *arena, const kiln_variable *variable, bool translated) {
    char *name =
        arena_format(arena, "%s %s", variable->block ? variable->block : "", variable->name);
    if (translated) {
        kiln_es_restore(name);
    }
    return kiln_hash_text(name, variable->array_size);
}

/* The runtime has only the author's reflection, so all that ES uses must be in that. */
static bool keeps_variables(translator *self, const kiln_variable *authors, uint32_t authors_count,
                            const kiln_variable *translated, uint32_t count) {
    kiln_table known = {0};
    for (uint32_t i = 0; i < authors_count; i++) {
        map_put(self->arena, &known, key_of(self->arena, &authors[i], false), &authors[i]);
    }
    for (const kiln_variable *variable = translated; variable != translated + count; variable++) {
        const kiln_variable *original = kiln_table_get(&known, key_of(self->arena, variable, true));
        if (variable->active && !(original && original->active)) {
            const char *word =
                arena_slice(self->arena, variable->name, kiln_word_length(variable->name));
            bool fragment = glsl_line_with(self->texts[GLSL_FRAGMENT], word);
            fail(self, fragment ? GLSL_FRAGMENT : GLSL_VERTEX, 0, word,
                 arena_format(self->arena, "it would use \"%s\" there, and not on GL",
                              variable->name));
            return false;
        }
    }
    return true;
}

static bool verify(translator *self, const char *const es[GLSL_STAGE_COUNT]) {
    glsl_program result = glsl_link(self->arena, es[GLSL_VERTEX], es[GLSL_FRAGMENT]);
    if (!result.linked) {
        locate_fault(self, &result);
        return false;
    }
    const kiln_interface *before = &self->program->reflection;
    const kiln_interface *after = &result.reflection;
    return keeps_variables(self, before->inputs, before->input_count, after->inputs,
                           after->input_count) &&
           keeps_variables(self, before->uniforms, before->uniform_count, after->uniforms,
                           after->uniform_count);
}

static void *translate(void *user) {
    translator *self = user;
    const char *es[GLSL_STAGE_COUNT];
    if (compile(self) && generate(self) && keeps_rules(self) && cross(self, false, es) &&
        verify(self, es)) {
        memcpy(self->program->es, es, sizeof es);
    }
    return NULL;
}

glsl_program glsl_link_es(kiln_arena *arena, const char *vertex, const char *fragment) {
    glsl_program program = glsl_link(arena, vertex, fragment);
    if (program.linked) {
        translator self = {
            arena,
            {glsl_hide_extensions(arena, vertex), glsl_hide_extensions(arena, fragment)},
            .program = &program};
        job_run_with_stack(GLSL_DEEP_STACK, translate, &self);
    }
    return program;
}
