#include "runtime/pixels/mips.h"

#include "runtime/base/memory.h"

#include <math.h>
#include <string.h>

/* Added to each alpha. It is too small to show beside a visible pixel, and makes the weighted mean
 * of transparent pixels their plain mean, with no branch. */
#define LEAST_WEIGHT 0x1p-15f

/* Red, green and blue times a weight, and the weight. For data, the four channels as they are. */
typedef struct sum {
    float at[4];
} sum;

static inline sum plus(sum a, sum b) {
    return (sum){{a.at[0] + b.at[0], a.at[1] + b.at[1], a.at[2] + b.at[2], a.at[3] + b.at[3]}};
}

static inline sum times(sum a, float factor) {
    return (sum){{a.at[0] * factor, a.at[1] * factor, a.at[2] * factor, a.at[3] * factor}};
}

/* ---- One pixel ---- */

typedef struct weighing {
    kiln_mip_filter filter;
    /* What each byte stands for in linear light, and the values from which a byte rounds up to it.
     */
    float light[256];
    float threshold[256];
    /* What `weigh` makes of a colour's byte, and of an alpha, to look up with no branch. */
    double colors[256], fourths[256], weights[256];
} weighing;

static float srgb_to_linear(double byte) {
    double value = byte / 255;
    return (float)(value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4));
}

static void weighing_init(weighing *rule, kiln_mip_filter filter) {
    rule->filter = filter;
    for (int byte = 0; filter == KILN_MIP_LIGHT && byte < 256; byte++) {
        rule->light[byte] = srgb_to_linear(byte);
        rule->threshold[byte] = srgb_to_linear(byte - 0.5);
    }
    for (int byte = 0; byte < 256; byte++) {
        rule->colors[byte] = filter == KILN_MIP_LIGHT ? rule->light[byte] : (float)byte;
        rule->fourths[byte] = filter == KILN_MIP_DATA ? byte : 1;
        rule->weights[byte] = filter == KILN_MIP_DATA ? 1 : (float)byte + LEAST_WEIGHT;
    }
}

static uint8_t light_to_byte(const weighing *rule, float value) {
    unsigned byte = 0;
    for (unsigned step = 128; step > 0; step /= 2) {
        byte += rule->threshold[byte + step] <= value ? step : 0;
    }
    return (uint8_t)byte;
}

static inline sum weigh(const weighing *rule, const uint8_t *pixel) {
    if (rule->filter == KILN_MIP_DATA) {
        return (sum){{pixel[0], pixel[1], pixel[2], pixel[3]}};
    }
    const float *light = rule->light;
    sum color = rule->filter == KILN_MIP_LIGHT
                    ? (sum){{light[pixel[0]], light[pixel[1]], light[pixel[2]], 1}}
                    : (sum){{pixel[0], pixel[1], pixel[2], 1}};
    return times(color, (float)pixel[3] + LEAST_WEIGHT);
}

