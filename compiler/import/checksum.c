#include "compiler/import/checksum.h"

#include "compiler/support/text.h"
#include "runtime/base/hash.h"

#include <cJSON.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WRITER "Written by manifestc"
#define CHECKSUM "; checksum "
#define SHEET "; sheet "
#define BLANK "0000000000000000"
#define DIGITS (sizeof BLANK - 1)

const char *checksum_of_sheet(kiln_arena *arena, const void *bytes, size_t size) {
    return arena_format(arena, SHEET "%016" PRIx64, kiln_hash(bytes, size, 0));
}

const char *checksum_description(kiln_arena *arena, bool first, const char *sheet) {
    return arena_format(arena, WRITER "%s%s", first ? CHECKSUM BLANK : "", sheet);
}

bool checksum_names_a_sheet(const char *description) {
    return strncmp(description, WRITER, strlen(WRITER)) == 0 && strstr(description, SHEET);
}

/* Where the checksum's digits are, or 0. */
static size_t find_digits(const char *text) {
    const char *found = strstr(text, WRITER CHECKSUM);
    const char *digits = found ? found + strlen(WRITER CHECKSUM) : "";
    return strspn(digits, "0123456789abcdef") == DIGITS ? (size_t)(digits - text) : 0;
}

static void compute(const char *text, size_t digits_at, char digits[DIGITS + 1]) {
    char *copy = must(strdup(text));
    memset(copy + digits_at, '0', DIGITS);
    char *start = copy + text_mark_size(copy);
    cJSON *root = cJSON_ParseWithOpts(start, NULL, true);
    char *compact = root ? must(cJSON_PrintUnformatted(root)) : NULL;
    snprintf(digits, DIGITS + 1, "%016" PRIx64, kiln_hash_text(compact, 0));
    cJSON_free(compact);
    cJSON_Delete(root);
    free(copy);
}

void checksum_seal(char *text) {
    size_t at = find_digits(text);
    char digits[DIGITS + 1];
    compute(text, at, digits);
    memcpy(text + at, digits, DIGITS);
}

checksum_state checksum_check(const char *text) {
    size_t at = find_digits(text);
    if (at == 0) {
        return CHECKSUM_NONE;
    }
    char digits[DIGITS + 1];
    compute(text, at, digits);
    return memcmp(text + at, digits, DIGITS) == 0 ? CHECKSUM_INTACT : CHECKSUM_EDITED;
}
