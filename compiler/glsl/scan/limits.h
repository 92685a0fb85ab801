/* Refusing code that would overflow glslang's stack, or keep it or a driver busy for hours. Each
 * check returns false if a limit is passed; `fault` then has its line and text. */
#ifndef COMPILER_GLSL_SCAN_LIMITS_H
#define COMPILER_GLSL_SCAN_LIMITS_H

#include "compiler/glsl/scan/message.h"
#include "runtime/assets/glsl/tokens.h"

#define GLSL_MAX_TOKENS 500000
/* That lead to one operand of an expression. Each argument starts afresh. */
#define GLSL_MAX_OPERATORS 10000
#define GLSL_MAX_PARENTHESES 256
/* In main, once every call is replaced by its function's body, as drivers do. */
#define GLSL_MAX_INLINED_TOKENS 2000000
#define GLSL_MAX_CALL_DEPTH 256
/* Functions, and pairs of a caller and what it calls. glslang takes the square of their number. */
#define GLSL_MAX_FUNCTIONS_AND_CALLS 8192

/* Fills `fault`, unless it has a text already. */
void glsl_refuse_name(kiln_arena *arena, glsl_message *fault, const kiln_token *name,
                      const char *unit, int limit);

/* The number of tokens, and the depth of each expression, in a directive too. */
bool glsl_check_size(kiln_arena *arena, const char *text, glsl_message *fault);

/* For a text with no macros. */
bool glsl_check_calls(kiln_arena *arena, const char *text, glsl_message *fault);

/* For a text with no macros: mistakes that glslang crashes on, and does not report. */
bool glsl_check_hazards(kiln_arena *arena, const char *text, glsl_message *fault);

#endif
