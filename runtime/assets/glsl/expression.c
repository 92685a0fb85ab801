#include "runtime/assets/glsl/expression.h"

#include "runtime/base/checked.h"

#include <stdlib.h>

enum {
    MOST_NESTING = 256
};

typedef struct value {
    int64_t number;
    bool unknown;
} value;

typedef struct parser {
    const kiln_expression_names *names;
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

static value look_up(const parser *at, const kiln_token *name, bool defined) {
    value result = unknown;
    result.unknown =
        !at->names || !at->names->look_up(at->names->user, name, defined, &result.number);
    return result;
}

static value read_defined(parser *at) {
    bool enclosed = accept(at, "(");
    const kiln_token *name = peek(at);
    at->next++;
    at->malformed |= !kiln_word_length(name->text) || (enclosed && !accept(at, ")"));
    return look_up(at, name, true);
}

static value read_name_or_number(parser *at) {
    const kiln_token *token = peek(at);
    at->next++;
    if (kiln_word_length(token->text)) {
        return look_up(at, token, false);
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
    at->malformed |= ++at->depth > MOST_NESTING;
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

/* A division by zero, or a shift that is too long, has no known result. */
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
        /* One side can settle it, whatever the other is. */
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

bool kiln_expression_evaluate(const kiln_token *tokens, size_t count,
                              const kiln_expression_names *names, int64_t *number) {
    parser at = {names, tokens, .count = count};
    value result = read_binary(&at, 0);
    *number = result.number;
    return !result.unknown && !at.malformed && at.next == count;
}
