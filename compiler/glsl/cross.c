#include "compiler/glsl/cross.h"

#include "compiler/glsl/module.h"
#include "compiler/glsl/pair.h"
#include "compiler/glsl/scan/adapt.h"
#include "compiler/glsl/scan/editor.h"
#include "runtime/assets/glsl/es_names.h"
#include "runtime/base/type.h"

#include <stdlib.h>

/* What gl_FragColor, gl_FragData and gl_DepthRange are called while SPIRV-Cross has them. */
#define COLOR "kiln_FragColor"
#define COLORS "kiln_FragData"
#define BUILT_IN "kilnBuiltIn_"

#define NUMBER_MARK " // "

typedef struct crosser {
    kiln_arena *arena;
    const glsl_crossing *crossing;
    glsl_module module;
    spvc_compiler compiler;
    uint32_t color_count; /* how much of gl_FragData is used */
} crosser;

/* ---- Before it is parsed --------------------------------------------------------------------- */

/* Desktop GL ignores precision, so what the author saw there was highp. And es_rules.c has refused
 * noperspective wherever it matters. */
static bool is_dropped(glsl_stage stage, const uint32_t *words) {
    SpvOp operation = glsl_operation_of(words);
    if (operation != SpvOpDecorate && operation != SpvOpMemberDecorate) {
        return false;
    }
    uint32_t decoration = words[operation == SpvOpDecorate ? 2 : 3];
    return decoration == SpvDecorationRelaxedPrecision ||
           decoration == SpvDecorationNoPerspective || decoration == SpvDecorationIndex ||
           (decoration == SpvDecorationInvariant && stage == GLSL_FRAGMENT);
}

static glsl_spirv strip(kiln_arena *arena, glsl_stage stage, glsl_spirv spirv) {
    uint32_t *kept = arena_new(arena, uint32_t, spirv.count);
    size_t count = GLSL_HEADER_WORDS;
    memcpy(kept, spirv.words, count * sizeof *kept);
    EACH_INSTRUCTION(words, spirv) {
        SpvOp operation = glsl_operation_of(words);
        bool uniform = operation == SpvOpVariable && words[3] == SpvStorageClassUniformConstant;
        /* A uniform's fifth word is its initialiser, which the runtime applies. */
        uint32_t length = uniform ? 4 : glsl_length_of(words);
        if (!is_dropped(stage, words)) {
            memcpy(&kept[count], words, length * sizeof *kept);
            kept[count] = length << SpvWordCountShift | operation;
            count += length;
        }
    }
    return (glsl_spirv){kept, count};
}

/* ---- Names ----------------------------------------------------------------------------------- */

/* SPIRV-Cross would change any name that is special in any GLSL. So it gets them all escaped, and
 * `polish` restores those that ES allows. */
static const char *disguise(kiln_arena *arena, const uint32_t *literal) {
    const char *name = (const char *)literal;
    name = glsl_restore_names(arena, arena_slice(arena, name, kiln_word_length(name)));
    if (strncmp(name, "gl_DepthRange", strlen("gl_DepthRange")) == 0) {
        return arena_format(arena, BUILT_IN "%s", name);
    }
    if (strncmp(name, "gl_", 3) == 0 || strcmp(name, "main") == 0) {
        return strcmp(name, "gl_FragColor") == 0  ? COLOR
               : strcmp(name, "gl_FragData") == 0 ? COLORS
                                                  : name;
    }
    kiln_es_name buffer;
    return arena_text(arena, kiln_es_escape(name, &buffer));
}

static void disguise_names(const crosser *self, glsl_spirv spirv) {
    EACH_INSTRUCTION(words, spirv) {
        if (glsl_operation_of(words) == SpvOpName) {
            spvc_compiler_set_name(self->compiler, words[1], disguise(self->arena, &words[2]));
        } else if (glsl_operation_of(words) == SpvOpMemberName) {
            spvc_compiler_set_member_name(self->compiler, words[1], words[2],
                                          disguise(self->arena, &words[3]));
        }
    }
}

/* ---- Varyings -------------------------------------------------------------------------------- */

