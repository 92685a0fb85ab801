/* Reading the files of every art document, on all cores. */
#ifndef COMPILER_KINDS_ART_READING_H
#define COMPILER_KINDS_ART_READING_H

#include "compiler/project/project.h"

/* Declares what they hold. It decodes no pixels. */
void art_sources_read(project *project);

#endif