static inline void store(const weighing *rule, uint8_t *pixel, sum mean) {
    kiln_mip_filter filter = rule->filter;
    float weight = filter == KILN_MIP_DATA ? 1 : mean.at[3];
    sum color;
    int32_t rounded[4];
    for (int channel = 0; channel < 4; channel++) {
        color.at[channel] = mean.at[channel] / weight;
        rounded[channel] = (int32_t)(color.at[channel] + 0.5f);
    }
    for (int channel = 0; filter == KILN_MIP_LIGHT && channel < 3; channel++) {
        rounded[channel] = light_to_byte(rule, color.at[channel]);
    }
    pixel[0] = (uint8_t)rounded[0];
    pixel[1] = (uint8_t)rounded[1];
    pixel[2] = (uint8_t)rounded[2];
    pixel[3] = (uint8_t)(mean.at[3] + 0.5f);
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
static void halve(const weighing *rule, const kiln_bitmap *whole, const kiln_bitmap *half) {
    bool of_bytes = rule->filter != KILN_MIP_LIGHT;
    for (uint32_t y = 0; y < half->height; y++) {
        const uint8_t *upper = kiln_bitmap_at(whole, 0, 2 * y);
        const uint8_t *lower = kiln_bitmap_at(whole, 0, 2 * y + 1);
        uint8_t *out = kiln_bitmap_at(half, 0, y);
        for (uint32_t x = half->width; x > 0; x--, upper += 8, lower += 8, out += 4) {
            if (of_bytes && upper[3] == upper[7] && upper[3] == lower[3] && upper[3] == lower[7]) {
                average(out, upper, lower);
            } else {
                sum total = plus(weigh(rule, upper), weigh(rule, upper + 4));
                total = plus(plus(total, weigh(rule, lower)), weigh(rule, lower + 4));
                store(rule, out, times(total, 0.25f));
            }
        }
    }
}

/* ---- Odd sides ----
 *
 * There a texel's edges cut through those of the level before, which would bring in colour from
 * beyond them. So all such levels come from level 0, in one pass that sums its columns. */

/* Precise enough that the difference of two long sums keeps LEAST_WEIGHT. */
typedef struct long_sum {
    double at[4];
} long_sum;

/* `a` and `factor` times `b`. */
static inline long_sum add_part(long_sum a, long_sum b, double factor) {
    return (long_sum){{a.at[0] + b.at[0] * factor, a.at[1] + b.at[1] * factor,
                       a.at[2] + b.at[2] * factor, a.at[3] + b.at[3] * factor}};
}

typedef struct column {
    long_sum all, last; /* of its pixels so far */
} column;

static void add_row(const weighing *rule, const uint8_t *pixel, uint32_t width, column *columns) {
    const double *colors = rule->colors;
    for (column *at = columns; at < columns + width; at++, pixel += 4) {
        double weight = rule->weights[pixel[3]];
        long_sum own = {{colors[pixel[0]] * weight, colors[pixel[1]] * weight,
                         colors[pixel[2]] * weight, rule->fourths[pixel[3]] * weight}};
        *at = (column){add_part(at->all, own, 1), own};
    }
}

/* Stores a row of the level, which ends with all but the share `spare` of the columns' last pixels.
 * `above` has the sum of all that lies above each texel, and is brought up to date. */
static void end_row(const weighing *rule, const kiln_bitmap *source, const column *columns,
                    double spare, const kiln_bitmap *level, uint32_t y, long_sum *above) {
    uint32_t width = level->width, step = source->width / width, excess = source->width % width;
    double per_area = (double)width * level->height / ((double)source->width * source->height);
    double per_width = 1.0 / width;
    uint8_t *out = kiln_bitmap_at(level, 0, y);
    long_sum edge = add_part(columns->all, columns->last, -spare); /* the column that is cut */
    uint32_t cut = 0;                                              /* in 1 / width */
    for (uint32_t x = 0; x < width; x++) {
        long_sum total = add_part(edge, edge, -(double)cut * per_width);
        bool wraps = cut + excess >= width;
        cut = cut + excess - (wraps ? width : 0);
        for (const column *end = columns + step + wraps; ++columns < end;) {
            total = add_part(total, add_part(columns->all, columns->last, -spare), 1);
        }
        edge = add_part(columns->all, columns->last, -spare);
        total = add_part(total, edge, cut * per_width);
        long_sum own = add_part(total, above[x], -1);
        above[x] = total;
        store(rule, out + 4 * x,
              (sum){{(float)(own.at[0] * per_area), (float)(own.at[1] * per_area),
                     (float)(own.at[2] * per_area), (float)(own.at[3] * per_area)}});
    }
}

static bool shrink(const weighing *rule, const kiln_bitmap *source, const kiln_bitmap *levels,
                   uint32_t count, const kiln_allocator *allocator, kiln_error *error) {
    column *columns = kiln_allocate(allocator, source->width + 1, sizeof *columns, error);
    long_sum *sums =
        columns ? kiln_allocate(allocator, 2 * levels[0].width + count, sizeof *sums, error) : NULL;
    bool allocated = sums != NULL;
    uint32_t rows[KILN_MAX_LEVEL_COUNT] = {0}; /* that each level has so far */
    for (uint32_t y = 0; allocated && y < source->height; y++) {
        add_row(rule, kiln_bitmap_at(source, 0, y), source->width, columns);
        long_sum *above = sums;
        for (uint32_t i = 0; i < count; above += levels[i++].width) {
            /* Both in 1 / height. */
            uint32_t height = levels[i].height;
            uint32_t passed = (y + 1) * height, end = (rows[i] + 1) * source->height;
            if (passed >= end) {
                end_row(rule, source, columns, (double)(passed - end) / height, &levels[i],
                        rows[i]++, above);
            }
        }
    }
    kiln_free(allocator, sums);
    kiln_free(allocator, columns);
    return allocated;
}

static bool has_even_sides(const kiln_bitmap *level) {
    return level->width % 2 == 0 && level->height % 2 == 0;
}

/* Whether each texel of the levels is made of whole texels of `source`. */
static bool divide_evenly(const kiln_bitmap *source, const kiln_bitmap *levels, uint32_t count) {
    for (const kiln_bitmap *level = levels; level < levels + count; level++) {
        if (source->width % level->width != 0 || source->height % level->height != 0) {
            return false;
        }
    }
    return true;
}

bool kiln_mips_make(const kiln_bitmap *levels, uint32_t count, kiln_mip_filter filter,
                    const kiln_allocator *allocator, kiln_error *error) {
    weighing rule;
    weighing_init(&rule, filter);
    uint32_t next = 1;
    for (; next < count && has_even_sides(&levels[next - 1]); next++) {
        halve(&rule, &levels[next - 1], &levels[next]);
    }
    if (next >= count) {
        return true;
    }
    const kiln_bitmap *source = &levels[next - 1];
    while (source > levels && !divide_evenly(source, levels + next, count - next)) {
        source--;
    }
    return shrink(&rule, source, levels + next, count - next, allocator, error);
}

/* ---- Volumes ---- */

/* The texels of the level before that one texel covers along an axis, and the share of each. */
typedef struct cover {
    uint32_t first, count;
    float shares[3];
} cover;

static cover find_cover(uint32_t texel, uint32_t half, uint32_t whole) {
    if (whole % 2 == 0) {
        return (cover){2 * texel, 2, {0.5f, 0.5f}};
    }
    float unit = 1 / (float)whole;
    return (cover){2 * texel,
                   whole == 1 ? 1 : 3,
                   {(float)(half - texel) * unit, (float)half * unit, (float)(texel + 1) * unit}};
}

static sum average_box(const weighing *rule, const kiln_bitmap *layers, const cover *across,
                       const cover *down, const cover *deep) {
    sum mean = {{0}};
    for (uint32_t z = 0; z < deep->count; z++) {
        for (uint32_t y = 0; y < down->count; y++) {
            uint32_t row = (deep->first + z) * layers->height + down->first + y;
            float share = deep->shares[z] * down->shares[y];
            for (uint32_t x = 0; x < across->count; x++) {
                sum pixel = weigh(rule, kiln_bitmap_at(layers, across->first + x, row));
                mean = plus(mean, times(pixel, share * across->shares[x]));
            }
        }
    }
    return mean;
}

void kiln_mips_halve_volume(const kiln_volume *whole, const kiln_volume *half,
                            kiln_mip_filter filter) {
    weighing rule;
    weighing_init(&rule, filter);
    uint8_t *out = half->first.pixels;
    for (uint32_t z = 0; z < half->layer_count; z++) {
        cover deep = find_cover(z, half->layer_count, whole->layer_count);
        for (uint32_t y = 0; y < half->first.height; y++) {
            cover down = find_cover(y, half->first.height, whole->first.height);
            for (uint32_t x = 0; x < half->first.width; x++, out += 4) {
                cover across = find_cover(x, half->first.width, whole->first.width);
                store(&rule, out, average_box(&rule, &whole->first, &across, &down, &deep));
            }
        }
    }
}
