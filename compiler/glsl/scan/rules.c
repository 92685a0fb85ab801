/* Scopes are ignored, so a name is judged only if all its declarations agree. */
#include "compiler/glsl/scan/rules.h"

#include "runtime/base/checked.h"

enum {
    DECLARED_INT = 1,
    DECLARED_UINT = 2,
    DECLARED_OTHER = 4,
    DECLARED_TYPES = 7,
    DECLARED_CONSTANT = 8,
    DECLARED_BLOCK_ARRAY = 16,
    FUNCTION_DECLARED = 32,
    FUNCTION_DEFINED = 64,
};

typedef struct name_info {
    unsigned flags;
    kiln_token call; /* the first since it was declared as a function */
} name_info;

typedef struct reader {
    glsl_rules *rules;
    kiln_token token, previous;
    unsigned depth; /* in braces and parentheses, before `token` */
    kiln_table names;
    LIST(name_info *) functions;
    kiln_token main;
    bool in_constant, in_uniform, in_layout, has_position, has_fixed_function, has_gpu_shader5;
    unsigned switch_type, switch_depth;
} reader;

void glsl_rules_refuse(glsl_rules *rules, const kiln_token *word, const char *reason) {
    if (rules->error_count++ < GLSL_MAX_MESSAGES) {
        const char *text = arena_slice(rules->arena, word->text, word->length);
        *list_add(rules->arena, rules->messages) =
            (glsl_message){CODE_GLSL_COMPILE, rules->stage, word->line, text,
                           arena_format(rules->arena, "'%s': %s", text, reason)};
    }
}

static name_info *find_name(const reader *at, const kiln_token *word) {
    return word->word ? kiln_table_get(&at->names, glsl_key_of(word, 0)) : NULL;
}

static name_info *add_name(reader *at, const kiln_token *word) {
    name_info *info = find_name(at, word);
    if (!info) {
        info = arena_new(at->rules->arena, name_info, 1);
        map_put(at->rules->arena, &at->names, glsl_key_of(word, 0), info);
    }
    return info;
}

static unsigned flags_of(const reader *at, const kiln_token *word) {
    const name_info *info = find_name(at, word);
    return info ? info->flags : 0;
}

/* ---- Declarations ---------------------------------------------------------------------------- */

static bool is_reserved(const reader *at, const kiln_token *name) {
    static const struct {
        uint32_t version, es;
        const char *words;
    } reserved[] = {
        {110, 100,
         "dmat2 dmat3 dmat4 dmat2x2 dmat2x3 dmat2x4 dmat3x2 dmat3x3 dmat3x4 dmat4x2 "
         "dmat4x3 dmat4x4"},
        {120, 100, "highp mediump lowp precision"},
        {130, 300,
         "row_major image1DShadow image2DShadow image1DArrayShadow image2DArrayShadow "
         "image2DMS iimage2DMS uimage2DMS image2DMSArray iimage2DMSArray "
         "uimage2DMSArray imageCubeArray iimageCubeArray uimageCubeArray"},
        {140, 300, "packed"},
    };
    for (size_t i = 0; strchr("dhilmpru", name->text[0]) && i < KILN_COUNT(reserved); i++) {
        if (glsl_dialect_from(&at->rules->dialect, reserved[i].version, reserved[i].es) &&
            kiln_token_is_one_of(name, reserved[i].words)) {
            return true;
        }
    }
    return at->has_gpu_shader5 && kiln_token_is_one_of(name, "sample precise");
}

/* From the opening parenthesis. Gives what follows the closing one. */
static kiln_token read_parameters(kiln_token token, kiln_token *unnamed) {
    kiln_token type = {0};
    unsigned words = 0;
    for (unsigned depth = 1; depth > 0 && kiln_token_next(&token);) {
        if (depth == 1 && glsl_is_symbol(&token, ",)")) {
            *unnamed = words == 1 && !kiln_token_is(&type, "void") ? type : *unnamed;
            words = 0;
        } else if (depth == 1 && token.word &&
                   !kiln_token_is_one_of(&token, "in out inout const highp mediump lowp")) {
            type = token;
            words++;
        }
        depth = depth + glsl_is_symbol(&token, "([") - glsl_is_symbol(&token, ")]");
    }
    return glsl_peek(token);
}

