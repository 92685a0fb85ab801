#include "compiler/kinds/shader/vertex_stage.h"

#include "compiler/glsl/remembered.h"
#include "compiler/kinds/shader/conventions.h"
#include "runtime/assets/glsl/tokens.h"
#include "runtime/base/hash.h"
#include "runtime/materials/roles.h"

#include <stdlib.h>

#define QUALIFIERS "layout flat smooth noperspective centroid sample invariant lowp mediump highp"

/* Tokens from `first` up to `end`. */
typedef struct range {
    const kiln_token *first, *end;
} range;

typedef struct varying {
    const kiln_token *type, *token;
    const char *name;
    const char *instance; /* of its block, with a dot; or empty */
    kiln_vertex_role role;
    bool read;
} varying;

typedef struct writer {
    kiln_arena *arena;
    kiln_table repeated, seen, declared; /* words, by hash */
    LIST(varying) varyings;
    const char *matrices[KILN_SEMANTIC_MODEL + 1]; /* the fragment stage's own, where it has them */
    uint32_t wanted;                               /* a bit for each semantic of its matrices */
    FILE *outputs;
} writer;

static uint64_t hash_of(const kiln_token *token) {
    return kiln_hash(token->text, token->length, 0);
}

static const char *text_of(const writer *self, const kiln_token *token) {
    return arena_slice(self->arena, token->text, token->length);
}

/* ---- Reading the fragment stage ---- */

static range read_tokens(writer *self, const char *glsl) {
    LIST(kiln_token) tokens = {0};
    for (kiln_token token = {.text = glsl}; kiln_token_next(&token);) {
        if (token.word) {
            bool again = kiln_table_get(&self->seen, hash_of(&token));
            map_put(self->arena, again ? &self->repeated : &self->seen, hash_of(&token), glsl);
        }
        if (!token.directive) {
            *list_add(self->arena, &tokens) = token;
        }
    }
    *list_add(self->arena, &tokens) = (kiln_token){.text = ""};
    return (range){tokens.items, tokens.items + tokens.count - 1};
}

static bool is_declared(const kiln_token *token) {
    return token->word && kiln_token_is_one_of(token + 1, ", ; [");
}

/* These only take a layout, as in `layout(origin_upper_left) in vec4 gl_FragCoord;`. */
static bool is_no_varying(const kiln_token *token) {
    return kiln_token_is(token, "in") || strncmp(token->text, "gl_", 3) == 0;
}

/* Returns whether the stage reads any of them. One that is declared again is in another of a
 * driver's branches. */
static bool read_varyings(writer *self, range statement) {
    const kiln_token *last = statement.end - 2;
    bool named_block = last > statement.first && kiln_token_is(last - 1, "}");
    const char *instance = named_block ? arena_format(self->arena, "%s.", text_of(self, last)) : "";
    const kiln_token *type = NULL;
    unsigned parentheses = 0;
    bool read = false;
    for (const kiln_token *token = statement.first + 1; token < last + !named_block; token++) {
        parentheses += (unsigned)(kiln_token_is(token, "(") - kiln_token_is(token, ")"));
        if (parentheses || !is_declared(token) || is_no_varying(token) ||
            kiln_table_get(&self->declared, hash_of(token))) {
            continue;
        }
        type = type && kiln_token_is(token - 1, ",") ? type : token - 1;
        map_put(self->arena, &self->declared, hash_of(token), token);
        varying *added = list_add(self->arena, &self->varyings);
        *added = (varying){type, token, text_of(self, token), instance,
                           .read = kiln_table_get(&self->repeated, hash_of(token))};
        read |= added->read;
    }
    return read;
}

/* A word among the qualifiers that is none is a macro for the precision on some driver. */
static void write_output(writer *self, range statement) {
    unsigned depth = 0;
    for (const kiln_token *token = statement.first; token < statement.end; token++) {
        bool qualifies = depth == 0 && token->word && token[1].word && !is_declared(token + 1);
        depth = kiln_token_nest(token, depth);
        if (kiln_token_is(token, "in")) {
            fputs("out ", self->outputs);
        } else if (!qualifies || kiln_token_is_one_of(token, "varying " QUALIFIERS)) {
            fprintf(self->outputs, "%s ", text_of(self, token));
        }
    }
    fputs("\n", self->outputs);
}

/* Each semantic may appear once. So the vertex stage takes others than these where it can, and else
 * shares those that are plainly declared. */
