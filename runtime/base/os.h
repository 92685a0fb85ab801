/* Everything that the runtime asks of the operating system. Paths are UTF-8. */
#ifndef KILN_BASE_OS_H
#define KILN_BASE_OS_H

#include "runtime/base/memory.h"

#ifdef _WIN32
/* An SRWLOCK and a CONDITION_VARIABLE are one pointer each. Saying so keeps windows.h out. */
typedef void *kiln_mutex;
typedef void *kiln_condition;
typedef struct kiln_thread {
    void *handle;
    void *(*run)(void *);
    void *user;
} kiln_thread;
#else
/* Not C11 threads, which ThreadSanitizer cannot follow. */
#include <pthread.h>
typedef pthread_mutex_t kiln_mutex;
typedef pthread_cond_t kiln_condition;
typedef pthread_t kiln_thread;
#endif

/* A page may have threads only if its host sends special headers, so the web does without. */
#ifdef __EMSCRIPTEN__
#define KILN_HAS_THREADS false
#else
#define KILN_HAS_THREADS true
#endif

typedef struct kiln_file {
    intptr_t handle;
    uint64_t size; /* when it was opened */
} kiln_file;

/* Opens a regular file for reading. Others may still write, replace or delete it. */
bool kiln_file_open(kiln_file *file, const char *path, kiln_error *error);
/* Reads exactly `size` bytes. Several threads may read at once. */
bool kiln_file_read_at(const kiln_file *file, uint64_t offset, void *buffer, size_t size);
void kiln_file_close(kiln_file *file);

/* A copy of `path` that means the same whatever becomes of the working directory. It is as given
 * if the system cannot say where that is. */
const char *kiln_path_anchor(const char *path, kiln_arena *arena, kiln_error *error);

/* Changes when the file at `path` is written or replaced; 0 while there is none. */
uint64_t kiln_file_signature(const char *path);

/* malloc. A block of megabytes gets huge pages where the system has them, which makes touching it
 * for the first time several times cheaper. */
void *kiln_heap_allocate(size_t size);

void kiln_mutex_init(kiln_mutex *mutex);
void kiln_mutex_destroy(kiln_mutex *mutex);
void kiln_mutex_lock(kiln_mutex *mutex);
void kiln_mutex_unlock(kiln_mutex *mutex);

void kiln_condition_init(kiln_condition *condition);
void kiln_condition_destroy(kiln_condition *condition);
void kiln_condition_wait(kiln_condition *condition, kiln_mutex *mutex);
void kiln_condition_wait_for(kiln_condition *condition, kiln_mutex *mutex, uint32_t milliseconds);
void kiln_condition_wake_all(kiln_condition *condition);

/* `thread` stays where it is until it is joined. */
bool kiln_thread_start(kiln_thread *thread, void *(*run)(void *), void *user, kiln_error *error);
void kiln_thread_join(kiln_thread thread);

/* The cores that this process may run on. */
uint32_t kiln_core_count(void);

/* Milliseconds on a clock that never goes back. */
double kiln_now_ms(void);

#endif
