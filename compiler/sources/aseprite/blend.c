/* The modes are those of the W3C's Compositing and Blending, and three more. */
#include "compiler/sources/aseprite/blend.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define ALPHA 3

typedef struct pixel {
    int at[3];
} pixel;

/* ---- Modes that treat each channel alone ---- */

static int quotient(int a, int b) {
    return a == 0 ? 0 : a >= b ? 255 : (a * 255 + b / 2) / b;
}

static int screen(int below, int above) {
    return below + above - ase_product(below, above);
}

static int hard_light(int base, int light) {
    return light < 128 ? ase_product(base, 2 * light) : screen(base, 2 * light - 255);
}

static int soft_light(int below, int above) {
    double base = below / 255.0;
    double light = above / 255.0;
    double lit = base <= 0.25 ? ((16 * base - 12) * base + 4) * base : sqrt(base);
    double result = light <= 0.5 ? base - (1 - 2 * light) * base * (1 - base)
                                 : base + (2 * light - 1) * (lit - base);
    return (int)floor(result * 255 + 0.5);
}

static int mix_channel(ase_blend_mode mode, int below, int above) {
    switch (mode) {
    case ASE_BLEND_MULTIPLY:
        return ase_product(below, above);
    case ASE_BLEND_SCREEN:
        return screen(below, above);
    case ASE_BLEND_OVERLAY:
        return hard_light(above, below);
    case ASE_BLEND_DARKEN:
        return below < above ? below : above;
    case ASE_BLEND_LIGHTEN:
        return below > above ? below : above;
    case ASE_BLEND_COLOR_DODGE:
        return quotient(below, 255 - above);
    case ASE_BLEND_COLOR_BURN:
        return 255 - quotient(255 - below, above);
    case ASE_BLEND_HARD_LIGHT:
        return hard_light(below, above);
    case ASE_BLEND_SOFT_LIGHT:
        return soft_light(below, above);
    case ASE_BLEND_DIFFERENCE:
        return abs(below - above);
    case ASE_BLEND_EXCLUSION:
        return below + above - 2 * ase_product(below, above);
    case ASE_BLEND_ADDITION:
        return below + above < 255 ? below + above : 255;
    case ASE_BLEND_SUBTRACT:
        return below > above ? below - above : 0;
    case ASE_BLEND_DIVIDE:
        return quotient(below, above);
    default:
        return above;
    }
}

/* ---- Modes of hue, saturation and luminosity ---- */

typedef struct color {
    double at[3];
} color;

static bool mixes_channels(ase_blend_mode mode) {
    return mode >= ASE_BLEND_HUE && mode <= ASE_BLEND_LUMINOSITY;
}

static color color_of(pixel of) {
    return (color){{of.at[0] / 255.0, of.at[1] / 255.0, of.at[2] / 255.0}};
}

/* Of equal channels, these two give the last. */
static int lowest(color of) {
    int other = of.at[1] < of.at[2] ? 1 : 2;
    return of.at[0] < of.at[other] ? 0 : other;
}

static int highest(color of) {
    int other = of.at[1] > of.at[2] ? 1 : 2;
    return of.at[0] > of.at[other] ? 0 : other;
}

static double luminosity(color of) {
    return 0.3 * of.at[0] + 0.59 * of.at[1] + 0.11 * of.at[2];
}

static double saturation(color of) {
    return of.at[highest(of)] - of.at[lowest(of)];
}

static color with_luminosity(color result, double wanted) {
    double shift = wanted - luminosity(result);
    for (int i = 0; i < 3; i++) {
        result.at[i] += shift;
    }
    double grey = luminosity(result);
    double low = result.at[lowest(result)];
    double high = result.at[highest(result)];
    for (int i = 0; low < 0 && low < grey && i < 3; i++) {
        result.at[i] = grey + (result.at[i] - grey) * grey / (grey - low);
    }
    for (int i = 0; high > 1 && high > grey && i < 3; i++) {
        result.at[i] = grey + (result.at[i] - grey) * (1 - grey) / (high - grey);
    }
    return result;
}

static color with_saturation(color from, double wanted) {
    double low = from.at[lowest(from)];
    double range = saturation(from);
    color result;
    for (int i = 0; i < 3; i++) {
        result.at[i] = range > 0 ? (from.at[i] - low) * wanted / range : 0;
    }
    return result;
}

