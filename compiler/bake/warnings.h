/* Uses of an image that are legal but probably wrong. */
#ifndef COMPILER_BAKE_WARNINGS_H
#define COMPILER_BAKE_WARNINGS_H

#include "compiler/bake/recipe.h"

/* Whether warn_of_transparent_cells could find any, going by the image's `alpha`. */
bool may_have_transparent_cells(const report *report, const recipe *image);

/* `pixels` is level 0, in a catalogue's order. Any thread may call it. */
void warn_of_transparent_cells(const recipe *image, const uint8_t *pixels);

/* For an image that has been made. */
void warn_of_alpha_mismatch(project *project, const recipe *image);

#endif
