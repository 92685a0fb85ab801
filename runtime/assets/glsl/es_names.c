#include "runtime/assets/glsl/es_names.h"

#include "runtime/assets/glsl/tokens.h"

/* Catalogues hold escaped names, so these lists are part of the format. They leave out the words
 * that no GLSL has ever allowed as names. */
static const char keywords[] =
    "active atomic_uint buffer case centroid coherent common devicecoherent filter flat highp "
    "invariant layout lowp mediump nonprivate noperspective partition patch precise precision "
    "queuefamilycoherent readonly resource restrict sample shadercallcoherent shared smooth "
    "subgroupcoherent subroutine superp uint uvec2 uvec3 uvec4 workgroupcoherent writeonly "
    "mat2x2 mat2x3 mat2x4 mat3x2 mat3x3 mat3x4 mat4x2 mat4x3 mat4x4 "
    "dmat2 dmat3 dmat4 dmat2x2 dmat2x3 dmat2x4 dmat3x2 dmat3x3 dmat3x4 dmat4x2 dmat4x3 dmat4x4";

/* ES lets no global hide a built-in function. */
static const char functions[] =
    "abs acos acosh all any asin asinh atan atanh ceil clamp cos cosh cross dFdx dFdy degrees "
    "determinant distance dot equal exp exp2 faceforward floatBitsToInt floatBitsToUint floor "
    "fract fwidth greaterThan greaterThanEqual intBitsToFloat inverse inversesqrt isinf isnan "
    "length lessThan lessThanEqual log log2 matrixCompMult max min mix mod modf normalize not "
    "notEqual outerProduct packHalf2x16 packSnorm2x16 packUnorm2x16 pow radians reflect refract "
    "round roundEven sign sin sinh smoothstep sqrt step tan tanh texelFetch texelFetchOffset "
    "texture textureGrad textureGradOffset textureLod textureLodOffset textureOffset textureProj "
    "textureProjGrad textureProjGradOffset textureProjLod textureProjLodOffset textureProjOffset "
    "textureSize transpose trunc uintBitsToFloat unpackHalf2x16 unpackSnorm2x16 unpackUnorm2x16";

/* Of WebGL's names and macros, of SPIRV-Cross's, and of the families of types and old lookups. */
static const char *const prefixes[] = {
    KILN_ES_ESCAPE,    "webgl_",    "_webgl_",     "GL_",         "spv",
    "sampler1D",       "sampler2D", "sampler3D",   "samplerCube", "samplerBuffer",
    "samplerExternal", "isampler",  "usampler",    "image1D",     "image2D",
    "image3D",         "imageCube", "imageBuffer", "iimage",      "uimage",
    "texture2D",       "texture3D", "textureCube", "shadow2D",
};

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool kiln_es_reserves(const char *word, size_t length) {
    /* SPIRV-Cross numbers its temporaries. */
    bool reserved = length > 1 && word[0] == '_' && word[1] >= '0' && word[1] <= '9';
    for (size_t i = 1; i < length; i++) {
        reserved |= word[i - 1] == '_' && word[i] == '_';
    }
    for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; i++) {
        reserved |= length >= strlen(prefixes[i]) && starts_with(word, prefixes[i]);
    }
    const kiln_token token = {.text = word, .length = length, .word = true};
    return reserved || kiln_token_is_one_of(&token, keywords) ||
           kiln_token_is_one_of(&token, functions);
}

static const char *spell(const char *name, bool all, kiln_es_name *buffer) {
    char *to = buffer->text;
    const char *word_end = name;
    bool escaped = false;
    for (const char *at = name; *at; at++) {
        if (to + sizeof KILN_ES_ESCAPE + 2 > buffer->text + sizeof buffer->text) {
            return name;
        }
        if (at >= word_end) {
            size_t length = kiln_word_length(at);
            word_end = at + length;
            escaped = length && (all || kiln_es_reserves(at, length));
            memcpy(to, KILN_ES_ESCAPE, strlen(KILN_ES_ESCAPE));
            to += escaped ? strlen(KILN_ES_ESCAPE) : 0;
        }
        *to++ = *at;
        if (escaped && at[0] == '_' && (at[1] == '_' || at[1] == '0')) {
            *to++ = '0';
        }
    }
    *to = '\0';
    return buffer->text;
}

/* Text that was written by hand has no escapes, whatever names it has. */
const char *kiln_es_spell(const kiln_program_info *program, const char *name,
                          kiln_es_name *buffer) {
    const char *spelt = spell(name, false, buffer);
    bool escaped = strcmp(spelt, name) != 0 && (strstr(program->vertex.glsl, KILN_ES_ESCAPE) ||
                                                strstr(program->fragment.glsl, KILN_ES_ESCAPE));
    return escaped ? spelt : name;
}

const char *kiln_es_escape(const char *name, kiln_es_name *buffer) {
    return spell(name, true, buffer);
}

void kiln_es_restore(char *name) {
    char *to = name;
    const char *word_end = name;
    bool escaped = false;
    for (const char *at = name; *at;) {
        if (at >= word_end) {
            word_end = at + kiln_word_length(at);
            escaped = starts_with(at, KILN_ES_ESCAPE) && word_end > at + strlen(KILN_ES_ESCAPE);
            at += escaped ? strlen(KILN_ES_ESCAPE) : 0;
        }
        size_t step = escaped && starts_with(at, "_0") ? 2 : 1;
        *to++ = *at;
        at += step;
    }
    *to = '\0';
}
