#include "compiler/glsl/link.h"

#include "compiler/glsl/log.h"
#include "compiler/glsl/pair.h"
#include "compiler/support/text.h"
#include "runtime/base/hash.h"

#include <string.h>

typedef struct linker {
    kiln_arena *arena;
    const char *texts[GLSL_STAGE_COUNT];
    glsl_stages compiled;
    glsl_program *result;
    kiln_table vertex_symbols;
    LIST(kiln_variable) inputs;
    LIST(kiln_variable) uniforms;
    LIST(kiln_uniform_block) blocks;
} linker;

static uint64_t symbol_key(glsl_storage storage, const char *block, const char *name) {
    return kiln_hash_text(name, kiln_hash_text(block, storage));
}

static const glsl_symbol *find_in_vertex_stage(const linker *work, glsl_storage storage,
                                               const glsl_symbol *like) {
    return kiln_table_get(&work->vertex_symbols, symbol_key(storage, like->block, like->name));
}

const char *glsl_first_error(const glsl_program *program) {
    for (uint32_t i = 0; i < program->messages.count; i++) {
        if (code_table[program->messages.items[i].code].severity == SEVERITY_ERROR) {
            return program->messages.items[i].text;
        }
    }
    return NULL;
}

/* ---- What glslang lets pass, or reports without a line --------------------------------------- */

static void check_uniforms(const linker *work, glsl_pair *pair) {
    EACH_SYMBOL(symbol, work->compiled.reflections[GLSL_FRAGMENT]) {
        const glsl_symbol *partner = find_in_vertex_stage(work, GLSL_UNIFORM, symbol);
        if (symbol->storage == GLSL_UNIFORM && partner) {
            glsl_pair_agree_on_type(pair, symbol, partner);
        }
    }
}

/* Of what glslang says between the stages. The stages may also size gl_TexCoord differently. */
static bool is_mistaken(const char *text, const kiln_table *unrelated) {
    for (const char *at = strchr(text, ':'); at && *at; at++) {
        size_t length = kiln_word_length(at);
        if (length && kiln_table_get(unrelated, kiln_hash(at, length, 0))) {
            return true;
        }
        at += length ? length - 1 : 0;
    }
    return strstr(text, "gl_TexCoord[");
}

static void read_link_log(linker *work, const kiln_table *unrelated) {
    glsl_message_list said = {0};
    glsl_read_link_log(work->arena, work->texts, work->compiled.link_log, true, &said);
    for (uint32_t i = 0; i < said.count; i++) {
        /* Of several faults in one symbol, only the last names it. */
        bool nameless = i + 1 < said.count && text_ends_with(said.items[i].text, ":");
        if (!nameless && !is_mistaken(said.items[i].text, unrelated)) {
            *list_add(work->arena, &work->result->messages) = said.items[i];
        }
    }
    /* Whatever is left stands as a message. */
    work->compiled.linked |= said.count > 0;
}

/* ---- Reflection ------------------------------------------------------------------------------ */

static void reflect(linker *work, const glsl_symbol *symbol, bool active) {
    kiln_variable variable = {
        .name = symbol->name,
        .type = symbol->type,
        .array_size = symbol->array_size,
        .active = active,
        .location = symbol->storage == GLSL_INPUT ? symbol->location : -1,
        .block = symbol->block,
        .offset = symbol->offset,
        .array_stride = symbol->array_stride,
        .matrix_stride = symbol->matrix_stride,
        .row_major = symbol->row_major,
        .initial_value = symbol->initial_value,
    };
    if (symbol->storage == GLSL_INPUT) {
        *list_add(work->arena, &work->inputs) = variable;
    } else if (symbol->storage == GLSL_UNIFORM) {
        *list_add(work->arena, &work->uniforms) = variable;
    } else if (symbol->storage == GLSL_BLOCK) {
        *list_add(work->arena, &work->blocks) =
            (kiln_uniform_block){symbol->name, symbol->size, active, symbol->std140};
    }
}

/* The vertex stage's symbols, and then those that only the fragment stage has. */
static kiln_interface reflect_program(linker *work) {
    kiln_table fragment_symbols = {0};
    EACH_SYMBOL(symbol, work->compiled.reflections[GLSL_FRAGMENT]) {
        if (symbol->storage != GLSL_INPUT) {
            map_put(work->arena, &fragment_symbols,
                    symbol_key(symbol->storage, symbol->block, symbol->name), symbol);
        }
    }
    EACH_SYMBOL(symbol, work->compiled.reflections[GLSL_VERTEX]) {
        const glsl_symbol *partner = kiln_table_get(
            &fragment_symbols, symbol_key(symbol->storage, symbol->block, symbol->name));
        /* Either stage may have the initialiser. */
        reflect(work, partner && partner->initial_value.type ? partner : symbol,
                symbol->use_line || (partner && partner->use_line));
    }
    EACH_SYMBOL(symbol, work->compiled.reflections[GLSL_FRAGMENT]) {
        if (symbol->storage != GLSL_INPUT && !find_in_vertex_stage(work, symbol->storage, symbol)) {
            reflect(work, symbol, symbol->use_line != 0);
        }
    }
    return (kiln_interface){work->inputs.items,   work->inputs.count, work->uniforms.items,
                            work->uniforms.count, work->blocks.items, work->blocks.count};
}

static void check_across_stages(linker *work) {
    EACH_SYMBOL(symbol, work->compiled.reflections[GLSL_VERTEX]) {
        map_put(work->arena, &work->vertex_symbols,
                symbol_key(symbol->storage, symbol->block, symbol->name), symbol);
    }
    if (work->compiled.reflections[GLSL_VERTEX].es !=
        work->compiled.reflections[GLSL_FRAGMENT].es) {
        *list_add(work->arena, &work->result->messages) = (glsl_message){
            CODE_GLSL_LINK, GLSL_FRAGMENT, 1, NULL,
            "one stage is GLSL ES and the other is not; give both the same kind of #version"};
    }
    glsl_pair pair = {work->arena, work->texts, &work->compiled,
                      .messages = &work->result->messages};
    kiln_table unrelated = glsl_check_varyings(&pair);
    check_uniforms(work, &pair);
    if (!glsl_first_error(work->result)) {
        read_link_log(work, &unrelated);
    }
    glsl_check_budgets(&pair);
}

glsl_program glsl_link(kiln_arena *arena, const char *vertex, const char *fragment) {
    glsl_program program = {0};
    linker work = {.arena = arena, .texts = {vertex, fragment}, .result = &program};
    work.compiled = glsl_stages_compile(arena, work.texts, &program.messages);
    if (work.compiled.reflected) {
        check_across_stages(&work);
    }
    if (vertex && fragment && !work.compiled.linked && !glsl_first_error(&program)) {
        *list_add(arena, &program.messages) =
            (glsl_message){.code = CODE_GLSL_LINK, .text = "glslang refuses the program"};
    }
    program.linked = work.compiled.linked && !glsl_first_error(&program);
    if (program.linked) {
        program.reflection = reflect_program(&work);
        for (int i = 0; i < GLSL_STAGE_COUNT; i++) {
            uint32_t version = work.compiled.reflections[i].version;
            program.version = version > program.version ? version : program.version;
        }
    }
    return program;
}
