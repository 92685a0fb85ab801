/* Spelling that some drivers take and others refuse, changed to what all of them take. */
#ifndef COMPILER_GLSL_SCAN_MEND_H
#define COMPILER_GLSL_SCAN_MEND_H

#include "compiler/support/memory.h"

#include <kiln/shader.h>

/* `stage` has been preprocessed. The result means the same, and its line map follows what moved:
 * - an #extension, or a #pragma of GLSL's own, that comes after code goes to the top;
 * - the compatibility profile becomes the core one, if nothing needs it;
 * - `smooth` goes, since it is the default and Mesa wants it in both stages or in neither;
 * - so does a semicolon that ends nothing, as after a function. */
kiln_stage glsl_mend(kiln_arena *arena, kiln_stage stage);

#endif
