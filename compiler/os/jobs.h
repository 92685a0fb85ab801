/* Running independent pieces of work on several cores. */
#ifndef COMPILER_OS_JOBS_H
#define COMPILER_OS_JOBS_H

#include <stdint.h>

/* Calls `run` for each index below `count`, starting them in order, on at most `jobs` threads of
 * which the caller's is one. `worker` is below `jobs`, and picks a thread's own scratch memory. */
void jobs_run(uint32_t jobs, uint32_t count,
              void (*run)(void *user, uint32_t index, uint32_t worker), void *user);

#endif
