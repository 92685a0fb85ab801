#include "compiler/json/scan.h"

#include "compiler/support/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_CJSON_NUMBER = 63,
    LONGEST_QUOTED_WORD = 40
};

typedef struct scanner {
    const json_document *document;
    const char *at;
    const char *end;
    uint32_t line;
    const char *line_start; /* moved on by each continuation byte, so that columns are characters */
    char *blanked;
    uint32_t value_count;
} scanner;

static json_position position(const scanner *scan) {
    return (json_position){(uint32_t)(scan->at - scan->document->text), scan->line,
                           (uint32_t)(scan->at - scan->line_start) + 1};
}

KILN_PRINTF(4)
static bool fail_at(const scanner *scan, json_position at, report_code code, const char *format,
                    ...) {
    const json_document *document = scan->document;
    place where = {.file = document->file,
                   .line = at.line,
                   .column = at.column,
                   .text = document->text,
                   .offset = at.offset};
    va_list arguments;
    va_start(arguments, format);
    report_add_list(document->report, code, where, format, arguments);
    va_end(arguments);
    return false;
}

#define fail(scan, ...) fail_at(scan, position(scan), CODE_JSON_SYNTAX, __VA_ARGS__)

static bool fail_encoding(const scanner *scan) {
    return fail_at(scan, position(scan), CODE_ENCODING,
                   "byte 0x%02X is not valid UTF-8\n"
                   "save the file as UTF-8; it may be Latin-1 or Windows-1252 now",
                   (uint8_t)*scan->at);
}

static int word_length(const char *text) {
    int length = 0;
    while (length < LONGEST_QUOTED_WORD &&
           (isalnum((uint8_t)text[length]) || (text[length] && strchr("_+-.$", text[length])))) {
        length++;
    }
    return length;
}

/* Names the usual causes; any other mistake is described by what was expected. */
static bool fail_expecting(const scanner *scan, const char *expected) {
    const char *at = scan->at;
    uint32_t codepoint = 0;
    int length = (int)utf8_decode(at, &codepoint);
    if (at == scan->end) {
        return fail(scan, "the document ends where %s should be", expected);
    }
    if (length == 0) {
        return fail_encoding(scan);
    }
    if (at[0] == '#' || (at[0] == '/' && (at[1] == '/' || at[1] == '*'))) {
        return fail(scan, "JSON does not allow comments");
    }
    if (strncmp(at, "<<<<<<<", 7) == 0) {
        return fail(scan, "the document has an unresolved merge conflict");
    }
    if (at[0] == '\'' || (codepoint >= 0x2018 && codepoint <= 0x201D)) {
        return fail(scan, "JSON strings take straight double quotes, not %.*s", length, at);
    }
    if (codepoint <= ' ' || codepoint >= 0x7F) {
        return fail(scan, "expected %s, found the character U+%04X", expected, codepoint);
    }
    return fail(scan, "expected %s, found '%.*s'", expected, word_length(at) ? word_length(at) : 1,
                at);
}

static void skip_space(scanner *scan) {
    const char *at = scan->at;
    for (; *at == ' ' || *at == '\n' || *at == '\r' || *at == '\t'; at++) {
        if (*at == '\n' || (*at == '\r' && at[1] != '\n')) {
            scan->line++;
            scan->line_start = at + 1;
        }
    }
    scan->at = at;
}

static bool take(scanner *scan, char byte) {
    bool found = *scan->at == byte;
    scan->at += found;
    return found;
}

/* The value of the \uXXXX at `text`, or -1. */
static long code_unit(const char *text) {
    char digits[5] = {0};
    if (text[0] != '\\' || text[1] != 'u') {
        return -1;
    }
    for (int i = 0; i < 4; i++) {
        digits[i] = text[2 + i];
        if (!isxdigit((uint8_t)digits[i])) {
            return -1;
        }
    }
    return strtol(digits, NULL, 16);
}

