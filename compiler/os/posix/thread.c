#include "compiler/os/thread.h"

#include "compiler/support/memory.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>

/* Below the stack, so that an overflow ends the process. It is whole pages on any machine. */
#define GUARD_SIZE ((size_t)64 << 10)

struct thread {
    pthread_t handle;
    char *memory;
    size_t size;
};

static bool start_in_memory(thread *made, void *(*run)(void *user), void *user) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    bool ok = mprotect(made->memory, GUARD_SIZE, PROT_NONE) == 0 &&
              pthread_attr_setstack(&attributes, made->memory + GUARD_SIZE,
                                    made->size - GUARD_SIZE) == 0 &&
              pthread_create(&made->handle, &attributes, run, user) == 0;
    pthread_attr_destroy(&attributes);
    return ok;
}

static void thread_free(thread *thread) {
    if (thread->memory != MAP_FAILED) {
        munmap(thread->memory, thread->size);
    }
    free(thread);
}

thread *thread_start(size_t stack_size, void *(*run)(void *user), void *user) {
    thread *made = must(malloc(sizeof *made));
    made->size = (stack_size / GUARD_SIZE + 2) * GUARD_SIZE;
    made->memory = mmap(NULL, made->size, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0);
    if (made->memory == MAP_FAILED || !start_in_memory(made, run, user)) {
        thread_free(made);
        return NULL;
    }
    return made;
}

void thread_join(thread *thread) {
    pthread_join(thread->handle, NULL);
    thread_free(thread);
}
