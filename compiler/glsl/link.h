/* Compiling and linking two GLSL texts with no GPU, and what the program then declares. */
#ifndef COMPILER_GLSL_LINK_H
#define COMPILER_GLSL_LINK_H

#include "compiler/glsl/scan/message.h"

#include <kiln/shader.h>

typedef struct glsl_program {
    bool linked; /* the stages have no error, and `version` and `reflection` are set */
    uint32_t version;
    kiln_interface reflection;
    glsl_message_list messages;
    const char *es[GLSL_STAGE_COUNT]; /* see translate.h */
} glsl_program;

/* The texts have been through kiln_preprocess. One may be NULL, so that the other is still checked.
 * Any thread may call it, with an arena of its own. */
glsl_program glsl_link(kiln_arena *arena, const char *vertex, const char *fragment);

/* The text of its first message that is no warning, or NULL. */
const char *glsl_first_error(const glsl_program *program);

#endif
