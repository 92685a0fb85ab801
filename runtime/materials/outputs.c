#include "runtime/materials/outputs.h"

#include "runtime/assets/glsl/preprocess.h"
#include "runtime/base/type.h"
#include "runtime/gpu/texture.h"

#include <stdio.h>

enum {
    MOST_OUTPUTS = 2 * KILN_MAX_COLORS, /* branches that only the driver settles can add some */
    MOST_LOCATIONS = 32,
    ALL_CHANNELS = 15,
};

/* ---- Reading ---- */

/* As much of a global declaration as has been read. */
typedef struct declaration {
    bool output, placed;
    kiln_token type, name;
    unsigned brackets;
} declaration;

static kiln_output *find_output(const kiln_outputs *outputs, const kiln_token *name) {
    for (uint32_t i = 0; i < outputs->count; i++) {
        if (kiln_token_is(name, outputs->items[i].name)) {
            return &outputs->items[i];
        }
    }
    return NULL;
}

static bool add_output(const declaration *read, kiln_arena *arena, kiln_outputs *outputs,
                       kiln_error *error) {
    if (!read->output || !read->type.word || find_output(outputs, &read->name)) {
        return true;
    }
    if (outputs->count == MOST_OUTPUTS) {
        outputs->unknown = true;
        return true;
    }
    char *name = kiln_arena_allocate(arena, read->name.length + 1, 1, error);
    if (!name) {
        return false;
    }
    memcpy(name, read->name.text, read->name.length);
    kiln_spelling type;
    snprintf(type.text, sizeof type.text, "%.*s", kiln_token_shown(&read->type), read->type.text);
    outputs->items[outputs->count++] =
        (kiln_output){name, kiln_type_parse(type.text), read->placed, .location = -1};
    return true;
}

static void read_word(declaration *read, const kiln_token *word) {
    if (kiln_token_is_one_of(word, "out inout")) {
        read->output = true;
    } else if (read->output && read->brackets == 0) {
        /* The last two words before a comma or the end are the type and the name. */
        read->type = read->name.word ? read->name : read->type;
        read->name = *word;
    }
}

static bool read_text(const char *text, kiln_arena *arena, kiln_outputs *outputs,
                      kiln_error *error) {
    declaration read = {0};
    unsigned depth = 0;
    for (kiln_token token = {.text = text}; kiln_token_next(&token);) {
        kiln_output *named = token.word ? find_output(outputs, &token) : NULL;
        if (named) {
            named->used = true;
        }
        outputs->unknown |=
            token.word && (kiln_token_is_one_of(&token, "gl_FragColor gl_FragData") ||
                           (token.directive && kiln_token_is(&token, "out")));
        if (token.directive) {
            continue;
        }
        depth = kiln_token_nest(&token, depth);
        read.placed |= kiln_token_is(&token, "location");
        if (depth > 0) {
            continue;
        }
        char mark = token.text[0];
        if (token.word) {
            read_word(&read, &token);
        } else if (mark == ',' || mark == ';') {
            if (!add_output(&read, arena, outputs, error)) {
                return false;
            }
            read.name.word = false;
        }
        read.brackets += (unsigned)((mark == '[') - (mark == ']'));
        read = mark == ';' || mark == '}' ? (declaration){0} : read;
    }
    return true;
}

bool kiln_outputs_read(const char *glsl, kiln_arena *arena, kiln_outputs *outputs,
                       kiln_error *error) {
    kiln_buffer text = {0};
    kiln_error cause;
    outputs->unknown = !kiln_preprocess(glsl, NULL, &arena->allocator, &text, &cause);
    bool read = true;
    if (!outputs->unknown) {
        outputs->items = kiln_arena_allocate(arena, MOST_OUTPUTS, sizeof(kiln_output), error);
        read = outputs->items && read_text(text.data, arena, outputs, error);
    } else if (cause.code == KILN_ERROR_MEMORY) {
        read = kiln_fail(error, cause.code, "%s", cause.message);
    }
    kiln_buffer_free(&text, &arena->allocator);
    return read;
}

/* ---- Placing ---- */

/* A bit for each location. One that was dropped keeps its place, so that the later ones do too. */
static uint64_t span_of(const kiln_output *output, int32_t location) {
    return ((UINT64_C(1) << (output->length ? output->length : 1)) - 1) << location;
}

bool kiln_outputs_place(kiln_outputs *outputs) {
    uint64_t taken = 0;
    for (uint32_t i = 0; i < outputs->count; i++) {
        const kiln_output *output = &outputs->items[i];
        if (output->placed && output->location >= 0 && output->location < MOST_LOCATIONS) {
            taken |= span_of(output, output->location);
        }
    }
    bool kept = true;
    for (uint32_t i = 0; i < outputs->count; i++) {
        kiln_output *output = &outputs->items[i];
        int32_t location = 0;
        while (location < MOST_LOCATIONS && (taken & span_of(output, location))) {
            location++;
        }
        if (!output->placed) {
            kept = kept && (output->length == 0 || output->location == location);
            output->location = location;
            taken |= span_of(output, location);
        }
    }
    return kept;
}

/* ---- Fitting ---- */

