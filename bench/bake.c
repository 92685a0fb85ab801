/* `manifestc build --no-cache` against one thread that only decodes, mips and compresses the same
 * images. The baseline uses the compiler's own filter, codec and heap settings, checks and hashes
 * no source, and writes nothing. Each is a process: given images, this program is the baseline. */
#include "bench/support/bench.h"
#include "bench/support/tree.h"
#include "compiler/bake/pixels.h"
#include "compiler/support/memory.h"
#include "runtime/base/os.h"
#include "runtime/format/payload.h"

#include <math.h>
#include <stb_image.h>
#include <stdlib.h>
#include <string.h>

enum {
    ROUNDS = 11
};

static void process_image(const char *path) {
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
    uint8_t *pixels = must(malloc(size));
    pixels_set_face(&image, pixels, 0, &(bitmap){decoded, image.width, image.height});
    stbi_image_free(decoded);
    pixels_finish(&image, pixels, &(image_options){0});
    void *stored = must(malloc(kiln_payload_bound(size)));
    kiln_payload_encode(KILN_CODEC_LZ4, pixels, size, stored);
    free(stored);
    free(pixels);
}

static void run(void *arguments) {
    bench_run(arguments);
}

int main(int count, char **arguments) {
    if (count > 1) {
        pixels_keep_memory();
        for (int i = 1; i < count; i++) {
            process_image(arguments[i]);
        }
        return 0;
    }
    tree art = tree_of_art("bake");
    const char *manifestc = BUILD_DIR "/bin/manifestc";
    const char *build[] = {manifestc, "build", art.root, "-o", art.catalogue, "--no-cache", NULL};
    const char *baseline[ART_IMAGE_COUNT + 2] = {arguments[0]};
    memcpy(baseline + 1, art.images, art.image_count * sizeof *art.images);
    contender contenders[] = {
        {.name = "manifestc build --no-cache", .run = run, .user = build},
        {.name = "decode, mip and compress on one thread", .run = run, .user = baseline},
    };
    bench_race(contenders, 2, ROUNDS);
    bench_report("bake", &contenders[0], &contenders[1], 1.4, 0.95 * kiln_core_count());
    tree_free(&art);
    return 0;
}
