/* Clusters, as Unicode's extended grapheme clusters (UAX 29), and the script of each. The rules are
 * here because libunibreak has them only in releases later than Debian 12's. The paragraph itself
 * joins CR and LF. */
#include "runtime/assets/text.h"
#include "runtime/shaping/private.h"

typedef enum category {
    OTHER,
    CONTROL,
    EXTEND,
    PREPEND,
    FLAG_LETTER,
    /* Hangul: leading consonants, vowels, trailing consonants, and the syllables made of them. */
    JAMO_L,
    JAMO_V,
    JAMO_T,
    SYLLABLE_LV,
    SYLLABLE_LVT,
} category;

static bool within(uint32_t codepoint, uint32_t first, uint32_t last) {
    return codepoint >= first && codepoint <= last;
}

/* The blocks that hold Extended_Pictographic. */
bool kiln_is_pictograph(uint32_t codepoint) {
    return within(codepoint, 0x2190, 0x2BFF) || within(codepoint, 0x1F000, 0x1F0FF) ||
           within(codepoint, 0x1F300, 0x1FAFF);
}

bool kiln_is_flag_letter(uint32_t codepoint) {
    return within(codepoint, 0x1F1E6, 0x1F1FF);
}

bool kiln_is_skin_tone(uint32_t codepoint) {
    return within(codepoint, 0x1F3FB, 0x1F3FF);
}

static category hangul_category(uint32_t codepoint) {
    if (within(codepoint, 0xAC00, 0xD7A3)) {
        return (codepoint - 0xAC00) % 28 == 0 ? SYLLABLE_LV : SYLLABLE_LVT;
    }
    return within(codepoint, 0x1100, 0x115F) || within(codepoint, 0xA960, 0xA97C)   ? JAMO_L
           : within(codepoint, 0x1160, 0x11A7) || within(codepoint, 0xD7B0, 0xD7C6) ? JAMO_V
           : within(codepoint, 0x11A8, 0x11FF) || within(codepoint, 0xD7CB, 0xD7FB) ? JAMO_T
                                                                                    : OTHER;
}

static category category_of(hb_unicode_funcs_t *unicode, uint32_t codepoint) {
    /* Joiners, Thai's and Lao's AM, half-width voicing marks, skin tones and the tags of flags. */
    if (within(codepoint, KILN_ZERO_WIDTH_NON_JOINER, KILN_ZERO_WIDTH_JOINER) ||
        codepoint == 0xE33 || codepoint == 0xEB3 || within(codepoint, 0xFF9E, 0xFF9F) ||
        kiln_is_skin_tone(codepoint) || within(codepoint, 0xE0020, 0xE007F)) {
        return EXTEND;
    }
    switch (hb_unicode_general_category(unicode, codepoint)) {
    case HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK:
    case HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK:
    case HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK:
        return EXTEND;
    case HB_UNICODE_GENERAL_CATEGORY_FORMAT: /* those that are seen are signs over numbers */
        return kiln_is_invisible(codepoint) ? CONTROL : PREPEND;
    case HB_UNICODE_GENERAL_CATEGORY_CONTROL:
    case HB_UNICODE_GENERAL_CATEGORY_LINE_SEPARATOR:
    case HB_UNICODE_GENERAL_CATEGORY_PARAGRAPH_SEPARATOR:
        return CONTROL;
    default:
        return kiln_is_flag_letter(codepoint) ? FLAG_LETTER : hangul_category(codepoint);
    }
}

bool kiln_is_baseless(hb_unicode_funcs_t *unicode, uint32_t codepoint) {
    return kiln_is_invisible(codepoint) || category_of(unicode, codepoint) == EXTEND;
}

/* The viramas of Devanagari, Bengali, Gujarati, Oriya, Telugu and Malayalam. */
static bool is_linker(uint32_t codepoint) {
    return codepoint == 0x94D || codepoint == 0x9CD || codepoint == 0xACD || codepoint == 0xB4D ||
           codepoint == 0xC4D || codepoint == 0xD4D;
}

/* Those scripts' blocks are laid out alike. */
static bool is_consonant(uint32_t codepoint) {
    uint32_t place = codepoint % 0x80;
    return within(codepoint, 0x900, 0xD7F) &&
           (within(place, 0x15, 0x39) || within(place, 0x58, 0x5F));
}

/* Whether the character after the cluster's `length` belongs to it too. */
static bool continues(const uint32_t *cluster, uint32_t length, category last, category next) {
    if (last == CONTROL || next == CONTROL || length == KILN_LONGEST_CLUSTER) {
        return false;
    }
    if (next == EXTEND || last == PREPEND) {
        return true;
    }
    switch (last) {
    case JAMO_L:
        return next >= JAMO_L && next != JAMO_T;
    case JAMO_V:
    case SYLLABLE_LV:
        return next == JAMO_V || next == JAMO_T;
    case JAMO_T:
    case SYLLABLE_LVT:
        return next == JAMO_T;
    case FLAG_LETTER:
        return next == FLAG_LETTER && length == 1;
    case EXTEND: {
        bool joiner = cluster[length - 1] == KILN_ZERO_WIDTH_JOINER;
        if (is_consonant(cluster[0]) && is_consonant(cluster[length])) {
            return is_linker(cluster[length - 1 - joiner]);
        }
        return joiner && kiln_is_pictograph(cluster[0]) && kiln_is_pictograph(cluster[length]);
    }
    default:
        return false;
    }
}

void kiln_find_graphemes(hb_unicode_funcs_t *unicode, const kiln_characters *text) {
    category last = CONTROL;
    for (uint32_t i = 0, start = 0; i < text->count; i++) {
        category next = category_of(unicode, text->codepoints[i]);
        bool starts = !continues(text->codepoints + start, i - start, last, next);
        text->traits[i].starts_cluster = starts;
        start = starts ? i : start;
        last = next;
    }
}

/* Punctuation and digits take the script before them, or at the start of a line the first one. */
void kiln_find_scripts(hb_unicode_funcs_t *unicode, const kiln_characters *text) {
    hb_script_t current = HB_SCRIPT_COMMON;
    uint32_t line_start = 0;
    for (uint32_t i = 0; i < text->count; i++) {
        hb_script_t own = hb_unicode_script(unicode, text->codepoints[i]);
        if (own != HB_SCRIPT_COMMON && own != HB_SCRIPT_INHERITED && own != HB_SCRIPT_UNKNOWN) {
            for (uint32_t j = line_start; current == HB_SCRIPT_COMMON && j < i; j++) {
                text->traits[j].script = (uint32_t)own;
            }
            current = own;
        }
        text->traits[i].script = (uint32_t)current;
        if (kiln_is_line_end(text->codepoints[i])) {
            current = HB_SCRIPT_COMMON;
            line_start = i + 1;
        }
    }
}
