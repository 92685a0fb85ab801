/* Just enough of a GLSL scanner to find declarations. */
#ifndef KILN_RENDER_TOKENS_H
#define KILN_RENDER_TOKENS_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

/* Zeroed but for `text`, it is before the first token. */
typedef struct kiln_token {
    const char *text;
    size_t length;
    bool word;      /* an identifier or a keyword */
    bool directive; /* on a preprocessor line */
} kiln_token;

/* Moves to the next word, number or other single character, past comments. False at the end. */
bool kiln_token_next(kiln_token *token);

static inline bool kiln_token_is(const kiln_token *token, const char *text) {
    return strncmp(token->text, text, token->length) == 0 && text[token->length] == '\0';
}

#endif
