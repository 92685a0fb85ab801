#include "runtime/assets/tokens.h"

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool starts_word(char c) {
    return c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

size_t kiln_word_length(const char *text) {
    size_t length = 0;
    while (starts_word(text[length]) || (length > 0 && is_digit(text[length]))) {
        length++;
    }
    return length;
}

static const char *skip_blanks(const char *at, bool *new_line) {
    for (const char *end;;) {
        if (at[0] == ' ' || (at[0] >= '\t' && at[0] <= '\r')) {
            *new_line |= *at++ == '\n';
        } else if (at[0] == '/' && at[1] == '/') {
            at += strcspn(at, "\n");
        } else if (at[0] == '/' && at[1] == '*' && (end = strstr(at + 2, "*/"))) {
            at = end + 2;
        } else if (at[0] == '\\' && (at[1] == '\n' || (at[1] == '\r' && at[2] == '\n'))) {
            at += at[1] == '\n' ? 2 : 3;
        } else {
            return at;
        }
    }
}

/* Of a token that is no word. */
static size_t other_length(const char *at) {
    size_t length = 1;
    if (is_digit(at[0])) {
        while (is_digit(at[length]) || starts_word(at[length]) || at[length] == '.') {
            length++;
        }
        return length;
    }
    if (at[0] == '"') {
        length += strcspn(at + 1, "\"\n");
        return at[length] == '"' ? length + 1 : 1;
    }
    if (at[0] == '/' && at[1] == '*') {
        return strlen(at);
    }
    return at[0] == '#' && at[1] == '#' ? 2 : at[0] != 0;
}

bool kiln_token_next(kiln_token *token) {
    token->starts_line = token->length == 0;
    const char *at = skip_blanks(token->text + token->length, &token->starts_line);
    token->text = at;
    token->directive = token->starts_line ? at[0] == '#' : token->directive;
    token->word = starts_word(at[0]);
    token->length = token->word ? kiln_word_length(at) : other_length(at);
    return token->length > 0;
}

bool kiln_token_is_one_of(const kiln_token *token, const char *words) {
    while (*words) {
        size_t length = strcspn(words, " ");
        if (length == token->length && memcmp(words, token->text, length) == 0) {
            return true;
        }
        words += length + (words[length] == ' ');
    }
    return false;
}

unsigned kiln_token_nest(const kiln_token *token, unsigned depth) {
    char symbol = token->text[0];
    if (symbol == '{' || symbol == '(') {
        return depth + 1;
    }
    return (symbol == '}' || symbol == ')') && depth > 0 ? depth - 1 : depth;
}
