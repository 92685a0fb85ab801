/* Image options, and image documents: options for images that no sheet uses, and stacks. */
#ifndef COMPILER_KINDS_IMAGE_IMAGE_H
#define COMPILER_KINDS_IMAGE_IMAGE_H

#include "compiler/kinds/image/pixels.h"
#include "compiler/project/project.h"

void image_document_read(project *project, const document *document);

/* Reads a `texture_options` object. */
kiln_image_options image_options_read(const json *node);

/* Options belong to the file, so this reports any that differ from those stated before. */
void image_request_set_options(project *project, image_request *request, kiln_image_options options,
                               const json *where);

#endif
