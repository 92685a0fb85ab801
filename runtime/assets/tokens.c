#include "runtime/assets/tokens.h"

#define DIGITS "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"

static const char *skip_blanks(const char *at, bool *directive) {
    for (;;) {
        if (at[0] == '/' && at[1] == '/') {
            at += strcspn(at, "\n");
        } else if (at[0] == '/' && at[1] == '*') {
            const char *end = strstr(at + 2, "*/");
            at = end ? end + 2 : at + strlen(at);
        } else if (at[0] == '\\' && (at[1] == '\n' || (at[1] == '\r' && at[2] == '\n'))) {
            at += at[1] == '\n' ? 2 : 3;
        } else if (at[0] && strchr(" \t\r\n\v\f", at[0])) {
            *directive &= at[0] != '\n';
            at++;
        } else {
            return at;
        }
    }
}

bool kiln_token_next(kiln_token *token) {
    const char *at = skip_blanks(token->text + token->length, &token->directive);
    token->text = at;
    token->directive |= at[0] == '#';
    token->word = at[0] && strchr(LETTERS, at[0]);
    if (token->word) {
        token->length = strspn(at, LETTERS DIGITS);
    } else if (at[0] >= '0' && at[0] <= '9') {
        token->length = strspn(at, LETTERS DIGITS ".");
    } else {
        token->length = at[0] == '#' && at[1] == '#' ? 2 : at[0] != 0;
    }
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
