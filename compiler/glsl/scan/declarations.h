/* The declarations of a text with no macros, found by their shape alone. They are read before
 * glslang's turn, to refuse types that would keep it busy for hours, and to note what SPIR-V will
 * lose. */
#ifndef COMPILER_GLSL_SCAN_DECLARATIONS_H
#define COMPILER_GLSL_SCAN_DECLARATIONS_H

#include "compiler/glsl/scan/message.h"

/* A value is a scalar, vector, matrix or sampler. */
#define GLSL_MAX_VALUES 16384      /* in one struct or array, at any depth */
#define GLSL_MAX_ALL_VALUES 262144 /* in all the structs and arrays of a stage */
#define GLSL_MAX_STRUCTS 2048
#define GLSL_MAX_STRUCT_DEPTH 32
/* Each evaluation reads the stage so far, and every so many bytes of that count as another. */
#define GLSL_MAX_EVALUATIONS 256
#define GLSL_EVALUATION_COST 16384

typedef struct glsl_evaluator {
    /* The value of a constant expression that follows the text `before`. It is at least 1, and is
     * 1 if there is none. */
    int64_t (*evaluate)(void *user, const char *before, const char *expression);
    void *user;
} glsl_evaluator;

typedef struct glsl_declarations {
    kiln_table globals, booleans;
} glsl_declarations;

/* False if a limit is passed; `fault` then has its line, word and text. */
bool glsl_declarations_read(kiln_arena *arena, const char *text, glsl_evaluator evaluator,
                            glsl_declarations *declarations, glsl_message *fault);

/* A number that rises with each global variable or block. */
size_t glsl_declared_position(const glsl_declarations *declarations, const char *name);

/* Whether the member of a struct or block is a bool, a bvec or an array of them. */
bool glsl_member_is_boolean(const glsl_declarations *declarations, const char *owner,
                            const char *member);

#endif
