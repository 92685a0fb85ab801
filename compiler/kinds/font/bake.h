/* Fonts: their metrics, and the pages that hold their glyphs. */
#ifndef COMPILER_KINDS_FONT_BAKE_H
#define COMPILER_KINDS_FONT_BAKE_H

#include "compiler/bake/cache.h"
#include "compiler/bake/recipe.h"

/* Fills each font's info, from `previous` if it has not changed, and adds a recipe for each page.
 */
void fonts_plan(project *project, const cache *previous, recipe_list *recipes);

/* Draws the glyphs of the recipe's page, on any thread. False has been reported. */
bool font_draw_page(const recipe *page, bitmap *image);

#endif
