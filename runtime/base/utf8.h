/* Reading UTF-8, for the runtime and the tools alike. */
#ifndef KILN_BASE_UTF8_H
#define KILN_BASE_UTF8_H

#include <stddef.h>
#include <stdint.h>

#define KILN_UTF8_MALFORMED UINT32_MAX

/* The character at `*position`, which is below `length` and moves past it. As Unicode advises, a
 * broken sequence ends before the first byte that cannot belong to it. */
static inline uint32_t kiln_utf8_next(const char *text, size_t length, size_t *position) {
    uint8_t lead = (uint8_t)text[(*position)++];
    if (lead < 0x80) {
        return lead;
    }
    if (lead < 0xC2 || lead > 0xF4) {
        return KILN_UTF8_MALFORMED;
    }
    uint32_t trailing = lead < 0xE0 ? 1 : lead < 0xF0 ? 2 : 3;
    uint32_t codepoint = lead & 0x3Fu >> trailing;
    /* The second byte's range rules out overlong forms, surrogates and what is past U+10FFFF. */
    uint8_t low = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    uint8_t high = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    for (; trailing > 0; trailing--, low = 0x80, high = 0xBF) {
        uint8_t byte = *position < length ? (uint8_t)text[*position] : 0;
        if (byte < low || byte > high) {
            return KILN_UTF8_MALFORMED;
        }
        codepoint = codepoint << 6 | (byte & 0x3Fu);
        ++*position;
    }
    return codepoint;
}

#endif
