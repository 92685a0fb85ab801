#include "compiler/glsl/pair.h"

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

glsl_declared glsl_pair_declared(const glsl_pair *pair, glsl_stage stage,
                                 const glsl_symbol *symbol) {
    return glsl_find_declared(&pair->stages->rules[stage], symbol->block, symbol->name);
}

void glsl_pair_report(glsl_pair *pair, report_code code, glsl_stage stage,
                      const glsl_symbol *symbol, const char *format, ...) {
    uint32_t *count =
        code_table[code].severity == SEVERITY_WARNING ? &pair->warning_count : &pair->error_count;
    if ((*count)++ >= GLSL_MAX_MESSAGES) {
        return;
    }
    const char *member = strrchr(symbol->name, '.');
    const char *name = member ? member + 1 : symbol->name;
    const char *word = arena_slice(pair->arena, name, kiln_word_length(name));
    uint32_t line = symbol->use_line ? line_of_use(pair->texts[stage], symbol->use_line, word)
                                     : glsl_pair_declared(pair, stage, symbol).line;
    va_list arguments;
    va_start(arguments, format);
    *list_add(pair->arena, pair->messages) =
        (glsl_message){code, stage, line, word, arena_format_list(pair->arena, format, arguments)};
    va_end(arguments);
}

bool glsl_pair_agree(glsl_pair *pair, report_code code, const glsl_symbol *symbol,
                     const char *in_fragment, const char *in_vertex) {
    if (strcmp(in_fragment, in_vertex) == 0) {
        return true;
    }
    glsl_pair_report(pair, code, GLSL_FRAGMENT, symbol,
                     "the %s \"%s\" is %s in the fragment stage, but %s in the vertex stage",
                     symbol->storage == GLSL_INPUT ? "input" : "uniform", symbol->name, in_fragment,
                     in_vertex);
    return false;
}

static const char *full_type(const glsl_pair *pair, const glsl_symbol *symbol) {
    return symbol->array_size
               ? arena_format(pair->arena, "%s[%u]", symbol->type, symbol->array_size)
               : symbol->type;
}

bool glsl_pair_agree_on_type(glsl_pair *pair, const glsl_symbol *fragment,
                             const glsl_symbol *vertex) {
    return glsl_pair_agree(pair, CODE_GLSL_LINK, fragment, full_type(pair, fragment),
                           full_type(pair, vertex));
}
