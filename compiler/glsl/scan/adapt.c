#include "compiler/glsl/scan/adapt.h"

#include "compiler/glsl/scan/dialect.h"
#include "compiler/glsl/scan/editor.h"
#include "runtime/base/checked.h"

/* ---- What glslang refuses wrongly ------------------------------------------------------------ */

static const struct {
    uint32_t before; /* this version, they are ordinary names */
    const char *words;
} free_words[] = {
    {130, "active common filter partition"},
    {400, "sample patch subroutine precise samplerCubeArray isamplerCubeArray usamplerCubeArray "
          "samplerCubeArrayShadow"},
    {430, "shared buffer"},
    {UINT32_MAX, "nonprivate devicecoherent queuefamilycoherent workgroupcoherent "
                 "subgroupcoherent shadercallcoherent"},
};

/* What glslang lacks, wholly or in part, `before` some version; and a version that has it all. */
static const struct {
    uint32_t before, version;
    const char *words;
} late_features[] = {
    {UINT32_MAX, 110, "GL_ARB_draw_buffers GL_ARB_shader_precision"},
    {140, 140, "sampler2DRect sampler2DRectShadow"},
    {150, 150, "GL_ARB_texture_multisample GL_ARB_fragment_coord_conventions"},
    {150, 330, "GL_ARB_explicit_attrib_location"},
    {400, 400, "GL_ARB_gpu_shader5"},
    {140, 410, "GL_ARB_separate_shader_objects"},
    {150, 440, "GL_ARB_enhanced_layouts"},
    {UINT32_MAX, 420, "GL_ARB_conservative_depth"},
    {UINT32_MAX, 430,
     "GL_ARB_arrays_of_arrays GL_ARB_fragment_layer_viewport GL_ARB_texture_query_levels"},
    {UINT32_MAX, 450, "GL_ARB_cull_distance"},
};

static bool is_free_name(const glsl_dialect *dialect, const kiln_token *word) {
    for (size_t i = 0; i < KILN_COUNT(free_words); i++) {
        if (dialect->version < free_words[i].before &&
            kiln_token_is_one_of(word, free_words[i].words)) {
            kiln_token next = glsl_peek(*word);
            return !next.word || (word->directive && next.starts_line);
        }
    }
    return false;
}

/* Or 0. */
static uint32_t version_for(const glsl_dialect *dialect, const kiln_token *word) {
    for (size_t i = 0; word->word && i < KILN_COUNT(late_features); i++) {
        if (dialect->version < late_features[i].before &&
            kiln_token_is_one_of(word, late_features[i].words)) {
            return late_features[i].version;
        }
    }
    return dialect->version == 140 && kiln_token_is(word, "inverse") ? 150 : 0;
}

/* Returns the version that it calls for. That has all of the extension, so the line goes. */
static uint32_t read_extension(glsl_editor *editor, const glsl_dialect *dialect, kiln_token hash) {
    kiln_token word = glsl_peek(hash);
    kiln_token name = glsl_peek(word);
    kiln_token behaviour = glsl_peek(glsl_peek(name));
    bool wanted = kiln_token_is(&word, "extension") && behaviour.line == hash.line &&
                  kiln_token_is_one_of(&behaviour, "require enable warn") && name.text[0] == 'G';
    uint32_t version = wanted ? version_for(dialect, &name) : 0;
    if (version) {
        glsl_edit(editor, hash.text, (size_t)(behaviour.text + behaviour.length - hash.text), "");
    }
    return version;
}

static const char *raise_version(kiln_arena *arena, const char *text, uint32_t version) {
    glsl_dialect dialect = glsl_dialect_of(text);
    glsl_editor editor = {.rest = text};
    if (dialect.line && version > dialect.version) {
        glsl_edit(
            &editor, dialect.start, (size_t)(dialect.end - dialect.start),
            arena_format(arena, "#version %u%s", version, version < 150 ? "" : " compatibility"));
    }
    return glsl_editor_finish(arena, &editor);
}

const char *glsl_relax(kiln_arena *arena, const char *text) {
    glsl_dialect dialect = glsl_dialect_of(text);
    glsl_editor editor = {.rest = text};
    uint32_t version = 0;
    bool in_layout = false;
    for (kiln_token token = {.text = text}; !dialect.es && kiln_token_next(&token);) {
        in_layout = kiln_token_is(&token, "layout") || (in_layout && token.text[0] != ')');
        uint32_t needed = !token.directive    ? version_for(&dialect, &token)
                          : token.starts_line ? read_extension(&editor, &dialect, token)
                                              : 0;
        version = needed > version ? needed : version;
        if (token.word && !in_layout && is_free_name(&dialect, &token)) {
            glsl_edit(&editor, token.text, 0, GLSL_RENAMED);
        }
    }
    return raise_version(arena, glsl_editor_finish(arena, &editor), version);
}

const char *glsl_choose_profile(kiln_arena *arena, const char *text) {
    glsl_dialect dialect = glsl_dialect_of(text);
    glsl_editor editor = {.rest = text};
    bool needed = false;
    for (kiln_token token = {.text = text};
         dialect.plain && dialect.version >= 150 && !needed && kiln_token_next(&token);) {
        needed = glsl_is_old_lookup(&token) && glsl_peek(token).text[0] == '(';
    }
    if (needed) {
        glsl_edit(&editor, dialect.start, (size_t)(dialect.end - dialect.start),
                  arena_format(arena, "#version %u compatibility", dialect.version));
    }
    return glsl_editor_finish(arena, &editor);
}

/* ---- What it takes wrongly ------------------------------------------------------------------- */

static bool is_built_in_function(const kiln_token *name) {
    return kiln_token_is_one_of(
        name, "abs acos acosh all any asin asinh atan atanh ceil clamp cos cosh cross degrees "
              "determinant dFdx dFdy distance dot equal exp exp2 faceforward floor fract fwidth "
              "greaterThan greaterThanEqual inverse inversesqrt isinf isnan length lessThan "
              "lessThanEqual log log2 matrixCompMult max min mix mod modf normalize not notEqual "
              "outerProduct pow radians reflect refract round roundEven sign sin sinh smoothstep "
              "sqrt step tan tanh texelFetch texture texture2D textureCube textureGrad textureLod "
              "textureOffset textureProj textureSize transpose trunc");
}

const char *glsl_hide_built_ins(kiln_arena *arena, const char *text) {
    glsl_editor editor = {.rest = text};
    kiln_table hidden = {0};
    bool es = glsl_dialect_of(text).es;
    unsigned depth = 0;
    kiln_token before = {.text = text};
    kiln_token name = before;
    for (kiln_token token = name; !es && kiln_token_next(&token); before = name, name = token) {
        if (token.text[0] == '(' && name.word && !name.directive && before.text[0] != '.') {
            if (depth == 0 && before.word && is_built_in_function(&name)) {
                map_put(arena, &hidden, glsl_key_of(&name, 0), name.text);
            }
            if (hidden.count && kiln_table_get(&hidden, glsl_key_of(&name, 0))) {
                glsl_edit(&editor, name.text, 0, GLSL_RENAMED);
            }
        }
        depth = kiln_token_nest(&token, depth);
    }
    return glsl_editor_finish(arena, &editor);
}

const char *glsl_restore_names(kiln_arena *arena, const char *text) {
    glsl_editor editor = {.rest = text};
    for (const char *at; text && (at = strstr(editor.rest, GLSL_RENAMED));) {
        glsl_edit(&editor, at, strlen(GLSL_RENAMED), "");
    }
    return glsl_editor_finish(arena, &editor);
}
