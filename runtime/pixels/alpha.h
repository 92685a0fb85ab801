#ifndef KILN_PIXELS_ALPHA_H
#define KILN_PIXELS_ALPHA_H

#include <kiln/image.h>
#include <kiln/state.h>

/* Whether each of `count` pixels has this alpha. */
bool kiln_pixels_have_alpha(const uint8_t *pixels, size_t count, uint8_t alpha);

void kiln_pixels_premultiply(uint8_t *pixels, size_t count);
/* Premultiplying the result gives the same pixels again. */
void kiln_pixels_unpremultiply(uint8_t *pixels, size_t count);

/* The kind of image that a blend is made for, or KILN_ALPHA_OPAQUE if there is no telling. */
kiln_alpha_kind kiln_blend_expected_alpha(const kiln_state *state);

#endif
