/* Shader documents: programs, and the materials that draw with them. */
#ifndef COMPILER_KINDS_SHADER_SHADER_H
#define COMPILER_KINDS_SHADER_SHADER_H

#include "compiler/project/project.h"

void shader_document_read(project *project, const document *document);

/* Once every document has been read: checks the GLSL on all of the project's jobs, then each
 * material and style against its programs. */
void shaders_check(project *project);

#endif
