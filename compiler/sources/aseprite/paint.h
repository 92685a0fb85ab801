/* Blending one cel, of pixels or of tiles, into a picture. */
#ifndef COMPILER_SOURCES_ASEPRITE_PAINT_H
#define COMPILER_SOURCES_ASEPRITE_PAINT_H

#include "compiler/sources/aseprite/plan.h"
#include "compiler/sources/aseprite/render.h"

/* The picture covers the step's box. For a tilemap, `tiles` are its tileset's inflated pixels. */
bool ase_paint_cel(const ase_picture *picture, const ase_file *file, const ase_step *step,
                   const uint8_t *tiles, kiln_error *error);

#endif
