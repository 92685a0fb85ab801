#include "compiler/kinds/image/pixels.h"

#include "runtime/assets/pixels.h"
#include "runtime/base/hash.h"
#include "runtime/pixels/alpha.h"
#include "runtime/pixels/finish.h"

#include <string.h>

void pixels_set_layers(const kiln_image_info *image, uint8_t *pixels, uint32_t first,
                       const bitmap *source) {
    uint32_t layer = first;
    for (uint32_t top = 0; top < source->height; top += image->height) {
        for (uint32_t left = 0; left < source->width; left += image->width) {
            bitmap target = kiln_image_face(image, pixels, 0, layer++);
            for (uint32_t y = 0; y < target.height; y++) {
                memcpy(bitmap_at(&target, 0, pixels_stored_row(image, y)),
                       bitmap_at(source, left, top + y), (size_t)target.width * 4);
            }
        }
    }
}

kiln_alpha_kind pixels_alpha_kind(const kiln_image_info *image, const uint8_t *pixels) {
    if (kiln_pixels_have_alpha(pixels, kiln_image_level(image, 0).size / 4, 255)) {
        return KILN_ALPHA_OPAQUE;
    }
    return image->source.options.premultiply ? KILN_ALPHA_PREMULTIPLIED : KILN_ALPHA_STRAIGHT;
}

uint64_t pixels_content_hash(const kiln_image_info *image, const uint8_t *pixels) {
    uint64_t shape = (uint64_t)image->width | (uint64_t)image->height << 16 |
                     (uint64_t)image->level_count << 32 | (uint64_t)image->cube << 40 |
                     (uint64_t)image->color_space << 48 | (uint64_t)image->alpha << 56;
    return kiln_hash(pixels, kiln_image_size(image),
                     image->layer_count ? kiln_image_shape(image) : shape);
}
