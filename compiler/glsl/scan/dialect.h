/* Which GLSL a text says that it is. */
#ifndef COMPILER_GLSL_SCAN_DIALECT_H
#define COMPILER_GLSL_SCAN_DIALECT_H

#include "runtime/assets/glsl/tokens.h"

typedef struct glsl_dialect {
    uint32_t version; /* 110 if it does not say */
    bool es, compatibility;
    bool plain;              /* desktop GLSL with no profile or the core one, properly stated */
    uint32_t line;           /* of a #version that comes first, or 0 */
    const char *start, *end; /* of that directive; else both are the text's start */
} glsl_dialect;

glsl_dialect glsl_dialect_of(const char *text);

/* Whether it is at least the first version or, for ES, the second. */
static inline bool glsl_dialect_from(const glsl_dialect *dialect, uint32_t version, uint32_t es) {
    return dialect->version >= (dialect->es ? es : version);
}

/* Whether the text has no macro or conditional left. */
bool glsl_is_settled(const char *text);

/* Whether, in this version, the word is only in the compatibility profile. */
bool glsl_needs_compatibility(const glsl_dialect *dialect, const kiln_token *word);

/* Whether the word is texture2D or one of its kin. */
bool glsl_is_old_lookup(const kiln_token *word);

/* The token after `token`; its length is 0 at the end. */
static inline kiln_token glsl_peek(kiln_token token) {
    kiln_token_next(&token);
    return token;
}

static inline bool glsl_is_symbol(const kiln_token *token, const char *symbols) {
    return token->length == 1 && strchr(symbols, token->text[0]);
}

/* Whether `token` is the name in a declaration. No other word follows a word but after a keyword.
 */
bool glsl_is_declared_name(const kiln_token *previous, const kiln_token *token);

uint64_t glsl_key_of(const kiln_token *word, uint64_t seed);

#endif
