/* From a program's two files to its flattened, linked and reflected form. */
#ifndef COMPILER_GLSL_CHECK_H
#define COMPILER_GLSL_CHECK_H

#include "compiler/glsl/flatten.h"

/* Fills all of `program` but its ID, or reports at the authors' files and lines and returns false.
 * An input with no file is a stage whose fault has been reported; the other is still checked. Any
 * thread may call it, with an arena of its own. */
bool glsl_check(kiln_arena *arena, report *report, const glsl_input inputs[GLSL_STAGE_COUNT],
                kiln_program_info *program);

#endif
