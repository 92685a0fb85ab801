/* A first shader document for a fragment stage, or a pair of stages. */
#ifndef COMPILER_SHADERPACK_SCAFFOLD_H
#define COMPILER_SHADERPACK_SCAFFOLD_H

#include "compiler/shaderpack/loose.h"

/* The text of a document with the material `id`, which is valid. `vertex` may be NULL. NULL has
 * been reported. */
const char *scaffold_document(loose_files *files, const char *vertex, const char *fragment,
                              const char *id);

#endif
