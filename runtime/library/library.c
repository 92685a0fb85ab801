/* A library's life, and its threads. */
#include "runtime/library/library.h"

#include "runtime/base/error.h"

enum {
    DEFAULT_STAGING_BYTES = 16 << 20,
    MAX_WORKERS = 256,
    POLL_INTERVAL_MS = 15, /* less than a frame, for two `stat` calls a layer */
};

static void *work(void *user) {
    kiln_library *library = user;
    kiln_mutex_lock(&library->mutex);
    while (!library->stopping) {
        if (kiln_library_can_prepare(library)) {
            kiln_library_prepare_once(library);
        } else {
            kiln_condition_wait(&library->changed, &library->mutex);
        }
    }
    kiln_mutex_unlock(&library->mutex);
    return NULL;
}

static void *work_and_watch(void *user) {
    kiln_library *library = user;
    double polled_at_ms = kiln_now_ms();
    kiln_mutex_lock(&library->mutex);
    while (!library->stopping) {
        double wait_ms = polled_at_ms + POLL_INTERVAL_MS - kiln_now_ms();
        if (wait_ms < 1) {
            kiln_mutex_unlock(&library->mutex);
            kiln_library_poll(library);
            polled_at_ms = kiln_now_ms();
            kiln_mutex_lock(&library->mutex);
        } else if (kiln_library_can_prepare(library)) {
            kiln_library_prepare_once(library);
        } else {
            kiln_condition_wait_for(&library->changed, &library->mutex, (uint32_t)wait_ms);
        }
    }
    kiln_mutex_unlock(&library->mutex);
    return NULL;
}

static uint32_t threads_wanted(const kiln_library_options *options) {
    if (options->workers == KILN_SPARE_CORES) {
        uint32_t cores = kiln_core_count();
        return cores > 1 ? cores - 1 : 1;
    }
    bool none = options->workers == 0 || options->workers == KILN_NO_WORKERS;
    return none ? options->watch && KILN_HAS_THREADS : options->workers;
}

static bool start_threads(kiln_library *library, kiln_error *error) {
    uint32_t count = threads_wanted(&library->options);
    if (count == 0) {
        return true;
    }
    library->threads =
        kiln_allocate(&library->options.allocator, count, sizeof *library->threads, error);
    if (!library->threads) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        bool watches = i == 0 && library->options.watch;
        if (!kiln_thread_start(&library->threads[i], watches ? work_and_watch : work, library,
                               error)) {
            return false;
        }
        library->thread_count++;
    }
    return true;
}

static bool check_options(const kiln_library_options *options, kiln_error *error) {
    if (!options) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT, "the options are null");
    }
    if (options->path && options->layer_count > 0) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT, "give a library a path or layers, not both");
    }
    if (!options->allocator.allocate != !options->allocator.free) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT, "an allocator needs both of its functions");
    }
    if (!(options->budget_ms >= 0)) {
        return kiln_fail(error, KILN_ERROR_ARGUMENT, "the budget is %g ms, and must be 0 or more",
                         options->budget_ms);
    }
    if (options->workers > MAX_WORKERS && options->workers < KILN_NO_WORKERS) {
        return kiln_fail(error, KILN_ERROR_LIMIT, "%u workers are more than the limit of %d",
                         (unsigned)options->workers, MAX_WORKERS);
    }
    return true;
}

static bool load_first(kiln_library *library, const kiln_library_options *options,
                       kiln_error *error) {
    library->current =
        kiln_generation_create(&options->allocator, 0, options->device != NULL, error);
    if (!library->current) {
        return false;
    }
    library->current->layers = kiln_layers_create(&options->allocator, NULL, 0, error);
    if (!library->current->layers || !kiln_generation_overlay(library->current, error)) {
        return false;
    }
    kiln_layer only = {.path = options->path};
    uint32_t count = options->path ? 1 : options->layer_count;
    if (!kiln_library_set_layers(library, options->path ? &only : options->layers, count, error)) {
        return false;
    }
    if (count == 0) {
        library->causes = 0;
        library->answered = library->requested;
    }
    if (options->watch) {
        kiln_library_poll(library);
    }
    if (!start_threads(library, error)) {
        return false;
    }
    return kiln_library_finish(library, options->watch ? NULL : error) || options->watch;
}

kiln_library *kiln_library_create(const kiln_library_options *options, kiln_error *error) {
    if (!check_options(options, error)) {
        return NULL;
    }
    kiln_library *library = kiln_allocate(&options->allocator, 1, sizeof *library, error);
    if (!library) {
        return NULL;
    }
    library->options = *options;
    kiln_object_retain(options->device); /* so that a library that outlives it finds it gone */
    if (options->staging_bytes == 0) {
        library->options.staging_bytes = DEFAULT_STAGING_BYTES;
    }
    if (!KILN_HAS_THREADS) {
        library->options.workers = KILN_NO_WORKERS;
    }
    kiln_mutex_init(&library->mutex);
    kiln_condition_init(&library->changed);
    if (!load_first(library, options, error)) {
        kiln_library_destroy(library);
        return NULL;
    }
    return library;
}

static void stop_threads(kiln_library *library) {
    kiln_mutex_lock(&library->mutex);
    library->stopping = true;
    kiln_condition_wake_all(&library->changed);
    kiln_mutex_unlock(&library->mutex);
    for (uint32_t i = 0; i < library->thread_count; i++) {
        kiln_thread_join(library->threads[i]);
    }
}

void kiln_library_destroy(kiln_library *library) {
    if (!library) {
        return;
    }
    stop_threads(library);
    kiln_sweeper_wait(&library->sweeper);
    const kiln_allocator allocator = library->options.allocator;
    const kiln_manual_material *manuals = library->manuals.data;
    for (size_t i = 0; i < library->manuals.size / sizeof *manuals; i++) {
        kiln_manual_material_drop(&manuals[i], &allocator);
    }
    kiln_buffer_free(&library->manuals, &allocator);
    for (size_t i = 0; i < library->acquisitions.capacity; i++) {
        kiln_free(&allocator, library->acquisitions.slots[i].value);
    }
    kiln_table_free(&library->acquisitions, &allocator);
    kiln_staging_free(&library->candidate.staging, &allocator);
    kiln_release(library->candidate.builder.generation);
    kiln_release(library->current);
    kiln_object_release(library->layers);
    kiln_leftovers_free(&library->leftovers, &allocator);
    kiln_device_collect(library->options.device);
    kiln_object_release(library->options.device);
    kiln_free(&allocator, library->fresh_diagnostics);
    kiln_free(&allocator, library->diagnostics);
    kiln_free(&allocator, library->threads);
    kiln_condition_destroy(&library->changed);
    kiln_mutex_destroy(&library->mutex);
    kiln_free(&allocator, library);
}

kiln_generation *kiln_library_retain_generation(kiln_library *library) {
    kiln_mutex_lock(&library->mutex);
    kiln_generation *generation = kiln_retain(library->current);
    kiln_mutex_unlock(&library->mutex);
    return generation;
}

const kiln_error *kiln_library_get_error(const kiln_library *library) {
    if (library->files_error.code != KILN_OK) {
        return &library->files_error;
    }
    return library->wishes_error.code != KILN_OK ? &library->wishes_error : NULL;
}

const char *kiln_library_get_diagnostics(const kiln_library *library) {
    const kiln_error *refusal = kiln_library_get_error(library);
    return !library->diagnostics && refusal ? refusal->message : library->diagnostics;
}
