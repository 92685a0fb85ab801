/* Directions, by Unicode's bidirectional algorithm (UAX 9) as FriBidi has it. */
#include "runtime/assets/text.h"
#include "runtime/base/error.h"
#include "runtime/shaping/private.h"

#include <fribidi.h>

typedef struct bidi_arrays {
    FriBidiCharType *types;
    FriBidiBracketType *brackets;
    FriBidiLevel *levels;
} bidi_arrays;

/* One of the algorithm's paragraphs, with its separator. */
static bool resolve(const kiln_characters *text, bidi_arrays arrays, uint32_t start, uint32_t end) {
    FriBidiParType base = text->direction == KILN_DIRECTION_AUTO            ? FRIBIDI_PAR_ON
                          : text->direction == KILN_DIRECTION_LEFT_TO_RIGHT ? FRIBIDI_PAR_LTR
                                                                            : FRIBIDI_PAR_RTL;
    const FriBidiCharType *types = arrays.types + start;
    FriBidiStrIndex length = (FriBidiStrIndex)(end - start);
    bool mixed = base == FRIBIDI_PAR_RTL;
    for (FriBidiStrIndex i = 0; !mixed && i < length; i++) {
        mixed = FRIBIDI_IS_RTL(types[i]) || FRIBIDI_IS_ARABIC(types[i]);
    }
    if (mixed) {
        fribidi_get_bracket_types(text->codepoints + start, length, types, arrays.brackets);
        if (!fribidi_get_par_embedding_levels_ex(types, arrays.brackets, length, &base,
                                                 arrays.levels)) {
            return false;
        }
    }
    for (uint32_t i = start; i < end; i++) {
        text->traits[i].level = mixed ? (uint8_t)arrays.levels[i - start] : 0;
        text->traits[i].base_level = FRIBIDI_IS_RTL(base) != 0;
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
