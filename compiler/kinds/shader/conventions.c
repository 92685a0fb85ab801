#include "compiler/kinds/shader/conventions.h"

#include "runtime/assets/contract.h"
#include "runtime/assets/glsl/tokens.h"
#include "runtime/base/checked.h"
#include "runtime/materials/roles.h"

#include <ctype.h>

static bool is_one_of(const char *text, const char *words) {
    return kiln_token_is_one_of(&(kiln_token){.text = text, .length = strlen(text)}, words);
}

const char *conventional_key(kiln_arena *arena, const char *uniform) {
    char *key = arena_allocate(arena, 2 * strlen(uniform) + 1, 1);
    char *end = key;
    for (const char *at = uniform; *at; at++) {
        if (kiln_starts_word(uniform, at)) {
            *end++ = '_';
        }
        if (*at != ']') {
            *end++ = (char)(*at == '.' || *at == '[' ? '_' : tolower((unsigned char)*at));
        }
    }
    kiln_token prefix = {.text = key, .length = strcspn(key, "_") + 1};
    bool prefixed = prefix.length < (size_t)(end - key) &&
                    kiln_token_is_one_of(&prefix, "_ u_ in_ uni_ uniform_ kiln_");
    return prefixed ? key + prefix.length : key;
}

/* The key's words run together, but for those that only say that it is a matrix. */
static const char *stem_of(kiln_arena *arena, const char *key) {
    char *stem = arena_allocate(arena, strlen(key) + 1, 1);
    char *end = stem;
    for (kiln_token word = {.text = key}; *word.text;) {
        word.length = strcspn(word.text, "_");
        if (!kiln_token_is_one_of(&word, "matrix mat mtx m")) {
            end = (char *)memcpy(end, word.text, word.length) + word.length;
        }
        word.text += word.length + (word.text[word.length] == '_');
    }
    return stem;
}

kiln_semantic conventional_semantic(kiln_arena *arena, const char *uniform, kiln_type type) {
    static const char *const stems[] = {
        [KILN_SEMANTIC_PROJECTION] = "projection proj p cameraprojection cameraproj",
        [KILN_SEMANTIC_VIEW] = "view camera v cameraview",
        [KILN_SEMANTIC_MODEL] = "model world transform",
        [KILN_SEMANTIC_ALPHA] = "alpha opacity",
        [KILN_SEMANTIC_SCALE] = "scale",
        [KILN_SEMANTIC_TINT] = "tint tintcolor coldiffuse",
        [KILN_SEMANTIC_VIEW_PROJECTION] = ("viewprojection viewproj projectionview projview vp "
                                           "cameraviewprojection cameraviewproj"),
        [KILN_SEMANTIC_MODEL_VIEW] = "modelview worldview mv",
        [KILN_SEMANTIC_MODEL_VIEW_PROJECTION] =
            "modelviewprojection modelviewproj worldviewprojection worldviewproj mvp wvp",
    };
    const char *stem = stem_of(arena, conventional_key(arena, uniform));
    for (kiln_semantic i = KILN_SEMANTIC_PROJECTION; stem[0] && i < KILN_COUNT(stems); i++) {
        if (kiln_semantic_type(i) == type && is_one_of(stem, stems[i])) {
            return i;
        }
    }
    return KILN_SEMANTIC_CUSTOM;
}

bool conventional_image(const char *key) {
    return is_one_of(key, "image texture texture0 tex tex0 main_tex main_texture sprite source "
                          "i_channel0 gm_base_texture");
}

/* `token` is the one before the statement. */
static unsigned use_in_statement(kiln_arena *arena, kiln_token token, const char *end) {
    unsigned uses = USED_FOR_VERTICES;
    while (kiln_token_next(&token) && token.text < end) {
        if (kiln_token_is(&token, "uniform")) {
            return 0;
        }
        const char *word = token.word ? arena_slice(arena, token.text, token.length) : NULL;
        if (kiln_role_of_name(word) == KILN_VERTEX_TEXCOORD) {
            uses &= ~(unsigned)USED_FOR_VERTICES;
        }
        uses |= kiln_token_is(&token, "gl_Position") ? USED_FOR_GL_POSITION : 0;
    }
    return uses;
}

unsigned vertex_stage_uses(kiln_arena *arena, const char *glsl, const char *uniform) {
    unsigned uses = 0;
    bool named = false;
    kiln_token before = {.text = glsl};
    for (kiln_token token = before; kiln_token_next(&token);) {
        named |= kiln_token_is(&token, uniform);
        if (strchr(";{}", token.text[0])) {
            uses |= named ? use_in_statement(arena, before, token.text) : 0;
            named = false;
            before = token;
        }
    }
    return uses;
}
