#include "compiler/image/filter.h"

void pixels_premultiply(uint8_t *pixels, size_t count) {
    for (; count > 0; count--, pixels += 4) {
        for (int channel = 0; channel < 3; channel++) {
            pixels[channel] = (uint8_t)((pixels[channel] * pixels[3] + 127) / 255);
        }
    }
}

bool pixels_have_alpha(const uint8_t *pixels, size_t count, uint8_t alpha) {
    for (size_t i = 0; i < count; i++) {
        if (pixels[4 * i + 3] != alpha) {
            return false;
        }
    }
    return true;
}