static bool scan_escape(scanner *scan) {
    const char *at = scan->at;
    if (at[1] && strchr("\"\\/bfnrt", at[1])) {
        scan->at += 2;
        return true;
    }
    long unit = code_unit(at);
    if (unit < 0) {
        return fail(scan, "a backslash starts an escape, one of \\\" \\\\ \\/ \\b \\f \\n \\r \\t "
                          "and \\u with four hexadecimal digits\n"
                          "paths are written with forward slashes");
    }
    if (unit == 0) {
        return fail(scan, "\\u0000 is not allowed in a string");
    }
    bool surrogate = unit >= 0xD800 && unit <= 0xDFFF;
    if (surrogate && (unit >= 0xDC00 || (code_unit(at + 6) & ~0x3FFL) != 0xDC00)) {
        return fail(scan, "%.6s is a lone surrogate, half of a pair", at);
    }
    scan->at += surrogate ? 12 : 6;
    return true;
}

static bool scan_unusual_character(scanner *scan, json_position start) {
    uint32_t codepoint = 0;
    size_t length = utf8_decode(scan->at, &codepoint);
    if (length == 0) {
        return fail_encoding(scan);
    }
    if (scan->document->exported && codepoint && strchr("\t\n\r", (int)codepoint) && length == 1) {
        skip_space(scan);
        return true;
    }
    if (scan->at == scan->end || codepoint == '\n' || codepoint == '\r') {
        return fail_at(scan, start, CODE_JSON_SYNTAX,
                       "this string has no closing quote before the %s ends",
                       scan->at == scan->end ? "document" : "line");
    }
    if (codepoint < ' ') {
        return fail(scan, "a string may not hold the raw control character U+%04X", codepoint);
    }
    scan->at += length;
    scan->line_start += length - 1;
    return true;
}

static bool scan_string(scanner *scan) {
    json_position start = position(scan);
    scan->at++;
    while (true) {
        const uint8_t *at = (const uint8_t *)scan->at;
        while (*at >= ' ' && *at < 0x80 && *at != '"' && *at != '\\') {
            at++;
        }
        scan->at = (const char *)at;
        if (take(scan, '"')) {
            return true;
        }
        if (!(*at == '\\' ? scan_escape(scan) : scan_unusual_character(scan, start))) {
            return false;
        }
    }
}

static bool take_digits(scanner *scan) {
    const char *start = scan->at;
    while (*scan->at >= '0' && *scan->at <= '9') {
        scan->at++;
    }
    return scan->at > start;
}

/* What is wrong with the number that this steps over, or NULL. */
static const char *take_number(scanner *scan) {
    take(scan, '-');
    const char *digits = scan->at;
    if (!take_digits(scan)) {
        return "it starts with a digit, or with a minus sign and a digit";
    }
    if (digits[0] == '0' && scan->at > digits + 1) {
        return "leading zeros are not allowed";
    }
    if (take(scan, '.') && !take_digits(scan)) {
        return "a digit must follow the point";
    }
    if (take(scan, 'e') || take(scan, 'E')) {
        scan->at += *scan->at == '+' || *scan->at == '-';
        if (!take_digits(scan)) {
            return "its exponent has no digits";
        }
    }
    return isalpha((uint8_t)*scan->at) ? "it is decimal, and has no suffix" : NULL;
}

static bool scan_number(scanner *scan) {
    json_position start = position(scan);
    const char *text = scan->document->text;
    const char *number = scan->at;
    const char *fault = take_number(scan);
    if (fault) {
        return fail_at(scan, start, CODE_JSON_SYNTAX, "%.*s is not a JSON number: %s",
                       word_length(number), number, fault);
    }
    size_t length = (size_t)(scan->at - number);
    if (length > LONGEST_CJSON_NUMBER) {
        if (!scan->blanked) {
            scan->blanked = arena_slice(scan->document->arena, text, (size_t)(scan->end - text));
        }
        memset(scan->blanked + start.offset, ' ', length);
        scan->blanked[start.offset] = '0';
    }
    return true;
}

