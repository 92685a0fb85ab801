#include "runtime/assets/glsl/es_names.h"
#include "runtime/assets/glsl/uniforms.h"
#include "runtime/assets/interface.h"
#include "runtime/base/checked.h"
#include "runtime/opengl/programs.h"

#include <stdio.h>
#include <string.h>

/* GLSL allows no longer identifier; a struct's member has two. */
enum {
    NAME_SIZE = 2 * 1024 + 2
};

/* By rows, then float, int, uint and bool. */
static const GLenum vectors[][4] = {
    {GL_FLOAT, GL_INT, GL_UNSIGNED_INT, GL_BOOL},
    {GL_FLOAT_VEC2, GL_INT_VEC2, GL_UNSIGNED_INT_VEC2, GL_BOOL_VEC2},
    {GL_FLOAT_VEC3, GL_INT_VEC3, GL_UNSIGNED_INT_VEC3, GL_BOOL_VEC3},
    {GL_FLOAT_VEC4, GL_INT_VEC4, GL_UNSIGNED_INT_VEC4, GL_BOOL_VEC4},
};

static const GLenum matrices[][3] = {
    {GL_FLOAT_MAT2, GL_FLOAT_MAT2x3, GL_FLOAT_MAT2x4},
    {GL_FLOAT_MAT3x2, GL_FLOAT_MAT3, GL_FLOAT_MAT3x4},
    {GL_FLOAT_MAT4x2, GL_FLOAT_MAT4x3, GL_FLOAT_MAT4},
};

/* By shape, then float, int, uint and shadow. */
static const GLenum samplers[][4] = {
    [KILN_TEXTURE_2D] = {GL_SAMPLER_2D, GL_INT_SAMPLER_2D, GL_UNSIGNED_INT_SAMPLER_2D,
                         GL_SAMPLER_2D_SHADOW},
    [KILN_TEXTURE_1D] = {GL_SAMPLER_1D, GL_INT_SAMPLER_1D, GL_UNSIGNED_INT_SAMPLER_1D,
                         GL_SAMPLER_1D_SHADOW},
    [KILN_TEXTURE_3D] = {GL_SAMPLER_3D, GL_INT_SAMPLER_3D, GL_UNSIGNED_INT_SAMPLER_3D, GL_NONE},
    [KILN_TEXTURE_CUBE] = {GL_SAMPLER_CUBE, GL_INT_SAMPLER_CUBE, GL_UNSIGNED_INT_SAMPLER_CUBE,
                           GL_SAMPLER_CUBE_SHADOW},
    [KILN_TEXTURE_RECTANGLE] = {GL_SAMPLER_2D_RECT, GL_INT_SAMPLER_2D_RECT,
                                GL_UNSIGNED_INT_SAMPLER_2D_RECT, GL_SAMPLER_2D_RECT_SHADOW},
    [KILN_TEXTURE_1D_ARRAY] = {GL_SAMPLER_1D_ARRAY, GL_INT_SAMPLER_1D_ARRAY,
                               GL_UNSIGNED_INT_SAMPLER_1D_ARRAY, GL_SAMPLER_1D_ARRAY_SHADOW},
    [KILN_TEXTURE_2D_ARRAY] = {GL_SAMPLER_2D_ARRAY, GL_INT_SAMPLER_2D_ARRAY,
                               GL_UNSIGNED_INT_SAMPLER_2D_ARRAY, GL_SAMPLER_2D_ARRAY_SHADOW},
    [KILN_TEXTURE_BUFFER] = {GL_SAMPLER_BUFFER, GL_INT_SAMPLER_BUFFER,
                             GL_UNSIGNED_INT_SAMPLER_BUFFER, GL_NONE},
    [KILN_TEXTURE_2D_MULTISAMPLE] = {GL_SAMPLER_2D_MULTISAMPLE, GL_INT_SAMPLER_2D_MULTISAMPLE,
                                     GL_UNSIGNED_INT_SAMPLER_2D_MULTISAMPLE, GL_NONE},
    [KILN_TEXTURE_2D_MULTISAMPLE_ARRAY] = {GL_SAMPLER_2D_MULTISAMPLE_ARRAY,
                                           GL_INT_SAMPLER_2D_MULTISAMPLE_ARRAY,
                                           GL_UNSIGNED_INT_SAMPLER_2D_MULTISAMPLE_ARRAY, GL_NONE},
};

