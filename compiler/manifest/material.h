/* One way to draw: a program, a contract, and the values that the material gives it. Both functions
 * take any object with MATERIAL_KEYS, so a part of a material can be one too. */
#ifndef COMPILER_MANIFEST_MATERIAL_H
#define COMPILER_MANIFEST_MATERIAL_H

#include "compiler/manifest/project.h"

#define MATERIAL_KEYS                                                                              \
    "program vertex_layout topology state? parameters defaults? sampling? images+ bindings"

/* `node` is an object that the caller has closed. Fills all but the ID and the passes. */
void material_read(project *project, const document *document, const json *node,
                   kiln_material_info *material);

/* Once the programs are checked: resolves what the material refers to, and compares it with its
 * program. Returns that program, or NULL if none was found. */
const asset *material_check(project *project, const json *node, const kiln_material_info *material);

#endif
