/* One way to draw: a program, a contract, and the values that the material gives it. */
#ifndef COMPILER_KINDS_SHADER_MATERIAL_H
#define COMPILER_KINDS_SHADER_MATERIAL_H

#include "compiler/project/project.h"

/* For one without passes, whose object the caller has closed. Fills all but its ID and that of its
 * program, which is NULL if it is missing or has not linked. */
void material_read(project *project, const asset *material, const kiln_program_info *program);

/* Only its defaults, sampling policies, images and other backends' bindings, against the contract
 * that `material` has. */
void material_read_values(project *project, const document *document, const json *node,
                          kiln_material_info *material);

/* Resolves what the material refers to, and compares it with its program, unless that is NULL. */
void material_check(project *project, const json *node, const kiln_material_info *material,
                    const kiln_program_info *program);

/* The part of that which looks at its images: their cubes and their mips. */
void material_check_images(project *project, const json *node, const kiln_material_info *material);

#endif