static kiln_type type_of(GLenum type) {
    for (uint32_t i = 0; i < 4 * KILN_COUNT(vectors); i++) {
        if (vectors[i / 4][i % 4] == type) {
            return kiln_vector_type((kiln_type)(KILN_TYPE_FLOAT + i % 4), i / 4 + 1);
        }
    }
    for (uint32_t i = 0; i < 3 * KILN_COUNT(matrices); i++) {
        if (matrices[i / 3][i % 3] == type) {
            return KILN_TYPE_MATRIX(i / 3 + 2, i % 3 + 2);
        }
    }
    for (uint32_t i = 0; type != GL_NONE && i < 4 * KILN_COUNT(samplers); i++) {
        if (samplers[i / 4][i % 4] == type) {
            return i % 4 == 3 ? KILN_TYPE_SHADOW(i / 4)
                              : KILN_TYPE_SAMPLER(KILN_TYPE_FLOAT + i % 4, i / 4);
        }
    }
    return KILN_TYPE_NONE;
}

typedef struct reflector {
    const GladGLContext *api;
    GLuint program;
    kiln_arena *arena;
    kiln_error *error;
    char name[NAME_SIZE];
    kiln_buffer uniforms; /* of kiln_variable */
} reflector;

static GLuint count_of(const reflector *self, GLenum what) {
    GLint count = 0;
    self->api->GetProgramiv(self->program, what, &count);
    return (GLuint)count;
}

/* Describes the variable whose name has just been read, from `name` on. */
static bool describe(reflector *self, char *name, GLenum type, GLint size,
                     kiln_variable *variable) {
    size_t length = strlen(name);
    bool array = length > 3 && strcmp(name + length - 3, "[0]") == 0;
    if (array) {
        name[length - 3] = '\0';
    }
    kiln_type known = type_of(type);
    *variable = (kiln_variable){
        .name = kiln_arena_copy_text(self->arena, name, self->error),
        .type = known ? kiln_arena_copy_text(self->arena, kiln_type_glsl(known).text, self->error)
                      : "of a type that Kiln cannot set",
        .array_size = array || size > 1 ? (uint32_t)size : 0,
        .active = strncmp(name, "gl_", 3) != 0,
        .location = -1,
    };
    return variable->name && variable->type;
}

static bool read_input(reflector *self, GLuint index, kiln_variable *input) {
    GLint size = 0;
    GLenum type = 0;
    self->api->GetActiveAttrib(self->program, index, NAME_SIZE, NULL, &size, &type, self->name);
    GLint location = self->api->GetAttribLocation(self->program, self->name);
    kiln_es_restore(self->name);
    if (!describe(self, self->name, type, size, input)) {
        return false;
    }
    input->location = location;
    return true;
}

static GLint block_property(const reflector *self, GLuint index, GLenum property) {
    GLint value = 0;
    self->api->GetActiveUniformBlockiv(self->program, index, property, &value);
    return value;
}

/* GL cannot be asked for a block's layout, so one that is given whole is taken to be std140. */
static bool read_block(reflector *self, GLuint index, kiln_uniform_block *block) {
    self->api->GetActiveUniformBlockName(self->program, index, NAME_SIZE, NULL, self->name);
    kiln_es_restore(self->name);
    *block = (kiln_uniform_block){
        .name = kiln_arena_copy_text(self->arena, self->name, self->error),
        .size = (uint32_t)block_property(self, index, GL_UNIFORM_BLOCK_DATA_SIZE),
        .active = block_property(self, index, GL_UNIFORM_BLOCK_REFERENCED_BY_VERTEX_SHADER) ||
                  block_property(self, index, GL_UNIFORM_BLOCK_REFERENCED_BY_FRAGMENT_SHADER),
        .std140 = true,
    };
    return block->name != NULL;
}

static GLint uniform_property(const reflector *self, GLuint index, GLenum property) {
    GLint value = 0;
    self->api->GetActiveUniformsiv(self->program, 1, &index, property, &value);
    return value;
}

