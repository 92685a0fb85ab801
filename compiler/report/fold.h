/* Making a long list of diagnostics short. The result does not depend on the list's order, and
 * folding part of a list early, with ample room, does not change it. */
#ifndef COMPILER_REPORT_FOLD_H
#define COMPILER_REPORT_FOLD_H

#include "compiler/report/report.h"

typedef struct diagnostic_list {
    LIST(diagnostic) kept;
    uint32_t omitted[CODE_COUNT]; /* for lack of room; no item's count has these */
} diagnostic_list;

/* Sorts by place and drops repeats. Of a large group it keeps the first member in each of a few
 * files, with the counts of the others. Each code keeps about `room` items. */
void fold_diagnostics(diagnostic_list *list, uint32_t room);

#endif
