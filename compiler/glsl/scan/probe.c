#include "compiler/glsl/scan/probe.h"

#include "compiler/glsl/scan/adapt.h"
#include "compiler/glsl/scan/dialect.h"
#include "compiler/glsl/scan/editor.h"

/* The generator's time grows with the square of the number of different constants. So in a text
 * with many numbers, those that cannot shape the interface become 1. */
enum {
    MANY_NUMBERS = 1024,
    NUMBERS_KEPT_IN_TABLE = 64
};

typedef struct rewriter {
    glsl_editor editor;
    bool faithful;
    kiln_token token, previous;
    unsigned depth;       /* in braces and parentheses */
    unsigned table_depth; /* within the list of an array's elements, or 0 */
    bool in_function, in_uniform;
    uint32_t table_numbers;
} rewriter;

static void replace(rewriter *work, const kiln_token *token, const char *text) {
    glsl_edit(&work->editor, token->text, token->length, text);
    work->faithful = false;
}

static void read_word(rewriter *work) {
    const kiln_token *token = &work->token;
    kiln_token next = *token;
    work->in_uniform |= kiln_token_is(token, "uniform");
    if (kiln_token_is_one_of(token, "return discard break continue")) {
        /* Code after a jump would be dropped, yet its uniforms are active. */
        glsl_edit(&work->editor, token->text, 0, "if (false); else ");
    } else if (kiln_token_is(token, "ftransform") && kiln_token_next(&next) &&
               kiln_token_is(&next, "(")) {
        replace(work, token, "");
        replace(work, &next, "(gl_Vertex");
    }
}

static bool is_number(const kiln_token *token) {
    char first = token->text[token->text[0] == '.' && token->length > 1];
    return first >= '0' && first <= '9';
}

static bool has_many_numbers(const char *text) {
    uint32_t count = 0;
    for (kiln_token token = {.text = text}; count <= MANY_NUMBERS && kiln_token_next(&token);) {
        count += is_number(&token);
    }
    return count > MANY_NUMBERS;
}

static void read_number(rewriter *work) {
    const kiln_token *token = &work->token;
    bool hexadecimal = token->length > 1 && (token->text[1] | 0x20) == 'x';
    bool whole = hexadecimal || !strchr(".eE", token->text[strspn(token->text, "0123456789")]);
    bool index = whole && (token->length < 4 || kiln_token_is(&work->previous, "case"));
    bool in_table = work->table_depth && ++work->table_numbers > NUMBERS_KEPT_IN_TABLE;
    if (!work->in_uniform && (in_table || (work->in_function && !index))) {
        bool is_unsigned = (token->text[token->length - 1] | 0x20) == 'u';
        replace(work, token, !whole ? "1." : is_unsigned ? "1u" : "1");
    }
}

static void read_symbol(rewriter *work) {
    char symbol = work->token.text[0];
    char before = work->previous.text[0];
    bool outside = work->depth == 0;
    work->depth = kiln_token_nest(&work->token, work->depth);
    if (!work->table_depth &&
        ((before == ']' && symbol == '(') || (before == '=' && symbol == '{'))) {
        work->table_depth = work->depth;
        work->table_numbers = 0;
    }
    work->table_depth = work->depth < work->table_depth ? 0 : work->table_depth;
    work->in_function = outside ? before == ')' && symbol == '{' : work->in_function && work->depth;
    work->in_uniform &= symbol != ';';
}

glsl_probe glsl_probe_of(kiln_arena *arena, const char *original) {
    const char *text = glsl_choose_profile(arena, original);
    rewriter work = {.editor.rest = text,
                     .faithful = text == original,
                     .token.text = text,
                     .previous.text = text};
    bool many_numbers = strlen(text) > MANY_NUMBERS && has_many_numbers(text);
    for (; kiln_token_next(&work.token); work.previous = work.token) {
        if (work.token.word) {
            read_word(&work);
        } else if (!work.token.directive && !is_number(&work.token)) {
            read_symbol(&work);
        } else if (!work.token.directive && many_numbers) {
            read_number(&work);
        }
    }
    return (glsl_probe){glsl_editor_finish(arena, &work.editor), work.faithful};
}
