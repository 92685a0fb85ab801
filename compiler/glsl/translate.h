/* From the author's two stages to GLSL ES 3.00, or to what GLES 3.0 and WebGL 2 cannot do. */
#ifndef COMPILER_GLSL_TRANSLATE_H
#define COMPILER_GLSL_TRANSLATE_H

#include "compiler/glsl/link.h"

/* glsl_link, and then the translation, which fills `es` or else adds errors to `messages`. `linked`
 * still speaks of the author's own stages. */
glsl_program glsl_link_es(kiln_arena *arena, const char *vertex, const char *fragment);

#endif
