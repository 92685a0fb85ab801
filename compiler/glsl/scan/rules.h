/* Rules of GLSL that glslang does not enforce, and Mesa does. They are read from the tokens of a
 * text that glslang has taken, and that has no macros. */
#ifndef COMPILER_GLSL_SCAN_RULES_H
#define COMPILER_GLSL_SCAN_RULES_H

#include "compiler/glsl/scan/dialect.h"
#include "compiler/glsl/scan/message.h"

/* What SPIR-V does not say of a global variable, a block or a block's member. */
typedef struct glsl_declared {
    uint32_t line;
    bool invariant, centroid, member;
} glsl_declared;

typedef struct glsl_rules {
    kiln_arena *arena;
    glsl_stage stage;
    glsl_dialect dialect; /* as the author stated it */
    glsl_message_list *messages;
    uint32_t error_count;
    kiln_table declared;
    bool all_invariant; /* by a #pragma */
} glsl_rules;

/* qualifiers.c. It also fills `declared`. */
void glsl_check_qualifiers(glsl_rules *rules, const char *text);

/* `name` is a symbol's, such as "lights[1].color", and `block` its uniform block or NULL. */
glsl_declared glsl_find_declared(const glsl_rules *rules, const char *block, const char *name);

/* rules.c: all the rest. */
void glsl_check_rules(glsl_rules *rules, const char *text);

/* Adds the error "'WORD': REASON". */
void glsl_rules_refuse(glsl_rules *rules, const kiln_token *word, const char *reason);

#endif
