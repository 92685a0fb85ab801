/* UTF-8, and users' text on its way into messages. */
#ifndef COMPILER_SUPPORT_TEXT_H
#define COMPILER_SUPPORT_TEXT_H

#include "compiler/support/memory.h"

/* The length of the well-formed character at `text`, which a NUL ends somewhere; else 0. */
size_t utf8_decode(const char *text, uint32_t *codepoint);
bool utf8_valid(const char *text);

static inline bool utf8_continues(char byte) {
    return (byte & 0xC0) == 0x80;
}

/* The size of the UTF-8 byte-order mark that `text` starts with, or 0. */
size_t text_mark_size(const char *text);
/* "UTF-16" or "UTF-32" if the bytes start as such text does, else NULL. */
const char *text_wide_encoding(const char *bytes, size_t size);

/* `text` with each malformed byte written as \xNN, which makes it fit for JSON. */
const char *text_as_utf8(kiln_arena *arena, const char *text);
/* The same, and with escapes for the characters that would steer a terminal or a CI log. */
const char *text_printable(kiln_arena *arena, const char *text);
/* Printed JSON with those characters as \u escapes, which leaves its meaning as it is. */
const char *text_printable_json(kiln_arena *arena, const char *json);
/* The columns that printable text takes on a terminal. */
size_t text_width(const char *text);

/* With accents joined to their letters (NFC), where macOS stores them apart. It may be `text`
 * itself, as it is if that is not UTF-8. */
const char *text_composed(kiln_arena *arena, const char *text);
/* Equal for texts that differ only in composition or letter case, beyond ASCII too. */
uint64_t text_caseless_hash(const char *text);

bool text_is_ascii(const char *text);

/* Whether `text` ends in `suffix`, in any ASCII letter case. */
bool text_ends_with(const char *text, const char *suffix);

/* The search for what a misspelt `word` was meant to be. Set `word`, zero the rest, offer each
 * candidate, and read `best`, which stays NULL unless one came close. */
typedef struct suggestion {
    const char *word;
    const char *best;
    uint32_t distance;
} suggestion;

/* A run makes no more offers from long lists than this, so that many mistakes stay cheap. */
#define SUGGESTION_BUDGET 500000

void suggestion_offer(suggestion *search, const char *candidate);
/* `; did you mean "BEST"?`, or "". */
const char *suggestion_text(kiln_arena *arena, const suggestion *search);

#endif
