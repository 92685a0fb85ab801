/* Running independent pieces of work on several cores. */
#ifndef COMPILER_OS_JOBS_H
#define COMPILER_OS_JOBS_H

#include <stddef.h>
#include <stdint.h>

/* Calls `run` for each index below `count`, starting them in order, on at most `jobs` threads of
 * which the caller's is one. `worker` is below `jobs`, and picks a thread's own scratch memory.
 * There are fewer threads where memory is short. */
void jobs_run(uint32_t jobs, uint32_t count,
              void (*run)(void *user, uint32_t index, uint32_t worker), void *user);

/* How many of `jobs` threads may run in `spare` bytes, leaving half of that for large blocks. */
uint32_t jobs_affordable(uint32_t jobs, size_t spare);

/* Calls `run` on a thread with a stack of `size` bytes, or on this one if that cannot be had. */
void job_run_with_stack(size_t size, void *(*run)(void *user), void *user);

#endif
