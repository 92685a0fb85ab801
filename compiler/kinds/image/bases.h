/* Images that replace those of a --base catalogue. The library fits them into their place, so that
 * a mod outlasts changes to its base; what is done here spares it work, and finds mistakes early.
 */
#ifndef COMPILER_KINDS_IMAGE_BASES_H
#define COMPILER_KINDS_IMAGE_BASES_H

#include "compiler/project/project.h"

/* Gives each such image the base's options, and notes what uses it there. */
void images_meet_bases(project *project);

/* The request that replaces the image which a base's asset names, or NULL. */
image_request *image_replacing(const project *project, kiln_id image);

#endif
