#include "compiler/glsl/link.h"

#include "compiler/glsl/log.h"
#include "compiler/glsl/stages.h"
#include "compiler/support/text.h"
#include "runtime/assets/glsl/tokens.h"
#include "runtime/base/hash.h"

#include <string.h>

typedef struct linker {
    kiln_arena *arena;
    const char *texts[GLSL_STAGE_COUNT];
    glsl_stages compiled;
    glsl_program *result;
    kiln_map vertex_symbols;
    LIST(kiln_variable) inputs;
    LIST(kiln_variable) uniforms;
    LIST(kiln_uniform_block) blocks;
} linker;

#define EACH_SYMBOL(symbol, stage)                                                                 \
    for (const glsl_symbol *symbol = (stage).symbols.items;                                        \
         symbol && symbol < (stage).symbols.items + (stage).symbols.count; symbol++)

static uint64_t symbol_key(glsl_storage storage, const char *block, const char *name) {
    return kiln_hash_text(name, kiln_hash_text(block, storage));
}

static const glsl_symbol *find_in_vertex_stage(const linker *work, glsl_storage storage,
                                               const glsl_symbol *like) {
    return kiln_map_get(&work->vertex_symbols, symbol_key(storage, like->block, like->name));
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

static bool has_said_enough(const linker *work) {
    return work->result->messages.count >= GLSL_MAX_MESSAGES && glsl_first_error(work->result);
}

/* SPIR-V has a line for each operation, so the word may be on another line of that statement. */
static uint32_t line_of_use(const char *text, uint32_t near, const char *word) {
    uint32_t found = 0;
    for (kiln_token token = {.text = text}; near && kiln_token_next(&token);) {
        found = !found && kiln_token_is(&token, word) ? token.line : found;
        if (!strchr(";{}", token.text[0])) {
            continue;
        }
        if (found && token.line >= near) {
            return found;
        }
        kiln_token next = token;
        if (kiln_token_next(&next) && next.line > near) {
            break;
        }
        found = 0;
    }
    return near;
}

static void add_message(linker *work, report_code code, glsl_stage stage, const glsl_symbol *symbol,
                        const char *text) {
    const char *member = strrchr(symbol->name, '.');
    const char *word = member ? member + 1 : symbol->name;
    *list_add(work->arena, &work->result->messages) = (glsl_message){
        code, stage, line_of_use(work->texts[stage], symbol->use_line, word), word, text};
}

static const char *full_type(linker *work, const glsl_symbol *symbol) {
    return symbol->array_size
               ? arena_format(work->arena, "%s[%u]", symbol->type, symbol->array_size)
               : symbol->type;
}

/* Reports a difference between a fragment stage's symbol and its partner in the vertex stage. */
static bool agree(linker *work, report_code code, const glsl_symbol *symbol, const char *fragment,
                  const char *vertex) {
    if (strcmp(fragment, vertex) == 0) {
        return true;
    }
    add_message(
        work, code, GLSL_FRAGMENT, symbol,
        arena_format(
            work->arena, "the %s \"%s\" is %s in the fragment stage, but %s in the vertex stage",
            symbol->storage == GLSL_INPUT ? "input" : "uniform", symbol->name, fragment, vertex));
    return false;
}

static void refuse_unwritten(linker *work, const glsl_symbol *input) {
    suggestion search = {.word = input->name};
    EACH_SYMBOL(output, work->compiled.reflections[GLSL_VERTEX]) {
        if (output->storage == GLSL_OUTPUT) {
            suggestion_offer(&search, output->name);
        }
    }
    add_message(work, CODE_GLSL_LINK, GLSL_FRAGMENT, input,
                arena_format(work->arena,
                             "the fragment stage reads the input \"%s\", but the vertex stage has "
                             "no output of that name%s",
                             input->name, suggestion_text(work->arena, &search)));
}

static void check_fragment_input(linker *work, const glsl_symbol *input) {
    const glsl_symbol *output = find_in_vertex_stage(work, GLSL_OUTPUT, input);
    if (!output && input->use_line) {
        refuse_unwritten(work, input);
    }
    if (output &&
        agree(work, CODE_GLSL_LINK, input, full_type(work, input), full_type(work, output))) {
        /* The format only asks this of inputs that are read, but some drivers ask it of all. */
        agree(work, input->use_line ? CODE_GLSL_LINK : CODE_GLSL_WARNING, input,
              input->interpolation, output->interpolation);
    }
}

static void check_fragment_stage(linker *work) {
    EACH_SYMBOL(symbol, work->compiled.reflections[GLSL_FRAGMENT]) {
        const glsl_symbol *partner = find_in_vertex_stage(work, GLSL_UNIFORM, symbol);
        if (has_said_enough(work)) {
            return;
        }
        if (symbol->storage == GLSL_INPUT) {
            check_fragment_input(work, symbol);
        } else if (symbol->storage == GLSL_UNIFORM && partner) {
            agree(work, CODE_GLSL_LINK, symbol, full_type(work, symbol), full_type(work, partner));
        }
    }
}

static void check_input_locations(linker *work) {
    const glsl_symbol *owners[KILN_MAX_ATTRIBUTES] = {0};
    EACH_SYMBOL(input, work->compiled.reflections[GLSL_VERTEX]) {
        if (input->storage != GLSL_INPUT || !input->use_line || input->location < 0 ||
            has_said_enough(work)) {
            continue;
        }
        uint32_t end = (uint32_t)input->location + input->location_count;
        for (uint32_t at = (uint32_t)input->location; at < end && at < KILN_MAX_ATTRIBUTES; at++) {
            if (owners[at]) {
                add_message(work, CODE_GLSL_LINK, GLSL_VERTEX, input,
                            arena_format(work->arena,
                                         "the inputs \"%s\" and \"%s\" share location %u; each "
                                         "needs its own",
                                         owners[at]->name, input->name, at));
                break;
            }
            owners[at] = input;
        }
    }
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
    kiln_map fragment_symbols = {0};
    EACH_SYMBOL(symbol, work->compiled.reflections[GLSL_FRAGMENT]) {
        if (symbol->storage != GLSL_INPUT) {
            map_put(work->arena, &fragment_symbols,
                    symbol_key(symbol->storage, symbol->block, symbol->name), symbol);
        }
    }
    EACH_SYMBOL(symbol, work->compiled.reflections[GLSL_VERTEX]) {
        const glsl_symbol *partner = kiln_map_get(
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
    check_fragment_stage(work);
    if (!glsl_first_error(work->result)) {
        glsl_read_link_log(work->arena, work->texts, work->compiled.link_log, true,
                           &work->result->messages);
    }
    check_input_locations(work);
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