static const glsl_symbol *find_partner(const crosser *self, const char *name, int32_t location) {
    bool vertex = self->crossing->stage == GLSL_VERTEX;
    const glsl_symbol *namesake = NULL;
    EACH_SYMBOL(other, self->crossing->stages->reflections[vertex ? GLSL_FRAGMENT : GLSL_VERTEX]) {
        if (other->storage != (vertex ? GLSL_INPUT : GLSL_OUTPUT)) {
            continue;
        }
        if (location >= 0 && other->location == location) {
            return other;
        }
        namesake = strcmp(other->name, name) == 0 ? other : namesake;
    }
    return namesake;
}

static int32_t location_of(const crosser *self, SpvId id) {
    return spvc_compiler_has_decoration(self->compiler, id, SpvDecorationLocation)
               ? (int32_t)spvc_compiler_get_decoration(self->compiler, id, SpvDecorationLocation)
               : -1;
}

static bool is_integer(spvc_type type) {
    spvc_basetype base = spvc_type_get_basetype(type);
    return base == SPVC_BASETYPE_INT32 || base == SPVC_BASETYPE_UINT32;
}

/* Each member becomes a varying of its own, with only the qualifiers that it has itself. */
static void qualify_members(const crosser *self, SpvId variable, spvc_type type) {
    spvc_compiler compiler = self->compiler;
    spvc_type_id owner = spvc_type_get_base_type_id(type);
    for (unsigned i = 0; i < spvc_type_get_num_member_types(type); i++) {
        if (spvc_compiler_has_decoration(compiler, variable, SpvDecorationFlat) ||
            is_integer(
                spvc_compiler_get_type_handle(compiler, spvc_type_get_member_type(type, i)))) {
            spvc_compiler_set_member_decoration(compiler, owner, i, SpvDecorationFlat, 0);
        }
        if (spvc_compiler_has_decoration(compiler, variable, SpvDecorationCentroid)) {
            spvc_compiler_set_member_decoration(compiler, owner, i, SpvDecorationCentroid, 0);
        }
    }
}

/* ES pairs varyings by name alone, and wants both ends flat or neither. */
static void pair_varying(const crosser *self, const glsl_variable *variable, const char *name) {
    spvc_compiler compiler = self->compiler;
    spvc_type type = spvc_compiler_get_type_handle(compiler, variable->type);
    int32_t location = location_of(self, variable->id);
    const glsl_symbol *partner = find_partner(self, name, location);
    if (location >= 0 && (!partner || partner->location >= 0)) {
        spvc_compiler_set_name(compiler, variable->id,
                               arena_format(self->arena, "kiln_location%d", location));
    } else if (spvc_compiler_has_decoration(compiler, spvc_type_get_base_type_id(type),
                                            SpvDecorationBlock)) {
        kiln_es_name buffer;
        spvc_compiler_set_name(compiler, variable->id,
                               arena_format(self->arena, "kiln_%s", kiln_es_escape(name, &buffer)));
    }
    if (spvc_type_get_basetype(type) == SPVC_BASETYPE_STRUCT) {
        qualify_members(self, variable->id, type);
    } else if (self->crossing->stage == GLSL_VERTEX) {
        spvc_compiler_unset_decoration(compiler, variable->id, SpvDecorationFlat);
        if (is_integer(type) || (partner && strcmp(partner->interpolation, "flat") == 0)) {
            spvc_compiler_set_decoration(compiler, variable->id, SpvDecorationFlat, 0);
        }
    }
}

/* ---- Outputs --------------------------------------------------------------------------------- */

static uint64_t span_of(const glsl_symbol *output, int32_t location) {
    return ((UINT64_C(1) << (output->location_count % 32)) - 1) << location % 32;
}

