#include "runtime/library/helpers.h"

/* Less is decoded in about the time that starting a thread takes. */
#define LEAST_BYTES (1 << 20)

static void *help(void *user) {
    const kiln_helpers *helpers = user;
    kiln_library *library = helpers->library;
    kiln_mutex_lock(&library->mutex);
    while (!helpers->dismissed) {
        if (library->phase == KILN_PHASE_BUILDING && kiln_library_can_prepare(library)) {
            kiln_library_prepare_once(library);
        } else {
            kiln_condition_wait(&library->changed, &library->mutex);
        }
    }
    kiln_mutex_unlock(&library->mutex);
    return NULL;
}

void kiln_helpers_call(kiln_helpers *helpers) {
    const kiln_library *library = helpers->library;
    if (helpers->called || library->phase != KILN_PHASE_BUILDING || library->options.workers != 0 ||
        library->options.schedule) {
        return;
    }
    const kiln_staging *staging = &library->candidate.staging;
    if (staging->capacity < LEAST_BYTES ||
        kiln_layers_have_allocator(library->candidate.builder.generation->layers)) {
        return;
    }
    helpers->called = true;
    uint32_t threads = kiln_core_count();
    threads = threads < staging->count ? threads : staging->count;
    while (1 + library->thread_count + helpers->count < threads &&
           helpers->count < KILN_MOST_HELPERS &&
           kiln_thread_start(&helpers->threads[helpers->count], help, helpers, NULL)) {
        helpers->count++;
    }
}

void kiln_helpers_dismiss(kiln_helpers *helpers) {
    kiln_library *library = helpers->library;
    helpers->dismissed = true;
    kiln_condition_wake_all(&library->changed);
    kiln_mutex_unlock(&library->mutex);
    for (uint32_t i = 0; i < helpers->count; i++) {
        kiln_thread_join(helpers->threads[i]);
    }
    kiln_mutex_lock(&library->mutex);
    *helpers = (kiln_helpers){.library = library};
}
