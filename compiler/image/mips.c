#include "compiler/image/mips.h"

#include "compiler/support/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Added to each alpha. It is too small to show beside a visible pixel, and makes the weighted mean
 * of transparent pixels their plain mean, with no branch. */
#define LEAST_WEIGHT 0x1p-15f

/* Red, green and blue times a weight, and the weight. For data, the four channels as they are. */
typedef float sum __attribute__((vector_size(16)));
typedef int32_t lanes __attribute__((vector_size(16)));

/* ---- One pixel ---- */

typedef struct weighing {
    mip_filter filter;
    /* What each byte stands for in linear light, and the values from which a byte rounds up to it.
     */
    float light[256];
    float threshold[256];
} weighing;

static float srgb_to_linear(double byte) {
    double value = byte / 255;
    return (float)(value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4));
}

static void weighing_init(weighing *rule, mip_filter filter) {
    rule->filter = filter;
    for (int byte = 0; filter == MIP_LIGHT && byte < 256; byte++) {
        rule->light[byte] = srgb_to_linear(byte);
        rule->threshold[byte] = srgb_to_linear(byte - 0.5);
    }
}

static uint8_t light_to_byte(const weighing *rule, float value) {
    unsigned byte = 0;
    for (unsigned step = 128; step > 0; step /= 2) {
        byte += rule->threshold[byte + step] <= value ? step : 0;
    }
    return (uint8_t)byte;
}

/* Where floats are evaluated as doubles, gcc refuses to mix one with a vector. */
static inline sum four(float value) {
    return (sum){value, value, value, value};
}

static inline sum weigh(const weighing *rule, const uint8_t *pixel) {
    if (rule->filter == MIP_DATA) {
        return __builtin_convertvector((lanes){pixel[0], pixel[1], pixel[2], pixel[3]}, sum);
    }
    const float *light = rule->light;
    sum color = rule->filter == MIP_LIGHT
                    ? (sum){light[pixel[0]], light[pixel[1]], light[pixel[2]], 1}
                    : __builtin_convertvector((lanes){pixel[0], pixel[1], pixel[2], 1}, sum);
    return color * four((float)pixel[3] + LEAST_WEIGHT);
}

static inline void store(const weighing *rule, uint8_t *pixel, sum mean) {
    mip_filter filter = rule->filter;
    sum color = filter == MIP_DATA ? mean : mean / four(mean[3]);
    lanes rounded = __builtin_convertvector(color + 0.5f, lanes);
    for (int channel = 0; channel < 3; channel++) {
        pixel[channel] =
            filter == MIP_LIGHT ? light_to_byte(rule, color[channel]) : (uint8_t)rounded[channel];
    }
    pixel[3] = (uint8_t)(mean[3] + 0.5f);
}

/* ---- Even sides: a texel is four of the level before ---- */

/* The mean of two pairs of pixels, in 16-bit lanes of one word. */
static inline void average(uint8_t *pixel, const uint8_t *upper, const uint8_t *lower) {
    const uint64_t low_bytes = 0x00FF00FF00FF00FF;
    uint64_t a;
    uint64_t b;
    memcpy(&a, upper, sizeof a);
    memcpy(&b, lower, sizeof b);
    uint64_t even = (a & low_bytes) + (b & low_bytes);
    uint64_t odd = (a >> 8 & low_bytes) + (b >> 8 & low_bytes);
    uint32_t mean = (uint32_t)((even + (even >> 32) + 0x00020002) >> 2 & 0x00FF00FF) |
                    (uint32_t)((odd + (odd >> 32) + 0x00020002) >> 2 & 0x00FF00FF) << 8;
    memcpy(pixel, &mean, sizeof mean);
}

/* Most blocks of real art have one alpha throughout, and so need no weights. */
static void halve(const weighing *rule, const bitmap *whole, const bitmap *half) {
    bool of_bytes = rule->filter != MIP_LIGHT;
    for (uint32_t y = 0; y < half->height; y++) {
        const uint8_t *upper = bitmap_at(whole, 0, 2 * y);
        const uint8_t *lower = bitmap_at(whole, 0, 2 * y + 1);
        uint8_t *out = bitmap_at(half, 0, y);
        for (uint32_t x = half->width; x > 0; x--, upper += 8, lower += 8, out += 4) {
            if (of_bytes && upper[3] == upper[7] && upper[3] == lower[3] && upper[3] == lower[7]) {
                average(out, upper, lower);
            } else {
                sum total = weigh(rule, upper) + weigh(rule, upper + 4) + weigh(rule, lower) +
                            weigh(rule, lower + 4);
                store(rule, out, total * 0.25f);
            }
        }
    }
}

