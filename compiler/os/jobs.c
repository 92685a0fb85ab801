#include "compiler/os/jobs.h"

#include "compiler/support/memory.h"
#include "runtime/base/os.h"

#include <stdatomic.h>
#include <stdlib.h>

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

void jobs_run(uint32_t jobs, uint32_t count,
              void (*run)(void *user, uint32_t index, uint32_t worker), void *user) {
    batch shared = {.run = run, .user = user, .count = count};
    uint32_t wanted = jobs < count ? jobs : count;
    kiln_thread *threads = must(calloc(wanted + 1, sizeof *threads));
    uint32_t started = 0;
    /* A thread that cannot start only leaves more for the others. */
    while (started + 1 < wanted && kiln_thread_start(&threads[started], work, &shared, NULL)) {
        started++;
    }
    work(&shared);
    for (uint32_t i = 0; i < started; i++) {
        kiln_thread_join(threads[i]);
    }
    free(threads);
}
