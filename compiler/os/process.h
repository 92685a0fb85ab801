/* This process, and the signals that it gets. */
#ifndef COMPILER_OS_PROCESS_H
#define COMPILER_OS_PROCESS_H

#include "compiler/support/memory.h"

/* What main was given, as UTF-8. The program's own name is respelt as path_adopt does. */
char **process_arguments(int *count, char **words);

/* A variable of the environment, or "". */
const char *process_setting(const char *name);

/* The absolute path of the running program, or NULL. */
const char *process_program(kiln_arena *arena);

/* A hash that changes whenever the program, or a library that it has loaded, is replaced. */
uint64_t process_identity(void);

/* Each makes a failed write of what would end the process. */
void process_survive_size_limit(void);
void process_survive_closed_pipe(void);

/* From now on Ctrl-C, a hang-up or a polite kill only asks the process to stop. If it is still
 * there after `patience_seconds`, it ends with status 0; with 0 it may take its time. */
bool process_catch_stop(uint32_t patience_seconds, kiln_error *error);
bool process_should_stop(void);

/* Has a C++ library that runs out of memory end the process as `must` does, and not abort it. */
void process_report_failed_new(void);

/* Ends early if the process is asked to stop. */
void process_sleep(uint32_t milliseconds);

#endif
