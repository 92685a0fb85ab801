/* A derived stage is the author's head; the reads; the supplied variables, and kiln_load, which
 * sets them; the rest of the author's text, rewritten; and a new main. */
#include "runtime/sprites/derive/derive.h"

#include "runtime/assets/contract.h"
#include "runtime/assets/glsl/es_names.h"
#include "runtime/assets/interface.h"
#include "runtime/sprites/derive/head.h"
#include "runtime/sprites/derive/packing.h"
#include "runtime/sprites/derive/reads.h"
#include "runtime/sprites/derive/rewrite.h"

#include <stdio.h>

#define refuse(error, ...) kiln_fail(error, KILN_ERROR_INTERFACE, __VA_ARGS__)

typedef struct supply {
    const char *name;
    kiln_semantic semantic;
    const char *type;
    const char *value;  /* in the vertex stage's kiln_load */
    const char *camera; /* the uniform for the part of it that all instances share, or NULL */
} supply;

static const supply supplies[KILN_VARIABLE_IMAGE] = {
    {"model", KILN_SEMANTIC_MODEL, "mat4", "kiln_model", NULL},
    {"model_view", KILN_SEMANTIC_MODEL_VIEW, "mat4", "kiln_camera(kiln_to_eye) * kiln_model",
     "kiln_to_eye"},
    {"model_view_projection", KILN_SEMANTIC_MODEL_VIEW_PROJECTION, "mat4",
     "kiln_camera(kiln_to_clip) * kiln_model", "kiln_to_clip"},
    {"alpha", KILN_SEMANTIC_ALPHA, "float", "kiln_rest.z", NULL},
    {"scale", KILN_SEMANTIC_SCALE, "float", "kiln_rest.y", NULL},
    {"tint", KILN_SEMANTIC_TINT, "vec4", "kiln_own_tint", NULL},
    {"projection", KILN_SEMANTIC_PROJECTION, "mat4", "kiln_camera(kiln_eye_to_clip)",
     "kiln_eye_to_clip"},
    {"view", KILN_SEMANTIC_VIEW, "mat4", "kiln_camera(kiln_world_to_eye)", "kiln_world_to_eye"},
    {"view_projection", KILN_SEMANTIC_VIEW_PROJECTION, "mat4", "kiln_camera(kiln_world_to_clip)",
     "kiln_world_to_clip"},
};

/* An input takes as many components as it has. kiln_instance_vertices gives the same. */
static const char *const inputs[] = {
    [KILN_VERTEX_NONE] = "vec4(0.0, 0.0, 0.0, 1.0)",
    [KILN_VERTEX_POSITION] = "vec4(kiln_position, 0.0, 1.0)",
    [KILN_VERTEX_TEXCOORD] = "vec4(kiln_texcoord, 0.0, 1.0)",
    [KILN_VERTEX_PACKED] = "vec4(kiln_position, kiln_texcoord)",
    [KILN_VERTEX_COLOR] = "vec4(1.0)",
    [KILN_VERTEX_NORMAL] = "vec4(0.0, 0.0, 1.0, 0.0)",
    [KILN_VERTEX_TANGENT] = "vec4(1.0, 0.0, 0.0, 1.0)",
    [KILN_VERTEX_BITANGENT] = "vec4(0.0, 1.0, 0.0, 1.0)",
};

static const char in_buffer[] = "uniform highp usamplerBuffer " KILN_DERIVED_INSTANCES ";\n"
                                "#define kiln_texel(n) n\n";

_Static_assert(KILN_DERIVED_ROW == 1 << 10, "the GLSL has it too");
static const char in_rows[] = "uniform highp usampler2D " KILN_DERIVED_INSTANCES ";\n"
                              "#define kiln_texel(n) ivec2((n) & 1023, (n) >> 10), 0\n";

static const char fetching[] =
    "uniform int " KILN_DERIVED_FIRST ";\n"
    "uniform uvec4 " KILN_DERIVED_SHARED ";\n"
    "uvec4 kiln_bits(int n) {\n"
    "    int start = " KILN_DERIVED_FIRST " + (gl_VertexID >> 2) * kiln_stride;\n"
    "    return texelFetch(" KILN_DERIVED_INSTANCES ", kiln_texel(start + n));\n"
    "}\n"
    "vec4 kiln_floats(int n) { return uintBitsToFloat(kiln_bits(n)); }\n";

/* A driver folds away what is known to be 0 or 1, and with it most of a product of matrices. */
static const char upright_camera[] =
    "#define kiln_camera(m) mat4(m[0].x, 0.0, 0.0, 0.0, 0.0, m[1].y, 0.0, 0.0,"
    " 0.0, 0.0, m[2].z, 0.0, m[3].xyz, 1.0)\n";

