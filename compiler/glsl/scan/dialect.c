#include "compiler/glsl/scan/dialect.h"

#include "runtime/base/hash.h"

#include <stdlib.h>

glsl_dialect glsl_dialect_of(const char *text) {
    glsl_dialect dialect = {.version = 110, .plain = true, .start = text, .end = text};
    kiln_token token = {.text = text};
    const char *start = kiln_token_next(&token) && token.directive ? token.text : NULL;
    if (!start || !kiln_token_next_on_line(&token) || !kiln_token_is(&token, "version")) {
        return dialect;
    }
    dialect.plain = kiln_token_next_on_line(&token) && token.length == 3;
    dialect.version = (uint32_t)strtoul(token.text, NULL, 10);
    dialect.es = dialect.version == 100;
    for (int count = 0; kiln_token_next_on_line(&token); count++) {
        dialect.es |= kiln_token_is(&token, "es");
        dialect.compatibility |= kiln_token_is(&token, "compatibility");
        dialect.plain &= count == 0 && kiln_token_is(&token, "core") && dialect.version >= 150;
    }
    dialect.plain &= dialect.version >= 110;
    dialect.line = token.line;
    dialect.start = start;
    dialect.end = token.text + token.length;
    return dialect;
}

bool glsl_is_settled(const char *text) {
    for (kiln_token token = {.text = glsl_dialect_of(text).end}; kiln_token_next(&token);) {
        bool hash = token.text[0] == '#';
        if (hash && !(token.starts_line && kiln_token_next_on_line(&token) &&
                      kiln_token_is_one_of(&token, "extension pragma"))) {
            return false;
        }
        /* The driver's own macros. */
        if (!token.directive &&
            (strncmp(token.text, "GL_", 3) == 0 || strncmp(token.text, "__", 2) == 0)) {
            return false;
        }
    }
    return true;
}

static bool starts_with_one_of(const kiln_token *word, const char *starts) {
    while (word->word && *starts) {
        size_t length = strcspn(starts, " ");
        if (strncmp(word->text, starts, length) == 0) {
            return true;
        }
        starts += length + (starts[length] == ' ');
    }
    return false;
}

static bool is_fixed_function(const kiln_token *word) {
    if (strncmp(word->text, "gl_", 3) != 0) {
        return kiln_token_is(word, "ftransform");
    }
    return kiln_token_is_one_of(word, "gl_Vertex gl_Color gl_Point gl_PointParameters gl_MaxLights "
                                      "gl_MaxClipPlanes gl_MaxTextureUnits gl_MaxTextureCoords") ||
           starts_with_one_of(word, "gl_Back gl_ClipPlane gl_ClipVertex gl_EyePlane gl_Fog "
                                    "gl_FrontColor gl_FrontLight gl_FrontMaterial gl_FrontSecond "
                                    "gl_Light gl_Material gl_ModelView gl_MultiTexCoord gl_Normal "
                                    "gl_ObjectPlane gl_Projection gl_SecondaryColor gl_Tex");
}

bool glsl_is_old_lookup(const kiln_token *word) {
    return (word->text[0] == 't' || word->text[0] == 's') &&
           starts_with_one_of(word, "texture1D texture2D texture3D textureCube shadow1D shadow2D");
}

bool glsl_needs_compatibility(const glsl_dialect *dialect, const kiln_token *word) {
    if (!glsl_dialect_from(dialect, 140, UINT32_MAX)) {
        return false;
    }
    return is_fixed_function(word) ||
           (dialect->version >= 420 &&
            ((glsl_is_old_lookup(word) && glsl_peek(*word).text[0] == '(') ||
             kiln_token_is_one_of(word, "gl_FragColor gl_FragData attribute varying")));
}

bool glsl_is_declared_name(const kiln_token *previous, const kiln_token *token) {
    return token->word && previous->word && !previous->directive && !glsl_peek(*token).word &&
           !kiln_token_is_one_of(previous, "return else do case in out uniform const");
}

uint64_t glsl_key_of(const kiln_token *word, uint64_t seed) {
    return kiln_hash(word->text, word->length, seed);
}
