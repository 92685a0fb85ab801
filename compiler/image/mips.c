#include "compiler/image/filter.h"

#include "compiler/support/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Added to each alpha. It is too small to show beside a visible pixel, and makes the weighted mean
 * of transparent pixels their plain mean, with no branch. */
#define LEAST_WEIGHT 0x1p-15f

/* Red, green and blue times a weight, and the weight. */
typedef float sum __attribute__((vector_size(16)));
typedef int32_t lanes __attribute__((vector_size(16)));

/* What each byte stands for in linear light, and the values from which a byte rounds up to it. */
typedef struct light {
    float value[256];
    float threshold[256];
} light;

static float srgb_to_linear(double byte) {
    double value = byte / 255;
    return (float)(value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4));
}

static void light_init(light *table) {
    for (int byte = 0; byte < 256; byte++) {
        table->value[byte] = srgb_to_linear(byte);
        table->threshold[byte] = srgb_to_linear(byte - 0.5);
    }
}

static uint8_t light_to_byte(const light *table, float value) {
    unsigned byte = 0;
    for (unsigned step = 128; step > 0; step /= 2) {
        byte += table->threshold[byte + step] <= value ? step : 0;
    }
    return (uint8_t)byte;
}

/* Where floats are evaluated as doubles, gcc refuses to mix one with a vector. */
static inline sum four(float value) {
    return (sum){value, value, value, value};
}

static inline sum weigh(const uint8_t *pixel, const light *table) {
    sum color =
        table ? (sum){table->value[pixel[0]], table->value[pixel[1]], table->value[pixel[2]], 1}
              : __builtin_convertvector((lanes){pixel[0], pixel[1], pixel[2], 1}, sum);
    return color * four((float)pixel[3] + LEAST_WEIGHT);
}

static inline void store(uint8_t *pixel, sum mean, const light *table) {
    sum color = mean / four(mean[3]);
    lanes rounded = __builtin_convertvector(color + 0.5f, lanes);
    for (int channel = 0; channel < 3; channel++) {
        pixel[channel] = table ? light_to_byte(table, color[channel]) : (uint8_t)rounded[channel];
    }
    pixel[3] = (uint8_t)(mean[3] + 0.5f);
}

/* The shares that source pixels have in pixel `index` of the half, from pixel 2 * index on. An odd
 * side of 2n + 1 gives each of n pixels a stretch of 2 + 1/n, which touches three. */
typedef struct taps {
    uint32_t count;
    float share[3];
} taps;

static inline taps taps_of(uint32_t side, uint32_t index) {
    if (side % 2 == 0) {
        return (taps){2, {0.5f, 0.5f, 0}};
    }
    if (side == 1) {
        return (taps){1, {1, 0, 0}};
    }
    uint32_t half = side / 2;
    float unit = 1 / (float)side;
    return (taps){3, {(float)(half - index) * unit, (float)half * unit, (float)(index + 1) * unit}};
}

static void halve_any(const bitmap *whole, const bitmap *half, const light *table) {
    /* Two spare columns of zeros let every pixel take three taps. */
    size_t size = (whole->width + 2) * sizeof(sum);
    sum *columns = must(malloc(size));
    for (uint32_t y = 0; y < half->height; y++) {
        taps down = taps_of(whole->height, y);
        memset(columns, 0, size);
        for (uint32_t tap = 0; tap < down.count; tap++) {
            const uint8_t *row = bitmap_at(whole, 0, 2 * y + tap);
            for (uint32_t x = 0; x < whole->width; x++) {
                columns[x] += weigh(row + 4 * x, table) * four(down.share[tap]);
            }
        }
        uint8_t *out = bitmap_at(half, 0, y);
        for (uint32_t x = 0; x < half->width; x++) {
            taps across = taps_of(whole->width, x);
            const sum *at = columns + 2 * x;
            sum mean = at[0] * four(across.share[0]) + at[1] * four(across.share[1]) +
                       at[2] * four(across.share[2]);
            store(out + 4 * x, mean, table);
        }
    }
    free(columns);
}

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
static void halve_even(const bitmap *whole, const bitmap *half) {
    for (uint32_t y = 0; y < half->height; y++) {
        const uint8_t *upper = bitmap_at(whole, 0, 2 * y);
        const uint8_t *lower = bitmap_at(whole, 0, 2 * y + 1);
        uint8_t *out = bitmap_at(half, 0, y);
        for (uint32_t x = half->width; x > 0; x--, upper += 8, lower += 8, out += 4) {
            if (upper[3] == upper[7] && upper[3] == lower[3] && upper[3] == lower[7]) {
                average(out, upper, lower);
            } else {
                sum total = weigh(upper, NULL) + weigh(upper + 4, NULL) + weigh(lower, NULL) +
                            weigh(lower + 4, NULL);
                store(out, total * 0.25f, NULL);
            }
        }
    }
}

void bitmap_halve(const bitmap *whole, const bitmap *half, bool linear_light) {
    if (linear_light) {
        light table;
        light_init(&table);
        halve_any(whole, half, &table);
    } else if (whole->width % 2 == 0 && whole->height % 2 == 0) {
        halve_even(whole, half);
    } else {
        halve_any(whole, half, NULL);
    }
}