/* As kiln_outputs_place does on GL: in the order declared, each at the first free location. */
static int32_t choose_location(const crosser *self, const char *name) {
    const glsl_reflection *reflection = &self->crossing->stages->reflections[GLSL_FRAGMENT];
    uint64_t taken = 0;
    EACH_SYMBOL(output, *reflection) {
        if (output->storage == GLSL_OUTPUT && output->location >= 0) {
            taken |= span_of(output, output->location);
        }
    }
    EACH_SYMBOL(output, *reflection) {
        if (output->storage != GLSL_OUTPUT || output->location >= 0) {
            continue;
        }
        int32_t location = 0;
        while (location < 32 && (taken & span_of(output, location))) {
            location++;
        }
        if (strcmp(output->name, name) == 0) {
            return location;
        }
        taken |= span_of(output, location);
    }
    return 0;
}

static void place_output(crosser *self, const glsl_variable *variable, const char *name) {
    if (location_of(self, variable->id) < 0) {
        spvc_compiler_set_decoration(self->compiler, variable->id, SpvDecorationLocation,
                                     (unsigned)choose_location(self, name));
    }
    if (strcmp(name, "gl_FragData") == 0) {
        glsl_part whole = glsl_part_of_variable(&self->module, variable);
        for (uint32_t i = 0; i < GLSL_DRAW_BUFFERS; i++) {
            bool used = glsl_part_within(&self->module, whole, i).use_line;
            self->color_count = used ? i + 1 : self->color_count;
        }
    }
}

/* A block is known by its own name, not its instance's. */
static const char *authors_name(const crosser *self, const glsl_variable *variable) {
    spvc_type_id type =
        spvc_type_get_base_type_id(spvc_compiler_get_type_handle(self->compiler, variable->type));
    bool block = spvc_compiler_has_decoration(self->compiler, type, SpvDecorationBlock);
    char *name = arena_text(self->arena,
                            spvc_compiler_get_name(self->compiler, block ? type : variable->id));
    kiln_es_restore(name);
    return strcmp(name, COLORS) == 0 ? "gl_FragData" : name;
}

static void arrange_interface(crosser *self) {
    bool vertex = self->crossing->stage == GLSL_VERTEX;
    for (uint32_t i = 0; i < self->module.variables.count; i++) {
        const glsl_variable *variable = &self->module.variables.items[i];
        const char *name = authors_name(self, variable);
        if (strncmp(name, "gl_", 3) == 0 && strcmp(name, "gl_FragData") != 0) {
            continue;
        }
        if (variable->storage == (vertex ? SpvStorageClassOutput : SpvStorageClassInput)) {
            pair_varying(self, variable, name);
        } else if (variable->storage == SpvStorageClassOutput) {
            place_output(self, variable, name);
        }
    }
}

/* ---- The text -------------------------------------------------------------------------------- */

static bool write_text(const crosser *self, const char **text) {
    const struct {
        spvc_compiler_option option;
        unsigned value;
    } choices[] = {
        {SPVC_COMPILER_OPTION_GLSL_VERSION, 300},
        {SPVC_COMPILER_OPTION_GLSL_ES, true},
        {SPVC_COMPILER_OPTION_GLSL_ES_DEFAULT_FLOAT_PRECISION_HIGHP, true},
        {SPVC_COMPILER_OPTION_GLSL_ES_DEFAULT_INT_PRECISION_HIGHP, true},
        {SPVC_COMPILER_OPTION_GLSL_ENABLE_ROW_MAJOR_LOAD_WORKAROUND, false},
        {SPVC_COMPILER_OPTION_EMIT_LINE_DIRECTIVES, self->crossing->numbered},
    };
    spvc_compiler_options options = NULL;
    spvc_compiler_create_compiler_options(self->compiler, &options);
    for (size_t i = 0; i < sizeof choices / sizeof *choices; i++) {
        spvc_compiler_options_set_uint(must(options), choices[i].option, choices[i].value);
    }
    spvc_set used;
    return spvc_compiler_install_compiler_options(self->compiler, options) == SPVC_SUCCESS &&
           spvc_compiler_get_active_interface_variables(self->compiler, &used) == SPVC_SUCCESS &&
           spvc_compiler_set_enabled_interface_variables(self->compiler, used) == SPVC_SUCCESS &&
           spvc_compiler_compile(self->compiler, text) == SPVC_SUCCESS;
}

