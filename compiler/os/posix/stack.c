#include "compiler/os/jobs.h"

#include <pthread.h>

void job_run_with_stack(size_t size, void *(*run)(void *user), void *user) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, size);
    pthread_t thread;
    if (pthread_create(&thread, &attributes, run, user) == 0) {
        pthread_join(thread, NULL);
    } else {
        run(user);
    }
    pthread_attr_destroy(&attributes);
}
