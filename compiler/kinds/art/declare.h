/* Making assets of what an artist's file holds. */
#ifndef COMPILER_KINDS_ART_DECLARE_H
#define COMPILER_KINDS_ART_DECLARE_H

#include "compiler/kinds/art/document.h"

/* Declares each of its sheets with the source's settings, and marks its images as superseded. A
 * name that is taken is reported. `art` lasts as long as the project. */
void art_declare(project *project, const art_source *source, const art *art);

#endif
