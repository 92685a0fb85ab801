/* Shader documents: programs, and the materials that draw with them. */
#ifndef COMPILER_KINDS_SHADER_SHADER_H
#define COMPILER_KINDS_SHADER_SHADER_H

#include "compiler/project/project.h"

void shader_document_read(project *project, const document *document);

/* Completes each material from its programs, which have been linked, and checks it against them. */
void materials_resolve(project *project);

void programs_warn_of_unused(project *project);

#endif
