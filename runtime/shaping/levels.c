/* Directions, by Unicode's bidirectional algorithm (UAX 9). FriBidi never sees an isolate, since
 * Debian 12's release 1.0.8 writes to freed memory over some. What an isolate holds is resolved as
 * a paragraph of its own, which gives the same order. */
#include "runtime/assets/text.h"
#include "runtime/base/error.h"
#include "runtime/shaping/private.h"

#include <fribidi.h>

enum {
    /* FriBidi takes quadratic time over brackets with no letter among them, so it is given a long
     * paragraph in stretches. */
    LONGEST_STRETCH = 4096,
    DEEPEST_ISOLATE = 124, /* with FriBidi's own 126 levels on top, one still fits a byte */
};

typedef struct resolver {
    const kiln_characters *text;
    /* By character. */
    FriBidiCharType *types;
    uint32_t *isolate_ends; /* for the start of an isolate: its PDI, or the paragraph's separator */
    /* The characters of one paragraph or isolate, without what its own isolates hold. */
    uint32_t *members;
    FriBidiCharType *member_types;
    FriBidiBracketType *brackets;
    FriBidiLevel *levels;
} resolver;

static bool starts_isolate(FriBidiCharType type) {
    return type == FRIBIDI_TYPE_LRI || type == FRIBIDI_TYPE_RLI || type == FRIBIDI_TYPE_FSI;
}

/* Rule BD9. */
static void match_isolates(const resolver *self, uint32_t start, uint32_t end) {
    uint32_t *open = self->members, depth = 0;
    for (uint32_t i = start; i < end; i++) {
        if (starts_isolate(self->types[i])) {
            self->isolate_ends[i] = end - 1;
            open[depth++] = i;
        } else if (self->types[i] == FRIBIDI_TYPE_PDI && depth > 0) {
            self->isolate_ends[open[--depth]] = i;
        }
    }
}

static uint32_t next_member(const resolver *self, uint32_t index) {
    return starts_isolate(self->types[index]) ? self->isolate_ends[index] : index + 1;
}

/* Rules P2 and P3. */
static bool starts_from_right(const resolver *self, uint32_t start, uint32_t end) {
    while (start < end && !FRIBIDI_IS_LETTER(self->types[start])) {
        start = next_member(self, start);
    }
    return start < end && FRIBIDI_IS_RTL(self->types[start]);
}

/* The last member of a stretch, which is also the first of the next. No rule sees past a letter
 * that is outside all brackets and embeddings, so a cut there changes nothing. */
static uint32_t find_cut(const resolver *self, uint32_t start) {
    uint32_t depth = 0, letter = 0, free_letter = 0;
    for (uint32_t i = start; i < start + LONGEST_STRETCH; i++) {
        FriBidiCharType type = self->member_types[i];
        FriBidiBracketType bracket = self->brackets[i];
        if (type == FRIBIDI_TYPE_PDF || (bracket && !FRIBIDI_IS_BRACKET_OPEN(bracket))) {
            depth -= depth > 0;
        } else if (bracket || FRIBIDI_IS_EXPLICIT(type)) {
            depth++;
        } else if (FRIBIDI_IS_LETTER(type) && i > start + LONGEST_STRETCH / 4) {
            letter = i;
            free_letter = depth == 0 ? i : free_letter;
        }
    }
    return free_letter ? free_letter : letter ? letter : start + LONGEST_STRETCH - 1;
}