static void read_function(reader *at, name_info *info, kiln_token open) {
    kiln_token unnamed = {0};
    bool defined = read_parameters(open, &unnamed).text[0] == '{';
    if (!(info->flags & FUNCTION_DECLARED)) {
        *list_add(at->rules->arena, &at->functions) = info;
    }
    info->flags |= FUNCTION_DECLARED | (defined ? FUNCTION_DEFINED : 0u);
    at->main = kiln_token_is(&at->token, "main") ? at->token : at->main;
    if (defined && unnamed.length) {
        glsl_rules_refuse(at->rules, &unnamed, "a parameter needs a name");
    }
    if (at->depth > 0 && glsl_dialect_from(&at->rules->dialect, 120, 100)) {
        glsl_rules_refuse(at->rules, &at->token, "a function cannot be declared within another");
    }
}

static unsigned type_flag(const kiln_token *type) {
    return kiln_token_is(type, "int")    ? DECLARED_INT
           : kiln_token_is(type, "uint") ? DECLARED_UINT
                                         : DECLARED_OTHER;
}

static void read_declared_name(reader *at, kiln_token next) {
    name_info *info = add_name(at, &at->token);
    info->flags |= type_flag(&at->previous) | (at->in_constant ? DECLARED_CONSTANT : 0u);
    if (is_reserved(at, &at->token) ||
        (kiln_token_is(&at->previous, "struct") && strncmp(at->token.text, "gl_", 3) == 0)) {
        glsl_rules_refuse(at->rules, &at->token, "this word is reserved; choose another name");
    } else if (next.text[0] == '(' && !at->in_layout) {
        read_function(at, info, next);
    }
}

/* ---- Uses ------------------------------------------------------------------------------------ */

/* DECLARED_INT or DECLARED_UINT, if the expression from `token` to `end` is plainly that; else 0.
 */
static unsigned plain_type(const reader *at, kiln_token token, char end) {
    kiln_token next = glsl_peek(token);
    if (next.text[0] == '(' && token.word) {
        for (unsigned depth = 1; depth > 0 && kiln_token_next(&next);) {
            depth = kiln_token_nest(&next, depth);
        }
        return glsl_peek(next).text[0] == end ? type_flag(&token) & ~(unsigned)DECLARED_OTHER : 0;
    }
    unsigned type = token.word ? flags_of(at, &token) & DECLARED_TYPES
                    : (token.text[token.length - 1] | 0x20) == 'u' ? DECLARED_UINT
                                                                   : DECLARED_INT;
    return next.text[0] == end && type <= DECLARED_UINT ? type : 0;
}

static void read_switch_word(reader *at, kiln_token next) {
    if (at->token.text[0] == 's') {
        at->switch_type = plain_type(at, glsl_peek(next), ')');
        at->switch_depth = at->depth + 1;
        return;
    }
    unsigned type = at->depth == at->switch_depth ? plain_type(at, next, ':') : 0;
    if (type && at->switch_type && type != at->switch_type) {
        glsl_rules_refuse(at->rules, &next,
                          type == DECLARED_INT ? "the switch is on a uint, so its labels are too"
                                               : "the switch is on an int, so its labels are too");
    }
}

static void read_index(reader *at, kiln_token open) {
    kiln_token index = glsl_peek(open);
    if (at->previous.text[0] == '}' && at->depth == 0 && at->in_uniform) {
        add_name(at, &at->token)->flags |= DECLARED_BLOCK_ARRAY;
        if (index.text[0] == ']') {
            glsl_rules_refuse(at->rules, &at->token, "an array of blocks needs a size");
        }
    } else if (flags_of(at, &at->token) == DECLARED_BLOCK_ARRAY && flags_of(at, &index) &&
               !(flags_of(at, &index) & DECLARED_CONSTANT) && glsl_peek(index).text[0] != '.') {
        glsl_rules_refuse(at->rules, &index,
                          "before GLSL 4.00, an array of blocks takes only a constant index");
    }
}

/* A host's context may have the profile, so a stage that asks for it is only warned about. */
static void refuse_fixed_function(reader *at) {
    glsl_rules *rules = at->rules;
    at->has_fixed_function = true;
    if (rules->dialect.version >= 150 && !rules->dialect.compatibility) {
        glsl_rules_refuse(rules, &at->token, "the core profile does not have it");
        return;
    }
    const char *word = arena_slice(rules->arena, at->token.text, at->token.length);
    *list_add(rules->arena, rules->messages) = (glsl_message){
        CODE_GLSL_WARNING, rules->stage, at->token.line, word,
        arena_format(rules->arena, "'%s': a core context does not have it, and refuses the stage",
                     word)};
}

