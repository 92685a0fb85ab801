#include "compiler/glsl/es_rules.h"

#include "compiler/glsl/log.h"
#include "compiler/glsl/module.h"
#include "compiler/glsl/scan/adapt.h"
#include "runtime/assets/glsl/es_names.h"
#include "runtime/base/checked.h"
#include "runtime/base/hash.h"
#include "runtime/base/type.h"

#define ES "GLES 3.0 and WebGL 2"

enum {
    WEBGL_STRUCT_DEPTH = 4,
    WEBGL_BRANCH_DEPTH = 126, /* as measured in Chromium, with the simplest statements */
};

typedef struct checker {
    glsl_pair *pair;
    glsl_stage stage;
    glsl_module module;
    kiln_table lines; /* that have code in the SPIR-V */
    kiln_table names; /* that the author declared */
    kiln_table said;
    LIST(SpvId) ends; /* the labels that close the branches and loops around an instruction */
} checker;

/* Each `text` is said once, at its first place. */
static void refuse(checker *self, uint32_t line, const char *word, const char *text) {
    glsl_pair *pair = self->pair;
    uint64_t key = kiln_hash_text(text, 0);
    if (!kiln_table_get(&self->said, key) && pair->error_count++ < GLSL_MAX_MESSAGES) {
        map_put(pair->arena, &self->said, key, text);
        *list_add(pair->arena, pair->messages) =
            (glsl_message){CODE_ES_UNSUPPORTED, self->stage, line, word, text};
    }
}

static uint64_t line_key(uint32_t line) {
    return kiln_hash(&line, sizeof line, 0);
}

/* ---- Words ----------------------------------------------------------------------------------- */

typedef struct lack {
    const char *words; /* one that ends in * stands for all that start so */
    const char *remedy;
} lack;

static const lack functions[] = {
    {"textureGather*", "read the four texels with texelFetch"},
    {"textureQueryLod textureQueryLOD", "work the level out from dFdx and dFdy"},
    {"textureQueryLevels textureSamples", "pass the number as a uniform"},
    {"fma", "write a * b + c"},
    {"frexp ldexp", "use log2 and exp2"},
    {"bitfieldExtract bitfieldInsert bitfieldReverse bitCount findLSB findMSB uaddCarry usubBorrow "
     "umulExtended imulExtended packUnorm4x8 packSnorm4x8 unpackUnorm4x8 unpackSnorm4x8",
     "write it with shifts and masks"},
    {"dFdxFine dFdyFine dFdxCoarse dFdyCoarse fwidthFine fwidthCoarse", "use dFdx, dFdy or fwidth"},
    {"interpolateAt*", "read the input as it is"},
    {"noise1 noise2 noise3 noise4", "write a noise function, or read a texture"},
    {"ftransform", "multiply an input by the material's matrices"},
    {"atomic* memoryBarrier* imageAtomic* imageLoad imageStore imageSize",
     "draw the result into a target"},
};

static const lack types[] = {
    {"double dvec2 dvec3 dvec4 dmat2* dmat3* dmat4* float16_t f16vec* f16mat*", "use floats"},
    {"int64_t uint64_t i64vec* u64vec*", "use 32-bit integers"},
    {"sampler1D* isampler1D* usampler1D*", "use a sampler2D, with an image one pixel high"},
    {"sampler2DRect* isampler2DRect usampler2DRect samplerBuffer isamplerBuffer usamplerBuffer",
     "use a sampler2D and texelFetch"},
    {"sampler2DMS* isampler2DMS* usampler2DMS*", "read the resolved target with a sampler2D"},
    {"samplerCubeArray* isamplerCubeArray usamplerCubeArray", "use a sampler2DArray"},
    {"image1D* image2D* image3D imageCube* imageBuffer iimage* uimage* atomic_uint buffer",
     "read a texture or a uniform block, and draw into a target"},
};

static const lack variables[] = {
    {"gl_ClipDistance gl_CullDistance gl_ClipVertex", "pass the distance on, and discard by it"},
    {"gl_PrimitiveID", "pass a flat output from the vertex stage"},
    {"gl_*", "use an input, an output or a uniform of your own"},
};

/* Constants, such as gl_MaxDrawBuffers, are folded. */
#define ES_VARIABLES                                                                               \
    "gl_Position gl_PointSize gl_VertexID gl_InstanceID gl_FragCoord gl_FrontFacing gl_FragDepth " \
    "gl_PointCoord gl_FragColor gl_FragData gl_DepthRange gl_Max* gl_Min*"

static const lack layouts[] = {
    {"origin_upper_left", "subtract gl_FragCoord.y from the target's height"},
    {"pixel_center_integer", "subtract 0.5 from gl_FragCoord.xy"},
    {"early_fragment_tests", "leave it out"},
    {"offset align", "pad the block with members"},
    {"component", "give each variable a location of its own"},
};

static bool matches(const char *word, size_t length, const char *words) {
    while (*words) {
        size_t size = strcspn(words, " ");
        bool open = words[size - 1] == '*';
        if ((open ? length >= size - 1 : length == size) &&
            strncmp(word, words, size - open) == 0) {
            return true;
        }
        words += size + (words[size] == ' ');
    }
    return false;
}

