#include "bench/support/art.h"

#include "bench/support/bench.h"
#include "compiler/support/memory.h"
#include "runtime/base/hash.h"

#include <math.h>
#include <stdlib.h>

enum {
    SHAPE_COUNT = 7
};

typedef struct ellipse {
    float x, y;
    float radius_x, radius_y;
    float color[3];
    float grain;
} ellipse;

/* From 0 to 1. */
static float next_random(uint64_t *state) {
    *state = kiln_hash(state, sizeof *state, 0);
    return (float)(*state >> 40) * 0x1p-24f;
}

static ellipse random_ellipse(float width, float height, uint64_t *state) {
    ellipse shape;
    shape.x = width * (0.2f + 0.6f * next_random(state));
    shape.y = height * (0.2f + 0.6f * next_random(state));
    shape.radius_x = width * (0.1f + 0.2f * next_random(state));
    shape.radius_y = height * (0.1f + 0.2f * next_random(state));
    for (int i = 0; i < 3; i++) {
        shape.color[i] = 40 + 200 * next_random(state);
    }
    shape.grain = next_random(state) < 0.3f ? 0.06f : 0;
    return shape;
}

static void paint(const ellipse *shape, int x, int y, uint8_t pixel[4], uint64_t *state) {
    float across = ((float)x - shape->x) / shape->radius_x;
    float down = ((float)y - shape->y) / shape->radius_y;
    float depth =
        (1 - sqrtf(across * across + down * down)) * fminf(shape->radius_x, shape->radius_y);
    if (depth <= 0) {
        return;
    }
    float cover = fminf(depth, 1);
    float light = depth < 2 ? 0.3f : 0.75f - 0.05f * roundf(3 * (across + down));
    light += shape->grain > 0 ? shape->grain * next_random(state) : 0;
    for (int i = 0; i < 3; i++) {
        pixel[i] = (uint8_t)(shape->color[i] * light * cover + (float)pixel[i] * (1 - cover));
    }
    pixel[3] = (uint8_t)(255 * cover + (float)pixel[3] * (1 - cover) + 0.5f);
}

void art_write(const char *path, int width, int height, uint32_t seed) {
    uint8_t *pixels = must(calloc((size_t)width * (size_t)height, 4));
    uint64_t state = seed;
    for (int i = 0; i < SHAPE_COUNT; i++) {
        ellipse shape = random_ellipse((float)width, (float)height, &state);
        for (int at = 0; at < width * height; at++) {
            paint(&shape, at % width, at / width, pixels + 4 * at, &state);
        }
    }
    bench_write_png(path, pixels, width, height);
    free(pixels);
}
