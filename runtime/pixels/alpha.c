#include "runtime/pixels/alpha.h"

void kiln_pixels_premultiply(uint8_t *pixels, size_t count) {
    for (; count > 0; count--, pixels += 4) {
        for (int channel = 0; channel < 3; channel++) {
            pixels[channel] = (uint8_t)((pixels[channel] * pixels[3] + 127) / 255);
        }
    }
}

void kiln_pixels_unpremultiply(uint8_t *pixels, size_t count) {
    for (; count > 0; count--, pixels += 4) {
        for (int channel = 0; pixels[3] > 0 && channel < 3; channel++) {
            int value = (pixels[channel] * 255 + pixels[3] / 2) / pixels[3];
            pixels[channel] = (uint8_t)(value < 255 ? value : 255);
        }
    }
}

bool kiln_pixels_have_alpha(const uint8_t *pixels, size_t count, uint8_t alpha) {
    for (size_t i = 0; i < count; i++) {
        if (pixels[4 * i + 3] != alpha) {
            return false;
        }
    }
    return true;
}

kiln_alpha_kind kiln_blend_expected_alpha(const kiln_state *state) {
    kiln_blend_function color = state->color_blend;
    switch (state->blend) {
    case KILN_BLEND_STRAIGHT_ALPHA:
    case KILN_BLEND_ADDITIVE:
        return KILN_ALPHA_STRAIGHT;
    case KILN_BLEND_PREMULTIPLIED_ALPHA:
        return KILN_ALPHA_PREMULTIPLIED;
    case KILN_BLEND_CUSTOM:
        if (color.source == KILN_FACTOR_ONE &&
            color.destination == KILN_FACTOR_ONE_MINUS_SOURCE_ALPHA) {
            return KILN_ALPHA_PREMULTIPLIED;
        }
        return color.source == KILN_FACTOR_SOURCE_ALPHA ? KILN_ALPHA_STRAIGHT : KILN_ALPHA_OPAQUE;
    default:
        return KILN_ALPHA_OPAQUE;
    }
}
