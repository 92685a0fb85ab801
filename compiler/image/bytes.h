/* Numbers as image files store them. */
#ifndef COMPILER_IMAGE_BYTES_H
#define COMPILER_IMAGE_BYTES_H

#include <stdint.h>

static inline uint32_t big16(const uint8_t *at) {
    return (uint32_t)at[0] << 8 | at[1];
}

static inline uint32_t big32(const uint8_t *at) {
    return big16(at) << 16 | big16(at + 2);
}

static inline uint32_t little16(const uint8_t *at) {
    return (uint32_t)at[1] << 8 | at[0];
}

static inline uint32_t little32(const uint8_t *at) {
    return little16(at + 2) << 16 | little16(at);
}

#endif
