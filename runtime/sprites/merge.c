/* The author's text changes in two ways only. Each uniform or input that differs between sprites is
 * renamed where it is declared, and a plain global of the old name follows it. And `main` is
 * renamed, so that a new one can set those globals first. */
#include "runtime/sprites/merge.h"

#include "runtime/assets/contract.h"
#include "runtime/assets/interface.h"
#include "runtime/assets/tokens.h"
#include "runtime/base/checked.h"
#include "runtime/base/error.h"
#include "runtime/gpu/instance.h"
#include "runtime/sprites/initialisers.h"

#include <stdlib.h>

#define refuse(error, ...) kiln_fail(error, KILN_ERROR_INTERFACE, __VA_ARGS__)

typedef struct role {
    const char *name;
    kiln_semantic semantic; /* custom for the two inputs */
    const char *type;
    const char *value; /* in the new vertex main */
} role;

static const role roles[] = {
    {"position", KILN_SEMANTIC_CUSTOM, "vec3", "vec3(kiln_corner.xy, 0.0)"},
    {"texcoord", KILN_SEMANTIC_CUSTOM, "vec2", "kiln_corner.zw * " KILN_MERGE_TEXEL},
    {"model", KILN_SEMANTIC_MODEL, "mat4", "kiln_model"},
    {"alpha", KILN_SEMANTIC_ALPHA, "float", "uintBitsToFloat(kiln_last.z)"},
    {"scale", KILN_SEMANTIC_SCALE, "float", "kiln_floats(1).w"},
    {"tint", KILN_SEMANTIC_TINT, "vec4", "kiln_floats(4)"},
};

enum {
    ROLE_COUNT = KILN_COUNT(roles),
    INPUT_COUNT = 2,
};

/* Reads a kiln_instance, four floats to a texel. */
static const char vertex_head[] =
    "uniform usamplerBuffer " KILN_MERGE_INSTANCES ";\n"
    "uniform int " KILN_MERGE_FIRST ";\n"
    "uniform vec2 " KILN_MERGE_TEXEL ";\n"
    "#define kiln_bits(n) texelFetch(" KILN_MERGE_INSTANCES ", kiln_at + (n))\n"
    "#define kiln_floats(n) uintBitsToFloat(kiln_bits(n))\n"
    "void main() {\n"
    "int kiln_at = " KILN_MERGE_FIRST " + (gl_VertexID >> 2) * kiln_stride;\n"
    "uvec4 kiln_last = kiln_bits(3);\n"
    "vec4 kiln_edges = kiln_floats(2);\n"
    "bool kiln_right = (gl_VertexID & 1) != 0, kiln_top = (gl_VertexID & 2) != 0;\n"
    "vec4 kiln_corner = vec4(kiln_right ? kiln_edges.z : kiln_edges.x,\n"
    "    kiln_top ? kiln_edges.w : kiln_edges.y,\n"
    "    int(kiln_right ? kiln_last.x >> 16 : kiln_last.x & 65535u),\n"
    "    int(kiln_top ? kiln_last.y >> 16 : kiln_last.y & 65535u));\n";

static const char flat_model[] =
    "vec4 kiln_linear = kiln_floats(0);\n"
    "mat4 kiln_model = mat4(kiln_linear.xy, 0.0, 0.0, kiln_linear.zw, 0.0, 0.0,\n"
    "    0.0, 0.0, uintBitsToFloat(kiln_last.w), 0.0, kiln_floats(1).xyz, 1.0);\n";

static const char full_model[] =
    "mat4 kiln_model = mat4(kiln_floats(kiln_stride - 4), kiln_floats(kiln_stride - 3),\n"
    "    kiln_floats(kiln_stride - 2), kiln_floats(kiln_stride - 1));\n";

typedef struct conversion {
    const char *names[ROLE_COUNT]; /* the author's, or NULL */
    const kiln_allocator *allocator;
    kiln_buffer *output;
    kiln_error *error;
    bool failed;
} conversion;

/* What has been seen of a statement outside any function. Sets of roles are bit masks. */
typedef struct statement {
    bool uniform, input;
    unsigned declared;
} statement;

