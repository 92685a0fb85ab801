/* Peak memory for baking and for loading the 400 images, and ten times as many. It has no ratio. */
#include "compiler/support/memory.h"
#include "bench/support/loading.h"
#include "runtime/base/os.h"

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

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

static void print(tree *files, const char *what, uint64_t bytes) {
    bench_figure(arena_format(&files->arena, "%u images%s: %s", files->image_count,
                              files->compress ? ", small" : "", what),
                 (double)bytes / (1 << 20), "MiB");
}

/* The tree is baked by this process's only child. */
static void measure(tree files) {
    remove(files.catalogue);
    tree_bake(&files);
    struct rusage baking;
    getrusage(RUSAGE_CHILDREN, &baking);

    loading scene = loading_start_with(files);
    usage heap = {0};
    kiln_mutex_init(&heap.mutex);
    kiln_library_options options = {.device = scene.device,
                                    .path = scene.files.catalogue,
                                    .workers = KILN_SPARE_CORES,
                                    .allocator = {allocate, release, &heap}};
    kiln_error error;
    kiln_library *library = kiln_library_create(&options, &error);
    if (!library) {
        bench_fail("%s", error.message);
    }
    if (!files.compress) {
        print(&scene.files, "as textures", kiln_device_get_statistics(scene.device).texture_bytes);
    }
    print(&scene.files, "peak resident size of a build", (uint64_t)baking.ru_maxrss * 1024);
    print(&scene.files, "peak heap of a load", heap.peak);
    kiln_library_destroy(library);
    loading_stop(&scene);
}

/* The system keeps one peak for all of a process's children. */
static void measure_apart(tree files) {
    int status = 0;
    pid_t child = fork();
    if (child == 0) {
        measure(files);
        exit(0);
    }
    if (child < 0 || waitpid(child, &status, 0) < 0 || status != 0) {
        bench_fail("the memory of %s was not measured", files.root);
    }
}

int main(void) {
    tree usual = tree_of_art("memory");
    measure_apart(usual);
    usual.compress = "small";
    measure_apart(usual);
    tree_free(&usual);

    tree large = tree_of_images("memory", 10 * ART_IMAGE_COUNT);
    measure_apart(large);
    tree_free(&large);
    return 0;
}
