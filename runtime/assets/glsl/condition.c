/* The expression of an #if, in which a value may be one that only the driver knows. */
#include "runtime/assets/glsl/preprocessor.h"

#include "runtime/base/checked.h"

#include <stdlib.h>

typedef struct value {
    int64_t number;
    bool unknown;
} value;

typedef struct parser {
    const kiln_preprocessor *preprocessor;
    const kiln_token *tokens;
    size_t next, count;
    unsigned depth;
    bool malformed;
} parser;

static const value unknown = {.unknown = true};

/* The binary operators, from those that bind least. */
static const char *const levels[] = {"||",    "&&",        "|",     "^",   "&",
                                     "== !=", "< > <= >=", "<< >>", "+ -", "* / %"};

static const kiln_token *peek(const parser *at) {
    static const kiln_token end = {.text = ""};
    return at->next < at->count && !at->malformed ? &at->tokens[at->next] : &end;
}

static bool accept(parser *at, const char *text) {
    bool found = kiln_token_is(peek(at), text);
    at->next += found;
    return found;
}

static value is_defined(const kiln_preprocessor *self, const kiln_token *name) {
    const kiln_macro *macro = kiln_macro_find(self, name);
    if (kiln_token_is_one_of(name, "__LINE__ __FILE__ __VERSION__")) {
        return (value){.number = 1};
    }
    return (value){macro && macro->current,
                   kiln_is_driver_macro(self, name) || kiln_macro_is_uncertain(macro)};
}

static value read_defined(parser *at) {
    bool enclosed = accept(at, "(");
    const kiln_token *name = peek(at);
    at->next++;
    at->malformed |= !kiln_word_length(name->text) || (enclosed && !accept(at, ")"));
    return is_defined(at->preprocessor, name);
}

static value read_name_or_number(parser *at) {
    const kiln_token *token = peek(at);
    at->next++;
    if (kiln_word_length(token->text)) {
        return (value){.unknown = kiln_is_driver_macro(at->preprocessor, token)};
    }
    char *end;
    uint64_t number = strtoull(token->text, &end, 0);
    at->malformed |= end == token->text;
    end += *end == 'u' || *end == 'U';
    at->malformed |= end != token->text + token->length;
    return (value){.number = (int64_t)number};
}

static value read_binary(parser *at, size_t lowest);

static value read_unary(parser *at) {
    value result;
    at->malformed |= ++at->depth > KILN_MAX_NESTING;
    const kiln_token *first = peek(at);
    if (accept(at, "(")) {
        result = read_binary(at, 0);
        at->malformed |= !accept(at, ")");
    } else if (accept(at, "!") || accept(at, "~") || accept(at, "-") || accept(at, "+")) {
        result = read_unary(at);
        uint64_t bits = (uint64_t)result.number;
        char sign = first->text[0];
        result.number = (int64_t)(sign == '!'   ? !bits
                                  : sign == '~' ? ~bits
                                  : sign == '-' ? 0 - bits
                                                : bits);
    } else {
        result = accept(at, "defined") ? read_defined(at) : read_name_or_number(at);
    }
    at->depth--;
    return result;
}

/* What has no result, such as a division by zero, is the driver's to report. */
static value calculate(const kiln_token *symbol, int64_t a, int64_t b) {
    uint64_t left = (uint64_t)a;
    uint64_t right = (uint64_t)b;
    bool or_equal = symbol->length == 2 && symbol->text[1] == '=';
    if (kiln_token_is_one_of(symbol, "<< >>")) {
        return right > 63
                   ? unknown
                   : (value){.number = symbol->text[0] == '<' ? (int64_t)(left << right) : a >> b};
    }
    switch (symbol->text[0]) {
    case '|':
        return (value){.number = a | b};
    case '^':
        return (value){.number = a ^ b};
    case '&':
        return (value){.number = a & b};
    case '=':
        return (value){.number = a == b};
    case '!':
        return (value){.number = a != b};
    case '<':
        return (value){.number = or_equal ? a <= b : a < b};
    case '>':
        return (value){.number = or_equal ? a >= b : a > b};
    case '+':
        return (value){.number = (int64_t)(left + right)};
    case '-':
        return (value){.number = (int64_t)(left - right)};
    case '*':
        return (value){.number = (int64_t)(left * right)};
    default:
        return b == 0 || a == INT64_MIN ? unknown
                                        : (value){.number = symbol->text[0] == '/' ? a / b : a % b};
    }
}

static value apply(const kiln_token *symbol, value a, value b) {
    if (kiln_token_is_one_of(symbol, "|| &&")) {
        /* One side can settle it, whatever the driver makes of the other. */
        bool settles = symbol->text[0] == '|';
        if ((!a.unknown && (a.number != 0) == settles) ||
            (!b.unknown && (b.number != 0) == settles)) {
            return (value){.number = settles};
        }
        return (value){!settles, a.unknown || b.unknown};
    }
    return a.unknown || b.unknown ? unknown : calculate(symbol, a.number, b.number);
}

static value read_binary(parser *at, size_t lowest) {
    value result = read_unary(at);
    for (;;) {
        const kiln_token *symbol = peek(at);
        size_t level = lowest;
        while (level < KILN_COUNT(levels) && !kiln_token_is_one_of(symbol, levels[level])) {
            level++;
        }
        if (level == KILN_COUNT(levels)) {
            return result;
        }
        at->next++;
        result = apply(symbol, result, read_binary(at, level + 1));
    }
}

static value evaluate_expression(kiln_preprocessor *self, kiln_token word) {
    kiln_buffer tokens = {0};
    bool verbatim = self->verbatim;
    self->unsure = self->verbatim = false;
    kiln_expand_rest(self, word, &tokens);
    parser at = {self, tokens.data, .count = kiln_token_count(&tokens)};
    value result = read_binary(&at, 0);
    result.unknown |= at.malformed || at.next != at.count || self->unsure || self->verbatim;
    self->verbatim = verbatim;
    kiln_buffer_free(&tokens, &self->arena.allocator);
    return result;
}

kiln_truth kiln_condition_evaluate(kiln_preprocessor *self, kiln_token word) {
    value result = unknown;
    kiln_token name = word;
    if (kiln_token_is_one_of(&word, "if elif")) {
        result = evaluate_expression(self, word);
    } else if (kiln_token_next_on_line(&name) && name.word && !kiln_token_next_on_line(&name)) {
        result = is_defined(self, &name);
        result.number ^= kiln_token_is(&word, "ifndef");
    }
    return result.unknown ? KILN_UP_TO_DRIVER : result.number ? KILN_ALWAYS : KILN_NEVER;
}
