#include "runtime/library/sweeper.h"

/* Less is freed in about the time that starting a thread takes. */
#define LEAST_BYTES (1 << 20)

void kiln_leftovers_free(kiln_leftovers *leftovers, const kiln_allocator *allocator) {
    kiln_object_release(leftovers->files);
    kiln_staging_free(&leftovers->staging, allocator);
}

static void *sweep(void *user) {
    kiln_sweeper *self = user;
    kiln_leftovers_free(&self->leftovers, &(kiln_allocator){0});
    atomic_store(&self->busy, false);
    return NULL;
}

static bool suits_a_thread(const kiln_layers *files) {
    uint64_t size = 0;
    for (uint32_t i = 0; i < files->count; i++) {
        const kiln_catalogue *catalogue = files->items[i].catalogue;
        bool is_file = catalogue->source.user == &catalogue->file;
        if (!is_file && catalogue->source.close) {
            return false;
        }
        size += is_file ? catalogue->source.size : 0;
    }
    return size >= LEAST_BYTES && !kiln_layers_have_allocator(files);
}

bool kiln_sweeper_take(kiln_sweeper *self, const kiln_leftovers *leftovers) {
    if (atomic_load(&self->busy) || !suits_a_thread(leftovers->files)) {
        return false;
    }
    kiln_sweeper_wait(self);
    self->leftovers = *leftovers;
    atomic_store(&self->busy, true);
    self->started = kiln_thread_start(&self->thread, sweep, self, NULL);
    if (!self->started) {
        atomic_store(&self->busy, false);
    }
    return self->started;
}

void kiln_sweeper_wait(kiln_sweeper *self) {
    if (self->started) {
        kiln_thread_join(self->thread);
        self->started = false;
    }
}
