/* `manifestc build` after one image changed, against one thread that only hashes the inputs and has
 * the kernel copy the output. Each round changes another image, and each contender replaces the
 * file that it wrote last. Both are processes: given OUTPUT COPY INPUT..., this program is the
 * baseline. */
#include "bench/support/bench.h"
#include "bench/support/tree.h"
#include "compiler/image/image.h"
#include "compiler/os/file.h"
#include "runtime/base/hash.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    ROUNDS = 31,
    IMAGE_STEP = 13, /* so that the rounds spread over the tree */
};

static void hash_file(const char *path) {
    file_data file;
    kiln_error error;
    if (!file_read(NULL, path, SIZE_MAX, &file, &error)) {
        bench_fail("cannot read %s: %s", path, error.message);
    }
    kiln_hash(file.bytes, file.size, 0);
    free(file.bytes);
}

/* Removing the last copy is faster than truncating it, after which ext4 would go to the disk. */
static void copy_file(const char *path, const char *copy) {
    unlink(copy);
    int from = open(path, O_RDONLY);
    int to = open(copy, O_WRONLY | O_CREAT | O_EXCL, 0666);
    for (ssize_t copied = 1; copied > 0;) {
        copied = copy_file_range(from, NULL, to, NULL, INT32_MAX, 0);
        if (copied < 0) {
            bench_fail("cannot copy %s", path);
        }
    }
    close(from);
    close(to);
}

typedef struct state {
    tree tree;
    uint32_t edits;
    LIST(const char *) baseline; /* its command */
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

static void hash_and_copy(void *user) {
    bench_run(((state *)user)->baseline.items);
}

static void add_arguments(state *bench, const char *const *words, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        *list_add(&bench->tree.arena, &bench->baseline) = words[i];
    }
}

int main(int count, char **arguments) {
    if (count > 2) {
        for (int i = 3; i < count; i++) {
            hash_file(arguments[i]);
        }
        copy_file(arguments[1], arguments[2]);
        return 0;
    }
    state bench = {.tree = tree_of_art("rebuild")};
    tree *art = &bench.tree;
    const char *copy = arena_format(&art->arena, "%s.copy", art->catalogue);
    add_arguments(&bench, (const char *[]){arguments[0], art->catalogue, copy, art->index}, 4);
    add_arguments(&bench, art->documents, art->document_count);
    add_arguments(&bench, art->images, art->image_count);
    add_arguments(&bench, (const char *[]){NULL}, 1);
    tree_bake(art);
    contender contenders[] = {
        {.name = "manifestc build, one image of 400 changed",
         .run = rebuild,
         .before = edit_an_image,
         .user = &bench},
        {.name = "hash the inputs and copy the output", .run = hash_and_copy, .user = &bench},
    };
    bench_race(contenders, 2, ROUNDS);
    bench_report("rebuild", &contenders[0], &contenders[1], 0.4, 0.8);
    tree_free(art);
    return 0;
}
