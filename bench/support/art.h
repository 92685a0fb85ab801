/* Pictures for trees that are given no real art. */
#ifndef BENCH_SUPPORT_ART_H
#define BENCH_SUPPORT_ART_H

#include <stdint.h>

/* Writes a PNG of shaded, outlined shapes with some grain, on transparency. Flat colour or noise
 * would compress far better or worse than art does. */
void art_write(const char *path, int width, int height, uint32_t seed);

#endif