/* The members of varyings have escapes within their names, which go too. */
static const char *unmask(kiln_arena *arena, const kiln_token *word) {
    char *name = arena_slice(arena, word->text, word->length);
    kiln_es_restore(name);
    for (char *at; strncmp(name, "kiln_", 5) == 0 && (at = strstr(name, KILN_ES_ESCAPE));) {
        memmove(at, at + strlen(KILN_ES_ESCAPE), strlen(at) - strlen(KILN_ES_ESCAPE) + 1);
    }
    return kiln_es_reserves(name, strlen(name)) ? NULL : name;
}

/* Leaves `token` at the end of the global declaration that it starts. */
static void drop_declaration(glsl_editor *editor, kiln_token *token) {
    const char *start = token->text;
    for (unsigned depth = 0; (depth || token->text[0] != ';') && kiln_token_next(token);) {
        depth = kiln_token_nest(token, depth);
    }
    glsl_edit(editor, start, (size_t)(token->text + token->length - start), "");
}

static const char *polish(const crosser *self, const char *text) {
    glsl_editor editor = {.rest = text};
    kiln_token before = {.text = text};
    for (kiln_token token = before; kiln_token_next(&token); before = token) {
        if (kiln_token_is_one_of(&token, "struct uniform") &&
            strncmp(glsl_peek(token).text, BUILT_IN, strlen(BUILT_IN)) == 0) {
            drop_declaration(&editor, &token);
        } else if (strncmp(token.text, BUILT_IN, strlen(BUILT_IN)) == 0) {
            glsl_edit(&editor, token.text, strlen(BUILT_IN), "");
        } else if (kiln_token_is(&token, COLORS) && kiln_token_is(&before, "vec4")) {
            kiln_token size = glsl_peek(glsl_peek(token));
            glsl_edit(&editor, size.text, size.length,
                      arena_format(self->arena, "%u", self->color_count));
        } else if (memmem(token.text, token.length, KILN_ES_ESCAPE, strlen(KILN_ES_ESCAPE))) {
            const char *name = unmask(self->arena, &token);
            glsl_edit(&editor, token.text, name ? token.length : 0, name ? name : "");
        }
    }
    return glsl_editor_finish(self->arena, &editor);
}

/* SPIRV-Cross's directives name a file, which takes an extension. */
static const char *number_lines(kiln_arena *arena, const char *text) {
    text_stream result;
    FILE *stream = text_stream_open(&result);
    unsigned long number = 0;
    while (*text) {
        size_t length = strcspn(text, "\n");
        if (strncmp(text, "#line ", 6) == 0) {
            number = strtoul(text + 6, NULL, 10);
        } else if (!memmem(text, length, "GL_GOOGLE_", strlen("GL_GOOGLE_"))) {
            fprintf(stream, "%.*s" NUMBER_MARK "%lu\n", (int)length, text, number);
        }
        text += length + (text[length] == '\n');
    }
    return text_stream_close(arena, &result);
}

uint32_t glsl_crossed_from(const char *text, uint32_t line) {
    const char *mark = strstr(text, NUMBER_MARK);
    for (; mark && line > 1; line--) {
        mark = strstr(mark + 1, NUMBER_MARK);
    }
    return mark ? (uint32_t)strtoul(mark + strlen(NUMBER_MARK), NULL, 10) : 0;
}

const char *glsl_cross(kiln_arena *arena, const glsl_crossing *crossing, const char **text) {
    crosser self = {.arena = arena, .crossing = crossing};
    glsl_spirv spirv = strip(arena, crossing->stage, crossing->spirv);
    const char *fault = glsl_module_open(arena, spirv, SPVC_BACKEND_GLSL, &self.module);
    if (!fault) {
        self.compiler = self.module.compiler;
        disguise_names(&self, spirv);
        arrange_interface(&self);
        const char *written;
        if (write_text(&self, &written)) {
            *text = polish(&self, arena_text(arena, written));
            *text = crossing->numbered ? number_lines(arena, *text) : *text;
        } else {
            fault = arena_text(arena, spvc_context_get_last_error_string(self.module.context));
        }
    }
    glsl_module_close(&self.module);
    return fault;
}