static bool add_uniform(reflector *self, const kiln_variable *uniform) {
    return kiln_buffer_append(&self->uniforms, &self->arena->allocator, uniform, sizeof *uniform,
                              self->error);
}

/* In the reflector's own buffer. */
static const char *name_element(reflector *self, const char *array, uint32_t index) {
    snprintf(self->name, sizeof self->name, "%s[%u]", array, (unsigned)index);
    return self->name;
}

static bool add_samplers(reflector *self, const kiln_variable *array) {
    bool added = true;
    for (uint32_t i = 0; added && i < array->array_size; i++) {
        kiln_variable sampler = *array;
        sampler.array_size = 0;
        sampler.name =
            kiln_arena_copy_text(self->arena, name_element(self, array->name, i), self->error);
        added = sampler.name && add_uniform(self, &sampler);
    }
    return added;
}

/* GL lists a member once for all the blocks of an array. */
static bool add_member(reflector *self, GLuint index, const kiln_interface *reflection,
                       const char *block, kiln_variable member) {
    member.offset = (uint32_t)uniform_property(self, index, GL_UNIFORM_OFFSET);
    member.array_stride = (uint32_t)uniform_property(self, index, GL_UNIFORM_ARRAY_STRIDE);
    member.matrix_stride = (uint32_t)uniform_property(self, index, GL_UNIFORM_MATRIX_STRIDE);
    member.row_major = uniform_property(self, index, GL_UNIFORM_IS_ROW_MAJOR) != 0;
    bool added = true;
    for (uint32_t i = 0; added && i < reflection->block_count; i++) {
        member.block = reflection->blocks[i].name;
        added = !kiln_same_root(member.block, block) || add_uniform(self, &member);
    }
    return added;
}

static bool read_uniform(reflector *self, GLuint index, const kiln_interface *reflection) {
    GLint size = 0;
    GLenum type = 0;
    self->api->GetActiveUniform(self->program, index, NAME_SIZE, NULL, &size, &type, self->name);
    kiln_es_restore(self->name);
    GLint block_index = uniform_property(self, index, GL_UNIFORM_BLOCK_INDEX);
    const char *block = (uint32_t)block_index < reflection->block_count
                            ? reflection->blocks[block_index].name
                            : NULL;
    /* A block with an instance name puts its own name before its members'. */
    char *dot = block && kiln_same_root(self->name, block) ? strchr(self->name, '.') : NULL;
    kiln_variable uniform;
    if (!describe(self, dot ? dot + 1 : self->name, type, size, &uniform)) {
        return false;
    }
    if (block) {
        return add_member(self, index, reflection, block, uniform);
    }
    return uniform.array_size && kiln_is_sampler(type_of(type)) ? add_samplers(self, &uniform)
                                                                : add_uniform(self, &uniform);
}

static bool read_uniforms(reflector *self, kiln_interface *reflection) {
    GLuint count = count_of(self, GL_ACTIVE_UNIFORMS);
    bool read = true;
    for (GLuint i = 0; read && i < count; i++) {
        read = read_uniform(self, i, reflection);
    }
    reflection->uniform_count = (uint32_t)(self->uniforms.size / sizeof(kiln_variable));
    reflection->uniforms = read ? kiln_arena_copy(self->arena, self->uniforms.data,
                                                  self->uniforms.size, 1, self->error)
                                : NULL;
    kiln_buffer_free(&self->uniforms, &self->arena->allocator);
    return reflection->uniforms != NULL;
}

bool kiln_gl_reflect(const kiln_gl *gl, GLuint program, kiln_arena *arena,
                     kiln_interface *reflection, kiln_error *error) {
    reflector self = {.api = &gl->api, .program = program, .arena = arena, .error = error};
    GLuint input_count = count_of(&self, GL_ACTIVE_ATTRIBUTES);
    GLuint block_count = count_of(&self, GL_ACTIVE_UNIFORM_BLOCKS);
    kiln_variable *inputs = kiln_arena_allocate(arena, input_count, sizeof *inputs, error);
    kiln_uniform_block *blocks = kiln_arena_allocate(arena, block_count, sizeof *blocks, error);
    *reflection = (kiln_interface){
        .inputs = inputs, .input_count = input_count, .blocks = blocks, .block_count = block_count};

    bool read = inputs && blocks;
    for (GLuint i = 0; read && i < input_count; i++) {
        read = read_input(&self, i, &inputs[i]);
    }
    for (GLuint i = 0; read && i < block_count; i++) {
        read = read_block(&self, i, &blocks[i]);
    }
    return read && read_uniforms(&self, reflection) &&
           kiln_gl_check(gl, "reflecting a program", error);
}

