/* Grids, and what refers to their cells. A grid whose rows or columns are unknown, because of an
 * error, has 0 of both, and nothing is checked against it. */
#ifndef COMPILER_KINDS_SHEET_GRID_H
#define COMPILER_KINDS_SHEET_GRID_H

#include "compiler/project/project.h"

kiln_grid grid_read(const json *node);

/* The index that a cell reference gives; 0 if it is faulty. */
uint32_t grid_read_cell(const kiln_grid *grid, const json *node);

/* These fill in the sheet's list from a map, which may be NULL. */
void grid_read_views(project *project, kiln_sheet_info *sheet, const json *map);
void grid_read_orientations(project *project, kiln_sheet_info *sheet, const json *map);

/* The name of a map's member, for a record whose first field it is. A faulty name is reported, and
 * given all the same. */
kiln_id member_id(project *project, const json *member);
/* Orders such records. */
int compare_by_id(const void *a, const void *b);

#endif
