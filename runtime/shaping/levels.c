/* Directions, by Unicode's bidirectional algorithm (UAX 9) as FriBidi has it. */
#include "runtime/assets/text.h"
#include "runtime/base/error.h"
#include "runtime/shaping/private.h"

#include <fribidi.h>

/* FriBidi takes quadratic time over brackets and isolates with no letter among them, so it is given
 * a long paragraph in stretches. */
enum {
    LONGEST_STRETCH = 4096
};

typedef struct bidi_arrays {
    FriBidiCharType *types;
    FriBidiBracketType *brackets;
    FriBidiLevel *levels;
} bidi_arrays;

/* Rules P2 and P3: by the first letter outside any isolate. */
static bool starts_from_right(const FriBidiCharType *types, uint32_t start, uint32_t end) {
    uint32_t depth = 0;
    for (uint32_t i = start; i < end; i++) {
        if (types[i] == FRIBIDI_TYPE_PDI) {
            depth -= depth > 0;
        } else if (FRIBIDI_IS_ISOLATE(types[i])) {
            depth++;
        } else if (depth == 0 && FRIBIDI_IS_LETTER(types[i])) {
            return FRIBIDI_IS_RTL(types[i]);
        }
    }
    return false;
}

/* The last character of a stretch, which is also the first of the next. No rule sees past a letter
 * that is outside all brackets, embeddings and isolates, so a cut there changes nothing. */
static uint32_t find_cut(bidi_arrays arrays, uint32_t start) {
    uint32_t depth = 0, letter = 0, free_letter = 0;
    for (uint32_t i = start; i < start + LONGEST_STRETCH; i++) {
        FriBidiCharType type = arrays.types[i];
        FriBidiBracketType bracket = arrays.brackets[i];
        if (type == FRIBIDI_TYPE_PDI || type == FRIBIDI_TYPE_PDF ||
            (bracket && !FRIBIDI_IS_BRACKET_OPEN(bracket))) {
            depth -= depth > 0;
        } else if (bracket || FRIBIDI_IS_ISOLATE(type) || FRIBIDI_IS_EXPLICIT(type)) {
            depth++;
        } else if (FRIBIDI_IS_LETTER(type) && i > start + LONGEST_STRETCH / 4) {
            letter = i;
            free_letter = depth == 0 ? i : free_letter;
        }
    }
    return free_letter ? free_letter : letter ? letter : start + LONGEST_STRETCH - 1;
}

static bool embed(const kiln_characters *text, bidi_arrays arrays, uint32_t start, uint32_t end,
                  bool from_right) {
    fribidi_get_bracket_types(text->codepoints + start, (FriBidiStrIndex)(end - start),
                              arrays.types + start, arrays.brackets + start);
    do {
        uint32_t last = end - start > LONGEST_STRETCH ? find_cut(arrays, start) : end - 1;
        FriBidiParType base = from_right ? FRIBIDI_PAR_RTL : FRIBIDI_PAR_LTR;
        if (!fribidi_get_par_embedding_levels_ex(arrays.types + start, arrays.brackets + start,
                                                 (FriBidiStrIndex)(last - start + 1), &base,
                                                 arrays.levels + start)) {
            return false;
        }
        start = last;
    } while (start < end - 1);
    return true;
}

/* One of the algorithm's paragraphs, with its separator. */
static bool resolve(const kiln_characters *text, bidi_arrays arrays, uint32_t start, uint32_t end) {
    bool from_right = text->direction == KILN_DIRECTION_AUTO
                          ? starts_from_right(arrays.types, start, end)
                          : text->direction == KILN_DIRECTION_RIGHT_TO_LEFT;
    bool mixed = from_right;
    for (uint32_t i = start; !mixed && i < end; i++) {
        mixed = FRIBIDI_IS_RTL(arrays.types[i]) || FRIBIDI_IS_ARABIC(arrays.types[i]);
    }
    if (mixed && !embed(text, arrays, start, end, from_right)) {
        return false;
    }
    for (uint32_t i = start; i < end; i++) {
        text->traits[i].level = mixed ? (uint8_t)arrays.levels[i] : 0;
        text->traits[i].base_level = from_right;
    }
    return true;
}

bool kiln_find_levels(kiln_full_shaper *self, const kiln_characters *text, kiln_error *error) {
    uint32_t count = text->count;
    size_t each = sizeof(FriBidiCharType) + sizeof(FriBidiBracketType) + sizeof(FriBidiLevel);
    if (!kiln_buffer_reserve(&self->scratch, &self->allocator, count * each, error)) {
        return false;
    }
    bidi_arrays arrays = {.types = self->scratch.data};
    arrays.brackets = (FriBidiBracketType *)(arrays.types + count);
    arrays.levels = (FriBidiLevel *)(arrays.brackets + count);
    fribidi_get_bidi_types(text->codepoints, (FriBidiStrIndex)count, arrays.types);
    for (uint32_t start = 0, end = 1; end <= count; end++) {
        if (arrays.types[end - 1] != FRIBIDI_TYPE_BS) {
            continue;
        }
        if (!kiln_is_line_end(text->codepoints[end - 1])) {
            arrays.types[end - 1] = FRIBIDI_TYPE_ON; /* U+001C to 1E: a line has one direction */
            continue;
        }
        if (!resolve(text, arrays, start, end)) {
            return kiln_fail(error, KILN_ERROR_MEMORY, "FriBidi ran out of memory");
        }
        start = end;
    }
    return true;
}
