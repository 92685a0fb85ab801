#include "compiler/support/text.h"

#include "runtime/base/hash.h"
#include "runtime/base/utf8.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <utf8proc.h>

enum {
    LONGEST_ESCAPE = 4, /* for each byte that it stands for */
    LONGEST_SUGGESTION = 128
};

size_t utf8_decode(const char *text, uint32_t *codepoint) {
    size_t length = 0;
    uint32_t found = kiln_utf8_next(text, SIZE_MAX, &length);
    *codepoint = found == KILN_UTF8_MALFORMED ? (uint8_t)text[0] : found;
    return found == KILN_UTF8_MALFORMED ? 0 : length;
}

bool utf8_valid(const char *text) {
    uint32_t codepoint = 0;
    for (size_t length = 0; *text; text += length) {
        length = utf8_decode(text, &codepoint);
        if (length == 0) {
            return false;
        }
    }
    return true;
}

/* Steps over one character, or one malformed byte, which it gives as it is. */
static uint32_t next_character(const char **text) {
    uint32_t codepoint = 0;
    size_t length = utf8_decode(*text, &codepoint);
    *text += length ? length : 1;
    return codepoint;
}

size_t text_mark_size(const char *text) {
    return strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

const char *text_wide_encoding(const char *bytes, size_t size) {
    if (size < 4) {
        return size == 2 && memcmp(bytes, "\xFF\xFE", 2) == 0 ? "UTF-16" : NULL;
    }
    bool zero[4] = {!bytes[0], !bytes[1], !bytes[2], !bytes[3]};
    if ((zero[0] && zero[1] && !zero[3]) || (!zero[0] && zero[2] && zero[3])) {
        return "UTF-32";
    }
    bool marked = memcmp(bytes, "\xFF\xFE", 2) == 0 || memcmp(bytes, "\xFE\xFF", 2) == 0;
    bool alternates = zero[0] != zero[1] && zero[0] == zero[2] && zero[1] == zero[3];
    return marked || alternates ? "UTF-16" : NULL;
}

/* Control characters, and those that reorder or break a line unseen. */
static bool steers(uint32_t codepoint) {
    return codepoint < 0x20 || (codepoint >= 0x7F && codepoint < 0xA0) || codepoint == 0xFEFF ||
           (codepoint >= 0x2028 && codepoint <= 0x202E) ||
           (codepoint >= 0x2066 && codepoint <= 0x2069);
}

/* GitHub's runner obeys "::" at the start of a line, and "##[" anywhere in one. */
static bool starts_command(const char *line, const char *at) {
    return (at[0] == '#' && at[1] == '#' && at[2] == '[') ||
           (at == line && at[0] == ':' && at[1] == ':');
}

static const char *escaped(kiln_arena *arena, const char *text, bool for_terminal) {
    char *result = arena_new(arena, char, strlen(text) * LONGEST_ESCAPE + 1);
    const char *line = text + strspn(text, " ");
    for (char *end = result; *text;) {
        uint32_t codepoint = 0;
        size_t length = utf8_decode(text, &codepoint);
        if (length > 0 && !(for_terminal && (steers(codepoint) || starts_command(line, text)))) {
            end = mempcpy(end, text, length);
        } else if (codepoint == '\n') {
            end = stpcpy(end, "\\n");
        } else {
            end += sprintf(end, length > 1 ? "\\u%04X" : "\\x%02X", codepoint);
        }
        text += length ? length : 1;
    }
    return result;
}

const char *text_as_utf8(kiln_arena *arena, const char *text) {
    return utf8_valid(text) ? text : escaped(arena, text, false);
}

const char *text_printable(kiln_arena *arena, const char *text) {
    return escaped(arena, text, true);
}

const char *text_printable_json(kiln_arena *arena, const char *json) {
    char *result = arena_new(arena, char, strlen(json) * strlen("\\u007F") + 1);
    for (char *end = result; *json;) {
        const char *start = json;
        uint32_t codepoint = next_character(&json);
        if ((codepoint >= ' ' && steers(codepoint)) || starts_command(NULL, start)) {
            end += sprintf(end, "\\u%04x", codepoint);
        } else {
            end = mempcpy(end, start, (size_t)(json - start));
        }
    }
    return result;
}

size_t text_width(const char *text) {
    size_t width = 0;
    while (*text) {
        width += (size_t)utf8proc_charwidth((utf8proc_int32_t)next_character(&text));
    }
    return width;
}

bool text_is_ascii(const char *text) {
    while (*text && !(*text & 0x80)) {
        text++;
    }
    return !*text;
}

const char *text_composed(kiln_arena *arena, const char *text) {
    if (text_is_ascii(text) || !utf8_valid(text)) {
        return text;
    }
    char *composed = must(utf8proc_NFC((const utf8proc_uint8_t *)text));
    text = arena_text(arena, composed);
    free(composed);
    return text;
}

uint64_t text_caseless_hash(const char *text) {
    kiln_arena arena = {0};
    uint64_t hash = 0;
    utf8proc_int32_t lower[32];
    for (text = text_composed(&arena, text); *text;) {
        size_t count = 0;
        for (; *text && count < sizeof lower / sizeof *lower; count++) {
            lower[count] = (unsigned char)*text < 0x80
                               ? tolower(*text++)
                               : utf8proc_tolower((utf8proc_int32_t)next_character(&text));
        }
        hash = kiln_hash(lower, count * sizeof *lower, hash);
    }
    kiln_arena_free(&arena);
    return hash;
}

bool text_ends_with(const char *text, const char *suffix) {
    size_t length = strlen(text);
    size_t suffix_length = strlen(suffix);
    return length >= suffix_length && strcasecmp(text + length - suffix_length, suffix) == 0;
}

static uint32_t least(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Insertions, removals, changes and swaps of neighbours; letter case is free. */
static uint32_t edit_distance(const char *a, uint32_t a_length, const char *b, uint32_t b_length) {
    uint32_t rows[3][LONGEST_SUGGESTION + 1] = {0};
    for (uint32_t j = 0; j <= b_length; j++) {
        rows[0][j] = j;
    }
    for (uint32_t i = 1; i <= a_length; i++) {
        uint32_t *row = rows[i % 3];
        const uint32_t *above = rows[(i + 2) % 3];
        const uint32_t *two_above = rows[(i + 1) % 3];
        row[0] = i;
        for (uint32_t j = 1; j <= b_length; j++) {
            row[j] = least(least(above[j], row[j - 1]) + 1,
                           above[j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1])) {
                row[j] = least(row[j], two_above[j - 2] + 1);
            }
        }
    }
    return rows[a_length % 3][b_length];
}

void suggestion_offer(suggestion *search, const char *candidate) {
    uint32_t length = (uint32_t)strnlen(search->word, LONGEST_SUGGESTION);
    uint32_t candidate_length = (uint32_t)strnlen(candidate, LONGEST_SUGGESTION);
    if (length == LONGEST_SUGGESTION || candidate_length == LONGEST_SUGGESTION) {
        return;
    }
    uint32_t allowed = length < 2 ? 0 : length < 7 ? 1 : length < 16 ? 2 : 3;
    /* "duration" for "duration_ms" is close, however long the rest. */
    bool shortened = length >= 4 && strncasecmp(search->word, candidate, length) == 0;
    if (!shortened &&
        (length > candidate_length + allowed || candidate_length > length + allowed)) {
        return;
    }
    uint32_t distance = edit_distance(search->word, length, candidate, candidate_length);
    if ((distance <= allowed || shortened) && (!search->best || distance < search->distance)) {
        search->best = candidate;
        search->distance = distance;
    }
}

const char *suggestion_text(kiln_arena *arena, const suggestion *search) {
    return search->best ? arena_format(arena, "; did you mean \"%s\"?", search->best) : "";
}
