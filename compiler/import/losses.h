#ifndef COMPILER_IMPORT_LOSSES_H
#define COMPILER_IMPORT_LOSSES_H

#include "compiler/import/draft.h"

/* Warns of what the sheet holds that a "2.0" document cannot say. */
void report_losses(draft *draft, const art_sheet *sheet);

/* Moves a pivot that is outside its cell to the nearest edge, with a warning. */
void keep_pivot_inside(draft *draft, draft_sheet *sheet);

/* Reports at a node, or if that is NULL at the sheet's file. */
#define report_sheet(draft, sheet, node, code, ...)                                                \
    ((node) ? json_report(node, code, __VA_ARGS__)                                                 \
            : report_add((draft)->report, code, (place){.file = (sheet)->file}, __VA_ARGS__))

#endif
