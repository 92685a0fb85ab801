/* The rows of a cel or tileset, one at a time, so that what overhangs the canvas takes no memory.
 */
#ifndef COMPILER_SOURCES_ASEPRITE_ROWS_H
#define COMPILER_SOURCES_ASEPRITE_ROWS_H

#include "compiler/sources/aseprite/ase.h"

typedef void ase_row_taker(void *context, uint32_t y, const uint8_t *row);

/* Gives every row of an image that has pixels to `take`, from the top. Rows may have been given by
 * the time that damage is found. */
bool ase_read_rows(const ase_image *image, ase_row_taker *take, void *context, kiln_error *error);

#endif
