#include "runtime/assets/glsl/tokens.h"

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

/* The end of the comment or line continuation at `at`, or NULL. */
static const char *skip_comment(const char *at) {
    if (at[0] == '/' && at[1] == '/') {
        return at + strcspn(at, "\n");
    }
    if (at[0] == '/' && at[1] == '*') {
        const char *close = strstr(at + 2, "*/");
        return close ? close + 2 : NULL;
    }
    if (at[0] == '\\' && (at[1] == '\n' || (at[1] == '\r' && at[2] == '\n'))) {
        return at + (at[1] == '\n' ? 2 : 3);
    }
    return NULL;
}

static const char *skip_blanks(const char *at, kiln_token *token) {
    token->spaces = 0;
    for (const char *end;;) {
        if (*at == '\n') {
            token->starts_line = true;
            token->line++;
            token->spaces = 0;
            at++;
        } else if (*at == ' ' || (*at >= '\t' && *at <= '\r')) {
            token->spaces = (uint8_t)(token->spaces + (token->spaces < UINT8_MAX));
            at++;
        } else if ((end = skip_comment(at))) {
            for (; at < end; at++) {
                token->line += *at == '\n';
            }
            token->spaces = token->spaces ? token->spaces : 1;
        } else {
            return at;
        }
    }
}

static size_t number_length(const char *at) {
    bool hexadecimal = at[0] == '0' && (at[1] | 0x20) == 'x';
    for (size_t length = 1;; length++) {
        char c = at[length];
        bool exponent_sign = (c == '+' || c == '-') && (at[length - 1] | 0x20) == 'e';
        if (!is_digit(c) && !starts_word(c) && c != '.' && (!exponent_sign || hexadecimal)) {
            return length;
        }
    }
}

static size_t operator_length(const char *at) {
    if (at[1] == at[0] && strchr("<>+-&|^#", at[0])) {
        return (at[0] == '<' || at[0] == '>') && at[2] == '=' ? 3 : 2;
    }
    return at[1] == '=' && strchr("<>+-&|^*/%=!", at[0]) ? 2 : 1;
}

/* Of a token that is no word. */
static size_t other_length(const char *at) {
    if (is_digit(at[0]) || (at[0] == '.' && is_digit(at[1]))) {
        return number_length(at);
    }
    if (at[0] == '"') {
        size_t length = 1 + strcspn(at + 1, "\"\n");
        return at[length] == '"' ? length + 1 : 1;
    }
    if (at[0] == '/' && at[1] == '*') {
        return strlen(at);
    }
    return at[0] ? operator_length(at) : 0;
}

bool kiln_token_next(kiln_token *token) {
    token->starts_line = token->length == 0;
    token->line += token->line == 0;
    const char *at = skip_blanks(token->text + token->length, token);
    token->text = at;
    token->directive = token->starts_line ? at[0] == '#' : token->directive;
    token->word = starts_word(at[0]);
    token->length = token->word ? kiln_word_length(at) : other_length(at);
    return token->length > 0;
}

bool kiln_token_next_on_line(kiln_token *token) {
    kiln_token next = *token;
    if (!kiln_token_next(&next) || next.starts_line) {
        return false;
    }
    *token = next;
    return true;
}

bool kiln_token_is_one_of(const kiln_token *token, const char *words) {
    size_t length = token->length;
    for (const char *at = words; length > 0 && (at = strchr(at, token->text[0])); at++) {
        if ((at == words || at[-1] == ' ') && strncmp(at, token->text, length) == 0 &&
            (at[length] == ' ' || at[length] == '\0') && !memchr(at, ' ', length)) {
            return true;
        }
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
