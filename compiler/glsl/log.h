/* glslang's logs as messages, without the errors that only follow from an earlier one. */
#ifndef COMPILER_GLSL_LOG_H
#define COMPILER_GLSL_LOG_H

#include "compiler/glsl/scan/message.h"

/* The first line of `text` that has `word`, or 0. */
uint32_t glsl_line_with(const char *text, const char *word);

/* `log` is from compiling `text`. */
void glsl_read_compile_log(kiln_arena *arena, glsl_stage stage, const char *text, const char *log,
                           glsl_message_list *messages);

/* Reads the errors within one stage or, with `across`, those between the two. */
void glsl_read_link_log(kiln_arena *arena, const char *const texts[GLSL_STAGE_COUNT],
                        const char *log, bool across, glsl_message_list *messages);

#endif