#define FIND_LACK(table, word) find_lack(table, KILN_COUNT(table), word)

static const lack *find_lack(const lack *table, size_t count, const char *word) {
    for (size_t i = 0; i < count; i++) {
        if (matches(word, kiln_word_length(word), table[i].words)) {
            return &table[i];
        }
    }
    return NULL;
}

static void refuse_word(checker *self, const kiln_token *token, const lack *found) {
    if (found) {
        kiln_arena *arena = self->pair->arena;
        const char *word = arena_slice(arena, token->text, token->length);
        refuse(self, token->line, word,
               arena_format(arena, ES " have no %s\n%s", word, found->remedy));
    }
}

static void check_word(checker *self, const kiln_token *word) {
    if (strncmp(word->text, "gl_", 3) == 0) {
        bool known = matches(word->text, word->length, ES_VARIABLES);
        refuse_word(self, word, known ? NULL : FIND_LACK(variables, word->text));
    } else if (!kiln_table_get(&self->names, glsl_key_of(word, 0))) {
        kiln_token next = glsl_peek(*word);
        bool call = next.text[0] == '(';
        refuse_word(self, word, call ? FIND_LACK(functions, word->text) : NULL);
        refuse_word(self, word, call || next.word ? FIND_LACK(types, word->text) : NULL);
    }
}

/* From the start of a function's definition to its closing brace. */
static void check_function(checker *self, kiln_token token, const kiln_token *last) {
    bool reached = false;
    for (uint32_t line = token.line; line <= last->line; line++) {
        reached |= kiln_table_get(&self->lines, line_key(line)) != NULL;
    }
    for (; reached && token.text < last->text; kiln_token_next(&token)) {
        if (token.word && !token.directive) {
            check_word(self, &token);
        }
    }
}

static void check_layout_word(checker *self, const kiln_token *word) {
    refuse_word(self, word, FIND_LACK(layouts, word->text));
    if (kiln_token_is(word, "index") &&
        !kiln_token_is((kiln_token[]){glsl_peek(glsl_peek(*word))}, "0")) {
        refuse(self, word->line, "index", ES " cannot blend from a second source");
    }
}

static void check_text(checker *self, const char *text) {
    kiln_token start = {.text = text};
    char before = ';';
    bool in_function = false, in_layout = false;
    unsigned depth = 0;
    for (kiln_token token = start; kiln_token_next(&token);) {
        if (token.directive) {
            continue;
        }
        start = depth == 0 && strchr(";}", before) ? token : start;
        in_function |= depth == 0 && before == ')' && token.text[0] == '{';
        in_layout = kiln_token_is(&token, "layout") || (in_layout && token.text[0] != ')');
        depth = kiln_token_nest(&token, depth);
        if (in_layout && token.word && before != '=') {
            check_layout_word(self, &token);
        } else if (in_function && depth == 0) {
            check_function(self, start, &token);
            in_function = false;
        }
        before = token.text[0];
    }
}

/* ---- Declarations ---------------------------------------------------------------------------- */

static uint32_t depth_of(const char *name) {
    uint32_t dots = 0;
    for (; *name; name++) {
        dots += *name == '.';
    }
    return dots;
}

/* With its remedy; or NULL. */
static const char *find_fault(const checker *self, const glsl_symbol *symbol) {
    kiln_arena *arena = self->pair->arena;
    bool input = symbol->storage == GLSL_INPUT;
    bool attribute = input && self->stage == GLSL_VERTEX;
    bool varying = self->stage == GLSL_VERTEX ? symbol->storage == GLSL_OUTPUT : input;
    bool of_structs = symbol->array_size && kiln_type_parse(symbol->type) == KILN_TYPE_NONE;
    const lack *type = symbol->storage == GLSL_BLOCK ? NULL : FIND_LACK(types, symbol->type);
    if (type) {
        return arena_format(arena, "%s\n%s", symbol->type, type->remedy);
    }
    if (attribute && symbol->array_size) {
        return "arrays of vertex inputs\ndeclare an input for each element, or a matrix";
    }
    if (varying && of_structs) {
        return "arrays of structs or blocks between the stages\nuse an array for each member";
    }
    if (input && strcmp(symbol->interpolation, "noperspective") == 0) {
        return "noperspective\nmultiply the output by gl_Position.w, and the input by "
               "gl_FragCoord.w";
    }
    if (varying && depth_of(symbol->name) > 1 && strcmp(symbol->interpolation, "flat") == 0) {
        return "flat structs within others between the stages\npass the members one by one";
    }
    if (depth_of(symbol->name) > WEBGL_STRUCT_DEPTH) {
        return "structs more than four deep";
    }
    return strlen(symbol->name) > KILN_ES_MAX_NAME / 2 ? "names as long as that" : NULL;
}

