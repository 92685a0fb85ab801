/* Sheets against the images that they lie on. */
#ifndef COMPILER_KINDS_SHEET_IMAGE_CHECK_H
#define COMPILER_KINDS_SHEET_IMAGE_CHECK_H

#include "compiler/project/project.h"

/* Checks each grid against its probed image, and takes those that do not fit out of the image's
 * `sheets`. Has the pixels examined for clips that show nothing. */
void sheets_check_images(project *project);

/* Checks each baked image against the blending and sampling of its sheets' materials. */
void sheets_check_baked_images(project *project);

#endif
