/* The Wang and bitmask rules of a tileset. */
#ifndef COMPILER_KINDS_SHEET_AUTOTILE_H
#define COMPILER_KINDS_SHEET_AUTOTILE_H

#include "compiler/project/project.h"

/* Fills in the sheet's autotiles from `map`, which may be NULL. */
void autotiles_read(project *project, kiln_sheet_info *sheet, const json *map);

#endif
