/* Little-endian numbers, on any host. */
#ifndef KILN_FORMAT_BYTES_H
#define KILN_FORMAT_BYTES_H

#include <stdint.h>

static inline uint32_t kiln_load32(const uint8_t *at) {
    return (uint32_t)at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

static inline uint64_t kiln_load64(const uint8_t *at) {
    return kiln_load32(at) | (uint64_t)kiln_load32(at + 4) << 32;
}

static inline void kiln_store32(uint8_t *at, uint32_t value) {
    for (int i = 0; i < 4; i++) {
        at[i] = (uint8_t)(value >> 8 * i);
    }
}

static inline void kiln_store64(uint8_t *at, uint64_t value) {
    kiln_store32(at, (uint32_t)value);
    kiln_store32(at + 4, (uint32_t)(value >> 32));
}

#endif
