/* Sharing memory between jobs, so that many threads can build whatever one can. */
#ifndef COMPILER_BAKE_BUDGET_H
#define COMPILER_BAKE_BUDGET_H

#include "runtime/base/os.h"

typedef struct budget {
    uint32_t threads; /* to run the jobs on */
    size_t backlog;   /* for results that wait to be written */
    size_t total;     /* for the jobs that are running */

    kiln_mutex mutex; /* guards the rest */
    kiln_condition changed;
    uint32_t turn;
    size_t left;
} budget;

/* The hungriest job gets what it needs, and threads come only out of what is spare after that. */
void budget_init(budget *made, size_t available, size_t hungriest, uint32_t most_threads);
void budget_destroy(budget *budget);

/* Waits until every earlier turn has been served, and `size` bytes are free. So a job that waits
 * for an earlier one never holds the memory that it needs. */
void budget_take(budget *budget, uint32_t turn, size_t size);
void budget_give_back(budget *budget, size_t size);

#endif
