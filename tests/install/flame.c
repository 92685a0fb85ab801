#include "tests/install/flame.h"

#include "runtime/base/hash.h"
#include "tests/support/shell.h"

#include <inttypes.h>

void flame_write_game(scratch folder) {
    shell(folder, "cp -r \"$ROOT/fixtures/host\" .; cp -r \"$BUILT/glad/include/glad\" host\n"
                  "\"$BUILT/bin/manifestc\" init host");
}

/* The hash of the flame's first cell over blue, bottom row first. */
const char *flame_expected_output(scratch folder) {
    int width, height;
    const uint8_t *sheet =
        scratch_read_png(folder, "host/graphics/art/flame/burn_1.png", &width, &height);
    const uint8_t blue[4] = {0, 0, 255, 255};
    uint8_t pixels[FLAME_HEIGHT][FLAME_WIDTH][4];
    for (int y = 0; y < FLAME_HEIGHT; y++) {
        for (int x = 0; x < FLAME_WIDTH; x++) {
            const uint8_t *source = sheet + 4 * (y * width + x);
            memcpy(pixels[FLAME_HEIGHT - 1 - y][x], source[3] ? source : blue, 4);
        }
    }
    return scratch_format("%016" PRIx64 "\n", kiln_hash(pixels, sizeof pixels, 0));
}
