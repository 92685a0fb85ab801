#ifndef KILN_BASE_LENGTH_H
#define KILN_BASE_LENGTH_H

#include <math.h>

/* As hypotf, which would make a release need glibc 2.35. */
static inline float kiln_length(float x, float y) {
    return (float)sqrt((double)x * (double)x + (double)y * (double)y);
}

#endif
