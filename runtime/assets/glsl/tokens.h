/* The GLSL scanner, for the runtime and the compiler. */
#ifndef KILN_ASSETS_GLSL_TOKENS_H
#define KILN_ASSETS_GLSL_TOKENS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* Zeroed but for `text`, it is before the first token. */
typedef struct kiln_token {
    const char *text;
    size_t length;
    uint32_t line;    /* from 1 */
    uint8_t spaces;   /* before it on its line; at least 1 after a comment */
    bool word;        /* an identifier or a keyword */
    bool directive;   /* on a preprocessor line */
    bool starts_line; /* a line break within a comment does not count */
} kiln_token;

/* Moves to the next word, number, operator, quoted path or other byte, past comments. A comment
 * that is never closed is the last token. False at the end. */
bool kiln_token_next(kiln_token *token);

/* The same, but at the end of the line it stays where it is. */
bool kiln_token_next_on_line(kiln_token *token);

/* The length of the word at `text`, or 0. */
size_t kiln_word_length(const char *text);

static inline bool kiln_token_is(const kiln_token *token, const char *text) {
    return strlen(text) == token->length && memcmp(token->text, text, token->length) == 0;
}

/* `words` are separated by spaces. */
bool kiln_token_is_one_of(const kiln_token *token, const char *words);

/* The depth in braces and parentheses after the token. */
unsigned kiln_token_nest(const kiln_token *token, unsigned depth);

/* How much of it a message shows, for "%.*s". */
static inline int kiln_token_shown(const kiln_token *token) {
    return (int)(token->length < 64 ? token->length : 64);
}

#endif
