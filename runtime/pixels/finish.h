/* The steps from a file's picture to an image's levels, which baking and refitting share. */
#ifndef KILN_PIXELS_FINISH_H
#define KILN_PIXELS_FINISH_H

#include "runtime/pixels/bitmap.h"

/* Whether a picture is bled under a rule from kiln_choose_bleed. If it is, `*hidden_color` says
 * what that covers, as in a kiln_image_source; otherwise it is 0. */
bool kiln_bleed_applies(kiln_bleed rule, const kiln_bitmap *picture, uint32_t *hidden_color);

/* One face or layer of one level of an image's decoded pixels, with its rows as they are stored. */
kiln_bitmap kiln_image_face(const kiln_image_info *image, uint8_t *pixels, uint32_t level,
                            uint32_t face);

/* Level 0 as one picture, with its layers one after another. */
kiln_bitmap kiln_image_rows(const kiln_image_info *image, uint8_t *pixels);

/* Catalogues have the bottom row first, and the filters the top one. */
void kiln_bitmap_turn_over(const kiln_bitmap *picture);

/* Makes the other levels from level 0 as a catalogue has it, by the image's options. Those of small
 * payloads are made so at every load. Only a lack of memory fails. */
bool kiln_image_make_levels(const kiln_image_info *image, uint8_t *pixels,
                            const kiln_allocator *allocator, kiln_error *error);

/* The same from straight colours, which it premultiplies if the image's alpha says so. */
bool kiln_image_finish(const kiln_image_info *image, uint8_t *pixels,
                       const kiln_allocator *allocator, kiln_error *error);

#endif