/* Aseprite once set the lowest, middle and highest channel in turn. Where the way that it found the
 * middle one gave either of the others again, the third was left as it was. */
static color with_old_saturation(color result, double wanted) {
    double *at = result.at;
    int low = lowest(result);
    int high = highest(result);
    int middle = at[0] > at[1]   ? (at[1] > at[2]   ? 1
                                    : at[0] > at[2] ? 2
                                                    : 0)
                 : at[1] > at[2] ? (at[2] > at[0] ? 2 : 0)
                                 : 1;
    double range = saturation(result);
    at[middle] = range > 0 ? (at[middle] - at[low]) * wanted / range : 0;
    at[high] = range > 0 ? wanted : 0;
    at[low] = 0;
    return result;
}

static color mix_color(ase_blending how, color below, color above) {
    if (how.mode == ASE_BLEND_LUMINOSITY) {
        return with_luminosity(below, luminosity(above));
    }
    color mixed = above;
    if (how.mode != ASE_BLEND_COLOR) {
        color hue = how.mode == ASE_BLEND_HUE ? above : below;
        double wanted = saturation(how.mode == ASE_BLEND_HUE ? below : above);
        mixed =
            how.old_saturation ? with_old_saturation(hue, wanted) : with_saturation(hue, wanted);
    }
    return with_luminosity(mixed, luminosity(below));
}

/* ---- Compositing ---- */

static pixel mix(ase_blending how, pixel below, pixel above) {
    if (mixes_channels(how.mode)) {
        color mixed = mix_color(how, color_of(below), color_of(above));
        for (int i = 0; i < 3; i++) {
            above.at[i] = (int)(255 * mixed.at[i]);
        }
        return above;
    }
    for (int i = 0; i < 3; i++) {
        above.at[i] = mix_channel(how.mode, below.at[i], above.at[i]);
    }
    return above;
}

/* The share of a pixel's colour that comes from above, in 2^24ths. Rounded up, it gives what
 * dividing each channel would. */
static uint32_t share_of(int above, int together) {
    return (((uint32_t)above << 24) + (uint32_t)together - 1) / (uint32_t)together;
}

/* Rounds towards `from`. */
static int move(int from, int to, uint32_t share) {
    int distance = (int)((uint32_t)abs(to - from) * share >> 24);
    return from + (to < from ? -distance : distance);
}

/* The mode counts only as far as there is something below to mix with. */
static void put_in_mode(uint8_t *backdrop, const uint8_t *source, int alpha, uint32_t share,
                        ase_blending how) {
    pixel below = {{backdrop[0], backdrop[1], backdrop[2]}};
    pixel mixed = mix(how, below, (pixel){{source[0], source[1], source[2]}});
    int both = ase_product(backdrop[ALPHA], alpha);
    for (int i = 0; i < 3; i++) {
        int result = move(backdrop[i], source[i], share);
        int wholly = move(backdrop[i], mixed.at[i], share);
        result += ase_product(wholly - result, backdrop[ALPHA]);
        backdrop[i] = (uint8_t)(result + ase_product(wholly - result, both));
    }
}

void ase_blend(uint8_t *backdrop, const uint8_t *source, uint32_t count, ase_blending how) {
    bool normal = how.mode == ASE_BLEND_NORMAL;
    for (; count > 0; count--, backdrop += 4, source += 4) {
        int alpha = ase_product(source[ALPHA], how.opacity);
        if (alpha == 0) {
            continue;
        }
        if (backdrop[ALPHA] == 0 || (normal && alpha == 255)) {
            memcpy(backdrop, source, 3);
            backdrop[ALPHA] = (uint8_t)alpha;
            continue;
        }
        int together = screen(backdrop[ALPHA], alpha);
        uint32_t share = share_of(alpha, together);
        if (normal) {
            for (int i = 0; i < 3; i++) {
                backdrop[i] = (uint8_t)move(backdrop[i], source[i], share);
            }
        } else {
            put_in_mode(backdrop, source, alpha, share, how);
        }
        backdrop[ALPHA] = (uint8_t)together;
    }
}

uint32_t ase_blend_cost(ase_blend_mode mode) {
    return mode == ASE_BLEND_NORMAL                               ? 1
           : mixes_channels(mode) || mode == ASE_BLEND_SOFT_LIGHT ? 10
                                                                  : 4;
}
