/* A first shader document for a pair of GLSL files. */
#ifndef COMPILER_SHADERPACK_SCAFFOLD_H
#define COMPILER_SHADERPACK_SCAFFOLD_H

#include "compiler/shaderpack/loose.h"

/* The text of a document with the material `id`, which is valid, and its program `id`-program. It
 * is "2.0" unless it needs an addition. NULL has been reported. */
const char *scaffold_document(loose_files *files, const char *vertex, const char *fragment,
                              const char *id);

#endif