static void read_matrices(writer *self, range statement) {
    bool plain = kiln_token_is(statement.first + 1, "mat4");
    bool uniform = false, matrix = false;
    for (const kiln_token *token = statement.first; token < statement.end; token++) {
        uniform |= kiln_token_is(token, "uniform");
        matrix = kiln_token_is(token, "mat4") || (matrix && !kiln_token_is(token, ";"));
        if (uniform && matrix && token->word && kiln_token_is_one_of(token + 1, ", ; =")) {
            const char *name = text_of(self, token);
            kiln_semantic semantic = conventional_semantic(self->arena, name, KILN_TYPE_MAT4);
            self->wanted |= 1u << semantic;
            self->matrices[plain && semantic <= KILN_SEMANTIC_MODEL ? semantic : 0] = name;
        }
    }
}

static void read_statements(writer *self, range all) {
    const kiln_token *first = all.first;
    unsigned depth = 0;
    bool input = false;
    for (const kiln_token *token = all.first; token < all.end; token++) {
        input |= depth == 0 && kiln_token_is_one_of(token, "in varying");
        depth = kiln_token_nest(token, depth);
        if (depth > 0 || !kiln_token_is_one_of(token, input ? ";" : "; }")) {
            continue;
        }
        range statement = {first, token + 1};
        if (input && read_varyings(self, statement)) {
            write_output(self, statement);
        } else {
            read_matrices(self, statement);
        }
        first = token + 1;
        input = false;
    }
}

/* ---- What each input is for ---- */

static bool is_vector(const varying *input) {
    return kiln_token_is_one_of(input->type, "vec2 vec3 vec4") &&
           !kiln_token_is(input->token + 1, "[");
}

/* Only the author's own stage can know what these are. */
static bool is_of_another_space(const varying *input) {
    return kiln_name_has(input->name, "screen clip ndc light shadow _view _eye");
}

/* The only input of a type takes its usual role, if no name has claimed that. */
static void assign_by_type(writer *self, kiln_vertex_role role, const char *type) {
    varying *only = NULL;
    uint32_t rivals = 0;
    for (uint32_t i = 0; i < self->varyings.count; i++) {
        varying *input = &self->varyings.items[i];
        bool open = !input->role && is_vector(input) && !is_of_another_space(input) &&
                    kiln_token_is(input->type, type);
        only = open && input->read ? input : only;
        rivals += input->read && (open || input->role == role);
    }
    if (only && rivals == 1) {
        only->role = role;
    }
}

static void assign_roles(writer *self) {
    for (uint32_t i = 0; i < self->varyings.count; i++) {
        varying *input = &self->varyings.items[i];
        if (is_vector(input) && !is_of_another_space(input)) {
            input->role = kiln_role_of_name(input->name);
            if (!input->role && kiln_name_has(input->name, "_local_ _world_")) {
                input->role = KILN_VERTEX_POSITION;
            }
        }
    }
    assign_by_type(self, KILN_VERTEX_TEXCOORD, "vec2");
    assign_by_type(self, KILN_VERTEX_COLOR, "vec4");
}

static bool check_roles(const writer *self, report *report, const glsl_input *fragment) {
    glsl_text text = {0};
    uint32_t faults = 0;
    for (uint32_t i = 0; i < self->varyings.count && faults < GLSL_MAX_MESSAGES; i++) {
        const varying *input = &self->varyings.items[i];
        if (input->read && !input->role) {
            /* A message quotes the author's files, which a stage from the cache lacks. */
            text = faults++ ? text : glsl_flatten(self->arena, report, fragment);
            report_add(report, CODE_GLSL_LINK, glsl_place(&text, input->token->line, input->name),
                       "the built-in vertex stage cannot tell what to give the input \"%s\"\n"
                       "it gives vectors with names like uv, color, position and normal; for "
                       "anything else, write a \"vertex\" stage",
                       input->name);
        }
    }
    return faults == 0;
}

/* ---- Writing ---- */

static const char *value_of(const varying *input) {
    static const char *const values[] = {
        [KILN_VERTEX_POSITION] = "kiln_World",
        [KILN_VERTEX_TEXCOORD] = "vec4(kiln_Texcoord, 0.0, 1.0)",
        [KILN_VERTEX_COLOR] = "kiln_Color",
        [KILN_VERTEX_NORMAL] = "normalize(kiln_Axes[2])",
        [KILN_VERTEX_TANGENT] = "normalize(kiln_Axes[0])",
        [KILN_VERTEX_BITANGENT] = "normalize(kiln_Axes[1])",
    };
    bool local = input->role == KILN_VERTEX_POSITION && kiln_name_has(input->name, "local object");
    return local ? "vec4(kiln_Position, 1.0)" : values[input->role];
}