static void read_word(reader *at) {
    bool strict_types = !glsl_dialect_from(&at->rules->dialect, 400, 310) && !at->has_gpu_shader5;
    const kiln_token *word = &at->token;
    kiln_token next = glsl_peek(*word);
    at->in_constant |= kiln_token_is(word, "const");
    at->in_uniform =
        (at->in_uniform || kiln_token_is(word, "uniform")) && !kiln_token_is(word, "struct");
    at->has_position |= kiln_token_is(word, "gl_Position");
    if (!at->has_fixed_function && glsl_needs_compatibility(&at->rules->dialect, word) &&
        !flags_of(at, word) && !glsl_is_declared_name(&at->previous, word)) {
        refuse_fixed_function(at);
    }
    bool listed = at->previous.text[0] == ',' && glsl_is_symbol(&next, ";=") && !at->in_layout;
    at->in_layout |= kiln_token_is(word, "layout");
    if (listed || glsl_is_declared_name(&at->previous, word)) {
        read_declared_name(at, next);
    } else if (strict_types && kiln_token_is_one_of(word, "switch case")) {
        read_switch_word(at, next);
    } else if (strict_types && next.text[0] == '[' && at->previous.text[0] != '.') {
        read_index(at, next);
    } else if (next.text[0] == '(' && at->previous.text[0] != '.') {
        name_info *info = find_name(at, word);
        if (info && (info->flags & FUNCTION_DECLARED) && !info->call.length) {
            info->call = *word;
        }
    }
}

/* ---- The whole ------------------------------------------------------------------------------- */

/* glslang's preprocessor writes a #pragma without its spaces. */
static void read_directive(reader *at) {
    glsl_rules *rules = at->rules;
    kiln_token word = glsl_peek(at->token);
    const char *line = arena_slice(rules->arena, word.text, strcspn(word.text, "\n"));
    if (kiln_token_is(&word, "extension") && at->previous.length) {
        glsl_rules_refuse(rules, &word, "this directive must come before any code");
    } else if (kiln_token_is(&word, "pragma") && strstr(line, "STDGL") &&
               strstr(line, "invariant")) {
        rules->all_invariant = true;
        if (rules->stage == GLSL_FRAGMENT && glsl_dialect_from(&rules->dialect, 120, 300)) {
            glsl_rules_refuse(rules, &word, "invariant(all) is for the vertex stage alone");
        }
    }
}

static void check_whole(reader *at) {
    glsl_rules *rules = at->rules;
    for (uint32_t i = 0; i < at->functions.count; i++) {
        const name_info *function = at->functions.items[i];
        if (!(function->flags & FUNCTION_DEFINED) && function->call.length) {
            glsl_rules_refuse(rules, &function->call, "the function has no body in this stage");
        }
    }
    if (rules->stage == GLSL_VERTEX && at->main.length && !at->has_position &&
        !glsl_dialect_from(&rules->dialect, 140, 100)) {
        glsl_rules_refuse(rules, &at->main, "before GLSL 1.40, it must write gl_Position");
    }
}

void glsl_check_rules(glsl_rules *rules, const char *text) {
    reader at = {.rules = rules, .token.text = text, .previous.text = ""};
    at.has_gpu_shader5 = strstr(text, "GL_ARB_gpu_shader5");
    while (kiln_token_next(&at.token)) {
        if (at.token.directive) {
            if (at.token.starts_line) {
                read_directive(&at);
            }
            continue;
        }
        if (at.token.word) {
            read_word(&at);
        }
        at.depth = kiln_token_nest(&at.token, at.depth);
        at.in_layout &= at.token.text[0] != ')';
        at.in_constant &= !glsl_is_symbol(&at.token, ";{");
        at.in_uniform &= at.token.text[0] != ';' || at.depth > 0;
        at.switch_type = at.token.text[0] == '}' && at.depth < at.switch_depth ? 0 : at.switch_type;
        at.previous = at.token;
    }
    check_whole(&at);
}