static bool take_word(scanner *scan, const char *word) {
    size_t length = strlen(word);
    bool found = strncmp(scan->at, word, length) == 0 && !isalnum((uint8_t)scan->at[length]);
    scan->at += found ? length : 0;
    return found;
}

static bool scan_key(scanner *scan, json *member) {
    member->key_at = position(scan);
    if (*scan->at != '"') {
        return fail_expecting(scan, "a key in double quotes");
    }
    if (!scan_string(scan)) {
        return false;
    }
    skip_space(scan);
    return take(scan, ':') || fail_expecting(scan, "':' after the key");
}

static bool scan_value(scanner *scan, json *node, uint32_t depth);

static bool scan_children(scanner *scan, json *parent, uint32_t depth) {
    if (depth > JSON_MAX_DEPTH) {
        return fail_at(scan, position(scan), CODE_LIMIT,
                       "the document is nested more than %d deep, which is the limit",
                       JSON_MAX_DEPTH);
    }
    bool object = *scan->at++ == '{';
    char close = object ? '}' : ']';
    skip_space(scan);
    for (json **link = &parent->first; !take(scan, close); link = &(*link)->next) {
        if (object && parent->count == JSON_MAX_MEMBERS) {
            return fail_at(scan, position(scan), CODE_LIMIT,
                           "this object has more than %d members, which is the limit",
                           JSON_MAX_MEMBERS);
        }
        json *child = *link = arena_new(scan->document->arena, json, 1);
        child->parent = parent;
        child->index = parent->count++;
        if ((object && !scan_key(scan, child)) || !scan_value(scan, child, depth)) {
            return false;
        }
        skip_space(scan);
        json_position comma = position(scan);
        if (take(scan, ',')) {
            skip_space(scan);
            if (*scan->at == close) {
                return fail_at(scan, comma, CODE_JSON_SYNTAX,
                               "JSON does not allow a trailing comma before '%c'", close);
            }
        } else if (*scan->at != close) {
            return fail_expecting(scan, object ? "a comma or '}'" : "a comma or ']'");
        }
    }
    return true;
}

static bool scan_value(scanner *scan, json *node, uint32_t depth) {
    skip_space(scan);
    node->document = scan->document;
    node->at = position(scan);
    if (++scan->value_count > JSON_MAX_VALUES) {
        return fail_at(scan, node->at, CODE_LIMIT,
                       "the document has more than %d values, which is the limit", JSON_MAX_VALUES);
    }
    char first = *scan->at;
    if (first == '{' || first == '[') {
        return scan_children(scan, node, depth + 1);
    }
    if (first == '"') {
        return scan_string(scan);
    }
    if (isdigit((uint8_t)first) || first == '-' || first == '+' || first == '.') {
        return scan_number(scan);
    }
    return take_word(scan, "true") || take_word(scan, "false") || take_word(scan, "null") ||
           fail_expecting(scan, "a value");
}

static bool scan_document(scanner *scan, json *root) {
    skip_space(scan);
    if (scan->at == scan->end) {
        return fail(scan, "the file is empty, and should hold a JSON object");
    }
    if (strncmp(scan->at, "version https://git-lfs", 23) == 0) {
        return fail(scan, "this is a Git LFS pointer, and not the document\nrun `git lfs pull`");
    }
    if (!scan_value(scan, root, 0)) {
        return false;
    }
    skip_space(scan);
    return scan->at == scan->end || fail_expecting(scan, "nothing after the end of the document");
}

json *json_scan(const json_document *document, size_t size, char **blanked) {
    const char *text = document->text;
    scanner scan = {
        .document = document, .at = text, .end = text + size, .line = 1, .line_start = text};
    json *root = arena_new(document->arena, json, 1);
    bool strict = scan_document(&scan, root);
    *blanked = scan.blanked;
    return strict ? root : NULL;
}