static const char vertex_loading[] =
    "#if kiln_stride == 1\n"
    "uvec4 kiln_spot = kiln_bits(0);\n"
    "vec4 kiln_place = uintBitsToFloat(uvec4(kiln_spot.xy, " KILN_DERIVED_SHARED ".xy));\n"
    "kiln_flat_cutout = uvec4(kiln_spot.zw, " KILN_DERIVED_SHARED ".zw);\n"
    "#else\n"
    "vec4 kiln_place = kiln_floats(0);\n"
    "kiln_flat_cutout = kiln_bits(1);\n"
    "#endif\n"
    "vec4 kiln_ends = kiln_unpack(kiln_flat_cutout.xy);\n"
    "bvec2 kiln_far = bvec2(gl_VertexID & 1, gl_VertexID & 2);\n"
    "vec2 kiln_step = vec2(kiln_far) * (kiln_ends.zw - kiln_ends.xy);\n"
    "vec2 kiln_position = kiln_place.zw + abs(kiln_step);\n"
    "vec4 kiln_linear = vec4(1.0, 0.0, 0.0, 1.0), kiln_rest = vec4(0.0, 1.0, 1.0, 1.0);\n"
    "vec4 kiln_own_tint = vec4(1.0);\n"
    "#if kiln_move_at\n"
    "kiln_flat_move = kiln_bits(kiln_move_at);\n"
    "#endif\n"
    "#if kiln_pose_at\n"
    "kiln_linear = kiln_floats(kiln_pose_at);\n"
    "kiln_rest = kiln_floats(kiln_pose_at + 1);\n"
    "#endif\n"
    "#if kiln_tint_at\n"
    "kiln_own_tint = kiln_floats(kiln_tint_at);\n"
    "#endif\n"
    "#if kiln_edges_at\n"
    "kiln_position = mix(kiln_place.zw, kiln_floats(kiln_edges_at).xy, kiln_far);\n"
    "#endif\n"
    "#if kiln_matrix_at\n"
    "mat4 kiln_model = mat4(kiln_floats(kiln_matrix_at), kiln_floats(kiln_matrix_at + 1),\n"
    "    kiln_floats(kiln_matrix_at + 2), kiln_floats(kiln_matrix_at + 3));\n"
    "#else\n"
    "mat4 kiln_model = mat4(kiln_linear.xy, 0.0, 0.0, kiln_linear.zw, 0.0, 0.0,\n"
    "    0.0, 0.0, kiln_rest.w, 0.0, kiln_place.xy, kiln_rest.x, 1.0);\n"
    "#endif\n";

/* 23 is the bit of KILN_READ_GUARDED. */
static const char guarding[] = "gl_Position.xy *= kiln_flag(23) ? 0.5 : 1.0;\n";

typedef struct conversion {
    kiln_derivation derivation;
    const char *names[KILN_VARIABLE_COUNT]; /* as the text has them, or NULL */
    kiln_layout layout;
    kiln_roles roles;
    bool tinted;
    bool tints_vertices;
    uint32_t varyings; /* the variables that the fragment stage gets from the vertex stage */
    kiln_glsl_writer writer;
} conversion;

static void declare_variables(conversion *self, uint32_t declared, bool vertex) {
    kiln_glsl_writer *writer = &self->writer;
    const char *varying = vertex ? "flat out " : "flat in ";
    kiln_say(writer, varying, "uvec4 kiln_flat_cutout;\n");
    if (self->derivation.cells == KILN_CELL_MOVED) {
        kiln_say(writer, varying, "uvec4 kiln_flat_move;\n");
    }
    for (int i = 0; i < KILN_VARIABLE_IMAGE; i++) {
        if (self->varyings >> i & 1) {
            kiln_say(writer, varying, supplies[i].type, " kiln_flat_", supplies[i].name, ";\n");
        }
        if (declared >> i & 1) {
            kiln_say(writer, supplies[i].type, " ", self->names[i], ";\n");
        }
        if (vertex && self->names[i] && supplies[i].camera) {
            kiln_say(writer, "uniform mat4 ", supplies[i].camera, ";\n");
        }
    }
    for (uint32_t i = 0; i < self->layout.attribute_count; i++) {
        const kiln_attribute *input = &self->layout.attributes[i];
        if (declared >> (KILN_VARIABLE_INPUTS + i) & 1) {
            kiln_say(writer, kiln_attribute_type(input), " ", self->names[KILN_VARIABLE_INPUTS + i],
                     ";\n");
        }
    }
    if (declared >> KILN_VARIABLE_IMAGE & 1) {
        kiln_say(writer, "const kiln_sheet ", self->names[KILN_VARIABLE_IMAGE],
                 " = kiln_sheet(0);\n");
    }
}