static const kiln_output *output_at(const kiln_outputs *outputs, uint32_t location) {
    for (uint32_t i = 0; i < outputs->count; i++) {
        const kiln_output *output = &outputs->items[i];
        if (output->used && location - (uint32_t)output->location < output->length) {
            return output;
        }
    }
    return NULL;
}

/* Blends as though the source's alpha were 1. False if that made no difference to the colour. */
static bool assume_opaque(kiln_packed_state *state) {
    bool changed = false;
    for (uint8_t *factor = state->factors; factor < state->factors + 2; factor++) {
        if (*factor == KILN_FACTOR_SOURCE_ALPHA || *factor == KILN_FACTOR_ONE_MINUS_SOURCE_ALPHA) {
            *factor = *factor == KILN_FACTOR_SOURCE_ALPHA ? KILN_FACTOR_ONE : KILN_FACTOR_ZERO;
            changed = true;
        }
    }
    return changed;
}

static const char *name_of(const kiln_target *target) {
    return target ? target->resource.name : "the screen";
}

static bool check_base(const kiln_output *output, const kiln_target *target, uint32_t location,
                       kiln_error *error) {
    kiln_type written = output && output->type ? kiln_type_base(output->type) : KILN_TYPE_FLOAT;
    kiln_type held = kiln_target_base(target, location);
    return written == held ||
           kiln_fail(error, KILN_ERROR_INTERFACE,
                     "the output \"%s\" is of %s, and colour %u of target \"%s\" holds %s",
                     output ? output->name : "gl_FragColor", kiln_type_glsl(written).text, location,
                     name_of(target), kiln_type_glsl(held).text);
}

/* It can only be a mistake, and llvmpipe crashes on it. */
static bool check_lost(const kiln_outputs *outputs, const kiln_target *target, kiln_error *error) {
    for (uint32_t location = 0; location < KILN_MAX_COLORS; location++) {
        const kiln_output *output = output_at(outputs, location);
        if (output) {
            return kiln_fail(error, KILN_ERROR_INTERFACE,
                             "its first output, \"%s\", is at location %u, where target \"%s\" has "
                             "no colour",
                             output->name, location, name_of(target));
        }
    }
    return true;
}

/* For a device with one mask for all the colours that it draws to. A channel that a colour lacks
 * may be masked or not. */
static bool share_mask(const kiln_target *target, kiln_packed_state *state, kiln_error *error) {
    uint8_t masked = 0, written = 0;
    for (uint32_t i = 0; i < KILN_MAX_COLORS; i++) {
        uint8_t channels = state->unwritten[i] == ALL_CHANNELS ? 0 : target->channels[i];
        masked |= channels & state->unwritten[i];
        written |= channels & ~state->unwritten[i];
    }
    for (uint32_t i = 0; i < KILN_MAX_COLORS; i++) {
        state->unwritten[i] = state->unwritten[i] == ALL_CHANNELS ? ALL_CHANNELS : masked;
    }
    return !(masked & written) ||
           kiln_fail(error, KILN_ERROR_LIMIT,
                     "one output lacks a channel of target \"%s\" that another writes, which this "
                     "device cannot do; give each as many components as its colour has",
                     name_of(target));
}

static bool suit_device(const kiln_target *target, kiln_packed_state *state, kiln_error *error) {
    if (target->unblended && state->blended) {
        return kiln_fail(
            error, KILN_ERROR_LIMIT,
            "the device lacks EXT_float_blend, so only an opaque blend can draw to the "
            "32-bit floats of target \"%s\"",
            name_of(target));
    }
    return target->resource.device->masks_apart || share_mask(target, state, error);
}

bool kiln_outputs_fit(const kiln_outputs *outputs, const kiln_target *target,
                      kiln_packed_state *state, kiln_error *error) {
    const kiln_output *without_alpha = NULL;
    bool with_alpha = false, colored = false, reached = false;
    for (uint32_t location = 0; location < KILN_MAX_COLORS; location++) {
        kiln_type held = kiln_target_base(target, location);
        if (held == KILN_TYPE_NONE) {
            continue;
        }
        const kiln_output *output = output_at(outputs, location);
        colored = true;
        if (!output && !outputs->unknown) {
            state->unwritten[location] = ALL_CHANNELS;
            continue;
        }
        if (!check_base(output, target, location, error)) {
            return false;
        }
        reached = true;
        uint32_t channels = output && output->type ? kiln_type_rows(output->type) : 4;
        state->unwritten[location] = ALL_CHANNELS << channels & ALL_CHANNELS;
        /* Integers are never blended. */
        with_alpha |= held == KILN_TYPE_FLOAT && channels == 4;
        without_alpha = held == KILN_TYPE_FLOAT && channels < 4 ? output : without_alpha;
    }
    if (target && !suit_device(target, state, error)) {
        return false;
    }
    if (colored && !reached) {
        return check_lost(outputs, target, error);
    }
    return !without_alpha || !assume_opaque(state) || !with_alpha ||
           kiln_fail(error, KILN_ERROR_INTERFACE,
                     "it blends by alpha, which the output \"%s\" lacks and another has; make it a "
                     "vec4, or the blend opaque",
                     without_alpha->name);
}
