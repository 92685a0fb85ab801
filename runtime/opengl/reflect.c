#include "runtime/base/checked.h"
#include "runtime/opengl/programs.h"

#include <string.h>

/* GLSL allows no longer identifier; a struct's member has two. */
enum {
    NAME_SIZE = 2 * 1024 + 2
};

static const struct {
    GLenum type;
    const char *glsl;
} types[] = {
    {GL_FLOAT, "float"},
    {GL_FLOAT_VEC2, "vec2"},
    {GL_FLOAT_VEC3, "vec3"},
    {GL_FLOAT_VEC4, "vec4"},
    {GL_INT, "int"},
    {GL_INT_VEC2, "ivec2"},
    {GL_INT_VEC3, "ivec3"},
    {GL_INT_VEC4, "ivec4"},
    {GL_UNSIGNED_INT, "uint"},
    {GL_UNSIGNED_INT_VEC2, "uvec2"},
    {GL_UNSIGNED_INT_VEC3, "uvec3"},
    {GL_UNSIGNED_INT_VEC4, "uvec4"},
    {GL_BOOL, "bool"},
    {GL_FLOAT_MAT2, "mat2"},
    {GL_FLOAT_MAT3, "mat3"},
    {GL_FLOAT_MAT4, "mat4"},
    {GL_SAMPLER_2D, "sampler2D"},
    {GL_SAMPLER_3D, "sampler3D"},
    {GL_SAMPLER_CUBE, "samplerCube"},
    {GL_SAMPLER_2D_ARRAY, "sampler2DArray"},
    {GL_SAMPLER_2D_SHADOW, "sampler2DShadow"},
};

typedef struct reflector {
    const GladGLContext *api;
    GLuint program;
    kiln_arena *arena;
    kiln_error *error;
    char name[NAME_SIZE];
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
    *variable = (kiln_variable){
        .name = kiln_arena_copy_text(self->arena, name, self->error),
        .type = "of a type that Kiln cannot set",
        .array_size = array || size > 1 ? (uint32_t)size : 0,
        .active = strncmp(name, "gl_", 3) != 0,
        .location = -1,
    };
    for (size_t i = 0; i < KILN_COUNT(types); i++) {
        variable->type = types[i].type == type ? types[i].glsl : variable->type;
    }
    return variable->name != NULL;
}

static bool read_input(reflector *self, GLuint index, kiln_variable *input) {
    GLint size = 0;
    GLenum type = 0;
    self->api->GetActiveAttrib(self->program, index, NAME_SIZE, NULL, &size, &type, self->name);
    if (!describe(self, self->name, type, size, input)) {
        return false;
    }
    input->location = self->api->GetAttribLocation(self->program, input->name);
    return true;
}

static GLint block_property(const reflector *self, GLuint index, GLenum property) {
    GLint value = 0;
    self->api->GetActiveUniformBlockiv(self->program, index, property, &value);
    return value;
}

/* GL cannot be asked for a block's layout, but its members' offsets are checked. */
static bool read_block(reflector *self, GLuint index, kiln_uniform_block *block) {
    self->api->GetActiveUniformBlockName(self->program, index, NAME_SIZE, NULL, self->name);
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

static bool read_uniform(reflector *self, GLuint index, const kiln_interface *reflection,
                         kiln_variable *uniform) {
    GLint size = 0;
    GLenum type = 0;
    self->api->GetActiveUniform(self->program, index, NAME_SIZE, NULL, &size, &type, self->name);
    GLint block_index = uniform_property(self, index, GL_UNIFORM_BLOCK_INDEX);
    bool member = (uint32_t)block_index < reflection->block_count;
    const char *block = member ? reflection->blocks[block_index].name : "";
    /* A block with an instance name puts its own name before its members'. */
    size_t length = strlen(block);
    bool prefixed = member && strncmp(self->name, block, length) == 0 && self->name[length] == '.';
    if (!describe(self, self->name + (prefixed ? length + 1 : 0), type, size, uniform)) {
        return false;
    }
    uniform->block = member ? block : NULL;
    uniform->offset = member ? (uint32_t)uniform_property(self, index, GL_UNIFORM_OFFSET) : 0;
    /* Kiln packs matrices by column, so the other kind must not pass for one. */
    bool matrix = type == GL_FLOAT_MAT3 || type == GL_FLOAT_MAT4;
    if (member && matrix && uniform_property(self, index, GL_UNIFORM_IS_ROW_MAJOR)) {
        uniform->type = "a row_major matrix";
    }
    return true;
}

bool kiln_gl_reflect(const kiln_gl *gl, GLuint program, kiln_arena *arena,
                     kiln_interface *reflection, kiln_error *error) {
    reflector self = {&gl->api, program, arena, error, ""};
    GLuint input_count = count_of(&self, GL_ACTIVE_ATTRIBUTES);
    GLuint uniform_count = count_of(&self, GL_ACTIVE_UNIFORMS);
    GLuint block_count = count_of(&self, GL_ACTIVE_UNIFORM_BLOCKS);
    kiln_variable *inputs = kiln_arena_allocate(arena, input_count, sizeof *inputs, error);
    kiln_variable *uniforms = kiln_arena_allocate(arena, uniform_count, sizeof *uniforms, error);
    kiln_uniform_block *blocks = kiln_arena_allocate(arena, block_count, sizeof *blocks, error);
    *reflection =
        (kiln_interface){inputs, input_count, uniforms, uniform_count, blocks, block_count};

    bool read = inputs && uniforms && blocks;
    for (GLuint i = 0; read && i < input_count; i++) {
        read = read_input(&self, i, &inputs[i]);
    }
    for (GLuint i = 0; read && i < block_count; i++) {
        read = read_block(&self, i, &blocks[i]);
    }
    for (GLuint i = 0; read && i < uniform_count; i++) {
        read = read_uniform(&self, i, reflection, &uniforms[i]);
    }
    return read && kiln_gl_check(gl, "reflecting a program", error);
}
