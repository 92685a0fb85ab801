#include "runtime/assets/glsl/uniforms.h"

#include "runtime/assets/glsl/es_names.h"
#include "runtime/assets/glsl/tokens.h"

/* Whether the token is the word that `text` starts with. */
static bool starts(const kiln_token *token, const char *text) {
    return token->word && token->length == kiln_word_length(text) &&
           memcmp(token->text, text, token->length) == 0;
}

bool kiln_same_root(const char *a, const char *b) {
    size_t length = kiln_word_length(a);
    return length == kiln_word_length(b) && memcmp(a, b, length) == 0;
}

static bool initialises(const char *glsl, const char *name) {
    unsigned depth = 0;
    bool named = false; /* the last word outside brackets */
    for (kiln_token token = {.text = glsl}; kiln_token_next(&token);) {
        if (token.directive) {
            continue;
        }
        depth = kiln_token_nest(&token, depth) + kiln_token_is(&token, "[");
        depth -= depth > 0 && kiln_token_is(&token, "]");
        if (depth == 0 && named && kiln_token_is(&token, "=")) {
            return true;
        }
        named = depth == 0 && token.word ? starts(&token, name) : named;
    }
    return false;
}

bool kiln_glsl_initialises(const kiln_program_info *program, const char *name) {
    return initialises(program->vertex.glsl, name) || initialises(program->fragment.glsl, name);
}

/* A word in a macro may end up after a dot. */
static bool has_member(const char *glsl, const char *member, bool selected) {
    bool after_dot = false;
    for (kiln_token token = {.text = glsl}; kiln_token_next(&token);) {
        if ((!selected || after_dot || token.directive) && starts(&token, member)) {
            return true;
        }
        after_dot = kiln_token_is(&token, ".");
    }
    return false;
}

static bool has_members(const kiln_program_info *program, const char *name, bool selected) {
    kiln_es_name buffer;
    name = kiln_es_spell(program, name, &buffer);
    for (const char *dot = strchr(name, '.'); dot; dot = strchr(dot + 1, '.')) {
        if (!has_member(program->vertex.glsl, dot + 1, selected) &&
            !has_member(program->fragment.glsl, dot + 1, selected)) {
            return false;
        }
    }
    return true;
}

bool kiln_glsl_names_members(const kiln_program_info *program, const char *name) {
    return has_members(program, name, false);
}

bool kiln_glsl_selects_members(const kiln_program_info *program, const char *name) {
    return has_members(program, name, true);
}