/* It has the fragment stage's version, since not every driver links two. Returns that number. */
static long write_head(const writer *self, const glsl_text *text, FILE *stream) {
    const char *glsl = text->stage.glsl;
    const char *line = text->has_version ? strstr(glsl, "version") : NULL;
    if (line) {
        fprintf(stream, "#%.*s\n", (int)strcspn(line, "\n"), line);
    }
    static const char locations[] = "GL_ARB_separate_shader_objects";
    if (kiln_table_get(&self->seen, kiln_hash(locations, strlen(locations), 0))) {
        fprintf(stream, "#extension %s : enable\n", locations);
    }
    return line ? strtol(line + strlen("version"), NULL, 10) : 110;
}

static const char *write_stage(const writer *self, const glsl_text *text, const char *outputs) {
    text_stream result;
    FILE *stream = text_stream_open(&result);
    long version = write_head(self, text, stream);
    bool colored = false;
    for (uint32_t i = 0; i < self->varyings.count; i++) {
        colored |= self->varyings.items[i].role == KILN_VERTEX_COLOR;
    }
    static const char *const inputs[] = {"vec3 kiln_Position", "vec2 kiln_Texcoord",
                                         "vec4 kiln_Color"};
    for (int i = 0; i < 2 + colored; i++) {
        if (version >= 300) {
            fprintf(stream, "layout(location = %d) ", i);
        }
        fprintf(stream, "%s %s;\n", version < 130 ? "attribute" : "in", inputs[i]);
    }
    const char *projection = self->matrices[KILN_SEMANTIC_PROJECTION];
    const char *view = self->matrices[KILN_SEMANTIC_VIEW];
    const char *model = self->matrices[KILN_SEMANTIC_MODEL];
    const char *camera = arena_format(self->arena, "%s, %s", projection, view);
    const char *position = arena_format(self->arena, "%s * (%s * kiln_World)", projection, view);
    if (self->wanted & (1u << KILN_SEMANTIC_PROJECTION | 1u << KILN_SEMANTIC_VIEW) &&
        !(self->wanted & 1u << KILN_SEMANTIC_VIEW_PROJECTION)) {
        camera = "kiln_ViewProjection";
        position = "kiln_ViewProjection * kiln_World";
    }
    fprintf(stream,
            "uniform mat4 %s, %s;\n%svoid main() {\n    mat4 kiln_Axes = %s;\n"
            "    vec4 kiln_World = kiln_Axes * vec4(kiln_Position, 1.0);\n"
            "    gl_Position = %s;\n",
            camera, model, outputs, model, position);
    for (uint32_t i = 0; i < self->varyings.count; i++) {
        const varying *input = &self->varyings.items[i];
        if (input->read) {
            fprintf(stream, "    %s%s = %s(%s);\n", input->instance, input->name,
                    text_of(self, input->type), value_of(input));
        }
    }
    fputs("}\n", stream);
    return text_stream_close(self->arena, &result);
}

/* NULL has been reported. */
static const char *write_for(kiln_arena *arena, report *report, const glsl_input *fragment,
                             const glsl_text *text) {
    text_stream stream;
    writer self = {arena, .matrices = {NULL, "kiln_Projection", "kiln_View", "kiln_Model"},
                   .outputs = text_stream_open(&stream)};
    read_statements(&self, read_tokens(&self, text->stage.glsl));
    const char *outputs = text_stream_close(arena, &stream);
    assign_roles(&self);
    return check_roles(&self, report, fragment) ? write_stage(&self, text, outputs) : NULL;
}

bool vertex_stage_check(kiln_arena *arena, report *report, const glsl_input *fragment,
                        kiln_program_info *program) {
    if (!fragment->file.name) {
        return false;
    }
    glsl_text text = glsl_flatten_once(arena, report, fragment);
    if (!text.stage.glsl) {
        return false;
    }
    const glsl_input inputs[] = {
        [GLSL_VERTEX] = {.built_in = write_for(arena, report, fragment, &text)},
        [GLSL_FRAGMENT] = *fragment};
    return glsl_check(arena, report, inputs, program);
}
