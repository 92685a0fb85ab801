/* `manifestc build --no-cache`, start-up and all, against one thread that only decodes, mips and
 * compresses the same images. The baseline uses the compiler's own filter and codec, reuses its
 * buffers, checks and hashes no source, and writes nothing. */
#include "bench/support/bench.h"
#include "bench/support/tree.h"
#include "compiler/bake/pixels.h"
#include "compiler/support/memory.h"
#include "runtime/base/os.h"
#include "runtime/format/payload.h"

#include <malloc.h>
#include <math.h>
#include <stb_image.h>

enum {
    ROUNDS = 11
};

typedef struct state {
    tree tree;
    kiln_buffer pixels;
    kiln_buffer stored;
} state;

static const kiln_allocator heap;

static void build(void *user) {
    const tree *files = &((state *)user)->tree;
    const char *manifestc = BUILD_DIR "/bin/manifestc";
    bench_run((const char *[]){manifestc, "build", files->root, "-o", files->catalogue,
                               "--no-cache", NULL});
}

static void process_image(state *bench, const char *path) {
    int width = 0;
    int height = 0;
    uint8_t *decoded = stbi_load(path, &width, &height, NULL, 4);
    if (!decoded) {
        bench_fail("cannot decode %s", path);
    }
    kiln_image_info image = {.width = (uint32_t)width,
                             .height = (uint32_t)height,
                             .level_count = 1 + (uint32_t)log2(fmax(width, height))};
    size_t size = kiln_image_size(&image);
    bench->pixels.size = 0;
    bench->stored.size = 0;
    uint8_t *pixels = must(kiln_buffer_extend(&bench->pixels, &heap, size, NULL));
    void *stored = must(kiln_buffer_extend(&bench->stored, &heap, kiln_payload_bound(size), NULL));
    pixels_set_face(&image, pixels, 0, &(bitmap){decoded, image.width, image.height});
    stbi_image_free(decoded);
    pixels_finish(&image, pixels, &(image_options){0});
    kiln_payload_encode(KILN_CODEC_LZ4, pixels, size, stored);
}

static void process_images(void *user) {
    state *bench = user;
    for (uint32_t i = 0; i < bench->tree.image_count; i++) {
        process_image(bench, bench->tree.images[i]);
    }
}

int main(void) {
    /* As in the compiler, so that stb_image's blocks are reused too. */
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 128 << 20);
    state bench = {.tree = tree_of_art("bake")};
    contender contenders[] = {
        {.name = "manifestc build --no-cache", .run = build, .user = &bench},
        {.name = "decode, mip and compress on one thread", .run = process_images, .user = &bench},
    };
    bench_race(contenders, 2, ROUNDS);
    bench_report("bake", &contenders[0], &contenders[1], 1.4, 0.95 * kiln_core_count());
    kiln_buffer_free(&bench.pixels, &heap);
    kiln_buffer_free(&bench.stored, &heap);
    tree_free(&bench.tree);
    return 0;
}
