/* Blending with the same rounding as Aseprite, on RGBA8 with straight alpha. */
#ifndef COMPILER_SOURCES_ASEPRITE_BLEND_H
#define COMPILER_SOURCES_ASEPRITE_BLEND_H

#include "compiler/sources/aseprite/ase.h"

typedef struct ase_blending {
    ase_blend_mode mode;
    uint8_t opacity;
    bool old_saturation; /* as the file says */
} ase_blending;

/* Of two fractions of 255, of which `a` may be negative. */
static inline int ase_product(int a, int b) {
    int scaled = a * b + 128;
    return (scaled + (scaled >> 8)) >> 8;
}

/* Puts `count` pixels over as many of `backdrop`. A pixel that stays transparent is not written. */
void ase_blend(uint8_t *backdrop, const uint8_t *source, uint32_t count, ase_blending how);

/* About how many times as long as normal blending a mode takes. */
uint32_t ase_blend_cost(ase_blend_mode mode);

#endif
