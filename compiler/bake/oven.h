/* Making images from their recipes, on all cores. */
#ifndef COMPILER_BAKE_OVEN_H
#define COMPILER_BAKE_OVEN_H

#include "compiler/bake/cache.h"
#include "compiler/bake/recipe.h"
#include "compiler/bake/writer.h"
#include "compiler/compile.h"

/* Takes each image from `previous` or makes it, reports what is wrong with it, and gives it to
 * `output` with its position as its turn. With no `output`, images are only decoded. */
void oven_run(project *project, const compile_options *options, recipe_list recipes,
              const cache *previous, writer *output);

#endif