/* ---- Odd sides ----
 *
 * There a texel's edges cut through those of the level before, which would bring in colour from
 * beyond them. So all such levels come from level 0, in one pass over its rows. */

/* A sum along a row, precise enough that the difference of two keeps LEAST_WEIGHT. */
typedef double pair __attribute__((vector_size(16)));
typedef struct running_sum {
    pair low, high;
} running_sum;

/* Item `x` of `sums` is that of the pixels before `x`. One more repeats the last. */
static void sum_row(const weighing *rule, const uint8_t *row, uint32_t width, running_sum *sums) {
    running_sum total = {{0}, {0}};
    for (uint32_t x = 0; x < width; x++) {
        sums[x] = total;
        sum pixel = weigh(rule, row + 4 * x);
        total.low += (pair){pixel[0], pixel[1]};
        total.high += (pair){pixel[2], pixel[3]};
    }
    sums[width] = sums[width + 1] = total;
}

static inline running_sum sum_before(const running_sum *sums, double x) {
    const running_sum *at = sums + (int)x;
    pair part = {x - (int)x, x - (int)x};
    return (running_sum){at[0].low + (at[1].low - at[0].low) * part,
                         at[0].high + (at[1].high - at[0].high) * part};
}

/* Adds row `y` of the source, as `sums`, to the level's unfinished row, `texels`. If that ends
 * within this one it is stored, and the next starts with the rest. */
static void add_row(const weighing *rule, const bitmap *source, uint32_t y, const running_sum *sums,
                    const bitmap *level, sum *texels) {
    uint32_t row = y * level->height / source->height;
    uint32_t left = (row + 1) * source->height - y * level->height; /* in 1 / level->height */
    bool ends = left <= level->height;
    sum share = four((float)left / (float)level->height);
    double step = (double)source->width / level->width;
    sum per_area = four((float)(level->height / (step * source->height)));
    uint8_t *out = bitmap_at(level, 0, row);
    running_sum start = sums[0];
    for (int x = 0, width = (int)level->width; x < width; x++) {
        running_sum end = sum_before(sums, (x + 1) * step);
        pair low = end.low - start.low;
        pair high = end.high - start.high;
        sum span = {(float)low[0], (float)low[1], (float)high[0], (float)high[1]};
        start = end;
        if (ends) {
            store(rule, out + 4 * x, (texels[x] + span * share) * per_area);
            texels[x] = span * (1 - share);
        } else {
            texels[x] += span;
        }
    }
}

static void shrink(const weighing *rule, const bitmap *source, const bitmap *levels,
                   uint32_t count) {
    running_sum *sums = must(malloc((source->width + 2) * sizeof *sums));
    sum *unfinished = must(calloc(2 * levels[0].width + count, sizeof *unfinished));
    for (uint32_t y = 0; y < source->height; y++) {
        sum_row(rule, bitmap_at(source, 0, y), source->width, sums);
        sum *texels = unfinished;
        for (const bitmap *level = levels; level < levels + count; level++) {
            add_row(rule, source, y, sums, level, texels);
            texels += level->width;
        }
    }
    free(unfinished);
    free(sums);
}

static bool has_even_sides(const bitmap *level) {
    return level->width % 2 == 0 && level->height % 2 == 0;
}

/* Whether each texel of the levels is made of whole texels of `source`. */
static bool divide_evenly(const bitmap *source, const bitmap *levels, uint32_t count) {
    for (const bitmap *level = levels; level < levels + count; level++) {
        if (source->width % level->width != 0 || source->height % level->height != 0) {
            return false;
        }
    }
    return true;
}

void mips_make(const bitmap *levels, uint32_t count, mip_filter filter) {
    weighing rule;
    weighing_init(&rule, filter);
    uint32_t next = 1;
    for (; next < count && has_even_sides(&levels[next - 1]); next++) {
        halve(&rule, &levels[next - 1], &levels[next]);
    }
    if (next < count) {
        const bitmap *source = &levels[next - 1];
        while (source > levels && !divide_evenly(source, levels + next, count - next)) {
            source--;
        }
        shrink(&rule, source, levels + next, count - next);
    }
}
