/* A placement's scale or stretch, as a factor. */
#ifndef KILN_ASSETS_SCALE_H
#define KILN_ASSETS_SCALE_H

#include <stdint.h>
#include <string.h>

/* A field that was never set has no bit set. The zero of kiln_scale has its sign. */
static inline float kiln_or_one(float factor) {
    uint32_t bits;
    memcpy(&bits, &factor, sizeof bits);
    return bits ? factor : 1;
}

#endif