static void declare_fetching(conversion *self) {
    kiln_texels at = kiln_texels_of(self->derivation, self->tinted);
    char places[256];
    snprintf(places, sizeof places,
             "#define kiln_stride %u\n#define kiln_move_at %u\n#define kiln_pose_at %u\n"
             "#define kiln_tint_at %u\n#define kiln_edges_at %u\n#define kiln_matrix_at %u\n",
             at.count, at.move, at.pose, at.tint, at.edges, at.matrix);
    kiln_say(&self->writer, places, self->derivation.es ? in_rows : in_buffer, fetching,
             self->derivation.upright ? upright_camera : "#define kiln_camera(m) m\n");
}

static void load_inputs(conversion *self, uint32_t declared) {
    kiln_say(&self->writer,
             "vec2 kiln_texcoord = (kiln_ends.xy + kiln_step) / kiln_source_size;\n");
    for (uint32_t i = 0; i < self->layout.attribute_count; i++) {
        const kiln_attribute *input = &self->layout.attributes[i];
        kiln_vertex_role role = self->roles.of[i];
        bool tint = role == KILN_VERTEX_COLOR && self->tints_vertices;
        if (declared >> (KILN_VARIABLE_INPUTS + i) & 1) {
            kiln_say(&self->writer, self->names[KILN_VARIABLE_INPUTS + i], " = ",
                     kiln_attribute_type(input), "(",
                     tint ? supplies[KILN_VARIABLE_TINT].value : inputs[role], ");\n");
        }
    }
}

static void declare_loading(conversion *self, uint32_t declared, bool vertex) {
    kiln_glsl_writer *writer = &self->writer;
    kiln_say(writer, "bool kiln_load() {\n");
    if (vertex) {
        kiln_say(writer, vertex_loading);
    }
    kiln_say(writer, "kiln_locate(kiln_flat_cutout, ",
             self->derivation.cells == KILN_CELL_MOVED ? "kiln_flat_move" : "uvec4(0u)", ");\n");
    for (int i = 0; i < KILN_VARIABLE_IMAGE; i++) {
        if (vertex && self->varyings >> i & 1) {
            kiln_say(writer, "kiln_flat_", supplies[i].name, " = ", supplies[i].value, ";\n");
        }
        if (declared >> i & 1) {
            kiln_say(writer, self->names[i], " = ", vertex ? supplies[i].value : "kiln_flat_",
                     vertex ? "" : supplies[i].name, ";\n");
        }
    }
    if (vertex) {
        load_inputs(self, declared);
    }
    kiln_say(writer, "return true;\n}\n");
}

static void write_stage(conversion *self, const kiln_buffer *body, kiln_needs needs, bool vertex) {
    kiln_glsl_writer *writer = &self->writer;
    kiln_reads_declare(writer, self->derivation, vertex, needs.reads);
    if (vertex) {
        declare_fetching(self);
    } else {
        self->varyings = needs.variables;
    }
    declare_variables(self, needs.variables, vertex);
    declare_loading(self, needs.variables, vertex);
    /* Not every driver takes such an initialiser, but one that took the author's does. */
    kiln_say(writer, needs.before_main ? "bool kiln_loaded = kiln_load();\n" : "");
    kiln_emit(writer, body->data, body->size);
    kiln_say(writer, "\nvoid main() {\n", needs.before_main ? "" : "kiln_load();\n",
             "kiln_main();\n", vertex ? guarding : "", "}\n");
    kiln_emit(writer, "", 1);
}

static bool convert(conversion *self, const char *glsl, bool vertex, kiln_buffer *output) {
    kiln_glsl_writer *writer = &self->writer;
    kiln_buffer text = {0};
    kiln_buffer body = {0};
    writer->output = output;
    const char *rest = kiln_write_head(writer, glsl, &text);
    if (rest) {
        writer->output = &body;
        kiln_say(writer, "\n");
        kiln_needs needs = kiln_rewrite(writer, rest, vertex, self->names);
        writer->output = output;
        write_stage(self, &body, needs, vertex);
    }
    kiln_buffer_free(&text, writer->allocator);
    kiln_buffer_free(&body, writer->allocator);
    return !writer->failed;
}

static const kiln_parameter *find_parameter(const kiln_contract *contract, int variable) {
    for (uint32_t i = 0; i < contract->parameter_count; i++) {
        if (contract->parameters[i].semantic == supplies[variable].semantic) {
            return &contract->parameters[i];
        }
    }
    return NULL;
}

