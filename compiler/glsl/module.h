/* A stage's SPIR-V. SPIRV-Cross has its types, names and decorations. It does not list loose
 * uniforms, or say which parts of a variable are used and where, so those are read here. */
#ifndef COMPILER_GLSL_MODULE_H
#define COMPILER_GLSL_MODULE_H

#include "compiler/glsl/glslang.h"

#include <kiln/value.h>

#include <spirv_cross_c.h>

#define GLSL_HEADER_WORDS 5

static inline SpvOp glsl_operation_of(const uint32_t *instruction) {
    return (SpvOp)(instruction[0] & SpvOpCodeMask);
}

static inline uint32_t glsl_length_of(const uint32_t *instruction) {
    return instruction[0] >> SpvWordCountShift;
}

#define EACH_INSTRUCTION(instruction, spirv)                                                       \
    for (const uint32_t *instruction = (spirv).words + GLSL_HEADER_WORDS;                          \
         instruction < (spirv).words + (spirv).count; instruction += glsl_length_of(instruction))

/* One outside any function. */
typedef struct glsl_variable {
    SpvId id;
    spvc_type_id type;
    SpvStorageClass storage;
    SpvId initialiser; /* a constant, or 0 */
} glsl_variable;

typedef struct glsl_module {
    spvc_context context;
    spvc_compiler compiler;
    uint32_t version;
    bool es;
    LIST(glsl_variable) variables;
    kiln_table uses;
    const uint32_t **definitions; /* by ID: of constants, and of those variables */
    uint32_t bound;
} glsl_module;

/* Returns why SPIRV-Cross cannot read it, or NULL. It is to be closed either way. */
const char *glsl_module_open(kiln_arena *arena, glsl_spirv spirv, spvc_backend backend,
                             glsl_module *module);
void glsl_module_close(glsl_module *module);

/* The instruction that defines a constant or a glsl_variable, if it has that operation. */
const uint32_t *glsl_module_find(const glsl_module *module, SpvId id, SpvOp operation);

/* A variable, or a member or element of one at any depth. Lines are 0 for no use. */
typedef struct glsl_part {
    /* Of the paths to it that are used, as `a[1].b` and `a[i].b` both are. */
    uint64_t keys[4];
    uint32_t key_count;
    uint32_t whole_line; /* the first that uses all of it, or of something that it is part of */
    uint32_t use_line;   /* the first that uses any of it */
    SpvId initialiser;   /* a constant, or 0 */
} glsl_part;

glsl_part glsl_part_of_variable(const glsl_module *module, const glsl_variable *variable);
glsl_part glsl_part_within(const glsl_module *module, glsl_part outer, uint32_t index);

/* Its initialiser, as a value of `type`; or of KILN_TYPE_NONE if it has none. */
kiln_value glsl_part_value(kiln_arena *arena, const glsl_module *module, glsl_part part,
                           kiln_type type);

#endif
