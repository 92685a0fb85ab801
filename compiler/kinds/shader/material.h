/* One way to draw: a program, a contract, and the values that the material gives it. */
#ifndef COMPILER_KINDS_SHADER_MATERIAL_H
#define COMPILER_KINDS_SHADER_MATERIAL_H

#include "compiler/project/project.h"

/* `node` is an object without passes, which the caller has closed. Fills all but the ID. */
void material_read(project *project, const document *document, const json *node,
                   kiln_material_info *material);

/* Only its defaults, sampling policies, images and other backends' bindings, against the contract
 * that `material` has. */
void material_read_values(project *project, const document *document, const json *node,
                          kiln_material_info *material);

/* Once the programs are checked: resolves what the material refers to, and compares it with its
 * program. Returns that program, or NULL if none was found. */
const asset *material_check(project *project, const json *node, const kiln_material_info *material);

/* The part of that which looks at its images: their cubes and their mips. */
void material_check_images(project *project, const json *node, const kiln_material_info *material);

#endif
