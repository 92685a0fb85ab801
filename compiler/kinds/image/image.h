/* Image options, and image documents: options for images that no sheet uses, and cubes. */
#ifndef COMPILER_KINDS_IMAGE_IMAGE_H
#define COMPILER_KINDS_IMAGE_IMAGE_H

#include "compiler/kinds/image/pixels.h"
#include "compiler/project/project.h"

/* An image that is baked from six files, and has an ID in place of a path. */
typedef struct cube_request {
    kiln_id id;
    const json *node;
    kiln_image_options options;
    image_request faces[CUBE_FACE_COUNT]; /* in a catalogue's order; a bad path leaves NULL */
} cube_request;

void image_document_read(project *project, const document *document);

/* The cube of this ID, or NULL. */
const cube_request *project_find_cube(const project *project, kiln_id id);

/* Reads a `texture_options` object. */
kiln_image_options image_options_read(const json *node);

/* Options belong to the file, so this reports any that differ from those stated before. */
void image_request_set_options(project *project, image_request *request, kiln_image_options options,
                               const json *where);

#endif
