/* Threads for jobs.c. Unlike the C library's, they leave no stack behind, which would count against
 * a limit on memory. */
#ifndef COMPILER_OS_THREAD_H
#define COMPILER_OS_THREAD_H

#include <stddef.h>

typedef struct thread thread;

/* NULL if it cannot be had. */
thread *thread_start(size_t stack_size, void *(*run)(void *user), void *user);
void thread_join(thread *thread);

#endif
