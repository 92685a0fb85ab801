/* Fonts: their metrics, and the pages that hold their glyphs. */
#ifndef COMPILER_KINDS_FONT_BAKE_H
#define COMPILER_KINDS_FONT_BAKE_H

#include "compiler/project/project.h"

/* Fills each font's info, from the previous output if it has not changed, and adds a job for each
 * page. */
void fonts_bake(project *project, baker *baker);

#endif
