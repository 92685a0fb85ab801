#include "compiler/os/jobs.h"

#include "compiler/os/heap.h"
#include "compiler/os/thread.h"
#include "compiler/support/memory.h"

#include <stdatomic.h>
#include <stdlib.h>

#define STACK_SIZE ((size_t)8 << 20)
/* A thread's stack, its small blocks, and what the heap keeps for it. */
#define THREAD_ALLOWANCE ((size_t)128 << 20)

typedef struct batch {
    void (*run)(void *user, uint32_t index, uint32_t worker);
    void *user;
    uint32_t count;
    atomic_uint next_index;
    atomic_uint next_worker;
} batch;

static void *work(void *user) {
    batch *work = user;
    uint32_t worker = atomic_fetch_add(&work->next_worker, 1);
    for (uint32_t index; (index = atomic_fetch_add(&work->next_index, 1)) < work->count;) {
        work->run(work->user, index, worker);
    }
    return NULL;
}

uint32_t jobs_affordable(uint32_t jobs, size_t spare) {
    size_t most = 1 + spare / 2 / THREAD_ALLOWANCE;
    return jobs < most ? jobs : (uint32_t)most;
}

void jobs_run(uint32_t jobs, uint32_t count,
              void (*run)(void *user, uint32_t index, uint32_t worker), void *user) {
    batch shared = {.run = run, .user = user, .count = count};
    uint32_t wanted = jobs < count ? jobs : count;
    wanted = wanted > 1 ? jobs_affordable(wanted, heap_available()) : wanted;
    thread **threads = must(calloc(wanted + 1, sizeof *threads));
    uint32_t started = 0;
    /* A thread that cannot start only leaves more for the others. */
    while (started + 1 < wanted && (threads[started] = thread_start(STACK_SIZE, work, &shared))) {
        started++;
    }
    work(&shared);
    for (uint32_t i = 0; i < started; i++) {
        thread_join(threads[i]);
    }
    free(threads);
}

void job_run_with_stack(size_t size, void *(*run)(void *user), void *user) {
    thread *started = thread_start(size, run, user);
    if (started) {
        thread_join(started);
    } else {
        run(user);
    }
}
