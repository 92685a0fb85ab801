/* Where a line may wrap, by Unicode's line breaking algorithm (UAX 14) as libunibreak has it. */
#include "runtime/shaping/private.h"

#include <linebreak.h>
#include <stdatomic.h>

enum {
    FIRST_EMOJI = 0x1F000,
    NONCHARACTER = 0xFFFF,
    AN_IDEOGRAPH = 0x4E00,
    A_NONSTARTER = 0x3005,
};

/* libunibreak fills an index of its own, which no thread may read meanwhile. */
static void start_libunibreak(void) {
    static atomic_flag busy = ATOMIC_FLAG_INIT;
    static bool started;
    while (atomic_flag_test_and_set(&busy)) {
    }
    if (!started) {
        init_linebreak();
        started = true;
    }
    atomic_flag_clear(&busy);
}

/* Class CJ: small kana, and the mark of a long vowel. */
static bool is_small_kana(uint32_t codepoint) {
    /* Katakana lie 0x60 after the same hiragana. */
    uint32_t kana = codepoint >= 0x30A1 && codepoint <= 0x30F6 ? codepoint - 0x60 : codepoint;
    return (kana >= 0x3041 && kana <= 0x3049 && kana % 2) || kana == 0x3063 ||
           (kana >= 0x3083 && kana <= 0x3087 && kana % 2) || kana == 0x308E || kana == 0x3095 ||
           kana == 0x3096 || kana == 0x30FC || (kana >= 0x31F0 && kana <= 0x31FF) ||
           (kana >= 0xFF67 && kana <= 0xFF70);
}

/* A character that wraps as this one should, where Debian 12's libunibreak 1.1 goes astray. It
 * lets small kana start a line, takes most emoji for letters, and fails assertions on flags, whose
 * two letters are one cluster anyway, and on U+FFFF. */
static uint32_t stand_in(uint32_t codepoint) {
    bool emoji = codepoint >= FIRST_EMOJI &&
                 (kiln_is_pictograph(codepoint) || kiln_is_flag_letter(codepoint));
    return emoji                       ? AN_IDEOGRAPH
           : is_small_kana(codepoint)  ? A_NONSTARTER
           : codepoint == NONCHARACTER ? 'a'
                                       : codepoint;
}

bool kiln_find_wraps(kiln_full_shaper *self, const kiln_characters *text, kiln_error *error) {
    uint32_t count = text->count;
    if (!kiln_buffer_reserve(&self->scratch, &self->allocator, count * (sizeof(utf32_t) + 1),
                             error)) {
        return false;
    }
    utf32_t *codepoints = self->scratch.data;
    char *breaks = (char *)(codepoints + count);
    for (uint32_t i = 0; i < count; i++) {
        codepoints[i] = stand_in(text->codepoints[i]);
    }
    start_libunibreak();
    set_linebreaks_utf32(codepoints, count, text->language, breaks);
    for (uint32_t i = 0; i < count; i++) {
        text->traits[i].may_wrap = i > 0 && breaks[i - 1] == LINEBREAK_ALLOWBREAK;
    }
    return true;
}
