/* What is said about the two texts of a program, before it is placed in the author's files. */
#ifndef COMPILER_GLSL_SCAN_MESSAGE_H
#define COMPILER_GLSL_SCAN_MESSAGE_H

#include "compiler/report/report.h"
#include "compiler/support/memory.h"

/* Each step gives up on a stage after this many mistakes. */
#define GLSL_MAX_MESSAGES 50

typedef enum glsl_stage {
    GLSL_VERTEX,
    GLSL_FRAGMENT,
    GLSL_STAGE_COUNT,
} glsl_stage;

typedef struct glsl_message {
    report_code code;
    glsl_stage stage;
    uint32_t line;    /* in that stage's text, or 0 */
    const char *word; /* on that line, or NULL */
    const char *text; /* a second line is a hint */
} glsl_message;

typedef LIST(glsl_message) glsl_message_list;

#endif
