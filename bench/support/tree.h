/* Trees of manifests and images for the benchmarks, under BUILD_DIR/bench/trees. */
#ifndef BENCH_SUPPORT_TREE_H
#define BENCH_SUPPORT_TREE_H

#include "bench/support/bench.h"
#include "runtime/base/memory.h"

enum {
    ART_IMAGE_COUNT = 400
};

/* Its paths open from the working directory, and its memory is in `arena`. */
typedef struct tree {
    kiln_arena arena;
    const char *root;      /* holds graphics/ */
    const char *catalogue; /* where tree_bake writes */
    const char *compress;  /* its --compress, or NULL */
    const char *index;
    const char **documents;
    uint32_t document_count;
    const char **images; /* in path order; past `root` and a slash, each is the image's ID */
    uint32_t image_count;
} tree;

/* A fresh tree of 400 PNGs, each with a one-cell sprite, "art:sprite-N" from 0. They are spaced
 * evenly in path order over the folder that $ART names, or drawn here if that is empty. */
tree tree_of_art(const char *name);

/* The same with another number of images, which repeat if the folder has too few. */
tree tree_of_images(const char *name, uint32_t count);

/* A fresh tree of `count` sprites, "art:sprite-N", on a few shared images. */
tree tree_of_sprites(const char *name, uint32_t count);

/* A fresh tree of one square Tiled map: three full layers of CSV, and an object for 100 places. */
tree tree_of_map(const char *name, uint32_t side);

/* Runs `manifestc build` on it. */
void tree_bake(const tree *files);

/* Times that with no catalogue or cache from before. */
contender tree_baking_afresh(tree *files);

void tree_free(tree *files);

#endif