/* ---- Initialisers ---------------------------------------------------------------------------- */

static kiln_value read_element(reflector *self, const kiln_variable *uniform, kiln_type type,
                               uint32_t index) {
    const char *name =
        uniform->array_size ? name_element(self, uniform->name, index) : uniform->name;
    GLint location = self->api->GetUniformLocation(self->program, name);
    kiln_value value = {.type = type};
    if (location < 0) {
        return value;
    }
    if (kiln_type_base(type) == KILN_TYPE_FLOAT) {
        self->api->GetUniformfv(self->program, location, value.as.floats);
    } else if (kiln_type_base(type) == KILN_TYPE_UINT) {
        self->api->GetUniformuiv(self->program, location, value.as.naturals);
    } else {
        self->api->GetUniformiv(self->program, location, value.as.integers);
    }
    if (kiln_type_base(type) == KILN_TYPE_BOOL) {
        const int32_t *truth = value.as.integers;
        value = kiln_bvec4(truth[0] != 0, truth[1] != 0, truth[2] != 0, truth[3] != 0);
        value.type = type;
    }
    return value;
}

/* A uniform with no initialiser starts as zeros too, so for those the text must be `declared` to
 * have one. */
static bool read_initialiser(reflector *self, kiln_variable *uniform, bool declared) {
    static const kiln_value zeros;
    kiln_type type = kiln_variable_type(uniform);
    kiln_type element = kiln_type_element(type);
    size_t size = kiln_literal_size(element);
    for (uint32_t i = 0; !declared && i < kiln_type_length(type); i++) {
        kiln_value value = read_element(self, uniform, element, i);
        declared = memcmp(&value.as, &zeros.as, size) != 0;
    }
    if (!declared || !kiln_is_array(type)) {
        uniform->initial_value = declared ? read_element(self, uniform, type, 0) : zeros;
        return true;
    }
    char *elements = kiln_arena_allocate(self->arena, uniform->array_size, size, self->error);
    for (uint32_t i = 0; elements && i < uniform->array_size; i++) {
        kiln_value value = read_element(self, uniform, element, i);
        memcpy(elements + i * size, &value.as, size);
    }
    uniform->initial_value = kiln_array(element, uniform->array_size, elements);
    return elements != NULL;
}

static bool read_initialisers(reflector *self, const kiln_program_info *program,
                              const kiln_interface *reflection) {
    const char *last = "";
    bool declared = false;
    bool read = true;
    for (uint32_t i = 0; read && i < reflection->uniform_count; i++) {
        kiln_variable *uniform = (kiln_variable *)&reflection->uniforms[i];
        if (!uniform->active || uniform->block || !kiln_is_literal(kiln_variable_type(uniform))) {
            continue;
        }
        if (!kiln_same_root(uniform->name, last)) {
            last = uniform->name;
            declared = kiln_glsl_initialises(program, last);
        }
        read = read_initialiser(self, uniform, declared);
    }
    return read;
}

const kiln_interface *kiln_gl_reflect_own(const kiln_program *program, kiln_gl_link *link,
                                          kiln_error *error) {
    if (link->reflection) {
        return link->reflection;
    }
    const kiln_gl *gl = kiln_gl_of(program);
    kiln_arena *arena = (kiln_arena *)&program->resource.arena;
    reflector self = {.api = &gl->api, .program = link->name, .arena = arena, .error = error};
    kiln_interface *reflection = kiln_arena_allocate(arena, 1, sizeof *reflection, error);
    if (reflection && kiln_gl_reflect(gl, link->name, arena, reflection, error) &&
        (kiln_is_baked(program->info) || !gl->has.initialisers ||
         (read_initialisers(&self, program->info, reflection) &&
          kiln_gl_check(gl, "reading initialisers", error)))) {
        link->reflection = reflection;
    }
    return link->reflection;
}
