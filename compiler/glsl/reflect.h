/* What one stage declares. */
#ifndef COMPILER_GLSL_REFLECT_H
#define COMPILER_GLSL_REFLECT_H

#include "compiler/glsl/glslang.h"
#include "compiler/glsl/scan/declarations.h"

#include <kiln/value.h>

typedef enum glsl_storage {
    GLSL_INPUT,
    GLSL_OUTPUT,
    GLSL_UNIFORM,
    GLSL_BLOCK, /* a uniform block; its members follow as uniforms */
} glsl_storage;

/* A declaration that is not built in. Structs and the blocks between stages are taken apart, into
 * names such as "light.color". So are uniform arrays of anything but numbers, vectors and matrices:
 * "lights[1].color", "maps[1]". */
typedef struct glsl_symbol {
    glsl_storage storage;
    const char *name;
    const char *type;
    const char *interpolation;
    const char *block; /* of a uniform block's member, else NULL */
    uint32_t array_size;
    int32_t location; /* or -1 */
    uint32_t location_count;
    uint32_t offset, array_stride, matrix_stride; /* of a std140 block's member */
    bool row_major;
    kiln_value initial_value;
    uint32_t size; /* of a std140 block */
    bool std140;
    uint32_t use_line; /* in the first statement that main can reach and that uses it, or 0 */
} glsl_symbol;

typedef struct glsl_reflection {
    uint32_t version;
    bool es;
    LIST(glsl_symbol) symbols; /* in the order declared */
} glsl_reflection;

/* Returns why it cannot be done, or NULL. */
const char *glsl_reflect(kiln_arena *arena, glsl_spirv spirv, const glsl_declarations *declarations,
                         glsl_reflection *reflection);

#endif
