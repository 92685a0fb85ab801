/* Checks of how sheets use an image, which need its pixels or its baked shape. */
#ifndef COMPILER_BAKE_USES_H
#define COMPILER_BAKE_USES_H

#include "compiler/bake/recipe.h"

/* Whether warn_of_transparent_cells could find any, going by the image's `alpha`. */
bool may_have_transparent_cells(const report *report, const recipe *image);

/* `pixels` is level 0, in a catalogue's order. Any thread may call it. */
void warn_of_transparent_cells(const recipe *image, const uint8_t *pixels);

/* Checks an image that has been made against the blending and sampling of its sheets' materials. */
void check_materials(project *project, const recipe *image);

#endif
