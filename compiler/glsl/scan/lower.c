#include "compiler/glsl/scan/lower.h"

#include "compiler/glsl/scan/adapt.h"
#include "compiler/glsl/scan/dialect.h"
#include "compiler/glsl/scan/editor.h"

/* As GL_ARB_gpu_shader5 does, and GL_ES and GL_core_profile do not. */
static bool names_extension(const kiln_token *word) {
    if (strncmp(word->text, "GL_", 3) != 0) {
        return false;
    }
    const char *end = word->text + 3 + strspn(word->text + 3, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    return end[0] == '_' && end[1] >= 'a' && end[1] <= 'z';
}

const char *glsl_hide_extensions(kiln_arena *arena, const char *text) {
    glsl_editor editor = {.rest = text};
    bool es = glsl_dialect_of(text).es;
    kiln_token before = {.text = text};
    for (kiln_token token = before; !es && kiln_token_next(&token); before = token) {
        if (token.directive && names_extension(&token) && !kiln_token_is(&before, "extension")) {
            glsl_edit(&editor, token.text, 0, "NO_");
        }
    }
    return glsl_editor_finish(arena, &editor);
}

static bool starts_block(const kiln_token *token) {
    return kiln_token_is(token, "uniform") && glsl_peek(glsl_peek(*token)).text[0] == '{' &&
           strncmp(glsl_peek(*token).text, "struct ", 7) != 0;
}

static const char *default_to_std140(kiln_arena *arena, const char *text) {
    glsl_editor editor = {.rest = text};
    const char *statement = NULL;
    for (kiln_token token = {.text = text}; kiln_token_next(&token);) {
        if (token.directive) {
            continue;
        }
        statement = statement ? statement : token.text;
        if (starts_block(&token)) {
            glsl_edit(&editor, statement, 0, "layout(std140) uniform; ");
            break;
        }
        statement = glsl_is_symbol(&token, ";}") ? NULL : statement;
    }
    return glsl_editor_finish(arena, &editor);
}

const char *glsl_lower(kiln_arena *arena, const char *text) {
    text = default_to_std140(arena, glsl_choose_profile(arena, glsl_hide_built_ins(arena, text)));
    glsl_editor editor = {.rest = text};
    bool in_layout = false;
    for (kiln_token token = {.text = text}; kiln_token_next(&token);) {
        in_layout = kiln_token_is(&token, "layout") || (in_layout && token.text[0] != ')');
        if (in_layout && kiln_token_is_one_of(&token, "shared packed")) {
            glsl_edit(&editor, token.text, token.length, "std140");
        } else if (kiln_token_is(&token, "ftransform") && glsl_peek(token).text[0] == '(' &&
                   glsl_peek(glsl_peek(token)).text[0] == ')') {
            /* The generator crashes on it. It is refused if main can reach it. */
            glsl_edit(&editor, token.text, token.length, "vec4");
            glsl_edit(&editor, glsl_peek(token).text, 1, "(0.0");
        }
    }
    return glsl_editor_finish(arena, &editor);
}
