/* How an image is blended, which decides whether its transparent pixels' colour may change. */
#ifndef COMPILER_KINDS_IMAGE_BLENDING_H
#define COMPILER_KINDS_IMAGE_BLENDING_H

#include "compiler/project/project.h"

/* Notes the blend of a sheet, the project's own or a base's, whose `grid` fits the file. */
void image_note_sheet(project *project, image_request *image, const kiln_sheet_info *sheet,
                      kiln_grid grid);
/* Notes the blend of each material on the images that it names. */
void images_note_materials(project *project);

#endif