typedef struct scan {
    kiln_token token;
    const char *copied; /* the text before this is in the output */
    unsigned depth;     /* in braces and parentheses */
    bool vertex;
    long version;
    statement statement;
    unsigned declared;
} scan;

static void emit(conversion *self, const char *text, size_t length) {
    self->failed = self->failed ||
                   !kiln_buffer_append(self->output, self->allocator, text, length, self->error);
}

/* Emits each text up to a NULL. */
static void emit_all(conversion *self, const char *const *texts) {
    for (; *texts; texts++) {
        emit(self, *texts, strlen(*texts));
    }
}

#define say(self, ...) emit_all(self, (const char *const[]){__VA_ARGS__, NULL})

static void copy_up_to(conversion *self, scan *at, const char *end) {
    emit(self, at->copied, (size_t)(end - at->copied));
    at->copied = end;
}

static bool check_word(const kiln_token *token, kiln_error *error) {
    if (strncmp(token->text, "gl_", 3) == 0 &&
        kiln_token_is_one_of(token, "gl_VertexID gl_InstanceID gl_PrimitiveID")) {
        return refuse(error, "it reads %.*s, which merging would change", kiln_token_shown(token),
                      token->text);
    }
    return strncmp(token->text, "kiln_", 5) != 0 ||
           refuse(error, "the name %.*s starts with kiln_, which merging keeps for itself",
                  kiln_token_shown(token), token->text);
}

static void read_directive(scan *at) {
    kiln_token next = at->token;
    if (at->version == 0 && kiln_token_is(&at->token, "version") && kiln_token_next(&next)) {
        at->version = strtol(next.text, NULL, 10);
    }
}

static void read_word(conversion *self, scan *at) {
    const kiln_token *token = &at->token;
    statement *current = &at->statement;
    if (kiln_token_is(token, "main")) {
        copy_up_to(self, at, token->text);
        say(self, "kiln_");
    }
    if (at->depth > 0) {
        return;
    }
    current->uniform |= kiln_token_is(token, "uniform");
    current->input |= at->vertex && kiln_token_is_one_of(token, "in attribute");
    for (unsigned i = 0; i < ROLE_COUNT; i++) {
        bool declares = i < INPUT_COUNT ? current->input : current->uniform;
        if (declares && self->names[i] && kiln_token_is(token, self->names[i])) {
            copy_up_to(self, at, token->text);
            say(self, "kiln_unused_", roles[i].name);
            at->copied += token->length;
            current->declared |= 1u << i;
        }
    }
}

/* The macro tells the new main whether the declaration's #if branch was taken. */
static void end_statement(conversion *self, scan *at) {
    for (unsigned i = 0; i < ROLE_COUNT; i++) {
        if (at->statement.declared >> i & 1) {
            copy_up_to(self, at, at->token.text + 1);
            say(self, "\n", roles[i].type, " ", self->names[i], ";\n#define kiln_has_",
                roles[i].name, "\n");
        }
    }
    at->declared |= at->statement.declared;
    at->statement = (statement){0};
}

static void read_symbol(conversion *self, scan *at) {
    char symbol = at->token.text[0];
    at->depth = kiln_token_nest(&at->token, at->depth);
    if (at->depth == 0 && (symbol == ';' || symbol == '}')) {
        end_statement(self, at);
    }
}

/* Emits the author's text, changed, and gives the roles that it declares. */
static bool rewrite(conversion *self, const char *text, bool vertex, unsigned *declared) {
    scan at = {.token.text = text, .copied = text, .vertex = vertex};
    while (kiln_token_next(&at.token)) {
        if (at.token.word && !check_word(&at.token, self->error)) {
            return false;
        }
        if (at.token.directive) {
            read_directive(&at);
        } else if (at.token.word) {
            read_word(self, &at);
        } else {
            read_symbol(self, &at);
        }
    }
    copy_up_to(self, &at, at.token.text);
    say(self, "\n\n");
    *declared = at.declared;
    if (at.version < 330) {
        return refuse(self->error, "merging needs #version 330 or later");
    }
    return kiln_initialisers_check(text, self->names, ROLE_COUNT, self->allocator, self->error);
}

