/* What a user sees of a build: its progress, its diagnostics and its last line. */
#ifndef CMD_COMMON_OUTCOME_H
#define CMD_COMMON_OUTCOME_H

#include "cmd/common/program.h"
#include "compiler/compile.h"

typedef struct outcome {
    const invocation *call;
    const char *output; /* NULL for a check */
    double start_ms;
    double next_progress_ms;
    bool progress_shown;
} outcome;

/* Starts the clock, and has `options` show progress if standard error is a terminal. */
void outcome_begin(outcome *view, const invocation *call, compile_options *options);

void outcome_print(outcome *view, const compile_result *result);

#endif
