/* What GLSL 330 and its extensions have, and GLES 3.0 or WebGL 2 lacks. Only code that main can
 * reach counts, since no other is translated. */
#ifndef COMPILER_GLSL_ES_RULES_H
#define COMPILER_GLSL_ES_RULES_H

#include "compiler/glsl/pair.h"

/* `spirv` is the stage's own, and not its probe's. */
void glsl_check_es_rules(glsl_pair *pair, glsl_stage stage, glsl_spirv spirv);

#endif
