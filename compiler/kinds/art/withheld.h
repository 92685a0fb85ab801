/* Images that a full build found, and that art documents keep out of the catalogue. */
#ifndef COMPILER_KINDS_ART_WITHHELD_H
#define COMPILER_KINDS_ART_WITHHELD_H

#include "compiler/project/project.h"

/* Marks as superseded those that a source excludes, and the exports beside an Aseprite file, which
 * may show layers that it now hides. */
void art_withhold_images(project *project);

#endif