static void check_symbols(checker *self) {
    glsl_pair *pair = self->pair;
    EACH_SYMBOL(symbol, pair->stages->reflections[self->stage]) {
        const char *fault = symbol->use_line ? find_fault(self, symbol) : NULL;
        if (fault) {
            const char *member = strrchr(symbol->name, '.');
            const char *name = member ? member + 1 : symbol->name;
            uint32_t line = glsl_pair_declared(pair, self->stage, symbol).line;
            refuse(self, line ? line : symbol->use_line,
                   arena_slice(pair->arena, name, kiln_word_length(name)),
                   arena_format(pair->arena, "\"%s\": " ES " have no %s", symbol->name, fault));
        }
    }
}

/* ---- Code ------------------------------------------------------------------------------------ */

static spvc_type type_of(const checker *self, spvc_type_id id) {
    return spvc_compiler_get_type_handle(self->module.compiler, id);
}

static const char *name_of(const checker *self, SpvId id) {
    return glsl_restore_names(
        self->pair->arena,
        arena_text(self->pair->arena, spvc_compiler_get_name(self->module.compiler, id)));
}

/* What the access chain picks among by an index that is no constant, if ES forbids that. */
static const char *find_dynamic_choice(const checker *self, const uint32_t *chain) {
    const glsl_module *module = &self->module;
    bool dynamic = false;
    for (uint32_t i = 4; i < glsl_length_of(chain); i++) {
        dynamic |= !glsl_module_find(module, chain[i], SpvOpConstant);
    }
    if (dynamic && spvc_type_get_basetype(type_of(self, chain[1])) == SPVC_BASETYPE_SAMPLED_IMAGE) {
        return "samplers";
    }
    const uint32_t *variable = glsl_module_find(module, chain[3], SpvOpVariable);
    if (!dynamic || !variable || glsl_module_find(module, chain[4], SpvOpConstant) ||
        !spvc_type_get_num_array_dimensions(type_of(self, variable[1]))) {
        return NULL;
    }
    if (variable[3] == SpvStorageClassOutput && self->stage == GLSL_FRAGMENT) {
        return "outputs";
    }
    return variable[3] == SpvStorageClassUniform ? "uniform blocks" : NULL;
}

static void check_access(checker *self, const uint32_t *chain, uint32_t line) {
    const char *choice = find_dynamic_choice(self, chain);
    if (choice) {
        const char *name = name_of(self, chain[3]);
        refuse(self, line, name,
               arena_format(self->pair->arena,
                            "\"%s\": " ES " choose among %s only by a constant index\n"
                            "write a branch or a line for each",
                            name, choice));
    }
}

static void check_variable(checker *self, const uint32_t *variable) {
    glsl_pair *pair = self->pair;
    const char *fault = NULL;
    if (spvc_type_get_num_array_dimensions(type_of(self, variable[1])) > 1) {
        fault = "arrays of arrays\nuse one array, and work the index out";
    } else if (spvc_compiler_has_decoration(self->module.compiler, variable[2],
                                            SpvDecorationSample)) {
        fault = "interpolation for each sample\nuse centroid";
    }
    if (fault) {
        const char *name = name_of(self, variable[2]);
        refuse(self, glsl_line_with(pair->texts[self->stage], name), name,
               arena_format(pair->arena, "\"%s\": " ES " have no %s", name, fault));
    }
}

static void check_nesting(checker *self, const uint32_t *words, uint32_t line) {
    SpvOp operation = glsl_operation_of(words);
    if (operation == SpvOpSelectionMerge || operation == SpvOpLoopMerge) {
        *list_add(self->pair->arena, &self->ends) = words[1];
        if (self->ends.count > WEBGL_BRANCH_DEPTH) {
            refuse(self, line, NULL,
                   "WebGL 2 takes no branches as deep as this, and each `else if` is one deeper\n"
                   "use a switch or a table");
        }
    } else if (operation == SpvOpLabel && self->ends.count) {
        self->ends.count -= words[1] == self->ends.items[self->ends.count - 1];
    }
}

static void read_code(checker *self, glsl_spirv spirv) {
    kiln_arena *arena = self->pair->arena;
    uint32_t line = 0;
    EACH_INSTRUCTION(words, spirv) {
        SpvOp operation = glsl_operation_of(words);
        if (operation == SpvOpLine && words[2]) {
            line = words[2];
            map_put(arena, &self->lines, line_key(line), words);
        } else if (operation == SpvOpName) {
            const char *name = (const char *)&words[2];
            map_put(arena, &self->names, kiln_hash(name, kiln_word_length(name), 0), name);
        } else if (operation == SpvOpAccessChain) {
            check_access(self, words, line);
        } else if (operation == SpvOpVariable) {
            check_variable(self, words);
        } else {
            check_nesting(self, words, line);
        }
    }
}

void glsl_check_es_rules(glsl_pair *pair, glsl_stage stage, glsl_spirv spirv) {
    checker self = {.pair = pair, .stage = stage};
    /* If it cannot be opened, translating it says so. */
    if (!glsl_module_open(pair->arena, spirv, SPVC_BACKEND_NONE, &self.module)) {
        read_code(&self, spirv);
        check_text(&self, pair->stages->expanded[stage]);
        check_symbols(&self);
    }
    glsl_module_close(&self.module);
}
