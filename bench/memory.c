/* Peak memory for baking and for loading the 400 images. It has no ratio. */
#include "bench/support/loading.h"
#include "runtime/base/os.h"

#include <malloc.h>
#include <stdlib.h>
#include <sys/resource.h>

typedef struct usage {
    kiln_mutex mutex;
    size_t now, peak;
} usage;

static void *allocate(void *user, size_t size) {
    usage *heap = user;
    void *block = malloc(size);
    kiln_mutex_lock(&heap->mutex);
    heap->now += malloc_usable_size(block);
    heap->peak = heap->now > heap->peak ? heap->now : heap->peak;
    kiln_mutex_unlock(&heap->mutex);
    return block;
}

static void release(void *user, void *block) {
    usage *heap = user;
    kiln_mutex_lock(&heap->mutex);
    heap->now -= malloc_usable_size(block);
    kiln_mutex_unlock(&heap->mutex);
    free(block);
}

static void print(const char *what, uint64_t bytes) {
    bench_figure(what, (double)bytes / (1 << 20), "MiB");
}

int main(void) {
    /* It bakes, in this program's only child. */
    loading scene = loading_start("memory");
    struct rusage baking;
    getrusage(RUSAGE_CHILDREN, &baking);

    usage heap = {0};
    kiln_mutex_init(&heap.mutex);
    kiln_library_options options = {.device = scene.device,
                                    .path = scene.files.catalogue,
                                    .allocator = {allocate, release, &heap}};
    kiln_error error;
    kiln_library *library = kiln_library_create(&options, &error);
    if (!library) {
        bench_fail("%s", error.message);
    }
    print("the 400 images as textures", kiln_device_get_statistics(scene.device).texture_bytes);
    print("peak resident size of `manifestc build`", (uint64_t)baking.ru_maxrss * 1024);
    print("peak heap of the library while it loads", heap.peak);
    kiln_library_destroy(library);
    loading_stop(&scene);
    return 0;
}
