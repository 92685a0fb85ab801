/* glslang, through its C API. Any thread may call it. */
#ifndef COMPILER_GLSL_GLSLANG_H
#define COMPILER_GLSL_GLSLANG_H

#include "compiler/glsl/scan/message.h"

/* Zeroed but for `stage`, it has not begun. Texts and logs last until it is closed. */
typedef struct glsl_shader {
    glsl_stage stage;
    const char *expanded; /* the text as it will be parsed, line for line, with no macro left */
    bool faulty;          /* expanding it has found an error */
    const char *log;      /* once it is parsed */
    struct glslang_shader_s *handle;
} glsl_shader;

/* It begins the shader afresh. */
void glsl_shader_expand(glsl_shader *shader, const char *text);
bool glsl_shader_parse(kiln_arena *arena, glsl_shader *shader);
/* Does both for a text with no macros, in half the time. */
bool glsl_shader_compile(kiln_arena *arena, glsl_shader *shader, const char *text);
void glsl_shader_close(glsl_shader *shader);

/* As glsl_evaluator says. */
int64_t glsl_shader_evaluate(kiln_arena *arena, glsl_stage stage, const char *before,
                             const char *expression);

/* It is closed before its shaders. */
typedef struct glsl_linkage {
    bool linked;
    const char *log;
    struct glslang_program_s *handle;
} glsl_linkage;

glsl_linkage glsl_linkage_open(const glsl_shader shaders[GLSL_STAGE_COUNT]);
void glsl_linkage_close(glsl_linkage *linkage);

typedef struct glsl_spirv {
    const uint32_t *words;
    size_t count;
} glsl_spirv;

/* With names and lines, and not optimised. The stage has no error of its own, though the two need
 * not agree. */
glsl_spirv glsl_linkage_generate(kiln_arena *arena, const glsl_linkage *linkage, glsl_stage stage);

#endif
