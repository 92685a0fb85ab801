/* `manifestc build` after one image changed, start-up and all, against one thread that only hashes
 * the inputs and has the kernel copy the output to a new file. Each round changes another image. */
#include "bench/support/bench.h"
#include "bench/support/tree.h"
#include "compiler/image/image.h"
#include "compiler/support/file.h"
#include "runtime/base/hash.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    ROUNDS = 31,
    IMAGE_STEP = 13, /* so that the rounds spread over the tree */
};

typedef struct state {
    tree tree;
    const char *copy;
    uint32_t edits;
    uint64_t hash;
} state;

static void edit_an_image(void *user) {
    state *bench = user;
    const char *path = bench->tree.images[bench->edits++ * IMAGE_STEP % bench->tree.image_count];
    bitmap image;
    kiln_error error;
    if (!image_load(path, &image, &error)) {
        bench_fail("cannot read %s: %s", path, error.message);
    }
    image.pixels[0]++;
    if (!image_write_png(path, &image, &error)) {
        bench_fail("cannot write %s: %s", path, error.message);
    }
    bitmap_free(&image);
}

static void rebuild(void *user) {
    tree_bake(&((state *)user)->tree);
}

static void hash_files(state *bench, const char *const *paths, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        file_data file;
        kiln_error error;
        if (!file_read(NULL, paths[i], SIZE_MAX, &file, &error)) {
            bench_fail("cannot read %s: %s", paths[i], error.message);
        }
        bench->hash = kiln_hash(file.bytes, file.size, bench->hash);
        free(file.bytes);
    }
}

static void hash_and_copy(void *user) {
    state *bench = user;
    hash_files(bench, &bench->tree.index, 1);
    hash_files(bench, bench->tree.documents, bench->tree.document_count);
    hash_files(bench, bench->tree.images, bench->tree.image_count);

    int from = open(bench->tree.catalogue, O_RDONLY);
    int to = open(bench->copy, O_WRONLY | O_CREAT | O_EXCL, 0666);
    for (ssize_t copied = 1; copied > 0;) {
        copied = copy_file_range(from, NULL, to, NULL, INT32_MAX, 0);
        if (copied < 0) {
            bench_fail("cannot copy %s", bench->tree.catalogue);
        }
    }
    close(from);
    close(to);
}

static void remove_copy(void *user) {
    unlink(((state *)user)->copy);
}

int main(void) {
    state bench = {.tree = tree_of_art("rebuild")};
    bench.copy = arena_format(&bench.tree.arena, "%s.copy", bench.tree.catalogue);
    tree_bake(&bench.tree);
    contender contenders[] = {
        {.name = "manifestc build, one image of 400 changed",
         .run = rebuild,
         .before = edit_an_image,
         .user = &bench},
        {.name = "hash the inputs and copy the output",
         .run = hash_and_copy,
         .after = remove_copy,
         .user = &bench},
    };
    bench_race(contenders, 2, ROUNDS);
    bench_report("rebuild", &contenders[0], &contenders[1], 0.4, 0.8);
    tree_free(&bench.tree);
    return 0;
}
