/* The steps of the compiler that have pixels in them, and writing the catalogue. */
#ifndef COMPILER_BAKE_BAKE_H
#define COMPILER_BAKE_BAKE_H

#include "compiler/compile.h"
#include "compiler/project/project.h"

/* Gives each image request its size, from the file's header. One that cannot be read is reported
 * and keeps a width of 0, so that grids are not checked against it. */
void bake_probe(project *project);

/* Bakes the images and fonts, warns about their uses, and replaces the output. After an earlier
 * error it still decodes, so that one run reports every mistake, but writes nothing. Fills the
 * result's `contents`, `images_reused` and `output_size`. */
void bake_catalogue(project *project, const compile_options *options, compile_result *result);

#endif
