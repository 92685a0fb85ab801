/* How an image is blended, which decides whether its transparent pixels' colour may change. */
#ifndef COMPILER_KINDS_IMAGE_BLENDING_H
#define COMPILER_KINDS_IMAGE_BLENDING_H

#include "compiler/project/project.h"

/* The kind of image that a blend is made for, or KILN_ALPHA_OPAQUE if there is no telling. */
kiln_alpha_kind blend_expected_alpha(const kiln_state *state);

/* Notes the grid and the blend of a sheet that fits the image: the project's own, or a base's. */
void image_note_sheet(project *project, image_request *image, const kiln_sheet_info *sheet);
/* Notes the blend of each material on the images that it names. */
void images_note_materials(project *project);

/* From the options and those notes. BLEED_DEFAULT leaves it to the pixels. */
image_bleed image_choose_bleed(const image_request *image);

#endif
