/* glslang behind a C interface. Any thread may call it. */
#ifndef COMPILER_GLSL_GLSLANG_H
#define COMPILER_GLSL_GLSLANG_H

#include "compiler/support/memory.h"

/* Each step gives up on a stage after this many mistakes. */
#define GLSL_MAX_MESSAGES 50

typedef enum glsl_stage {
    GLSL_VERTEX,
    GLSL_FRAGMENT,
    GLSL_STAGE_COUNT,
} glsl_stage;

typedef enum glsl_storage {
    GLSL_INPUT,
    GLSL_OUTPUT,
    GLSL_UNIFORM,
    GLSL_BLOCK, /* a uniform block; its members follow as uniforms */
} glsl_storage;

/* A declaration that is not built in. Structs and the blocks between stages are taken apart, into
 * names such as "light.color". */
typedef struct glsl_symbol {
    glsl_storage storage;
    const char *name;
    const char *type;
    const char *interpolation;
    const char *block; /* of a uniform block's member, else NULL */
    uint32_t array_size;
    int32_t location; /* or -1 */
    uint32_t location_count;
    uint32_t offset; /* of a std140 block's member */
    uint32_t size;   /* of a block */
    bool std140;
    uint32_t use_line; /* where code that main can reach first uses it, or 0 */
} glsl_symbol;

typedef struct glslang_stage {
    bool compiled;
    const char *log;
    uint32_t version;
    bool es;
    const glsl_symbol *symbols; /* once both stages have compiled, in the order declared */
    uint32_t symbol_count;
} glslang_stage;

typedef struct glslang_program {
    glslang_stage stages[GLSL_STAGE_COUNT];
    bool linked;
    const char *log;
} glslang_program;

/* A NULL text is a stage that did not compile. */
glslang_program glslang_link(kiln_arena *arena, const char *const texts[GLSL_STAGE_COUNT]);

/* Gives the text for `#include "name"`, which is `depth` files deep: 1 in the first text. */
typedef const char *glslang_includer(void *user, const char *name, uint32_t depth);

/* Preprocesses `text` for no result but a call to `includer` at each active #include. */
void glslang_follow_includes(const char *text, glslang_includer *includer, void *user);

#endif
