/* The built-in vertex stage, which is written for each fragment stage that has none. It places a
 * sprite as the built-in material does, and feeds each input by its name or else by its type. */
#ifndef COMPILER_KINDS_SHADER_VERTEX_STAGE_H
#define COMPILER_KINDS_SHADER_VERTEX_STAGE_H

#include "compiler/glsl/check.h"

/* glsl_check for a program that has only this stage. */
bool vertex_stage_check(kiln_arena *arena, report *report, const glsl_input *fragment,
                        kiln_program_info *program);

#endif
