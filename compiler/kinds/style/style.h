/* Style documents. Each pass of a post technique becomes an ordinary program and material, named
 * NAMESPACE:STYLE/PASS.program and NAMESPACE:STYLE/PASS, which no document can declare itself. */
#ifndef COMPILER_KINDS_STYLE_STYLE_H
#define COMPILER_KINDS_STYLE_STYLE_H

#include "compiler/project/project.h"

void style_document_read(project *project, const document *document);

/* Once programs and materials are checked: makes the passes' materials, and checks the mesh
 * techniques. */
void styles_resolve(project *project);

#endif
