#include "compiler/kinds/font/written.h"

#include "compiler/support/text.h"
#include "runtime/base/utf8.h"

#include <ctype.h>
#include <hb.h>
#include <string.h>

/* Reads `least` to `most` digits, and gives how many; or 0. */
static size_t read_number(const char *text, uint32_t base, size_t least, size_t most,
                          uint32_t *number) {
    size_t length = 0;
    *number = 0;
    for (; length < most && (base == 16 ? isxdigit : isdigit)((uint8_t)text[length]); length++) {
        int digit = tolower((uint8_t)text[length]);
        *number = *number * base + (uint32_t)(digit >= 'a' ? digit - 'a' + 10 : digit - '0');
    }
    return length >= least ? length : 0;
}

/* The length of the escape that `text` starts with, or 0. */
static size_t read_escape(const char *text, uint32_t *codepoint) {
    static const struct {
        const char *start, *end;
        uint32_t base;
        size_t least, most;
    } forms[] = {
        {"\\u", "", 16, 4, 4},  {"\\u{", "}", 16, 1, 6}, {"\\U", "", 16, 8, 8},
        {"&#x", ";", 16, 1, 6}, {"&#", ";", 10, 1, 7},
    };
    for (size_t i = 0; (*text == '\\' || *text == '&') && i < sizeof forms / sizeof *forms; i++) {
        size_t start = strlen(forms[i].start);
        size_t end = strlen(forms[i].end);
        if (strncmp(text, forms[i].start, start) != 0) {
            continue;
        }
        size_t digits =
            read_number(text + start, forms[i].base, forms[i].least, forms[i].most, codepoint);
        if (digits > 0 && strncmp(text + start + digits, forms[i].end, end) == 0) {
            return start + digits + end;
        }
    }
    return 0;
}

static bool is_surrogate(uint32_t codepoint) {
    return codepoint >> 11 == 0xD800 >> 11;
}

/* The same, where two that are surrogates make one. What stands for no character is no escape. */
static size_t read_escapes(const char *text, uint32_t *codepoint) {
    size_t length = read_escape(text, codepoint);
    if (length > 0 && *codepoint >> 10 == 0xD800 >> 10) {
        uint32_t low;
        size_t more = read_escape(text + length, &low);
        if (more > 0 && low >> 10 == 0xDC00 >> 10) {
            *codepoint = 0x10000 + ((*codepoint & 0x3FF) << 10 | (low & 0x3FF));
            length += more;
        }
    }
    return length > 0 && !is_surrogate(*codepoint) && *codepoint <= FONT_LAST_CODEPOINT ? length
                                                                                        : 0;
}

/* Moves `at` past one character, escape or doubled backslash. */
static uint32_t take(file_data file, place *at) {
    const char *text = file.bytes + at->offset;
    uint32_t codepoint;
    size_t length = read_escapes(text, &codepoint);
    if (length == 0 && text[0] == '\\' && text[1] == '\\') {
        codepoint = '\\';
        length = 2;
    }
    if (length > 0) {
        at->offset += length;
        at->column += (uint32_t)length;
        return codepoint;
    }
    codepoint = kiln_utf8_next(file.bytes, file.size, &at->offset);
    bool line_end = codepoint == '\n' || (codepoint == '\r' && text[1] != '\n');
    at->line += line_end;
    at->column = line_end ? 1 : at->column + 1;
    return codepoint;
}

static void note(kiln_arena *arena, hb_set_t *seen, written_character found, written_list *list) {
    if (!hb_set_has(seen, found.codepoint)) {
        hb_set_add(seen, found.codepoint);
        *list_add(arena, list) = found;
    }
}

bool written_scan(kiln_arena *arena, report *report, const char *path, file_data file,
                  written_list *characters) {
    place at = {.file = path, .line = 1, .column = 1};
    const char *wide = text_wide_encoding(file.bytes, file.size);
    if (wide) {
        report_add(report, CODE_INVALID_TEXT, at, "this file is %s; save it as UTF-8", wide);
        return false;
    }
    at.text = file.bytes;
    at.offset = text_mark_size(file.bytes);
    hb_unicode_funcs_t *unicode = hb_unicode_funcs_get_default();
    hb_set_t *seen[2] = {hb_set_create(), hb_set_create()};
    uint32_t previous = 0;
    bool sound = true;
    while (at.offset < file.size) {
        place start = at;
        uint32_t codepoint = take(file, &at);
        uint8_t byte = (uint8_t)file.bytes[start.offset];
        sound = codepoint != KILN_UTF8_MALFORMED && byte != 0;
        if (!sound) {
            report_add(
                report, CODE_INVALID_TEXT, start,
                "the byte 0x%02X is not UTF-8 text; save this file as UTF-8\nit may be in %s", byte,
                byte ? "a code page, such as Windows-1252 or Shift JIS" : "UTF-16");
            break;
        }
        note(arena, seen[0], (written_character){codepoint, false, start}, characters);
        uint32_t composed;
        if (codepoint > 0xFF && hb_unicode_compose(unicode, previous, codepoint, &composed)) {
            note(arena, seen[1], (written_character){composed, true, start}, characters);
            codepoint = composed;
        }
        previous = codepoint;
    }
    hb_set_destroy(seen[0]);
    hb_set_destroy(seen[1]);
    return sound;
}