/* Sets the levels of the members of a paragraph or an isolate, whose own level is `base`. */
static bool embed(const resolver *self, uint32_t start, uint32_t end, uint8_t base) {
    uint32_t count = 0;
    for (uint32_t i = start; i < end; i = next_member(self, i), count++) {
        FriBidiCharType type =
            FRIBIDI_IS_ISOLATE(self->types[i]) ? FRIBIDI_TYPE_ON : self->types[i];
        self->members[count] = i;
        self->member_types[count] = type;
        self->brackets[count] = type == FRIBIDI_TYPE_ON
                                    ? fribidi_get_bracket(self->text->codepoints[i])
                                    : FRIBIDI_NO_BRACKET;
    }
    for (uint32_t first = 0, last = 0, done = 0; done < count; first = last, done = last + 1) {
        last = count - first > LONGEST_STRETCH ? find_cut(self, first) : count - 1;
        FriBidiParType direction = base % 2 ? FRIBIDI_PAR_RTL : FRIBIDI_PAR_LTR;
        if (!fribidi_get_par_embedding_levels_ex(self->member_types + first, self->brackets + first,
                                                 (FriBidiStrIndex)(last - first + 1), &direction,
                                                 self->levels + first)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        self->text->traits[self->members[i]].level = (uint8_t)(self->levels[i] + base / 2 * 2);
    }
    return true;
}

/* Rules X5a to X5c, from the level that its first character has been given. */
static bool embed_isolate(const resolver *self, uint32_t start) {
    uint32_t end = self->isolate_ends[start];
    bool from_right = self->types[start] == FRIBIDI_TYPE_FSI
                          ? starts_from_right(self, start + 1, end)
                          : self->types[start] == FRIBIDI_TYPE_RLI;
    int above = self->text->traits[start].level + 1;
    above = above < DEEPEST_ISOLATE ? above : DEEPEST_ISOLATE;
    return embed(self, start + 1, end, (uint8_t)(above + (above % 2 != from_right)));
}

/* Rule L1, across isolates: tabs and the separator, with the blanks before them. */
static void reset_blanks(const resolver *self, uint32_t start, uint32_t end) {
    bool trailing = true;
    for (uint32_t i = end; i-- > start;) {
        FriBidiCharType type = self->types[i];
        trailing =
            FRIBIDI_IS_SEPARATOR(type) ||
            (trailing && (FRIBIDI_IS_EXPLICIT_OR_BN_OR_WS(type) || FRIBIDI_IS_ISOLATE(type)));
        if (trailing) {
            self->text->traits[i].level = self->text->traits[i].base_level;
        }
    }
}

/* One of the algorithm's paragraphs, with its separator. */
static bool resolve(const resolver *self, uint32_t start, uint32_t end) {
    match_isolates(self, start, end);
    bool from_right = self->text->direction == KILN_TEXT_AUTO_DIRECTION
                          ? starts_from_right(self, start, end)
                          : self->text->direction == KILN_TEXT_RIGHT_TO_LEFT;
    bool mixed = from_right;
    for (uint32_t i = start; i < end; i++) {
        mixed = mixed || FRIBIDI_IS_RTL(self->types[i]) || FRIBIDI_IS_ARABIC(self->types[i]);
        self->text->traits[i].level = self->text->traits[i].base_level = from_right;
    }
    bool done = !mixed || embed(self, start, end, from_right);
    for (uint32_t i = start; mixed && done && i < end; i++) {
        done = !starts_isolate(self->types[i]) || embed_isolate(self, i);
    }
    reset_blanks(self, start, end);
    return done;
}

bool kiln_find_levels(kiln_full_shaper *self, const kiln_characters *text, kiln_error *error) {
    size_t count = text->count;
    size_t each = 5 * sizeof(uint32_t) + sizeof(FriBidiLevel);
    if (!kiln_buffer_reserve(&self->scratch, &self->allocator, count * each, error)) {
        return false;
    }
    uint32_t *words = self->scratch.data;
    const resolver state = {
        .text = text,
        .types = words,
        .isolate_ends = words + count,
        .members = words + 2 * count,
        .member_types = words + 3 * count,
        .brackets = words + 4 * count,
        .levels = (FriBidiLevel *)(words + 5 * count),
    };
    fribidi_get_bidi_types(text->codepoints, (FriBidiStrIndex)count, state.types);
    for (uint32_t start = 0, end = 1; end <= count; end++) {
        if (state.types[end - 1] != FRIBIDI_TYPE_BS) {
            continue;
        }
        if (!kiln_is_line_end(text->codepoints[end - 1])) {
            state.types[end - 1] = FRIBIDI_TYPE_ON; /* U+001C to 1E: a line has one direction */
            continue;
        }
        if (!resolve(&state, start, end)) {
            return kiln_fail(error, KILN_ERROR_MEMORY, "FriBidi ran out of memory");
        }
        start = end;
    }
    return true;
}
