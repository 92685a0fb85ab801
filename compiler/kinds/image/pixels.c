#include "compiler/kinds/image/pixels.h"

#include "compiler/image/filter.h"
#include "compiler/image/mips.h"
#include "runtime/base/hash.h"

#include <string.h>

static bitmap face_of(const kiln_image_info *image, uint8_t *pixels, uint32_t level_index,
                      uint32_t face) {
    kiln_level level = kiln_image_level(image, level_index);
    size_t face_size = level.size / pixels_face_count(image);
    return (bitmap){pixels + level.offset + face * face_size, level.width, level.height};
}

void pixels_set_face(const kiln_image_info *image, uint8_t *pixels, uint32_t face,
                     const bitmap *source) {
    bitmap target = face_of(image, pixels, 0, face);
    for (uint32_t y = 0; y < target.height; y++) {
        uint32_t row = image->cube ? y : target.height - 1 - y;
        memcpy(bitmap_at(&target, 0, row), bitmap_at(source, 0, y), (size_t)target.width * 4);
    }
}

kiln_alpha_kind pixels_alpha_kind(const kiln_image_info *image, const uint8_t *pixels,
                                  const image_options *options) {
    if (pixels_have_alpha(pixels, kiln_image_level(image, 0).size / 4, 255)) {
        return KILN_ALPHA_OPAQUE;
    }
    return options->premultiply ? KILN_ALPHA_PREMULTIPLIED : KILN_ALPHA_STRAIGHT;
}

/* In premultiplied data too, alpha says how much of a pixel is there. */
static mip_filter filter_for(const image_options *options) {
    if (options->color_space == KILN_COLOR_LINEAR && !options->premultiply) {
        return MIP_DATA;
    }
    return options->linear_light ? MIP_LIGHT : MIP_COLOR;
}

void pixels_finish(const kiln_image_info *image, uint8_t *pixels, const image_options *options) {
    for (uint32_t face = 0; face < pixels_face_count(image); face++) {
        bitmap levels[MAX_LEVEL_COUNT] = {0};
        for (uint32_t level = 0; level < image->level_count; level++) {
            levels[level] = face_of(image, pixels, level, face);
        }
        mips_make(levels, image->level_count, filter_for(options));
    }
    /* Last, so that faint pixels keep their precision all the way down the chain. */
    if (image->alpha == KILN_ALPHA_PREMULTIPLIED) {
        pixels_premultiply(pixels, kiln_image_size(image) / 4);
    }
}

uint64_t pixels_content_hash(const kiln_image_info *image, const uint8_t *pixels) {
    uint64_t shape = (uint64_t)image->width | (uint64_t)image->height << 16 |
                     (uint64_t)image->level_count << 32 | (uint64_t)image->cube << 40 |
                     (uint64_t)image->color_space << 48 | (uint64_t)image->alpha << 56;
    return kiln_hash(pixels, kiln_image_size(image), shape);
}
