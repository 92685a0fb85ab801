/* Moving the grids of images that are to be extruded. */
#ifndef COMPILER_KINDS_IMAGE_LAYOUT_H
#define COMPILER_KINDS_IMAGE_LAYOUT_H

#include "compiler/project/project.h"

/* Gives new grids to the sheets on each such image. Where a material or a base needs the image
 * whole, they move to a new request. */
void images_lay_out(project *project);

#endif
