/* Both stages of a program, from their texts to what each declares. */
#ifndef COMPILER_GLSL_STAGES_H
#define COMPILER_GLSL_STAGES_H

#include "compiler/glsl/reflect.h"
#include "compiler/glsl/scan/rules.h"

/* Enough for the deepest expression that scan/limits.h allows. */
#define GLSL_DEEP_STACK (32 << 20)

typedef struct glsl_stages {
    bool reflected; /* neither stage has an error of its own */
    bool linked;    /* nor does glslang find one between them */
    const char *link_log;
    const char *expanded[GLSL_STAGE_COUNT]; /* as glslang took them: see scan/adapt.h */
    glsl_rules rules[GLSL_STAGE_COUNT];
    glsl_reflection reflections[GLSL_STAGE_COUNT];
} glsl_stages;

/* Adds what is wrong within each stage to `messages`. A text may be NULL. */
glsl_stages glsl_stages_compile(kiln_arena *arena, const char *const texts[GLSL_STAGE_COUNT],
                                glsl_message_list *messages);

#endif