static bool check_alone(const kiln_parameter *parameter, const char *what, kiln_error *error) {
    if (parameter && parameter->block) {
        return refuse(error, "its %s is in the uniform block \"%s\"", what, parameter->block);
    }
    return !parameter || parameter->uniform[kiln_word_length(parameter->uniform)] == '\0' ||
           refuse(error, "its %s, \"%s\", is part of a struct or an array", what,
                  parameter->uniform);
}

/* The parameter whose uniform the derived program takes over, or NULL. */
static const kiln_parameter *find_supplied(const kiln_contract *contract,
                                           kiln_derivation derivation, int variable) {
    if (variable < KILN_VARIABLE_PROJECTION) {
        return derivation.unmerged ? NULL : find_parameter(contract, variable);
    }
    if (variable < KILN_VARIABLE_IMAGE) {
        const kiln_parameter *matrix = find_parameter(contract, variable);
        return derivation.upright && check_alone(matrix, "camera", NULL) ? matrix : NULL;
    }
    const kiln_parameter *image =
        derivation.image == KILN_NO_IMAGE ? NULL : &contract->parameters[derivation.image];
    return image && image->type == KILN_TYPE_SAMPLER2D ? image : NULL;
}

bool kiln_derive_check_merging(const kiln_contract *contract, kiln_error *error) {
    for (int i = 0; i < KILN_VARIABLE_PROJECTION; i++) {
        if (!check_alone(find_parameter(contract, i), supplies[i].name, error)) {
            return false;
        }
    }
    return true;
}

/* From the author's names to those of a translated text. */
static bool respell(conversion *self, const kiln_program_info *program, kiln_arena *arena) {
    for (int i = 0; i < KILN_VARIABLE_COUNT; i++) {
        kiln_es_name buffer;
        if (self->names[i] && kiln_es_spell(program, self->names[i], &buffer) == buffer.text) {
            self->names[i] = kiln_arena_copy_text(arena, buffer.text, self->writer.error);
            if (!self->names[i]) {
                return false;
            }
        }
    }
    return true;
}

bool kiln_derive(const kiln_program_info *program, const kiln_contract *contract,
                 kiln_derivation derivation, const kiln_allocator *allocator, kiln_derived *derived,
                 kiln_error *error) {
    if (!kiln_quads_check(contract, error) ||
        !check_alone(find_supplied(contract, derivation, KILN_VARIABLE_IMAGE), "image", error)) {
        return false;
    }
    conversion self = {derivation,
                       .layout = kiln_layout_resolve(contract->layout),
                       .roles = kiln_roles_of(contract->layout),
                       .tinted = kiln_quads_are_tinted(contract),
                       .tints_vertices = !find_parameter(contract, KILN_VARIABLE_TINT),
                       .writer = {.allocator = allocator, .error = error}};
    for (int i = 0; i < KILN_VARIABLE_INPUTS; i++) {
        const kiln_parameter *parameter = find_supplied(contract, derivation, i);
        self.names[i] = parameter ? parameter->uniform : NULL;
    }
    for (uint32_t i = 0; i < self.layout.attribute_count; i++) {
        self.names[KILN_VARIABLE_INPUTS + i] = self.layout.attributes[i].name;
    }
    kiln_arena spellings = {.allocator = *allocator};
    bool converted = respell(&self, program, &spellings) &&
                     convert(&self, program->fragment.glsl, false, &derived->fragment) &&
                     convert(&self, program->vertex.glsl, true, &derived->vertex);
    kiln_arena_free(&spellings);
    return converted;
}

const char *kiln_derived_uniform(const kiln_contract *contract, kiln_derivation derivation,
                                 const kiln_parameter *parameter) {
    for (int i = 0; i < KILN_VARIABLE_IMAGE; i++) {
        if (supplies[i].camera && parameter == find_supplied(contract, derivation, i)) {
            return supplies[i].camera;
        }
    }
    bool image = parameter == find_supplied(contract, derivation, KILN_VARIABLE_IMAGE);
    return image ? KILN_DERIVED_IMAGE : parameter->uniform;
}

bool kiln_derive_check_linked(const kiln_contract *contract, kiln_derivation derivation,
                              const kiln_interface *reflection, kiln_error *error) {
    const char *missed = NULL;
    for (uint32_t i = 0; i < reflection->input_count; i++) {
        missed = reflection->inputs[i].active ? reflection->inputs[i].name : missed;
    }
    for (int i = 0; i < KILN_VARIABLE_INPUTS; i++) {
        const kiln_parameter *parameter = find_supplied(contract, derivation, i);
        missed =
            parameter && kiln_interface_uses(reflection, parameter) ? parameter->uniform : missed;
    }
    return !missed ||
           refuse(error, "\"%s\" is declared through a macro that depends on the driver", missed);
}
