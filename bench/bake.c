/* A first `manifestc build` against one thread that only decodes, mips and compresses the same
 * images. The baseline borrows the compiler's mip filter and heap settings, so that they count for
 * neither side. It checks, bleeds and hashes nothing, and writes no file. Each is a process: given
 * images, this program is the baseline. */
#include "bench/support/bench.h"
#include "bench/support/tree.h"
#include "compiler/image/image.h"
#include "compiler/os/heap.h"
#include "compiler/support/memory.h"
#include "runtime/pixels/mips.h"

#include <lz4.h>
#include <stb_image.h>
#include <stdlib.h>
#include <string.h>

enum {
    ROUNDS = 11
};

static void compress(const bitmap *level) {
    int size = (int)(level->width * level->height * 4);
    char *stored = must(malloc((size_t)LZ4_compressBound(size)));
    LZ4_compress_default((const char *)level->pixels, stored, size, LZ4_compressBound(size));
    free(stored);
}

static void process_image(const char *path) {
    int width = 0;
    int height = 0;
    uint8_t *pixels = stbi_load(path, &width, &height, NULL, 4);
    if (!pixels) {
        bench_fail("cannot decode %s", path);
    }
    bitmap levels[KILN_MAX_LEVEL_COUNT] = {{pixels, (uint32_t)width, (uint32_t)height}};
    uint32_t count = 1;
    for (bitmap *level = levels; level->width > 1 || level->height > 1; level++, count++) {
        level[1].width = level->width > 1 ? level->width / 2 : 1;
        level[1].height = level->height > 1 ? level->height / 2 : 1;
        level[1].pixels = must(malloc(bitmap_size(&level[1])));
    }
    kiln_mips_make(levels, count, KILN_MIP_COLOR, &(kiln_allocator){0}, NULL);
    for (uint32_t i = 0; i < count; i++) {
        compress(&levels[i]);
        free(levels[i].pixels);
    }
}

int main(int count, char **arguments) {
    if (count > 1) {
        heap_tune();
        for (int i = 1; i < count; i++) {
            process_image(arguments[i]);
        }
        return 0;
    }
    tree art = tree_of_art("bake");
    const char *baseline[ART_IMAGE_COUNT + 2] = {arguments[0]};
    memcpy(baseline + 1, art.images, art.image_count * sizeof *art.images);
    contender both[] = {tree_baking_afresh(&art), bench_command(baseline)};
    bench_race(both, 2, ROUNDS);
    bench_report("bake", &both[0], &both[1]);
    tree_free(&art);
    return 0;
}
