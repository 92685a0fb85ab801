/* The steps of images that come from files: those that the project asks for, and cubes. */
#ifndef COMPILER_KINDS_IMAGE_BAKE_H
#define COMPILER_KINDS_IMAGE_BAKE_H

#include "compiler/project/project.h"

/* Gives each request its size, from the file's header. One that cannot be read is reported and
 * keeps a width of 0, so that grids are not checked against it. Then meets the bases' images. */
void images_resolve(project *project);

/* Adds a job for each request and cube that could be probed, and offers the previous images. */
void images_bake(project *project, baker *baker);

#endif