static void declare_varyings(conversion *self, unsigned passed, const char *direction) {
    for (unsigned i = 0; i < ROLE_COUNT; i++) {
        if (passed >> i & 1) {
            say(self, "flat ", direction, " ", roles[i].type, " kiln_passed_", roles[i].name,
                ";\n");
        }
    }
}

/* A macro that the author gave a variable's name later on must not take the assignment. */
static bool end_main(conversion *self, unsigned declared, bool vertex) {
    for (unsigned i = 0; i < ROLE_COUNT; i++) {
        if (declared >> i & 1) {
            say(self, "#ifdef kiln_has_", roles[i].name, "\n#undef ", self->names[i], "\n",
                self->names[i], " = ", vertex ? roles[i].value : "kiln_passed_",
                vertex ? "" : roles[i].name, ";\n#endif\n");
        }
    }
    say(self, "kiln_main();\n}\n");
    emit(self, "", 1);
    return !self->failed;
}

/* Gives the roles that the vertex stage must pass on. */
static bool convert_fragment(conversion *self, const char *text, unsigned *passed) {
    if (!rewrite(self, text, false, passed)) {
        return false;
    }
    declare_varyings(self, *passed, "in");
    say(self, "void main() {\n");
    return end_main(self, *passed, false);
}

static bool convert_vertex(conversion *self, const char *text, unsigned passed, bool full_matrix) {
    unsigned declared = 0;
    if (!rewrite(self, text, true, &declared)) {
        return false;
    }
    bool tinted = self->names[ROLE_COUNT - 1];
    char stride[] = {(char)('4' + (tinted ? 1 : 0) + (full_matrix ? 4 : 0)), '\0'};
    declare_varyings(self, passed, "out");
    say(self, "#define kiln_stride ", stride, "\n", vertex_head,
        full_matrix ? full_model : flat_model);
    for (unsigned i = 0; i < ROLE_COUNT; i++) {
        if (passed >> i & 1) {
            say(self, "kiln_passed_", roles[i].name, " = ", roles[i].value, ";\n");
        }
    }
    return end_main(self, declared, true);
}

static const kiln_parameter *find_role(const kiln_contract *contract, unsigned index) {
    for (uint32_t i = 0; i < contract->parameter_count; i++) {
        if (contract->parameters[i].semantic == roles[index].semantic) {
            return &contract->parameters[i];
        }
    }
    return NULL;
}

bool kiln_merge_convert(const kiln_program_info *program, const kiln_contract *contract,
                        bool full_matrix, const kiln_allocator *allocator, kiln_merged *merged,
                        kiln_error *error) {
    if (!kiln_quads_check(contract, error)) {
        return false;
    }
    const kiln_attribute *inputs = kiln_layout_resolve(contract->layout).attributes;
    conversion self = {{inputs[0].name, inputs[1].name}, allocator, .error = error};
    for (unsigned i = INPUT_COUNT; i < ROLE_COUNT; i++) {
        const kiln_parameter *parameter = find_role(contract, i);
        if (parameter && parameter->block) {
            return refuse(error, "its %s is in the uniform block \"%s\"", roles[i].name,
                          parameter->block);
        }
        self.names[i] = parameter ? parameter->uniform : NULL;
    }
    unsigned passed = 0;
    self.output = &merged->fragment;
    if (!convert_fragment(&self, program->fragment.glsl, &passed)) {
        return false;
    }
    self.output = &merged->vertex;
    return convert_vertex(&self, program->vertex.glsl, passed, full_matrix);
}

bool kiln_merge_check(const kiln_contract *contract, const kiln_interface *reflection,
                      kiln_error *error) {
    const char *missed = NULL;
    for (uint32_t i = 0; i < reflection->input_count; i++) {
        missed = reflection->inputs[i].active ? reflection->inputs[i].name : missed;
    }
    for (unsigned i = INPUT_COUNT; i < ROLE_COUNT; i++) {
        const kiln_parameter *parameter = find_role(contract, i);
        missed =
            parameter && kiln_interface_uses(reflection, parameter) ? parameter->uniform : missed;
    }
    return !missed || refuse(error, "\"%s\" is declared through a macro or a struct", missed);
}
